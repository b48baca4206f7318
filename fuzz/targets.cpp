#include "targets.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>

namespace byway::fuzz {

std::span<const Target> targets() {
    using Input = std::string_view;
    static constexpr auto all = std::to_array<Target>({
        {"mesh", Form::chunks, run_mesh},
        {"tile", Form::chunks, run_tile},
        {"grid", Form::chunks, run_grid},
        {"graph", Form::chunks, run_graph},
        {"jump", Form::chunks, run_jump},
        {"snapshot", Form::binary, run_snapshot},
        {"records", Form::binary, run_records},
        {"scene", Form::text, [](Input input) { return run_level(input, "level.json"); }},
        {"gltf", Form::text, [](Input input) { return run_level(input, "level.gltf"); }},
        {"glb", Form::binary, [](Input input) { return run_level(input, "level.glb"); }},
        {"obj", Form::text, [](Input input) { return run_level(input, "level.obj"); }},
        {"map", Form::text, [](Input input) { return run_level(input, "level.map"); }},
        {"polygons", Form::text, [](Input input) { return run_level(input, "level.mesh"); }},
        {"tmx", Form::text, [](Input input) { return run_tile_map(input, "level.tmx"); }},
        {"tmj", Form::text, [](Input input) { return run_tile_map(input, "level.tmj"); }},
        {"ldtk", Form::text, [](Input input) { return run_tile_map(input, "level.ldtk"); }},
        {"gathered", Form::binary, run_gathered},
        {"geometry", Form::binary, run_geometry},
    });
    return all;
}

const Target* find_target(std::string_view name) {
    const auto found = std::ranges::find(targets(), name, &Target::name);
    return found != targets().end() ? &*found : nullptr;
}

void require(bool holds, std::string_view promise, std::source_location place) {
    if (!holds) {
        std::cerr << place.file_name() << ':' << place.line() << ": broken promise: " << promise << '\n';
        std::abort();
    }
}

}  // namespace byway::fuzz
