#include <fmt/core.h>

#include <chrono>

#include "body.hpp"
#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "commands/picture_flags.hpp"
#include "failure.hpp"
#include "files.hpp"
#include "picture/side_chart.hpp"
#include "report.hpp"
#include "run/animation.hpp"
#include "run/still.hpp"
#include "run/trace.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway sim market.json --picture market.svg
  byway sim market.json --seconds 4 --picture trails.png --view top
  byway sim market.json --trace market.csv --every 6 --json

The scene file gives the agents, the script, the rate and the seconds.)";

constexpr std::int64_t most_steps = 100'000'000;

struct SimRequest {
    InputRequest input;
    std::optional<std::filesystem::path> trace;
    std::uint64_t every = 1;
    std::optional<double> seconds;
    bool has_picture = false;
    PictureRequest picture;
    bool json = false;
};

struct Outputs {
    std::optional<OutputFile> trace;
    std::optional<OutputFile> picture;
};

Outputs check_outputs(const SimRequest& request) {
    Outputs outputs;
    if (request.trace) {
        outputs.trace.emplace(*request.trace, request.input.file);
        // This keeps a slip of the hand from overwriting a level.
        if (extension_of(*request.trace) != ".csv") {
            throw UsageError(request.trace->string() + ": a trace's name must end in .csv");
        }
    }
    if (request.has_picture) {
        check_call(request.picture);
        outputs.picture.emplace(request.picture.output, request.input.file);
    }
    return outputs;
}

Source read_scene(const SimRequest& request, const GivenFlags& given) {
    if (extension_of(request.input.file) != ".json") {
        throw FileError(
            request.input.file,
            "sim needs a scene file (.json) with 'agents', and runs them on its mesh; a scene can name a model");
    }
    if (request.input.kind != MapKind::jump) {
        require_mesh(request.input.kind.value_or(MapKind::mesh), request.input, "sim");
    }
    return read_source(request.input, given, true);
}

Input load_scene(const SimRequest& request, Source source) {
    require_mesh(source.kind, request.input, "sim");
    Input input = start_input(std::move(source), request.input);
    check_space(request.picture, input.space());
    finish_input(input, request.input, Purpose::look);
    return input;
}

std::uint64_t steps_for(const SimRequest& request, const auto& simulation) {
    if (!request.seconds) {
        return simulation.planned_steps();
    }
    const double steps = std::round(*request.seconds * simulation.rate());
    if (steps > most_steps) {
        throw UsageError(fmt::format("--seconds asks for more than {} steps, which is the limit", most_steps));
    }
    return static_cast<std::uint64_t>(steps);
}

Recording start_recording(const PictureRequest& picture, const Input& input, const Simulation& simulation) {
    if (picture.is_svg() && simulation.agent_count() > most_animated_agents) {
        throw FileError(picture.output, fmt::format("an animation can have at most {} agents, and the scene has {}; a "
                                                    ".png can have any number",
                                                    most_animated_agents, simulation.agent_count()));
    }
    return {simulation, axes_of(picture, input), picture.is_svg() ? most_animated_key_frames : most_still_key_frames,
            picture.output};
}

/// Returns the seconds that the steps alone took.
double run_steps(const SimRequest& request, const Input& input, const Outputs& outputs, Simulation& simulation,
                 std::optional<Recording>& recording) {
    const std::uint64_t steps = steps_for(request, simulation);
    ThreadPool pool(request.input.threads.value_or(input.level->threads()));
    TroubleWatch watch(simulation, input.file);
    std::optional<TraceWriter> trace;
    if (outputs.trace) {
        trace.emplace(*outputs.trace, input.space(), request.every);
    }
    const auto record = [&] {
        if (trace) {
            trace->record(simulation);
        }
        if (recording) {
            recording->record(simulation);
        }
    };
    std::chrono::duration<double> stepping{0};
    record();
    while (simulation.steps() < steps) {
        const auto start = std::chrono::steady_clock::now();
        if (const Result<> stepped = simulation.step(pool.jobs()); !stepped) {
            throw FileError(stepped.error().message());
        }
        stepping += std::chrono::steady_clock::now() - start;
        watch.after_step();
        record();
    }
    watch.at_end();
    if (trace) {
        trace->finish();
    }
    return stepping.count();
}

/// Returns what to tell the user.
std::string draw_run(const PictureRequest& picture, const OutputFile& output, const Input& input,
                     const Simulation& simulation, const Recording& recording, const RunSummary& summary) {
    if (const std::optional<double> error = recording.coarse_error()) {
        warn(picture.output, fmt::format("to fit the limit on key frames, bodies are drawn up to {:g} of their radius "
                                         "from their places; fewer --seconds would be truer",
                                         *error));
    }
    const NavMesh& last = simulation.mesh();
    Subject subject = subject_of(picture, input, picture.is_svg() ? recording.lasting_mesh(last) : last);
    subject.model.action = recording.bounds();
    const PictureOptions options = options_for(picture, subject, input.file);
    subject.subtitle =
        fmt::format("{} · at the end {}{}", summary.extent(), summary.ending(), view_text(options, subject.axes));
    const std::string note = framing_note(picture, options, subject.axes);
    output.write(picture.is_svg() ? to_svg(compose_animation(std::move(subject), options, recording, simulation))
                                  : to_png(compose_still(subject, options, recording, simulation)));
    return fmt::format("Drew {} ({} x {})\n{}", picture.output.string(), options.width, options.height, note);
}

void require_agents(std::size_t count, const std::filesystem::path& file) {
    if (count == 0) {
        throw FileError(file,
                        R"(there are no agents to run; add some, such as "agents": [{"position": ..., "goal": ...}])");
    }
}

/// A side scene's picture is a still of the agents' trails, in either format.
std::string draw_trails(const SimRequest& request, const OutputFile& output, const JumpMap& map, Subject subject) {
    subject.title = title_of(request.picture, request.input.file);
    subject.route_label = "Trails";
    const Page page = compose_side(map, subject, view_of(request.picture, subject), false);
    output.write(request.picture.is_svg() ? to_svg(page) : to_png(page));
    return fmt::format("Drew {} ({} x {})\n", request.picture.output.string(), page.width, page.height);
}

void run_side_scene(const SimRequest& request, const Outputs& outputs, const Level& level) {
    if (request.input.body.rate) {
        throw UsageError("sim runs at the scene's own rate, so it takes no --rate");
    }
    check_space(request.picture, Space::flat);
    ThreadPool pool(request.input.threads.value_or(level.threads()));
    const JumpBody body = body_for(level, request.input, value_of(level.make_jump_map()).def().rate);
    JumpSimulation simulation = value_of(JumpSimulation::start(level, body, pool.jobs()));
    require_agents(simulation.agent_count(), request.input.file);
    std::optional<TraceWriter> trace;
    if (outputs.trace) {
        trace.emplace(*outputs.trace, Space::flat, request.every).record(simulation);
    }
    Trails trails(axes_of(request.picture, Space::flat, false));
    std::chrono::duration<double> stepping{0};
    for (const std::uint64_t steps = steps_for(request, simulation); simulation.steps() < steps;) {
        const auto start = std::chrono::steady_clock::now();
        if (const Result<> stepped = simulation.step(); !stepped) {
            throw FileError(stepped.error().message());
        }
        stepping += std::chrono::steady_clock::now() - start;
        if (trace) {
            trace->record(simulation);
        }
        if (outputs.picture) {
            trails.record(simulation);
        }
    }
    if (trace) {
        trace->finish();
    }
    warn_of_trouble(simulation, request.input.file);
    const RunSummary summary(simulation, stepping.count());
    Subject subject = trails.subject();
    subject.subtitle = fmt::format("{} · at the end {}", summary.extent(), summary.ending());
    const std::string drawn =
        outputs.picture ? draw_trails(request, *outputs.picture, simulation.map(), std::move(subject)) : "";
    std::fputs((request.json ? sim_json(summary) : sim_text(summary) + drawn).c_str(), stdout);
}

void run(SimRequest request, const GivenFlags& given) {
    const Outputs outputs = check_outputs(request);
    Source source = read_scene(request, given);
    request.picture = with_view(request.picture, source.level);
    if (source.kind == MapKind::jump && source.level) {
        run_side_scene(request, outputs, *source.level);
        return;
    }
    const Input input = load_scene(request, std::move(source));
    Simulation simulation = value_of(Simulation::start(*input.level, input.mesh));
    require_agents(simulation.agent_count(), input.file);
    std::optional<Recording> recording;
    if (outputs.picture) {
        recording = start_recording(request.picture, input, simulation);
    }
    const double seconds = run_steps(request, input, outputs, simulation, recording);
    const RunSummary summary(simulation, seconds);
    const std::string drawn =
        recording ? draw_run(request.picture, *outputs.picture, input, simulation, *recording, summary) : "";
    std::fputs((request.json ? sim_json(summary) : sim_text(summary) + drawn).c_str(), stdout);
}

}  // namespace

void add_sim_command(Parser& parser) {
    const auto request = std::make_shared<SimRequest>();
    const Flags flags = parser.add_command("sim", "Run a scene's agents, and trace or animate them", examples,
                                           [request](const GivenFlags& given) { run(*request, given); });
    flags.add({"--trace", "FILE", "Write where each agent was to a .csv file"},
              [request](const std::string& text) { request->trace = text; });
    flags.add({"--every", "N", "Trace only every Nth step [1]"}, [request](const std::string& text) {
        request->every = static_cast<std::uint64_t>(read_whole(text, 1, most_steps));
    });
    flags.add({"--picture", "FILE", "Write an animation (.svg), or the trails and the end of the run (.png)"},
              [request](const std::string& text) {
                  request->has_picture = true;
                  request->picture.output = text;
              });
    flags.add({"--seconds", "TIME", "How long to run [the scene's seconds]"},
              [request](const std::string& text) { request->seconds = read_between(text, 0, most_steps); });
    flags.add_switch("--json", "Print one JSON object", [request] { request->json = true; });
    add_picture_flags(flags, request->picture);
    add_input_flags(flags, request->input, "A scene file (.json) with agents");
}

}  // namespace byway::cli
