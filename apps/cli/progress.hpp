// A bake's progress, on standard error.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace byway::cli {

/// On a terminal it wipes itself when it ends. A log gets a line every few seconds, if any.
class ProgressBar {
  public:
    enum class Shown : std::uint8_t { on_a_terminal, in_logs_too };

    explicit ProgressBar(const char* label = "Baking", Shown shown = Shown::on_a_terminal);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// Fits `BakeOptions::progress`, with a bar as the user pointer.
    static bool report(std::size_t done, std::size_t total, void* bar);

  private:
    void show(std::size_t done, std::size_t total);

    const char* label_;
    bool is_terminal_;
    bool enabled_;
    std::size_t shown_width_ = 0;
    std::chrono::steady_clock::time_point next_update_;
};

}  // namespace byway::cli
