// The agents that have been removed on arrival, and whose tasks have yet to hear of it.
#pragma once

#include <algorithm>

#include "byway/travel.hpp"
#include "core/index_map.hpp"

namespace byway::detail {

struct Departure {
    AgentId agent;
    /// 0 once its task has heard.
    std::uint64_t ticket = 0;
};

/// A whole crowd may arrive in one step, so each call takes constant time on average.
class Departures {
  public:
    /// Oldest first. A snapshot holds this, and `index` makes the rest again.
    Array<Departure> list;

    /// 0 if the agent is not among them.
    [[nodiscard]] std::uint64_t ticket_of(AgentId agent) const {
        const std::uint32_t place = place_of(agent);
        return place != none ? list[place].ticket : 0;
    }

    /// A task may be dropped without a word, so only the latest `kept` are sure to be remembered.
    void add(Departure departure, std::size_t kept) {
        if (list.size() >= 2 * kept) {
            list.erase(list.begin(), list.end() - static_cast<std::ptrdiff_t>(kept));
            index();
        }
        places_.find_or_add(key_of(departure.agent), count_of(list));
        list.push_back(departure);
    }

    void forget(AgentId agent) {
        const std::uint32_t place = place_of(agent);
        if (place == none || std::exchange(list[place].ticket, 0) == 0) {
            return;
        }
        if (2 * ++heard_ > list.size()) {
            std::erase_if(list, [](const Departure& departure) { return departure.ticket == 0; });
            index();
        }
    }

    void index() {
        places_.clear();
        heard_ = 0;
        for (std::uint32_t place = 0; place < list.size(); ++place) {
            places_.find_or_add(key_of(list[place].agent), place);
            heard_ += list[place].ticket == 0 ? 1U : 0U;
        }
    }

  private:
    static std::uint64_t key_of(AgentId agent) { return std::uint64_t{agent.generation} << 32U | agent.index; }
    [[nodiscard]] std::uint32_t place_of(AgentId agent) const { return places_.find(key_of(agent)); }

    IndexMap places_;
    std::size_t heard_ = 0;
};

}  // namespace byway::detail
