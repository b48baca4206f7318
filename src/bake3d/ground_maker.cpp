#include "bake3d/ground_maker.hpp"

namespace byway::detail {
namespace {

/// Planes that stay this many bits apart over a block are taken as one.
constexpr double same_plane = 0.02;

bool agree(const Slope& a, const Slope& b, Point block) {
    return (a - b).is_within(same_plane, centre_of_block(block), bits_per_block / 2.0);
}

}  // namespace

Plane plane_of(const Slope& slope) {
    return {static_cast<float>(slope.at_origin * steps_per_bit), static_cast<float>(slope.rise.x),
            static_cast<float>(slope.rise.y)};
}

Ground GroundMaker::run(std::span<const std::uint32_t> set) {
    gathered_at_.resize(tile_.faces.size(), none);
    triangle_of_.resize(tile_.faces.size(), none);
    in_core_.clear();
    Box blocks;
    Range heights;
    for (const std::uint32_t index : set) {
        if (const Node& node = nodes_.all[index]; tile_.blocks.is_in_core(node.block)) {
            in_core_.push_back(index);
            blocks.include(node.block);
            heights.include(node.heights);
            for (const Footing& footing : nodes_.footings_of(node)) {
                heights.include(true_face(footing) != footing.face ? tile_.faces[true_face(footing)].heights : Range{});
            }
        }
    }
    const Slope& first = tile_.faces[true_face(nodes_.footings_of(nodes_.all[in_core_[0]])[0])].slope;
    Ground flat;
    flat.plane = plane_of(first);
    flat.low = heights.low * steps_per_bit;
    flat.high = heights.high * steps_per_bit;
    ground_ = flat;
    ground_.first_block = blocks.min;
    ground_.block_count = blocks.max - blocks.min + Point{1, 1};

    bool is_one_plane = true;
    for (std::size_t begin = 0, end = 0; begin < in_core_.size(); begin = end) {
        const Point block = nodes_.all[in_core_[begin]].block;
        while (end < in_core_.size() && nodes_.all[in_core_[end]].block == block) {
            ++end;
        }
        const bool is_plain = gather_block(std::span(in_core_).subspan(begin, end - begin));
        is_one_plane = is_one_plane && is_plain && agree(first, tile_.faces[gathered_[0].face].slope, block);
        add_block(block);
    }
    ground_.starts.resize(static_cast<std::size_t>(ground_.block_count.x) * ground_.block_count.y + 1,
                          count_of(ground_.entries));
    for (const std::uint32_t face : faces_used_) {
        triangle_of_[face] = none;
    }
    faces_used_.clear();
    // A copy holds no spare memory.
    return is_one_plane ? flat : ground_;
}

std::uint32_t GroundMaker::true_face(const Footing& footing) const {
    const std::uint32_t bevel = tile_.faces[footing.face].bevel;
    return bevel != none ? bevel : footing.face;
}

bool GroundMaker::gather_block(std::span<const std::uint32_t> set) {
    gathered_.clear();
    for (const std::uint32_t node : set) {
        for (const Footing& footing : nodes_.footings_of(nodes_.all[node])) {
            const std::uint32_t face = true_face(footing);
            if (gathered_at_[face] == none) {
                gathered_at_[face] = count_of(gathered_);
                gathered_.push_back({face, 0});
            }
            gathered_[gathered_at_[face]].cells |= footing.cells;
        }
    }
    bool is_plain = true;
    for (const Footing& footing : gathered_) {
        gathered_at_[footing.face] = none;
        is_plain = is_plain && agree(tile_.faces[gathered_[0].face].slope, tile_.faces[footing.face].slope,
                                     nodes_.all[set[0]].block);
    }
    if (is_plain) {
        gathered_.resize(1);
        gathered_[0].cells = all_cells;
    }
    return is_plain;
}

void GroundMaker::add_block(Point block) {
    const Point at = block - ground_.first_block;
    ground_.starts.resize(static_cast<std::size_t>(at.y) * ground_.block_count.x + at.x + 1, count_of(ground_.entries));
    for (const auto [index, cells] : gathered_) {
        if (triangle_of_[index] == none) {
            triangle_of_[index] = count_of(ground_.triangles);
            faces_used_.push_back(index);
            const Face& face = tile_.faces[index];
            Ground::Triangle& triangle = ground_.triangles.emplace_back();
            triangle.plane = plane_of(face.slope);
            for (std::size_t i = 0; i < 3; ++i) {
                triangle.corners[2 * i] = static_cast<float>(face.corners[i].x * steps_per_bit);
                triangle.corners[2 * i + 1] = static_cast<float>(face.corners[i].y * steps_per_bit);
            }
        }
        ground_.entries.push_back({cells, triangle_of_[index]});
    }
}

}  // namespace byway::detail
