// The functions that are fuzzed. Each reads its input from memory, and then uses whatever was read.
#pragma once

#include <cstddef>
#include <source_location>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace byway::fuzz {

/// How inputs are laid out, which decides how they are mutated.
enum class Form { chunks, binary, text };

struct Target {
    std::string_view name;
    Form form;
    /// Returns whether the input was accepted.
    bool (*run)(std::string_view input);
};

std::span<const Target> targets();
/// Null if there is none.
const Target* find_target(std::string_view name);

/// Aborts if a promise is broken, which the fuzzer and the tests both notice.
void require(bool holds, std::string_view promise, std::source_location place = std::source_location::current());

inline std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

template <typename Savable>
std::string saved(const Savable& thing) {
    std::string bytes(thing.save(), '\0');
    require(thing.save(std::as_writable_bytes(std::span(bytes))) == bytes.size(), "a save has the size that it gave");
    return bytes;
}

// saved_targets.cpp. Checksums are put right first.
bool run_mesh(std::string_view input);
bool run_tile(std::string_view input);
bool run_grid(std::string_view input);
bool run_graph(std::string_view input);
bool run_jump(std::string_view input);
bool run_snapshot(std::string_view input);
/// A shard's recipe and then one of its groups, or else what the cache knows of a model.
bool run_records(std::string_view input);

// level_targets.cpp. An input is one file, and then any that it names, each after a line "--- NAME".
bool run_level(std::string_view input, std::string_view name);
bool run_tile_map(std::string_view input, std::string_view name);
/// A model or a tile map, as `FileSet::gather` stores it.
bool run_gathered(std::string_view input);

// geometry_target.cpp
bool run_geometry(std::string_view input);

}  // namespace byway::fuzz
