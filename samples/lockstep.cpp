// Two peers of a 2D strategy game exchange only orders. One hears of each order late, so it rolls back and plays the
// ticks again. A third joins half-way, from a snapshot. All end with the same bits.
#include <array>
#include <byway/byway.hpp>
#include <cstddef>
#include <cstdio>
#include <vector>

namespace {

constexpr int rate = 20;
constexpr int last_tick = 40 * rate;
constexpr int delay = 5;  // in ticks

enum class Verb { march, build };

struct Order {
    int tick;
    Verb verb;
    byway::Vec3 place;
};

constexpr std::array<Order, 4> orders = {{{10, Verb::march, {50, 20}},
                                          {60, Verb::build, {32, 18}},
                                          {62, Verb::build, {40, 26}},
                                          {300, Verb::march, {12, 30}}}};

// Both members are values, so a copy of the game is a point to roll back to. Copies of a mesh share its tiles.
struct Game {
    // Plays one tick, with the orders that were given up to the tick `heard`.
    void advance(int heard, const byway::Jobs& jobs = {}) {
        for (const Order& order : orders) {
            if (order.tick == tick && order.tick <= heard) {
                obey(order);
            }
        }
        army.step(map, 1.0 / rate, jobs);
        ++tick;
    }

    void obey(const Order& order) {
        if (order.verb == Verb::march) {
            for (const byway::AgentId unit : units()) {
                army.set_destination(unit, {.goal = order.place});
            }
        } else if (const auto built = map.add_obstacle({.position = order.place, .size = {6, 6}}); !built) {
            std::puts(built.error().message());
        }
    }

    std::vector<byway::AgentId> units() const {
        std::vector<byway::AgentId> ids(army.agents());
        army.agents(ids);
        return ids;
    }

    bool matches(const Game& other) const { return map.hash() == other.map.hash() && army.hash() == other.army.hash(); }

    byway::NavMesh map;
    byway::Crowd army = {};
    int tick = 0;
};

// Runs ahead on the guess that there are no new orders, and goes back when one turns up.
Game play_with_rollback(const Game& start, int& rollbacks) {
    byway::ThreadPool pool(2);  // Peers need not have the same number of threads.
    std::vector<Game> history(delay + 1);
    Game game = start;
    for (int now = 0; now < last_tick; ++now) {
        const int heard = now - delay;
        for (const Order& order : orders) {
            if (order.tick == heard) {
                game = history[heard % history.size()];
                ++rollbacks;
            }
        }
        while (game.tick <= now) {
            history[game.tick % history.size()] = game;
            game.advance(heard, pool.jobs());
        }
    }
    return game;
}

template <typename Saved>
std::vector<std::byte> bytes_of(const Saved& saved) {
    std::vector<std::byte> bytes(saved.save());
    saved.save(bytes);
    return bytes;
}

// What a peer that joins makes of the bytes that it is sent.
byway::Result<Game> join(const Game& host) {
    const auto map = byway::NavMesh::load(bytes_of(host.map));
    if (!map) {
        return map.error();
    }
    Game game = {.map = *map, .tick = host.tick};
    if (const auto restored = game.army.restore(bytes_of(host.army)); !restored) {
        return restored.error();
    }
    return game;
}

void play_until(Game& game, int tick) {
    while (game.tick < tick) {
        game.advance(game.tick);
    }
}

}  // namespace

int main() {
    byway::Scene scene(byway::Space::flat);
    scene.add_box({60, 40}, {.position = {30, 20}});
    scene.add_circle(4, {.position = {22, 26}, .role = byway::Role::wall});
    const auto map = byway::bake(scene);
    if (!map) {
        std::puts(map.error().message());
        return 1;
    }
    Game host = {.map = *map};
    for (int row = 0; row < 6; ++row) {
        for (int column = 0; column < 6; ++column) {
            host.army.add({.position = {5.0 + column, 15.0 + row}});
        }
    }

    int rollbacks = 0;
    const Game laggard = play_with_rollback(host, rollbacks);
    play_until(host, 200);
    auto joiner = join(host);
    if (!joiner) {
        std::puts(joiner.error().message());
        return 1;
    }
    play_until(host, last_tick);
    play_until(*joiner, last_tick);

    int arrived = 0;
    for (const byway::AgentId unit : host.units()) {
        arrived += host.army.travel(unit) == byway::Travel::arrived ? 1 : 0;
    }
    const bool in_step = laggard.matches(host) && joiner->matches(host);
    std::printf("%d units arrived. After %d rollbacks the peers %s\n", arrived, rollbacks,
                in_step ? "agree" : "differ");
    return in_step && arrived == 36 && host.map.obstacles() == 2 ? 0 : 1;
}
