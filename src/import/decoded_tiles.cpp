// The decoded form of a tile map.
#include <algorithm>

#include "import/decoded.hpp"
#include "import/limits.hpp"

namespace byway::detail {
namespace {

/// Positions of cells are stored from here, so that they are not negative.
constexpr std::int64_t lowest_cell = -2 * std::int64_t{farthest_in_map};

class TileWriter : DecodedWriter {
  public:
    TileWriter() : DecodedWriter(DecodedKind::tile_map) {}

    std::string write(const TileModel& model) {
        list(model.lattices, [&](const TileLattice& it) { lattice(it); });
        whole(static_cast<std::uint64_t>(model.stagger.axis));
        flag(model.stagger.is_even);
        list(model.extents, [&](const MapExtent& it) { place(it.lattice, it.rect); });
        list(model.layers, [&](const MapLayer& it) { layer(it); });
        list(model.things, [&](const Thing& it) { thing(it); });
        list(model.tiles, [&](const Stamp& it) { stamp(it); });
        list(model.blocks, [&](const TileBlock& it) { block(it); });
        list(model.objects, [&](const Stamp& it) { stamp(it); });
        texts(model.defined_names);
        texts(model.level_names);
        warnings(model.warnings);
        return finish();
    }

  private:
    void point(Vec2 point) {
        number(point.x);
        number(point.y);
    }

    void lattice(const TileLattice& lattice) {
        whole(static_cast<std::uint64_t>(lattice.shape));
        point(lattice.size);
        number(lattice.side);
        point(lattice.origin);
    }

    void place(std::uint32_t lattice, CellRect rect) {
        whole(lattice);
        whole(static_cast<std::uint64_t>(rect.x - lowest_cell));
        whole(static_cast<std::uint64_t>(rect.y - lowest_cell));
        whole(static_cast<std::uint64_t>(rect.width));
        whole(static_cast<std::uint64_t>(rect.height));
    }

    void labels(const Labels& labels) {
        texts(labels.names);
        texts(labels.ids);
        list(labels.properties, [&](const auto& property) {
            text(property.first);
            text(property.second);
        });
    }

    void layer(const MapLayer& layer) {
        text(layer.name);
        whole(static_cast<std::uint64_t>(layer.kind));
        labels(layer.labels);
    }

    void thing(const Thing& thing) {
        whole(thing.layer);
        labels(thing.labels);
        flag(thing.is_collision_shape);
        flag(thing.flaw.has_value());
        if (thing.flaw) {
            whole(static_cast<std::uint64_t>(thing.flaw->code()));
            text(thing.flaw->what());
        }
    }

    void figure(const Figure& figure) {
        whole(figure.thing);
        list(figure.points, [&](Vec2 it) { point(it); });
        flag(figure.is_closed);
    }

    void stamp(const Stamp& stamp) {
        figure(stamp.whole);
        list(stamp.collision_shapes, [&](const Figure& it) { figure(it); });
    }

    void block(const TileBlock& block) {
        place(block.lattice, block.rect);
        list(block.tiles, [&](std::uint32_t tile) { whole(tile); });
        point(block.limit);
    }
};

class TileReader : DecodedReader {
  public:
    explicit TileReader(std::string_view bytes) : DecodedReader(bytes, DecodedKind::tile_map) {}

    TileModel read() {
        TileModel& model = builder_.model;
        list([&] { builder_.add_lattice(lattice()); });
        expect(!model.lattices.empty(), "the count of lattices");
        model.stagger = {choice(Stagger::Axis::y), flag()};
        list([&] { model.extents.push_back(place()); });
        list([&] { builder_.add_layer({text(), choice(LayerKind::auto_tiles), labels()}); });
        list([&] { model.things.push_back(thing()); });
        list([&] { builder_.add_tile(stamp()); });
        list([&] { model.blocks.push_back(block()); });
        list([&] { builder_.add_object(stamp()); });
        model.defined_names = texts();
        model.level_names = texts();
        model.warnings = warnings();
        finish();
        return builder_.finish();
    }

  private:
    template <typename Enum>
    Enum choice(Enum last) {
        return static_cast<Enum>(below(static_cast<std::uint64_t>(last) + 1));
    }

    std::uint32_t index(std::size_t count) { return static_cast<std::uint32_t>(below(count)); }
    Vec2 point() { return {number(), number()}; }
    std::int32_t cell() { return static_cast<std::int32_t>(std::int64_t{index(1 - 2 * lowest_cell)} + lowest_cell); }
    std::int32_t side() { return static_cast<std::int32_t>(below(limits::map_side.most + 1)); }

    TileLattice lattice() {
        const TileLattice found = {choice(CellShape::hex_even_columns), point(), number(), point()};
        const auto [least, most] = std::minmax(found.size.x, found.size.y);
        expect(least >= 1 && most <= farthest_in_map && found.side >= 0 && found.side <= farthest_in_map,
               "the size of a tile");
        expect(length(found.origin) <= 1.0 * farthest_in_map * farthest_in_map, "the place of a layer");
        expect(found.shape != CellShape::isometric_right && found.shape != CellShape::hex_axial &&
                   (builder_.model.lattices.empty() || found.shape == builder_.model.lattices[0].shape),
               "the shape of a tile");
        return found;
    }

    MapExtent place() {
        const MapExtent found = {index(builder_.model.lattices.size()), {cell(), cell(), side(), side()}};
        limits::map_cells.check(cell_count(found.rect));
        return found;
    }

    Labels labels() {
        Labels found = {texts(), texts()};
        list([&] {
            std::string name = text();
            found.properties.emplace(std::move(name), text());
        });
        return found;
    }

    Thing thing() {
        Thing found = {index(builder_.model.layers.size()), labels(), flag()};
        if (flag()) {
            constexpr std::array codes = {ErrorCode::file_access, ErrorCode::damaged_data, ErrorCode::invalid_argument,
                                          ErrorCode::unsupported, ErrorCode::too_large};
            const auto code = static_cast<ErrorCode>(below(UINT8_MAX));
            expect(std::ranges::count(codes, code) > 0, "an error code");
            found.flaw = Problem(code, text());
        }
        return found;
    }

    Figure figure() {
        Figure found = {index(builder_.model.things.size())};
        list([&] { found.points.push_back(point()); });
        found.is_closed = flag();
        return found;
    }

    Stamp stamp() {
        Stamp found = {figure()};
        list([&] { found.collision_shapes.push_back(figure()); });
        return found;
    }

    TileBlock block() {
        const auto [lattice, rect] = place();
        builder_.expect_tiles(rect);
        TileBlock found = {lattice, rect};
        list([&] { found.tiles.push_back(index(builder_.model.tiles.size() + 1)); });
        found.limit = {any_number(), any_number()};
        expect(found.tiles.size() == cell_count(rect), "the count of tiles");
        expect(found.limit.x > -infinity && found.limit.y > -infinity, "the edge of a layer");
        return found;
    }

    ModelBuilder builder_;
};

}  // namespace

std::string encode_tile_model(const TileModel& model) { return TileWriter().write(model); }

TileModel decode_tile_model(std::string_view bytes) { return TileReader(bytes).read(); }

}  // namespace byway::detail
