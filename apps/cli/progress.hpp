// A bake's progress, on standard error.
#pragma once

#include <chrono>
#include <cstddef>

namespace byway::cli {

/// Shows nothing unless standard error is a terminal, and wipes itself when it ends.
class ProgressBar {
  public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// Fits `BakeOptions::progress`, with a bar as the user pointer.
    static bool report(std::size_t done, std::size_t total, void* bar);

  private:
    void show(std::size_t done, std::size_t total);

    bool enabled_;
    std::size_t shown_width_ = 0;
    std::chrono::steady_clock::time_point next_update_;
};

}  // namespace byway::cli
