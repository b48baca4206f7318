#include "cli/program.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace byway::test {
namespace {

namespace fs = std::filesystem;

std::string for_shell(std::string_view word) {
    std::string text = "'";
    for (const char letter : word) {
        text += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    }
    return text + "'";
}

}  // namespace

testing::AssertionResult says(std::string_view text, std::string_view words) {
    if (text.find(words) != std::string_view::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << '"' << text.substr(0, 2000) << "\" does not say \"" << words << '"';
}

testing::AssertionResult fails(const Outcome& outcome, int status, std::string_view words) {
    if (outcome.status != status || !outcome.out.empty()) {
        return testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.out << outcome.err;
    }
    return says(outcome.err, words);
}

void Program::SetUp() {
    std::string pattern = (fs::temp_directory_path() / "byway-test-XXXXXX").string();
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    root_ = pattern;
    fs::copy(BYWAY_LEVELS, root_ + "/files");
    write("square.obj", square);
}

void Program::TearDown() { fs::remove_all(root_); }

Outcome Program::run(const std::string& arguments, const std::string& before) const {
    const std::string command = "cd " + for_shell(path_of(".")) + " && " + before + " && exec >../out 2>../err " +
                                for_shell(BYWAY_PROGRAM) + " " + arguments;
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("../out"), read("../err")};
}

std::string Program::output_of(const std::string& arguments) const {
    const Outcome outcome = run(arguments);
    if (outcome.status != 0) {
        throw std::runtime_error("byway " + arguments + ": " + outcome.err);
    }
    return outcome.out;
}

std::string Program::path_of(const std::string& name) const { return root_ + "/files/" + name; }

void Program::write(const std::string& name, std::string_view bytes) const {
    std::ofstream(path_of(name), std::ios::binary) << bytes;
}

std::string Program::read(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path_of(name), std::ios::binary).rdbuf();
    return bytes.str();
}

Words Program::files() const {
    Words names;
    for (const fs::directory_entry& entry : fs::directory_iterator(path_of("."))) {
        names.push_back(entry.path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace byway::test
