// The fields that are not simply copied from C to C++: callbacks, whose arguments differ, and a matrix.
#include "twins.hpp"

namespace byway::c {
namespace {

/// The C++ side gets a copy of the C struct as its user pointer.
template <typename C>
const C& c_side(void* user) {
    return *static_cast<const C*>(user);
}

template <typename C>
void adapt_spot_test(Reader& reader, const C& c, SpotTest& test) {
    if (c.test != nullptr) {
        test.user = &reader.keep(c);
        test.function = [](Vec3 spot, void* user) {
            return c_side<C>(user).test(Writer::make<byway_vec3>(spot), c_side<C>(user).user);
        };
    }
}

template <auto Callback>
auto between_cells(Cell from, Cell to, void* user) {
    const auto& c = c_side<byway_grid_filter>(user);
    return (c.*Callback)({from.x, from.y}, {to.x, to.y}, c.user);
}

void step(JumpState& state, const JumpInput& input, JumpWorld& world, void* user) {
    auto c_state = Writer::make<byway_jump_state>(state);
    const auto c_input = Writer::make<byway_jump_input>(input);
    byway_jump_world c_world = {world};
    const auto& c = c_side<byway_jump_body>(user);
    c.step(&c_state, &c_input, &c_world, c.user);
    Reader("a step function").same("", c_state, state);
}

}  // namespace

void read_matrix(Reader& reader, const double* numbers, std::size_t count, std::optional<std::array<double, 16>>& cpp) {
    if (count == 0 || !reader.need("matrix", numbers)) {
        return;
    }
    if (count != cpp.emplace().size()) {
        reader.refuse("matrix", detail::join("has ", count, " numbers, and not 16"));
        return;
    }
    std::copy_n(numbers, count, cpp->begin());
}

void adapt(Reader& reader, const byway_shape_def& c, ShapeDef& cpp) {
    read_matrix(reader, c.matrix, c.matrix_count, cpp.matrix);
}

void adapt(Reader& reader, const byway_filter& c, Filter& cpp) {
    if (c.cost_factor != nullptr) {
        cpp.user = &reader.keep(c);
        cpp.cost_factor = [](const Passage& passage, void* user) {
            const auto c_passage = Writer::make<byway_passage>(passage);
            return c_side<byway_filter>(user).cost_factor(&c_passage, c_side<byway_filter>(user).user);
        };
    }
}

void adapt(Reader& reader, const byway_grid_filter& c, GridFilter& cpp) {
    cpp.allows = c.allows != nullptr ? between_cells<&byway_grid_filter::allows> : nullptr;
    cpp.step_cost = c.step_cost != nullptr ? between_cells<&byway_grid_filter::step_cost> : nullptr;
    cpp.estimate = c.estimate != nullptr ? between_cells<&byway_grid_filter::estimate> : nullptr;
    if (c.allows != nullptr || c.step_cost != nullptr || c.estimate != nullptr) {
        cpp.user = &reader.keep(c);
    }
}

void adapt(Reader& /*reader*/, const byway_graph_filter& c, GraphFilter& cpp) {
    cpp.allows = c.allows;
    cpp.step_cost = c.step_cost;
    cpp.estimate = c.estimate;
    cpp.user = c.user;
}

void adapt(Reader& reader, const byway_jump_body& c, JumpBody& cpp) {
    if (c.step != nullptr) {
        cpp.user = &reader.keep(c);
        cpp.step = step;
    }
}

void adapt(Reader& reader, const byway_spot_filter& c, SpotFilter& cpp) { adapt_spot_test(reader, c, cpp.test); }

void adapt(Reader& reader, const byway_spot_score& c, SpotScore& cpp) { adapt_spot_test(reader, c, cpp.test); }

}  // namespace byway::c
