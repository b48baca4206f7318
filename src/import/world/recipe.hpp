// All of a bake but its ground, and the steps that need the whole world. Each call that fails raises a Problem.
#pragma once

#include "core/bytes.hpp"
#include "import/level_data.hpp"
#include "mesh/builder.hpp"

namespace byway::detail {

struct Recipe {
    MeshHeader header;
    bool wants_landmarks = true;
    std::string level_name = {};
    std::vector<LevelObstacle> obstacles = {};
    std::vector<LevelLink> links = {};

    static Recipe get(ByteReader& in);
    /// Leaves out the level's name, which may differ from one machine to the next.
    void put(ByteWriter& out) const;

    /// Such as "radius is 0.5, not 0.4". Empty if the settings are the same.
    [[nodiscard]] std::string setting_unlike(const Recipe& other) const;

    /// Adds the obstacles and links, and returns the warnings about them.
    std::vector<std::string> add_edits_to(NavMesh& mesh, bool with_landmarks, const Jobs& jobs) const;
    /// Joins the tiles, drops islands, and adds all else, as `Level::bake` does.
    NavMesh finish(std::span<const GroundChange> ground, const BakeOptions& options,
                   std::vector<std::string>& warnings) const;
};

[[noreturn]] void fail_for_no_ground();

}  // namespace byway::detail
