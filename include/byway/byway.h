/* Byway for C99, and for every language that can call C. Link `byway::c`.
 *
 * Each type and function has a C++ twin of the same name, whose header gives the finer points. docs/c.md has the rules
 * that all of them follow. In short:
 *
 *  - A call returns a `byway_status`. If that is an error, `byway_error_message` names the cause.
 *  - A struct that begins with `struct_size` may grow in later releases. Fill one that goes in with its `_init`
 *    function, which gives the defaults. For one that comes out, or the first of an array, just set `struct_size`.
 *    All other structs stay as they are. Enums may grow.
 *  - A value that ends a field's comment, such as "0.4." or "True.", is its default.
 *  - A call that ends in `items, capacity, count` says how many there are in all, and writes as many as fit.
 *  - What comes out through a pointer to a handle is yours to destroy. Handles may be destroyed in any order.
 */
#ifndef BYWAY_H
#define BYWAY_H

#include "byway/c/bake.h"
#include "byway/c/core.h"
#include "byway/c/crowd.h"
#include "byway/c/draw.h"
#include "byway/c/explain.h"
#include "byway/c/graph.h"
#include "byway/c/grid.h"
#include "byway/c/jump.h"
#include "byway/c/mesh.h"
#include "byway/c/path.h"
#include "byway/c/query.h"
#include "byway/c/tasks.h"
#include "byway/c/travel.h"

#endif
