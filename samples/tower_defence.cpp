// Tower defence. One flow field leads any number of creeps to the base, and is filled again when a tower is built.
// A tower that would seal the way is refused.
#include <array>
#include <byway/byway.hpp>
#include <cstdio>

namespace {

constexpr int width = 13;
constexpr int height = 5;
constexpr byway::Cell gate = {0, 2};
constexpr std::array base = {byway::Cell{12, 2}};

// The grid keeps track of its islands, so this takes no search.
bool build_tower(byway::Grid& grid, byway::Cell cell) {
    if (grid.is_solid(cell) || !grid.set_solid(cell)) {
        return false;
    }
    if (grid.is_reachable(gate, base[0])) {
        return true;
    }
    (void)grid.set_solid(cell, false);
    return false;
}

char sign_of(const byway::Grid& grid, const byway::FlowField& field, byway::Cell cell) {
    const std::optional<byway::Cell> next = field.next(cell);
    if (!next) {
        return grid.is_solid(cell) ? 'T' : 'B';
    }
    if (next->x != cell.x) {
        return next->x > cell.x ? '>' : '<';
    }
    return next->y > cell.y ? 'v' : '^';
}

void print(const byway::Grid& grid, const byway::FlowField& field) {
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            std::printf(" %c", sign_of(grid, field, {x, y}));
        }
        std::puts("");
    }
}

}  // namespace

int main() {
    byway::Grid grid = *byway::Grid::create({.region = {0, 0, width, height}, .diagonals = byway::Diagonals::never});

    // The player tries to build two whole lines of towers, one downwards and one upwards.
    int refused = 0;
    for (int y = 0; y < height; ++y) {
        for (const byway::Cell cell : {byway::Cell{4, y}, byway::Cell{8, height - 1 - y}}) {
            if (!build_tower(grid, cell)) {
                std::printf("A tower at %d,%d would seal the way.\n", cell.x, cell.y);
                ++refused;
            }
        }
    }

    byway::GridQuery query;
    byway::FlowField field;
    query.find_flow(grid, base, field);
    print(grid, field);

    // A creep needs no path. It asks the field which way to go from wherever it is.
    byway::Vec3 creep = grid.position(gate);
    int ticks = 0;
    for (; grid.cell_at(creep) != base[0] && ticks < 1000; ++ticks) {
        if (field.is_stale(grid)) {
            query.find_flow(grid, base, field);
        }
        const byway::Vec3 way = field.direction(creep).value_or(byway::Vec3{});
        creep = {creep.x + 0.1 * way.x, creep.y + 0.1 * way.y};
    }
    std::printf("The way is %g cells long, and a creep takes %d ticks.\n", *field.cost(gate), ticks);
    return refused == 2 && field.cost(gate) == 20 && ticks < 1000 ? 0 : 1;
}
