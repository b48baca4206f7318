#include "import/file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "import/limits.hpp"
#include "import/text.hpp"

namespace byway::detail {

std::string read_file(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(file, error);
    if (error) {
        fail(ErrorCode::file_access, "cannot be opened: ", error.message());
    }
    // Pipes and devices may never end.
    if (!std::filesystem::is_regular_file(status)) {
        fail(ErrorCode::file_access,
             std::filesystem::is_directory(status) ? "is a folder, not a file" : "is not a file");
    }
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    std::ifstream stream(file, std::ios::binary);
    if (error || !stream) {
        fail(ErrorCode::file_access, "cannot be opened: ", std::generic_category().message(errno));
    }
    limits::file_bytes.check(size);
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        fail(ErrorCode::file_access, "cannot be read to its end");
    }
    if (bytes.empty()) {
        fail_damaged("the file is empty");
    }
    if (bytes.starts_with("version https://git-lfs")) {
        fail_damaged("this is a Git LFS pointer, not the file itself; run 'git lfs pull'");
    }
    return bytes;
}

std::string name_of(const std::filesystem::path& file) {
    const std::u8string name = file.u8string();
    return {name.begin(), name.end()};
}

std::string extension_of(const std::filesystem::path& file) { return lower_case(name_of(file.extension())); }

std::filesystem::path file_beside(const std::filesystem::path& referrer, std::string_view path) {
    if (path.empty() || path.find('\0') != std::string_view::npos) {
        fail(ErrorCode::invalid_argument, in_quotes(path), " is not the name of a file");
    }
    std::u8string name(path.begin(), path.end());
    std::ranges::replace(name, u8'\\', u8'/');
    return referrer.parent_path() / name;
}

}  // namespace byway::detail
