#include "import/world/records.hpp"

#include <cerrno>
#include <random>
#include <system_error>

#include "core/hash.hpp"
#include "import/file.hpp"
#include "import/problem.hpp"

namespace byway::detail {
namespace {

namespace fs = std::filesystem;

/// Of shards and of the cache's entries.
constexpr int layout_version = 1;

std::string hexadecimal(std::uint64_t number) {
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4) {
        text += "0123456789abcdef"[number >> shift & 15];
    }
    return text;
}

}  // namespace

std::string text_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void put_text(ByteWriter& out, std::string_view text) {
    out.put(count_of(text));
    out.put_bytes(bytes_in(text));
}

std::string get_text(ByteReader& in) {
    std::uint32_t size = 0;
    in.get(size);
    return text_of(in.get_bytes(size));
}

std::string release_name() {
    return join(version(), " (results ", simulation_version(), ", shards ", layout_version, ")");
}

fs::path draft_name_beside(const fs::path& file) {
    std::random_device dice;
    return file.parent_path() / join(".byway-", hexadecimal(std::uint64_t{dice()} << 32 | dice()), ".tmp");
}

DraftFile::DraftFile(fs::path file)
    : file_(std::move(file)), draft_(draft_name_beside(file_)), stream_(draft_, std::ios::binary) {
    check();
}

DraftFile::~DraftFile() {
    stream_.close();
    std::error_code ignored;
    fs::remove(draft_, ignored);
}

void DraftFile::check() const {
    if (!stream_) {
        fail(ErrorCode::file_access, name_of(file_), ": cannot be written: ", std::generic_category().message(errno));
    }
}

void DraftFile::append(std::span<const std::byte> bytes) {
    stream_.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    check();
}

void DraftFile::append_record(std::span<const std::byte> body) {
    ByteWriter frame;
    frame.put(std::uint64_t{body.size()}, hash_bytes(body));
    append(frame.bytes());
    append(body);
}

void DraftFile::finish() {
    stream_.close();
    check();
    std::error_code error;
    fs::rename(draft_, file_, error);
    if (error) {
        fail(ErrorCode::file_access, name_of(file_), ": cannot be written: ", error.message());
    }
}

RecordReader::RecordReader(const fs::path& file, std::uint64_t offset) {
    std::error_code error;
    size_ = fs::file_size(file, error);
    if (error) {
        fail(ErrorCode::file_access, "cannot be opened: ", error.message());
    }
    offset_ = std::min(offset, size_);
    stream_.open(file, std::ios::binary);
    if (!stream_.seekg(static_cast<std::streamoff>(offset_))) {
        fail(ErrorCode::file_access, "cannot be opened: ", std::generic_category().message(errno));
    }
}

std::string RecordReader::take(std::uint64_t count) {
    if (count > remaining()) {
        fail_damaged("it is damaged: it ends too soon");
    }
    std::string bytes(static_cast<std::size_t>(count), '\0');
    if (!stream_.read(bytes.data(), static_cast<std::streamsize>(count))) {
        fail(ErrorCode::file_access, "cannot be read to its end");
    }
    offset_ += count;
    return bytes;
}

std::string RecordReader::take_record() {
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
    ByteReader(bytes_in(take(sizeof size + sizeof checksum))).get(size, checksum);
    std::string body = take(size);
    if (hash_bytes(bytes_in(body)) != checksum) {
        fail_damaged("it is damaged: a checksum is wrong");
    }
    return body;
}

Cache::Cache(const fs::path& folder) {
    if (folder.empty()) {
        return;
    }
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        fail(ErrorCode::file_access, "the cache folder ", name_of(folder), " cannot be made: ", error.message());
    }
    folder_ = fs::absolute(folder);
}

fs::path Cache::file_of(std::uint64_t key, std::string_view extension) const {
    return folder_ / join(hexadecimal(key), extension);
}

std::optional<std::string> Cache::find(std::uint64_t key, std::string_view extension) const {
    if (!*this || !is_on_disk(file_of(key, extension))) {
        return std::nullopt;
    }
    try {
        RecordReader reader(file_of(key, extension));
        return reader.take(16) == hexadecimal(key) ? std::optional(reader.take_record()) : std::nullopt;
    } catch (const Problem&) {
        return std::nullopt;
    }
}

void Cache::keep(std::uint64_t key, std::string_view extension, std::span<const std::byte> bytes) const {
    if (*this) {
        DraftFile file(file_of(key, extension));
        file.append(bytes_in(hexadecimal(key)));
        file.append_record(bytes);
        file.finish();
    }
}

void Cache::forget(std::uint64_t key, std::string_view extension) const {
    if (*this) {
        std::error_code ignored;
        fs::remove(file_of(key, extension), ignored);
    }
}

}  // namespace byway::detail
