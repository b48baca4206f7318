#include "import/world/shard_file.hpp"

#include <map>

#include "import/file.hpp"

namespace byway::detail {
namespace {

namespace fs = std::filesystem;

struct ShardHead {
    std::string name;
    Shard shard = {};
    /// Of the whole bake.
    std::uint64_t hash = 0;
    std::uint64_t groups = 0;
    std::string level_name = {};
    std::uint64_t recipe_offset = 0;
};

ShardHead read_head(const fs::path& file) {
    RecordReader reader(file);
    if (reader.take(std::min<std::uint64_t>(shard_magic.size(), reader.remaining())) != shard_magic) {
        fail_damaged("it is not a shard of a bake");
    }
    const std::string bytes = reader.take_record();
    ByteReader in(bytes_in(bytes));
    if (const std::string release = get_text(in); release != release_name()) {
        fail(ErrorCode::unsupported, "it was baked by Byway ", release, ", and this is ", release_name());
    }
    ShardHead head = {.name = name_of(file), .recipe_offset = reader.offset()};
    in.get(head.shard.number, head.shard.count, head.hash, head.groups);
    head.level_name = get_text(in);
    if (in.failed() || head.shard.number < 1 || head.shard.number > head.shard.count) {
        fail_damaged("it is damaged: its header is malformed");
    }
    return head;
}

Recipe read_recipe(const fs::path& file, const ShardHead& head) {
    return within(head.name, [&] {
        const std::string bytes = RecordReader(file, head.recipe_offset).take_record();
        ByteReader in(bytes_in(bytes));
        Recipe recipe = Recipe::get(in);
        if (in.failed()) {
            fail_damaged("it is damaged: its obstacles or links are malformed");
        }
        recipe.level_name = head.level_name;
        return recipe;
    });
}

/// One of the bake that most shards belong to, so that an error blames the odd one.
std::size_t most_usual(std::span<const ShardHead> heads) {
    std::map<std::pair<std::uint64_t, std::uint32_t>, std::size_t> votes;
    for (const ShardHead& head : heads) {
        ++votes[{head.hash, head.shard.count}];
    }
    const auto votes_for = [&](const ShardHead& head) { return votes[{head.hash, head.shard.count}]; };
    return static_cast<std::size_t>(std::ranges::max_element(heads, {}, votes_for) - heads.begin());
}

void check_same_bake(const fs::path& file, const ShardHead& head, const ShardHead& usual, const Recipe& recipe) {
    constexpr ErrorCode code = ErrorCode::invalid_argument;
    if (head.hash != usual.hash) {
        const std::string setting = read_recipe(file, head).setting_unlike(recipe);
        const bool is_namesake = path_of(head.level_name).filename() == path_of(usual.level_name).filename();
        if (!setting.empty()) {
            fail(code, head.name, " was baked with other settings than ", usual.name, ": ", setting);
        }
        if (!is_namesake) {
            fail(code, head.name, " was baked from another level than ", usual.name, ": ", head.level_name, ", not ",
                 usual.level_name);
        }
        fail(code, head.name, " was baked from another version of ", head.level_name, " than ", usual.name,
             ": the level, one of its models, its scale or its ignored layers differ");
    }
    if (head.shard.count != usual.shard.count) {
        fail(code, head.name, " is one of ", head.shard.count, " shards, but ", usual.name, " is one of ",
             usual.shard.count);
    }
}

/// Returns their places in the list, by number.
std::map<std::uint32_t, std::size_t> check_each_is_there_once(std::span<const ShardHead> heads) {
    constexpr std::size_t most_named = 10;
    const std::uint32_t count = heads[0].shard.count;
    std::map<std::uint32_t, std::size_t> by_number;
    for (std::size_t i = 0; i < heads.size(); ++i) {
        if (const auto [first, is_new] = by_number.emplace(heads[i].shard.number, i); !is_new) {
            fail(ErrorCode::invalid_argument, "shard ", first->first, "/", count, " is given twice: as ",
                 heads[first->second].name, " and as ", heads[i].name);
        }
    }
    const std::size_t missing = count - heads.size();
    std::string names;
    for (std::uint32_t number = 1, named = 0; named < std::min(missing, most_named); ++number) {
        if (!by_number.contains(number)) {
            names += join(named++ > 0 ? ", " : "", number, "/", count);
        }
    }
    if (missing > 0) {
        fail(ErrorCode::invalid_argument, missing == 1 ? "shard " : "shards ", names,
             missing > most_named ? join(" and ", missing - most_named, " more") : "", " of ", heads[0].level_name,
             missing == 1 ? " is missing" : " are missing");
    }
    return by_number;
}

void list_groups(ShardSetData& set, std::size_t file, const ShardHead& head) {
    RecordReader reader(set.files[file], head.recipe_offset);
    reader.take_record();
    for (std::uint64_t i = 0; i < head.groups; ++i) {
        set.places.push_back({file, reader.offset()});
        set.groups.add(key_of_group(reader.take_record()));
        if (set.groups.added().size() != set.places.size()) {
            fail_damaged("it is damaged: it repeats a group of tiles");
        }
    }
    if (reader.remaining() > 0) {
        fail_damaged("it is damaged: it goes on after its end");
    }
}

}  // namespace

void start_shard_file(DraftFile& file, const WorldPlan& plan, Shard shard) {
    ByteWriter head;
    put_text(head, release_name());
    head.put(shard.number, shard.count, plan.hash, std::uint64_t{plan.groups_of(shard).size()});
    put_text(head, plan.recipe.level_name);
    ByteWriter recipe;
    plan.recipe.put(recipe);
    file.append(bytes_in(shard_magic));
    file.append_record(head.bytes());
    file.append_record(recipe.bytes());
}

ShardSetData::ShardSetData(std::span<const fs::path> shards) : files(shards.begin(), shards.end()) {
    if (files.empty()) {
        fail(ErrorCode::invalid_argument, "there are no shards to merge");
    }
    std::vector<ShardHead> heads;
    heads.reserve(files.size());
    for (const fs::path& file : files) {
        heads.push_back(within(name_of(file), [&] { return read_head(file); }));
    }
    const std::size_t usual = most_usual(heads);
    recipe = read_recipe(files[usual], heads[usual]);
    for (std::size_t i = 0; i < files.size(); ++i) {
        check_same_bake(files[i], heads[i], heads[usual], recipe);
    }
    for (const auto& shard : check_each_is_there_once(heads)) {
        const std::size_t file = shard.second;
        within(heads[file].name, [&] { list_groups(*this, file, heads[file]); });
    }
}

void ShardSetData::read(Point group, Array<GroundChange>& ground) const {
    ground.resize(recipe.header.sizes.size());
    if (!groups.contains(group)) {
        return;
    }
    const Place& place = places[groups.index_of(group)];
    within(name_of(files[place.file]), [&] {
        const std::string bytes = RecordReader(files[place.file], place.offset).take_record();
        if (key_of_group(bytes) != group) {
            fail_damaged("it has changed since it was opened");
        }
        read_group(bytes, recipe.header, ground);
    });
}

}  // namespace byway::detail
