#include "progress.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <string>

#include "system.hpp"

namespace byway::cli {

ProgressBar::ProgressBar() : enabled_(is_terminal(stderr)) {}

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
    next_update_ = now + interval;
    const std::string line =
        fmt::format("Baking [{:<{}}] {:3}%", std::string(width * done / total, '#'), width, 100 * done / total);
    std::fprintf(stderr, "\r%s", line.c_str());
    shown_width_ = line.size();
}

}  // namespace byway::cli
