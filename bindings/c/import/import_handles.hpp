// The handles and the twins of the import library.
#pragma once

#include <variant>

#include "../call.hpp"
#include "byway/import.h"
#include "byway/import.hpp"
#include "byway/jump_simulation.hpp"
#include "byway/simulation.hpp"

namespace byway::c {

using AnySimulation = std::variant<Simulation, JumpSimulation>;

void adapt(Reader& reader, const byway_model_part& c, ModelPart& cpp);
void adapt(Reader& reader, const byway_import_options& c, ImportOptions& cpp);

}  // namespace byway::c

// NOLINTBEGIN(readability-identifier-naming): the names are those of the C API.
BYWAY_HANDLE(byway_file_set, byway::c::Handle<byway::FileSet>);
BYWAY_HANDLE(byway_level, byway::c::Handle<byway::Level>);
BYWAY_HANDLE(byway_simulation, byway::c::Keeper<byway::c::AnySimulation>);
// NOLINTEND(readability-identifier-naming)
