// Files of checked records, which appear whole or not at all. Each call that fails raises a Problem.
#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace byway::detail {

inline std::span<const std::byte> bytes_in(std::string_view text) { return std::as_bytes(std::span(text)); }
std::string text_of(std::span<const std::byte> bytes);

void put_text(ByteWriter& out, std::string_view text);
std::string get_text(ByteReader& in);

/// Such as "0.1.0 (results 3, shards 1)". Nothing that another release has written is used.
std::string release_name();

/// A hidden name in the same folder, which no other process will choose.
std::filesystem::path draft_name_beside(const std::filesystem::path& file);

/// A new file beside the real one, which is gone afterwards unless it took its place.
class DraftFile {
  public:
    explicit DraftFile(std::filesystem::path file);
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    ~DraftFile();

    void append(std::span<const std::byte> bytes);
    /// With its length and its checksum.
    void append_record(std::span<const std::byte> body);
    void finish();

  private:
    void check() const;

    std::filesystem::path file_;
    std::filesystem::path draft_;
    std::ofstream stream_;
};

class RecordReader {
  public:
    explicit RecordReader(const std::filesystem::path& file, std::uint64_t offset = 0);

    [[nodiscard]] std::uint64_t offset() const { return offset_; }
    [[nodiscard]] std::uint64_t remaining() const { return size_ - offset_; }
    std::string take(std::uint64_t count);
    std::string take_record();

  private:
    std::ifstream stream_;
    std::uint64_t size_ = 0;
    std::uint64_t offset_ = 0;
};

/// Entries that are named by a hash of all that they depend on. With no folder it keeps nothing.
class Cache {
  public:
    Cache() = default;
    explicit Cache(const std::filesystem::path& folder);

    explicit operator bool() const { return !folder_.empty(); }
    /// None if it is not there, or is damaged.
    [[nodiscard]] std::optional<std::string> find(std::uint64_t key, std::string_view extension) const;
    void keep(std::uint64_t key, std::string_view extension, std::span<const std::byte> bytes) const;
    void forget(std::uint64_t key, std::string_view extension) const;

  private:
    [[nodiscard]] std::filesystem::path file_of(std::uint64_t key, std::string_view extension) const;

    std::filesystem::path folder_;
};

}  // namespace byway::detail
