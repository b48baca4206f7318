// Reading whole files, and writing them whole or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "system.hpp"

namespace byway::cli {

struct CloseStream {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& file);

/// Throws a FileError.
[[nodiscard]] std::string read_file(const std::filesystem::path& file);

/// A file that is replaced in one step, so that a failure or an interrupt leaves the old one as it was.
class OutputFile {
  public:
    /// For writing piece by piece: a new file beside the output, which is gone afterwards unless it took its place.
    class Draft {
      public:
        explicit Draft(const OutputFile& file);
        Draft(const Draft&) = delete;
        Draft& operator=(const Draft&) = delete;
        ~Draft();

        void append(std::string_view bytes);
        /// Ctrl-C waits for the draft to go, so long work must call this often.
        void give_up_if_interrupted() const;
        void finish();

      private:
        /// First, so that it ends last: an interrupt takes effect only once the file is gone.
        DeferredSignals deferred_;
        const OutputFile* file_;
        std::filesystem::path path_;
        Stream stream_;
    };

    /// Throws now, before any long work, if `file` is `input` or cannot be written.
    OutputFile(std::filesystem::path file, const std::filesystem::path& input);

    void write(std::string_view bytes) const;

  private:
    std::filesystem::path name_;
    /// With links followed, so that they stay links.
    std::filesystem::path target_;
};

}  // namespace byway::cli
