// What is solid in a tile map, going by the names and properties that people use. docs/tile-maps.md lists them.
#include <algorithm>
#include <array>
#include <set>

#include "import/text.hpp"
#include "import/tile_rules.hpp"

namespace byway::detail {
namespace {

using Words = std::vector<std::string>;
using Vocabulary = std::span<const std::string_view>;

constexpr auto collision_words =
    std::to_array<std::string_view>({"collision", "collider", "collide", "collidable", "colliding"});
constexpr auto solid_words =
    std::to_array<std::string_view>({"wall", "solid", "obstacle", "blocked", "blocking", "blocker", "barrier",
                                     "impassable", "unwalkable", "unpassable"});
/// These are solid only as the names of layers.
constexpr auto solid_layer_words = std::to_array<std::string_view>({"platform", "block"});
constexpr auto walkable_words = std::to_array<std::string_view>({"walkable", "passable", "navmesh"});
constexpr auto negations = std::to_array<std::string_view>({"no", "non", "not", "without"});
/// As in "Wall tops".
constexpr auto art_words = std::to_array<std::string_view>(
    {"top", "deco", "decor", "decoration", "detail", "shadow", "background", "bg", "back", "moving"});
/// What is often kept in a collision layer, and stops nobody.
constexpr auto sensor_words = std::to_array<std::string_view>({"ladder", "trigger", "sensor", "spawn"});
constexpr auto open_value_words =
    std::to_array<std::string_view>({"floor", "walkable", "passable", "path", "road", "empty", "open"});
/// The collision shapes in these layers are for picking things up, or for climbing.
constexpr auto pickup_words =
    std::to_array<std::string_view>({"coin", "item", "pickup", "collectible", "collectable", "ladder", "trigger"});
/// From the side these are solid, so they are open only in a layer whose name says nothing.
constexpr auto terrain_words = std::to_array<std::string_view>({"ground", "grass"});
/// For a side view. The last are in a name once its words are run together, as in "one-way" and "JumpThru".
constexpr auto ladder_words = std::to_array<std::string_view>({"ladder", "climbable", "vine", "rope"});
constexpr auto hazard_words =
    std::to_array<std::string_view>({"hazard", "spike", "lava", "death", "deadly", "kill", "acid"});
constexpr auto one_way_parts = std::to_array<std::string_view>({"oneway", "semisolid", "jumpthr", "passthr"});
/// As in "isSolid", and Grid Engine's "ge_collide".
constexpr auto property_prefixes = std::to_array<std::string_view>({"is", "has", "can", "ge"});

bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }

/// In lower case and without a plural's s: "stoneWalls_2" is "stone" and "wall".
Words words_of(std::string_view name) {
    Words words;
    std::size_t first = 0;
    for (std::size_t i = 0; i <= name.size(); ++i) {
        const bool is_letter = i < name.size() && (is_upper(name[i]) || is_lower(name[i]));
        const bool starts_word = is_letter && i > first && is_upper(name[i]) && is_lower(name[i - 1]);
        if (is_letter && !starts_word) {
            continue;
        }
        std::string word = lower_case(name.substr(first, i - first));
        if (word.size() > 3 && word.ends_with('s') && !word.ends_with("ss")) {
            word.pop_back();
        }
        if (!word.empty()) {
            words.push_back(std::move(word));
        }
        first = is_letter ? i : i + 1;
    }
    return words;
}

bool is_in(std::string_view word, Vocabulary vocabulary) {
    return std::ranges::find(vocabulary, word) != vocabulary.end();
}

bool has_word(const Words& words, Vocabulary vocabulary) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_in(word, vocabulary); });
}

bool is_solid_word(std::string_view word) { return is_in(word, collision_words) || is_in(word, solid_words); }

/// Whether a property says that it is solid, or that it is not. Older maps mark tiles by a property with no value.
std::optional<bool> says_solid(const Labels& labels) {
    for (const auto& [name, value] : labels.properties) {
        const bool is_yes = is_true(value) || value.empty();
        if (!is_yes && value != "false" && value != "0" && value != "no") {
            continue;
        }
        std::string word;
        for (const std::string& part : words_of(name)) {
            word += part;
        }
        for (const std::string_view prefix : property_prefixes) {
            word.erase(0, word.starts_with(prefix) ? prefix.size() : 0);
        }
        if (is_solid_word(word) || word == "block") {
            return is_yes;
        }
        if (is_in(word, walkable_words)) {
            return !is_yes;
        }
    }
    return std::nullopt;
}

/// A "stone wall" is one, and a "wall torch" is not.
bool is_named_as(const Labels& labels, Vocabulary vocabulary) {
    return std::ranges::any_of(labels.names, [&](const std::string& name) {
        const Words words = words_of(name);
        return !words.empty() && is_in(words.back(), vocabulary) && !has_word(words, negations);
    });
}

enum class LayerHint : std::uint8_t { none, open, walkable, walls, collision };

/// The layer's own name comes before those of its groups.
LayerHint hint_of(const MapLayer& layer) {
    if (layer.kind == LayerKind::auto_tiles) {
        return LayerHint::open;
    }
    if (const std::optional<bool> solid = says_solid(layer.labels)) {
        return *solid ? LayerHint::walls : LayerHint::open;
    }
    for (const std::string& name : layer.labels.names) {
        const Words words = words_of(name);
        const bool is_negated = has_word(words, negations);
        if (has_word(words, collision_words)) {
            return is_negated ? LayerHint::open : LayerHint::collision;
        }
        if (has_word(words, walkable_words)) {
            return is_negated ? LayerHint::collision : LayerHint::walkable;
        }
        if (has_word(words, art_words) || is_negated) {
            return LayerHint::none;
        }
        if (has_word(words, solid_words) || has_word(words, solid_layer_words)) {
            return LayerHint::walls;
        }
        if (has_word(words, pickup_words)) {
            return LayerHint::open;
        }
    }
    return LayerHint::none;
}

bool has_collision_layer(const TileModel& model, const std::vector<LayerHint>& hints) {
    return std::ranges::any_of(model.things, [&](const Thing& thing) {
        return thing.count > 0 && hints[thing.layer] == LayerHint::collision;
    });
}

/// Where there is a collision layer, one that is merely named for walls is their picture.
std::vector<LayerHint> hints_of(const TileModel& model) {
    std::vector<LayerHint> hints(model.layers.size());
    std::ranges::transform(model.layers, hints.begin(), hint_of);
    const bool has_collision = has_collision_layer(model, hints);
    for (std::size_t i = 0; i < hints.size() && has_collision; ++i) {
        const Labels& labels = model.layers[i].labels;
        const bool is_only_art = std::ranges::none_of(labels.names, [](const std::string& name) {
            const Words words = words_of(name);
            return has_word(words, solid_words) && !has_word(words, std::array<std::string_view, 1>{"wall"});
        });
        if (hints[i] == LayerHint::walls && model.layers[i].kind == LayerKind::tiles && is_only_art &&
            !says_solid(labels)) {
            hints[i] = LayerHint::none;
        }
    }
    return hints;
}

std::optional<TileRole> side_role_of(std::string_view name) {
    const Words words = words_of(name);
    if (has_word(words, negations) || has_word(words, art_words)) {
        return std::nullopt;
    }
    std::string together;
    for (const std::string& word : words) {
        together += word;
    }
    if (std::ranges::any_of(one_way_parts,
                            [&](std::string_view part) { return together.find(part) != std::string::npos; })) {
        return TileRole::platform;
    }
    if (has_word(words, ladder_words)) {
        return TileRole::ladder;
    }
    return has_word(words, hazard_words) ? std::optional(TileRole::hazard) : std::nullopt;
}

/// By a name, or by a property that is true.
std::optional<TileRole> side_role_of(const Labels& labels) {
    std::optional<TileRole> role;
    for (const std::string& name : labels.names) {
        role = role ? role : side_role_of(name);
    }
    for (const auto& [name, value] : labels.properties) {
        role = role || !is_true(value) ? role : side_role_of(name);
    }
    return role;
}

class Guesser {
  public:
    Guesser(const TileModel& model, std::span<const Verdict> verdicts, bool is_side_view)
        : model_(model),
          verdicts_(verdicts),
          hints_(hints_of(model)),
          goes_by_type_(!has_collision_layer(model, hints_)),
          roles_(model.things.size(), TileRole::ignored) {
        for (std::size_t i = 0; i < model.things.size(); ++i) {
            if (!is_side_view || !guess_from_side(i)) {
                guess_thing(i);
            }
        }
    }

    [[nodiscard]] std::string solids() const {
        return parts_.contains(TileRole::solid) ? listed(parts_.at(TileRole::solid)) : "";
    }

    /// For a map in which names and properties found nothing.
    void fall_back(bool is_side_view) {
        if (std::ranges::all_of(roles_, [](TileRole role) { return role >= TileRole::ignored; })) {
            guess_lone_int_grid(is_side_view);
        }
        // A layer that has not been drawn on yet still says what the map means.
        for (std::size_t i = 0; i < hints_.size() && parts_.empty(); ++i) {
            if (hints_[i] >= LayerHint::walls && !has_things(i)) {
                parts_[TileRole::solid].push_back(join("the empty layer ", in_quotes(model_.layers[i].name)));
            }
        }
    }

    Guess finish() {
        constexpr auto names =
            std::to_array<std::string_view>({"solid", "floor", "", "", "platforms", "ladders", "hazards"});
        std::string note;
        for (const auto& [role, parts] : parts_) {
            note += join(note.empty() ? "" : "; ", "guessed to be ", names[static_cast<std::size_t>(role)], ": ",
                         listed(parts));
        }
        return {std::move(roles_), std::move(note)};
    }

  private:
    static std::string listed(const std::vector<std::string>& parts) {
        constexpr std::size_t most_told = 12;
        std::string text;
        for (std::size_t i = 0; i < std::min(parts.size(), most_told); ++i) {
            text += join(i == 0 ? "" : ", ", parts[i]);
        }
        return parts.size() > most_told ? join(text, " and ", parts.size() - most_told, " more") : text;
    }

    [[nodiscard]] bool has_things(std::size_t layer) const {
        return std::ranges::any_of(model_.things,
                                   [&](const Thing& thing) { return thing.layer == layer && thing.count > 0; });
    }

    /// `part` says which things of the layer, unless all of it is taken.
    void take(std::size_t index, TileRole role, std::string_view part) {
        const Thing& thing = model_.things[index];
        if (thing.count == 0) {
            return;
        }
        roles_[index] = role;
        std::string told = join(part, part.empty() ? "layer " : " in ", in_quotes(model_.layers[thing.layer].name));
        if (verdicts_[index].rule == 0 && told_.insert(told).second) {
            parts_[role].push_back(std::move(told));
        }
    }

    /// Returns whether it is something that only a side view has. A layer of "Platforms" is the solid ground, but a
    /// "platform" among other things that block can be jumped through.
    bool guess_from_side(std::size_t index) {
        const Thing& thing = model_.things[index];
        const MapLayer& layer = model_.layers[thing.layer];
        std::optional<TileRole> own = side_role_of(thing.labels);
        if (!own && (hints_[thing.layer] == LayerHint::collision || layer.kind == LayerKind::values) &&
            is_named_as(thing.labels, std::array<std::string_view, 1>{"platform"})) {
            own = TileRole::platform;
        }
        const std::optional<TileRole> role = own ? own : side_role_of(layer.labels);
        if (role && layer.kind != LayerKind::auto_tiles) {
            const std::string_view name = short_name(model_, thing);
            const std::string part = name.empty() ? "what a property marks" : in_quotes(name);
            take(index, *role, own ? part : "");
        }
        return role || hints_[thing.layer] == LayerHint::walkable;
    }

    void guess_thing(std::size_t index) {
        const Thing& thing = model_.things[index];
        const LayerHint hint = hints_[thing.layer];
        const bool is_value = model_.layers[thing.layer].kind == LayerKind::values;
        const std::string name = in_quotes(short_name(model_, thing));
        const std::optional<bool> solid = says_solid(thing.labels);
        if (hint == LayerHint::open) {
            return;
        }
        if (solid.value_or(false)) {
            take(index, TileRole::solid, hint >= LayerHint::walls ? "" : "what a property marks");
        } else if (hint == LayerHint::walkable && !thing.is_collision_shape) {
            take(index, TileRole::floor, "");
        } else if (solid || is_named_as(thing.labels, sensor_words) ||
                   (is_value && is_named_as(thing.labels, open_value_words))) {
            return;
        } else if (hint >= LayerHint::walls) {
            take(index, TileRole::solid, is_value ? name : "");
        } else if (thing.is_collision_shape) {
            take(index, TileRole::solid, "collision shapes");
        } else if (goes_by_type_ &&
                   (is_named_as(thing.labels, solid_words) || is_named_as(thing.labels, collision_words))) {
            take(index, TileRole::solid, name);
        }
    }

    /// Its values are solid, but for those named as ground. If all are, they are the floor.
    void guess_lone_int_grid(bool is_side_view) {
        if (std::ranges::count(model_.layers, LayerKind::values, &MapLayer::kind) != 1) {
            return;
        }
        std::vector<std::size_t> open;
        for (std::size_t i = 0; i < model_.things.size(); ++i) {
            const Thing& thing = model_.things[i];
            if (model_.layers[thing.layer].kind != LayerKind::values || is_named_as(thing.labels, sensor_words) ||
                roles_[i] != TileRole::ignored) {
                continue;
            }
            if (is_named_as(thing.labels, open_value_words) ||
                (!is_side_view && is_named_as(thing.labels, terrain_words))) {
                open.push_back(i);
            } else {
                take(i, TileRole::solid, in_quotes(short_name(model_, thing)));
            }
        }
        for (std::size_t i = 0; i < open.size() && !is_side_view && !parts_.contains(TileRole::solid); ++i) {
            take(open[i], TileRole::floor, in_quotes(short_name(model_, model_.things[open[i]])));
        }
    }

    const TileModel& model_;
    std::span<const Verdict> verdicts_;
    std::vector<LayerHint> hints_;
    /// Not beside a collision layer: a wall that was left out of that is one that opens, or a picture.
    bool goes_by_type_;
    std::vector<TileRole> roles_;
    /// What was taken as each role.
    std::map<TileRole, std::vector<std::string>> parts_;
    std::set<std::string> told_;
};

}  // namespace

Guess guess_roles(const TileModel& model, std::span<const Verdict> verdicts, bool is_side_view) {
    Guesser guesser(model, verdicts, is_side_view);
    guesser.fall_back(is_side_view);
    return guesser.finish();
}

std::string unjudged_solids(const TileModel& model, std::span<const Verdict> verdicts, bool is_side_view) {
    return Guesser(model, verdicts, is_side_view).solids();
}

}  // namespace byway::detail
