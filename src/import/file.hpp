// Files and their names.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace byway::detail {

bool is_on_disk(const std::filesystem::path& file);
/// All the bytes of a regular file.
std::string read_from_disk(const std::filesystem::path& file);
/// An empty file is a problem, since no format has a use for it.
std::string usable(std::string bytes);

/// In UTF-8, on every platform.
std::string name_of(const std::filesystem::path& file);
/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);
/// The file that `referrer` means by a UTF-8 path. Backslashes count as slashes, as they do on Windows.
std::filesystem::path file_beside(const std::filesystem::path& referrer, std::string_view path);
std::filesystem::path path_of(std::string_view name);
/// With slashes, and without the dots that can be left out.
std::string plain_name(const std::filesystem::path& file);

}  // namespace byway::detail
