// The AI layer: tasks that any behaviour tree can tick, a follower for any path, and spot queries.
#pragma once

#include "byway/travel.hpp"
