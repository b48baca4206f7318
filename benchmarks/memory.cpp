#include "memory.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <new>
#include <stdexcept>
#include <string>

#include "machine.hpp"

namespace byway::bench {

Allocator counting_into(std::size_t& bytes) {
    return {.allocate =
                [](std::size_t size, std::size_t alignment, void* user) {
                    *static_cast<std::size_t*>(user) += size;
                    return operator new(size, std::align_val_t(alignment));
                },
            .release =
                [](void* memory, std::size_t size, std::size_t alignment, void* user) {
                    *static_cast<std::size_t*>(user) -= size;
                    operator delete(memory, std::align_val_t(alignment));
                },
            .user = &bytes};
}

double peak_memory_of(std::string_view job, const Options& options) {
    if (!std::filesystem::exists("/proc/self/exe")) {
        throw Skipped("memory is only measured on Linux");
    }
    // The shell's parent is this program, and naming it so leaves no path to quote.
    const std::string command = fmt::format("/proc/$PPID/exe --memory-job {} --tile {}", job, options.tile);
    std::FILE* output = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor): it holds no user's text
    if (output == nullptr) {
        throw std::runtime_error("cannot start a process");
    }
    std::array<char, 64> line = {};
    const bool answered = std::fgets(line.data(), line.size(), output) != nullptr;
    if (pclose(output) != 0 || !answered) {
        throw std::runtime_error(fmt::format("the process for {} failed", job));
    }
    return std::stod(line.data());
}

void run_memory_job(const MemoryJob& job, const Options& options) {
    job.run(options);
    // Not getrusage, whose figure starts from the size of the parent.
    const double kibibytes = std::stod(system_field("/proc/self/status", "VmHWM"));
    fmt::print("{}\n", kibibytes * 1024 / 1e6);
}

}  // namespace byway::bench
