// The cell pass, as wide code.
//
// Floors that share a plane form a patch. A patch is stood on where it is supported (by itself and by the patches
// within a step, with cracks closed), where no higher patch takes the ground or leaves too little headroom, and where
// no other face is in the way.
#pragma once

#include "bake3d/cell_pass.hpp"
#include "bake3d/window.hpp"

BYWAY_BEGIN_WIDE

inline constexpr double half_cell = bits_per_cell / 2.0;
inline constexpr double half_window = window_size / 2.0;

/// A floor joins a patch if it stays within this many bits of the patch's plane.
inline constexpr double patch_tolerance = 1.6;

/// Of two floors at one height, the one with the higher area is taken to be this much higher.
inline constexpr double area_lift = 0.05;

/// Closes cracks of up to 4 bits, and takes back the bit by which floors are overdrawn, so that a ledge and the floor
/// under it never touch.
inline Window with_cracks_closed(const Window& ground) {
    const Window wide_gaps = grown_twice(all_but(grown_twice(ground)));
    // The corners of a pit are as narrow as a crack, and get a bit of themselves back.
    const Window gaps = without(grown_squarely(wide_gaps), ground);
    return all_but(grown_squarely(gaps));
}

/// All that is up to `count` moves from a mask.
template <int East, int North>
inline Core smeared(const Window& mask, int count) {
    Window smear = moved<East, North>(mask);
    for (int i = 1; i < count; ++i) {
        smear = moved<East, North>(smear | mask);
    }
    return core_of(smear);
}

/// The bits that have one mask close on one side and the other close on the opposite side.
template <int East, int North>
inline Core between(const Window& a, const Window& b, int count) {
    return (smeared<East, North>(a, count) & smeared<-East, -North>(b, count)) |
           (smeared<East, North>(b, count) & smeared<-East, -North>(a, count));
}

/// Strips of up to 7 bits between two masks: 11 cm with the default cell.
inline Core narrowly_between(const Window& a, const Window& b) {
    return between<1, 0>(a, b, 4) | between<0, 1>(a, b, 4) | between<1, 1>(a, b, 3) | between<1, -1>(a, b, 3);
}

/// How far one plane is over another, from the cell's centre.
struct Gap {
    double middle = 0;
    Vec2 rise;
    /// How much it can change for each bit along both axes.
    double tilt = 0;

    [[nodiscard]] double at(Vec2 offset) const { return middle + dot(rise, offset); }
    /// In the window.
    [[nodiscard]] double most() const { return middle + tilt * half_window; }
    [[nodiscard]] double least() const { return middle - tilt * half_window; }
    [[nodiscard]] Gap reversed() const { return {-middle, rise * -1, tilt}; }
};

struct Patch {
    Patch(const Face& face, double height, std::uint32_t index)
        : own(no_bits()),
          neighbours(no_bits()),
          supported(no_bits()),
          free(no_bits<core_groups>()),
          slope(&face.slope),
          middle(height),
          group(index),
          area(face.area) {}

    /// How far a plane with this height at the cell's centre is over the patch.
    [[nodiscard]] Gap up_to(double height, Vec2 rise) const {
        const Vec2 apart = rise - slope->rise;
        return {height - middle, apart, std::abs(apart.x) + std::abs(apart.y)};
    }
    [[nodiscard]] Gap up_to(const Patch& other) const { return up_to(other.middle, other.slope->rise); }

    /// The bits that its floors touch.
    Window own;
    /// The same for the other patches that are within a step.
    Window neighbours;
    /// Where it would be stood on if nothing were over it.
    Window supported;
    /// What is left of that in the cell. It is empty unless the patch is wanted.
    Core free;
    const Slope* slope;
    /// At the cell's centre.
    double middle;
    /// Over the cell, and over its window.
    Range heights;
    Range heights_around;
    /// The first of the patches that it has been merged with.
    std::uint32_t group;
    Area area;
    bool is_wanted = false;
    bool is_close = false;
    bool has_open_edge = false;
    bool has_neighbours = false;
};

class CellMasks final : public CellPass {
  public:
    CellMasks(const BakeBody& body, const TileFaces& tile, Nodes& nodes) : body_(body), tile_(tile), nodes_(nodes) {}

    void run(Point block, int cell, std::span<const Level> levels, std::span<const CellBlocker> blockers) override;

  private:
    /// Two patches that are less than the body's height apart somewhere in the window.
    struct Pair {
        /// At the cell's centre.
        Patch* lower;
        Patch* upper;
        Gap gap;
        bool is_ever_near;
        bool is_ever_far;
    };

    struct Member {
        std::uint32_t patch;
        const BlockFloor* floor;
    };

    void form_patches(const Level& level);
    std::uint32_t patch_for(const Face& face);
    void pair_patches(Patch& a, Patch& b);
    void find_support();
    [[nodiscard]] Window cliffs_of(const Patch& patch, const Gap& gap) const;
    template <std::size_t Groups>
    [[nodiscard]] Rows<Groups> where_over(const Gap& gap, double level) const;
    void cover_lower_patches();
    void cover(const Patch& upper, Patch& lower, const Gap& gap, const Core& where, bool is_ever_near) const;
    void take_out_blocked(Patch& patch, std::span<const CellBlocker> blockers) const;
    void take_out_narrow_treads(Patch& tread);
    void merge_patches();
    void add_pieces(std::uint32_t group);
    void add_piece(std::uint32_t group, const Core& bits);

    const BakeBody& body_;
    const TileFaces& tile_;
    Nodes& nodes_;

    Point block_;
    int cell_ = 0;
    /// From the block's corner.
    Point corner_;
    /// From the tile's.
    Vec2 centre_;
    Array<Patch> patches_;
    Array<Pair> pairs_;
    Array<Member> members_;
    /// The patches that are a step down from a tread.
    Array<const Patch*> steps_down_;
};

inline void CellMasks::run(Point block, int cell, std::span<const Level> levels,
                           std::span<const CellBlocker> blockers) {
    block_ = block;
    cell_ = cell;
    corner_ = {cell_at(cell).x * bits_per_cell, cell_at(cell).y * bits_per_cell};
    centre_ = corner_of_block(block) + to_vec2(corner_) + Vec2{half_cell, half_cell};
    patches_.clear();
    members_.clear();
    pairs_.clear();
    for (const Level& level : levels) {
        form_patches(level);
    }
    for (Patch& second : patches_) {
        for (Patch* first = patches_.data(); first != &second; ++first) {
            pair_patches(*first, second);
        }
    }
    find_support();
    cover_lower_patches();
    for (Patch& patch : patches_) {
        take_out_blocked(patch, blockers);
        if (patch.has_open_edge && patch.has_neighbours && any(patch.free)) {
            take_out_narrow_treads(patch);
        }
    }
    merge_patches();
    for (std::uint32_t index = 0; const Patch& patch : patches_) {
        if (patch.is_wanted && patch.group == index) {
            add_pieces(index);
        }
        ++index;
    }
}

inline void CellMasks::form_patches(const Level& level) {
    const std::size_t first = members_.size();
    bool is_one_patch = true;
    for (const auto& [heights, floor] : level.floors) {
        const std::uint32_t index = patch_for(*floor->face);
        members_.push_back({index, floor});
        is_one_patch = is_one_patch && index == members_[first].patch;
        Patch& patch = patches_[index];
        patch.heights.include(floor->face->heights_over(centre_, half_cell));
        patch.heights_around.include(heights);
        const bool is_close = (floor->close >> cell_ & 1) != 0;
        patch.is_close |= is_close;
        patch.is_wanted |= level.is_wanted && is_close;
        patch.has_open_edge |= (floor->open >> cell_ & 1) != 0;
    }
    // Floors with no open edge in the window cover all of it between them.
    if (is_one_patch && (level.open >> cell_ & 1) == 0) {
        patches_[members_[first].patch].own = all_bits();
        return;
    }
    for (const Member& member : std::span(members_).subspan(first)) {
        Window& own = patches_[member.patch].own;
        own = own | draw(member.floor->shape, corner_);
    }
}

/// The first patch that a floor fits, or else a new one.
inline std::uint32_t CellMasks::patch_for(const Face& face) {
    const double tolerance = std::min(patch_tolerance, body_.climb);
    const double height = face.slope.at(centre_);
    std::uint32_t index = 0;
    for (const Patch& patch : patches_) {
        const Gap gap = patch.up_to(height, face.slope.rise);
        bool fits = std::abs(gap.middle) + gap.tilt * half_window <= tolerance;
        if (!fits && gap.tilt > 0) {
            const auto& [a, b, c] = face.corners;
            fits = std::abs(gap.at(plan(a) - centre_)) <= tolerance &&
                   std::abs(gap.at(plan(b) - centre_)) <= tolerance && std::abs(gap.at(plan(c) - centre_)) <= tolerance;
        }
        if (fits && face.area == patch.area) {
            return index;
        }
        ++index;
    }
    patches_.emplace_back(face, height, index);
    return index;
}

inline void CellMasks::pair_patches(Patch& a, Patch& b) {
    // A small floor's plane runs on where the floor does not, so the floors' own heights bound the gap too.
    const Range first = a.heights_around;
    const Range second = b.heights_around;
    const double apart = std::max(second.low - first.high, first.low - second.high);
    if (apart >= body_.height || (!a.is_close && !b.is_close)) {
        return;
    }
    Pair pair = {&a, &b, a.up_to(b), false, false};
    if (a.area != b.area) {
        pair.gap.middle += b.area > a.area ? area_lift : -area_lift;
    }
    if (pair.gap.middle < 0) {
        pair = {&b, &a, pair.gap.reversed(), false, false};
    }
    const double least = std::max(pair.gap.least(), apart);
    const double most = std::min<double>(pair.gap.most(), std::max(second.high - first.low, first.high - second.low));
    pair.is_ever_near = least <= body_.climb;
    pair.is_ever_far = most > body_.climb;
    if (least < body_.height) {
        pairs_.push_back(pair);
    }
}

inline void CellMasks::find_support() {
    for (const Pair& pair : pairs_) {
        if (!pair.is_ever_near) {
            continue;
        }
        Patch& lower = *pair.lower;
        Patch& upper = *pair.upper;
        Window parted = no_bits();
        if (pair.is_ever_far) {
            parted = cliffs_of(upper, pair.gap) | cliffs_of(lower, pair.gap.reversed());
            parted = any(parted) ? grown_twice(grown_twice(parted)) : parted;
        }
        lower.neighbours = lower.neighbours | without(upper.own, parted);
        upper.neighbours = upper.neighbours | without(lower.own, parted);
        lower.has_neighbours = upper.has_neighbours = true;
    }
    for (Patch& patch : patches_) {
        if (!patch.is_close) {
            continue;
        }
        const Window ground = patch.own | patch.neighbours;
        Window supported = patch.own;
        if (any(all_but(ground))) {
            supported = with_cracks_closed(ground);
            if (any(patch.neighbours)) {
                supported = supported & (patch.own | without(grown_twice(patch.own), ground));
            }
        }
        patch.supported = supported;
        if (patch.is_wanted) {
            patch.free = core_of(supported) & whole_cell();
        }
    }
}

/// The open edges of a patch, where it is more than a step over another.
inline Window CellMasks::cliffs_of(const Patch& patch, const Gap& gap) const {
    Window cliffs = no_bits();
    if (!patch.has_open_edge || gap.most() <= body_.climb) {
        return cliffs;
    }
    const Vec2 origin = corner_of_block(block_);
    for (const auto& [owner, floor] : members_) {
        if (&patches_[owner] != &patch || (floor->open >> cell_ & 1) == 0) {
            continue;
        }
        for (std::size_t first = 2, second = 0; second < 3; first = second++) {
            if ((floor->face->open_edges >> first & 1) == 0) {
                continue;
            }
            Vec2 from = plan(floor->face->corners[first]);
            Vec2 to = plan(floor->face->corners[second]);
            const double from_over = gap.at(from - centre_) - body_.climb;
            const double to_over = gap.at(to - centre_) - body_.climb;
            if (std::max(from_over, to_over) <= 0) {
                continue;
            }
            if (std::min(from_over, to_over) < 0) {
                (from_over < 0 ? from : to) = from + (to - from) * (from_over / (from_over - to_over));
            }
            cliffs = cliffs | draw(Convex::segment(from - origin, to - origin), corner_);
        }
    }
    return cliffs;
}

/// The bits at whose middles a gap is over a level.
template <std::size_t Groups>
inline Rows<Groups> CellMasks::where_over(const Gap& gap, double level) const {
    const double over = gap.middle - level;
    // A line cannot be drawn for a tilt whose reciprocal overflows.
    if (std::abs(over) + 1e-100 >= gap.tilt * half_window) {
        return over >= 0 ? all_bits<Groups>() : no_bits<Groups>();
    }
    const Vec2 centre = to_vec2(corner_) + Vec2{half_cell, half_cell};
    return draw<Groups>(Convex::half_plane(gap.rise * -1, over - dot(gap.rise, centre)), corner_);
}

inline void CellMasks::cover_lower_patches() {
    for (const Pair& pair : pairs_) {
        if (!pair.upper->is_close || !pair.lower->is_close) {
            continue;
        }
        const Core as_at_centre = where_over<core_groups>(pair.gap, 0);
        cover(*pair.upper, *pair.lower, pair.gap, as_at_centre, pair.is_ever_near);
        if (pair.gap.least() < 0) {
            cover(*pair.lower, *pair.upper, pair.gap.reversed(), all_but(as_at_centre), pair.is_ever_near);
        }
    }
}

/// `where` is the part of the cell in which `upper` is the higher one.
inline void CellMasks::cover(const Patch& upper, Patch& lower, const Gap& gap, const Core& where,
                             bool is_ever_near) const {
    if (!any(lower.free & where)) {
        return;
    }
    Core taken = core_of(upper.own | upper.supported);
    // A bit's middle may be outside its floor, so a cliff is certain only beyond this.
    const double certain_cliff = body_.climb + gap.tilt * 1.5;
    if (!is_ever_near) {
        taken = taken | core_of(grown(upper.supported));
    } else if (gap.most() > certain_cliff) {
        taken = taken | core_of(grown(upper.supported & where_over<2 * core_groups>(gap, certain_cliff)));
    }
    lower.free = without(lower.free, without(taken & where, where_over<core_groups>(gap, body_.height)));
}

inline void CellMasks::take_out_blocked(Patch& patch, std::span<const CellBlocker> blockers) const {
    if (!any(patch.free)) {
        return;
    }
    for (const auto& [blocker, heights] : blockers) {
        if (heights.overlaps(patch.heights)) {
            const Convex& part = blocker->part_in_the_way(*patch.slope, body_);
            patch.free = without(patch.free, draw<core_groups>(part, corner_));
            if (!any(patch.free)) {
                return;
            }
        }
    }
}

/// Two steps close together that add up to more than one may be are a wall. Or walls could be climbed by their trim.
inline void CellMasks::take_out_narrow_treads(Patch& tread) {
    steps_down_.clear();
    for (const Pair& down : pairs_) {
        if (down.upper == &tread && down.is_ever_near) {
            steps_down_.push_back(down.lower);
        }
    }
    if (steps_down_.empty()) {
        return;
    }
    for (const Pair& up : pairs_) {
        if (up.lower != &tread || !up.is_ever_near) {
            continue;
        }
        const Patch& above = *up.upper;
        Window feet = no_bits();
        for (const Patch* below : steps_down_) {
            if (above.heights_around.high - below->heights_around.low > body_.climb) {
                feet = feet | (below->own & where_over<2 * core_groups>(below->up_to(above), body_.climb));
            }
        }
        feet = without(feet, tread.own | above.own);
        if (any(feet)) {
            tread.free = without(tread.free, narrowly_between(feet, above.own));
        }
    }
}

/// Those of one area that can be walked between.
inline void CellMasks::merge_patches() {
    for (const Pair& pair : pairs_) {
        const Patch& lower = *pair.lower;
        const Patch& upper = *pair.upper;
        if (!pair.is_ever_near || lower.area != upper.area || lower.group == upper.group ||
            !any(grown(lower.free) & upper.free)) {
            continue;
        }
        const std::uint32_t kept = std::min(lower.group, upper.group);
        const std::uint32_t dropped = std::max(lower.group, upper.group);
        for (Patch& patch : patches_) {
            patch.group = patch.group == dropped ? kept : patch.group;
        }
    }
}

inline void CellMasks::add_pieces(std::uint32_t group) {
    Core bits = no_bits<core_groups>();
    for (const Patch& patch : std::span(patches_).subspan(group)) {
        if (patch.group == group) {
            bits = bits | patch.free;
        }
    }
    while (any(bits)) {
        const Core piece = first_piece_of(bits);
        add_piece(group, piece);
        bits = without(bits, piece);
    }
}

inline void CellMasks::add_piece(std::uint32_t group, const Core& bits) {
    Node node = {.block = block_, .cells = Cells{1} << cell_, .heights = {}, .area = patches_[group].area};
    Core shade = bits;
    for (std::uint32_t index = group; index < patches_.size(); ++index) {
        const Patch& patch = patches_[index];
        if (patch.group != group || !any(patch.free & bits)) {
            continue;
        }
        node.heights.include(patch.heights);
        shade = shade | core_of(patch.own);
        for (const auto& [owner, floor] : members_) {
            if (owner == index) {
                nodes_.footings.push_back({tile_.index_of(*floor->face), node.cells});
            }
        }
    }
    if (any(without(whole_cell(), bits))) {
        node.mask = count_of(nodes_.masks);
        nodes_.masks.push_back({cell_bits_of(bits), cell_bits_of(shade)});
        node.sides = nodes_.masks.back().bits.sides();
    }
    nodes_.add(node);
}

BYWAY_END_WIDE
