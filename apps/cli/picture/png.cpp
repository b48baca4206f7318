// Everything that needs cairo: PNG files, and the sizes of text.
#include <cairo.h>

#include <cstring>
#include <memory>
#include <numbers>
#include <stdexcept>

#include "picture/page.hpp"

namespace byway::cli {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using Context = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

void check(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS) {
        throw std::runtime_error(std::string("the picture cannot be made: ") + cairo_status_to_string(status));
    }
}

Surface new_surface(int width, int height) {
    Surface surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height), cairo_surface_destroy);
    check(cairo_surface_status(surface.get()));
    return surface;
}

Surface surface_of(const Image& image) {
    Surface surface = new_surface(image.width, image.height);
    cairo_surface_flush(surface.get());
    // Rows of four-byte pixels need no padding.
    std::memcpy(cairo_image_surface_get_data(surface.get()), image.pixels.data(),
                image.pixels.size() * sizeof(std::uint32_t));
    cairo_surface_mark_dirty(surface.get());
    return surface;
}

Context new_context(const Surface& surface) {
    Context context(cairo_create(surface.get()), cairo_destroy);
    cairo_set_line_cap(context.get(), CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(context.get(), CAIRO_LINE_JOIN_ROUND);
    // The desktop's settings suit its own screen: coloured fringes, and widths that an SVG viewer would not share.
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_set_font_options(context.get(), options);
    cairo_font_options_destroy(options);
    return context;
}

void set_colour(cairo_t* context, Colour colour, double opacity = 1) {
    cairo_set_source_rgba(context, colour.red, colour.green, colour.blue, opacity);
}

void set_font(cairo_t* context, const Text& text) {
    cairo_select_font_face(context, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           text.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(context, text.size);
}

void paint(cairo_t* context, const Image& image) {
    const Surface surface = surface_of(image);
    cairo_set_source_surface(context, surface.get(), image.corner.x, image.corner.y);
    cairo_paint(context);
}

void paint(cairo_t* context, const Strokes& strokes) {
    set_colour(context, strokes.colour, strokes.opacity);
    cairo_set_line_width(context, strokes.width);
    if (strokes.dash > 0) {
        const std::array<double, 2> pattern = {0.4 * strokes.dash, 0.6 * strokes.dash};
        cairo_set_dash(context, pattern.data(), 2, 0);
    }
    for (const Polyline& line : strokes.lines) {
        cairo_new_sub_path(context);
        for (const Point point : line) {
            cairo_line_to(context, point.x, point.y);
        }
    }
    cairo_stroke(context);
}

void paint(cairo_t* context, const Disc& disc) {
    set_colour(context, disc.colour);
    cairo_translate(context, disc.centre.x, disc.centre.y);
    cairo_scale(context, 1, disc.squash);
    cairo_arc(context, 0, 0, disc.radius, 0, 2 * std::numbers::pi);
    cairo_fill(context);
}

void paint(cairo_t* context, const Text& text) {
    set_font(context, text);
    cairo_move_to(context, text.at.x, text.at.y);
    set_colour(context, text.colour);
    cairo_show_text(context, text.words.c_str());
    cairo_new_path(context);
}

void paint(cairo_t* /*context*/, const Markup& /*markup*/) {}

Surface surface_of(const Page& page) {
    Surface surface = new_surface(page.width, page.height);
    const Context context = new_context(surface);
    set_colour(context.get(), palette::paper);
    cairo_paint(context.get());
    for (const Mark& mark : page.marks) {
        cairo_save(context.get());
        std::visit([&](const auto& one) { paint(context.get(), one); }, mark);
        cairo_restore(context.get());
    }
    check(cairo_status(context.get()));
    return surface;
}

std::string png_of(const Surface& surface) {
    std::string bytes;
    const auto append = [](void* out, const unsigned char* data, unsigned int size) {
        static_cast<std::string*>(out)->append(reinterpret_cast<const char*>(data), size);
        return CAIRO_STATUS_SUCCESS;
    };
    check(cairo_surface_write_to_png_stream(surface.get(), append, &bytes));
    return bytes;
}

}  // namespace

double text_width(const Text& text) {
    const Context context = new_context(new_surface(1, 1));
    set_font(context.get(), text);
    cairo_text_extents_t extents{};
    cairo_text_extents(context.get(), text.words.c_str(), &extents);
    return extents.x_advance;
}

std::string to_png(const Image& image) { return png_of(surface_of(image)); }

std::string to_png(const Page& page) { return png_of(surface_of(page)); }

Image to_image(const Page& page) {
    const Surface surface = surface_of(page);
    cairo_surface_flush(surface.get());
    Image image = {
        {}, page.width, page.height, std::vector<std::uint32_t>(static_cast<std::size_t>(page.width) * page.height)};
    std::memcpy(image.pixels.data(), cairo_image_surface_get_data(surface.get()),
                image.pixels.size() * sizeof(std::uint32_t));
    return image;
}

}  // namespace byway::cli
