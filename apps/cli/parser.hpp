// A narrow front for CLI11, which is slow to compile and so is included only once.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "kinds.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's own name
class App;
}

namespace byway::cli {

/// Takes a flag's value, and may throw a BadValue.
using ValueReader = std::function<void(const std::string&)>;

struct Flag {
    /// Such as "-o,--output", or a bare word for a positional argument.
    std::string names;
    /// What the help calls the value.
    std::string value;
    std::string help;
    bool required = false;
    bool repeats = false;
};

/// Adds flags to one command, under one heading of its help.
class Flags {
  public:
    Flags(CLI::App& command, std::string heading, GivenFlags& given)
        : command_(&command), heading_(std::move(heading)), given_(&given) {}

    [[nodiscard]] Flags under(std::string heading) const;
    /// For flags that only these kinds of map take. Those that are typed are noted, to be checked once the kind is
    /// known.
    [[nodiscard]] Flags only(std::vector<MapKind> kinds) const;
    void add(const Flag& flag, const ValueReader& read) const;
    void add_switch(const std::string& names, const std::string& help, const std::function<void()>& set) const;

  private:
    void note_given(const std::string& names) const;

    CLI::App* command_;
    std::string heading_;
    /// Empty if every kind takes the flags.
    std::vector<MapKind> kinds_;
    GivenFlags* given_;
};

class Parser {
  public:
    Parser(const std::string& description, const std::string& footer, const std::string& version);
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;
    ~Parser();

    /// `run` is called once all of the command's flags have been read.
    Flags add_command(const std::string& name, const std::string& summary, const std::string& footer,
                      const std::function<void(const GivenFlags&)>& run);
    /// Runs the command, or prints the help or the version. Throws a UsageError for a wrong call.
    void run(int argument_count, const char* const* arguments);

  private:
    std::unique_ptr<CLI::App> app_;
    GivenFlags given_;
};

}  // namespace byway::cli
