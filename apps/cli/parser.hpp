// A narrow front for CLI11, which is slow to compile and so is included only once.
#pragma once

#include <functional>
#include <memory>
#include <string>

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
    Flags(CLI::App& command, std::string heading) : command_(&command), heading_(std::move(heading)) {}

    [[nodiscard]] Flags under(std::string heading) const { return {*command_, std::move(heading)}; }
    void add(const Flag& flag, const ValueReader& read) const;
    void add_switch(const std::string& names, const std::string& help, const std::function<void()>& set) const;

  private:
    CLI::App* command_;
    std::string heading_;
};

class Parser {
  public:
    Parser(const std::string& description, const std::string& footer, const std::string& version);
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;
    ~Parser();

    /// `run` is called once all of the command's flags have been read.
    Flags add_command(const std::string& name, const std::string& summary, const std::string& footer,
                      std::function<void()> run);
    /// Runs the command, or prints the help or the version. Throws a UsageError for a wrong call.
    void run(int argument_count, const char* const* arguments);

  private:
    std::unique_ptr<CLI::App> app_;
};

}  // namespace byway::cli
