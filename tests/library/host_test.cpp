// The headers and the library inside a game that has macros, RTTI and containers of its own.
#include <gtest/gtest.h>

#include <array>
#include <optional>
#include <set>
#include <span>
#include <typeinfo>
#include <unordered_set>

// As Unreal Engine, Qt and <windows.h> have them.
// NOLINTBEGIN(readability-identifier-naming)
#define check(condition) this_macro_was_expanded !
#define verify(condition) this_macro_was_expanded !
#define ensure(condition) this_macro_was_expanded !
#define emit this_macro_was_expanded !
#define slots this_macro_was_expanded !
#define signals this_macro_was_expanded !
#define near this_macro_was_expanded !
#define far this_macro_was_expanded !
#define small this_macro_was_expanded !
#define interface this_macro_was_expanded !
#define min(a, b) this_macro_was_expanded !
#define max(a, b) this_macro_was_expanded !
// NOLINTEND(readability-identifier-naming)
#include "byway/byway.hpp"

namespace byway::test {
namespace {

struct Turret : Mover {
    std::uint64_t start(const Destination& /*destination*/) override { return 1; }
    void cancel() override {}
    [[nodiscard]] std::uint64_t ticket() const override { return 1; }
    [[nodiscard]] Travel travel() const override { return Travel::unreachable; }
    [[nodiscard]] TravelReason reason() const override { return TravelReason::blocked; }
    [[nodiscard]] std::span<const Vec3> route() const override { return {}; }
};

struct Void : PathCosts {
    [[nodiscard]] Space space() const override { return Space::flat; }
    [[nodiscard]] PathReason find_costs(Vec3 /*start*/, std::span<const Vec3> /*goals*/,
                                        std::span<double> /*costs*/) const override {
        return PathReason::no_map;
    }
};

struct Blank : Canvas {};

template <typename Base, typename Derived>
bool is_known_through(const Derived& derived) {
    // The compiler must not see through it.
    const Base* volatile hidden = &derived;
    const Base& base = *hidden;
    return dynamic_cast<const Derived*>(&base) == &derived && typeid(base) == typeid(Derived);
}

TEST(Host, WithRttiKnowsEveryClassThroughItsInterface) {
    Crowd crowd;
    EXPECT_TRUE(is_known_through<Mover>(crowd.mover({})));
    EXPECT_TRUE(is_known_through<Mover>(Journey()));
    EXPECT_TRUE(is_known_through<Mover>(JumpFollower()));
    EXPECT_TRUE(is_known_through<Mover>(Turret()));
    MeshQuery on_mesh;
    GridQuery on_grid;
    GraphQuery on_graph;
    JumpQuery on_jump_map;
    EXPECT_TRUE(is_known_through<PathCosts>(MeshCosts(NavMesh(), on_mesh)));
    EXPECT_TRUE(is_known_through<PathCosts>(GridCosts(Grid(), on_grid)));
    EXPECT_TRUE(is_known_through<PathCosts>(GraphCosts(Graph(), on_graph)));
    EXPECT_TRUE(is_known_through<PathCosts>(JumpCosts(JumpMap(), on_jump_map)));
    EXPECT_TRUE(is_known_through<PathCosts>(Void()));
    EXPECT_TRUE(is_known_through<Canvas>(Blank()));
}

TEST(Host, CanKeyItsContainersByIds) {
    Crowd crowd;
    const AgentId first = crowd.add({});
    crowd.remove(first);
    const AgentId second = crowd.add({});
    const AgentId third = crowd.add({});
    EXPECT_EQ((std::set{first, second, third, second}).size(), 3U);
    EXPECT_EQ((std::unordered_set{first, second, third, second}).size(), 3U);
}

}  // namespace
}  // namespace byway::test
