#include "import/world/model_record.hpp"

#include <chrono>

#include "core/hash.hpp"

namespace byway::detail {
namespace {

namespace fs = std::filesystem;

std::uint64_t stamp_of(const fs::path& file) {
    // The coarsest clock of a common file system.
    constexpr std::chrono::seconds tick(2);
    std::error_code no_size;
    std::error_code no_time;
    const std::uint64_t size = fs::file_size(file, no_size);
    const fs::file_time_type time = fs::last_write_time(file, no_time);
    if (no_size || no_time || time > fs::file_time_type::clock::now() - tick) {
        return 0;
    }
    Hasher hasher = {hash_bytes(bytes_in(plain_name(file)))};
    hasher.add(size, static_cast<std::uint64_t>(time.time_since_epoch().count()));
    return hasher.value;
}

}  // namespace

std::string FolderFiles::read(const fs::path& file) const {
    // First, so that a change while the file is read gives it another stamp.
    const std::uint64_t stamp = stamp_of(folder_ / file);
    std::string bytes = Files::read(folder_ / file);
    if (seen_ != nullptr) {
        seen_->push_back({name_of(file), stamp, hash_bytes(bytes_in(bytes))});
    }
    return bytes;
}

std::optional<ModelRecord> ModelRecord::read(std::string_view bytes) {
    ByteReader in(bytes_in(bytes));
    ModelRecord record;
    in.get_list(record.files, 20, [&](SeenFile& file) {
        file.name = get_text(in);
        in.get(file.stamp, file.hash);
    });
    in.get_list(record.placements, 64, [&](PartFacts& facts) {
        auto& [low, high] = facts.bounds;
        in.get(low.x, low.y, low.z, high.x, high.y, high.z, facts.triangles, facts.hash);
    });
    in.get_list(record.has_layer, 1, [&](std::uint8_t& mark) { in.get(mark); });
    std::vector<std::string> shown;
    std::uint64_t count = 0;
    in.get_list(shown, 4, [&](std::string& warning) { warning = get_text(in); });
    in.get(count);
    record.warnings = Warnings(std::move(shown), count);
    return in.failed() ? std::nullopt : std::optional(std::move(record));
}

std::string ModelRecord::write() const {
    ByteWriter out;
    out.put_list(files, [&](const SeenFile& file) {
        put_text(out, file.name);
        out.put(file.stamp, file.hash);
    });
    out.put_list(placements, [&](const PartFacts& facts) {
        const auto& [low, high] = facts.bounds;
        out.put(low.x, low.y, low.z, high.x, high.y, high.z, facts.triangles, facts.hash);
    });
    out.put_list(has_layer, [&](std::uint8_t mark) { out.put(mark); });
    out.put_list(warnings.shown(), [&](const std::string& warning) { put_text(out, warning); });
    out.put(warnings.count());
    return text_of(out.bytes());
}

bool ModelRecord::check_files(const fs::path& folder) {
    for (SeenFile& seen : files) {
        const fs::path file = folder / path_of(seen.name);
        const std::uint64_t stamp = stamp_of(file);
        if (stamp != 0 && stamp == seen.stamp) {
            continue;
        }
        try {
            if (hash_bytes(bytes_in(read_from_disk(file))) != seen.hash) {
                return false;
            }
        } catch (const Problem&) {
            return false;
        }
        seen.stamp = stamp;
    }
    return true;
}

}  // namespace byway::detail
