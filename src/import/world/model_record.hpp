// What the cache remembers of a model, and how it knows that this still holds.
#pragma once

#include "import/files.hpp"
#include "import/world/survey.hpp"

namespace byway::detail {

/// A model's own file, or one of its buffers.
struct SeenFile {
    /// From the level's folder.
    std::string name;
    /// Of its path, size and time. 0 if it was written so lately that it could change again and keep that time.
    std::uint64_t stamp = 0;
    std::uint64_t hash = 0;
};

struct ModelRecord {
    std::vector<SeenFile> files;
    std::vector<PartFacts> placements;
    /// For each ignored layer.
    std::vector<std::uint8_t> has_layer;
    Warnings warnings;

    static std::optional<ModelRecord> read(std::string_view bytes);
    [[nodiscard]] std::string write() const;
    /// Whether the files hold what they did. One that has another stamp is hashed again, and gets the new stamp.
    bool check_files(const std::filesystem::path& folder);
};

/// The disk, seen from a folder. It lists what it reads in `seen`, unless that is null.
class FolderFiles final : public Files {
  public:
    FolderFiles(std::filesystem::path folder, std::vector<SeenFile>* seen) : folder_(std::move(folder)), seen_(seen) {}

    [[nodiscard]] bool has(const std::filesystem::path& file) const override { return Files::has(folder_ / file); }
    [[nodiscard]] std::string read(const std::filesystem::path& file) const override;

  private:
    std::filesystem::path folder_;
    std::vector<SeenFile>* seen_;
};

}  // namespace byway::detail
