// The groups of linked nodes that are worth keeping: those in the tile itself, large enough, and not inside a solid.
#pragma once

#include "bake3d/links.hpp"

namespace byway::detail {

class Components {
  public:
    Components(const BakeBody& body, const Soup& soup, const TileFaces& tile, const Nodes& nodes)
        : body_(body), soup_(soup), tile_(tile), nodes_(nodes) {}

    void run(const Linker& linker);

    [[nodiscard]] std::uint32_t count() const { return count_of(found_); }
    /// In order. A component that is not kept has none.
    [[nodiscard]] std::span<const std::uint32_t> nodes_of(std::uint32_t component) const { return members_[component]; }
    [[nodiscard]] bool lies_over_itself(std::uint32_t component) const { return found_[component].lies_over_itself; }
    /// The linker's rivals that are in one component.
    [[nodiscard]] const Array<Linker::NodePair>& rivals() const { return rivals_; }

  private:
    struct Component {
        /// In squared bits. The count stops once it is enough.
        double size = 0;
        /// A node in the tile itself: of whole cells, if there is one.
        std::uint32_t sample = none;
        bool is_in_apron = false;
        bool lies_over_itself = false;
        bool is_kept = false;
    };

    /// A point in the air over a component.
    struct Probe {
        Vec3 at;
        std::uint32_t component = 0;
    };

    /// A shell's face over a probe.
    struct Crossing {
        std::uint32_t component = 0;
        std::uint32_t shell = 0;
        int winding = 0;

        friend auto operator<=>(const Crossing&, const Crossing&) = default;
    };

    void measure();
    void place_probes();
    void find_crossings();
    void drop_those_in_solids();

    const BakeBody& body_;
    const Soup& soup_;
    const TileFaces& tile_;
    const Nodes& nodes_;
    UnionFind groups_;
    Array<std::uint32_t> component_of_;
    Array<Component> found_;
    Array<Linker::NodePair> rivals_;
    Lists<std::uint32_t> members_;
    Array<std::pair<std::uint32_t, Probe>> placed_;
    Lists<Probe> probes_;
    Array<Crossing> crossings_;
};

}  // namespace byway::detail
