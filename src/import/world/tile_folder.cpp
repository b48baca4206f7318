#include "import/world/tile_folder.hpp"

#include "import/file.hpp"
#include "import/world/census.hpp"
#include "import/world/steps.hpp"
#include "mesh/draft.hpp"
#include "mesh/file.hpp"

namespace byway::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view base_name = "base.byway";

bool is_ours(const fs::directory_entry& entry) {
    const std::string stem = name_of(entry.path().stem());
    const bool is_tile =
        std::ranges::count(stem, '_') == 1 && stem.find_first_not_of("-0123456789_") == std::string::npos;
    return entry.is_regular_file() && entry.path().extension() == ".byway" &&
           (is_tile || entry.path().filename() == base_name);
}

/// A new folder beside the real one, which is gone afterwards unless it took its place.
class DraftFolder {
  public:
    explicit DraftFolder(const fs::path& folder) : name_(name_of(folder)) {
        std::error_code error;
        // Links are followed, so that they stay links.
        folder_ = fs::weakly_canonical(fs::absolute(folder / "", error), error);
        check(error);
        folder_ = folder_.has_filename() ? folder_ : folder_.parent_path();
        check_that_nothing_is_lost();
        draft_ = draft_name_beside(folder_);
        fs::create_directory(draft_, error);
        check(error);
    }
    DraftFolder(const DraftFolder&) = delete;
    DraftFolder& operator=(const DraftFolder&) = delete;
    ~DraftFolder() {
        std::error_code ignored;
        fs::remove_all(draft_, ignored);
    }

    void add(std::string_view name, const NavMesh& mesh) const {
        DraftFile file(draft_ / name);
        file.append(write_mesh(MeshData::of(mesh), true).bytes());
        file.finish();
    }

    void finish() const {
        check_that_nothing_is_lost();
        const fs::path old = draft_name_beside(folder_);
        std::error_code error;
        std::error_code ignored;
        if (is_on_disk(folder_)) {
            fs::rename(folder_, old, error);
            check(error);
        }
        fs::rename(draft_, folder_, error);
        if (error) {
            fs::rename(old, folder_, ignored);
        }
        check(error);
        fs::remove_all(old, ignored);
    }

  private:
    void check(const std::error_code& error) const {
        if (error) {
            fail(ErrorCode::file_access, name_, ": cannot be written as a folder: ", error.message());
        }
    }

    void check_that_nothing_is_lost() const {
        if (!is_on_disk(folder_)) {
            return;
        }
        std::error_code error;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
            if (!is_ours(entry)) {
                fail(ErrorCode::file_access, name_, ": the folder would be replaced, but it holds ",
                     name_of(entry.path().filename()), ", which is no tile; give the tiles a folder of their own");
            }
        }
        check(error);
    }

    std::string name_;
    fs::path folder_;
    fs::path draft_;
};

class TileWriter {
  public:
    TileWriter(const ShardSetData& shards, const Jobs& jobs) : shards_(shards), jobs_(jobs) {
        for (std::size_t size = 0; size < shards.recipe.header.sizes.size(); ++size) {
            censuses_.emplace_back(shards.recipe.header, size);
        }
    }

    void count(Point group) {
        Array<GroundChange> ground;
        for (const Point key : {group, group + towards(east), group + towards(north)}) {
            shards_.read(key, ground);
        }
        for (std::size_t size = 0; size < censuses_.size(); ++size) {
            censuses_[size].count(group, ground[size].tiles, jobs_);
            for (const TileSource& source : ground[size].tiles) {
                tiles_.add(source.surface->key);
            }
        }
    }

    void judge() {
        for (Census& census : censuses_) {
            census.judge(shards_, jobs_);
        }
    }

    /// Returns whether any of the group is walkable.
    [[nodiscard]] bool write(Point group, const DraftFolder& folder) const {
        Array<GroundChange> ground;
        shards_.read(group, ground);
        bool has_ground = false;
        tiles_.for_each_in(tiles_of_group(group), [&](TileKey key) {
            const NavMesh tile = tile_at(key, ground);
            has_ground = has_ground || !tile.empty();
            folder.add(join(key.x, "_", key.y, ".byway"), tile);
        });
        return has_ground;
    }

    /// It knows which tiles there are, so a path to one that is far away is `not_loaded`, and not off the mesh.
    [[nodiscard]] NavMesh base() const {
        NavMesh mesh = draft_with_missing(everywhere).finish({});
        shards_.recipe.add_edits_to(mesh, false, jobs_);
        return mesh;
    }

    [[nodiscard]] std::uint64_t tile_count() const { return tiles_.added().size(); }

  private:
    [[nodiscard]] Draft draft_with_missing(const Box& box) const {
        Draft draft({});
        draft.set_header(shards_.recipe.header);
        tiles_.for_each_in(box, [&](TileKey key) { draft.mark_missing(key); });
        return draft;
    }

    /// What `NavMesh::part` would give.
    [[nodiscard]] NavMesh tile_at(TileKey key, std::span<const GroundChange> ground) const {
        Draft draft = draft_with_missing({key - Point{1, 1}, key + Point{1, 1}});
        for (std::size_t size = 0; size < censuses_.size(); ++size) {
            for (const TileSource& source : ground[size].tiles) {
                if (source.surface->key == key) {
                    const TileChange change = {key, censuses_[size].pruned(source)};
                    draft.change_ground(size, {&change, 1});
                }
            }
        }
        return draft.finish({});
    }

    const ShardSetData& shards_;
    Jobs jobs_;
    std::vector<Census> censuses_;
    SquareSet tiles_;
};

}  // namespace

std::uint64_t write_tile_folder(const ShardSetData& shards, const fs::path& folder, const BakeOptions& options) {
    const DraftFolder draft(folder);
    const Array<Point>& groups = shards.groups.added();
    Progress progress(options, 2 * groups.size());
    TileWriter writer(shards, options.jobs);
    for (const Point group : groups) {
        writer.count(group);
        progress.advance();
    }
    writer.judge();
    draft.add(base_name, writer.base());
    bool has_ground = false;
    for (const Point group : groups) {
        has_ground = writer.write(group, draft) || has_ground;
        progress.advance();
    }
    if (!has_ground && !options.allow_empty) {
        fail_for_no_ground();
    }
    draft.finish();
    return writer.tile_count();
}

}  // namespace byway::detail
