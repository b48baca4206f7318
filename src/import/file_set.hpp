// What a FileSet holds, and how readers get at it.
#pragma once

#include <array>
#include <mutex>
#include <vector>

#include "byway/import.hpp"
#include "import/files.hpp"

namespace byway::detail {

struct StoredFile {
    std::string name;
    std::string bytes;
};

/// The models that have been parsed from a set's files.
class ModelCache {
  public:
    std::shared_ptr<const Model> get(const Files& files, const StoredFile& file, bool keep_axes);

  private:
    std::mutex mutex_;
    /// By `keep_axes`.
    std::array<std::shared_ptr<const Model>, 2> models_;
};

struct FileSetData {
    struct Entry {
        std::shared_ptr<const StoredFile> file;
        std::shared_ptr<ModelCache> cache = std::make_shared<ModelCache>();
    };

    static const FileSetData& of(const FileSet& set);

    /// Those of this name, or else those with the same last part.
    [[nodiscard]] std::vector<const Entry*> find(const std::filesystem::path& file) const;
    void store(std::string name, std::string bytes);

    std::vector<Entry> entries;
};

/// The set must outlive it.
class MemoryFiles final : public Files {
  public:
    explicit MemoryFiles(const FileSet& set) : set_(FileSetData::of(set)) {}

    [[nodiscard]] bool has(const std::filesystem::path& file) const override { return set_.find(file).size() == 1; }
    [[nodiscard]] std::string read(const std::filesystem::path& file) const override;
    [[nodiscard]] std::shared_ptr<const Model> model(const std::filesystem::path& file, bool keep_axes) const override;

  private:
    [[nodiscard]] const FileSetData::Entry& entry(const std::filesystem::path& file) const;

    const FileSetData& set_;
};

}  // namespace byway::detail
