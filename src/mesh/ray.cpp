#include "mesh/ray.hpp"

#include "core/simd.hpp"

namespace byway::detail {
namespace {

/// More polygons than meet at any vertex of a real mesh. It keeps a damaged one from causing a hang.
constexpr int most_idle_steps = 4096;

}  // namespace

/// The tile is null if the edge is a wall, or leads to an excluded area.
inline Ray::Place Ray::open_behind(const Tile& tile, std::uint32_t edge) const {
    if (tile.edges[edge].behind == none) {
        return {};
    }
    const auto [next, entrance] = behind(ground_.tiles, tile, edge);
    const bool is_open = ground_.excluded == 0 || ground_.allows(next->polygons[next->edges[entrance].polygon].area);
    return {is_open ? next : nullptr, entrance};
}

/// Whether the segment's end is clearly on the outer side of an edge's line.
inline bool Ray::ends_outside(const Tile& tile, std::uint32_t edge) const {
    const Point from = tile.edges[edge].from;
    const Vec2 along = to_vec2(tile.edges[tile.after(edge)].from - from);
    const Vec2 shift = &tile == tile_ ? Vec2{} : ground_.layout.origin_of(tile.key - tile_->key);
    const double inside = cross(along, end() - shift - to_vec2(from));
    return inside < 0 && inside * inside > grazing * grazing * dot(along, along);
}

inline void Ray::enter(Place edge) {
    if (edge.first != tile_) {
        from_ = from_ - ground_.layout.origin_of(edge.first->key - tile_->key);
        tile_ = edge.first;
    }
    // The polygon's other edges lie beside this one.
    prefetch(&tile_->edges[std::max(edge.second, 2U) - 2]);
    prefetch(&tile_->edges[std::min(edge.second + 2, count_of(tile_->edges) - 1)]);
    entrance_ = edge.second;
}

/// Above zero if the start of an edge is to the left of the segment.
inline double Ray::side_of(std::uint32_t edge) const { return cross(along_, to_vec2(tile_->edges[edge].from) - from_); }

/// How far along the segment the further end of an edge is, times the segment's length.
inline double Ray::far_end_of(std::uint32_t edge) const {
    return std::max(dot(to_vec2(tile_->edges[edge].from) - from_, along_),
                    dot(to_vec2(tile_->edges[tile_->after(edge)].from) - from_, along_));
}

/// The edge by which the segment leaves the polygon, or `none`, and what is behind that.
inline std::pair<std::uint32_t, Ray::Place> Ray::find_exit() const {
    std::uint32_t exit = none;
    Place next = {};
    bool is_met = false;
    const std::uint32_t first = tile_->after(entrance_);
    std::uint32_t tried = first;
    double right = side_of(first);
    do {
        const double left = side_of(tile_->after(tried));
        // Of edges in a row that it runs along, some may be behind it.
        if (right <= slack_ && left >= -slack_ &&
            ((right < 0 && left > 0) || far_end_of(tried) + slack_ >= fraction_ * dot(along_, along_))) {
            is_met = true;
            if (ends_outside(*tile_, tried)) {
                exit = tried;
                next = open_behind(*tile_, tried);
            }
        }
        right = left;
        tried = tile_->after(tried);
    } while (tried != first && next.first == nullptr);
    // A walk that starts where the last one grazed a corner can miss the polygon altogether.
    for (; !is_met; tried = tile_->after(tried)) {
        if (ends_outside(*tile_, tried)) {
            exit = tried;
            next = open_behind(*tile_, tried);
        }
        is_met = exit != none || tried == entrance_;
    }
    return {exit, next};
}

bool Ray::advance() {
    auto [exit, next] = find_exit();
    if (exit == none && is_past_tip(tile_->polygons[polygon()], end())) {
        exit = go_to_tip();
        next = exit != none ? open_behind(*tile_, exit) : Place{};
    }
    if (exit == none) {
        fraction_ = 1;
        return false;
    }

    const Vec2 corner = to_vec2(tile_->edges[exit].from);
    const Vec2 edge = to_vec2(tile_->edges[tile_->after(exit)].from) - corner;
    const double inside = std::max(cross(edge, from_ - corner), 0.0);
    double reached = inside / (inside - cross(edge, end() - corner));
    // A segment that grazes the edge may meet its line far beyond its end.
    if (const double far_end = far_end_of(exit); reached * dot(along_, along_) > far_end + slack_) {
        reached = far_end / dot(along_, along_);
    }
    idle_steps_ = reached > fraction_ ? 0 : idle_steps_ + 1;
    fraction_ = std::max(fraction_, reached);
    if (idle_steps_ < most_idle_steps) {
        if (next.first != nullptr) {
            enter(next);
            return true;
        }
        // The further end first, for a wall that the segment runs along.
        const bool runs_with = dot(edge, along_) > 0;
        for (const std::uint32_t vertex :
             {runs_with ? tile_->after(exit) : exit, runs_with ? exit : tile_->after(exit)}) {
            if (std::abs(side_of(vertex)) <= slack_ && pass_vertex(vertex)) {
                return true;
            }
        }
    }
    wall_ = exit;
    return false;
}

/// Returns an edge that the segment's end is outside of, however little: an open one if there is any.
std::uint32_t Ray::go_to_tip() {
    std::uint32_t exit = none;
    std::uint32_t edge = entrance_;
    do {
        const Vec2 from = to_vec2(tile_->edges[edge].from);
        const bool is_outside = cross(to_vec2(tile_->edges[tile_->after(edge)].from) - from, end() - from) < 0;
        if (is_outside && (exit == none || open_behind(*tile_, edge).first != nullptr)) {
            exit = edge;
        }
        if (const double passed = dot(from - from_, along_); passed > 0) {
            fraction_ = std::clamp(passed / dot(along_, along_), fraction_, 1.0);
        }
        edge = tile_->after(edge);
    } while (edge != entrance_);
    return exit;
}

/// Whether the segment goes on between the two edges at the vertex where one starts, or along either of them.
bool Ray::leads_between(Place leaving) const {
    const Tile* tile = leaving.first;
    const std::uint32_t edge = leaving.second;
    const Vec2 from = from_ - ground_.layout.origin_of(tile->key - tile_->key);
    const auto is_clear = [&](std::uint32_t side, std::uint32_t far_end) {
        const Vec2 far = to_vec2(tile->edges[far_end].from);
        return !ends_outside(*tile, side) || (std::abs(cross(along_, far - from)) <= slack_ &&
                                              dot(along_, far - to_vec2(tile->edges[edge].from)) > 0);
    };
    return is_clear(edge, tile->after(edge)) && is_clear(tile->before(edge), tile->before(edge));
}

/// The segment touches the vertex where an edge starts. Looks round it for a polygon in which the segment goes on.
bool Ray::pass_vertex(std::uint32_t leaving) {
    for (const bool clockwise : {true, false}) {
        Place place = {tile_, leaving};
        do {
            place = open_behind(*place.first, clockwise ? place.second : place.first->before(place.second));
            if (place.first == nullptr) {
                break;
            }
            place.second = clockwise ? place.first->after(place.second) : place.second;
            if (leads_between(place)) {
                const double passed = dot(to_vec2(tile_->edges[leaving].from) - from_, along_) / dot(along_, along_);
                fraction_ = std::clamp(passed, fraction_, 1.0);
                enter(place);
                return true;
            }
        } while (place != Place{tile_, leaving});
    }
    return false;
}

}  // namespace byway::detail
