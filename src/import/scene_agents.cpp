// The agents and the clock of a scene file.
#include "import/scene_agents.hpp"

#include <algorithm>
#include <cmath>

#include "core/math.hpp"
#include "import/limits.hpp"
#include "import/scene_values.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

constexpr double usual_seconds = 10;
/// A crowd's step is at most a second long.
constexpr double least_rate = 1;
constexpr double most_rate = 10'000;

struct Switch {
    std::string_view key;
    bool AgentDef::* field;
};

constexpr auto switches = std::to_array<Switch>({{"remove_on_arrival", &AgentDef::remove_on_arrival},
                                                 {"immovable", &AgentDef::immovable},
                                                 {"returns", &AgentDef::returns},
                                                 {"pursue_off_mesh", &AgentDef::pursue_off_mesh},
                                                 {"auto_brake", &AgentDef::auto_brake},
                                                 {"fast_paths", &AgentDef::fast_paths}});
constexpr auto other_agent_keys = std::to_array<std::string_view>(
    {"name", "position", "radius", "height", "speed", "acceleration", "within", "pause", "priority", "patience",
     "exclude", "costs", "avoidance", "facing", "turning", "turn_rate", "block"});
/// In the order of `Turning`.
constexpr auto turning_names = std::to_array<std::string_view>({"follows", "leads", "off"});

std::vector<std::string_view> agent_keys() {
    std::vector<std::string_view> keys(switches.size());
    std::ranges::transform(switches, keys.begin(), &Switch::key);
    keys.insert(keys.begin(), order_keys.begin(), order_keys.end());
    keys.insert(keys.begin(), other_agent_keys.begin(), other_agent_keys.end());
    return keys;
}

AgentDef read_ways(const Json& entry, Space space) {
    AgentDef def = {.speed = amount_at(entry, "speed"),
                    .acceleration = length_at(entry, "acceleration"),
                    .height = length_at(entry, "height")};
    if (def.height && space == Space::flat) {
        entry.at("height").refuse("a body in a 2D scene has no height");
    }
    def.turn_rate = length_at(entry, "turn_rate").value_or(def.turn_rate);
    def.patience = length_at(entry, "patience").value_or(def.patience);
    for (const Switch& one : switches) {
        if (const std::optional<Json> value = entry.find(one.key)) {
            def.*one.field = value->boolean();
        }
    }
    if (const std::optional<Json> value = entry.find("avoidance")) {
        def.avoidance.enabled = value->boolean();
    }
    if (const std::optional<Json> value = entry.find("priority")) {
        def.priority = value->number();
    }
    if (const std::optional<Json> value = entry.find("facing")) {
        def.facing = read_point(*value, space);
    }
    if (const std::optional<Json> value = entry.find("turning")) {
        def.turning = static_cast<Turning>(value->choice(turning_names));
    }
    return def;
}

/// By area. 0 stands for the mesh's own cost.
std::vector<double> read_costs(const Json& costs, std::span<const std::string_view> areas) {
    costs.allow_keys(areas);
    std::vector<double> by_area(areas.size());
    std::ranges::transform(areas, by_area.begin(),
                           [&](std::string_view area) { return length_at(costs, area).value_or(0); });
    return by_area;
}

PlannedAgent read_agent(const Json& entry, std::size_t index, const Cast& cast, const SceneContext& context,
                        Space space) {
    PlannedAgent agent = {.name = std::string(entry.text_at("name")),
                          .def = read_ways(entry, space),
                          .radius = length_at(entry, "radius"),
                          .order = cast.read_order(entry, index).value_or(Order()),
                          .within = amount_at(entry, "within"),
                          .pause = amount_at(entry, "pause").value_or(0)};
    agent.def.position = cast.read_place(entry.at("position"));
    agent.def.user_data = index;
    for (const Json& name : entry.items_at("exclude")) {
        agent.def.excluded_areas |= std::uint64_t{1} << read_area(name, context.area_names);
    }
    if (const std::optional<Json> costs = entry.find("costs")) {
        agent.area_costs = read_costs(*costs, context.area_names);
    }
    return agent;
}

/// How an entry is repeated.
struct Block {
    std::uint64_t columns = 1;
    std::uint64_t rows = 1;
    double spacing = 0;
    bool has_same_goal = false;

    [[nodiscard]] std::uint64_t count() const { return columns * rows; }
};

Block read_block(const Json& entry) {
    const std::optional<Json> given = entry.find("block");
    if (!given) {
        return {};
    }
    given->allow_keys(std::to_array<std::string_view>({"columns", "rows", "spacing", "same_goal"}));
    const std::optional<Json> same_goal = given->find("same_goal");
    const Block block = {given->whole_at("columns", 1), given->whole_at("rows", 1), read_length(given->at("spacing")),
                         same_goal && same_goal->boolean()};
    if (block.count() == 0) {
        given->refuse("needs at least 1 column and 1 row");
    }
    given->blame([&] { limits::agents.check(block.count()); });
    return block;
}

/// Only the first has the entry's name.
void add_block(PlannedAgent first, const Json& entry, double scale, Space space, std::vector<PlannedAgent>& agents) {
    const Block block = read_block(entry);
    if (const Order& order = first.order; order.kind == Order::Kind::follow && order.target >= agents.size() &&
                                          order.target - agents.size() < block.count()) {
        entry.at("follow").refuse("a block cannot follow one of its own agents");
    }
    agents.push_back(first);
    first.name.clear();
    for (std::uint64_t i = 1; i < block.count(); ++i) {
        const std::uint64_t row = i / block.columns;
        const Vec3 place = {static_cast<double>(i % block.columns), static_cast<double>(row)};
        const Vec3 shift = swap_up(place, space) * (block.spacing * scale);
        PlannedAgent& agent = agents.emplace_back(first);
        agent.def.position = agent.def.position + shift;
        agent.def.user_data = agents.size() - 1;
        for (Vec3& point : agent.order.points) {
            point = block.has_same_goal ? point : point + shift;
        }
    }
}

void read_clock(const Json& root, RunPlan& plan) {
    if (const std::optional<Json> rate = root.find("rate")) {
        plan.rate = rate->number();
        if (plan.rate < least_rate || plan.rate > most_rate) {
            rate->refuse("must be from ", least_rate, " to ", most_rate, " steps a second, but is ", plan.rate);
        }
    }
    const double steps = std::round(amount_at(root, "seconds").value_or(usual_seconds) * plan.rate);
    plan.steps = static_cast<std::uint64_t>(std::min(steps, limits::steps.most + 1.0));
    if (const std::optional<Json> seconds = root.find("seconds")) {
        seconds->blame([&] { limits::steps.check(plan.steps); });
    }
    plan.seed = root.whole_at("seed", 0);
}

std::vector<Json> list_at(const Json& root, std::string_view key, const Limit& limit) {
    if (const std::optional<Json> list = root.find(key)) {
        const std::size_t count = list->size();
        list->blame([&] { limit.check(count); });
    }
    return root.items_at(key);
}

}  // namespace

Cast::Cast(std::span<const Json> agents, Space space, double scale) : space_(space), scale_(scale) {
    const std::vector<std::string_view> keys = agent_keys();
    std::map<std::string_view, std::size_t> entries;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        agents[i].allow_keys(keys);
        if (const std::string_view name = agents[i].text_at("name"); !name.empty()) {
            if (!entries.emplace(name, i).second) {
                agents[i].at("name").refuse(in_quotes(name), " is already the name of agents[", entries.at(name), "]");
            }
            names_.emplace(name, count_);
        }
        count_ += static_cast<std::size_t>(read_block(agents[i]).count());
        agents[i].blame([&] { limits::agents.check(count_); });
    }
}

std::size_t Cast::index_of(const Json& agent) const {
    if (!agent.is_text()) {
        if (agent.whole() >= count_) {
            agent.refuse("there is no agent ", agent.whole(), "; the scene has ", count_, ", counted from 0");
        }
        return agent.whole();
    }
    const auto found = names_.find(agent.text());
    if (found == names_.end()) {
        agent.refuse("there is no agent named ", in_quotes(agent.text()), suggestion_among(agent.text(), names_));
    }
    return found->second;
}

Vec3 Cast::read_place(const Json& value) const { return read_point(value, space_) * scale_; }

void Cast::read_wander(const Json& value, Order& order) const {
    if (value.is_number()) {
        order.radius = read_length(value) * scale_;
        return;
    }
    if (!value.is_object()) {
        value.refuse(R"(expected a radius, or {"radius": r, "center": point})");
    }
    value.allow_keys(std::to_array<std::string_view>({"radius", "center"}));
    order.radius = read_length(value.at("radius")) * scale_;
    if (const std::optional<Json> center = value.find("center")) {
        order.points = {read_place(*center)};
    }
}

std::optional<Order> Cast::read_order(const Json& entry, std::size_t agent) const {
    const std::optional<std::size_t> key = one_key_of(entry, order_keys, "an agent does one at a time");
    if (!key) {
        return std::nullopt;
    }
    const Json value = entry.at(order_keys[*key]);
    Order order = {.kind = value.is_null() ? Order::Kind::idle : static_cast<Order::Kind>(*key)};
    if (order.kind == Order::Kind::goal) {
        order.points = {read_place(value)};
    } else if (order.kind == Order::Kind::follow) {
        order.target = index_of(value);
        if (order.target == agent) {
            value.refuse("an agent cannot follow itself");
        }
    } else if (order.kind == Order::Kind::patrol) {
        for (const Json& point : value.items()) {
            order.points.push_back(read_place(point));
        }
        if (order.points.size() < 2) {
            value.refuse("needs at least 2 points, but has ", order.points.size());
        }
    } else if (order.kind == Order::Kind::wander) {
        read_wander(value, order);
    }
    return order;
}

void add_run(const Json& root, const SceneContext& context, LevelData& level) {
    const Space space = level.scene.space();
    read_clock(root, level.run);
    const std::vector<Json> agents = list_at(root, "agents", limits::agents);
    const Cast cast(agents, space, context.scale);
    level.run.agents.reserve(agents.size());
    std::uint64_t points = 0;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        PlannedAgent first = read_agent(agents[i], level.run.agents.size(), cast, context, space);
        first.entry = i;
        points += first.order.points.size() * read_block(agents[i]).count();
        agents[i].blame([&] { limits::patrol_points.check(points); });
        add_block(std::move(first), agents[i], context.scale, space, level.run.agents);
    }
    add_script(list_at(root, "script", limits::script_entries), cast, context, level);
}

}  // namespace byway::detail
