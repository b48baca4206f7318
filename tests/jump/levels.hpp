// Small levels whose answers are known, and comparisons of maps.
#pragma once

#include "jump/game.hpp"

namespace byway::test {

/// Two floors, each 10 long. The first ends at 0,0 and the second starts at `gap`,`rise`.
std::vector<JumpShape> two_floors(double gap, double rise = 0);
/// A place on the first of those.
inline constexpr Vec3 home = {-5, 0};

bool reaches(const JumpMap& map, Vec3 start, Vec3 goal, int body = 0);
/// Somewhere on a floor.
Vec3 any_place(const JumpMap& map, Random& random);
std::vector<std::byte> saved(const JumpMap& map);
/// The spans and the links are the same, bit for bit, once the second map's y is multiplied by `flip`.
testing::AssertionResult same_graph(const JumpMap& a, const JumpMap& b, int body_a = 0, int body_b = 0,
                                    double flip = 1);

/// The built-in tick, but a jump from the ground is faster by the factor that `user` points to.
void springy_step(JumpState& state, const JumpInput& input, JumpWorld& world, void* user);

}  // namespace byway::test
