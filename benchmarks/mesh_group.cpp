// Queries and edits of a finished mesh.
#include <cmath>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <utility>

#include "byway/edit.hpp"
#include "byway/query.hpp"
#include "byway_bake.hpp"
#include "detour_query.hpp"
#include "edits.hpp"
#include "groups.hpp"
#include "levels.hpp"
#include "polygon_maps.hpp"
#include "random.hpp"
#include "searches.hpp"
#include "tile_cache.hpp"
#include "timing.hpp"

namespace byway::bench {
namespace {

constexpr const char* note =
    "The mean processor time of one call, the best of several turns. The peer is Detour with 65,535 nodes; Debian's\n"
    "build has assertions on, and takes 1.0 to 1.3 times as long as one without. The ratio is peer / ours.\n"
    "Both sides locate their own end points and find the corners. Excess is the mean length over the shortest.\n"
    "exact and fast are geometric means over maps whose polygons both sides share. Elsewhere each has its own bake,\n"
    "and our exact path counts as the shortest. carved is an empty floor with 2,500 walls added as obstacles.\n"
    "obstacle adds and removes a cylinder, beside dtTileCache. obstacle_scale is that on km over that on a tenth of "
    "it.\n"
    "copy_memory is what a copy of km with ten obstacles adds, over the bytes of the tiles that they cut into.";

constexpr std::size_t trip_count = 200;
constexpr std::size_t unreachable_count = 50;
constexpr std::size_t probe_count = 20000;

/// The level "km" on both sides.
struct Kilometre {
    explicit Kilometre(const Options& options)
        : level(load_level("km")), ours(bake_with_byway(level, options)), ours_only_(options.ours_only) {}

    Rivals rivals() {
        if (!peer_ && !ours_only_) {
            peer_ = bake_with_recast(level);
        }
        return {ours, peer_.get()};
    }

    Triangles level;
    NavMesh ours;

  private:
    bool ours_only_;
    DetourMesh peer_;
};

/// A floor whose walls all came after the bake, so that landmarks know nothing of them.
struct Carved {
    static constexpr float side = 256;

    explicit Carved(const Options& options) {
        const Triangles floor = {.vertices = {{0, 0, 0}, {0, 0, side}, {side, 0, side}, {side, 0, 0}},
                                 .indices = {0, 1, 2, 0, 2, 3}};
        ours = bake_with_byway(floor, options);
        peer = options.ours_only ? nullptr : std::make_unique<TileCache>(floor);
        MeshEdit edit(ours);
        std::mt19937 random = fixed_random();
        for (int index = 0; index < 2500; ++index) {
            const double length = between(random, 3, 10);
            const ObstacleDef wall = {.position = {between(random, 0, side), 0.5, between(random, 0, side)},
                                      .size = index % 2 == 0 ? Vec3{length, 2, 0.5} : Vec3{0.5, 2, length}};
            edit.add_obstacle(wall);
            if (peer) {
                peer->add(wall);
            }
        }
        succeed_or_throw(edit.apply());
    }

    [[nodiscard]] Rivals rivals() const { return {ours, peer ? &peer->mesh() : nullptr}; }

    NavMesh ours;
    std::unique_ptr<TileCache> peer;
};

/// What the benchmarks of one run share. Each thing is made when it is first needed.
class Fixtures {
  public:
    Kilometre& km(const Options& options) { return km_ ? *km_ : km_.emplace(options); }
    Carved& carved(const Options& options) { return carved_ ? *carved_ : carved_.emplace(options); }

    const SearchFigures& on_map(const std::string& name, bool fast, const Options& options) {
        const std::pair key(name, fast);
        if (!figures_.contains(key)) {
            const PolygonMap map = load_map(name);
            const NavMesh ours = byway_mesh_of(map);
            const DetourMesh peer = options.ours_only ? nullptr : detour_mesh_of(map);
            figures_[key] = measure_searches({ours, peer.get()}, load_long_trips(name, trip_count), fast, options);
        }
        return figures_.at(key);
    }

  private:
    std::optional<Kilometre> km_;
    std::optional<Carved> carved_;
    std::map<std::pair<std::string, bool>, SearchFigures> figures_;
};

/// Times and expansions by their geometric mean. Excess may be zero, so it has the plain one.
Measurement measure_all_maps(Fixtures& fixtures, bool fast, const Options& options) {
    const std::vector<std::string> names = map_names();
    const double share = 1 / static_cast<double>(names.size());
    SearchFigures mean = {.time = {.ours = 1}, .expansions = 1};
    for (const std::string& name : names) {
        const SearchFigures& figures = fixtures.on_map(name, fast, options);
        mean.time.ours *= std::pow(figures.time.ours, share);
        if (figures.time.peer) {
            mean.time.peer = mean.time.peer.value_or(1) * std::pow(*figures.time.peer, share);
        }
        mean.expansions *= std::pow(figures.expansions, share);
        mean.excess += figures.excess * share;
        mean.peer_excess += figures.peer_excess * share;
    }
    return mean.row();
}

Measurement measure_connected(const Rivals& rivals, bool fast, const Options& options) {
    return measure_searches(rivals, connected_trips(rivals, trip_count), fast, options).row();
}

Measurement measure_unreachable(const Rivals& rivals, bool fast, const Options& options) {
    const std::vector<Trip> trips = unreachable_trips(rivals, unreachable_count, km_ground);
    Measurement row = measure_searches(rivals, trips, fast, options).row();
    row.details.erase("excess %");
    row.details.erase("peer excess %");
    return row;
}

/// From places on the mesh to points up to `reach` away along each axis.
std::vector<Trip> random_probes(const NavMesh& mesh, Vec3 reach) {
    std::mt19937 random = fixed_random();
    const auto near = [&](double at, double most) { return between(random, at - most, at + most); };
    std::vector<Trip> probes;
    for (const Vec3& place : random_places(mesh, probe_count)) {
        probes.push_back({place, {near(place.x, reach.x), near(place.y, reach.y), near(place.z, reach.z)}});
    }
    return probes;
}

Measurement measure_nearest(const Rivals& rivals, const Options& options) {
    MeshQuery query;
    const std::unique_ptr<DetourQuery> peer = query_for(rivals.peer);
    return best_for_each(
        options, random_probes(rivals.ours, {1, 0.5, 1}),
        [&](const Trip& probe) { return query.nearest_point(rivals.ours, probe.goal, snap_range); },
        [&](const Trip& probe) { return peer->nearest_point(probe.goal); });
}

Measurement measure_raycast(const Rivals& rivals, const Options& options) {
    MeshQuery query;
    const std::unique_ptr<DetourQuery> peer = query_for(rivals.peer);
    return best_for_each(
        options, random_probes(rivals.ours, {20, 0, 20}),
        [&](const Trip& probe) { return query.raycast(rivals.ours, probe.start, probe.goal); },
        [&](const Trip& probe) { return peer->raycast(probe.start, probe.goal); });
}

/// Adds benchmarks that share their fixtures.
class Adder {
  public:
    explicit Adder(Group& group) : group_(&group) {}

    template <typename Run>
    void operator()(const std::string& name, const Run& run) const {
        group_->benchmarks.push_back(
            {"mesh." + name, [shared = fixtures_, run](const Options& options) { return run(*shared, options); }});
    }

  private:
    Group* group_;
    std::shared_ptr<Fixtures> fixtures_ = std::make_shared<Fixtures>();
};

void add_searches(const Adder& add, const std::string& kind, bool fast) {
    const std::string prefix = kind + ".";
    for (const std::string& map : map_names()) {
        add(prefix + map, [=](Fixtures& all, const Options& options) { return all.on_map(map, fast, options).row(); });
    }
    add(kind, [=](Fixtures& all, const Options& options) { return measure_all_maps(all, fast, options); });
    add("carved_" + kind, [=](Fixtures& all, const Options& options) {
        return measure_connected(all.carved(options).rivals(), fast, options);
    });
    add("km_" + kind, [=](Fixtures& all, const Options& options) {
        return measure_connected(all.km(options).rivals(), fast, options);
    });
    add(fast ? "km_unreachable" : "km_unreachable_exact", [=](Fixtures& all, const Options& options) {
        return measure_unreachable(all.km(options).rivals(), fast, options);
    });
}

}  // namespace

Group mesh_group() {
    Group group = {"mesh", note, {"excess %", "peer excess %", "expansions", "made of"}};
    const Adder add(group);
    add_searches(add, "exact", false);
    add_searches(add, "fast", true);
    add("nearest",
        [](Fixtures& all, const Options& options) { return measure_nearest(all.km(options).rivals(), options); });
    add("raycast",
        [](Fixtures& all, const Options& options) { return measure_raycast(all.km(options).rivals(), options); });
    add("obstacle", [](Fixtures& all, const Options& options) {
        return measure_obstacle(all.km(options).level, all.km(options).ours, options);
    });
    add("obstacle_scale", [](Fixtures& all, const Options& options) {
        return measure_obstacle_scale(all.km(options).level, all.km(options).ours, options);
    });
    add("copy_memory", [](Fixtures& all, const Options& options) { return measure_copy_memory(all.km(options).ours); });
    return group;
}

}  // namespace byway::bench
