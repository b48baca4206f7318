#include "import/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <vector>

#include "import/problem.hpp"

namespace byway::detail {
namespace {

std::from_chars_result read_double(std::string_view word, double& number) {
#ifdef __cpp_lib_to_chars
    return std::from_chars(std::to_address(word.begin()), std::to_address(word.end()), number);
#else
    // libc++ lacks that before version 20. strtod would also take hexadecimal numbers, signs and spaces.
    const std::string text(word.substr(0, word.starts_with('+') ? 0 : word.find_first_of("xX \t")));
    char* stop = nullptr;
    number = std::strtod(text.c_str(), &stop);
    return {word.data() + (stop - text.c_str()), stop == text.c_str() ? std::errc::invalid_argument : std::errc()};
#endif
}

using namespace std::string_view_literals;

struct WideEncoding {
    std::string_view mark;
    std::size_t unit_size;
    bool big_endian;
};

/// UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
constexpr std::array<WideEncoding, 4> wide_encodings = {
    {{"\xFF\xFE\0\0"sv, 4, false}, {"\0\0\xFE\xFF"sv, 4, true}, {"\xFF\xFE"sv, 2, false}, {"\xFE\xFF"sv, 2, true}}};

void append_utf8(std::string& text, std::uint32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int tail = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
    text += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i) {
        text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
    }
}

std::string narrow(std::string_view bytes, const WideEncoding& encoding) {
    const std::size_t size = encoding.unit_size;
    if (bytes.size() % size != 0) {
        fail_damaged("the file is cut short in the middle of a UTF-", 8 * size, " character");
    }
    const auto unit_at = [&](std::size_t at) {
        std::uint32_t unit = 0;
        for (std::size_t i = 0; i < size; ++i) {
            unit = (unit << 8) | static_cast<unsigned char>(bytes[at + (encoding.big_endian ? i : size - 1 - i)]);
        }
        return unit;
    };
    std::string text;
    text.reserve(bytes.size() / size);
    for (std::size_t at = 0; at < bytes.size(); at += size) {
        std::uint32_t code = unit_at(at);
        if (code >> 10 == 0x36 && at + size < bytes.size() && unit_at(at + size) >> 10 == 0x37) {
            at += size;
            code = 0x10000 + ((code & 0x3FF) << 10) + (unit_at(at) & 0x3FF);
        }
        const bool is_character = code <= 0x10FFFF && code >> 11 != 0x1B;
        append_utf8(text, is_character ? code : 0xFFFD);
    }
    return text;
}

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

bool is_utf8(std::string_view text) {
    constexpr std::array<std::uint32_t, 5> least_code = {0, 0, 0x80, 0x800, 0x10000};
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<unsigned char>(text[at++]);
        const auto size = static_cast<std::size_t>(std::countl_one(lead));
        if (size == 1 || size > 4) {
            return false;
        }
        std::uint32_t code = lead & (0x7FU >> size);
        for (std::size_t i = 1; i < size; ++i, ++at) {
            if (at == text.size() || !continues_character(text[at])) {
                return false;
            }
            code = (code << 6) | (static_cast<unsigned char>(text[at]) & 0x3FU);
        }
        if (code < least_code[size] || code > 0x10FFFF || code >> 11 == 0x1B) {
            return false;
        }
    }
    return true;
}

/// Counts letters added, dropped, changed, or swapped with a neighbour.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> table((a.size() + 1) * (b.size() + 1));
    const auto cell = [&](std::size_t i, std::size_t j) -> std::size_t& { return table[(i * (b.size() + 1)) + j]; };
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cell(i, j) = i + j;
                continue;
            }
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            cell(i, j) = std::min({cell(i - 1, j) + 1, cell(i, j - 1) + 1, cell(i - 1, j - 1) + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cell(i, j) = std::min(cell(i, j), cell(i - 2, j - 2) + 1);
            }
        }
    }
    return cell(a.size(), b.size());
}

bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

std::string_view without_plus(std::string_view word) {
    return word.size() > 1 && word[0] == '+' && word[1] != '-' ? word.substr(1) : word;
}

}  // namespace

std::string decode_text(std::string bytes) {
    for (const WideEncoding& encoding : wide_encodings) {
        if (bytes.starts_with(encoding.mark)) {
            return narrow(std::string_view(bytes).substr(encoding.mark.size()), encoding);
        }
    }
    // Every text format starts with ASCII, so UTF-16 shows even without a mark.
    if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0 ? bytes[2] : bytes[3]) == 0) {
        return narrow(bytes, {.mark = {}, .unit_size = 2, .big_endian = bytes[0] == 0});
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.erase(0, 3);
    }
    return bytes;
}

std::string as_utf8(std::string_view name) {
    if (is_utf8(name)) {
        return std::string(name);
    }
    std::string text;
    for (const char byte : name) {
        append_utf8(text, static_cast<unsigned char>(byte));
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string printable(std::string_view text, std::size_t most_bytes) {
    std::size_t size = std::min(text.size(), most_bytes);
    while (size > 0 && size < text.size() && continues_character(text[size])) {
        --size;
    }
    std::string shown = as_utf8(text.substr(0, size));
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    return size < text.size() ? shown + "..." : shown;
}

std::string in_quotes(std::string_view text) { return join("'", printable(text, 80), "'"); }

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
    constexpr std::size_t longest_compared = 100;
    constexpr std::size_t most_listed = 24;
    const std::string typed = lower_case(word.substr(0, longest_compared));
    const auto distance = [&](std::string_view name) {
        return edit_distance(typed, lower_case(name.substr(0, longest_compared)));
    };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (nearest == known.end()) {
        return "";
    }
    if (distance(*nearest) <= std::max<std::size_t>(2, std::max(typed.size(), nearest->size()) / 2)) {
        return join("; did you mean ", in_quotes(*nearest), "?");
    }
    std::string text = "; expected one of: ";
    for (std::size_t i = 0; i < std::min(known.size(), most_listed); ++i) {
        text += join(i > 0 ? ", " : "", printable(known[i], longest_compared));
    }
    return known.size() > most_listed ? text + ", ..." : text;
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_space(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_space(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string_view take_word(std::string_view& text) {
    std::size_t first = 0;
    while (first < text.size() && is_space(text[first])) {
        ++first;
    }
    std::size_t end = first;
    while (end < text.size() && !is_space(text[end])) {
        ++end;
    }
    const std::string_view word = text.substr(first, end - first);
    text.remove_prefix(end);
    return word;
}

std::optional<double> parse_number(std::string_view word) {
    word = without_plus(word);
    double number = 0;
    const char* const end = word.data() + word.size();
    const auto [stop, error] = read_double(word, number);
    if (error == std::errc::invalid_argument) {
        return std::nullopt;
    }
    if (stop != end) {
        // Microsoft's C library used to print 1.#QNAN and 1.#INF.
        const bool is_old_nan = *stop == '#' && word.find("1.#") <= 1;
        return is_old_nan ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
    }
    if (error == std::errc::result_out_of_range) {
        const bool is_tiny = word.find('-', 1) != std::string_view::npos;
        return is_tiny ? 0 : std::numeric_limits<double>::infinity();
    }
    return number;
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
    word = without_plus(word);
    std::int64_t number = 0;
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, number);
    if (error == std::errc::invalid_argument || stop != end) {
        return std::nullopt;
    }
    return error == std::errc::result_out_of_range ? std::numeric_limits<std::int64_t>::max() : number;
}

std::string number_text(double number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::optional<std::string_view> Lines::next() {
    if (rest_.empty()) {
        return std::nullopt;
    }
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end] != '\n' && rest_[end] != '\r') {
        ++end;
    }
    const std::string_view line = rest_.substr(0, end);
    rest_.remove_prefix(end);
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    ++number_;
    return line;
}

}  // namespace byway::detail
