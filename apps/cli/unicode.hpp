// Text from files and file names, which can be in any encoding or none.
#pragma once

#include <string>
#include <string_view>

namespace byway::cli {

/// The bytes of a text file as UTF-8, without a byte order mark. UTF-16 and UTF-32 are known by their mark, or by the
/// zero bytes of their first character. Lines end in a line feed, and no-break spaces become spaces.
[[nodiscard]] std::string decode_text(std::string_view bytes);

/// Valid UTF-8 that XML allows and a terminal only shows: control characters and stray bytes become U+FFFD.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace byway::cli
