// A shooter's NPC whose body belongs to Bullet's character controller. Byway says where it should go, and physics says
// where it is. On its way to the player it rounds a wall, is thrown aside by a blast, and climbs a step.
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>

#include <array>
#include <byway/byway.hpp>
#include <cmath>
#include <cstdio>
#include <deque>

namespace {

constexpr float dt = 1.0f / 60;
constexpr float radius = 0.4f;
constexpr float height = 1.8f;
constexpr float climb = 0.4f;

struct Box {
    byway::Vec3 size;
    byway::Vec3 position;
};

constexpr std::array<Box, 3> level = {{
    {{30, 1, 30}, {0, -0.5, 0}},     // the floor
    {{1, 3, 12}, {0, 1.5, 0}},       // a wall
    {{6, 0.25, 10}, {9, 0.125, 0}},  // a low stage
}};

btVector3 to_bullet(byway::Vec3 v) {
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}
byway::Vec3 to_byway(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

// The level and one character, in Bullet. None of this knows of Byway's agents.
class Physics {
  public:
    explicit Physics(byway::Vec3 centre) {
        pairs_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
        for (const Box& box : level) {
            btCollisionObject& solid = solids_.emplace_back();
            solid.setCollisionShape(&shapes_.emplace_back(to_bullet(box.size) / 2));
            solid.getWorldTransform().setOrigin(to_bullet(box.position));
            world_.addCollisionObject(&solid);
        }
        body_.setCollisionShape(&shape_);
        body_.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        controller_.setGravity({0, -9.81f, 0});
        controller_.warp(to_bullet(centre));  // This also stands the body up: the controller lays it on its side.
        controller_.setMaxPenetrationDepth(0.02f);
        world_.addCollisionObject(&body_, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::AllFilter);
        world_.addAction(&controller_);
    }

    // Returns the velocity that the body really had.
    byway::Vec3 walk(byway::Vec3 velocity) {
        const btVector3 before = body_.getWorldTransform().getOrigin();
        controller_.setWalkDirection(to_bullet(velocity) * dt);  // Despite its name, the move of one step.
        world_.stepSimulation(dt, 0);
        return to_byway((body_.getWorldTransform().getOrigin() - before) / dt);
    }

    byway::Vec3 centre() const { return to_byway(body_.getWorldTransform().getOrigin()); }

  private:
    std::deque<btBoxShape> shapes_;
    std::deque<btCollisionObject> solids_;
    // A little thinner than the agent, so that it does not rub along the walls that its route grazes. A capsule
    // would slip off the edges of steps, which this controller takes for steep slopes.
    btCylinderShape shape_{{radius - 0.05f, height / 2, radius - 0.05f}};
    btPairCachingGhostObject body_;
    btKinematicCharacterController controller_{&body_, &shape_, climb, {0, 1, 0}};

    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btGhostPairCallback ghost_pairs_;
    btDbvtBroadphase pairs_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &pairs_, &solver_, &configuration_};
};

}  // namespace

int main() {
    byway::Scene scene;
    for (const Box& box : level) {
        scene.add_box(box.size, {.position = box.position});
    }
    const auto mesh = byway::bake(scene, {.radius = radius, .height = height, .climb = climb});
    if (!mesh) {
        std::puts(mesh.error().message());
        return 1;
    }

    Physics physics({-8, height / 2, 1});
    byway::Crowd crowd;
    const byway::Vec3 player_feet = {10, 0.25, 0};
    const byway::AgentId player = crowd.add({.position = player_feet, .drive = byway::Drive::game, .immovable = true});
    // Bullet places a body by its centre. With a base offset, Byway does too.
    const byway::AgentId npc = crowd.add(
        {.position = physics.centre(), .radius = radius, .base_offset = height / 2, .drive = byway::Drive::game});
    crowd.set_destination(npc, {.target = player, .within = 2});

    byway::Vec3 velocity;
    for (int tick = 0; tick < 15 * 60; ++tick) {
        crowd.set_body(npc, physics.centre(), velocity);
        crowd.step(*mesh, dt);
        // For a third of a second the blast has the body. The agent needs no telling, and carries on from there.
        const bool is_thrown = tick >= 60 && tick < 80;
        velocity = physics.walk(is_thrown ? byway::Vec3{-3, 0, -15} : crowd.state(npc)->safe_velocity);
    }

    const byway::Vec3 centre = physics.centre();
    const double range = std::hypot(centre.x - player_feet.x, centre.z - player_feet.z);
    const double feet = centre.y - height / 2;
    std::printf("The NPC stands %.2f m from the player, %.2f m up\n", range, feet);
    const bool is_still = std::hypot(velocity.x, velocity.z) < 0.001;
    const bool is_in_place = range > 2 * radius && range <= 2 && std::abs(feet - player_feet.y) < 0.1;
    return crowd.travel(npc) == byway::Travel::arrived && is_still && is_in_place ? 0 : 1;
}
