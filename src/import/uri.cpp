#include "import/uri.hpp"

#include <array>
#include <charconv>
#include <cstdint>

#include "import/problem.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

constexpr std::uint8_t no_digit = 0xFF;

constexpr std::array<std::uint8_t, 256> base64_digits = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> digits{};
    digits.fill(no_digit);
    for (std::size_t i = 0; i < alphabet.size(); ++i) {
        digits[static_cast<unsigned char>(alphabet[i])] = static_cast<std::uint8_t>(i);
    }
    digits['-'] = digits['+'];
    digits['_'] = digits['/'];
    return digits;
}();

}  // namespace

std::string decode_base64(std::string_view text) {
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    std::uint32_t bits = 0;
    int bit_count = 0;
    for (const char letter : text.substr(0, text.find('='))) {
        const std::uint8_t digit = base64_digits[static_cast<unsigned char>(letter)];
        if (digit == no_digit) {
            if (!trimmed({&letter, 1}).empty()) {
                fail_damaged(in_quotes({&letter, 1}), " is not a base64 digit");
            }
            continue;
        }
        bits = (bits << 6) | digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes += static_cast<char>(bits >> bit_count);
        }
    }
    return bytes;
}

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    decoded.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        if (text[i] == '%' && i + 2 < text.size() &&
            std::from_chars(&text[i + 1], &text[i] + 3, byte, 16).ptr == &text[i] + 3) {
            decoded += static_cast<char>(byte);
            i += 2;
        } else {
            decoded += text[i];
        }
    }
    return decoded;
}

std::string percent_encoded(std::string_view text) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string encoded;
    for (const unsigned char byte : text) {
        encoded += {'%', digits[byte / 16], digits[byte % 16]};
    }
    return encoded;
}

bool is_remote(std::string_view uri) {
    const std::size_t colon = uri.find(':');
    const bool has_scheme = colon != std::string_view::npos && colon > 1 && colon < uri.find_first_of("/\\");
    return has_scheme || (uri.size() > 2 && uri.find_first_not_of("/\\") >= 2);
}

std::string decode_data_uri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) {
        fail_damaged("the data URI has no comma");
    }
    std::string data = percent_decoded(uri.substr(comma + 1));
    return uri.substr(0, comma).ends_with(";base64") ? decode_base64(data) : std::move(data);
}

}  // namespace byway::detail
