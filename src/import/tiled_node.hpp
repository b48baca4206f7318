// Tiled's files say the same things in XML and in JSON. This reads either.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.hpp"
#include "import/json.hpp"
#include "import/xml.hpp"

namespace byway::detail {

/// An element or an object of a document, which must outlive it. Every problem names its place.
class TiledNode {
  public:
    explicit TiledNode(Json json) : json_(json) {}
    explicit TiledNode(XmlElement xml) : xml_(xml) {}

    /// Whether it has an attribute or a key.
    [[nodiscard]] bool has(const char* key) const;
    /// Empty if it is absent.
    [[nodiscard]] std::string_view text(const char* key) const;
    /// These must be there unless there is an `otherwise`. The first two are within `farthest_in_map` of 0.
    [[nodiscard]] double number(const char* key, std::optional<double> otherwise = std::nullopt) const;
    [[nodiscard]] std::int32_t integer(const char* key, std::int32_t least,
                                       std::optional<std::int32_t> otherwise = std::nullopt) const;
    [[nodiscard]] std::uint32_t gid(const char* key) const;
    [[nodiscard]] bool flag(const char* key) const;

    /// Whether it has an element of this name, or a key that is not false.
    [[nodiscard]] bool is_marked(const char* key) const;
    [[nodiscard]] std::optional<TiledNode> child(const char* key) const;
    /// Its elements of this name, or the list that has the name's plural.
    [[nodiscard]] std::vector<TiledNode> list(const char* name) const;
    /// The element's name or the object's type, such as "map" or "tilelayer".
    [[nodiscard]] std::string_view kind() const;
    void expect_kind(std::string_view wanted) const;
    /// Of a map or a group.
    [[nodiscard]] std::vector<TiledNode> layers() const;
    /// Of a tileset, with their ids.
    [[nodiscard]] std::vector<std::pair<std::uint32_t, TiledNode>> tiles() const;
    /// In lower case.
    [[nodiscard]] std::map<std::string, std::string> properties() const;
    /// Before Tiled 1.2 a JSON tileset kept its tiles' properties apart from them.
    [[nodiscard]] std::map<std::uint32_t, std::map<std::string, std::string>> old_tile_properties() const;
    /// Of an object's polygon or polyline.
    [[nodiscard]] std::vector<Vec2> points(const char* key) const;
    /// Of a tileset's or a tile's picture, or 0 by 0.
    [[nodiscard]] Vec2 image_size() const;
    [[nodiscard]] bool has_image() const;

    /// The node of a tile layer that has its encoding and its chunks.
    [[nodiscard]] TiledNode data() const;
    /// Whether that node has tiles that are in no chunk.
    [[nodiscard]] bool has_tiles() const;
    /// Of that node, or of one of its chunks.
    [[nodiscard]] std::vector<std::uint32_t> gids(const TiledNode& data, std::uint64_t count) const;

    template <typename... Parts>
    [[noreturn]] void refuse(const Parts&... parts) const {
        raise(ErrorCode::damaged_data, join(parts...));
    }

    [[noreturn]] void raise(ErrorCode code, const std::string& message) const;

    /// Runs code that knows nothing of the document, and gives its problems this place.
    template <typename Action>
    decltype(auto) blame(const Action& action) const {
        try {
            return action();
        } catch (const Problem& problem) {
            raise(problem.code(), problem.what());
        }
    }

  private:
    [[nodiscard]] double any_number(const char* key) const;

    std::optional<Json> json_;
    XmlElement xml_;
};

class TiledDocument {
  public:
    /// The text itself tells its format.
    explicit TiledDocument(std::string text);

    [[nodiscard]] TiledNode root() const;

  private:
    std::string text_;
    std::unique_ptr<JsonDocument> json_;
    XmlDocument xml_;
};

}  // namespace byway::detail
