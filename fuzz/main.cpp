// What libFuzzer calls. It passes over arguments with two dashes, so those are ours:
//
//   --list            prints the targets' names
//   --target=NAME     chooses one
//   --seeds=FOLDER    writes its seeds and its past finds there first
//   --seconds=N       stops after that much processor time
//
// Limits count processor time, so that a busy machine neither cuts a run short nor makes an input look slow.
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>
#include <limits>

#include "mutations.hpp"
#include "seeds.hpp"

namespace {

using namespace byway::fuzz;

constexpr int seconds_for_an_input = 20;

const Target* target = nullptr;
double seconds_to_run = std::numeric_limits<double>::infinity();

double seconds_used() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Empty if it was not given.
std::string option(std::span<char*> arguments, std::string_view prefix) {
    const auto found = std::ranges::find_if(arguments, [&](std::string_view word) { return word.starts_with(prefix); });
    return found != arguments.end() ? *found + prefix.size() : "";
}

void write_inputs(const std::filesystem::path& folder, const std::vector<Input>& inputs) {
    std::filesystem::create_directories(folder);
    for (const Input& input : inputs) {
        std::ofstream(folder / input.name, std::ios::binary) << input.bytes;
    }
}

/// libFuzzer then prints the stack, and keeps the input.
void give_up(int /*signal*/) {
    constexpr std::string_view message = "broken promise: the input takes too long\n";
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
    std::abort();
}

void set_alarm(int seconds) {
    const itimerval timer = {.it_interval = {}, .it_value = {.tv_sec = seconds, .tv_usec = 0}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer chooses these signatures.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* count, char*** words) {
    const std::span arguments(*words, static_cast<std::size_t>(*count));
    target = find_target(option(arguments, "--target="));
    if (target == nullptr) {
        const bool wants_list = std::ranges::count(arguments, std::string_view("--list")) > 0;
        (wants_list ? std::cout : std::cerr << "--target= must name one of these:\n").flush();
        for (const Target& known : targets()) {
            (wants_list ? std::cout : std::cerr) << known.name << '\n';
        }
        std::exit(wants_list ? 0 : 2);
    }
    if (const std::string folder = option(arguments, "--seeds="); !folder.empty()) {
        write_inputs(folder, seeds_of(*target));
        write_inputs(folder, finds_of(*target));
    }
    if (const std::string seconds = option(arguments, "--seconds="); !seconds.empty()) {
        seconds_to_run = std::stod(seconds);
    }
    std::signal(SIGPROF, give_up);
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    set_alarm(seconds_for_an_input);
    target->run({reinterpret_cast<const char*>(data), size});
    set_alarm(0);
    if (seconds_used() > seconds_to_run) {
        // libFuzzer takes this as a request to stop.
        std::raise(SIGUSR1);
    }
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    const std::string input =
        mutated({reinterpret_cast<const char*>(data), size}, target->form, seed, LLVMFuzzerMutate);
    return input.copy(reinterpret_cast<char*>(data), room);
}
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
