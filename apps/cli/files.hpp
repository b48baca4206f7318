// Reading whole files, and writing them whole or not at all.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace byway::cli {

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& file);

/// Throws a FileError.
[[nodiscard]] std::string read_file(const std::filesystem::path& file);

/// A file that is replaced in one step, so that a failure or an interrupt leaves the old one as it was.
class OutputFile {
  public:
    /// Throws now, before any long work, if `file` is `input` or cannot be written.
    OutputFile(std::filesystem::path file, const std::filesystem::path& input);

    void write(std::string_view bytes) const;

  private:
    std::filesystem::path name_;
    /// With links followed, so that they stay links.
    std::filesystem::path target_;
};

}  // namespace byway::cli
