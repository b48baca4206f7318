/* The contract between an AI and whatever moves its character. */
#ifndef BYWAY_C_TRAVEL_H
#define BYWAY_C_TRAVEL_H

#include "byway/c/core.h"

BYWAY_BEGIN

/* Where a character is asked to go. */
typedef struct byway_destination {
    uint32_t struct_size;
    byway_vec3 goal;
    byway_agent_id target;        /* If set, the goal is wherever this agent is. */
    byway_optional_double within; /* How near counts as there. */
} byway_destination;
BYWAY_API byway_status byway_destination_init(byway_destination* destination, size_t size);

/* How getting there goes. */
typedef int32_t byway_travel;
enum {
    BYWAY_TRAVEL_IDLE = 0, /* There is no destination. */
    BYWAY_TRAVEL_MOVING = 1,
    BYWAY_TRAVEL_ARRIVED = 2,
    BYWAY_TRAVEL_UNREACHABLE = 3 /* It has come as near as it can. The reason says why. */
};

/* Why a character is not getting there, or why a call was refused. */
typedef int32_t byway_travel_reason;
enum {
    BYWAY_TRAVEL_REASON_NONE = 0,
    BYWAY_TRAVEL_REASON_BAD_INPUT = 1,    /* A number is not finite, or is out of range. */
    BYWAY_TRAVEL_REASON_STALE_ID = 2,     /* The agent has been removed, or never was. */
    BYWAY_TRAVEL_REASON_NO_MAP = 3,       /* The map has nothing to walk on. */
    BYWAY_TRAVEL_REASON_OFF_MAP = 4,      /* No ground is within range of the character. */
    BYWAY_TRAVEL_REASON_TOO_LARGE = 5,    /* None of the mesh's sizes holds the body. */
    BYWAY_TRAVEL_REASON_GOAL_OFF_MAP = 6, /* The goal is too far from any ground. */
    BYWAY_TRAVEL_REASON_NO_WAY = 7,       /* Nothing joins the character's ground to the goal's. */
    BYWAY_TRAVEL_REASON_NOT_LOADED = 8,   /* The way, or an end of it, is in a tile that is not loaded. */
    BYWAY_TRAVEL_REASON_BLOCKED = 9, /* There is a way, but bodies shut it, or a side-scroller's body cannot take it. */
    BYWAY_TRAVEL_REASON_TARGET_GONE = 10,   /* The target has been removed. */
    BYWAY_TRAVEL_REASON_ENDLESS_FALL = 11,  /* There is nothing to land on. */
    BYWAY_TRAVEL_REASON_NOTHING_FOUND = 12, /* The spot query that was to give the goal found no spot. */
    /* Something else has set another destination, or taken this one off. */
    BYWAY_TRAVEL_REASON_REPLACED = 13
};

/* The name in C++, such as "no_way". It is empty for a number that has none. */
BYWAY_API const char* byway_travel_name(byway_travel travel);
BYWAY_API const char* byway_travel_reason_name(byway_travel_reason reason);
/* The reason as a phrase to show to a person. */
BYWAY_API const char* byway_describe_travel_reason(byway_travel_reason reason);

BYWAY_END

#endif
