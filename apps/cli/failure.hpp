// How a command gives up, and how it warns.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "byway/core.hpp"
#include "hints.hpp"

namespace byway::cli {

enum class ExitStatus : std::uint8_t {
    ran = 0,
    bad_input = 1,
    wrong_call = 2,
};

/// Input that cannot be used, or output that cannot be written.
class FileError : public std::runtime_error {
  public:
    FileError(const std::filesystem::path& file, std::string_view cause)
        : std::runtime_error(file.string() + ": " + std::string(cause)) {}
    /// For a message that names its file already.
    explicit FileError(const char* message) : std::runtime_error(message) {}
};

/// A command line that asks for something impossible.
class UsageError : public std::runtime_error {
  public:
    using std::runtime_error::runtime_error;
};

template <typename T>
T value_of(Result<T> result, const std::filesystem::path& file) {
    if (!result) {
        throw FileError(file, result.error().message());
    }
    return *std::move(result);
}

/// For an error that names its file already.
template <typename T>
T value_of(Result<T> result) {
    if (!result) {
        throw FileError(result.error().message());
    }
    return *std::move(result);
}

inline void warn(std::string_view message) {
    std::fprintf(stderr, "byway: warning: %s\n", with_flags(message).c_str());
}

inline void warn(const std::filesystem::path& file, std::string_view message) {
    warn(file.string() + ": " + std::string(message));
}

}  // namespace byway::cli
