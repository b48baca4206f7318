// What a game would do with a thing that it has read. A reader that lets bad data in crashes only here.
#pragma once

#include "byway/byway.hpp"

namespace byway::fuzz {

/// Each asks questions, draws, edits and saves, and checks that the saved copy loads as the same thing.
void use(NavMesh mesh);
void use(Grid grid);
void use(Graph graph);
void use(JumpMap map);
void use(Crowd crowd, const NavMesh& mesh);

/// Only a few paths, for a mesh that the library has just baked.
void walk_on(const NavMesh& mesh);

/// An error must name a cause. "Cannot be read" is what becomes of an exception that no reader meant to raise.
void check(const Error& error);

}  // namespace byway::fuzz
