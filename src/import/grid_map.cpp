// Moving AI maps: a short header, and then a character for each cell.
#include "import/maps.hpp"
#include "import/model.hpp"
#include "import/problem.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

constexpr std::string_view open_cells = ".GS";
constexpr std::string_view blocked_cells = "@OTW";

class GridReader {
  public:
    explicit GridReader(std::string_view text) : lines_(text) {
        read_header();
        for (std::size_t row = 0; row < height_; ++row) {
            const std::optional<std::string_view> line = next_line();
            if (!line) {
                fail_damaged("the file ends after ", row, " rows, but the height is ", height_);
            }
            read_row(*line);
        }
        if (next_line()) {
            refuse("there are more rows than the height, which is ", height_);
        }
    }

    [[nodiscard]] TileMap map(double cell_size) const { return {cells_, width_, cell_size}; }
    [[nodiscard]] LevelCells take_cells() {
        return {{0, 0, static_cast<std::int32_t>(width_), static_cast<std::int32_t>(height_)}, std::move(cells_)};
    }

  private:
    template <typename... Parts>
    [[noreturn]] void refuse(const Parts&... parts) const {
        fail_damaged("line ", lines_.number(), ": ", parts...);
    }

    /// Passes over blank ones.
    std::optional<std::string_view> next_line() {
        while (const std::optional<std::string_view> line = lines_.next()) {
            if (!trimmed(*line).empty()) {
                return trimmed(*line);
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::size_t read_side(std::string_view key, std::string_view value) const {
        const std::optional<std::int64_t> side = parse_integer(value);
        if (!side || *side < 1 || *side > INT32_MAX) {
            refuse("the ", key, " must be a whole number from 1 to ", INT32_MAX, ", but is ", in_quotes(value));
        }
        return static_cast<std::size_t>(*side);
    }

    void read_header() {
        while (const std::optional<std::string_view> line = next_line()) {
            std::string_view rest = *line;
            const std::string key = lower_case(take_word(rest));
            if (key == "height") {
                height_ = read_side(key, trimmed(rest));
            } else if (key == "width") {
                width_ = read_side(key, trimmed(rest));
            } else if (key == "map" && trimmed(rest).empty()) {
                if (width_ == 0 || height_ == 0) {
                    refuse("'height' and 'width' must come before 'map'");
                }
                return;
            } else if (key != "type") {
                refuse("expected 'type', 'height', 'width' or 'map', as in a Moving AI map, but found ",
                       in_quotes(*line));
            }
        }
        fail_damaged("the file ends before the line 'map'");
    }

    void read_row(std::string_view row) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const bool is_open = open_cells.find(row[column]) != std::string_view::npos;
            if (!is_open && blocked_cells.find(row[column]) == std::string_view::npos) {
                refuse(in_quotes(row.substr(column, 1)), " in column ", column + 1,
                       " is not a cell; . G S are open, and @ O T W are blocked");
            }
            cells_.push_back(is_open ? 0 : TileMap::blocked);
        }
        if (row.size() != width_) {
            refuse("the row has ", row.size(), " cells, but the width is ", width_);
        }
    }

    Lines lines_;
    std::size_t width_ = 0;
    std::size_t height_ = 0;
    std::vector<std::uint8_t> cells_;
};

}  // namespace

LevelData read_grid_map(std::string_view text, double scale) {
    GridReader reader(text);
    LevelData level = {.scene = Scene(Space::flat), .settings = flat_settings, .scale = scale};
    level.scene.add_tile_map(reader.map(scale));
    check_status(level.scene);
    level.y_down = true;
    level.cells = reader.take_cells();
    return level;
}

}  // namespace byway::detail
