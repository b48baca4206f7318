// Links and routes, played in a simulator of the tests' own.
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <set>

#include "byway/import.hpp"
#include "jump/game.hpp"

namespace byway::test {
namespace {

struct Tally {
    int tried = 0;
    int good = 0;
};

/// Moves along the floor by `error`, as far as walls let it.
JumpState take_off(Game& game, const JumpMap& map, const JumpLink& link, bool is_ladder, Vec3 at, double error) {
    if (is_ladder) {
        const Vec3 moved = {at.x, at.y + error};
        const std::optional<Vec3> rung = map.nearest_point(moved, 1e-6 * map.body()->width);
        return {.position = rung.value_or(at), .is_on_ladder = true};
    }
    JumpState state = {.position = at, .is_grounded = true};
    const double stride = map.body()->run_speed / map.def().rate;
    for (int i = 0; i < 8; ++i) {
        state.velocity = {error / 8 * map.def().rate, 0};
        game.step(state, {.move = error / 8 / stride});
    }
    return {.position = state.position, .velocity = {link.take_off_speed, 0}, .is_grounded = true};
}

bool lands(Game& game, const JumpMap& map, const std::vector<JumpSpan>& spans, const JumpLink& link, JumpState state) {
    std::size_t press = 0;
    std::uint32_t held = 0;
    for (int tick = 0; tick < 2 * link.seconds * map.def().rate + 30 && !state.is_hurt; ++tick) {
        game.step(state, link.presses[press].input);
        if (++held == link.presses[press].ticks && press + 1 < link.presses.size()) {
            ++press;
            held = 0;
        }
        const std::optional<std::uint32_t> floor = floor_of(spans, state, map.body()->width);
        if (floor == spans[link.to_span].floor) {
            return !state.is_hurt;
        }
    }
    return false;
}

void replay_links(const JumpMap& map, Tally& tally) {
    Game game(map);
    Random random(1);
    const std::vector<JumpSpan> spans = spans_of(map);
    const double margin = *map.body()->margin;
    for (const JumpLink& link : links_of(map)) {
        const std::array<std::pair<double, double>, 6> starts = {{{0, -1},
                                                                  {1, 1},
                                                                  {0.5, 0},
                                                                  {0, random.between(-1, 1)},
                                                                  {1, random.between(-1, 1)},
                                                                  {random.between(0, 1), random.between(-1, 1)}}};
        for (const auto& [share, error] : starts) {
            const Vec3 at = mix(link.take_off_from, link.take_off_to, share);
            const JumpState state =
                take_off(game, map, link, spans[link.from_span].is_ladder, at, 0.999 * error * margin);
            ++tally.tried;
            if (lands(game, map, spans, link, state)) {
                ++tally.good;
            } else {
                std::cout << "missed: " << name(link.kind) << " from " << state.position << " to " << link.landing_from
                          << '\n';
            }
        }
    }
}

/// `good` are those with no miss. All must arrive.
void follow_routes(const JumpMap& map, int count, Tally& tally) {
    Game game(map);
    Random random(2);
    JumpQuery query;
    const std::vector<JumpSpan> spans = spans_of(map);
    const double width = map.body()->width;
    const auto any_place = [&] {
        const JumpSpan& span = spans[random.below(spans.size())];
        return std::pair(*map.nearest_point(mix(span.from, span.to, random.between(0, 1)), width), span.is_ladder);
    };
    for (int i = 0, found = 0; i < 20 * count && found < count; ++i) {
        const Vec3 start = any_place().first;
        const Vec3 goal = any_place().first;
        if (!map.state_at(start).is_grounded || query.find_path(map, start, goal).status() != PathStatus::complete) {
            continue;
        }
        ++found;
        JumpFollower follower;
        follower.start({.goal = goal});
        const Trip trip = follow(map, follower, map.state_at(start),
                                 [&](JumpState& state, const JumpInput& input) { game.step(state, input); });
        ++tally.tried;
        tally.good += follower.misses() == 0 ? 1 : 0;
        const Vec3 end = query.find_path(map, start, goal).corners().back();
        EXPECT_TRUE(follower.travel() == Travel::arrived && !trip.was_hurt &&
                    distance(trip.end.position, end) <= width / 2)
            << "from " << start << " to " << goal << ": " << name(follower.travel()) << " at " << trip.end.position;
    }
}

void report(const Tally& links, const Tally& routes) {
    std::cout << links.good << " of " << links.tried << " replays land; " << routes.good << " of " << routes.tried
              << " routes have no miss\n";
}

class PublicLevels : public testing::TestWithParam<const char*> {};

TEST_P(PublicLevels, EveryLinkLandsAndEveryRouteIsFollowed) {
    const char* folder = std::getenv("BYWAY_DATA");
    const std::filesystem::path file =
        std::filesystem::path(folder != nullptr ? folder : BYWAY_SOURCE_DIR "/../shared/data") / "tilemaps" /
        GetParam();
    if (!std::filesystem::exists(file)) {
        GTEST_SKIP() << file << " is absent";
    }
    const Level level = *Level::read(file, {.side_view = true});
    const double tile = level.tile_size();
    JumpMap map = *level.make_jump_map();
    ASSERT_TRUE(map.add_body(
        with_jump({.width = 0.6 * tile, .height = 0.9 * tile, .run_speed = 6 * tile}, 3 * tile, 5 * tile)));
    Tally links;
    Tally routes;
    replay_links(map, links);
    follow_routes(map, cases(300), routes);
    report(links, routes);
    EXPECT_GT(links.tried, 600);
    EXPECT_EQ(links.good, links.tried);
    EXPECT_EQ(routes.tried, cases(300));
    EXPECT_GE(routes.good, 0.99 * routes.tried);
}

INSTANTIATE_TEST_SUITE_P(Jump, PublicLevels,
                         testing::Values("ldtk/Typical_2D_platformer_example.ldtk", "melonjs/map1.tmx",
                                         "arcade/map_with_ladders.json"),
                         [](const auto& it) { return std::filesystem::path(it.param).stem().string(); });

struct Build {
    const char* name;
    JumpBody body;
    Terrain terrain = {};
};

std::ostream& operator<<(std::ostream& out, const Build& build) { return out << build.name; }

class RandomLevels : public testing::TestWithParam<Build> {};

TEST_P(RandomLevels, LinksLandAndRoutesAreFollowed) {
    Tally links;
    Tally routes;
    for (int seed = 0; seed < cases(4); ++seed) {
        SCOPED_TRACE(seed);
        JumpMap map = random_level(seed, GetParam().terrain);
        ASSERT_TRUE(map.add_body(GetParam().body));
        replay_links(map, links);
        follow_routes(map, 50, routes);
    }
    report(links, routes);
    EXPECT_GT(links.tried, 1000);
    EXPECT_EQ(links.good, links.tried);
    EXPECT_GE(routes.good, 0.99 * routes.tried);
}

INSTANTIATE_TEST_SUITE_P(
    Jump, RandomLevels,
    testing::Values(Build{"Usual", {}}, Build{"At30Hz", {}, {.rate = 30}}, Build{"At120Hz", {}, {.rate = 120}},
                    Build{"InPixelsWithYDown",
                          {.width = 10, .height = 22, .run_speed = 110, .jump_speed = 290, .gravity = 900},
                          {.unit = -16}},
                    Build{"WithAcceleration", {.ground_acceleration = 30, .air_acceleration = 20}},
                    Build{"WithoutAirControl", {.ground_acceleration = 40, .air_acceleration = 0}},
                    Build{"WithVariableHeight", {.terminal_speed = 14, .released_speed = 3}},
                    Build{"WithADoubleJump", {.air_jumps = 1}}),
    [](const auto& it) { return it.param.name; });

/// Tries left, right and neither on every other tick, from every tenth of a unit, with three bodies a margin apart.
class BruteForce {
  public:
    using Connections = std::set<std::pair<std::uint32_t, std::uint32_t>>;

    explicit BruteForce(const JumpMap& map) : game_(map), spans_(spans_of(map)), body_(*map.body()) {}

    Connections search() {
        for (const JumpSpan& span : spans_) {
            source_ = span.floor;
            seen_.clear();
            const int parts = 1 + static_cast<int>((span.to.x - span.from.x) / 0.1);
            for (int part = 0; part <= parts; ++part) {
                start_at(mix(span.from, span.to, static_cast<double>(part) / parts));
            }
            while (!open_.empty()) {
                const Trio trio = open_.back();
                open_.pop_back();
                for (const double move : {-1, 0, 1}) {
                    advance(trio, {.move = move});
                }
            }
        }
        return found_;
    }

  private:
    struct Member {
        JumpState state;
        bool has_left = false;
        std::optional<std::uint32_t> floor = std::nullopt;
    };
    using Trio = std::array<Member, 3>;

    void start_at(Vec3 at) {
        Trio trio;
        for (int i = 0; i < 3; ++i) {
            trio[i].state = {.position = at, .is_grounded = true};
            for (int half = 0; half < 2; ++half) {
                game_.step(trio[i].state, {.move = (i - 1) * *body_.margin / 2 / (body_.run_speed / 60)});
            }
            if (!trio[i].state.is_grounded || trio[i].state.is_hurt) {
                return;
            }
        }
        for (const double move : {-1, 0, 1}) {
            for (const JumpInput& input :
                 {JumpInput{.move = move, .jump = true}, {.move = move, .drop = true}, {.move = move}}) {
                advance(trio, input);
            }
        }
    }

    void advance(Trio trio, const JumpInput& input) {
        std::array<std::int64_t, 9> key = {};
        for (std::size_t i = 0; i < 3; ++i) {
            Member& member = trio[i];
            for (int tick = 0; tick < 2 && !member.floor; ++tick) {
                game_.step(member.state, input);
                member.has_left = member.has_left || !member.state.is_grounded;
                member.floor = member.has_left ? floor_of(spans_, member.state, body_.width) : std::nullopt;
                if (member.state.is_hurt || member.state.position.y < 0 || member.floor == source_) {
                    return;
                }
            }
            key[3 * i] = member.floor ? *member.floor : std::llround(member.state.position.x * 10);
            key[3 * i + 1] = member.floor ? -1 : std::llround(member.state.position.y * 10);
            key[3 * i + 2] = member.floor ? 0 : std::llround(member.state.velocity.y * 2);
        }
        const double spread = distance(trio[0].state.position, trio[2].state.position);
        if (trio[0].floor && trio[0].floor == trio[1].floor && trio[1].floor == trio[2].floor) {
            found_.emplace(source_, *trio[0].floor);
        } else if (spread < 1.5 && (trio[0].has_left || trio[2].has_left) && seen_.insert(key).second) {
            open_.push_back(trio);
        }
    }

    Game game_;
    std::vector<JumpSpan> spans_;
    JumpBody body_;
    std::uint32_t source_ = 0;
    std::set<std::array<std::int64_t, 9>> seen_;
    std::vector<Trio> open_;
    Connections found_;
};

TEST(JumpGraph, HasNearlyAllTheConnectionsOfABruteForceSearch) {
    Tally tally;
    for (int seed = 0; seed < cases(8); ++seed) {
        JumpMap map = random_level(seed, {.columns = 15, .has_slopes_and_ladders = false});
        ASSERT_TRUE(map.add_body(seed % 2 == 0 ? JumpBody() : with_jump({.height = 0.9}, 3, 5)));
        const std::vector<JumpSpan> spans = spans_of(map);
        BruteForce::Connections linked;
        for (const JumpLink& link : links_of(map)) {
            linked.emplace(spans[link.from_span].floor, spans[link.to_span].floor);
        }
        for (const auto& connection : BruteForce(map).search()) {
            ++tally.tried;
            tally.good += linked.contains(connection) ? 1 : 0;
        }
    }
    std::cout << tally.good << " of " << tally.tried << " connections\n";
    EXPECT_GT(tally.tried, 150);
    EXPECT_GE(tally.good, 0.95 * tally.tried);
}

}  // namespace
}  // namespace byway::test
