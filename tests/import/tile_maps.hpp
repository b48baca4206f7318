// Writing tile maps, and looking at what they became.
#pragma once

#include <byway/query.hpp>

#include "import/support.hpp"

namespace byway::test {

using Gids = std::vector<std::uint32_t>;
using Rules = std::vector<TileRule>;

/// Eight plain tiles of 16 pixels, from gid 1. `tiles` describes some of them.
std::string tileset(const std::string& tiles = "");
/// Its cells are 16 pixels, unless `attributes` are given.
std::string tmx(int width, int height, const std::string& body,
                const std::string& attributes = R"(orientation="orthogonal" tilewidth="16" tileheight="16")");
std::string csv(const Gids& gids);
/// It has the size of the map.
std::string layer(const std::string& name, const Gids& gids, const std::string& attributes = "");
std::string objects(const std::string& name, const std::string& body);
/// In base64. `compression` may be empty.
std::string packed(const Gids& gids, std::string_view compression);

/// These two throw the error, if there is one.
Grid grid_of(const Level& level);
NavMesh mesh_of(Level level);
/// The rows with slashes between: # for solid, . for a weight of 1, and otherwise its digit.
std::string picture(const Level& level);
bool can_stand(const NavMesh& mesh, Vec3 point);
/// The message, or "it was read".
std::string error_of(std::string_view name, std::string_view bytes, const ImportOptions& options = {});

}  // namespace byway::test
