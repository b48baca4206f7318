// What the commands print. Each result is whole lines.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "byway/explain.hpp"
#include "byway/path.hpp"
#include "input.hpp"
#include "run/summary.hpp"

namespace byway::cli {

/// For programs: one object on one line, with numbers that read back exactly.
[[nodiscard]] std::string info_json(const Input& input);
[[nodiscard]] std::string bake_json(const Input& input, std::size_t file_bytes);
[[nodiscard]] std::string path_json(const Path& path, Space space);
[[nodiscard]] std::string why_json(const Explanation& found, const Input& input);
[[nodiscard]] std::string sim_json(const RunSummary& run);

/// For people.
[[nodiscard]] std::string info_text(const Input& input);
[[nodiscard]] std::string bake_text(const Input& input, const std::filesystem::path& output, std::size_t file_bytes);
/// One line.
[[nodiscard]] std::string path_summary(const Path& path);
[[nodiscard]] std::string corners_text(const Path& path, Space space);
[[nodiscard]] std::string why_text(const Explanation& found, const Input& input);
[[nodiscard]] std::string sim_text(const RunSummary& run);

[[nodiscard]] std::string hash_text(const NavMesh& mesh);
/// What the scene file calls the obstacle or the link that is to blame. Empty if there is none, or it has no name.
[[nodiscard]] std::string_view culprit_name(const Explanation& found, const Input& input);

}  // namespace byway::cli
