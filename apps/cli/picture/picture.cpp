#include "picture/picture.hpp"

#include "picture/clip.hpp"
#include "picture/key.hpp"
#include "unicode.hpp"

namespace byway::cli {
namespace {

/// The part of the page between the title and the legend.
struct Room {
    double left;
    double top;
    double width;
    double height;
};

int whole_pixels(double size) { return std::max(1, static_cast<int>(size)); }

Slice slice_of(const Subject& subject, std::size_t storey) {
    return {storey == 0 ? -infinity : subject.storeys[storey - 1].limit, subject.storeys[storey].cut};
}

Slice chosen_slice(const Subject& subject, const PictureOptions& options) {
    Slice slice = options.storey ? slice_of(subject, *options.storey) : Slice{};
    slice.top = options.cut.value_or(slice.top);
    return slice;
}

Camera add_single_view(Page& page, const Stage& stage, ViewAngles angles, const Room& room, Slice slice) {
    // What is cut away needs no room, but the route stays whole.
    double top = slice.top;
    for (const Line& line : stage.model->route) {
        top = std::max({top, line.segment.from.z, line.segment.to.z});
    }
    const Camera camera(angles, clipped(*stage.model, {everywhere.min, {infinity, infinity, top}}),
                        whole_pixels(room.width), whole_pixels(room.height));
    add_panel(page, stage, camera, {std::round(room.left), std::round(room.top)}, slice);
    return camera;
}

struct Grid {
    std::size_t columns;
    double cell_width;
    double cell_height;
    Camera camera;
};

/// Tries every number of columns, and keeps the one that shows the level largest.
Grid best_grid(const Stage& stage, ViewAngles angles, const Room& room, double caption_height) {
    const std::size_t count = stage.colouring.storeys.size();
    const auto grid_of = [&](std::size_t columns) {
        const std::size_t rows = (count + columns - 1) / columns;
        const double width = room.width / static_cast<double>(columns);
        const double height = room.height / static_cast<double>(rows);
        const Camera camera(angles, *stage.model, whole_pixels(width - 12 * stage.zoom),
                            whole_pixels(height - caption_height));
        return Grid{columns, width, height, camera};
    };
    Grid best = grid_of(1);
    for (std::size_t columns = 2; columns <= count; ++columns) {
        if (const Grid grid = grid_of(columns); grid.camera.pixel_size() < best.camera.pixel_size()) {
            best = grid;
        }
    }
    return best;
}

Camera add_storey_views(Page& page, const Subject& subject, Stage stage, ViewAngles angles, const Room& room) {
    const double caption_height = 30 * stage.zoom;
    const Grid grid = best_grid(stage, angles, room, caption_height);
    const double caption_size = 16 * stage.zoom;
    stage.zoom *= 0.75;
    for (std::size_t i = 0; i < subject.storeys.size(); ++i) {
        const std::size_t row = i / grid.columns;
        const Point corner = {std::round(room.left + grid.cell_width * static_cast<double>(i % grid.columns)),
                              std::round(room.top + grid.cell_height * static_cast<double>(row) + caption_height)};
        add_panel(page, stage, grid.camera, corner, slice_of(subject, i));
        Text caption = shortened({{}, storey_label(subject, i), caption_size, palette::ink, true}, grid.camera.width());
        caption.at = {corner.x + (grid.camera.width() - text_width(caption)) / 2, corner.y - 0.3 * caption_size};
        page.marks.emplace_back(std::move(caption));
    }
    return grid.camera;
}

}  // namespace

/// Lines and text grow with the picture, but stay legible on a small one.
double zoom_for(const PictureOptions& options) {
    const PictureOptions usual;
    const double wide = static_cast<double>(options.width) / usual.width;
    const double tall = static_cast<double>(options.height) / usual.height;
    return std::min(std::max(std::sqrt(wide * tall), 0.7), 2.5 * std::min(wide, tall));
}

Page compose(const Subject& subject, const PictureOptions& options, const Extras& extras) {
    const Model framed = clipped(subject.model, options.frame);
    const double zoom = zoom_for(options);
    const Stage stage = {subject.model.level,
                         &framed,
                         options.frame,
                         subject.body,
                         {options.colour_by, subject.storeys},
                         zoom,
                         subject.axes.is_flat(),
                         extras.add_to_panel};
    const Slice slice = chosen_slice(subject, options);

    Page page = {options.width, options.height, printable(subject.title), {}};
    add_title(page, subject.subtitle, zoom);
    std::vector<LegendEntry> legend = key_to(subject, stage, slice.top);
    legend.insert(legend.end(), extras.legend.begin(), extras.legend.end());
    const double legend_height = add_legend(page, legend, zoom);
    const Room room = {page_margin * zoom, title_height * zoom, page.width - 2 * page_margin * zoom,
                       page.height - title_height * zoom - legend_height};
    const Camera camera = options.panels && !subject.storeys.empty()
                              ? add_storey_views(page, subject, stage, options.angles, room)
                              : add_single_view(page, stage, options.angles, room, slice);
    add_scale_bar(page, camera, zoom);
    add_axes(page, camera, subject.axes, zoom);
    return page;
}

}  // namespace byway::cli
