#include "import/tile_rules.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "import/text.hpp"

namespace byway::detail {
namespace {

/// `word` is in lower case, here and below.
bool is_among(const std::vector<std::string>& names, std::string_view word) {
    return std::ranges::any_of(
        names, [&](const std::string& name) { return name.size() == word.size() && lower_case(name) == word; });
}

/// By a name, a property that is true, or PROPERTY=VALUE.
bool answers_to(const Labels& labels, std::string_view word) {
    const std::size_t equals = word.find('=');
    const auto property = labels.properties.find(std::string(word.substr(0, equals)));
    if (property != labels.properties.end() &&
        (equals == std::string_view::npos ? is_true(property->second) : property->second == word.substr(equals + 1))) {
        return true;
    }
    return is_among(labels.names, word);
}

bool answers_to(const Thing& thing, std::string_view word, bool by_id) {
    return answers_to(thing.labels, word) || (by_id && is_among(thing.labels.ids, word)) ||
           (thing.is_collision_shape && word == collision_shapes_name);
}

bool matches(const TileModel& model, const Thing& thing, std::string_view what) {
    const MapLayer& layer = model.layers[thing.layer];
    // A bare number would pick some tile of every layer.
    if (answers_to(layer.labels, what) ||
        answers_to(thing, what, layer.kind == LayerKind::values || !parse_integer(what))) {
        return true;
    }
    // Names may have colons of their own.
    for (std::size_t colon = what.find(':'); colon != std::string_view::npos; colon = what.find(':', colon + 1)) {
        if (answers_to(layer.labels, trimmed(what.substr(0, colon))) &&
            answers_to(thing, trimmed(what.substr(colon + 1)), true)) {
            return true;
        }
    }
    return false;
}

/// The names that a list shows for a thing.
std::vector<std::string_view> listed_names(const TileModel& model, const Thing& thing) {
    std::vector<std::string_view> names(thing.labels.names.begin(), thing.labels.names.end());
    if (names.empty() && !short_name(model, thing).empty()) {
        names.push_back(short_name(model, thing));
    }
    for (const auto& [name, value] : thing.labels.properties) {
        if (value == "true") {
            names.push_back(name);
        }
    }
    if (thing.is_collision_shape) {
        names.push_back(collision_shapes_name);
    }
    return names;
}

void count_in(TileEntry& entry, const Thing& thing, Verdict verdict) {
    const TileRole role = verdict.role;
    if (thing.count > 0) {
        entry.guessed = entry.guessed || (verdict.rule == 0 && role != TileRole::ignored);
        entry.cost = entry.count == 0 ? verdict.cost : std::max(entry.cost, verdict.cost);
        entry.role = entry.count == 0 || entry.role == role ? std::optional(role) : std::nullopt;
        entry.count += thing.count;
    }
}

/// Such as "'Ground' (tiles: 'mud', 'water'), 'Walls' (tiles)".
std::string contents_of(const TileModel& model) {
    constexpr std::size_t most_layers = 40;
    constexpr std::size_t most_names = 20;
    constexpr auto kinds = std::to_array<std::string_view>({"tiles", "objects", "values"});
    std::string text;
    std::size_t layers = 0;
    std::size_t names = 0;
    for (const OwnedTileEntry& owned : list_entries(model, {})) {
        if (owned.name.empty()) {
            if (++layers > most_layers) {
                return join("its layers are ", text, "), and ", model.layers.size() - most_layers, " more");
            }
            text += join(layers > 1 ? "), " : "", in_quotes(owned.layer), " (",
                         kinds[static_cast<std::size_t>(owned.entry.kind)]);
            names = 0;
        } else if (++names <= most_names) {
            const bool has_both = !owned.value.empty() && owned.value != owned.name;
            text += join(names > 1 ? ", " : ": ", has_both ? owned.value + " = " : "", in_quotes(owned.name));
        } else if (names == most_names + 1) {
            text += ", ...";
        }
    }
    return layers == 0 ? "it has no layers of tiles or objects" : join("its layers are ", text, ")");
}

[[noreturn]] void fail_for(const TileModel& model, const Thing& flawed) {
    fail(flawed.flaw->code(), "layer ", in_quotes(model.layers[flawed.layer].name), ": ", flawed.flaw->what());
}

/// What was not found may be in a file that could not be read.
[[noreturn]] void fail_to_find(const TileModel& model, std::string_view message) {
    for (const Thing& thing : model.things) {
        if (thing.flaw) {
            fail_for(model, thing);
        }
    }
    fail(ErrorCode::invalid_argument, message, "; ", contents_of(model));
}

void check_rule(const TileRule& rule, bool is_side_view) {
    if (rule.role > TileRole::hazard) {
        fail(ErrorCode::invalid_argument, "the rule for ", in_quotes(rule.what), " has no known role");
    }
    if (is_side_view ? rule.role == TileRole::floor || rule.role == TileRole::costly : rule.role > TileRole::ignored) {
        fail(ErrorCode::invalid_argument, "the rule for ", in_quotes(rule.what), " is for a map that is seen from ",
             is_side_view ? "above" : "the side");
    }
    const bool is_weight = rule.cost > 0 && rule.cost <= Grid::max_weight;
    if (rule.role == TileRole::costly && !is_weight) {
        fail(ErrorCode::invalid_argument, "the cost of ", in_quotes(rule.what), " must be above 0 and at most ",
             Grid::max_weight, ", but is ", rule.cost);
    }
}

void apply_rule(const TileModel& model, std::string_view typed, Verdict verdict, std::vector<Verdict>& verdicts) {
    const std::string what = lower_case(typed);
    bool is_known =
        is_among(model.defined_names, what) ||
        std::ranges::any_of(model.layers, [&](const MapLayer& layer) { return answers_to(layer.labels, what); });
    for (std::size_t i = 0; i < model.things.size(); ++i) {
        if (matches(model, model.things[i], what)) {
            verdicts[i] = verdict;
            is_known = true;
        }
    }
    if (!is_known) {
        fail_to_find(model, join("nothing in the map is called ", in_quotes(typed)));
    }
}

void check_flaws(TileModel& model, std::span<const Verdict> verdicts) {
    std::set<std::string_view> told;
    for (std::size_t i = 0; i < model.things.size(); ++i) {
        const Thing& thing = model.things[i];
        if (thing.flaw && verdicts[i].role != TileRole::ignored) {
            fail_for(model, thing);
        }
        if (thing.flaw && told.insert(thing.flaw->what()).second) {
            model.warnings.add("layer ", in_quotes(model.layers[thing.layer].name), ": ", thing.flaw->what(),
                               "; what uses it is left out");
        }
    }
}

/// Gives roles to what no rule has judged.
void apply_guess(TileModel& model, std::span<Verdict> verdicts, bool has_rules, bool is_side_view) {
    const Guess guess = guess_roles(model, verdicts, is_side_view);
    const bool has_flaw = std::ranges::any_of(model.things, [](const Thing& thing) { return thing.flaw.has_value(); });
    if (guess.note.empty() && (!has_rules || has_flaw)) {
        fail_to_find(model,
                     "no name or property says what is solid, so say which layers, types or values are solid or floor");
    }
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        verdicts[i].role = verdicts[i].rule == 0 ? guess.roles[i] : verdicts[i].role;
    }
    if (!guess.note.empty()) {
        model.warnings.add(guess.note);
    }
    const auto has_role = [&](TileRole role) { return std::ranges::count(verdicts, role, &Verdict::role) > 0; };
    const bool has_nothing_to_stand_on = is_side_view && !has_role(TileRole::solid) && !has_role(TileRole::platform);
    if (guess.note.empty() || has_nothing_to_stand_on) {
        model.warnings.add("no rule, name or property says what is solid, so nothing is");
    }
}

/// A layer of forest may be meant to be slow with trunks that block, and a layer of water to be waded in spite of its
/// shapes. Only the user knows which.
void warn_of_opened_shapes(TileModel& model, std::span<const Verdict> verdicts, std::span<const TileRule> rules) {
    std::set<std::uint32_t> told;
    for (std::size_t i = 0; i < model.things.size(); ++i) {
        const Thing& thing = model.things[i];
        const auto [role, rule, cost] = verdicts[i];
        const MapLayer& layer = model.layers[thing.layer];
        const bool is_opened = thing.is_collision_shape && thing.count > 0 && rule != 0 &&
                               (role == TileRole::floor || role == TileRole::costly);
        if (is_opened && answers_to(layer.labels, lower_case(rules[rule - 1].what)) &&
            told.insert(thing.layer).second) {
            model.warnings.add("the collision shapes in layer ", in_quotes(layer.name),
                               " are ground, like the rest of it; to make them block, add a later solid rule for ",
                               in_quotes(join(layer.name, ":", collision_shapes_name)));
        }
    }
}

}  // namespace

bool is_true(std::string_view value) { return value == "true" || value == "1" || value == "yes"; }

std::string_view short_name(const TileModel& model, const Thing& thing) {
    if (!thing.labels.names.empty()) {
        return thing.labels.names[0];
    }
    return model.layers[thing.layer].kind == LayerKind::values ? thing.labels.ids[0] : std::string_view();
}

std::vector<Verdict> judge(TileModel& model, std::span<const TileRule> rules, bool is_side_view) {
    std::ranges::for_each(rules, [&](const TileRule& rule) { check_rule(rule, is_side_view); });
    const auto has_rule = [&](TileRole role) { return std::ranges::count(rules, role, &TileRule::role) > 0; };
    const bool guesses = !has_rule(TileRole::solid) && !has_rule(TileRole::floor);
    std::vector<Verdict> verdicts(model.things.size());
    for (std::size_t i = 0; i < rules.size(); ++i) {
        apply_rule(
            model, rules[i].what,
            {rules[i].role, static_cast<std::uint32_t>(i + 1), rules[i].role == TileRole::costly ? rules[i].cost : 1},
            verdicts);
    }
    if (guesses) {
        apply_guess(model, verdicts, !rules.empty(), is_side_view);
    } else if (const std::string left_out = unjudged_solids(model, verdicts, is_side_view); !left_out.empty()) {
        model.warnings.add("left out, though it looks solid, since no rule names it: ", left_out);
    }
    warn_of_opened_shapes(model, verdicts, rules);
    check_flaws(model, verdicts);
    return verdicts;
}

std::vector<OwnedTileEntry> list_entries(const TileModel& model, std::span<const Verdict> verdicts) {
    std::vector<std::vector<OwnedTileEntry>> by_layer;
    for (const MapLayer& layer : model.layers) {
        const TileLayerKind kind =
            layer.kind == LayerKind::auto_tiles ? TileLayerKind::tiles : static_cast<TileLayerKind>(layer.kind);
        by_layer.push_back({{layer.name, "", "", {.kind = kind}}});
    }
    std::map<std::pair<std::uint32_t, std::string_view>, std::size_t> places;
    for (std::size_t i = 0; i < model.things.size(); ++i) {
        const Thing& thing = model.things[i];
        const Verdict verdict = verdicts.empty() ? Verdict() : verdicts[i];
        std::vector<OwnedTileEntry>& entries = by_layer[thing.layer];
        const TileLayerKind kind = entries[0].entry.kind;
        if (!thing.is_collision_shape) {
            count_in(entries[0].entry, thing, verdict);
        } else if (verdict.role != TileRole::ignored && entries[0].entry.role != verdict.role) {
            entries[0].entry.role = std::nullopt;
        }
        for (const std::string_view name : listed_names(model, thing)) {
            const auto [place, is_new] = places.try_emplace({thing.layer, name}, entries.size());
            if (is_new) {
                const bool is_value = kind == TileLayerKind::values && name == short_name(model, thing);
                entries.push_back(
                    {entries[0].layer, std::string(name), is_value ? thing.labels.ids[0] : "", {.kind = kind}});
            }
            // A collision shape has its tile's names too, and the tile is counted already.
            if (!thing.is_collision_shape || name == collision_shapes_name || is_new) {
                count_in(entries[place->second].entry, thing, verdict);
            }
        }
    }
    std::vector<OwnedTileEntry> all;
    for (std::vector<OwnedTileEntry>& entries : by_layer) {
        std::ranges::move(entries, std::back_inserter(all));
    }
    for (OwnedTileEntry& owned : all) {
        owned.what = owned.name.empty() ? owned.layer : join(owned.layer, ":", owned.name);
    }
    return all;
}

}  // namespace byway::detail
