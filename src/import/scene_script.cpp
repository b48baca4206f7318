// The script of a scene file. It is played through as it is read, so that a wrong name is found before the run.
#include <algorithm>

#include "core/math.hpp"
#include "import/scene_agents.hpp"
#include "import/scene_values.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

constexpr auto action_keys = std::to_array<std::string_view>({"add", "remove", "move", "agent"});
constexpr auto move_keys = std::to_array<std::string_view>({"to", "by", "yaw"});
constexpr auto command_keys =
    std::to_array<std::string_view>({"goal", "follow", "patrol", "wander", "within", "speed"});

/// Returns the key that says what the entry does.
std::string_view check_entry(const Json& entry, std::span<const std::string_view> all_keys) {
    entry.allow_keys(all_keys);
    const std::optional<std::size_t> found = one_key_of(entry, action_keys, "give each an entry of its own");
    if (!found) {
        entry.refuse("needs one of: ", listed(action_keys));
    }
    const std::string_view action = action_keys[*found];
    const auto check_details = [&](std::string_view owner, std::span<const std::string_view> details) {
        const auto given = std::ranges::find_if(details, [&](auto key) { return entry.find(key).has_value(); });
        if (action != owner && given != details.end()) {
            entry.refuse("'", *given, "' goes with '", owner, "', not with '", action, "'");
        }
        if (action == owner && given == details.end()) {
            entry.refuse("'", owner, "' needs one of: ", listed(details));
        }
    };
    check_details("move", move_keys);
    check_details("agent", command_keys);
    return action;
}

class ScriptReader {
  public:
    ScriptReader(const Cast& cast, const SceneContext& context, const LevelData& level)
        : cast_(cast), context_(context), space_(level.scene.space()) {
        for (const LevelObstacle& obstacle : level.obstacles) {
            bring_on(obstacle);
        }
    }

    [[nodiscard]] std::size_t obstacle_count() const { return obstacles_.size(); }

    void read_action(const Json& entry, std::string_view action, Cue& cue) {
        const Json value = entry.at(action);
        if (action == "add") {
            cue.action = add(value);
        } else if (action == "remove") {
            cue.action = RemoveObstacle{find(value)};
            present_.erase(std::string(value.text()));
        } else if (action == "move") {
            cue.action = move(entry, find(value));
        } else {
            const std::size_t agent = cast_.index_of(value);
            cue.action = CommandAgent{agent, cast_.read_order(entry, agent), amount_at(entry, "within"),
                                      amount_at(entry, "speed")};
        }
    }

  private:
    void bring_on(const LevelObstacle& obstacle) {
        if (!obstacle.name.empty()) {
            present_[obstacle.name].push_back(obstacles_.size());
        }
        obstacles_.push_back(obstacle);
    }

    [[nodiscard]] std::size_t find(const Json& name) const {
        const auto found = present_.find(std::string(name.text()));
        if (found == present_.end()) {
            name.refuse("at this time there is no obstacle named ", in_quotes(name.text()),
                        suggestion_among(name.text(), present_));
        }
        if (found->second.size() > 1) {
            name.refuse(found->second.size(), " obstacles are named ", in_quotes(name.text()),
                        "; give each a name of its own");
        }
        return found->second[0];
    }

    PlaceObstacle add(const Json& value) {
        const LevelObstacle obstacle = read_obstacle(value, context_, space_);
        if (present_.contains(obstacle.name)) {
            value.refuse("at this time there already is an obstacle named ", in_quotes(obstacle.name));
        }
        bring_on(obstacle);
        return {obstacles_.size() - 1, obstacle};
    }

    PlaceObstacle move(const Json& entry, std::size_t index) {
        ObstacleDef& def = obstacles_[index].def;
        if (one_key_of(entry, std::span(move_keys).first(2), "give one of them")) {
            const std::optional<Json> to = entry.find("to");
            def.position = to ? cast_.read_place(*to) : def.position + cast_.read_place(entry.at("by"));
        }
        if (const std::optional<Json> yaw = entry.find("yaw")) {
            def.yaw = yaw->number();
        }
        return {index, obstacles_[index]};
    }

    const Cast& cast_;
    const SceneContext& context_;
    Space space_;
    /// As the entries so far have left them.
    std::vector<LevelObstacle> obstacles_;
    std::map<std::string, std::vector<std::size_t>> present_;
};

}  // namespace

void add_script(std::span<const Json> entries, const Cast& cast, const SceneContext& context, LevelData& level) {
    std::vector<std::string_view> keys = {"at"};
    for (const auto group : std::to_array<std::span<const std::string_view>>({action_keys, move_keys, command_keys})) {
        std::ranges::copy(group, std::back_inserter(keys));
    }
    std::vector<std::string_view> actions;
    std::vector<std::pair<std::uint64_t, std::size_t>> turns;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        actions.push_back(check_entry(entries[i], keys));
        turns.emplace_back(level.run.steps_before(read_not_negative(entries[i].at("at"))), i);
    }
    std::ranges::sort(turns);
    ScriptReader reader(cast, context, level);
    for (const auto& [step, entry] : turns) {
        Cue& cue = level.run.script.emplace_back();
        cue.step = step;
        cue.entry = entry;
        reader.read_action(entries[entry], actions[entry], cue);
    }
    level.run.obstacle_count = reader.obstacle_count();
}

}  // namespace byway::detail
