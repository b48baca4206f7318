// Links, and where they attach to the polygons of one size.
#pragma once

#include "mesh/header.hpp"
#include "mesh/locate.hpp"

namespace byway::detail {

struct Link {
    LinkDef def;
    std::uint32_t generation = 0;
    /// From the middle of an end to one side, in steps. Zero unless the link is wide.
    Vec2 half_width;
    std::array<Box, 2> places;

    /// Checks a definition against the mesh that it is for.
    static Result<std::shared_ptr<const Link>> make(const LinkDef& def, std::uint32_t generation,
                                                    const MeshHeader& header);

    /// Whether it could cost less than walking its length on plain ground.
    [[nodiscard]] bool is_priced() const { return def.cost.has_value() || def.area != 0; }
};

/// One end of a lane. It is placed on the ground without obstacles, so that they cannot move it.
struct Anchor {
    TileKey key;
    Vec2 at;
    double height = 0;
    /// In the tile without obstacles and in the one with them, or `none`.
    std::uint32_t plain_polygon = none;
    std::uint32_t polygon = none;

    [[nodiscard]] Vec3 position(const Layout& layout) const {
        const Vec2 point = layout.origin_of(key) + at;
        return {point.x, point.y, height};
    }
};

/// A wide link is searched as several narrow ones side by side.
struct Lane {
    std::array<Anchor, 2> ends;
    /// From -1 to 1 across the link.
    double side = 0;

    [[nodiscard]] bool is_usable() const { return ends[0].polygon != none && ends[1].polygon != none; }
};

struct Attachment {
    Array<Lane> lanes;
    /// Changes with anything that matters to a path over the link.
    std::uint64_t stamp = 0;
};

/// Where a lane can be taken, with all that a search needs.
struct Dock {
    std::uint32_t polygon = 0;
    std::uint32_t link = 0;
    /// Twice the lane's index, plus the end.
    std::uint32_t way_in = 0;
    /// `none` if the far end is on no ground.
    std::uint32_t far_polygon = none;
    TileKey key;
    TileKey far_key;
    /// In their tiles: the true points, and the nudged ones.
    Vec2 at;
    Vec2 far_at;
    Vec2 aim;
    Vec2 far_root;
    /// In steps: the link's own cost if it has one, or else its length.
    double price = 0;
    bool has_own_cost = false;
    Area area = 0;

    [[nodiscard]] std::uint64_t name() const { return std::uint64_t{link} << 32 | way_in; }
};

/// By tile, sorted by polygon.
using DockTable = SharedMap<Array<Dock>>;

inline std::span<const Dock> docks_in(const Array<Dock>* docks, std::uint32_t polygon) {
    if (docks == nullptr) {
        return {};
    }
    const auto found = std::ranges::equal_range(*docks, polygon, {}, &Dock::polygon);
    return {found.begin(), found.end()};
}

/// The tables of one size that links are attached to.
struct LinkGround {
    const Layout& layout;
    const TileTable& plain;
    const TileTable& tiles;
    const SharedMap<bool>& missing;
};

Attachment attach(const Link& link, const BodySize& body, const LinkGround& ground);

/// Which docks a link gets.
enum class DockUse : std::uint8_t {
    walking,    ///< On the tiles with obstacles, where the link is on and leads that way.
    measuring,  ///< On the tiles without, both ways and always on.
};

/// Replaces the docks of some links, whose indices are sorted. `keys` are the tiles that their old ones may be in.
void replace_docks(DockTable& table, std::span<const std::uint32_t> links, Array<TileKey> keys, Array<Dock> docks);
void add_docks(std::uint32_t index, const Link& link, const Attachment& attachment, const Walkable& ground, DockUse use,
               Array<Dock>& docks);

}  // namespace byway::detail
