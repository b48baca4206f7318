// The triangles of one tile, in bits from its corner and its base, and listed by block.
#pragma once

#include "bake3d/raster.hpp"
#include "bake3d/soup.hpp"
#include "core/groups.hpp"
#include "geometry/squares.hpp"

namespace byway::detail {

struct Range {
    float low = float_infinity;
    float high = -float_infinity;

    void include(Range other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
    [[nodiscard]] bool overlaps(Range other) const {
        // One comparison, because two would be mispredicted twice as often.
        return std::min(high - other.low, other.high - low) > 0;
    }
};

/// A plane that is not upright.
struct Slope {
    double at_origin = 0;
    Vec2 rise;

    [[nodiscard]] double at(Vec2 point) const { return at_origin + dot(rise, point); }
    /// How far the height is from the centre's, at most, in a square.
    [[nodiscard]] double spread(double half_size) const { return (std::abs(rise.x) + std::abs(rise.y)) * half_size; }
    /// Whether it stays within `tolerance` of 0 over a square.
    [[nodiscard]] bool is_within(double tolerance, Vec2 centre, double half_size) const {
        return std::abs(at(centre)) + spread(half_size) <= tolerance;
    }

    friend Slope operator-(const Slope& a, const Slope& b) { return {a.at_origin - b.at_origin, a.rise - b.rise}; }
    friend bool operator==(const Slope&, const Slope&) = default;
};

struct Face : FaceFacts {
    /// `normal` is that of the corners, which may be found from another origin.
    Face(const FaceFacts& facts, const std::array<Vec3, 3>& points, Vec3 normal);

    /// For a floor that stands in for a bevel, that face, which has the true heights.
    std::uint32_t bevel = none;
    std::array<Vec3, 3> corners;
    Slope slope;
    Extent extent;
    Range heights;
    /// The slope's spread for each bit, or infinity if there is no slope.
    float tilt = float_infinity;
    bool looks_up = false;
    /// False for faces that are upright, or nearly.
    bool has_slope = false;

    [[nodiscard]] std::array<Vec2, 3> outline(Vec2 origin = {}) const {
        return {plan(corners[0]) - origin, plan(corners[1]) - origin, plan(corners[2]) - origin};
    }
    /// Holds the heights of the part over a square.
    [[nodiscard]] Range heights_over(Vec2 centre, double half_size) const {
        const double middle = slope.at(centre);
        const double spread = tilt * half_size;
        const auto kept_within = [&](double height) {
            return std::min(std::max(static_cast<float>(height), heights.low), heights.high);
        };
        return {kept_within(middle - spread), kept_within(middle + spread)};
    }
    /// The heights of the floors on which the part over a square may be in the way.
    [[nodiscard]] Range blocked_heights(Vec2 centre, double half_size, const BakeBody& body) const {
        const Range own = heights_over(centre, half_size + 1);
        return {static_cast<float>(own.low - body.height), static_cast<float>(own.high - lowest_blocking(body))};
    }
    /// How far over a floor it starts to be in the way.
    [[nodiscard]] double lowest_blocking(const BakeBody& body) const {
        return kind == FaceKind::wall ? lowest_wall : body.climb;
    }
};

/// The blocks of a tile and its apron, numbered row by row. Block (0, 0) is at the tile's corner.
class Blocks {
  public:
    Blocks() = default;
    explicit Blocks(const BakeBody& body)
        : apron_((body.apron_cells + cells_per_block - 1) / cells_per_block),
          core_(body.tile_cells / cells_per_block),
          across_(core_ + 2 * apron_) {}

    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(across_ * across_); }
    [[nodiscard]] Box all() const { return {{-apron_, -apron_}, {core_ + apron_ - 1, core_ + apron_ - 1}}; }
    [[nodiscard]] bool is_in_core(Point block) const { return Box{{0, 0}, {core_ - 1, core_ - 1}}.contains(block); }
    [[nodiscard]] std::uint32_t index_of(Point block) const {
        return static_cast<std::uint32_t>((block.y + apron_) * across_ + block.x + apron_);
    }
    [[nodiscard]] Point at(std::uint32_t index) const {
        return {static_cast<std::int32_t>(index) % across_ - apron_,
                static_cast<std::int32_t>(index) / across_ - apron_};
    }
    /// Calls `visit(block)` for those that a face comes within `margin` of, and perhaps a few more.
    template <typename Visit>
    void for_each_under(const Face& face, float margin, Visit visit) const {
        if (face.extent.breadth() > bits_per_block / 2.0) {
            Squares{bits_per_block, margin, all()}.for_each_under(face.corners, visit);
            return;
        }
        const Vec2 origin = Vec2{1, 1} * (-apron_ * bits_per_block);
        const auto [first_x, first_y, end_x, end_y] =
            face.extent.squares(origin, bits_per_block, static_cast<float>(across_), margin);
        for (std::uint32_t y = first_y; y < end_y; ++y) {
            for (std::uint32_t x = first_x; x < end_x; ++x) {
                visit(Point{static_cast<std::int32_t>(x) - apron_, static_cast<std::int32_t>(y) - apron_});
            }
        }
    }

  private:
    std::int32_t apron_ = 0;
    std::int32_t core_ = 0;
    std::int32_t across_ = 0;
};

inline Vec2 corner_of_block(Point block) { return to_vec2(block) * bits_per_block; }
inline Vec2 centre_of_block(Point block) { return (to_vec2(block) + Vec2{0.5, 0.5}) * bits_per_block; }

class TileFaces {
  public:
    /// There must be a floor among the triangles.
    void load(const Soup& soup, std::span<const std::uint32_t> triangles, TileKey key, const BakeBody& body);
    /// Fills `floors` and `others`. A face that is far from every floor of a block is not listed there.
    void list_by_block(const BakeBody& body);

    [[nodiscard]] std::uint32_t index_of(const Face& face) const {
        return static_cast<std::uint32_t>(&face - faces.data());
    }

    /// Bevels add floors of their own at the end.
    Array<Face> faces;
    /// A whole number of bits.
    double base = 0;
    Blocks blocks;
    Lists<std::uint32_t> floors;
    Lists<std::uint32_t> others;

  private:
    Array<Range> floor_heights_;
    Array<std::pair<std::uint32_t, std::uint32_t>> pairs_;
};

}  // namespace byway::detail
