// Crossing links.
#pragma once

#include "crowd/bodies.hpp"

namespace byway::detail {

/// Whether it is on a link, or makes for one.
inline bool has_link_ahead(const Agent& agent) {
    return agent.cursor.kind == Aim::take_off || agent.footing == Footing::link;
}
/// Where an agent's feet will land, if it is on a link or is about to take one. Others keep clear of that place.
std::optional<Vec3> landing_of(const Member& member, const World& world);
/// What the others see at that place, for an agent that has a body.
Body landing_body(const Body& body, const Agent& agent, Vec3 landing, const World& world);
/// Whether it is at the take-off of a link that can still be used.
bool is_ready_to_cross(const Agent& agent);
void enter_link(const Member& member, const World& world);
/// One step of an agent that is on a link.
void cross_link(const Member& member, const World& world);
void leave_link(const Member& member);

}  // namespace byway::detail
