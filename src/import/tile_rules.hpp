// Gives the things of a tile map their roles.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "byway/import.hpp"
#include "import/tile_model.hpp"

namespace byway::detail {

struct Verdict {
    TileRole role = TileRole::ignored;
    /// One more than the place of the rule that gave it, or 0 for the guess.
    std::uint32_t rule = 0;
    double cost = 1;

    friend bool operator==(const Verdict&, const Verdict&) = default;
};

/// One for each thing. What was guessed, and the flaws that do not matter, go to the model's warnings.
std::vector<Verdict> judge(TileModel& model, std::span<const TileRule> rules, bool is_side_view);

struct Guess {
    /// For each thing.
    std::vector<TileRole> roles;
    /// What was taken, and as what, for the user. It is empty if there is no good guess.
    std::string note;
};

/// Things that a rule has judged are left out of the note.
Guess guess_roles(const TileModel& model, std::span<const Verdict> verdicts, bool is_side_view);

/// What has a name, a property or a shape that says it is solid, and that no rule has judged. Empty if nothing does.
std::string unjudged_solids(const TileModel& model, std::span<const Verdict> verdicts, bool is_side_view);

/// The name by which rules know the collision shapes of tiles.
inline constexpr std::string_view collision_shapes_name = "shapes";

/// Whether the value of a property says yes.
bool is_true(std::string_view value);
/// The type of a thing, or else the number of an IntGrid value. It may be empty.
std::string_view short_name(const TileModel& model, const Thing& thing);

/// What a TileEntry refers to.
struct OwnedTileEntry {
    std::string layer;
    std::string name;
    std::string value;
    TileEntry entry;
    std::string what = {};
};

/// Each layer, followed by the names in it. With no verdicts, all is ignored.
std::vector<OwnedTileEntry> list_entries(const TileModel& model, std::span<const Verdict> verdicts);

}  // namespace byway::detail
