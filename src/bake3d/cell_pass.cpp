#include "bake3d/cell_pass.hpp"

namespace byway::detail {
namespace {

constexpr double half_cell = bits_per_cell / 2.0;
constexpr double half_window = window_size / 2.0;

/// A floor joins a patch if it stays within this many bits of the patch's plane.
constexpr double patch_tolerance = 1.6;

/// Of two floors at one height, the one with the higher area is taken to be this much higher.
constexpr double area_lift = 0.05;

/// A convex polygon with a height at each corner: a triangle, cut at most twice.
struct SmallPolygon {
    std::array<Vec3, 5> corners;
    std::size_t count = 0;

    /// The part where `sign * (z - level)` is not negative.
    [[nodiscard]] SmallPolygon cut(double level, double sign) const {
        SmallPolygon kept;
        const auto add = [&](Vec3 corner) {
            if (kept.count < kept.corners.size()) {
                kept.corners[kept.count++] = corner;
            }
        };
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 from = corners[i];
            const Vec3 to = corners[i + 1 == count ? 0 : i + 1];
            const bool is_kept = sign * (from.z - level) >= 0;
            if (is_kept) {
                add(from);
            }
            if (is_kept != (sign * (to.z - level) >= 0)) {
                add(from + (to - from) * ((level - from.z) / (to.z - from.z)));
            }
        }
        return kept;
    }

    [[nodiscard]] Convex shape(Vec2 origin, bool anticlockwise) const {
        std::array<Vec2, 5> outline;
        for (std::size_t i = 0; i < count; ++i) {
            outline[i] = plan(corners[i]) - origin;
        }
        return count == 0 ? Convex() : Convex(std::span(outline).first(count), anticlockwise);
    }
};

/// Closes cracks of up to 4 bits, and takes back the bit by which floors are overdrawn, so that a ledge and the floor
/// under it never touch.
Window with_cracks_closed(const Window& ground) {
    const Window wide_gaps = grown_twice(without(Window::full(), grown_twice(ground)));
    // The corners of a pit are as narrow as a crack, and get a bit of themselves back.
    const Window gaps = without(grown_squarely(wide_gaps), ground);
    return without(Window::full(), grown_squarely(gaps));
}

/// All that is up to `count` moves from a mask.
template <int East, int North>
Window smeared(const Window& mask, int count) {
    Window smear = moved<East, North>(mask);
    for (int i = 1; i < count; ++i) {
        smear = moved<East, North>(smear | mask);
    }
    return smear;
}

/// The bits that have one mask close on one side and the other close on the opposite side.
template <int East, int North>
Window between(const Window& a, const Window& b, int count) {
    return (smeared<East, North>(a, count) & smeared<-East, -North>(b, count)) |
           (smeared<East, North>(b, count) & smeared<-East, -North>(a, count));
}

/// Strips of up to 7 bits between two masks: 11 cm with the default cell.
Window narrowly_between(const Window& a, const Window& b) {
    return between<1, 0>(a, b, 4) | between<0, 1>(a, b, 4) | between<1, 1>(a, b, 3) | between<1, -1>(a, b, 3);
}

}  // namespace

void CellPass::run(Point block, int cell, std::span<const CellFloor> floors, std::span<const CellBlocker> blockers) {
    block_ = block;
    cell_ = cell;
    corner_ = {cell_at(cell).x * bits_per_cell, cell_at(cell).y * bits_per_cell};
    centre_ = corner_of_block(block) + to_vec2(corner_) + Vec2{half_cell, half_cell};
    form_patches(floors);
    pair_patches();
    find_support();
    cover_lower_patches();
    for (std::uint32_t patch = 0; patch < patches_.size(); ++patch) {
        if (patches_[patch].is_wanted) {
            claim(patch, blockers);
        }
    }
    add_pieces();
}

void CellPass::form_patches(std::span<const CellFloor> floors) {
    patches_.clear();
    members_.clear();
    for (const auto [floor, is_wanted] : floors) {
        const Face& face = tile_.faces[floor->face];
        const std::uint32_t index = patch_for(face);
        if (index == patches_.size()) {
            patches_.emplace_back(face);
        }
        Patch& patch = patches_[index];
        patch.heights.include(face.heights_over(centre_, half_cell));
        patch.heights_around.include(face.heights_over(centre_, half_window));
        const bool is_close = (floor->close >> cell_ & 1) != 0;
        patch.is_close = patch.is_close || is_close;
        patch.is_wanted = patch.is_wanted || (is_wanted && is_close);
        patch.has_open_edge = patch.has_open_edge || (floor->open >> cell_ & 1) != 0;
        patch.own = patch.own | floor->shape.touched(corner_);
        members_.emplace_back(index, floor->face);
    }
}

/// The first patch that a floor fits, or else the number of patches.
std::uint32_t CellPass::patch_for(const Face& face) const {
    const double tolerance = std::min(patch_tolerance, body_.climb);
    std::uint32_t index = 0;
    for (; index < patches_.size(); ++index) {
        const Slope gap = face.slope - patches_[index].slope;
        const auto is_close = [&](Vec3 corner) { return std::abs(gap.at(plan(corner))) <= tolerance; };
        if (face.area == patches_[index].area &&
            (gap.is_within(tolerance, centre_, half_window) || std::ranges::all_of(face.corners, is_close))) {
            break;
        }
    }
    return index;
}

void CellPass::pair_patches() {
    pairs_.clear();
    for (std::uint32_t b = 1; b < patches_.size(); ++b) {
        for (std::uint32_t a = 0; a < b; ++a) {
            if (!patches_[a].is_close && !patches_[b].is_close) {
                continue;
            }
            Pair pair = {a, b, patches_[b].slope - patches_[a].slope};
            if (patches_[a].area != patches_[b].area) {
                pair.gap.at_origin += patches_[b].area > patches_[a].area ? area_lift : -area_lift;
            }
            if (pair.gap.at(centre_) < 0) {
                pair = {b, a, Slope{} - pair.gap};
            }
            // A small floor's plane runs on where the floor does not, so the floors' own heights bound the gap too.
            const Range& low = patches_[pair.lower].heights_around;
            const Range& high = patches_[pair.upper].heights_around;
            const double middle = pair.gap.at(centre_);
            const double spread = pair.gap.spread(half_window);
            const double apart = std::max(high.low - low.high, low.low - high.high);
            const double least = std::max(middle - spread, apart);
            const double most = std::min<double>(middle + spread, std::max(high.high - low.low, low.high - high.low));
            pair.is_ever_near = least <= body_.climb;
            pair.is_ever_far = most > body_.climb;
            if (least < body_.height) {
                pairs_.push_back(pair);
            }
        }
    }
}

void CellPass::find_support() {
    for (const Pair& pair : pairs_) {
        if (!pair.is_ever_near) {
            continue;
        }
        Patch& lower = patches_[pair.lower];
        Patch& upper = patches_[pair.upper];
        Window parted = Window::empty();
        if (pair.is_ever_far) {
            parted = cliffs_of(pair.upper, pair.gap) | cliffs_of(pair.lower, Slope{} - pair.gap);
            parted = any(parted) ? grown_twice(grown_twice(parted)) : parted;
        }
        lower.neighbours = lower.neighbours | without(upper.own, parted);
        upper.neighbours = upper.neighbours | without(lower.own, parted);
    }
    for (Patch& patch : patches_) {
        if (!patch.is_close) {
            continue;
        }
        const Window ground = patch.own | patch.neighbours;
        if (!any(without(Window::full(), ground))) {
            patch.supported = patch.own;
            continue;
        }
        const Window closed = with_cracks_closed(ground);
        patch.supported =
            any(patch.neighbours) ? closed & (patch.own | without(grown_twice(patch.own), ground)) : closed;
    }
}

/// The open edges of a patch, where it is more than a step over another.
Window CellPass::cliffs_of(std::uint32_t patch, const Slope& gap) const {
    Window cliffs = Window::empty();
    if (!patches_[patch].has_open_edge || gap.at(centre_) + gap.spread(half_window) <= body_.climb) {
        return cliffs;
    }
    for (const auto& [owner, index] : members_) {
        const Face& face = tile_.faces[index];
        for (std::size_t i = 0; i < 3 && owner == patch; ++i) {
            if ((face.open_edges >> i & 1) != 0) {
                const Vec2 from = plan(face.corners[i]);
                const Vec2 to = plan(face.corners[(i + 1) % 3]);
                const SmallPolygon edge = {{{{from.x, from.y, gap.at(from)}, {to.x, to.y, gap.at(to)}}}, 2};
                if (std::max(edge.corners[0].z, edge.corners[1].z) > body_.climb) {
                    cliffs = cliffs | edge.cut(body_.climb, 1).shape(corner_of_block(block_), true).touched(corner_);
                }
            }
        }
    }
    return cliffs;
}

/// The bits at whose centres a slope is over a level.
Window CellPass::where_over(const Slope& slope, double level) const {
    const double over = slope.at(centre_) - level;
    if (std::abs(over) >= slope.spread(half_window)) {
        return over >= 0 ? Window::full() : Window::empty();
    }
    return Convex::half_plane(slope.rise * -1, slope.at(corner_of_block(block_)) - level).centres(corner_);
}

void CellPass::cover_lower_patches() {
    for (const Pair& pair : pairs_) {
        if (!patches_[pair.upper].is_close || !patches_[pair.lower].is_close) {
            continue;
        }
        const Window as_at_centre = where_over(pair.gap, 0);
        cover(patches_[pair.upper], patches_[pair.lower], pair.gap, as_at_centre, pair.is_ever_near);
        if (const Window reversed = without(Window::full(), as_at_centre); any(reversed)) {
            cover(patches_[pair.lower], patches_[pair.upper], Slope{} - pair.gap, reversed, pair.is_ever_near);
        }
    }
}

/// `where` is the part of the window in which `upper` is the higher one.
void CellPass::cover(const Patch& upper, Patch& lower, const Slope& gap, const Window& where, bool is_ever_near) const {
    if (!lower.is_wanted) {
        return;
    }
    Window taken = upper.own | upper.supported;
    // A bit's centre may be outside its floor, so a cliff is certain only beyond this.
    const double certain_cliff = body_.climb + gap.spread(1.5);
    if (!is_ever_near) {
        taken = taken | grown(upper.supported);
    } else if (gap.at(centre_) + gap.spread(half_window) > certain_cliff) {
        taken = taken | grown(upper.supported & where_over(gap, certain_cliff));
    }
    lower.covered = lower.covered | without(taken & where, where_over(gap, body_.height));
}

void CellPass::claim(std::uint32_t index, std::span<const CellBlocker> blockers) {
    Patch& patch = patches_[index];
    Window free = without(patch.supported & Window::core(), patch.covered);
    for (const auto [blocker, heights] : blockers) {
        if (heights.overlaps(patch.heights)) {
            if (!any(free)) {
                return;
            }
            free = without(free, part_in_the_way(*blocker, patch.slope).touched_in_core(corner_));
        }
    }
    patch.claimed = CellBits::core_of(patch.has_open_edge && any(free) ? without_narrow_treads(index, free) : free);
}

/// Two steps close together that add up to more than one may be are a wall. Or walls could be climbed by their trim.
Window CellPass::without_narrow_treads(std::uint32_t index, Window free) const {
    const Patch& tread = patches_[index];
    for (const Pair& up : pairs_) {
        if (up.lower != index || !up.is_ever_near) {
            continue;
        }
        const Patch& above = patches_[up.upper];
        Window feet = Window::empty();
        for (const Pair& down : pairs_) {
            const Patch& below = patches_[down.lower];
            if (down.upper == index && down.is_ever_near &&
                above.heights_around.high - below.heights_around.low > body_.climb) {
                feet = feet | (below.own & where_over(above.slope - below.slope, body_.climb));
            }
        }
        feet = without(feet, tread.own | above.own);
        if (any(feet)) {
            free = without(free, narrowly_between(feet, above.own));
        }
    }
    return free;
}

const Convex& CellPass::part_in_the_way(BlockBlocker& blocker, const Slope& floor) const {
    if (blocker.is_clipped && blocker.clipped_for == floor) {
        return blocker.clipped;
    }
    const Face& face = tile_.faces[blocker.face];
    const double lowest = face.lowest_blocking(body_);
    SmallPolygon part = {{}, 3};
    bool is_all_in_the_way = true;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 corner = face.corners[i];
        const double over = corner.z - floor.at(plan(corner));
        part.corners[i] = {corner.x, corner.y, over};
        is_all_in_the_way = is_all_in_the_way && over >= lowest && over <= body_.height;
    }
    if (is_all_in_the_way) {
        return blocker.shape;
    }
    blocker.is_clipped = true;
    blocker.clipped_for = floor;
    blocker.clipped = part.cut(lowest, 1).cut(body_.height, -1).shape(corner_of_block(block_), face.looks_up);
    return blocker.clipped;
}

/// Patches of one area that can be walked between are merged, and then split into their connected pieces.
void CellPass::add_pieces() {
    groups_.reset(patches_.size());
    for (const Pair& pair : pairs_) {
        const Patch& lower = patches_[pair.lower];
        const Patch& upper = patches_[pair.upper];
        if (pair.is_ever_near && lower.is_wanted && upper.is_wanted && lower.area == upper.area &&
            lower.claimed.touches(upper.claimed)) {
            groups_.join(pair.lower, pair.upper);
        }
    }
    for (std::uint32_t group = 0; group < patches_.size(); ++group) {
        if (!patches_[group].is_wanted) {
            continue;
        }
        CellBits bits;
        for (std::uint32_t member = group; member < patches_.size(); ++member) {
            if (groups_.find(member) == group) {
                bits.add(patches_[member].claimed);
            }
        }
        while (bits.any()) {
            add_piece(group, bits.take_piece());
        }
    }
}

void CellPass::add_piece(std::uint32_t group, const CellBits& bits) {
    Node node = {.block = block_, .cells = Cells{1} << cell_, .heights = {}, .area = patches_[group].area};
    NodeMask mask = {bits, bits};
    for (std::uint32_t index = group; index < patches_.size(); ++index) {
        const Patch& patch = patches_[index];
        if (groups_.find(index) != group || !patch.claimed.meets(bits)) {
            continue;
        }
        node.heights.include(patch.heights);
        mask.shade.add(CellBits::core_of(patch.own));
        for (const auto& [owner, face] : members_) {
            if (owner == index) {
                nodes_.footings.push_back({face, node.cells});
            }
        }
    }
    if (bits != nodes_.masks[0].bits) {
        node.mask = count_of(nodes_.masks);
        node.sides = bits.sides();
        nodes_.masks.push_back(mask);
    }
    nodes_.add(node);
}

}  // namespace byway::detail
