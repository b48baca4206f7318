// The few things that differ between operating systems.
#pragma once

#include <cstdio>
#include <filesystem>
#include <utility>
#include <vector>

namespace byway::cli {

[[nodiscard]] bool is_terminal(std::FILE* stream);

/// Returns false, and sets `errno`, if the data may not have reached the disk.
[[nodiscard]] bool flush_to_disk(std::FILE* stream);

/// Where this program is, with links followed. Empty if the system does not say.
[[nodiscard]] std::filesystem::path program_folder();

/// Holds back Ctrl-C and its kin while it lives, and then lets them end the program.
class DeferredSignals {
  public:
    DeferredSignals();
    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;
    ~DeferredSignals();

    /// Whether one is being held back.
    [[nodiscard]] static bool is_pending();

  private:
    std::vector<std::pair<int, void (*)(int)>> old_handlers_;
};

}  // namespace byway::cli
