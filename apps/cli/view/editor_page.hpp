// The editor's page, with a level inside.
#pragma once

#include <string>

#include "view/bundle.hpp"

namespace byway::cli {

/// Throws a FileError if the page's template cannot be found or used.
[[nodiscard]] std::string editor_page(const Bundle& bundle);

}  // namespace byway::cli
