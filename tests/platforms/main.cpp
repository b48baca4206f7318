// Prints a name and a hash for each part of the library's work. `./dev test platforms` compares them across builds.
// It fails if any of them depends on the number of threads. It tries 1, and then 2 to 5 or those in its arguments.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include "run.hpp"

namespace {

std::deque<hashes::Part> hash_everything(int threads) {
    hashes::Run run(threads);
    hashes::hash_meshes(run);
    hashes::hash_crowds(run);
    hashes::hash_grids(run);
    hashes::hash_graphs(run);
    hashes::hash_jump_maps(run);
    return run.parts();
}

std::vector<int> thread_counts(std::span<char*> arguments) {
    if (arguments.empty()) {
        return {2, 3, 4, 5};
    }
    std::vector<int> counts;
    for (const std::string_view argument : arguments) {
        hashes::require(argument.size() == 1 && argument >= "2" && argument <= "9", "each argument is from 2 to 9");
        counts.push_back(argument[0] - '0');
    }
    return counts;
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<int> counts = thread_counts({argv + 1, argv + argc});
    const std::deque<hashes::Part> expected = hash_everything(1);
    for (const hashes::Part& part : expected) {
        std::printf("%s %016" PRIx64 "\n", part.name.c_str(), part.digest.value());
    }

    int status = EXIT_SUCCESS;
    for (const int threads : counts) {
        const std::deque<hashes::Part> parts = hash_everything(threads);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (parts[i].digest.value() != expected[i].digest.value()) {
                std::fprintf(stderr, "byway_hashes: %s differs on %d threads\n", parts[i].name.c_str(), threads);
                status = EXIT_FAILURE;
            }
        }
    }
    return status;
}
