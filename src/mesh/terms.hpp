// A mesh as one question sees it: its size, and what its ground and links cost.
#pragma once

#include "byway/query.hpp"
#include "mesh/mesh_data.hpp"

namespace byway::detail {

inline bool has_usable_costs(const Filter& filter) {
    return std::ranges::all_of(filter.area_costs, [](double cost) { return std::isnormal(cost) && cost > 0; });
}

/// Costs are in steps of the cheapest ground, so no walk costs less than its length.
class Terms {
  public:
    /// The mesh must outlive the terms. Returns why it cannot be used, or `none`.
    PathReason set(const NavMesh& mesh, const Filter& filter);
    /// Everything costs its length, and links their own cost.
    void set_plain(const MeshState& mesh, const Net& net);

    [[nodiscard]] const MeshState& mesh() const { return *mesh_; }
    [[nodiscard]] const Net& net() const { return *net_; }
    [[nodiscard]] const Layout& layout() const { return net_->layout; }
    [[nodiscard]] Walkable ground() const { return {net_->tiles, net_->layout, excluded_}; }
    [[nodiscard]] bool allows(Area area) const { return (excluded_ >> area & 1) == 0; }
    [[nodiscard]] bool excludes_ground() const { return excludes_ground_; }
    /// Whether all ground that can be walked on costs the same.
    [[nodiscard]] bool is_uniform() const { return is_uniform_; }
    [[nodiscard]] bool has_callback() const { return cost_factor_ != nullptr; }

    /// For each step through a polygon: 1 or more, or infinity.
    [[nodiscard]] double rate(const Tile& tile, const Tile::Polygon& polygon) const {
        return has_callback() && allows(polygon.area) ? rates_[polygon.area] * factor(tile, polygon)
                                                      : rates_[polygon.area];
    }
    /// Infinity if the link cannot be taken.
    [[nodiscard]] double price(const Dock& dock) const;
    /// The same, without the callback, and of a link with this cost or length.
    [[nodiscard]] double least_price(double steps, bool is_own_cost, Area area) const {
        return is_own_cost && allows(area) ? steps / unit_ : steps * rates_[area];
    }
    [[nodiscard]] double to_cost(double steps) const { return steps * unit_ * layout().step; }

  private:
    [[nodiscard]] double factor(const Tile& tile, const Tile::Polygon& polygon) const;
    [[nodiscard]] double factor(const Passage& passage) const;

    const MeshState* mesh_ = nullptr;
    const Net* net_ = nullptr;
    std::uint64_t excluded_ = 0;
    /// The cost of the cheapest ground.
    double unit_ = 1;
    std::array<double, area_count> rates_ = {};
    bool excludes_ground_ = false;
    bool is_uniform_ = true;
    double (*cost_factor_)(const Passage& passage, void* user) = nullptr;
    void* user_ = nullptr;
};

}  // namespace byway::detail
