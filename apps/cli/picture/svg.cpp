// Cairo's own SVG output turns text into outlines, which cannot be searched or edited.
#include "picture/svg.hpp"

#include <fmt/core.h>

#include <string_view>

namespace byway::cli {
namespace {

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            bits = (bits << 8U) | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += i <= group.size() ? digits[(bits >> (18 - 6 * i)) & 0x3FU] : '=';
        }
    }
    return text;
}

std::string element(const Image& image) {
    return fmt::format(R"(<image x="{}" y="{}" width="{}" height="{}" xlink:href="data:image/png;base64,{}"/>)",
                       image.corner.x, image.corner.y, image.width, image.height, base64(to_png(image)));
}

std::string element(const Strokes& strokes) {
    std::string xml = fmt::format(R"(<path fill="none" stroke="{}" stroke-width="{:.2f}" stroke-opacity="{}")",
                                  css(strokes.colour), strokes.width, strokes.opacity);
    if (strokes.dash > 0) {
        xml += fmt::format(R"( stroke-dasharray="{:.1f} {:.1f}")", 0.4 * strokes.dash, 0.6 * strokes.dash);
    }
    return xml + fmt::format(R"( d="{}"/>)", path_data(strokes.lines));
}

std::string element(const Disc& disc) {
    return fmt::format(R"(<ellipse cx="{:.1f}" cy="{:.1f}" rx="{:.1f}" ry="{:.1f}" fill="{}"/>)", disc.centre.x,
                       disc.centre.y, disc.radius, disc.radius * disc.squash, css(disc.colour));
}

std::string element(const Text& text) {
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" fill="{}"{}>{}</text>)", text.at.x, text.at.y,
                       text.size, css(text.colour), text.bold ? R"( font-weight="bold")" : "", escaped(text.words));
}

const std::string& element(const Markup& markup) { return markup.xml; }

}  // namespace

std::string escaped(std::string_view text) {
    std::string xml;
    for (const char letter : text) {
        if (letter == '&') {
            xml += "&amp;";
        } else if (letter == '<') {
            xml += "&lt;";
        } else if (letter == '>') {
            xml += "&gt;";
        } else {
            xml += letter;
        }
    }
    return xml;
}

std::string css(Colour colour) { return fmt::format("#{:06x}", colour.hex()); }

std::string path_data(const std::vector<Polyline>& lines) {
    std::string data;
    for (const Polyline& line : lines) {
        for (std::size_t i = 0; i < line.size(); ++i) {
            data += fmt::format("{}{:.1f} {:.1f}", i == 0 ? 'M' : 'L', line[i].x, line[i].y);
        }
    }
    return data;
}

std::string to_svg(const Page& page) {
    std::string xml = fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}" height="{1}"
     viewBox="0 0 {0} {1}" font-family="sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>{2}</title>
<rect width="{0}" height="{1}" fill="{3}"/>
)",
        page.width, page.height, escaped(page.title), css(palette::paper));
    for (const Mark& mark : page.marks) {
        xml += std::visit([](const auto& one) { return element(one); }, mark) + '\n';
    }
    return xml + "</svg>\n";
}

}  // namespace byway::cli
