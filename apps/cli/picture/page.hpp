// A finished picture as a list of marks, which either file format can take.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "picture/colour.hpp"

namespace byway::cli {

/// In pixels from the top left.
struct Point {
    double x = 0;
    double y = 0;
};

using Polyline = std::vector<Point>;

struct Image {
    Point corner = {};
    int width = 0;
    int height = 0;
    /// 0xRRGGBB, row by row.
    std::vector<std::uint32_t> pixels;
};

/// Lines with round ends.
struct Strokes {
    std::vector<Polyline> lines;
    Colour colour = {};
    double width = 1;
    double opacity = 1;
    /// The length of a dash and its gap. 0: solid.
    double dash = 0;
};

struct Disc {
    Point centre = {};
    double radius = 0;
    Colour colour = {};
    /// Its height over its width: below 1 for one that lies on the ground and is seen at an angle.
    double squash = 1;
};

struct Text {
    /// The left end of the baseline.
    Point at = {};
    /// Must be `printable`.
    std::string words;
    double size = 0;
    Colour colour = palette::ink;
    bool bold = false;
};

/// Elements of an SVG, such as those that move. A PNG leaves them out.
struct Markup {
    std::string xml;
};

using Mark = std::variant<Image, Strokes, Disc, Text, Markup>;

struct Page {
    int width = 0;
    int height = 0;
    std::string title;
    /// From the back to the front.
    std::vector<Mark> marks;
};

[[nodiscard]] double text_width(const Text& text);

/// The page's marks, painted.
[[nodiscard]] Image to_image(const Page& page);

/// The bytes of a file.
[[nodiscard]] std::string to_png(const Page& page);
[[nodiscard]] std::string to_png(const Image& image);
[[nodiscard]] std::string to_svg(const Page& page);

}  // namespace byway::cli
