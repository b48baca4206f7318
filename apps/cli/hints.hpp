// The library's advice knows nothing of the command line.
#pragma once

#include <string>
#include <string_view>

namespace byway::cli {

/// A message, with the flag that follows each piece of advice in it.
[[nodiscard]] std::string with_flags(std::string_view message);

}  // namespace byway::cli
