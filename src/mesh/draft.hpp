// A mesh that is being changed. Changes are only noted, and `finish` makes each tile that they touch again, once.
#pragma once

#include "core/hash.hpp"
#include "mesh/mesh_data.hpp"

namespace byway::detail {

/// It takes its memory from the allocator in scope.
class Draft {
  public:
    explicit Draft(NavMesh base);

    [[nodiscard]] const NavMesh& base() const { return base_; }
    /// Its tables of tiles are out of date until `finish`.
    MeshState& state() { return state_; }

    /// Adds empty nets for any sizes that are new.
    void set_header(const MeshHeader& header);
    /// Forgets all ground, but not the obstacles and links.
    void drop_nets();
    /// Of two changes to one tile, the later wins. Tiles that are the same in `like` are shared with it.
    void change_ground(std::size_t size, std::span<const TileChange> changes, const TileTable& like = {});
    [[nodiscard]] bool has_changes(std::size_t size) const { return !pending_[size].changes.empty(); }
    /// Whether a change that has been noted is to this tile.
    [[nodiscard]] bool will_have(std::size_t size, TileKey key) const {
        return std::ranges::count(pending_[size].changes, key, &TileChange::key) != 0;
    }
    void forget_changes(std::size_t size) { pending_[size].changes.clear(); }
    /// A tile that is there when the draft is finished does not count as missing.
    void mark_missing(TileKey key);
    void forget_missing();

    /// Null removes.
    void set_obstacle(std::uint32_t index, std::shared_ptr<const Obstacle> obstacle);
    void set_link(std::uint32_t index, std::shared_ptr<const Link> link);
    /// For marks that have been measured with the links as they are now.
    void trust_landmarks() { trusts_landmarks_ = true; }

    NavMesh finish(const Jobs& jobs);

  private:
    struct Pending {
        Array<TileChange> changes;
        TileTable like;
    };

    Array<TileKey> update_plain(Net& net, Pending& pending, const Jobs& jobs);
    Array<TileKey> update_carved(Net& net, Array<TileKey> keys, const Jobs& jobs);
    void update_links(Net& net, std::span<const TileKey> changed, bool is_new);
    void update_priced_links();

    /// It keeps the pages alive that `state_` shares.
    NavMesh base_;
    MeshState state_;
    std::size_t old_nets_ = 0;
    Array<Pending> pending_;
    /// Those that were added or taken away.
    Array<std::shared_ptr<const Obstacle>> moved_obstacles_;
    Array<std::uint32_t> changed_links_;
    /// Tiles that may have become missing, or ceased to be.
    Array<TileKey> doubtful_;
    bool trusts_landmarks_ = false;
    Hasher stamp_;
};

}  // namespace byway::detail
