#include "import/tiled_node.hpp"

#include <algorithm>
#include <cmath>

#include "import/text.hpp"
#include "import/tile_model.hpp"
#include "import/tiled_data.hpp"

namespace byway::detail {
namespace {

/// Before Tiled 1.2 they were an object, not a list.
std::map<std::string, std::string> properties_in(const Json& properties) {
    std::map<std::string, std::string> found;
    if (properties.is_object()) {
        for (const std::string_view name : properties.keys()) {
            found[lower_case(name)] = lower_case(properties.at(name).as_text());
        }
        return found;
    }
    for (const Json& property : properties.items()) {
        const std::optional<Json> value = property.find("value");
        found[lower_case(property.at("name").text())] = value ? lower_case(value->as_text()) : "";
    }
    return found;
}

std::uint32_t id_in_key(const Json& object, std::string_view key) {
    return object.blame([&] { return parse_gid(key); });
}

}  // namespace

void TiledNode::raise(ErrorCode code, const std::string& message) const {
    if (json_) {
        json_->refuse_as(code, message);
    }
    fail(code, xml_.place(), ": ", message);
}

bool TiledNode::has(const char* key) const {
    return json_ ? json_->find(key).has_value() : xml_.attribute(key).has_value();
}

std::string_view TiledNode::text(const char* key) const {
    return json_ ? json_->text_at(key) : xml_.attribute(key).value_or("");
}

double TiledNode::any_number(const char* key) const {
    if (!has(key)) {
        refuse("'", key, "' is missing");
    }
    if (json_) {
        return json_->at(key).number();
    }
    const std::optional<double> value = parse_number(trimmed(text(key)));
    if (!value || !std::isfinite(*value)) {
        refuse("'", key, "' must be a number, but is ", in_quotes(text(key)));
    }
    return *value;
}

double TiledNode::number(const char* key, std::optional<double> otherwise) const {
    if (otherwise && !has(key)) {
        return *otherwise;
    }
    const double value = any_number(key);
    if (std::abs(value) > farthest_in_map) {
        raise(ErrorCode::too_large, join("'", key, "' is ", value, ", but the limit is ", farthest_in_map));
    }
    return value;
}

std::int32_t TiledNode::integer(const char* key, std::int32_t least, std::optional<std::int32_t> otherwise) const {
    if (otherwise && !has(key)) {
        return *otherwise;
    }
    const double value = number(key);
    if (value != std::floor(value)) {
        refuse("'", key, "' must be a whole number, but is ", value);
    }
    if (value < least) {
        refuse("'", key, "' must be at least ", least, ", but is ", value);
    }
    return static_cast<std::int32_t>(value);
}

std::uint32_t TiledNode::gid(const char* key) const {
    if (!has(key)) {
        return 0;
    }
    return json_ ? static_cast<std::uint32_t>(json_->at(key).whole()) : blame([&] { return parse_gid(text(key)); });
}

bool TiledNode::flag(const char* key) const {
    const std::string value = json_ && has(key) ? json_->at(key).as_text() : std::string(trimmed(text(key)));
    return value == "1" || lower_case(value) == "true";
}

bool TiledNode::is_marked(const char* key) const {
    return json_ ? json_->given(key) && json_->at(key).as_text() != "false" : xml_.child(key).exists();
}

std::optional<TiledNode> TiledNode::child(const char* key) const {
    if (!is_marked(key)) {
        return std::nullopt;
    }
    return json_ ? TiledNode(json_->at(key)) : TiledNode(xml_.child(key));
}

std::vector<TiledNode> TiledNode::list(const char* name) const {
    std::vector<TiledNode> nodes;
    if (!json_) {
        for (const XmlElement& element : xml_.children(name)) {
            nodes.emplace_back(element);
        }
    } else if (const std::optional<Json> items = json_->given(join(name, "s"))) {
        for (const Json& item : items->items()) {
            nodes.emplace_back(item);
        }
    }
    return nodes;
}

std::string_view TiledNode::kind() const {
    const std::string_view name = json_ ? text("type") : xml_.name();
    return name == "layer" ? "tilelayer" : name;
}

void TiledNode::expect_kind(std::string_view wanted) const {
    // JSON files have had a type only since Tiled 1.0.
    if (kind() != wanted && !kind().empty()) {
        fail_damaged("expected a Tiled ", wanted, ", but this is a ", in_quotes(kind()));
    }
}

std::vector<TiledNode> TiledNode::layers() const {
    if (json_) {
        return list("layer");
    }
    std::vector<TiledNode> nodes;
    for (const XmlElement& element : xml_.children()) {
        const TiledNode node(element);
        if (node.kind() == "tilelayer" || node.kind() == "objectgroup" || node.kind() == "group") {
            nodes.push_back(node);
        }
    }
    return nodes;
}

std::vector<std::pair<std::uint32_t, TiledNode>> TiledNode::tiles() const {
    std::vector<std::pair<std::uint32_t, TiledNode>> found;
    if (json_ && has("tiles") && json_->at("tiles").is_object()) {
        const Json by_id = json_->at("tiles");
        for (const std::string_view key : by_id.keys()) {
            found.emplace_back(id_in_key(by_id, key), TiledNode(by_id.at(key)));
        }
        return found;
    }
    for (const TiledNode& tile : list("tile")) {
        found.emplace_back(tile.integer("id", 0), tile);
    }
    return found;
}

std::map<std::string, std::string> TiledNode::properties() const {
    std::map<std::string, std::string> found;
    if (json_) {
        return json_->given("properties") ? properties_in(json_->at("properties")) : found;
    }
    for (const XmlElement& element : xml_.child("properties").children("property")) {
        const TiledNode property(element);
        const std::string value = property.has("value") ? std::string(property.text("value")) : element.content();
        const std::string_view type = property.text("type");
        // An empty text would say yes to the guess. The members of a class are not read.
        const bool is_unset =
            type == "class" || (value.empty() && (type == "bool" || type == "int" || type == "float"));
        const std::string_view unset = type == "class" ? "{}" : "0";
        found[lower_case(property.text("name"))] = is_unset ? std::string(unset) : lower_case(trimmed(value));
    }
    return found;
}

std::map<std::uint32_t, std::map<std::string, std::string>> TiledNode::old_tile_properties() const {
    std::map<std::uint32_t, std::map<std::string, std::string>> found;
    if (const std::optional<Json> by_id = json_ ? json_->given("tileproperties") : std::nullopt) {
        for (const std::string_view key : by_id->keys()) {
            found[id_in_key(*by_id, key)] = properties_in(by_id->at(key));
        }
    }
    return found;
}

std::vector<Vec2> TiledNode::points(const char* key) const {
    std::vector<Vec2> found;
    if (json_) {
        for (const Json& item : json_->at(key).items()) {
            found.push_back({TiledNode(item).number("x"), TiledNode(item).number("y")});
        }
        return found;
    }
    const TiledNode shape(xml_.child(key));
    std::string_view rest = shape.text("points");
    for (std::string_view pair = take_word(rest); !pair.empty(); pair = take_word(rest)) {
        const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
        const std::optional<double> x = parse_number(pair.substr(0, comma));
        const std::optional<double> y = parse_number(pair.substr(comma + 1));
        if (!x || !y || !std::isfinite(*x) || !std::isfinite(*y)) {
            shape.refuse(in_quotes(pair), " is not a point, such as 16,-8.5");
        }
        found.push_back({*x, *y});
    }
    return found;
}

bool TiledNode::has_image() const { return is_marked("image"); }

Vec2 TiledNode::image_size() const {
    if (json_) {
        return {number("imagewidth", 0), number("imageheight", 0)};
    }
    const TiledNode image(xml_.child("image"));
    return {image.number("width", 0), image.number("height", 0)};
}

TiledNode TiledNode::data() const {
    if (!json_ && !is_marked("data")) {
        refuse("it has no <data>");
    }
    return json_ ? *this : TiledNode(xml_.child("data"));
}

bool TiledNode::has_tiles() const {
    return json_ ? json_->given("data").has_value() : is_marked("tile") || !trimmed(xml_.content()).empty();
}

std::vector<std::uint32_t> TiledNode::gids(const TiledNode& data, std::uint64_t count) const {
    const std::string_view encoding = trimmed(data.text("encoding"));
    const std::string_view compression = trimmed(data.text("compression"));
    std::vector<std::uint32_t> found;
    if (json_ && !json_->at("data").is_text()) {
        const Json items = json_->at("data");
        found.resize(items.size());
        for (std::size_t i = 0; i < found.size(); ++i) {
            found[i] = static_cast<std::uint32_t>(items.item(i).whole());
        }
    } else if (encoding == "base64") {
        const std::string packed = json_ ? std::string(text("data")) : xml_.content();
        found = blame([&] { return unpack_gids(packed, compression, count); });
    } else if (encoding == "csv" && !json_) {
        found = blame([&] { return parse_gids(xml_.content()); });
    } else if (encoding.empty() && !json_) {
        for (const XmlElement& tile : xml_.children("tile")) {
            found.push_back(TiledNode(tile).gid("gid"));
        }
    } else {
        data.raise(ErrorCode::unsupported,
                   join("tiles cannot be read from text with the encoding ", in_quotes(encoding)));
    }
    if (found.size() != count) {
        refuse("it has ", found.size(), " tiles, but its width and height make ", count);
    }
    return found;
}

TiledDocument::TiledDocument(std::string text) : text_(std::move(text)) {
    if (trimmed(text_).starts_with('{')) {
        json_ = std::make_unique<JsonDocument>(std::exchange(text_, {}), JsonRules());
    } else {
        xml_ = parse_xml(text_);
    }
}

TiledNode TiledDocument::root() const { return json_ ? TiledNode(json_->root()) : TiledNode(xml_.root); }

}  // namespace byway::detail
