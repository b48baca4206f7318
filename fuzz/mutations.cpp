#include "mutations.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <random>

#include "sealing.hpp"

namespace byway::fuzz {
namespace {

constexpr std::size_t nowhere = std::string::npos;
constexpr std::string_view digits = "0123456789";

/// Numbers at which a check or a conversion tends to fail.
constexpr auto edge_texts = std::to_array<std::string_view>({"0",
                                                             "-1",
                                                             "1",
                                                             "2",
                                                             "3",
                                                             "0.5",
                                                             "0.001",
                                                             "1e-9",
                                                             "1e-30",
                                                             "5e-324",
                                                             "64",
                                                             "255",
                                                             "1000",
                                                             "65536",
                                                             "1048576",
                                                             "99999999",
                                                             "1e12",
                                                             "-1e12",
                                                             "1e30",
                                                             "3e38",
                                                             "1e308",
                                                             "-1e308",
                                                             "2147483647",
                                                             "-2147483648",
                                                             "4294967295",
                                                             "4294967296",
                                                             "9223372036854775807",
                                                             "18446744073709551615",
                                                             "null",
                                                             "[]"});
constexpr std::array edge_reals = {0.0,
                                   -1.0,
                                   1e-300,
                                   1e-30,
                                   1e-9,
                                   1e-3,
                                   1e3,
                                   1e6,
                                   1e9,
                                   -1e9,
                                   1e12,
                                   1e30,
                                   -3e38,
                                   1e300,
                                   std::numeric_limits<double>::infinity(),
                                   std::numeric_limits<double>::quiet_NaN()};
constexpr auto edge_integers = std::to_array<std::int32_t>(
    {0, 1, 2, -1, -2, 255, 4096, 1 << 20, 1 << 27, -(1 << 27), 1 << 30, INT32_MAX, INT32_MIN});

class Mutator {
  public:
    Mutator(std::uint32_t seed, MutateBytes mutate_bytes) : dice_(seed), mutate_bytes_(mutate_bytes) {}

    void change_chunks(std::string& file) {
        std::vector<Chunk> chunks = chunks_of(file);
        if (chunks.empty() || below(50) == 0) {
            change_bytes(file);
            return;
        }
        const auto chosen = chunks.begin() + static_cast<std::ptrdiff_t>(below(chunks.size()));
        switch (below(20)) {
            case 0:
                chunks.erase(chosen);
                break;
            case 1:
                chunks.insert(chosen, Chunk(any_of(chunks)));
                break;
            default:
                change_fields(chosen->body);
        }
        file = file_of(chunks);
    }

    void change_fields(std::string& bytes) {
        switch (below(8)) {
            case 0:
                change_number<double>(bytes, [&](double /*old*/) { return any_of(edge_reals); });
                break;
            case 1:
                change_number<float>(bytes, [&](float old) { return below(2) == 0 ? old * 1e6F : -3e38F; });
                break;
            case 2:
                change_number<std::int32_t>(bytes, [&](std::int32_t /*old*/) { return any_of(edge_integers); });
                break;
            case 3:
                change_real(bytes);
                break;
            case 4:
                change_number<std::uint8_t>(bytes, [&](std::uint8_t /*old*/) { return below(6); });
                break;
            default:
                change_bytes(bytes);
        }
    }

    void change_text(std::string& text) {
        switch (below(8)) {
            case 0:
            case 1:
                replace(text, any_number(text), any_of(edge_texts));
                break;
            case 2:
                replace(text, any_number(text), any_number(text));
                break;
            case 3:
                replace(text, any_word(text), any_word(text));
                break;
            case 4:
                replace(text, any_part(text), any_part(text));
                break;
            case 5:
                repeat_or_drop(text, any_part(text));
                break;
            default:
                change_bytes(text);
        }
    }

  private:
    std::size_t below(std::size_t count) { return count > 0 ? dice_() % count : 0; }

    template <typename Items>
    Items::const_reference any_of(const Items& items) {
        return items[below(items.size())];
    }

    void change_bytes(std::string& bytes) {
        const std::size_t size = bytes.size();
        bytes.resize(size + 64);
        bytes.resize(mutate_bytes_(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
    }

    template <typename Number, typename Change>
    void change_number(std::string& bytes, const Change& change) {
        if (bytes.size() >= sizeof(Number)) {
            char* place = &bytes[below(bytes.size() - sizeof(Number) + 1)];
            Number number = 0;
            std::memcpy(&number, place, sizeof number);
            number = static_cast<Number>(change(number));
            std::memcpy(place, &number, sizeof number);
        }
    }

    /// Fields are not aligned, so it looks for bytes that read as an everyday number.
    void change_real(std::string& bytes) {
        bool is_found = false;
        for (int tries = 0; tries < 100 && !is_found; ++tries) {
            change_number<double>(bytes, [&](double old) {
                is_found = std::abs(old) > 1e-3 && std::abs(old) < 1e6;
                return is_found ? any_of(std::array{any_of(edge_reals), old * 2, old / 2, -old}) : old;
            });
        }
    }

    /// The parts that these give are empty if none was found.
    std::string_view any_number(std::string_view text) {
        const std::size_t digit = std::min(text.find_first_of(digits, below(text.size())), text.size());
        const std::size_t first = digit == text.size() ? digit : text.find_last_not_of("0123456789.-", digit) + 1;
        return text.substr(first, text.find_first_not_of("0123456789.e", digit) - first);
    }

    std::string_view any_word(std::string_view text) {
        constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
        const std::size_t letter = std::min(text.find_first_of(letters, below(text.size())), text.size());
        const std::size_t first = letter == text.size() ? letter : text.find_last_not_of(letters, letter) + 1;
        return text.substr(first, text.find_first_not_of(letters, letter) - first);
    }

    /// A list or an object of JSON, or else a line.
    std::string_view any_part(std::string_view text) {
        const std::size_t start = below(text.size());
        const std::size_t first = text.find_first_of("[{", start);
        int depth = 0;
        for (std::size_t at = first; at != nowhere; at = text.find_first_of("[]{}", at + 1)) {
            depth += text[at] == '[' || text[at] == '{' ? 1 : -1;
            if (depth == 0) {
                return text.substr(first, at + 1 - first);
            }
        }
        const std::size_t line = std::min(text.find('\n', start), text.size());
        return text.substr(line, text.find('\n', line + 1) - line);
    }

    static void replace(std::string& text, std::string_view part, std::string_view other) {
        text.replace(static_cast<std::size_t>(part.data() - text.data()), part.size(), std::string(other));
    }

    void repeat_or_drop(std::string& text, std::string_view part) {
        const bool is_line = part.starts_with('\n');
        const std::string twice = std::string(part) + (is_line ? "" : ",") + std::string(part);
        const std::string_view nothing = is_line ? "" : "{}";
        replace(text, part, below(2) == 0 ? std::string_view(twice) : nothing);
    }

    std::minstd_rand dice_;
    MutateBytes mutate_bytes_;
};

}  // namespace

std::string mutated(std::string input, Form form, std::uint32_t seed, MutateBytes mutate_bytes) {
    Mutator mutator(seed, mutate_bytes);
    switch (form) {
        case Form::chunks:
            mutator.change_chunks(input);
            break;
        case Form::binary:
            mutator.change_fields(input);
            break;
        case Form::text:
            mutator.change_text(input);
            break;
    }
    return input;
}

}  // namespace byway::fuzz
