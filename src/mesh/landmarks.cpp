#include "mesh/landmarks.hpp"

#include <numeric>

#include "core/heap.hpp"
#include "core/parallel.hpp"
#include "mesh/draft.hpp"
#include "mesh/exact_search.hpp"
#include "mesh/islands.hpp"

namespace byway::detail {
namespace {

/// Searches on fewer polygons than this are quick anyway.
constexpr std::uint64_t fewest_polygons = 1024;

/// The net without obstacles, and with every link open both ways.
Net net_to_measure(const MeshState& mesh, const Net& net) {
    Net open;
    open.layout = net.layout;
    open.tiles = net.plain;
    Array<Dock> docks;
    mesh.links.for_each([&](std::uint32_t index, const Link& link) {
        add_docks(index, link, *net.attachments.find(slot_key(index)), {open.tiles, open.layout}, DockUse::measuring,
                  docks);
    });
    replace_docks(open.docks, {}, {}, std::move(docks));
    return open;
}

/// A polygon of the island that has the most, if it has enough.
Spot on_largest_island(const Net& net) {
    const Islands islands(net.tiles);
    Array<std::uint64_t> counts(islands.sizes().size());
    std::uint64_t most = fewest_polygons - 1;
    Spot best;
    for (const Tile* tile : net.tiles.list()) {
        for (std::uint32_t index = 0; index < tile->polygons.size(); ++index) {
            if (const std::uint64_t count = ++counts[islands.of(*tile, tile->polygons[index])]; count > most) {
                most = count;
                best = {tile, index, {}};
            }
        }
    }
    return best;
}

/// Puts each landmark as far as it can be from those before, measuring from the middle of one polygon to the next.
class Chooser {
  public:
    Chooser(const Net& net, const Spot& any) : layout_(net.layout) {
        visits_.start(net, *any.tile);
        index_of_.forget(none);
        polygon_at({0, any.in().first_edge});
    }

    void choose(Landmarks& landmarks) {
        std::uint32_t next = furthest_after_adding(0);
        for (Polygon& polygon : polygons_) {
            polygon.distance = infinity;
        }
        for (int i = 0; i < landmark_count; ++i) {
            const EdgeRef edge = polygons_[next].edge;
            const Tile& tile = visits_.tile(edge);
            landmarks.places.push_back(
                Spot::on(tile, visits_.edge(edge).polygon, tile.middle_of(visits_.polygon(edge))).position(layout_));
            next = furthest_after_adding(next);
            if (i == 0) {
                // The ways through the middles are longer than the true ones, so this leaves room.
                landmarks.quantum = std::max(1.0, polygons_[next].distance / largest_mark);
            }
        }
    }

  private:
    struct Polygon {
        EdgeRef edge;
        Vec2 middle;
        double distance = infinity;
    };

    std::uint32_t polygon_at(EdgeRef edge) {
        std::uint32_t& index = index_of_[visits_[edge.visit].first_edge + visits_.polygon(edge).first_edge];
        if (index == none) {
            index = count_of(polygons_);
            polygons_.push_back(
                {edge, visits_[edge.visit].origin + visits_.tile(edge).middle_of(visits_.polygon(edge))});
        }
        return index;
    }

    std::uint32_t furthest_after_adding(std::uint32_t source) {
        polygons_[source].distance = 0;
        for (open_.push(0, source); !open_.empty();) {
            const auto [distance, index] = open_.pop();
            const Polygon from = polygons_[index];
            const Tile::Polygon& polygon = visits_.polygon(from.edge);
            for (std::uint32_t i = 0; i < polygon.edge_count && distance == from.distance; ++i) {
                const EdgeRef edge = {from.edge.visit, polygon.first_edge + i};
                const std::uint32_t next = visits_.is_wall(edge) ? index : polygon_at(visits_.behind(edge));
                const double further = distance + length(polygons_[next].middle - from.middle);
                if (further < polygons_[next].distance) {
                    polygons_[next].distance = further;
                    open_.push(further, next);
                }
            }
        }
        return static_cast<std::uint32_t>(std::ranges::max_element(polygons_, {}, &Polygon::distance) -
                                          polygons_.begin());
    }

    const Layout& layout_;
    Visits visits_;
    Notes<std::uint32_t> index_of_;
    Array<Polygon> polygons_;
    Heap open_;
};

struct Surveyor {
    Field field;
    ExactSearch search{field};
};

/// A row for each vertex of a tile, with the marks that have been measured before.
SheetMarks marks_so_far(const Tile& tile, int measured) {
    SheetMarks marks;
    marks.rows.resize(tile.vertices.size());
    for (std::size_t vertex = 0; vertex < tile.marks.size() && measured > 0; ++vertex) {
        marks.rows[vertex] = tile.marks[vertex].low;
    }
    // The tile's edges are the sheet's, some of them split.
    const Sheet& sheet = *tile.source.sheet;
    marks.row_of_edge.reserve(sheet.edges.size());
    for (std::size_t index = 0; index < sheet.polygons.size(); ++index) {
        std::size_t edge = tile.polygons[index].first_edge;
        for (const auto& own :
             std::span(sheet.edges).subspan(sheet.polygons[index].first_edge, sheet.polygons[index].edge_count)) {
            while (tile.edges[edge].from != own.from) {
                ++edge;
            }
            marks.row_of_edge.push_back(tile.edges[edge].vertex);
        }
    }
    return marks;
}

/// Islands that a landmark cannot reach keep marks of 0, which say nothing.
Array<TileChange> measure(const MeshState& mesh, const Net& open, Landmarks& landmarks, int count, const Jobs& jobs) {
    const Array<const Tile*> tiles = open.tiles.list();
    Array<SheetMarks> marks;
    for (const Tile* tile : tiles) {
        marks.push_back(marks_so_far(*tile, landmarks.measured));
    }
    parallel_for<Surveyor>(jobs, static_cast<std::size_t>(count), [&](std::size_t index, Surveyor& surveyor) {
        const std::size_t landmark = static_cast<std::size_t>(landmarks.measured) + index;
        const Spot start = nearest_spot({open.tiles, open.layout}, landmarks.places[landmark], open.layout.snap_range);
        if (!start) {
            return;
        }
        surveyor.field.terms.set_plain(mesh, open);
        surveyor.field.start(start, {}, false);
        surveyor.search.start(start, false);
        surveyor.search.advance(UINT64_MAX);
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            const std::uint32_t visit = surveyor.field.visits.find(tiles[i]->key);
            for (std::uint32_t vertex = 0; vertex < marks[i].rows.size() && visit != none; ++vertex) {
                const double cost = surveyor.search.cost_to_vertex(surveyor.field.visits[visit].first_vertex + vertex);
                const double quanta = cost < infinity ? std::min(cost / landmarks.quantum, double{largest_mark}) : 0;
                marks[i].rows[vertex][landmark] = static_cast<std::int16_t>(quanta);
            }
        }
    });

    landmarks.measured += count;
    Hasher hasher;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        hasher.add(tiles[i]->stamp);
        for (const MarkRow& row : marks[i].rows) {
            hasher.add(std::accumulate(
                row.begin(), row.end(), std::uint64_t{0},
                [](std::uint64_t sum, std::int16_t mark) { return sum * 32771 + static_cast<std::uint64_t>(mark); }));
        }
    }
    landmarks.measurement = hasher.value;
    Array<TileChange> changes;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        marks[i].measurement = landmarks.measurement;
        marks[i].quantum = landmarks.quantum;
        changes.push_back({tiles[i]->key,
                           {tiles[i]->source.surface, tiles[i]->source.sheet, share<SheetMarks>(std::move(marks[i]))}});
    }
    return changes;
}

}  // namespace

int landmarks_to_measure(const Net& net) {
    return net.landmarks.are_needless || net.polygon_count < fewest_polygons ? 0
                                                                             : landmark_count - net.landmarks.measured;
}

NavMesh with_landmarks(const NavMesh& mesh, int count, const Jobs& jobs) {
    if (count == 0 || mesh.missing_landmarks() == 0) {
        return mesh;
    }
    Draft draft(mesh);
    MeshState& state = draft.state();
    state.revision = mesh.revision();
    for (std::size_t size = 0; size < state.nets.size(); ++size) {
        Net& net = state.nets[size];
        const int wanted = std::min(count, landmarks_to_measure(net));
        if (wanted == 0) {
            continue;
        }
        const Net open = net_to_measure(state, net);
        if (net.landmarks.places.empty()) {
            const Spot any = on_largest_island(open);
            net.landmarks.are_needless = !any;
            if (!any) {
                continue;
            }
            Chooser(open, any).choose(net.landmarks);
        }
        draft.change_ground(size, measure(state, open, net.landmarks, wanted, jobs));
        count -= wanted;
    }
    return draft.finish(jobs);
}

}  // namespace byway::detail
