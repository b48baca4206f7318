// A search over inputs, for all that can be reached from one span.
//
// It flies a pair of bodies, which start the margin to either side of a take-off, so that what it finds is likely to
// survive the proof. It tries every constant input first, then every one change, and so on. A flight stops where it
// comes into a state that an earlier one was in, so the work follows the room there is to fly in, and the inputs stay
// simple.
#pragma once

#include "jump/trial.hpp"

namespace byway::detail::jump {

class Explorer {
  public:
    void explore(Trial& trial);

    Array<Candidate> candidates;
    Array<JumpPress> presses;
    /// Where the feet have been, or would have if there had been anything to land on.
    Rect touched = {};

  private:
    /// The pair after some inputs.
    struct Node {
        std::array<Runner, 2> pair = {};
        double take_off = 0;
        double speed = 0;
        /// What was held since the parent.
        JumpPress press = {};
        std::uint32_t parent = none;
        std::uint32_t ticks = 0;
        /// Whether other inputs are to be tried from here.
        bool forks = false;
        /// Whether it goes on even through known states.
        bool is_bold = true;
    };

    void find_lowest_landing();
    void start_from_floor();
    void start_from_ladder();
    void start_jumps(double take_off, double speed);
    void start(double take_off, double speed, const JumpInput& input);
    void fork(std::uint32_t node);
    /// Holds an input from a node on.
    void fly(std::uint32_t from, JumpInput input, bool is_bold = false);
    /// Returns whether both are still going.
    bool advance(Node& node, const JumpInput& input);
    void finish(const Node& node);

    [[nodiscard]] JumpInput carried_on(JumpInput input, const JumpState& state) const;
    [[nodiscard]] bool have_parted(const Node& node) const;
    [[nodiscard]] std::uint64_t key_of(const JumpState& state) const;

    Trial* trial_ = nullptr;
    const Build* build_ = nullptr;
    double lowest_ = 0;
    /// How many ticks apart the two may do the same thing.
    std::uint32_t lag_ = 0;
    Array<Node> nodes_;
    IndexMap seen_;
};

}  // namespace byway::detail::jump
