// The targets for what Byway itself writes.
#include <tuple>

#include "import/problem.hpp"
#include "import/world/groups.hpp"
#include "import/world/model_record.hpp"
#include "sealing.hpp"
#include "seeds.hpp"
#include "targets.hpp"
#include "uses.hpp"

namespace byway::fuzz {
namespace {

using namespace detail;

/// The frame is tried as it is too, which is all that a wrong checksum lets through.
template <typename Map>
Result<Map> load_sealed(std::string_view input) {
    const std::string file = file_of(chunks_of(input));
    if (file != input) {
        std::ignore = Map::load(bytes_of(input));
    }
    return Map::load(bytes_of(file));
}

template <typename Map>
bool use_if_read(Result<Map> map) {
    if (!map) {
        check(map.error());
        return false;
    }
    use(*std::move(map));
    return true;
}

Result<NavMesh> merge_records(std::string_view input) {
    return guarded<Result<NavMesh>>("", [&] {
        ByteReader in(bytes_of(input));
        const Recipe recipe = Recipe::get(in);
        Array<GroundChange> ground;
        read_group(input.substr(input.size() - in.remaining()), recipe.header, ground);
        std::vector<std::string> warnings;
        return recipe.finish(ground, {}, warnings);
    });
}

}  // namespace

bool run_mesh(std::string_view input) { return use_if_read(load_sealed<NavMesh>(input)); }
bool run_grid(std::string_view input) { return use_if_read(load_sealed<Grid>(input)); }
bool run_graph(std::string_view input) { return use_if_read(load_sealed<Graph>(input)); }
bool run_jump(std::string_view input) { return use_if_read(load_sealed<JumpMap>(input)); }

bool run_tile(std::string_view input) {
    const Result<NavMesh> blob = load_sealed<NavMesh>(input);
    if (!blob) {
        return false;
    }
    NavMesh mesh = yard();
    MeshEdit edit(mesh);
    edit.unload_tile({1, 1});
    edit.load_tiles(*blob);
    const Result<> applied = edit.apply();
    return use_if_read(applied ? Result<NavMesh>(mesh) : applied.error());
}

bool run_snapshot(std::string_view input) {
    // The magic number and the version are today's, so that a kept input outlives a change of results.
    constexpr std::size_t head_size = 12;
    static const std::string head = saved(Crowd()).substr(0, head_size);
    const std::string file = with_final_hash(head + std::string(input.substr(std::min(head_size, input.size()))));

    Crowd crowd;
    if (const Result<> restored = crowd.restore(bytes_of(file)); !restored) {
        check(restored.error());
        return false;
    }
    use(std::move(crowd), yard());
    return true;
}

bool run_records(std::string_view input) {
    const std::optional<ModelRecord> model = ModelRecord::read(input);
    require(!model || input.starts_with(model->write()), "a model's record is written as it was read");
    return use_if_read(merge_records(input)) || model;
}

}  // namespace byway::fuzz
