#include "mesh/terms.hpp"

namespace byway::detail {

PathReason Terms::set(const NavMesh& mesh, const Filter& filter) {
    mesh_ = MeshData::of(mesh);
    net_ = MeshData::net_of(mesh, filter.size);
    if (!has_usable_costs(filter) || (mesh_ != nullptr && net_ == nullptr)) {
        return PathReason::bad_input;
    }
    if (net_ == nullptr || (net_->polygon_count == 0 && mesh_->missing.empty())) {
        return PathReason::no_map;
    }
    excluded_ = filter.excluded_areas;
    excludes_ground_ = (excluded_ & net_->areas_used) != 0;
    cost_factor_ = filter.cost_factor;
    user_ = filter.user;

    const AreaTable& areas = mesh_->header->areas;
    // Links that are not priced cost their length in area 0.
    const std::uint64_t walked = (net_->areas_used | (mesh_->links.size() > 0 ? 1 : 0)) & ~excluded_;
    double cheapest = infinity;
    double dearest = 0;
    for (std::size_t area = 0; area < areas.size(); ++area) {
        rates_[area] = area < filter.area_costs.size() ? filter.area_costs[area] : areas[area].cost;
        if ((walked >> area & 1) != 0) {
            cheapest = std::min(cheapest, rates_[area]);
            dearest = std::max(dearest, rates_[area]);
        }
    }
    unit_ = walked != 0 ? cheapest : 1;
    is_uniform_ = dearest <= cheapest && !has_callback();
    for (std::size_t area = 0; area < areas.size(); ++area) {
        rates_[area] = allows(static_cast<Area>(area)) ? rates_[area] / unit_ : infinity;
    }
    return PathReason::none;
}

void Terms::set_plain(const MeshState& mesh, const Net& net) {
    *this = {};
    mesh_ = &mesh;
    net_ = &net;
    rates_.fill(1);
}

double Terms::factor(const Passage& passage) const {
    const double given = cost_factor_(passage, user_);
    return std::isnan(given) ? infinity : std::max(given, 1.0);
}

double Terms::factor(const Tile& tile, const Tile::Polygon& polygon) const {
    const auto index = static_cast<std::uint32_t>(&polygon - tile.polygons.data());
    const Spot spot = Spot::on(tile, index, tile.middle_of(polygon));
    return factor({.position = layout().to_world(spot.position(layout())), .area = polygon.area});
}

double Terms::price(const Dock& dock) const {
    if (dock.far_polygon == none || !allows(dock.area) ||
        (excludes_ground() && !allows(net_->tiles.find(dock.far_key)->polygons[dock.far_polygon].area))) {
        return infinity;
    }
    const double least = least_price(dock.price, dock.has_own_cost, dock.area);
    if (!has_callback()) {
        return least;
    }
    const Link& link = *mesh_->links.at(dock.link);
    const double times = factor({dock.way_in % 2 == 0 ? link.def.from : link.def.to,
                                 dock.area,
                                 {dock.link, link.generation},
                                 link.def.user_data});
    return times == infinity ? infinity : least * times;
}

}  // namespace byway::detail
