// The agents that the moving pass has in hand.
//
// One agent's move is a long chain of roots, divisions and branches that cannot be guessed. So the pass takes a few
// agents through each stage together, and a processor then works on several at once. A stage that only some need is
// given a list of those, and has no branch to guess.
#pragma once

#include "crowd/body_grid.hpp"

namespace byway::detail {

/// What an agent has met in a step.
struct Hindrance {
    /// A body has slowed it that stands still and will not make way.
    bool is_held = false;
    /// One has that rests at the same goal.
    bool meets_pile = false;
};

/// An agent, and what the stages of its move hand on to each other.
struct Mover : Member {
    Mover(const Member& member, const Body& shown) : Member(member), body(shown) {}

    /// As it was when the step began.
    const Body& body;
    /// In the scratch's `finds`: the bodies that it may touch, and on a step when it looks, those in its way.
    Run around = {};
    Run ahead = {};
    /// In the scratch's `contacts`.
    Run contacts = {};
    /// What it would like, and then what it may have among the other bodies.
    Vec2 wish = {};
    Vec2 velocity = {};
    /// Where its walk over the mesh ends.
    Vec2 end = {};
    Hindrance hindrance = {};
};

/// Some of the movers in hand.
class Movers {
  public:
    /// So many fit in the nearest cache.
    static constexpr std::uint32_t capacity = 16;

    void add(Mover& mover) { movers_[count_++] = &mover; }

    /// Those for which `test(mover)` holds.
    template <typename Test>
    [[nodiscard]] Movers where(Test test) const {
        Movers chosen;
        std::size_t count = 0;
        for (Mover* mover : *this) {
            chosen.movers_[count] = mover;
            count += static_cast<std::size_t>(test(*mover));
        }
        chosen.count_ = count;
        return chosen;
    }

    [[nodiscard]] Mover* const* begin() const { return movers_.data(); }
    [[nodiscard]] Mover* const* end() const { return movers_.data() + count_; }

  private:
    std::array<Mover*, capacity> movers_;
    std::size_t count_ = 0;
};

}  // namespace byway::detail
