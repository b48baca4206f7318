#include "picture/legend.hpp"

#include <fmt/core.h>

#include "unicode.hpp"

namespace byway::cli {
namespace {

constexpr double label_size = 15;
constexpr double row_height = 27;
constexpr double longest_bar = 190;
constexpr double axes_width = 100;

/// The largest of 1, 2 and 5 times a power of ten that is at most `limit`.
double round_length(double limit) {
    const double power = std::pow(10.0, std::floor(std::log10(limit)));
    for (const double factor : {5.0, 2.0}) {
        if (factor * power <= limit) {
            return factor * power;
        }
    }
    return power;
}

void drop_last_character(std::string& text) {
    while (text.size() > 1 && (static_cast<unsigned char>(text.back()) & 0xC0U) == 0x80) {
        text.pop_back();
    }
    text.pop_back();
}

}  // namespace

void add_centred(Page& page, Text text) {
    text.at.x -= text_width(text) / 2;
    page.marks.emplace_back(std::move(text));
}

Text shortened(Text text, double width) {
    constexpr std::size_t most_bytes = 600;
    std::string kept = printable(text.words.substr(0, most_bytes));
    text.words = kept;
    while (!kept.empty() && text_width(text) > width) {
        drop_last_character(kept);
        text.words = kept + "…";
    }
    return text;
}

void add_title(Page& page, const std::string& subtitle, double zoom) {
    const double left = page_margin * zoom;
    const double width = page.width - 2 * left;
    page.marks.emplace_back(shortened({{left, 48 * zoom}, page.title, title_size * zoom, palette::ink, true}, width));
    page.marks.emplace_back(shortened({{left, 76 * zoom}, subtitle, label_size * zoom, palette::faint_ink}, width));
}

double add_legend(Page& page, const std::vector<LegendEntry>& entries, double zoom) {
    const double sample_width = 28 * zoom;
    const double label_offset = 36 * zoom;
    const double room = page.width - (2 * page_margin + longest_bar + axes_width + 20) * zoom;
    std::vector<Text> labels;
    Point next;
    for (const LegendEntry& entry : entries) {
        Text label = shortened({{}, entry.label, label_size * zoom}, room - label_offset);
        const double width = label_offset + text_width(label);
        if (next.x > 0 && next.x + width > room) {
            next = {0, next.y + row_height * zoom};
        }
        label.at = next;
        labels.push_back(std::move(label));
        next.x += width + 22 * zoom;
    }
    const Point origin = {page_margin * zoom, page.height - page_margin * zoom - next.y};
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Point at = {origin.x + labels[i].at.x, origin.y + labels[i].at.y};
        entries[i].add_sample(page, {at.x + sample_width / 2, at.y - 5 * zoom});
        labels[i].at = {at.x + label_offset, at.y};
        page.marks.emplace_back(std::move(labels[i]));
    }
    return std::max(next.y + (page_margin + row_height) * zoom, 84 * zoom);
}

void add_scale_bar(Page& page, const Camera& camera, double zoom) {
    const double units = round_length(longest_bar * zoom * camera.pixel_size());
    const double right = page.width - (page_margin + axes_width) * zoom;
    const double left = right - units / camera.pixel_size();
    const double y = page.height - page_margin * zoom;
    const double tick = y - 7 * zoom;
    page.marks.emplace_back(Strokes{{{{left, tick}, {left, y}, {right, y}, {right, tick}}}, palette::ink, 1.6 * zoom});
    add_centred(page, {{(left + right) / 2, y - 10 * zoom},
                       fmt::format("{:g} {}", units, units == 1 ? "unit" : "units"),
                       label_size * zoom});
}

void add_axes(Page& page, const Camera& camera, Axes axes, double zoom) {
    const Point origin = {page.width - (page_margin + 30) * zoom, page.height - 44 * zoom};
    for (const auto& [name, axis] : {std::pair("x", Vec3{1, 0, 0}), {"y", {0, 1, 0}}, {"z", {0, 0, 1}}}) {
        const Point way = {dot(upright(axis, axes), camera.right()), -dot(upright(axis, axes), camera.up())};
        const double shown = std::hypot(way.x, way.y);
        if (shown < 0.2) {
            continue;
        }
        const auto along = [&](double pixels) {
            return Point{origin.x + way.x * pixels * zoom, origin.y + way.y * pixels * zoom};
        };
        page.marks.emplace_back(Strokes{{{origin, along(24)}}, palette::faint_ink, 1.6 * zoom});
        const Point label = along(24 + 9 / shown);
        add_centred(page, {{label.x, label.y + 4 * zoom}, name, 13 * zoom, palette::faint_ink});
    }
}

}  // namespace byway::cli
