// What the commands print. Each result is whole lines.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

#include "byway/explain.hpp"
#include "byway/path.hpp"
#include "input.hpp"
#include "run/summary.hpp"

namespace byway::cli {

/// The figures of a path that the command line measures itself on some kinds of map.
struct Measures {
    double length = 0;
    double start_moved = 0;
    double goal_moved = 0;
};

[[nodiscard]] inline Measures measures_of(const Path& path) {
    return {path.length(), path.start_moved(), path.goal_moved()};
}

/// All that is in the way of a route on a grid or a graph.
using Barriers = std::span<const Explanation>;

/// For programs: one object on one line, with numbers that read back exactly.
[[nodiscard]] std::string info_json(const Input& input);
[[nodiscard]] std::string info_json(const GridInput& input);
[[nodiscard]] std::string info_json(const GraphInput& input);
[[nodiscard]] std::string info_json(const JumpMapInput& input);
[[nodiscard]] std::string bake_json(const JumpMapInput& input, std::size_t file_bytes);
[[nodiscard]] std::string bake_json(const Input& input, std::size_t file_bytes);
[[nodiscard]] std::string bake_json(const GridInput& input, std::size_t file_bytes);
[[nodiscard]] std::string bake_json(const GraphInput& input, std::size_t file_bytes);
[[nodiscard]] std::string path_json(const Path& path, Space space);
[[nodiscard]] std::string path_json(const Path& path, const Grid& grid);
[[nodiscard]] std::string graph_path_json(const Path& path, const Measures& measures, Space space);
[[nodiscard]] std::string jump_path_json(const Path& path);
[[nodiscard]] std::string why_json(const Explanation& found, Space space);
[[nodiscard]] std::string why_json(const Explanation& found, const Input& input);
[[nodiscard]] std::string why_json(const Explanation& found, Barriers barriers, const Grid& grid);
[[nodiscard]] std::string why_json(const Explanation& found, Barriers barriers, const Graph& graph);
[[nodiscard]] std::string sim_json(const RunSummary& run);

/// For people.
[[nodiscard]] std::string info_text(const Input& input);
[[nodiscard]] std::string info_text(const GridInput& input);
[[nodiscard]] std::string info_text(const GraphInput& input);
[[nodiscard]] std::string info_text(const JumpMapInput& input);
[[nodiscard]] std::string bake_text(const JumpMapInput& input, const std::filesystem::path& output,
                                    std::size_t file_bytes);
[[nodiscard]] std::string bake_text(const Input& input, const std::filesystem::path& output, std::size_t file_bytes);
[[nodiscard]] std::string bake_text(const GridInput& input, const std::filesystem::path& output,
                                    std::size_t file_bytes);
[[nodiscard]] std::string bake_text(const GraphInput& input, const std::filesystem::path& output,
                                    std::size_t file_bytes);
/// One line.
[[nodiscard]] std::string path_summary(const Path& path, const Measures& measures);
[[nodiscard]] std::string corners_text(const Path& path, Space space);
[[nodiscard]] std::string cells_text(const Path& path);
[[nodiscard]] std::string why_text(const Explanation& found, const Input& input);
[[nodiscard]] std::string why_text(const Explanation& found, Barriers barriers);
[[nodiscard]] std::string sim_text(const RunSummary& run);

[[nodiscard]] std::string hash_text(std::uint64_t hash);
/// None is "mixed".
[[nodiscard]] std::string_view name_of(std::optional<TileRole> role);
[[nodiscard]] std::string_view name_of(TileLayerKind kind);
/// What the scene file calls the obstacle or the link that is to blame. Empty if there is none, or it has no name.
[[nodiscard]] std::string_view culprit_name(const Explanation& found, const Input& input);

}  // namespace byway::cli
