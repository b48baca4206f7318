// Reads a level from the disk, and keeps what it needs.
#include <map>
#include <nlohmann/json.hpp>

#include "import/decoded.hpp"
#include "import/file_set.hpp"
#include "import/level_data.hpp"
#include "import/text.hpp"

namespace byway {
namespace detail {
namespace {

namespace fs = std::filesystem;

/// The disk, seen from the level's folder, so that no message that is kept has that folder in it.
class Folder : public Files {
  public:
    explicit Folder(fs::path folder) : folder_(std::move(folder)) {}

    [[nodiscard]] bool has(const fs::path& file) const override { return Files::has(folder_ / file); }
    [[nodiscard]] std::string read(const fs::path& file) const override { return Files::read(folder_ / file); }
    [[nodiscard]] std::string shown(const fs::path& file) const override {
        return name_of(file.has_root_path() ? file.filename() : file);
    }

  private:
    fs::path folder_;
};

/// By plain name, in the order of their first use.
struct Haul {
    std::vector<std::string> names;
    std::map<std::string, std::string> bytes;

    const std::string& keep(const fs::path& file, std::string content) {
        const auto [kept, is_new] = bytes.insert_or_assign(plain_name(file), std::move(content));
        if (is_new) {
            names.push_back(kept->first);
        }
        return kept->second;
    }
};

/// The buffers of a model and the tilesets of a map are read past it, as the decoded forms need none.
class Gatherer final : public Files {
  public:
    Gatherer(const Folder& folder, Haul& haul) : folder_(folder), haul_(haul) {}

    [[nodiscard]] bool has(const fs::path& file) const override { return folder_.has(file); }
    [[nodiscard]] std::string read(const fs::path& file) const override { return haul_.keep(file, folder_.read(file)); }

    [[nodiscard]] std::shared_ptr<const Model> model(const fs::path& file, bool keep_axes) const override {
        const std::shared_ptr<const Model> turned = folder_.model(file, false);
        const std::shared_ptr<const Model> unturned = extension_of(file) == ".fbx" ? folder_.model(file, true) : turned;
        haul_.keep(file, encode_model(*turned, *unturned));
        return keep_axes ? unturned : turned;
    }

    [[nodiscard]] TileModel tiled_map(const fs::path& file, const TiledNode& root) const override {
        TileModel model = folder_.tiled_map(file, root);
        haul_.keep(file, encode_tile_model(model));
        return model;
    }

  private:
    const Folder& folder_;
    Haul& haul_;
};

/// What each file is called in the set. One with an absolute path gets its last part, or that in a numbered folder.
std::map<std::string, std::string> names_in_set(const Haul& haul) {
    std::map<std::string, std::string> names;
    const auto is_taken = [&](const std::string& name) {
        return haul.bytes.contains(name) || std::ranges::any_of(names, [&](auto& it) { return it.second == name; });
    };
    for (const std::string& name : haul.names) {
        const fs::path file = path_of(name);
        std::string plain = file.has_root_path() ? name_of(file.filename()) : name;
        for (int number = 2; file.has_root_path() && is_taken(plain); ++number) {
            plain = join(number, "/", name_of(file.filename()));
        }
        names.emplace(name, plain);
    }
    return names;
}

/// Leaves the text as it is, unless it has an absolute path.
void rename_in_scene(std::string& text, const std::map<std::string, std::string>& names) {
    auto scene = nlohmann::ordered_json::parse(decode_text(text), nullptr, false);
    if (!scene.contains("byway") || !scene.contains("geometry")) {
        return;
    }
    bool has_changed = false;
    for (auto& entry : scene["geometry"]) {
        for (const char* key : {"model", "tile_map"}) {
            if (const fs::path file = path_of(entry.value(key, "")); file.has_root_path()) {
                entry[key] = names.at(plain_name(file));
                has_changed = true;
            }
        }
    }
    if (has_changed) {
        text = scene.dump(2) + "\n";
    }
}

Result<FileSet> gather_from_disk(const fs::path& file, const ImportOptions& options) {
    const fs::path own_name = file.has_filename() ? file.filename() : ".";
    Haul haul;
    read_level(Gatherer(Folder(file.parent_path()), haul), own_name, options);
    const std::map<std::string, std::string> names = names_in_set(haul);
    if (std::string& text = haul.bytes.at(haul.names[0]); extension_of(file) == ".json" && !is_decoded(text)) {
        rename_in_scene(text, names);
    }
    FileSet set;
    for (const std::string& name : haul.names) {
        if (const Result<> added = set.add(names.at(name), haul.bytes.at(name)); !added) {
            return added.error();
        }
    }
    return set;
}

}  // namespace
}  // namespace detail

Result<FileSet> FileSet::gather(const std::filesystem::path& file, const ImportOptions& options) {
    using namespace detail;
    if (options.files != nullptr) {
        return invalid(name_of(file), ": files are gathered from the disk, so the options must name no set");
    }
    return guarded<Result<FileSet>>(name_of(file), [&] { return gather_from_disk(file, options); });
}

}  // namespace byway
