// Divides a component that lies over itself into layers that do not.
//
// Ground is handed out in parcels: the linked nodes of a quarter of a block, or less. A parcel needs all that a
// straight walk of an apron's length can reach from it, or it could not be shrunk rightly. A layer grows from the
// lowest free parcel, and takes each next one whose needs it can hold without lying over itself.
#pragma once

#include "bake3d/links.hpp"
#include "core/heap.hpp"

namespace byway::detail {

/// Both lists are in order.
struct LayerNodes {
    Array<std::uint32_t> all;
    /// Those in the tile itself that other layers own.
    Array<std::uint32_t> shared;
};

class Layering {
  public:
    Layering(const BakeBody& body, const TileFaces& tile, const Nodes& nodes)
        : body_(body), tile_(tile), nodes_(nodes) {}

    /// Once for each tile.
    void prepare(const Array<Linker::NodePair>& rivals);
    void start(std::span<const std::uint32_t> component);
    /// Null when all of the component is owned. Valid until the next call.
    const LayerNodes* next_layer();

  private:
    struct Parcel {
        /// In `needs_`, where its own nodes come first.
        std::uint32_t first_need = 0;
        std::uint32_t own_count = 0;
        std::uint32_t need_count = 0;
        float height = 0;
        /// The layer that owns it, and the last that has looked at it.
        std::uint32_t owner = none;
        std::uint32_t seen_by = none;
    };

    struct Notes {
        /// In cells from the tile's corner.
        Box box;
        std::uint32_t parcel = none;
        /// The last try at a parcel that needed it, and the last layer that held it.
        std::uint32_t needed_by = none;
        std::uint32_t held_by = none;
    };

    void find_quiet_blocks();
    void add_parcel(std::uint32_t seed);
    template <typename Accept>
    bool spread_needs(Accept accept);
    bool try_parcel(std::uint32_t seed, int size_bits);
    [[nodiscard]] bool has_rival(std::uint32_t node, std::uint32_t Notes::* field, std::uint32_t value) const;
    void try_to_take(std::uint32_t index);

    const BakeBody& body_;
    const TileFaces& tile_;
    const Nodes& nodes_;
    Lists<std::uint32_t> rivals_;
    Array<Notes> notes_;
    /// By block: whether its parcels may leave out their needs.
    Array<bool> is_quiet_;
    Array<Parcel> parcels_;
    Array<std::uint32_t> needs_;
    /// The component's parcels that have not been tried as seeds, and those that the growing layer has come to.
    Heap seeds_;
    Heap frontier_;
    std::uint32_t tries_ = 0;
    std::uint32_t layer_index_ = 0;
    LayerNodes layer_;
};

}  // namespace byway::detail
