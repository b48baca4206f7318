#include "view/bundle.hpp"

#include <fmt/core.h>

#include "failure.hpp"
#include "files.hpp"
#include "maps/map.hpp"
#include "text.hpp"
#include "unicode.hpp"
#include "view/scene_json.hpp"

namespace byway::cli {
namespace {

std::string in_utf8(const std::filesystem::path& name) {
    const std::u8string text = name.u8string();
    return {text.begin(), text.end()};
}

void add_file(FileSet& files, std::string_view name, std::string_view bytes) {
    if (const Result<> added = files.add(name, bytes); !added) {
        throw FileError(added.error().message());
    }
}

/// Makes the map, so that what is wrong with it is said here. Returns the mesh, if it is one.
NavMesh try_out(Source source, const InputRequest& request) {
    if (source.kind != MapKind::mesh) {
        static_cast<void>(open_map(std::move(source), request));
        return {};
    }
    Input input = start_input(std::move(source), request);
    finish_input(input, request, Purpose::look);
    return std::move(input.mesh);
}

Bundle as_it_is(Source source, const InputRequest& request) {
    const GridRules& rules = request.grid;
    if (!flags_that_need_the_source(request).empty() || request.numbers[0] || rules.diagonals || rules.metric ||
        rules.wrap) {
        throw UsageError(request.file.string() + ": the editor shows this file as it is, so it takes no settings");
    }
    try_out(std::move(source), request);
    Bundle bundle = {in_utf8(request.file.filename()), {}};
    add_file(bundle.files, bundle.name, read_file(request.file));
    return bundle;
}

std::string first_text(const FileSet& files) {
    const std::span<const std::byte> bytes = files.bytes(files.name(0)).value_or(std::span<const std::byte>());
    return decode_text({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// A Tiled map may itself be called STEM.json.
std::string wrapper_name(const std::filesystem::path& file) {
    return in_utf8(file.stem()) + (extension_of(file) == ".json" ? ".scene.json" : ".json");
}

}  // namespace

Bundle bundle_of(const InputRequest& request, const GivenFlags& given) {
    Source source = read_source(request, given);
    if (!source.level || source.level->polygons()) {
        return as_it_is(std::move(source), request);
    }
    const Level& level = *source.level;
    const std::string extension = extension_of(request.file);
    const bool is_scene = extension == ".json" && !level.is_tile_map();
    // The cells of a .map go into the scene itself.
    Bundle bundle = {is_scene ? in_utf8(request.file.filename()) : wrapper_name(request.file),
                     extension == ".map" ? FileSet() : gather_source(request)};
    const std::string text = is_scene ? first_text(bundle.files) : "null";
    const SceneJson original = SceneJson::parse(text);
    SceneJson scene = is_scene ? original : wrapping_scene(level, bundle.files.name(0), source.kind);
    write_flags(scene, level, source.kind, request);
    write_generated_links(scene, try_out(std::move(source), request));
    // A scene that no flag changes keeps its layout.
    add_file(bundle.files, bundle.name, scene == original ? text : text_of(scene));
    const std::u8string name(bundle.name.begin(), bundle.name.end());
    value_of(Level::read(name, {.files = &bundle.files}));
    return bundle;
}

}  // namespace byway::cli
