#include "hints.hpp"

#include <array>

namespace byway::cli {
namespace {

struct Hint {
    std::string_view advice;
    std::string_view addition;
};

constexpr auto hints = std::to_array<Hint>({
    {"try making y the up axis", " (--up y)"},
    {"try making z the up axis", " (--up z)"},
    {"make both sides count", " (--two-sided)"},
    {"try scaling it by 0.01", " (--scale 0.01)"},
    {"try scaling it up", " (--scale)"},
    {"it is not a shard of a bake", "; `byway bake --shard I/N` makes those"},
});

}  // namespace

std::string with_flags(std::string_view message) {
    std::string text(message);
    for (const auto& [advice, addition] : hints) {
        if (const std::size_t start = text.find(advice); start != std::string::npos) {
            text.insert(start + advice.size(), addition);
        }
    }
    return text;
}

}  // namespace byway::cli
