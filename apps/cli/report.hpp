// What the commands print. Each result is whole lines.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "byway/path.hpp"
#include "input.hpp"

namespace byway::cli {

/// For programs: one object on one line, with numbers that read back exactly.
[[nodiscard]] std::string info_json(const Input& input);
[[nodiscard]] std::string bake_json(const Input& input, std::size_t file_bytes);
[[nodiscard]] std::string path_json(const Path& path);

/// For people.
[[nodiscard]] std::string info_text(const Input& input, const std::filesystem::path& file);
[[nodiscard]] std::string bake_text(const Input& input, const std::filesystem::path& output, std::size_t file_bytes);
/// One line.
[[nodiscard]] std::string path_summary(const Path& path);
[[nodiscard]] std::string corners_text(const Path& path);

[[nodiscard]] std::string hash_text(const NavMesh& mesh);

}  // namespace byway::cli
