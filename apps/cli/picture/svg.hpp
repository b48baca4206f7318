// Pieces of SVG, for those who write `Markup`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "picture/page.hpp"

namespace byway::cli {

/// For the content of an element, not for an attribute. The text must be `printable`.
[[nodiscard]] std::string escaped(std::string_view text);
[[nodiscard]] std::string css(Colour colour);
/// The `d` of a path.
[[nodiscard]] std::string path_data(const std::vector<Polyline>& lines);

}  // namespace byway::cli
