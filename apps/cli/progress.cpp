#include "progress.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <string>

#include "system.hpp"

namespace byway::cli {

constexpr std::chrono::seconds log_interval(2);

ProgressBar::ProgressBar(const char* label, Shown shown)
    : label_(label), is_terminal_(is_terminal(stderr)), enabled_(is_terminal_ || shown == Shown::in_logs_too) {
    if (!is_terminal_) {
        next_update_ = std::chrono::steady_clock::now() + log_interval;
    }
}

ProgressBar::~ProgressBar() {
    if (shown_width_ > 0) {
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(shown_width_), "");
    }
}

bool ProgressBar::report(std::size_t done, std::size_t total, void* bar) {
    static_cast<ProgressBar*>(bar)->show(done, total);
    return true;
}

void ProgressBar::show(std::size_t done, std::size_t total) {
    constexpr std::size_t width = 30;
    constexpr std::chrono::milliseconds interval(50);
    const auto now = std::chrono::steady_clock::now();
    if (!enabled_ || total == 0 || now < next_update_) {
        return;
    }
    if (!is_terminal_) {
        next_update_ = now + log_interval;
        std::fprintf(stderr, "%s: %zu%%\n", label_, 100 * done / total);
        return;
    }
    next_update_ = now + interval;
    const std::string line =
        fmt::format("{} [{:<{}}] {:3}%", label_, std::string(width * done / total, '#'), width, 100 * done / total);
    std::fprintf(stderr, "\r%s", line.c_str());
    shown_width_ = line.size();
}

}  // namespace byway::cli
