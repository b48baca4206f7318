// Everything but the file readers, which are in <byway/import.hpp>. Unless a declaration says otherwise:
//
//  - Lengths are in the caller's world units, times in seconds, and angles in degrees.
//  - Any number of threads may call an object's const members, while none calls another.
//  - A span or a text that goes in is not used after the call. One that comes out lives until its owner is changed.
//  - A null allocator is the global heap. An object that has been moved from may be assigned to or destroyed.
//  - Nothing throws. docs/conventions.md says how each kind of call fails, and what later releases may change.
#pragma once

#include "byway/bake.hpp"
#include "byway/core.hpp"
#include "byway/crowd.hpp"
#include "byway/draw.hpp"
#include "byway/edit.hpp"
#include "byway/explain.hpp"
#include "byway/explain_graph.hpp"
#include "byway/explain_grid.hpp"
#include "byway/explain_jump.hpp"
#include "byway/follower.hpp"
#include "byway/graph.hpp"
#include "byway/graph_query.hpp"
#include "byway/grid.hpp"
#include "byway/grid_query.hpp"
#include "byway/jump.hpp"
#include "byway/jump_query.hpp"
#include "byway/mesh.hpp"
#include "byway/mesh_costs.hpp"
#include "byway/path.hpp"
#include "byway/path_costs.hpp"
#include "byway/query.hpp"
#include "byway/scene.hpp"
#include "byway/spots.hpp"
#include "byway/tasks.hpp"
#include "byway/travel.hpp"
