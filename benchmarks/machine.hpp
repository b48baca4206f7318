// What the figures were measured on.
#pragma once

#include <string>
#include <string_view>

namespace byway::bench {

/// The processor, the system, the compiler and the build type, on one line.
std::string describe_machine();

/// The value of the first "name: value" line in a file such as /proc/cpuinfo, or nothing.
std::string system_field(const char* file, std::string_view name);

}  // namespace byway::bench
