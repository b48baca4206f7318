#include "machine.hpp"

#include <fmt/format.h>

#include <fstream>
#include <thread>

namespace byway::bench {

std::string describe_machine() {
    const std::string processor = system_field("/proc/cpuinfo", "model name");
    return fmt::format("{}, {} cores, {}", processor.empty() ? "Unknown processor" : processor,
                       std::thread::hardware_concurrency(), BYWAY_BUILD_DESCRIPTION);
}

std::string system_field(const char* file, std::string_view name) {
    std::ifstream input(file);
    for (std::string line; std::getline(input, line);) {
        if (line.starts_with(name)) {
            const std::size_t value = line.find_first_not_of(": \t", name.size());
            return value == std::string::npos ? "" : line.substr(value);
        }
    }
    return "";
}

}  // namespace byway::bench
