#include "run/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace byway::cli {
namespace {

constexpr std::size_t buffer_bytes = 1 << 18;
/// A double takes at most 24 characters.
constexpr std::size_t longest_number = 32;
constexpr std::size_t longest_row = 8 * longest_number;

char* put(char* at, std::string_view text) { return std::ranges::copy(text, at).out; }

/// The shortest text that reads back as the same number, and a comma.
char* put_cell(char* at, auto number) { return put(std::to_chars(at, at + longest_number, number).ptr, ","); }

}  // namespace

TraceWriter::TraceWriter(const OutputFile& output, Space space, std::uint64_t every)
    : draft_(output), is_flat_(space == Space::flat), every_(every), buffer_(buffer_bytes) {
    draft_.append(is_flat_ ? "t,agent,x,y,travel\n" : "t,agent,x,y,z,travel\n");
}

void TraceWriter::record(const Simulation& simulation) {
    const bool is_due = begin_rows(simulation.steps(), simulation.rate());
    for (std::size_t i = 0; is_due && i < simulation.agent_count(); ++i) {
        if (const std::optional<Vec3> position = simulation.crowd().position(simulation.agent(i))) {
            add_row(i, *position, simulation.crowd().travel(simulation.agent(i)));
        }
    }
}

void TraceWriter::record(const JumpSimulation& simulation) {
    const bool is_due = begin_rows(simulation.steps(), simulation.rate());
    for (std::size_t i = 0; is_due && i < simulation.agent_count(); ++i) {
        const JumpAgent agent = simulation.agent(i).value_or(JumpAgent());
        add_row(i, agent.state.position, agent.travel);
    }
}

bool TraceWriter::begin_rows(std::uint64_t step, double rate) {
    draft_.give_up_if_interrupted();
    if (step % every_ != 0) {
        return false;
    }
    time_ = fmt::format("{:.6f},", static_cast<double>(step) / rate);
    return true;
}

void TraceWriter::add_row(std::size_t agent, Vec3 position, Travel travel) {
    if (used_ + longest_row > buffer_.size()) {
        flush();
    }
    char* at = put_cell(put(buffer_.data() + used_, time_), agent);
    at = put_cell(put_cell(at, position.x), position.y);
    at = is_flat_ ? at : put_cell(at, position.z);
    at = put(put(at, name(travel)), "\n");
    used_ = static_cast<std::size_t>(at - buffer_.data());
}

void TraceWriter::flush() { draft_.append({buffer_.data(), std::exchange(used_, 0)}); }

void TraceWriter::finish() {
    flush();
    draft_.finish();
}

}  // namespace byway::cli
