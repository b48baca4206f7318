// What the long steps of a world's bake share.
#pragma once

#include "import/problem.hpp"

namespace byway::detail {

/// Raises an error as a Problem.
template <typename T>
T value_or_fail(Result<T> result) {
    if (!result) {
        fail(result.error().code(), result.error().message());
    }
    return *std::move(result);
}

/// Tells the caller's callback, and raises a Problem if that says to stop.
class Progress {
  public:
    template <typename Options>
    Progress(const Options& options, std::size_t total)
        : report_(options.progress), user_(options.user), total_(total) {
        tell();
    }

    void advance() {
        ++done_;
        tell();
    }

  private:
    void tell() const {
        if (report_ != nullptr && !report_(done_, total_, user_)) {
            fail(ErrorCode::cancelled, "the bake was cancelled");
        }
    }

    bool (*report_)(std::size_t done, std::size_t total, void* user);
    void* user_;
    std::size_t total_;
    std::size_t done_ = 0;
};

}  // namespace byway::detail
