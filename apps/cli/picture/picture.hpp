// A picture of a level, its navmesh and a route.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "byway/mesh.hpp"
#include "picture/camera.hpp"
#include "picture/colouring.hpp"
#include "picture/legend.hpp"
#include "picture/panel.hpp"

namespace byway::cli {

/// What a picture is of.
struct Subject {
    Model model;
    Axes axes = {};
    BakeSettings body = {};
    std::vector<Storey> storeys;
    std::vector<std::string> area_names;
    std::string title;
    std::string subtitle;
    std::string route_label;
};

struct PictureOptions {
    int width = 1600;
    int height = 1000;
    ViewAngles angles = {};
    Bounds frame = everywhere;
    ColourBy colour_by = ColourBy::storey;
    /// The one storey to show, from 0.
    std::optional<std::size_t> storey = std::nullopt;
    /// The height to cut at, in place of the storey's own.
    std::optional<double> cut = std::nullopt;
    /// One panel for each storey.
    bool panels = false;
};

/// How much larger lines and text are than on a picture of the default size.
[[nodiscard]] double zoom_for(const PictureOptions& options);

/// What a picture shows besides its subject.
struct Extras {
    PanelHook add_to_panel = {};
    std::vector<LegendEntry> legend = {};
};

[[nodiscard]] Page compose(const Subject& subject, const PictureOptions& options, const Extras& extras = {});

}  // namespace byway::cli
