#include "jump/game.hpp"

#include <algorithm>
#include <cmath>

namespace byway::test {
namespace {

struct Collector final : Canvas {
    [[nodiscard]] bool wants(DrawKind kind) const override {
        return kind == DrawKind::level || kind == DrawKind::platform || kind == DrawKind::ladder ||
               kind == DrawKind::hazard;
    }
    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) override { found.emplace_back(std::array{a, b, c}, tag.kind); }

    std::vector<std::pair<std::array<Vec3, 3>, DrawKind>> found;
};

}  // namespace

Game::Game(const JumpMap& map, int body)
    : body_(*map.body(body)), tick_(1 / map.def().rate), up_(map.def().y_down ? -1 : 1), skin_(body_.width / 4096) {
    Collector collector;
    map.draw(collector, body);
    for (auto [corners, kind] : collector.found) {
        Bounds box = {{endless, endless}, {-endless, -endless}};
        for (Vec3& corner : corners) {
            corner.y *= up_;
            box = {{std::min(box.min.x, corner.x), std::min(box.min.y, corner.y)},
                   {std::max(box.max.x, corner.x), std::max(box.max.y, corner.y)}};
        }
        pieces_.push_back({corners, box, kind});
    }
}

bool Game::overlaps(const Piece& piece, Vec3 feet) const {
    const Vec3 half = {body_.width / 2 - skin_, body_.height / 2 - skin_};
    const Vec3 middle = {feet.x, feet.y + body_.height / 2};
    if (middle.x + half.x <= piece.box.min.x || middle.x - half.x >= piece.box.max.x ||
        middle.y + half.y <= piece.box.min.y || middle.y - half.y >= piece.box.max.y) {
        return false;
    }
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 normal = {piece.corners[(i + 1) % 3].y - piece.corners[i].y,
                             piece.corners[i].x - piece.corners[(i + 1) % 3].x};
        const auto along = [&](Vec3 point) {
            return normal.x * (point.x - middle.x) + normal.y * (point.y - middle.y);
        };
        const auto [low, high] =
            std::minmax({along(piece.corners[0]), along(piece.corners[1]), along(piece.corners[2])});
        const double reach = std::abs(normal.x) * half.x + std::abs(normal.y) * half.y;
        if (reach > 0 && (low >= reach || high <= -reach)) {
            return false;
        }
    }
    return true;
}

bool Game::hits(DrawKind kind, Vec3 feet) const {
    return std::ranges::any_of(near_,
                               [&](const Piece* piece) { return piece->kind == kind && overlaps(*piece, feet); });
}

std::optional<double> Game::ladder_top(Vec3 feet) const {
    std::optional<double> top;
    for (const Piece* piece : near_) {
        if (piece->kind == DrawKind::ladder && overlaps(*piece, feet)) {
            top = std::max(top.value_or(-endless), piece->box.max.y);
        }
    }
    return top;
}

bool Game::sweep(Vec3& feet, double x, double y) const {
    const auto at = [&](double share) { return Vec3{feet.x + x * share, feet.y + y * share}; };
    if (!hits(DrawKind::level, at(1))) {
        feet = at(1);
        return false;
    }
    double free = 0;
    for (int i = 1; i <= 24; ++i) {
        free += hits(DrawKind::level, at(free + std::ldexp(1, -i))) ? 0 : std::ldexp(1, -i);
    }
    feet = at(std::max(free - skin_ / std::abs(x + y), 0.0));
    return true;
}

bool Game::come_down(Vec3& feet, double depth, bool drops) const {
    const double from = feet.y;
    bool lands = sweep(feet, 0, -depth);
    for (const Piece* piece : near_) {
        const double top = piece->box.max.y;
        const bool is_floor = !drops && (piece->kind == DrawKind::platform || piece->kind == DrawKind::ladder);
        const double half = body_.width / 2 - skin_;
        if (is_floor && feet.x + half > piece->box.min.x && feet.x - half < piece->box.max.x &&
            top <= from + 2 * skin_ && top >= feet.y) {
            feet.y = top;
            lands = true;
        }
    }
    return lands;
}

void Game::accelerate(JumpState& state, const JumpInput& input) const {
    const Vec3 probe = {state.position.x, state.position.y - (input.climb < 0 ? 2 * skin_ : 0)};
    if (input.drop && state.is_on_ladder) {
        state.velocity.y = 0;
    }
    state.is_on_ladder = !input.drop && (state.is_on_ladder || (input.climb != 0 && ladder_top(probe)));
    const bool is_held = state.is_grounded || state.is_on_ladder;
    state.air_jumps_made = is_held ? 0 : state.air_jumps_made;
    if (input.jump && !state.was_jump_held && (is_held || state.air_jumps_made < body_.air_jumps)) {
        state.velocity.y = is_held ? body_.jump_speed : *body_.air_jump_speed;
        state.air_jumps_made += is_held ? 0 : 1;
        state.is_on_ladder = false;
    }
    state.was_jump_held = input.jump;
    if (state.is_on_ladder) {
        state.velocity = {input.move * body_.run_speed, input.climb * *body_.climb_speed};
        return;
    }
    const double change = (is_held ? body_.ground_acceleration : body_.air_acceleration).value_or(endless) * tick_;
    state.velocity.x += std::clamp(input.move * body_.run_speed - state.velocity.x, -change, change);
    state.velocity.y = std::min(state.velocity.y, input.jump ? endless : body_.released_speed.value_or(endless));
    state.velocity.y = std::max(state.velocity.y - body_.gravity * tick_, -body_.terminal_speed.value_or(endless));
}

/// On a slope it lifts the body, moves it, and puts it down again.
void Game::move_across(JumpState& state, bool drops) const {
    const double distance = state.velocity.x * tick_;
    const double lift = std::abs(distance) * std::tan(radians(body_.max_slope));
    Vec3 feet = state.position;
    if (state.is_grounded && !state.is_on_ladder && state.velocity.y <= 0) {
        const bool is_lifted = hits(DrawKind::level, {feet.x + distance, feet.y});
        sweep(feet, 0, is_lifted ? lift : 0);
        if (!sweep(feet, distance, 0) && come_down(feet, is_lifted ? 2 * lift : lift, drops)) {
            state.position = feet;
            return;
        }
    }
    state.velocity.x = sweep(state.position, distance, 0) ? 0 : state.velocity.x;
}

void Game::move(JumpState& state, const JumpInput& input) const {
    move_across(state, input.drop);
    state.is_hurt = hits(DrawKind::hazard, state.position);
    const double rise = state.velocity.y * tick_;
    const std::optional<double> top = state.is_on_ladder ? ladder_top(state.position) : std::nullopt;
    state.is_grounded = rise < 0 && come_down(state.position, -rise, input.drop || state.is_on_ladder);
    if (state.is_grounded || (rise > 0 && sweep(state.position, 0, rise))) {
        state.velocity.y = 0;
    }
    if (rise > 0 && top && state.position.y >= *top - skin_) {
        state.position.y = *top;
        state.is_grounded = true;
    }
    if (state.is_on_ladder && (state.is_grounded || !ladder_top(state.position))) {
        state.is_on_ladder = false;
        state.velocity.y = 0;
    }
    state.is_hurt = state.is_hurt || hits(DrawKind::hazard, state.position);
}

void Game::step(JumpState& state, const JumpInput& input) {
    const auto flip = [&] {
        state.position.y *= up_;
        state.velocity.y *= up_;
    };
    flip();
    const double reach = body_.width + (std::abs(state.velocity.y) + body_.jump_speed + body_.run_speed) * tick_;
    near_.clear();
    for (const Piece& piece : pieces_) {
        if (piece.box.min.x < state.position.x + reach && piece.box.max.x > state.position.x - reach &&
            piece.box.min.y < state.position.y + body_.height + reach && piece.box.max.y > state.position.y - reach) {
            near_.push_back(&piece);
        }
    }
    accelerate(state, input);
    move(state, input);
    flip();
}

std::vector<JumpSpan> spans_of(const JumpMap& map, int body) {
    std::vector<JumpSpan> spans(map.spans({}, body));
    map.spans(spans, body);
    return spans;
}

std::vector<JumpLink> links_of(const JumpMap& map, int body) {
    std::vector<JumpLink> links(map.links({}, body));
    map.links(links, body);
    return links;
}

std::optional<std::uint32_t> floor_of(const std::vector<JumpSpan>& spans, const JumpState& state, double width) {
    std::optional<std::uint32_t> floor;
    double least = state.is_on_ladder ? width : width / 100;
    const Vec3 at = state.position;
    for (const JumpSpan& span : spans) {
        if (span.is_ladder ? !state.is_on_ladder : !state.is_grounded) {
            continue;
        }
        const Vec3 along = {span.to.x - span.from.x, span.to.y - span.from.y};
        const double whole = along.x * along.x + along.y * along.y;
        const double share = whole > 0 ? ((at.x - span.from.x) * along.x + (at.y - span.from.y) * along.y) / whole : 0;
        const Vec3 nearest = mix(span.from, span.to, std::clamp(share, 0.0, 1.0));
        if (distance(nearest, at) < least && std::abs(nearest.y - at.y) < width / 100) {
            least = distance(nearest, at);
            floor = span.floor;
        }
    }
    return floor;
}

JumpShape box(double left, double bottom, double right, double top, JumpRole role) {
    return {.role = role, .box = {{left, bottom}, {right, top}}};
}

JumpMap map_of(const std::vector<JumpShape>& shapes, const JumpBody& body, const JumpMapDef& def) {
    JumpMap map = *JumpMap::create(def);
    EXPECT_TRUE(map.add_shapes(shapes));
    EXPECT_EQ(*map.add_body(body), 0);
    return map;
}

JumpMap random_level(std::uint64_t seed, const Terrain& terrain) {
    Random random(seed);
    JumpMap map = *JumpMap::create({.rate = terrain.rate, .y_down = terrain.unit < 0});
    const auto at = [&](double x, double y) { return Vec3{x * std::abs(terrain.unit), y * terrain.unit}; };
    const auto add = [&](JumpRole role, Vec3 a, Vec3 b) { EXPECT_TRUE(map.add_shape({.role = role, .box = {a, b}})); };
    for (int x = 0, ground = 3; x < terrain.columns;) {
        const int width = 2 + random.below(4);
        const int before = std::exchange(ground, std::clamp(ground + random.below(7) - 3, 1, 7));
        const int feature = random.below(6);
        if (terrain.has_slopes_and_ladders && feature < 2 && std::abs(ground - before) <= width) {
            const std::array corners = {at(x, 0), at(x + width, 0), at(x + width, ground), at(x, before)};
            EXPECT_TRUE(map.add_shape({.points = corners}));
        } else {
            add(JumpRole::solid, at(x, 0), at(x + width, ground));
        }
        if (feature == 2 && width > 3) {
            add(JumpRole::hazard, at(x + 2, ground), at(x + 3, ground + 0.5));
        } else if (feature == 3 && terrain.has_slopes_and_ladders) {
            add(JumpRole::ladder, at(x + 1, ground), at(x + 2, ground + 3 + random.below(6)));
        }
        x += width + random.below(2) * random.below(4);
    }
    for (int i = 0; i < terrain.columns / 3; ++i) {
        const int x = random.below(terrain.columns);
        const int y = 3 + random.below(9);
        const bool is_slab = i % 3 == 0;
        add(is_slab ? JumpRole::solid : JumpRole::platform, at(x, is_slab ? y : y + 0.75),
            at(x + 2 + random.below(4), y + 1));
    }
    return map;
}

}  // namespace byway::test
