// What the editor is given: a level as files in memory.
#pragma once

#include <string>

#include "source.hpp"

namespace byway::cli {

struct Bundle {
    /// Of the file to open.
    std::string name;
    FileSet files;
};

/// A scene file with the flags written into it, unless the input is a .mesh or a .byway. It fails as `info` would.
[[nodiscard]] Bundle bundle_of(const InputRequest& request, const GivenFlags& given);

}  // namespace byway::cli
