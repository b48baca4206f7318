// Where readers get their files from.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "import/file.hpp"
#include "import/model.hpp"

namespace byway {
struct ImportOptions;
}

namespace byway::detail {

class TiledNode;
struct LevelData;
struct TileModel;
struct UnreadModels;

/// The disk, unless it is derived from. Each call that fails raises a Problem.
class Files {
  public:
    virtual ~Files() = default;

    [[nodiscard]] virtual bool has(const std::filesystem::path& file) const { return is_on_disk(file); }
    [[nodiscard]] virtual std::string read(const std::filesystem::path& file) const {
        return usable(read_from_disk(file));
    }
    [[nodiscard]] virtual std::shared_ptr<const Model> model(const std::filesystem::path& file, bool keep_axes) const;
    [[nodiscard]] virtual TileModel tiled_map(const std::filesystem::path& file, const TiledNode& root) const;
    /// What a message calls the file.
    [[nodiscard]] virtual std::string shown(const std::filesystem::path& file) const { return name_of(file); }
    /// Where the models of a 3D level are to be listed, and not read. Null if they are to be read.
    [[nodiscard]] virtual UnreadModels* unread_models() const { return nullptr; }
};

LevelData read_level(const Files& files, const std::filesystem::path& file, const ImportOptions& options);

}  // namespace byway::detail
