// An agent's definition, as a crowd keeps it.
#pragma once

#include <array>
#include <cstring>

#include "byway/crowd.hpp"
#include "core/memory.hpp"

namespace byway::detail {

/// The radius for which the defaults of speeds and distances are given.
inline constexpr double usual_radius = 0.4;

/// Calls `visit` with all the fields of an AgentDef but its position, its facing and its area costs.
constexpr void visit_settings(auto& def, auto&& visit) {
    auto& avoidance = def.avoidance;
    visit(def.radius, def.speed, def.acceleration, def.height, def.base_offset, def.throttle, def.auto_brake, def.drive,
          def.turning, def.turn_rate, def.priority, def.immovable, def.returns, avoidance.enabled, avoidance.layers,
          avoidance.mask, avoidance.radius, avoidance.range, avoidance.neighbors, avoidance.agent_horizon,
          avoidance.obstacle_horizon, avoidance.top_speed, def.excluded_areas, def.fast_paths, def.waypoint_tolerance,
          def.repath_distance, def.least_repath_interval, def.repath_interval, def.patience, def.manual_links,
          def.pursue_off_mesh, def.remove_on_arrival, def.user_data);
}

/// What a step seldom reads. Kept apart, so that it does not pass through the cache, and packed into half the size of
/// an AgentDef.
class Profile {
  public:
    /// Without a position, a facing or area costs. It is inline, so that reading one field costs no more than that.
    [[nodiscard]] AgentDef def() const {
        AgentDef def;
        const std::byte* from = packed_.data();
        visit_settings(def, [&](auto&... fields) { (unpack(from, fields), ...); });
        return def;
    }
    void set(const AgentDef& def) {
        std::byte* to = packed_.data();
        visit_settings(def, [&](const auto&... fields) { (pack(to, fields), ...); });
    }

    [[nodiscard]] double scale() const { return def().radius / usual_radius; }
    [[nodiscard]] double repath_distance() const { return def().repath_distance.value_or(1.5 * scale()); }

    Array<double> area_costs;

  private:
    template <typename T>
    static void pack(std::byte*& to, const T& value) {
        std::memcpy(std::exchange(to, to + sizeof(T)), &value, sizeof(T));
    }
    static void pack(std::byte*& to, const std::optional<double>& value) {
        pack(to, value.has_value());
        pack(to, value.value_or(0));
    }
    template <typename T>
    static void unpack(const std::byte*& from, T& value) {
        std::memcpy(&value, std::exchange(from, from + sizeof(T)), sizeof(T));
    }
    static void unpack(const std::byte*& from, std::optional<double>& value) {
        bool is_set = false;
        double number = 0;
        unpack(from, is_set);
        unpack(from, number);
        value = is_set ? std::optional(number) : std::nullopt;
    }

    static constexpr std::size_t packed_size = [] {
        const AgentDef def;
        std::size_t size = 0;
        visit_settings(def, [&]<typename... T>(const T&... /*fields*/) {
            size = ((std::is_same_v<T, std::optional<double>> ? sizeof(bool) + sizeof(double) : sizeof(T)) + ...);
        });
        return size;
    }();

    std::array<std::byte, packed_size> packed_ = {};
};

}  // namespace byway::detail
