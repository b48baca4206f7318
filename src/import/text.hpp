// Encodings, lines, words and numbers. Nothing here depends on the locale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace byway::detail {

/// Drops a byte order mark, and turns UTF-16 and UTF-32 into UTF-8.
std::string decode_text(std::string bytes);
/// UTF-8 stays as it is. Anything else is taken as Latin-1, which older tools write names in.
std::string as_utf8(std::string_view name);
std::string lower_case(std::string_view text);
/// A piece of a file, made short and printable for a message.
std::string in_quotes(std::string_view text);
std::string printable(std::string_view text, std::size_t most_bytes);

/// The end of a message about an unknown word: the nearest known one if any is near, or else the known ones.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

std::string_view trimmed(std::string_view text);
/// Removes the first word from `text`. It is empty if there is none.
std::string_view take_word(std::string_view& text);

/// Takes the whole word or nothing. A number too large for a double is infinite.
std::optional<double> parse_number(std::string_view word);
/// Takes the whole word or nothing. A number too large for 64 bits becomes the largest that fits.
std::optional<std::int64_t> parse_integer(std::string_view word);

/// The shortest text that reads back as the same number.
std::string number_text(double number);

/// Splits text at LF, CRLF and lone CR.
class Lines {
  public:
    explicit Lines(std::string_view text) : rest_(text) {}

    std::optional<std::string_view> next();
    /// Of the last line taken, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }

  private:
    std::string_view rest_;
    std::size_t number_ = 0;
};

}  // namespace byway::detail
