// Everything but the file readers, which are in <byway/import.hpp>.
#pragma once

#include "byway/bake.hpp"
#include "byway/core.hpp"
#include "byway/crowd.hpp"
#include "byway/draw.hpp"
#include "byway/edit.hpp"
#include "byway/explain.hpp"
#include "byway/follower.hpp"
#include "byway/mesh.hpp"
#include "byway/mesh_costs.hpp"
#include "byway/path.hpp"
#include "byway/path_costs.hpp"
#include "byway/query.hpp"
#include "byway/scene.hpp"
#include "byway/spots.hpp"
#include "byway/tasks.hpp"
#include "byway/travel.hpp"
