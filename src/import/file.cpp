#include "import/file.hpp"

#include <algorithm>

#include "import/problem.hpp"
#include "import/text.hpp"

namespace byway::detail {

std::string usable(std::string bytes) {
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
    return referrer.parent_path() / path_of(path);
}

std::filesystem::path path_of(std::string_view name) {
    std::u8string path(name.begin(), name.end());
    std::ranges::replace(path, u8'\\', u8'/');
    return path;
}

std::string plain_name(const std::filesystem::path& file) {
    const std::u8string name = file.lexically_normal().generic_u8string();
    return {name.begin(), name.end()};
}

}  // namespace byway::detail
