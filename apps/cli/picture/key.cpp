#include "picture/key.hpp"

#include <fmt/core.h>

#include <map>

#include "picture/symbols.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

std::string group_label(const Subject& subject, ColourBy by, std::uint64_t group, double area) {
    if (by == ColourBy::storey) {
        return subject.storeys.size() == 1 ? "Walkable" : storey_label(subject, group);
    }
    if (by == ColourBy::island) {
        return fmt::format("Island {}, area {}", group + 1, rounded(area, area < 10 ? 1 : 0));
    }
    return group < subject.area_names.size() ? subject.area_names[group] : fmt::format("Area {}", group);
}

void add_sheets(std::vector<LegendEntry>& entries, const Subject& subject, const Stage& stage, double top) {
    std::map<std::uint64_t, double> areas;
    for (const Face& face : stage.model->ground) {
        if (const double height = centre_of(face.corners).z; height <= top) {
            areas[stage.colouring.group_of(face.tag, height)] += plan_area(face.corners);
        }
    }
    const std::size_t most = stage.colouring.by == ColourBy::island ? 6 : palette::sheets.size();
    for (const auto& [group, area] : areas) {
        if (entries.size() == most) {
            entries.push_back(swatch(fmt::format("and {} more", areas.size() - most), palette::paper,
                                     palette::faint_ink, stage.zoom));
            break;
        }
        const Colour colour = palette::sheets[colour_index(group)];
        entries.push_back(swatch(group_label(subject, stage.colouring.by, group, area),
                                 mix(palette::level, colour, sheet_opacity), mix(colour, palette::ink, 0.42),
                                 stage.zoom));
    }
}

bool has_kind(const std::vector<Line>& lines, DrawKind kind) {
    return std::ranges::any_of(lines, [&](const Line& line) { return line.tag.kind == kind; });
}

void add_overlays(std::vector<LegendEntry>& entries, const Stage& stage) {
    for (const Overlay& overlay : overlays) {
        if (has_kind(stage.model->overlays, overlay.kind)) {
            entries.push_back({overlay.label, [overlay, zoom = stage.zoom](Page& page, Point at) {
                                   add_overlay_line(page, overlay, dash_at(at, 12 * zoom), zoom);
                               }});
        }
    }
}

void add_route(std::vector<LegendEntry>& entries, const Subject& subject, double zoom) {
    const Model& model = subject.model;
    if (!model.route.empty()) {
        entries.push_back(
            {subject.route_label, [=](Page& page, Point at) { add_route_line(page, dash_at(at, 12 * zoom), zoom); }});
    }
    if (has_kind(model.route, DrawKind::route_link)) {
        entries.push_back({"By a link", [=](Page& page, Point at) {
                               add_route_line(page, dash_at(at, 12 * zoom), zoom);
                               add_crossing_line(page, dash_at(at, 12 * zoom), zoom);
                           }});
    }
    if (!model.route.empty() && !subject.axes.is_flat()) {
        entries.push_back(
            {"Out of sight", [=](Page& page, Point at) { add_hidden_route_line(page, dash_at(at, 12 * zoom), zoom); }});
    }
    add_pin_entries(entries, model, zoom);
}

}  // namespace

LegendEntry swatch(std::string label, Colour fill, Colour rim, double zoom) {
    return {std::move(label), [=](Page& page, Point at) {
                page.marks.emplace_back(Strokes{dash_at(at, 6 * zoom), rim, 16 * zoom});
                page.marks.emplace_back(Strokes{dash_at(at, 6 * zoom), fill, 13.4 * zoom});
            }};
}

void add_pin_entries(std::vector<LegendEntry>& entries, const Model& model, double zoom) {
    const auto add_pin_entry = [&](bool is_there, const char* label, Pin pin) {
        if (is_there) {
            entries.push_back({label, [=](Page& page, Point at) { add_pin(page, pin, at, false, 0.85 * zoom); }});
        }
    };
    add_pin_entry(model.start.has_value(), "Start", Pin::start);
    add_pin_entry(model.end.has_value(), model.missed_goal ? "End" : "Goal", Pin::end);
    add_pin_entry(model.missed_goal.has_value(), "Goal, not reached", Pin::missed_goal);
}

std::string storey_label(const Subject& subject, std::size_t storey) {
    return fmt::format("Storey {}, {} = {}", storey + 1, subject.axes.space == Space::z_up ? 'z' : 'y',
                       rounded(subject.storeys[storey].floor, 1));
}

std::vector<LegendEntry> key_to(const Subject& subject, const Stage& stage, double top) {
    std::vector<LegendEntry> entries;
    add_sheets(entries, subject, stage, top);
    if (std::ranges::any_of(stage.model->level,
                            [](const Face& face) { return face.tag.kind == DrawKind::level_wall; })) {
        entries.push_back(stage.is_flat ? swatch("Blocked", palette::flat_wall, palette::ink, stage.zoom)
                                        : swatch("Never floor", palette::wall, palette::faint_ink, stage.zoom));
    }
    add_overlays(entries, stage);
    add_route(entries, subject, stage.zoom);
    return entries;
}

}  // namespace byway::cli
