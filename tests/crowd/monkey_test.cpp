// Random calls, edits and steps, with the rules that must hold whatever a game does.
#include <algorithm>
#include <cmath>
#include <map>

#include "crowd/stage.hpp"

namespace byway::test {
namespace {

/// Two rooms with a door, a deck in one of them, and two islands.
const Level playground = {{{{0, 0}, {20, 12}}, {{23, 0}, {30, 12}}, {{0, 15}, {12, 20}}, {{14, 8}, {20, 12, 2.5}}},
                          gate_level.walls};

/// What the events and the states have said about an agent so far.
struct Record {
    LinkId link;
    Vec3 place;
    double standing = 0;
};

class Monkey {
  public:
    Monkey(const NavMesh& whole, NavMesh another, std::uint64_t seed)
        : random_(seed), whole_(whole), another_(std::move(another)), stage_(whole) {}

    /// Stirs things up for a while, and then leaves the crowd to itself.
    void run() {
        for (int step = 0; step < 500 && !testing::Test::HasFailure(); ++step) {
            SCOPED_TRACE(step);
            if (step < 300) {
                stir();
            }
            const std::array ticks = {1.0 / 60, 1.0 / 60, 1.0 / 240, 1.0 / 30, 0.0, 1e-12, 0.1, chance(8) ? 1 : 0.05};
            stage_.tick = step < 300 ? ticks.at(random_.below(ticks.size())) : 0.06;
            step_both();
            check_events();
            std::ranges::for_each(ids_of(stage_.crowd), [&](AgentId id) { check_agent(id); });
        }
    }

  private:
    bool chance(int one_in) { return random_.below(one_in) == 0; }
    Vec3 point() {
        const Vec3 point = random_.within({-2, -2, 0}, {32, chance(3) ? 22.0 : 12.0, 5});
        return stage_.at(point.x, point.y, chance(5) ? point.z : 0);
    }
    Vec3 near(Vec3 from, double reach) {
        const Vec3 shift = stage_.at(random_.between(-reach, reach), random_.between(-reach, reach));
        return {from.x + shift.x, from.y + shift.y, from.z + shift.z};
    }
    AgentId anyone() {
        const std::vector<AgentId> ids = ids_of(stage_.crowd);
        return ids.empty() || chance(40) ? AgentId{3, UINT32_MAX} : ids[random_.below(ids.size())];
    }

    AgentDef any_def() {
        static constexpr std::array costs = {1.0, 5.0};
        return {.position = point(),
                .radius = chance(4) ? random_.between(0.1, 1.1) : 0.5,
                .speed = random_.between(1, chance(8) ? 40 : 5),
                .base_offset = chance(8) ? 0.9 : 0,
                .auto_brake = !chance(4),
                .drive = chance(5) ? Drive::game : Drive::crowd,
                .turning = static_cast<Turning>(random_.below(3)),
                .priority = chance(4) ? 1.0 : 0.0,
                .immovable = chance(6),
                .returns = chance(4),
                .avoidance = {.enabled = !chance(6)},
                .excluded_areas = chance(6) ? 2U : 0U,
                .area_costs = std::span(costs).first(chance(6) ? 2 : 0),
                .fast_paths = chance(4),
                .patience = chance(3) ? 2.0 : 30.0,
                .manual_links = chance(5),
                .pursue_off_mesh = chance(3),
                .remove_on_arrival = chance(10)};
    }

    ObstacleDef any_obstacle() {
        return {.shape = static_cast<ObstacleShape>(random_.below(2)),
                .position = point(),
                .size = random_.within({0.5, 0.5, 0.5}, {4, 4, 4}),
                .radius = random_.between(0.2, 2),
                .yaw = random_.between(0, 90)};
    }

    /// Does the same to the crowd and its twin.
    template <typename Call>
    void call(const Call& call) {
        call(stage_.crowd);
        call(twin_);
    }

    void stir() {
        if (chance(2)) {
            order(anyone());
        }
        if (chance(8)) {
            change_crowd();
        }
        if (chance(12)) {
            change_mesh();
        }
    }

    void order(AgentId id) {
        const Vec3 here = stage_.crowd.position(id).value_or(Vec3{});
        const Vec3 far = point();
        const Vec3 shoved = near(here, 2);
        const Vec3 moved = near(stage_.crowd.destination(id).value_or(Destination{}).goal, 0.7);
        const std::optional<Vec3> wish = chance(3) ? std::optional(near({}, 3)) : std::nullopt;
        const AgentId target = anyone();
        const AgentDef def = any_def();
        const Path path = MeshQuery().find_path(chance(2) ? whole_ : stage_.mesh.value_or(another_), here, far);
        const std::vector<std::function<void(Crowd&)>> orders = {
            [&](Crowd& crowd) { crowd.set_destination(id, {.goal = far}); },
            [&](Crowd& crowd) { crowd.set_destination(id, {.goal = far, .within = 0}); },
            [&](Crowd& crowd) { crowd.set_destination(id, {.goal = stage_.at(27, 6)}); },
            [&](Crowd& crowd) { crowd.set_destination(id, {.goal = moved}); },
            [&](Crowd& crowd) { crowd.set_destination(id, {.target = target}); },
            [&](Crowd& crowd) { crowd.mover(id).start({.goal = far}); },
            [&](Crowd& crowd) { crowd.clear_destination(id); },
            [&](Crowd& crowd) { crowd.set_path(id, path); },
            [&](Crowd& crowd) { crowd.set_wanted_velocity(id, wish), wishful_[id.generation] = wish.has_value(); },
            [&](Crowd& crowd) { wish ? crowd.stop(id) : crowd.resume(id); },
            [&](Crowd& crowd) { crowd.set_body(id, wish ? far : shoved, wish.value_or(Vec3{})); },
            [&](Crowd& crowd) { crowd.warp(id, far); },
            [&](Crowd& crowd) { crowd.finish_link(id); },
            [&](Crowd& crowd) { crowd.set(id, def); },
            [&](Crowd& crowd) { crowd.set_drive(id, def.drive); },
            [&](Crowd& crowd) { crowd.set_excluded_areas(id, def.excluded_areas); },
        };
        call(orders[random_.below(orders.size())]);
    }

    void change_crowd() {
        const int choice = random_.below(10);
        if (choice < 6) {
            call([def = any_def()](Crowd& crowd) { crowd.add(def); });
        } else if (choice == 6) {
            call([id = anyone()](Crowd& crowd) { crowd.remove(id); });
        } else if (choice == 7) {
            call([budget = chance(2) ? 0 : 20 + random_.below(60)](Crowd& crowd) { crowd.set_search_budget(budget); });
        } else if (choice == 8) {
            call([&, def = any_obstacle()](Crowd& crowd) { hurdle_ = crowd.add_obstacle(def); });
        } else {
            call([&, def = any_obstacle(), goes = chance(2)](Crowd& crowd) {
                goes ? crowd.remove_obstacle(hurdle_) : crowd.set_obstacle(hurdle_, def);
            });
        }
    }

    void change_mesh() {
        const int choice = random_.below(16);
        if (choice < 3) {
            stage_.mesh = std::array<std::optional<NavMesh>, 3>{std::nullopt, NavMesh(), another_}.at(choice);
        } else if (choice == 3 || !stage_.mesh || stage_.mesh->empty() || stage_.mesh->size_count() == 1) {
            stage_.mesh = whole_;
        } else {
            edit_mesh(*stage_.mesh, [&](MeshEdit& edit) { edit_somehow(edit); });
        }
    }

    void edit_somehow(MeshEdit& edit) {
        ObstacleId obstacle;
        LinkId link;
        ObstacleDef def = any_obstacle();
        def.paint = chance(3) ? std::optional(edit.define_area("mud", 1 + random_.below(2))) : std::nullopt;
        const int choice = random_.below(8);
        if (choice == 0 && stage_.mesh->obstacles({&obstacle, 1}) > 0) {
            edit.remove_obstacle(obstacle);
        } else if (choice == 1 && stage_.mesh->links({&link, 1}) > 0) {
            edit.remove_link(link);
        } else if (choice == 2) {
            edit.unload_tile(whole_.tile_at(point()));
        } else if (choice == 3) {
            edit.load_tiles(whole_);
        } else if (choice == 4) {
            edit.add_link({.from = point(), .to = point(), .two_way = chance(2)});
        } else {
            edit.add_obstacle(def);
        }
    }

    /// The twin is often made again from a snapshot or as a copy, and must not be told from the crowd.
    void step_both() {
        if (chance(4)) {
            const Result<> restored = twin_.restore(saved(stage_.crowd));
            ASSERT_TRUE(restored) << restored.error().message();
        } else if (chance(8)) {
            twin_ = stage_.crowd;
        }
        stage_.step();
        stage_.mesh ? twin_.step(*stage_.mesh, stage_.tick) : twin_.step(stage_.tick);
        ASSERT_EQ(twin_.hash(), stage_.crowd.hash());
    }

    void check_events() {
        const std::span<const Event> events = stage_.crowd.events();
        for (std::size_t i = 0; i < events.size(); ++i) {
            const Event& event = events[i];
            LinkId& link = records_[event.agent.generation].link;
            if (event.kind == EventKind::link_entered) {
                EXPECT_FALSE(std::exchange(link, event.link));
            } else if (event.kind == EventKind::link_left) {
                EXPECT_EQ(std::exchange(link, {}), event.link);
            } else if (event.kind == EventKind::arrived) {
                EXPECT_TRUE(i + 1 < events.size() && events[i + 1].kind == EventKind::finished &&
                            events[i + 1].reason == TravelReason::none);
            } else if (event.kind == EventKind::stranded || event.kind == EventKind::refused) {
                EXPECT_NE(event.reason, TravelReason::none);
            }
        }
    }

    void check_agent(AgentId id) {
        const AgentState state = stage_.state(id);
        const AgentDef def = *stage_.crowd.def(id);
        Record& record = records_[id.generation];
        SCOPED_TRACE(testing::Message() << "agent " << id.index << " at " << state.position << ", " << state.footing);
        EXPECT_LT(norm(state.position) + norm(state.velocity) + norm(state.wanted_velocity) + state.remaining_distance,
                  1e5);
        EXPECT_NEAR(norm(state.facing), 1, 1e-9);
        EXPECT_EQ(state.link, record.link);
        EXPECT_EQ(state.travel == Travel::unreachable, state.reason != TravelReason::none);
        EXPECT_NE(state.footing, Footing::unplaced);
        if (state.footing == Footing::mesh && def.drive == Drive::crowd && stage_.mesh && !has_left_link(id)) {
            const Filter filter = {*stage_.mesh->size_for(def.radius), def.excluded_areas};
            const Vec3 lift = stage_.at(0, 0, def.base_offset);
            const Vec3 feet = {state.position.x, state.position.y - lift.y, state.position.z - lift.z};
            EXPECT_TRUE(query_.nearest_point(*stage_.mesh, feet, stage_.space == Space::flat ? 0.01 : 0.41, filter));
        }
        const bool has_excuse = state.travel != Travel::moving || state.is_blocked || state.is_stopped ||
                                wishful_[id.generation] || (state.link && def.manual_links);
        if (has_excuse || distance(record.place, state.position) > def.radius / 8) {
            record = {record.link, state.position, 0};
        }
        EXPECT_LT(record.standing += stage_.tick, 6);
        if (def.drive == Drive::game) {
            call([&](Crowd& crowd) { move_body(crowd, id, state, def); });
        }
    }

    [[nodiscard]] bool has_left_link(AgentId id) const {
        return std::ranges::any_of(stage_.crowd.events(), [&](const Event& event) {
            return event.agent == id && event.kind == EventKind::link_left;
        });
    }

    void move_body(Crowd& crowd, AgentId id, const AgentState& state, const AgentDef& def) const {
        const Vec3 from = state.link ? state.link_to : state.position;
        const Vec3 move =
            state.link ? stage_.at(0, 0, def.base_offset) : mix({}, state.safe_velocity, std::min(stage_.tick, 0.06));
        crowd.set_body(id, {from.x + move.x, from.y + move.y, from.z + move.z}, state.safe_velocity);
    }

    Random random_;
    NavMesh whole_;
    NavMesh another_;
    Stage stage_;
    Crowd twin_ = stage_.crowd;
    MeshQuery query_;
    CrowdObstacleId hurdle_;
    /// By generation.
    std::map<std::uint32_t, Record> records_;
    std::map<std::uint32_t, bool> wishful_;
};

TEST_P(InEachSpace, NoRunOfCallsAndEditsBreaksTheRules) {
    const std::array larger = {BodySize{.radius = 0.9}};
    Stage stage(playground, GetParam(), {.radius = 0.5, .tile = 8, .more_sizes = larger});
    edit_mesh(*stage.mesh, [&](MeshEdit& edit) {
        edit.add_link({.from = stage.at(19, 4), .to = stage.at(24, 4), .width = 3});
        edit.add_link({.from = stage.at(4, 11), .to = stage.at(4, 16), .two_way = false});
        edit.add_link({.from = stage.at(12, 10), .to = stage.at(15, 10, 2.5)});
    });
    const NavMesh another = *Stage(wall_level, GetParam()).mesh;
    for (int seed = 0; seed < cases(12) && !HasFailure(); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Monkey(*stage.mesh, another, 3 * seed + static_cast<int>(GetParam())).run();
    }
}

}  // namespace
}  // namespace byway::test
