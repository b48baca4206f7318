#include "import/tile_model.hpp"

#include <algorithm>

#include "import/limits.hpp"

namespace byway::detail {

std::uint64_t Labels::bytes() const {
    std::uint64_t sum = sizeof(Thing);
    for (const std::vector<std::string>* texts : {&names, &ids}) {
        for (const std::string& text : *texts) {
            sum += sizeof(std::string) + text.size();
        }
    }
    for (const auto& [name, value] : properties) {
        sum += 3 * sizeof(std::string) + name.size() + value.size();
    }
    return sum;
}

void Labels::add_name(std::string_view name) {
    if (!name.empty() && std::ranges::find(names, name) == names.end()) {
        names.emplace_back(name);
    }
}

void Labels::inherit(const Labels& other) {
    for (const std::string& name : other.names) {
        add_name(name);
    }
    ids.insert(ids.end(), other.ids.begin(), other.ids.end());
    properties.insert(other.properties.begin(), other.properties.end());
}

std::uint32_t ModelBuilder::add_lattice(const TileLattice& lattice) {
    model.lattices.push_back(lattice);
    return static_cast<std::uint32_t>(model.lattices.size() - 1);
}

std::uint32_t ModelBuilder::add_layer(MapLayer layer) {
    limits::label_bytes.check(label_bytes_ += layer.labels.bytes());
    model.layers.push_back(std::move(layer));
    return static_cast<std::uint32_t>(model.layers.size() - 1);
}

std::uint32_t ModelBuilder::add_thing(const Thing& thing) {
    const auto [known, is_new] =
        things_.try_emplace({thing.layer, thing.is_collision_shape, thing.labels, thing.flaw ? thing.flaw->what() : ""},
                            static_cast<std::uint32_t>(model.things.size()));
    if (is_new) {
        limits::label_bytes.check(label_bytes_ += thing.labels.bytes());
        model.things.push_back(thing);
    }
    return known->second;
}

void ModelBuilder::check_points(const Stamp& stamp) {
    const auto check = [&](const Figure& figure) {
        limits::map_corners.check(point_count_ += std::max<std::size_t>(figure.points.size(), 4));
        for (const Vec2 point : figure.points) {
            const bool is_near = std::abs(point.x) <= farthest_in_map && std::abs(point.y) <= farthest_in_map;
            if (!is_near) {
                fail(ErrorCode::too_large, "a shape is more than ", farthest_in_map, " pixels from the map's zero");
            }
        }
    };
    check(stamp.whole);
    std::ranges::for_each(stamp.collision_shapes, check);
}

std::uint32_t ModelBuilder::add_tile(Stamp tile) {
    check_points(tile);
    model.tiles.push_back(std::move(tile));
    return static_cast<std::uint32_t>(model.tiles.size());
}

void ModelBuilder::add_object(Stamp object) {
    check_points(object);
    model.objects.push_back(std::move(object));
}

void ModelBuilder::expect_tiles(CellRect rect) {
    limits::map_side.check(static_cast<std::uint64_t>(std::max(rect.width, rect.height)));
    limits::map_tiles.check(tile_count_ += cell_count(rect));
}

TileModel ModelBuilder::finish() {
    const auto add_count = [&](const Stamp& stamp, std::uint64_t count) {
        model.things[stamp.whole.thing].count += count;
        for (const Figure& shape : stamp.collision_shapes) {
            model.things[shape.thing].count += count;
        }
    };
    std::erase_if(model.blocks, [](const TileBlock& block) { return block.tiles.empty(); });
    std::vector<std::uint64_t> counts(model.tiles.size() + 1);
    for (const TileBlock& block : model.blocks) {
        for (const std::uint32_t tile : block.tiles) {
            ++counts[tile];
        }
    }
    for (std::size_t i = 0; i < model.tiles.size(); ++i) {
        add_count(model.tiles[i], counts[i + 1]);
    }
    for (const Stamp& object : model.objects) {
        add_count(object, 1);
    }
    return std::move(model);
}

}  // namespace byway::detail
