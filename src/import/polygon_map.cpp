// `.mesh` files: vertices, and convex polygons that name their neighbours. White space of any kind splits the numbers.
#include <algorithm>
#include <cmath>

#include "import/maps.hpp"
#include "import/problem.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

class Words {
  public:
    explicit Words(std::string_view text) : lines_(text) {}

    template <typename... Parts>
    [[noreturn]] void refuse(const Parts&... parts) const {
        fail_damaged("line ", lines_.number(), ": ", parts...);
    }

    /// Empty at the end of the file.
    std::string_view next() {
        std::string_view word = take_word(line_);
        while (word.empty()) {
            const std::optional<std::string_view> line = lines_.next();
            if (!line) {
                break;
            }
            line_ = *line;
            word = take_word(line_);
        }
        return word;
    }

    std::int64_t whole(std::string_view what, std::int64_t least, std::int64_t most) {
        const std::string_view word = needed(what);
        const std::optional<std::int64_t> number = parse_integer(word);
        if (!number || *number < least || *number > most) {
            refuse(what, " must be a whole number from ", least, " to ", most, ", but is ", in_quotes(word));
        }
        return *number;
    }

    double coordinate() {
        const std::string_view word = needed("a coordinate");
        const std::optional<double> number = parse_number(word);
        if (!number || !std::isfinite(*number)) {
            refuse("a coordinate must be a finite number with a decimal point, but is ", in_quotes(word));
        }
        return *number;
    }

  private:
    std::string_view needed(std::string_view what) {
        const std::string_view word = next();
        if (word.empty()) {
            refuse("the file ends where ", what, " should be");
        }
        return word;
    }

    Lines lines_;
    std::string_view line_;
};

/// Format 2 counts from 0, and has only walkable polygons. Format 3 counts from 1, and covers the blocked ground too.
class PolygonReader {
  public:
    explicit PolygonReader(std::string_view text) : words_(text) {}

    LevelPolygons read(double scale) && {
        read_header();
        for (std::int64_t i = 0; i < vertex_count_; ++i) {
            read_vertex(scale);
        }
        for (std::int64_t i = 0; i < polygon_count_; ++i) {
            read_polygon();
        }
        if (const std::string_view word = words_.next(); !word.empty()) {
            words_.refuse(in_quotes(word), " follows the last of the ", polygon_count_, " polygons");
        }
        if (mesh_.corner_counts.empty()) {
            fail_damaged("the file has no walkable polygons");
        }
        return std::move(mesh_);
    }

  private:
    void read_header() {
        if (const std::string_view word = words_.next(); lower_case(word) != "mesh") {
            words_.refuse("expected 'mesh', as in a polygon map of format 2 or 3, but found ", in_quotes(word));
        }
        format_ = words_.whole("the format", 0, INT32_MAX);
        if (format_ != 2 && format_ != 3) {
            fail(ErrorCode::unsupported, "this version reads mesh formats 2 and 3, not ", format_);
        }
        vertex_count_ = words_.whole("the number of vertices", 3, INT32_MAX);
        polygon_count_ = words_.whole("the number of polygons", 1, INT32_MAX);
    }

    void read_vertex(double scale) {
        const double x = words_.coordinate();
        mesh_.vertices.push_back({x * scale, words_.coordinate() * scale, 0});
        if (format_ == 2) {
            // A pinch needs no note of its own, since paths cross only edges.
            for (auto count = words_.whole("the number of polygons at a vertex", 0, INT32_MAX); count > 0; --count) {
                words_.whole("a polygon at a vertex", -1, polygon_count_ - 1);
            }
        }
    }

    bool read_is_wall() {
        return format_ == 2 ? words_.whole("a neighbour", -1, polygon_count_ - 1) < 0
                            : words_.whole("a neighbour", -polygon_count_, polygon_count_) <= 0;
    }

    void read_polygon() {
        const bool is_walkable = format_ == 2 || words_.whole("the flag for walkable", 0, 1) == 1;
        const std::int64_t count = words_.whole("the number of corners", 3, vertex_count_);
        const std::int64_t base = format_ == 2 ? 0 : 1;
        const std::size_t first = mesh_.indices.size();
        for (std::int64_t i = 0; i < count; ++i) {
            const std::int64_t index = words_.whole("a vertex index", base, vertex_count_ - 1 + base) - base;
            mesh_.indices.push_back(static_cast<std::uint32_t>(index));
        }
        for (std::int64_t i = 0; i < count; ++i) {
            mesh_.walls.push_back(read_is_wall() ? 1 : 0);
        }
        if (!is_walkable) {
            mesh_.indices.resize(first);
            mesh_.walls.resize(first);
            return;
        }
        // The file names an edge by the corner where it ends, and Byway by the one where it starts.
        const std::span<std::uint8_t> walls = std::span(mesh_.walls).subspan(first);
        std::ranges::rotate(walls, walls.begin() + 1);
        mesh_.corner_counts.push_back(static_cast<std::uint32_t>(count));
    }

    Words words_;
    std::int64_t format_ = 0;
    std::int64_t vertex_count_ = 0;
    std::int64_t polygon_count_ = 0;
    LevelPolygons mesh_;
};

}  // namespace

LevelData read_polygon_map(std::string_view text, double scale) {
    return {.scene = Scene(Space::flat), .settings = flat_settings, .polygons = PolygonReader(text).read(scale)};
}

}  // namespace byway::detail
