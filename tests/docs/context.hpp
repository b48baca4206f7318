// What the manual's fragments take for granted. They are only compiled, so nothing here needs a body.
// extract.py gives the blocks of a page such as game-bodies.md the struct GameBodiesPage, or if there is none, Game.
#pragma once

#include <byway/byway.hpp>
#include <byway/import.hpp>
#include <byway/simulation.hpp>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <string_view>
#include <vector>

namespace pages {

using byway::Vec3;

struct Game {
    byway::Scene scene;
    byway::NavMesh mesh;
    byway::MeshQuery query;
    byway::Path path;
    byway::Crowd crowd;
    byway::ThreadPool pool;
    byway::AgentId id;
    Vec3 start, goal, position, feet, velocity;
    double dt;

    void log(std::string_view message);
    template <typename Value>
    void check(const byway::Result<Value>& /*result*/) {}
    void report(const byway::Error& error);
};

struct TutorialPage : Game {
    byway::Result<byway::NavMesh> mesh;
    byway::AgentId enemy, player;
};

struct BakingPage : Game {
    byway::Scene local_scene;
    byway::MeshEdit edit;
    byway::ShapeId bridge;
    std::vector<Vec3> vertices, outline;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint8_t> cells;
    Vec3 rubble;
};

void debug_line(Vec3 from, Vec3 to, std::uint32_t colour);
bool opens(void* keys, std::uint64_t door);

struct QueriesPage : Game {
    byway::Area water;
    byway::Filter ogre;
    std::vector<Vec3> shops;
    Vec3 chest, guard, player, feet_wanted, camp;
    std::uint64_t seed;

    void follow(const byway::Path& route);
    void charge();
};

struct EditingPage : Game {
    struct Tree {
        Vec3 centre;
    };

    std::vector<Tree> forest;
    std::uint64_t kJump;
    byway::LinkId lift_id;
    byway::NavMesh world;
    std::vector<byway::TileId> ids;
    byway::TileId far_behind;
    Vec3 player;

    std::vector<std::byte> save(const byway::NavMesh& part);
    void write(byway::TileId tile, std::span<const std::byte> blob);
    std::vector<std::byte> read(byway::TileId tile);
};

struct AgentsPage : Game {
    struct Model {
        void place(Vec3 position, Vec3 facing);
    } model;
    struct Ball {
        Vec3 position();
    } ball;
    struct Ladder {
        Vec3 advance(Vec3 from, Vec3 to, double seconds);
        bool is_done();
    } ladder;
    Vec3 door, chest, point;
    byway::AgentId other;

    Vec3 next_post(std::uint64_t guard);
};

struct CrowdsPage : Game {
    std::uint32_t ghosts;
    std::vector<byway::AgentId> selection;
    Vec3 click;
};

struct GameBodiesPage : Game {
    struct Body {
        Vec3 position();
        Vec3 velocity();
        void move(Vec3 velocity, double seconds);
    } body;
    byway::AgentId npc;
    Vec3 chest, danger;

    Vec3 away_from(Vec3 point);
};

struct TasksPage : Game {
    struct Body {
        Vec3 position;
        void move(Vec3 velocity, double seconds);
    } body;
    byway::Journey journey;
    byway::PathFollower follower;
    byway::MoveTo move;
    byway::AgentId guard;
    std::uint64_t ticket;
    Vec3 post, enemy;
    double speed, seconds;
    int world;

    static double is_hidden(Vec3 spot, void* world);
};

struct GridsPage : Game {
    struct Creep {
        Vec3 position;
        void move(Vec3 direction);
    } creep;
    byway::Grid grid;
    byway::GridQuery query;
    byway::Cell knight, clicked;
    std::vector<byway::Cell> enemies, friends, bases;

    void highlight(byway::Cell cell);
};

struct GraphsPage : Game {
    byway::Graph graph;
    byway::GraphQuery query;
    byway::PointId camp, swamp, beach, start, goal;
};

struct SideScrollersPage : Game {
    byway::JumpMap map;
    byway::JumpQuery query;
    byway::JumpFollower follower;
    bool is_climbing = false;

    void press(double move, double climb, bool jump, bool drop);
};

struct ExplainPage : Game {
    // The page gives this name to the filter of each kind of map.
    struct AnyFilter {
        operator byway::Filter() const;
        operator byway::GridFilter() const;
    } filter;
    byway::Grid grid;
    byway::Graph graph;
    byway::JumpMap jump_map;
    byway::PointId castle, harbour;
    Vec3 spawn, hero, treasure;

    void draw_marker(Vec3 point);
    void raise_ceiling(double by);
    void highlight(byway::Cell cell);
    void suggest_road(byway::PointId from, byway::PointId to);
};

struct ImportPage : Game {
    byway::Result<byway::Level> level;
    byway::Result<byway::NavMesh> mesh;
    byway::FileSet files;
    byway::Baker baker;
    byway::Simulation run;
    std::string_view text;
    std::vector<byway::ModelPart> parts;
};

struct WorldsPage : Game {
    std::vector<std::filesystem::path> files;
};

}  // namespace pages
