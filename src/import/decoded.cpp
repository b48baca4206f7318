#include "import/decoded.hpp"

#include <cmath>

#include "core/hash.hpp"

namespace byway::detail {
namespace {

constexpr std::string_view magic =
    "\x89"
    "BYWAY-DECODED\r\n";
constexpr std::uint64_t format_version = 1;
constexpr std::size_t hash_size = 8;

std::uint64_t hash_of(std::string_view bytes) { return hash_bytes(std::as_bytes(std::span(bytes))); }

/// What lies between the magic number and the hash.
std::string_view checked_fields(std::string_view bytes) {
    DecodedReader::expect(bytes.size() >= magic.size() + hash_size, "its length");
    const std::size_t end = bytes.size() - hash_size;
    DecodedReader::expect(load_number<std::uint64_t>(&bytes[end]) == hash_of(bytes.substr(0, end)), "its checksum");
    return bytes.substr(magic.size(), end - magic.size());
}

}  // namespace

bool is_decoded(std::string_view bytes) { return bytes.starts_with(magic); }

DecodedWriter::DecodedWriter(DecodedKind kind) : bytes_(magic) {
    whole(format_version);
    whole(static_cast<std::uint64_t>(kind));
}

/// Seven bits to a byte, lowest first. The top bit says that more follow.
void DecodedWriter::whole(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        bytes_ += static_cast<char>(0x80 | (value & 0x7F));
    }
    bytes_ += static_cast<char>(value);
}

void DecodedWriter::text(std::string_view value) {
    whole(value.size());
    bytes_ += value;
}

void DecodedWriter::texts(const std::vector<std::string>& values) {
    list(values, [&](const std::string& value) { text(value); });
}

void DecodedWriter::warnings(const Warnings& warnings) {
    texts(warnings.shown());
    whole(warnings.count());
}

std::string DecodedWriter::finish() {
    append_little_endian(bytes_, hash_of(bytes_));
    return std::move(bytes_);
}

DecodedReader::DecodedReader(std::string_view bytes, DecodedKind kind) : cursor_(checked_fields(bytes)) {
    if (whole() != format_version) {
        fail(ErrorCode::unsupported, "it was decoded by another version of Byway; use the original file");
    }
    if (whole() != static_cast<std::uint64_t>(kind)) {
        fail(ErrorCode::invalid_argument, "it is not ", kind == DecodedKind::model ? "a model" : "a tile map");
    }
}

void DecodedReader::expect(bool holds, std::string_view what) {
    if (!holds) {
        fail_damaged("the decoded file is damaged: ", what, " is wrong");
    }
}

std::uint64_t DecodedReader::whole() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
        expect(shift < 64, "a number");
        const auto byte = cursor_.take_number<std::uint8_t>();
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) {
            return value;
        }
    }
}

std::size_t DecodedReader::below(std::uint64_t end) {
    const std::uint64_t value = whole();
    expect(value < end, "an index or a count");
    return static_cast<std::size_t>(value);
}

double DecodedReader::single() {
    const auto value = cursor_.take_number<float>();
    expect(std::isfinite(value), "a number");
    return value;
}

double DecodedReader::number() {
    const double value = any_number();
    expect(std::isfinite(value), "a number");
    return value;
}

std::string DecodedReader::text() { return std::string(cursor_.take(whole())); }

std::vector<std::string> DecodedReader::texts() {
    std::vector<std::string> values;
    list([&] { values.push_back(text()); });
    return values;
}

Warnings DecodedReader::warnings() {
    std::vector<std::string> shown = texts();
    const std::uint64_t count = whole();
    expect(count >= shown.size(), "the count of warnings");
    return {std::move(shown), count};
}

}  // namespace byway::detail
