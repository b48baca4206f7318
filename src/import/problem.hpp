// How readers give up, and how they say what they skipped.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "byway/core.hpp"
#include "core/error.hpp"

namespace byway::detail {

/// Why a file cannot be used. `Level::read` turns it into an Error.
class Problem : public std::runtime_error {
  public:
    Problem(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    [[nodiscard]] ErrorCode code() const { return code_; }

  private:
    ErrorCode code_;
};

template <typename... Parts>
[[noreturn]] void fail(ErrorCode code, const Parts&... parts) {
    throw Problem(code, join(parts...));
}

template <typename... Parts>
[[noreturn]] void fail_damaged(const Parts&... parts) {
    fail(ErrorCode::damaged_data, parts...);
}

/// Runs `action`, and puts the name of a file or of a place in front of any problem that it meets.
template <typename Action>
decltype(auto) within(std::string_view place, const Action& action) {
    try {
        return action();
    } catch (const Problem& problem) {
        fail(problem.code(), place, ": ", problem.what());
    }
}

/// Runs `action` on a file, and turns whatever it throws into an Error.
template <typename Answer, typename Action>
Answer guarded(std::string_view file, const Action& action) {
    const std::string_view colon = file.empty() ? "" : ": ";
    try {
        return action();
    } catch (const Problem& problem) {
        return failure(problem.code(), file, colon, problem.what());
    } catch (const std::bad_alloc&) {
        return failure(ErrorCode::too_large, file, colon, "there is not enough memory to read it");
    } catch (const std::exception& error) {
        return failure(ErrorCode::damaged_data, file, colon, "cannot be read: ", error.what());
    }
}

/// The warnings about one file. A broken export can have a million bad faces, so only the first few are spelt out.
class Warnings {
  public:
    Warnings() = default;
    Warnings(std::vector<std::string> shown, std::uint64_t count) : shown_(std::move(shown)), count_(count) {}

    [[nodiscard]] const std::vector<std::string>& shown() const { return shown_; }
    [[nodiscard]] std::uint64_t count() const { return count_; }

    template <typename... Parts>
    void add(const Parts&... parts) {
        if (++count_ <= most_shown) {
            shown_.push_back(join(parts...));
        }
    }

    /// What to add to an error that the warnings may explain.
    [[nodiscard]] std::string hint() const { return shown_.empty() ? std::string() : join(" (", shown_[0], ")"); }

    void report(std::string_view file, std::vector<std::string>& lines) const {
        for (const std::string& warning : shown_) {
            lines.push_back(join(file, ": ", warning));
        }
        if (count_ > most_shown) {
            lines.push_back(join(file, ": and ", count_ - most_shown, " more warnings"));
        }
    }

  private:
    static constexpr std::size_t most_shown = 10;

    std::vector<std::string> shown_;
    std::uint64_t count_ = 0;
};

}  // namespace byway::detail
