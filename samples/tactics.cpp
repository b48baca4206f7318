// One turn of a tactics game. A knight may ride through friends but not stop on them, enemies block it, and woods cost
// double. It shows where the knight can go, and moves it to the cheapest cell from which it can strike the far enemy.
#include <algorithm>
#include <array>
#include <byway/byway.hpp>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace {

// K is the knight, F a friend, E an enemy, # a rock and ^ a wood.
constexpr std::array<std::string_view, 6> field = {
    "....#......",  //
    ".^^.#..^...",  //
    ".^K.F..E...",  //
    "....#.^^...",  //
    "..E.#......",  //
    "....#......",
};
constexpr double movement = 5;

std::vector<byway::Cell> cells_with(char letter) {
    std::vector<byway::Cell> cells;
    for (int y = 0; y < std::ssize(field); ++y) {
        for (int x = 0; x < std::ssize(field[y]); ++x) {
            if (field[y][x] == letter) {
                cells.push_back({x, y});
            }
        }
    }
    return cells;
}

// Units are not part of the grid, so it never changes as they move.
byway::Grid terrain() {
    byway::Grid grid = *byway::Grid::create({.region = {0, 0, 11, 6}, .diagonals = byway::Diagonals::never});
    // An edit fails only for a cell that is outside, or a weight that is not valid.
    for (const byway::Cell rock : cells_with('#')) {
        (void)grid.set_solid(rock);
    }
    for (const byway::Cell wood : cells_with('^')) {
        (void)grid.set_weight(wood, 2);
    }
    return grid;
}

using Picture = std::vector<std::string>;

void print(const char* title, const Picture& picture) {
    std::puts(title);
    for (const std::string& row : picture) {
        std::printf("  %s\n", row.c_str());
    }
}

}  // namespace

int main() {
    const byway::Grid grid = terrain();
    const std::vector<byway::Cell> enemies = cells_with('E');
    const std::vector<byway::Cell> friends = cells_with('F');

    byway::GridQuery query;
    byway::MovementRange range;
    query.find_range(grid, cells_with('K')[0], movement, range, {.blocked = enemies, .pass_only = friends});

    Picture picture(field.begin(), field.end());
    for (const byway::ReachedCell& reached : range.cells().subspan(1)) {
        if (reached.can_stop) {
            picture[reached.cell.y][reached.cell.x] = static_cast<char>('0' + reached.cost);
        }
    }
    print("What each move costs:", picture);

    // The range is sorted by cost, so the first cell beside the target is the cheapest.
    std::array<byway::Cell, 8> room;
    const std::span beside(room.data(), grid.neighbors(enemies[0], room));
    const std::span<const byway::ReachedCell> moves = range.cells();
    const auto best = std::ranges::find_if(moves, [&](const byway::ReachedCell& reached) {
        return reached.can_stop && std::ranges::count(beside, reached.cell) > 0;
    });
    if (best == moves.end()) {
        std::puts("The enemy is out of reach.");
        return 1;
    }

    const byway::Path path = range.path_to(best->cell);
    picture.assign(field.begin(), field.end());
    for (const byway::Cell cell : path.cells().subspan(1)) {
        picture[cell.y][cell.x] = '*';
    }
    print("The charge, through the friend in the gate:", picture);
    return path.cost() == 4 && range.path_to(friends[0]).reason() == byway::PathReason::goal_taken ? 0 : 1;
}
