// All that touches the disk.
#include <cerrno>
#include <fstream>
#include <system_error>

#include "import/file.hpp"
#include "import/limits.hpp"

namespace byway::detail {

bool is_on_disk(const std::filesystem::path& file) {
    std::error_code error;
    return std::filesystem::exists(file, error);
}

std::string read_from_disk(const std::filesystem::path& file) {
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
    return bytes;
}

}  // namespace byway::detail
