#include "parser.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <utility>

#include "failure.hpp"
#include "text.hpp"
#include "values.hpp"

namespace byway::cli {
namespace {

std::vector<std::string> flag_names(const CLI::App& command) {
    std::vector<std::string> names;
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& name : option->get_lnames()) {
            names.push_back("--" + name);
        }
    }
    return names;
}

std::vector<std::string> command_names(const CLI::App& app) {
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({})) {
        names.push_back(command->get_name());
    }
    return names;
}

std::string hint_for(const std::string& unknown_word, const CLI::App& command) {
    if (unknown_word.starts_with("--")) {
        return did_you_mean(unknown_word, flag_names(command));
    }
    const bool is_part_of_point = parse_number(split(unknown_word, ",").front()).has_value();
    return is_part_of_point ? " Write a point without spaces, as in --from -3,0,2." : "";
}

/// CLI11 complains of what is missing before what it did not know, which is most often the cause.
std::string explain(const CLI::App& app, const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    const std::vector<std::string> unknown = app.remaining(true);
    if (chosen.empty()) {
        const std::vector<std::string> names = command_names(app);
        const std::string cause = unknown.empty() ? "a command is needed."
                                                  : fmt::format("'{}' is not a command.{}", unknown.front(),
                                                                did_you_mean(unknown.front(), names));
        return fmt::format("{}\nThe commands are {}. See `byway --help`.", cause, joined(names));
    }
    const CLI::App& command = *chosen.front();
    std::string cause = error.what();
    if (!unknown.empty()) {
        const std::string word = unknown.front().substr(0, unknown.front().find('='));
        cause = fmt::format("{} does not take '{}'.{}", command.get_name(), word, hint_for(word, command));
    }
    return fmt::format("{}\nSee `byway {} --help`.", cause, command.get_name());
}

}  // namespace

Flags Flags::under(std::string heading) const {
    Flags flags = *this;
    flags.heading_ = std::move(heading);
    return flags;
}

Flags Flags::only(std::vector<MapKind> kinds) const {
    Flags flags = *this;
    flags.kinds_ = std::move(kinds);
    return flags;
}

void Flags::note_given(const std::string& names) const {
    if (!kinds_.empty()) {
        given_->push_back({std::string(split(names, ",").back()), kinds_});
    }
}

void Flags::add(const Flag& flag, const ValueReader& read) const {
    const auto read_all = [read, *this,
                           name = std::string(split(flag.names, ",").back())](const CLI::results_t& values) {
        note_given(name);
        for (const std::string& value : values) {
            try {
                read(value);
            } catch (const BadValue& wanted) {
                throw CLI::ConversionError(fmt::format("{} needs {}, not '{}'", name, wanted.what(), value));
            }
        }
        return true;
    };
    // Flags that repeat are read as they are met, which keeps their order among each other.
    const bool is_list = flag.repeats && !flag.names.starts_with('-');
    command_->add_option(flag.names, CLI::callback_t(read_all), flag.help)
        ->type_name(flag.value)
        ->required(flag.required)
        ->multi_option_policy(flag.repeats ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::TakeLast)
        ->expected(1, is_list ? -1 : 1)
        ->allow_extra_args(is_list)
        ->trigger_on_parse(flag.repeats && !is_list)
        ->group(heading_);
}

void Flags::add_switch(const std::string& names, const std::string& help, const std::function<void()>& set) const {
    const auto note_and_set = [*this, names, set] {
        note_given(names);
        set();
    };
    command_->add_flag_callback(names, note_and_set, help)->group(heading_);
}

Parser::Parser(const std::string& description, const std::string& footer, const std::string& version)
    : app_(std::make_unique<CLI::App>(description, "byway")) {
    app_->footer(footer);
    app_->set_help_flag("-h,--help", "Show this help");
    app_->set_version_flag("--version", version, "Show the version");
    app_->require_subcommand(1);
    app_->get_formatter()->label("SUBCOMMAND", "COMMAND");
    app_->get_formatter()->label("REQUIRED", "(required)");
}

Parser::~Parser() = default;

Flags Parser::add_command(const std::string& name, const std::string& summary, const std::string& footer,
                          const std::function<void(const GivenFlags&)>& run) {
    CLI::App* command = app_->add_subcommand(name, summary)->group("Commands")->footer(footer);
    command->callback([this, run] { run(given_); });
    return {*command, "Options", given_};
}

void Parser::run(int argument_count, const char* const* arguments) {
    std::vector<const char*> words(arguments, arguments + argument_count);
    // `byway help draw` is `byway draw --help`.
    if (words.size() > 1 && std::string_view(words[1]) == "help") {
        words.erase(words.begin() + 1);
        words.push_back("--help");
    }
    try {
        app_->parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::Success& request) {
        app_->exit(request);
    } catch (const CLI::ParseError& error) {
        throw UsageError(explain(*app_, error));
    }
}

}  // namespace byway::cli
