// The contract between an AI and whatever moves its character: the AI writes a Destination, and movement writes Travel.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "byway/core.hpp"

namespace byway {

/// Names an agent of a crowd.
using AgentId = Id<struct AgentKind>;

/// Where a character is asked to go.
struct Destination {
    /// A place on the ground. It may be set again on every tick.
    Vec3 goal = {};
    /// If set, the goal is wherever this agent is. With the game's own movement, it is an id of the game's choosing.
    /// A null id is no target, so the character then goes to `goal`.
    AgentId target = {};
    /// How near counts as there, in three dimensions. By default 0.5, which a `Crowd` scales by radius / 0.4.
    std::optional<double> within = std::nullopt;

    friend bool operator==(const Destination&, const Destination&) = default;
};

/// How getting there goes.
enum class Travel : std::uint8_t {
    idle = 0,  ///< There is no destination.
    moving = 1,
    arrived = 2,
    unreachable = 3,  ///< It has come as near as it can. A `TravelReason` says why.
};

/// Why a character is not getting there, or why a call was refused.
enum class TravelReason : std::uint8_t {
    none = 0,
    bad_input = 1,       ///< A number is not finite, or is out of range.
    stale_id = 2,        ///< The agent has been removed, or never was.
    no_map = 3,          ///< The map has nothing to walk on.
    off_map = 4,         ///< No ground is within range of the character.
    too_large = 5,       ///< None of the mesh's sizes holds the body.
    goal_off_map = 6,    ///< The goal is too far from any ground.
    no_way = 7,          ///< Nothing joins the character's ground to the goal's.
    not_loaded = 8,      ///< The way, or an end of it, is in a tile that is not loaded.
    blocked = 9,         ///< There is a way, but bodies shut it, or a side-scroller's body cannot take it.
    target_gone = 10,    ///< The target has been removed.
    endless_fall = 11,   ///< There is nothing to land on.
    nothing_found = 12,  ///< The spot query that was to give the goal found no spot.
    replaced = 13,       ///< Something else has set another destination, or taken this one off.
};

/// The enumerator's name, such as "no_way".
[[nodiscard]] std::string_view name(Travel travel);
[[nodiscard]] std::string_view name(TravelReason reason);
/// The reason as a phrase to show to a person.
[[nodiscard]] std::string_view describe(TravelReason reason);

/// One character's movement, as an AI sees it. `Crowd::mover` gives one for an agent.
class Mover {
  public:
    virtual ~Mover() = default;

    /// Starts afresh, even if the destination equals the last: Travel is `moving`. Returns a new ticket, or 0 if the
    /// destination was refused.
    virtual std::uint64_t start(const Destination& destination) = 0;
    /// Takes off the destination, with its Travel and its route. The character stops.
    virtual void cancel() = 0;

    /// Tells this setting of a destination from all others, equal ones too. 0 if there is no destination.
    [[nodiscard]] virtual std::uint64_t ticket() const = 0;
    /// How it goes, and why it is not getting there. A character that no longer exists has the reason `stale_id`.
    [[nodiscard]] virtual Travel travel() const = 0;
    [[nodiscard]] virtual TravelReason reason() const = 0;
    /// The points that are still ahead, if the movement says.
    [[nodiscard]] virtual std::span<const Vec3> route() const = 0;
};

}  // namespace byway
