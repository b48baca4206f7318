#include "system.hpp"

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace byway::cli {
namespace {

#ifdef _WIN32
constexpr std::array ending_signals = {SIGINT, SIGTERM};
#else
constexpr std::array ending_signals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ};
#endif

volatile std::sig_atomic_t pending_signal = 0;

void remember(int signal) { pending_signal = signal; }

}  // namespace

#ifdef _WIN32
bool is_terminal(std::FILE* stream) { return _isatty(_fileno(stream)) != 0; }

bool flush_to_disk(std::FILE* stream) { return std::fflush(stream) == 0 && _commit(_fileno(stream)) == 0; }
#else
bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool flush_to_disk(std::FILE* stream) { return std::fflush(stream) == 0 && fsync(fileno(stream)) == 0; }
#endif

std::filesystem::path program_folder() {
#ifdef _WIN32
    char* name = nullptr;
    const std::filesystem::path program = _get_pgmptr(&name) == 0 ? name : "";
#elif defined(__APPLE__)
    std::array<char, 4096> name = {};
    std::uint32_t size = name.size();
    const std::filesystem::path program = _NSGetExecutablePath(name.data(), &size) == 0 ? name.data() : "";
#else
    const std::filesystem::path program = "/proc/self/exe";
#endif
    std::error_code error;
    return std::filesystem::canonical(program, error).parent_path();
}

DeferredSignals::DeferredSignals() {
    for (const int signal : ending_signals) {
        old_handlers_.emplace_back(signal, std::signal(signal, remember));
        // Under nohup, say, it must not end a long run.
        if (old_handlers_.back().second == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
}

bool DeferredSignals::is_pending() { return pending_signal != 0; }

DeferredSignals::~DeferredSignals() {
    for (const auto& [signal, handler] : old_handlers_) {
        std::signal(signal, handler);
    }
    if (const int signal = pending_signal; signal != 0) {
        pending_signal = 0;
        std::raise(signal);
    }
}

}  // namespace byway::cli
