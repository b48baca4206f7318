// Files and their names.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace byway::detail {

/// All the bytes of a regular file. An empty one is a problem, since no format has a use for it.
std::string read_file(const std::filesystem::path& file);

/// In UTF-8, on every platform.
std::string name_of(const std::filesystem::path& file);
/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);
/// The file that `referrer` means by a UTF-8 path. Backslashes count as slashes, as they do on Windows.
std::filesystem::path file_beside(const std::filesystem::path& referrer, std::string_view path);

}  // namespace byway::detail
