#include "import/tiled_assets.hpp"

#include <algorithm>
#include <array>

#include "import/files.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

using Form = TiledObject::Form;

/// An ellipse has 24 sides, which lie outside it, by under 1% of its radius. Four of them lie on its box.
constexpr int sides_in_quarter = 6;

/// A box from zero to `size`, whose corners are quarters of an ellipse.
std::vector<Vec2> rounded_box(Vec2 size, Vec2 radii) {
    constexpr double step = 90.0 / sides_in_quarter;
    const double reach = 1 / direction(step / 2).x;
    std::vector<Vec2> points;
    for (int i = 0; i < 4 * sides_in_quarter; ++i) {
        const Vec2 way = direction((i + 0.5) * step) * reach;
        points.push_back({(way.x > 0 ? size.x - radii.x : radii.x) + way.x * radii.x,
                          (way.y > 0 ? size.y - radii.y : radii.y) + way.y * radii.y});
    }
    return points;
}

/// From the object's position, before it is turned.
Figure plain_figure(const TiledObject& object) {
    const Vec2 size = object.size;
    if (object.form == Form::polygon || object.form == Form::polyline) {
        return {.points = object.points.size() > 1 ? object.points : std::vector<Vec2>(),
                .is_closed = object.form == Form::polygon && object.points.size() > 2};
    }
    if (object.form == Form::point || (size.x == 0 && size.y == 0)) {
        return {};
    }
    if (size.x == 0 || size.y == 0) {
        return {.points = {{0, 0}, size}, .is_closed = false};
    }
    if (object.form == Form::rectangle) {
        return {.points = {{0, 0}, {size.x, 0}, size, {0, size.y}}};
    }
    const double radius = std::min(size.x, size.y) / 2;
    return {.points = rounded_box(size, object.form == Form::ellipse ? size * 0.5 : Vec2{radius, radius})};
}

/// Tiled 1.9 alone wrote "class".
std::string_view type_of(const TiledNode& node) { return node.text(node.text("type").empty() ? "class" : "type"); }

/// What the node does not say stays as it is, so an instance can be read over its template.
void read_over(const TiledNode& node, TiledObject& object) {
    constexpr auto marks = std::to_array<std::pair<const char*, Form>>({{"ellipse", Form::ellipse},
                                                                        {"capsule", Form::capsule},
                                                                        {"polygon", Form::polygon},
                                                                        {"polyline", Form::polyline},
                                                                        {"point", Form::point},
                                                                        {"text", Form::point}});
    for (const auto& [key, form] : marks) {
        if (node.is_marked(key)) {
            object.form = form;
            object.points = form == Form::polygon || form == Form::polyline ? node.points(key) : std::vector<Vec2>();
        }
    }
    object.position = {node.number("x", 0), node.number("y", 0)};
    object.size = {node.number("width", object.size.x), node.number("height", object.size.y)};
    object.rotation = node.number("rotation", object.rotation);
    if (!type_of(node).empty()) {
        object.type = type_of(node);
    }
    if (!node.text("name").empty()) {
        object.name = node.text("name");
    }
    for (const auto& [name, value] : node.properties()) {
        object.properties[name] = value;
    }
    if (const std::uint32_t gid = node.gid("gid"); gid != 0) {
        object.gid = gid;
        object.tilesets = nullptr;
    }
}

std::optional<Vec2> read_alignment(const TiledNode& tileset) {
    constexpr auto names = std::to_array<std::string_view>(
        {"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"});
    const std::string_view name = trimmed(tileset.text("objectalignment"));
    if (name.empty() || name == "unspecified") {
        return std::nullopt;
    }
    const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (place == names.size()) {
        tileset.refuse("unknown objectalignment ", in_quotes(name), suggestion(name, names));
    }
    const std::size_t row = place / 3;
    return Vec2{static_cast<double>(place % 3) / 2, static_cast<double>(row) / 2};
}

/// The collision shapes of an isometric tileset lie on a diamond at the bottom left of the picture.
Projection shape_projection(const TiledNode& tileset, double picture_height) {
    const std::optional<TiledNode> grid = tileset.child("grid");
    if (!grid || grid->text("orientation") != "isometric") {
        return {};
    }
    const Vec2 size = {1.0 * grid->integer("width", 1), 1.0 * grid->integer("height", 1)};
    return Projection::isometric(size, {size.x / 2, picture_height - size.y});
}

std::filesystem::path file_named(const TiledNode& node, const char* key, const std::filesystem::path& file) {
    return node.blame([&] { return file_beside(file, node.text(key)).lexically_normal(); });
}

}  // namespace

Vec2 turned(Vec2 point, double degrees) {
    const Vec2 way = direction(degrees);
    return way * point.x + left_of(way) * point.y;
}

Projection Projection::isometric(Vec2 tile_size, Vec2 origin) {
    const double across = tile_size.x / tile_size.y / 2;
    return {{across, 0.5}, {-across, 0.5}, origin};
}

Labels TiledObject::labels() const {
    Labels found = {.properties = properties};
    found.add_name(type);
    found.add_name(name);
    return found;
}

Figure TiledObject::figure(const Projection& projection) const {
    Figure found = plain_figure(*this);
    const Vec2 pivot = projection.apply(position);
    for (Vec2& point : found.points) {
        point = pivot + turned(projection.apply(point) - projection.origin, rotation);
    }
    return found;
}

template <typename Read>
std::optional<Problem> TiledAssets::open(const std::filesystem::path& file, std::string_view kind, const Read& read) {
    std::optional<Problem> flaw;
    ++open_files_;
    try {
        limits::linked_files.check(open_files_);
        // One file may have many names, and each of them may lead to as many more.
        limits::map_files.check(tilesets_.size() + templates_.size());
        const TiledDocument document(as_utf8(decode_text(files_.read(file))));
        document.root().expect_kind(kind);
        read(document.root());
    } catch (const Problem& problem) {
        flaw =
            Problem(problem.code(), join("the ", kind, " ", printable(files_.shown(file), 400), ": ", problem.what()));
    }
    --open_files_;
    return flaw;
}

std::vector<TilesetUse> TiledAssets::read_tilesets(const std::vector<TiledNode>& nodes,
                                                   const std::filesystem::path& file) {
    std::vector<TilesetUse> uses;
    for (const TiledNode& node : nodes) {
        const auto first_gid = static_cast<std::uint32_t>(node.integer("firstgid", 1));
        if (node.text("source").empty()) {
            auto tileset = std::make_unique<Tileset>(read_tileset(node, file));
            uses.push_back({first_gid, embedded_.emplace_back(std::move(tileset)).get()});
        } else {
            uses.push_back({first_gid, &tileset_at(file_named(node, "source", file))});
        }
    }
    std::ranges::stable_sort(uses, {}, &TilesetUse::first_gid);
    return uses;
}

/// A file is known before it is read, so one that leads back to itself is not read again.
const Tileset& TiledAssets::tileset_at(const std::filesystem::path& file) {
    const auto [known, is_new] = tilesets_.try_emplace(file);
    Tileset& tileset = known->second;
    if (is_new) {
        tileset.flaw = open(file, "tileset", [&](const TiledNode& root) {
            tileset = read_tileset(root, file);
            tileset.may_have_grown = root.has_image();
        });
    }
    return tileset;
}

Tileset TiledAssets::read_tileset(const TiledNode& node, const std::filesystem::path& file) {
    Tileset tileset;
    tileset.name = node.text("name");
    tileset.properties = node.properties();
    tileset.tile_size = {1.0 * node.integer("tilewidth", 0), 1.0 * node.integer("tileheight", 0)};
    if (const std::optional<TiledNode> offset = node.child("tileoffset")) {
        tileset.offset = {offset->number("x", 0), offset->number("y", 0)};
    }
    tileset.alignment = read_alignment(node);
    tileset.fits_cell = node.text("tilerendersize") == "grid";
    tileset.keeps_aspect = node.text("fillmode") == "preserve-aspect-fit";
    // Tiled writes a count of 0 when it cannot find the image.
    if (const std::int32_t count = node.integer("tilecount", 0, 0); count > 0) {
        tileset.count = static_cast<std::uint32_t>(count);
    }
    for (const auto& [id, tile] : node.tiles()) {
        tileset.tiles[id] = read_tile(tile, node, file);
        tileset.count = tile.has_image() && !node.has_image() ? 0 : tileset.count;
    }
    for (const auto& [id, properties] : node.old_tile_properties()) {
        tileset.tiles[id].labels.properties = properties;
    }
    return tileset;
}

TilesetTile TiledAssets::read_tile(const TiledNode& node, const TiledNode& tileset, const std::filesystem::path& file) {
    TilesetTile tile = {.labels = {.properties = node.properties()}};
    tile.labels.add_name(type_of(node));
    const Vec2 image = node.image_size();
    if (const Vec2 size = {node.number("width", image.x), node.number("height", image.y)}; size.x > 0 && size.y > 0) {
        tile.size = size;
    }
    if (const std::optional<TiledNode> group = node.child("objectgroup")) {
        const Projection projection =
            shape_projection(tileset, tile.size ? tile.size->y : tileset.number("tileheight"));
        for (const TiledNode& child : group->list("object")) {
            const TiledObject object = read_object(child, file);
            Figure figure = object.figure(projection);
            limits::map_corners.check(corners_ += figure.points.size());
            if (!figure.points.empty() || object.flaw) {
                tile.shapes.push_back({object.labels(), std::move(figure), object.flaw});
                limits::label_bytes.check(label_bytes_ += tile.shapes.back().labels.bytes());
            }
        }
    }
    return tile;
}

const TiledObject& TiledAssets::template_at(const std::filesystem::path& file) {
    const auto [known, is_new] = templates_.try_emplace(file);
    Template& shared = known->second;
    if (is_new) {
        shared.object.flaw = open(file, "template", [&](const TiledNode& root) {
            const std::optional<TiledNode> object = root.child("object");
            if (!object) {
                root.refuse("it has no object");
            }
            if (!object->text("template").empty()) {
                object->refuse("the object of a template cannot have a template itself");
            }
            read_over(*object, shared.object);
            shared.object.tilesets = &shared.tilesets;
            if (const std::optional<TiledNode> tileset = root.child("tileset")) {
                shared.tilesets = read_tilesets({*tileset}, file);
            }
        });
    }
    return shared.object;
}

TiledObject TiledAssets::read_object(const TiledNode& node, const std::filesystem::path& file) {
    TiledObject object =
        node.text("template").empty() ? TiledObject() : template_at(file_named(node, "template", file));
    read_over(node, object);
    return object;
}

}  // namespace byway::detail
