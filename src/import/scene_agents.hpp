// What the agents and the script of a scene file share.
#pragma once

#include <array>
#include <map>

#include "import/scene_file.hpp"
#include "import/text.hpp"

namespace byway::detail {

/// In the order of `Order::Kind`.
inline constexpr auto order_keys = std::to_array<std::string_view>({"goal", "follow", "patrol", "wander"});

/// A `suggestion` from the keys of a map.
template <typename Map>
std::string suggestion_among(std::string_view word, const Map& known) {
    std::vector<std::string_view> names;
    names.reserve(known.size());
    for (const auto& entry : known) {
        names.emplace_back(entry.first);
    }
    return suggestion(word, names);
}

/// Reads what refers to agents, who are known by their place in the list or by name.
class Cast {
  public:
    /// The document must outlive it.
    Cast(std::span<const Json> agents, Space space, double scale);

    [[nodiscard]] std::size_t index_of(const Json& agent) const;
    /// None if the entry has none of `order_keys`.
    [[nodiscard]] std::optional<Order> read_order(const Json& entry, std::size_t agent) const;
    [[nodiscard]] Vec3 read_place(const Json& value) const;

  private:
    void read_wander(const Json& value, Order& order) const;

    std::size_t count_ = 0;
    std::map<std::string_view, std::size_t> names_;
    Space space_;
    double scale_;
};

void add_script(std::span<const Json> entries, const Cast& cast, const SceneContext& context, LevelData& level);

}  // namespace byway::detail
