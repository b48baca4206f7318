// Chooses benchmarks by the command line, and runs them.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <exception>
#include <iostream>
#include <set>
#include <string>
#include <vector>

#include "groups.hpp"
#include "memory.hpp"
#include "report.hpp"

namespace byway::bench {
namespace {

struct Call {
    std::vector<std::string> names;
    Options options;
    bool json = false;
    bool list = false;
    std::string memory_job;
};

std::set<std::string> known_names(const std::vector<Group>& groups) {
    std::set<std::string> names;
    for (const Group& group : groups) {
        names.insert(group.name);
        for (const Benchmark& benchmark : group.benchmarks) {
            names.insert(benchmark.name);
        }
    }
    return names;
}

void declare_arguments(CLI::App& app, Call& call, const std::vector<Group>& groups) {
    app.add_option("names", call.names, "Groups or single benchmarks, such as bake or bake.km; by default all")
        ->check(CLI::IsMember(known_names(groups)).description(""));
    app.add_flag("--list", call.list, "Print the names of the benchmarks, and run none");
    app.add_flag("--json", call.json, "Print one JSON object a line, instead of a table");
    app.add_flag("--ours-only", call.options.ours_only, "Leave the peer out");
    app.add_option("--repeat", call.options.repeat, "Run each side this many times; by default three or more")
        ->check(CLI::Range(1, 1000000));
    app.add_option("--tile", call.options.tile, "Byway's tile size, in world units")->check(CLI::Range(0.0, 1e6));
    app.add_option("--memory-job", call.memory_job)->group("");
}

/// Leaves only the benchmarks that were asked for. "a.b" brings its parts, "a.b.c", with it.
void keep_named(std::vector<Group>& groups, const std::vector<std::string>& names) {
    const auto named = [&](const std::string& name) {
        const auto covers = [&](const std::string& asked) { return name == asked || name.starts_with(asked + "."); };
        return names.empty() || std::ranges::any_of(names, covers);
    };
    for (Group& group : groups) {
        if (!named(group.name)) {
            std::erase_if(group.benchmarks, [&](const Benchmark& benchmark) { return !named(benchmark.name); });
        }
    }
    std::erase_if(groups, [](const Group& group) { return group.benchmarks.empty(); });
}

/// Returns false if it failed.
bool run_benchmark(const Group& group, const Benchmark& benchmark, const Call& call) {
    try {
        const Measurement measurement = benchmark.run(call.options);
        if (call.json) {
            print_json(benchmark.name, measurement);
        } else {
            print_row(group, benchmark.name, measurement);
        }
    } catch (const Skipped& reason) {
        if (call.json) {
            std::cerr << benchmark.name << " skipped: " << reason.what() << '\n';
        } else {
            print_remark(benchmark.name, std::string("skipped: ") + reason.what());
        }
    } catch (const std::exception& error) {
        std::cerr << benchmark.name << " failed: " << error.what() << '\n';
        return false;
    }
    return true;
}

int run_benchmarks(const std::vector<Group>& groups, const Call& call) {
    bool succeeded = true;
    for (const Group& group : groups) {
        if (!call.json) {
            print_heading(group);
        }
        for (const Benchmark& benchmark : group.benchmarks) {
            succeeded &= run_benchmark(group, benchmark, call);
        }
    }
    return succeeded ? 0 : 1;
}

void list_benchmarks(const std::vector<Group>& groups) {
    for (const Group& group : groups) {
        for (const Benchmark& benchmark : group.benchmarks) {
            std::cout << benchmark.name << '\n';
        }
    }
}

const MemoryJob& find_memory_job(const std::vector<Group>& groups, const std::string& name) {
    for (const Group& group : groups) {
        const auto job = std::ranges::find(group.memory_jobs, name, &MemoryJob::name);
        if (job != group.memory_jobs.end()) {
            return *job;
        }
    }
    throw std::invalid_argument("no memory job is named " + name);
}

int run(int argc, char** argv) {
    std::vector<Group> groups = all_groups();
    CLI::App app("Measures Byway beside its peers. Levels are read from $BYWAY_DATA, or from ../shared/data.");
    Call call;
    declare_arguments(app, call, groups);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    keep_named(groups, call.names);
    if (!call.memory_job.empty()) {
        run_memory_job(find_memory_job(groups, call.memory_job), call.options);
    } else if (call.list) {
        list_benchmarks(groups);
    } else {
        return run_benchmarks(groups, call);
    }
    return 0;
}

}  // namespace
}  // namespace byway::bench

int main(int argc, char** argv) {
    try {
        return byway::bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "byway_bench: " << error.what() << '\n';
        return 1;
    }
}
