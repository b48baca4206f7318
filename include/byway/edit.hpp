// Changing a navmesh while the game runs.
#pragma once

#include <span>
#include <string_view>

#include "byway/mesh.hpp"

namespace byway {

namespace detail {
struct EditData;
}

/// A batch of changes to a mesh, which take effect together in `apply`. Each tile that they touch is made again once.
///
/// A change that cannot be made returns a null id, and `apply` then fails with the first such reason and changes
/// nothing. To prepare a slow edit in the background, apply it to a copy of the mesh, and assign that on the tick you
/// choose.
class MeshEdit {
  public:
    /// The mesh must outlive the edit.
    explicit MeshEdit(NavMesh& mesh);
    MeshEdit(const MeshEdit&) = delete;
    MeshEdit& operator=(const MeshEdit&) = delete;
    ~MeshEdit();

    /// The id is good for this batch at once, and for the mesh once that has been applied.
    ObstacleId add_obstacle(const ObstacleDef& def);
    /// Moves or reshapes it.
    void set_obstacle(ObstacleId id, const ObstacleDef& def);
    void remove_obstacle(ObstacleId id);

    /// A link whose ends are on no ground is kept, and attaches when there is some. `NavMesh::link_ends` tells.
    LinkId add_link(const LinkDef& def);
    void set_link(LinkId id, const LinkDef& def);
    void remove_link(LinkId id);

    /// Names the next free area, or changes the cost of one that has this name. Returns 0 if it fails.
    Area define_area(std::string_view name, double cost = 1);

    /// Adds a size like the first but for its radius, up to the bake's `max_radius`, and returns its index. If there is
    /// such a size already, that is returned. Returns 0 if it fails.
    int add_size(double radius);

    /// Takes the tiles of a mesh that was baked with the same settings, in place of any that are there. Tiles may come
    /// in any order. An empty mesh takes over the settings too.
    void load_tiles(const NavMesh& source);
    /// A path that needs it then has the reason `not_loaded`. It is no error if the tile is not there.
    void unload_tile(TileId id);
    /// Takes all the tiles of a new bake, and drops the others. Obstacles and links stay, with their ids. With a mesh
    /// from a `Baker`, only the tiles that have changed cost anything. If the bake has other settings, the mesh takes
    /// them, and the bake's sizes in place of its own.
    void replace_ground(const NavMesh& source);

    /// Landmarks make long searches faster, and never change the cost of a shortest path. New ground and new or cheaper
    /// links put them out of use. This measures up to `count` again, each at the cost of a search over the whole mesh.
    void refresh_landmarks(int count = 1 << 20);

    /// Also fails if the mesh has been changed by other means since the edit began. Either way the batch is then empty,
    /// and can be used again.
    Result<> apply(const Jobs& jobs = {});

  private:
    detail::EditData& data();

    NavMesh* mesh_;
    detail::EditData* data_ = nullptr;
};

}  // namespace byway
