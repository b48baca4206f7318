#include "bake3d/panels.hpp"

#include "geometry/shares.hpp"

namespace byway::detail {
namespace {

/// A face that leans by no more than this many bits is upright.
constexpr double most_lean = 2;

/// The two triangles of a quad are usually this near each other in a model's list.
constexpr std::size_t panels_compared = 4;

/// Smaller faces are far more numerous, and a body that falls through one is soon out of it.
bool is_large_and_upright(const Face& face, const BakeBody& body) {
    const double height = face.heights.high - face.heights.low;
    return height > std::max<double>(body.climb, bits_per_cell) && face.kind != FaceKind::floor &&
           (!face.has_slope || height * height <= most_lean * most_lean * dot(face.slope.rise, face.slope.rise));
}

/// An upright line in a face, in steps.
struct Post {
    Vec2 at;
    double low = 0;
    double high = 0;
};

Post between(const Post& a, const Post& b, double share) {
    return {a.at + (b.at - a.at) * share, a.low + (b.low - a.low) * share, a.high + (b.high - a.high) * share};
}

Panel::End end_at(const Post& post) {
    return {round_to_point(post.at), static_cast<float>(post.low), static_cast<float>(std::max(post.low, post.high))};
}

/// Widens `old` to hold a panel that lies along its top or its bottom.
bool absorbs(Panel& old, const Panel& panel) {
    const auto meets = [](const Panel::End& a, const Panel::End& b) {
        return a.at == b.at && a.low <= b.high + 1 && b.low <= a.high + 1;
    };
    if (!meets(old.from, panel.from) || !meets(old.to, panel.to)) {
        return false;
    }
    old = {{old.from.at, std::min(old.from.low, panel.from.low), std::max(old.from.high, panel.from.high)},
           {old.to.at, std::min(old.to.low, panel.to.low), std::max(old.to.high, panel.to.high)}};
    return true;
}

/// Adds the part that is in the tile, or just outside, where there may be no tile to hold it.
void add_panel(const Post& from, const Post& to, const BakeBody& body, Array<Panel>& panels) {
    constexpr double margin = margin_bits * steps_per_bit;
    const Vec2 along = to.at - from.at;
    const Shares inside = Shares{}.where_in_square(from.at, along, -margin, body.tile_cells * steps_per_cell + margin);
    if (inside.is_empty() || dot(along, along) < 1) {
        return;
    }
    Panel panel = {end_at(between(from, to, inside.first)), end_at(between(from, to, inside.last))};
    if (panel.to.at < panel.from.at) {
        std::swap(panel.from, panel.to);
    }
    const std::span<Panel> recent = std::span(panels).last(std::min(panels.size(), panels_compared));
    if (std::ranges::none_of(recent, [&](Panel& old) { return absorbs(old, panel); })) {
        panels.push_back(panel);
    }
}

/// A triangle is two panels, which meet at its middle corner.
void add_face(const Face& face, const BakeBody& body, Array<Panel>& panels) {
    const auto post_at = [&](std::size_t corner) {
        const Vec3 point = face.corners[corner % 3] * steps_per_bit;
        return Post{plan(point), point.z, point.z};
    };
    const auto opposite_side = [&](std::size_t corner) {
        const Vec2 side = plan(face.corners[(corner + 1) % 3] - face.corners[(corner + 2) % 3]);
        return dot(side, side);
    };
    const std::size_t corner = std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {}, opposite_side);
    const Post first = post_at(corner + 1);
    const Post last = post_at(corner + 2);
    const Vec2 along = last.at - first.at;
    if (dot(along, along) < 1) {
        return;
    }
    const Post apex = post_at(corner);
    Post middle = between(first, last, dot(apex.at - first.at, along) / dot(along, along));
    middle.low = std::min(middle.low, apex.low);
    middle.high = std::max(middle.high, apex.high);
    add_panel(first, middle, body, panels);
    add_panel(middle, last, body, panels);
}

}  // namespace

Array<Panel> find_panels(const TileFaces& tile, const BakeBody& body) {
    Array<Panel> panels;
    for (const Face& face : tile.faces) {
        if (is_large_and_upright(face, body)) {
            add_face(face, body, panels);
        }
    }
    panels.shrink_to_fit();
    return panels;
}

}  // namespace byway::detail
