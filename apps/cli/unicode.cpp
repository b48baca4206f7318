#include "unicode.hpp"

#include <array>
#include <bit>
#include <cstddef>

namespace byway::cli {
namespace {

using namespace std::string_view_literals;

constexpr char32_t replacement = 0xFFFD;
constexpr char32_t byte_order_mark = 0xFEFF;
constexpr char32_t no_break_space = 0xA0;

struct WideEncoding {
    std::size_t width;
    bool big_endian;
};

bool is_character(char32_t code) { return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF); }

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned tail = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
    for (unsigned i = tail; i-- > 0;) {
        text += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
    }
}

/// Removes one character from the front of `text`, or one byte that starts none.
char32_t take_utf8(std::string_view& text) {
    constexpr std::array<char32_t, 4> least = {0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) {
        return lead;
    }
    const auto tail = static_cast<std::size_t>(std::countl_one(lead) - 1);
    if (tail == 0 || tail > 3 || tail > text.size()) {
        return replacement;
    }
    char32_t code = lead & (0x3FU >> tail);
    for (std::size_t i = 0; i < tail; ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        if ((byte & 0xC0U) != 0x80) {
            return replacement;
        }
        code = (code << 6U) | (byte & 0x3FU);
    }
    text.remove_prefix(tail);
    return code >= least[tail] && is_character(code) ? code : replacement;
}

char32_t unit_at(std::string_view bytes, WideEncoding encoding) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < encoding.width; ++i) {
        unit = (unit << 8U) | static_cast<unsigned char>(bytes[encoding.big_endian ? i : encoding.width - 1 - i]);
    }
    return unit;
}

char32_t take_wide(std::string_view& bytes, WideEncoding encoding) {
    if (bytes.size() < encoding.width) {
        bytes = {};
        return replacement;
    }
    const char32_t unit = unit_at(bytes, encoding);
    bytes.remove_prefix(encoding.width);
    if ((unit >> 10U) == 0x36 && bytes.size() >= encoding.width && (unit_at(bytes, encoding) >> 10U) == 0x37) {
        const char32_t low = unit_at(bytes, encoding);
        bytes.remove_prefix(encoding.width);
        return 0x10000 + ((unit & 0x3FFU) << 10U) + (low & 0x3FFU);
    }
    return is_character(unit) ? unit : replacement;
}

/// A width of 1 stands for UTF-8.
WideEncoding encoding_of(std::string_view bytes) {
    for (const WideEncoding encoding : {WideEncoding{4, false}, {4, true}, {2, false}, {2, true}}) {
        const char32_t first = bytes.size() >= encoding.width ? unit_at(bytes, encoding) : 0;
        if (first == byte_order_mark || (first > 0 && first < 0x80)) {
            return encoding;
        }
    }
    return {1, false};
}

}  // namespace

std::string decode_text(std::string_view bytes) {
    const WideEncoding encoding = encoding_of(bytes);
    std::string text;
    for (char32_t previous = 0; !bytes.empty();) {
        const char32_t code = encoding.width == 1 ? take_utf8(bytes) : take_wide(bytes, encoding);
        if (code == '\r' || code == '\n') {
            text += previous == '\r' && code == '\n' ? ""sv : "\n"sv;
        } else if (code != byte_order_mark) {
            append_utf8(text, code == no_break_space ? U' ' : code);
        }
        previous = code;
    }
    return text;
}

std::string printable(std::string_view text) {
    std::string clean;
    while (!text.empty()) {
        const char32_t code = take_utf8(text);
        const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
        const bool is_reserved = (code & 0xFFFEU) == 0xFFFE || (code >= 0xFDD0 && code <= 0xFDEF);
        append_utf8(clean, is_control || is_reserved ? replacement : code);
    }
    return clean;
}

}  // namespace byway::cli
