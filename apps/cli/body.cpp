#include "body.hpp"

#include <array>

#include "failure.hpp"
#include "values.hpp"

namespace byway::cli {
namespace {

struct BodyNumber {
    const char* flag;
    const char* key;
    std::optional<double> (*get)(const JumpBody& body);
    void (*set)(JumpBody& body, double value);
    const char* unit;
    const char* help;
};

template <auto Member>
constexpr BodyNumber number(const char* flag, const char* key, const char* unit, const char* help) {
    return {flag,
            key,
            [](const JumpBody& body) { return std::optional<double>(body.*Member); },
            [](JumpBody& body, double value) { body.*Member = value; },
            unit,
            help};
}

constexpr std::array body_numbers = {
    number<&JumpBody::width>("--body-width", "width", "LENGTH", "The width of its box [0.6 tiles]"),
    number<&JumpBody::height>("--body-height", "height", "LENGTH", "Its height [0.9 tiles]"),
    number<&JumpBody::run_speed>("--run-speed", "run_speed", "SPEED", "[6 tiles a second]"),
    number<&JumpBody::jump_speed>("--jump-speed", "jump_speed", "SPEED", "What a jump sets the upward speed to"),
    number<&JumpBody::gravity>("--gravity", "gravity", "NUMBER", "Above 0, whichever way y points"),
    number<&JumpBody::ground_acceleration>("--ground-acceleration", "ground_acceleration", "NUMBER", "[at once]"),
    number<&JumpBody::air_acceleration>("--air-acceleration", "air_acceleration", "NUMBER",
                                        "0 is no control [at once]"),
    number<&JumpBody::terminal_speed>("--terminal-speed", "terminal_speed", "SPEED", "The fastest fall [none]"),
    number<&JumpBody::released_speed>("--released-speed", "released_speed", "SPEED",
                                      "Letting go of jump cuts the upward speed to this [no cut]"),
    number<&JumpBody::air_jump_speed>("--air-jump-speed", "air_jump_speed", "SPEED", "[the jump speed]"),
    number<&JumpBody::climb_speed>("--climb-speed", "climb_speed", "SPEED", "On ladders [the run speed]"),
    number<&JumpBody::max_slope>("--max-slope", "max_slope", "DEGREES", "The steepest floor [50]"),
    number<&JumpBody::step_height>("--step-height", "step_height", "LENGTH", "The tallest step [0]"),
    number<&JumpBody::margin>("--margin", "margin", "LENGTH", "How far out a take-off may be [a fifth of the width]"),
    number<&JumpBody::max_fall>("--max-fall", "max_fall", "LENGTH", "[32 widths, or 8 jumps' height]"),
};

// In tiles.
constexpr double usual_jump_height = 3;
constexpr double usual_jump_distance = 5;

}  // namespace

void add_body_flags(const Flags& flags, BodyFlags& request) {
    constexpr int most_air_jumps = 3;
    flags.add_switch("--in-tiles", "The lengths and speeds below are in tiles, and not in world units",
                     [&] { request.is_in_tiles = true; });
    flags.add(
        {"--jump-height", "LENGTH", "In place of a jump speed and gravity: the ledge that it gets on to [3 tiles]"},
        [&](const std::string& text) { request.jump_height = read_length(text); });
    flags.add({"--jump-distance", "LENGTH", "With that: how far a running jump goes [5 tiles]"},
              [&](const std::string& text) { request.jump_distance = read_length(text); });
    for (const BodyNumber& it : body_numbers) {
        flags.add({it.flag, it.unit, it.help}, [&request, it](const std::string& text) {
            const std::string_view key = it.key;
            request.has_jump_speed_or_gravity |= key == "jump_speed" || key == "gravity";
            request.changes.emplace_back([it, key, value = read_number(text)](JumpBody& body, double unit) {
                it.set(body, key == "max_slope" ? value : value * unit);
            });
        });
    }
    flags.add({"--air-jumps", "N", "1 for a double jump [0]"}, [&](const std::string& text) {
        const auto count = static_cast<int>(read_whole(text, 0, most_air_jumps));
        request.changes.emplace_back([count](JumpBody& body, double /*unit*/) { body.air_jumps = count; });
    });
    flags.add({"--rate", "N", "Physics ticks in a second [60]"},
              [&](const std::string& text) { request.rate = read_number(text); });
}

JumpBody body_for(const Level& level, const InputRequest& request, double rate) {
    const BodyFlags& flags = request.body;
    const bool has_jump = flags.jump_height || flags.jump_distance;
    const double tile = level.tile_size();
    if (has_jump && flags.has_jump_speed_or_gravity) {
        throw UsageError("give either --jump-height and --jump-distance, or --jump-speed and --gravity");
    }
    if (tile == 0 && flags.is_in_tiles) {
        throw UsageError(request.file.string() + ": --in-tiles is for a level that has a tile map");
    }
    const bool is_usual = !level.body() && tile != 0;
    if (!is_usual && flags.jump_height.has_value() != flags.jump_distance.has_value()) {
        throw UsageError("--jump-height and --jump-distance go together");
    }
    if (!level.body() && !is_usual && flags.changes.empty() && !has_jump) {
        throw FileError(request.file,
                        R"(a side scene needs a "body", with width, height, run_speed, jump_speed and gravity)");
    }
    JumpBody body = level.body().value_or(JumpBody());
    if (is_usual) {
        body = with_jump({.width = 0.6 * tile, .height = 0.9 * tile, .run_speed = 6 * tile}, usual_jump_height * tile,
                         usual_jump_distance * tile, rate);
    }
    if (is_usual && !flags.is_given()) {
        warn(request.file, "no body was given, so it is 0.6 by 0.9 tiles, and jumps 3 high and 5 across");
    }
    const double unit = flags.is_in_tiles ? tile : 1;
    for (const auto& change : flags.changes) {
        change(body, unit);
    }
    if (has_jump || (is_usual && !flags.has_jump_speed_or_gravity)) {
        const double height = flags.jump_height ? *flags.jump_height * unit : usual_jump_height * tile;
        const double distance = flags.jump_distance ? *flags.jump_distance * unit : usual_jump_distance * tile;
        if (distance == 0) {
            throw UsageError("--jump-distance must be above 0");
        }
        body = with_jump(body, height, distance, rate);
    }
    return body;
}

std::vector<std::pair<const char*, double>> numbers_of(const JumpBody& body) {
    std::vector<std::pair<const char*, double>> numbers;
    for (const BodyNumber& it : body_numbers) {
        if (const std::optional<double> value = it.get(body)) {
            numbers.emplace_back(it.key, *value);
        }
    }
    numbers.emplace_back("air_jumps", body.air_jumps);
    return numbers;
}

}  // namespace byway::cli
