// Assimp misreads even sound PLY files: where lines wrap, where the data starts with a byte that looks like white
// space, or where a face has other lists than its corners. So it gets a copy of just the positions and the faces.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "import/assimp_guards.hpp"
#include "import/bytes.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

struct NumberType {
    std::string_view name;
    std::string_view sized_name;
    double (*take)(ByteCursor& cursor, std::endian order);
};

template <typename Number>
double take_as(ByteCursor& cursor, std::endian order) {
    return cursor.take_number<Number>(order);
}

constexpr auto number_types = std::to_array<NumberType>({{"char", "int8", take_as<std::int8_t>},
                                                         {"uchar", "uint8", take_as<std::uint8_t>},
                                                         {"short", "int16", take_as<std::int16_t>},
                                                         {"ushort", "uint16", take_as<std::uint16_t>},
                                                         {"int", "int32", take_as<std::int32_t>},
                                                         {"uint", "uint32", take_as<std::uint32_t>},
                                                         {"float", "float32", take_as<float>},
                                                         {"double", "float64", take_as<double>}});

struct Property {
    std::string_view name;
    const NumberType* type = nullptr;
    /// Only a list has one.
    const NumberType* count_type = nullptr;
};

struct Element {
    std::string_view name;
    std::uint64_t count = 0;
    std::vector<Property> properties = {};
};

struct Header {
    /// None for text.
    std::optional<std::endian> order;
    std::vector<Element> elements;
    std::string_view body;
};

const NumberType* type_named(std::string_view name) {
    for (const NumberType& type : number_types) {
        if (type.name == name || type.sized_name == name) {
            return &type;
        }
    }
    fail_damaged(in_quotes(name), " is not a PLY type");
}

Property read_property(std::string_view rest) {
    Property property;
    std::string_view type = take_word(rest);
    if (type == "list") {
        property.count_type = type_named(take_word(rest));
        type = take_word(rest);
    }
    property.type = type_named(type);
    property.name = take_word(rest);
    return property;
}

void read_header_line(std::string_view keyword, std::string_view rest, Header& header) {
    if (keyword == "format") {
        const std::string_view format = take_word(rest);
        if (format == "binary_little_endian" || format == "binary_big_endian") {
            header.order = format == "binary_big_endian" ? std::endian::big : std::endian::little;
        } else if (format != "ascii") {
            fail_damaged(in_quotes(format), " is not a PLY format");
        }
    } else if (keyword == "element") {
        const std::string_view name = take_word(rest);
        const std::int64_t count = parse_integer(take_word(rest)).value_or(-1);
        if (count < 0) {
            fail_damaged("the element ", in_quotes(name), " has no count");
        }
        header.elements.push_back({name, static_cast<std::uint64_t>(count)});
    } else if (keyword == "property" && !header.elements.empty()) {
        header.elements.back().properties.push_back(read_property(rest));
    }
}

Header read_header(std::string_view bytes) {
    Lines lines(bytes);
    if (lower_case(trimmed(lines.next().value_or(""))) != "ply") {
        fail_damaged("this is not a PLY file: it does not start with 'ply'");
    }
    Header header;
    while (std::optional<std::string_view> line = lines.next()) {
        const std::string_view keyword = take_word(*line);
        if (keyword == "end_header") {
            header.body = lines.rest();
            return header;
        }
        within(join("line ", lines.number()), [&] { read_header_line(keyword, *line, header); });
    }
    fail_damaged("the file is cut short: it has no 'end_header'");
}

/// Takes the numbers after the header, whether they are text or binary.
class Body {
  public:
    explicit Body(const Header& header) : order_(header.order), text_(header.body), cursor_(header.body) {}

    double take(const NumberType& type) {
        if (order_) {
            return type.take(cursor_, *order_);
        }
        const std::string_view word = take_word(text_);
        if (word.empty()) {
            fail_damaged("the file is cut short");
        }
        const std::optional<double> number = parse_number(word);
        if (!number) {
            fail_damaged(in_quotes(word), " is not a number");
        }
        return *number;
    }

    /// One number, or all those of a list.
    void take(const Property& property, std::vector<double>& numbers) {
        const double count = property.count_type != nullptr ? take(*property.count_type) : 1;
        if (count < 0 || count != std::floor(count)) {
            fail_damaged(count, " is not the length of a list");
        }
        numbers.clear();
        while (static_cast<double>(numbers.size()) < count) {
            numbers.push_back(take(*property.type));
        }
    }

    /// A few bytes of padding do not count.
    [[nodiscard]] bool has_more() const { return order_ ? cursor_.left() > 4 : !trimmed(text_).empty(); }

  private:
    std::optional<std::endian> order_;
    std::string_view text_;
    ByteCursor cursor_;
};

/// A round number between zero and the coordinates on one axis. Taking it from one that is a float loses nothing.
double origin_of(std::span<const Vec3> vertices, double Vec3::* axis) {
    constexpr double step = 1024;
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const Vec3& vertex : vertices) {
        if (std::isfinite(vertex.*axis)) {
            low = std::min(low, vertex.*axis);
            high = std::max(high, vertex.*axis);
        }
    }
    return low <= high ? step * std::trunc(std::clamp(0.0, low, high) / step) : 0;
}

float as_float(double number) {
    const bool fits = std::abs(number) <= std::numeric_limits<float>::max();
    return fits ? static_cast<float>(number) : std::numeric_limits<float>::infinity();
}

void require_faces(const Header& header) {
    const auto holds_faces = [](const Element& element) {
        return element.count > 0 && (element.name == "face" || element.name == "tristrips");
    };
    if (std::ranges::none_of(header.elements, holds_faces)) {
        fail_damaged("the file has no faces; if it is a point cloud, make a mesh of it first");
    }
}

class Copier {
  public:
    explicit Copier(const Header& header) : body_(header) {}

    void copy(const Element& element) {
        const bool is_vertex = element.name == "vertex";
        if (is_vertex) {
            require_coordinates(element);
        }
        for (std::uint64_t i = 0; i < element.count && !element.properties.empty(); ++i) {
            try {
                copy_record(element);
            } catch (const Problem& problem) {
                fail(problem.code(), printable(element.name, 80), " ", i, " of ", element.count, ": ", problem.what());
            }
            if (is_vertex) {
                add_vertex();
            }
        }
    }

    CheckedPly finish(Warnings& warnings) {
        if (body_.has_more()) {
            warnings.add("there is more data than the header counts, and it is not read");
        }
        if (face_count_ == 0 || vertices_.empty()) {
            fail_damaged("the file has no triangles", warnings.hint());
        }
        const Vec3 origin = {origin_of(vertices_, &Vec3::x), origin_of(vertices_, &Vec3::y),
                             origin_of(vertices_, &Vec3::z)};
        std::string bytes =
            join("ply\nformat binary_little_endian 1.0\nelement vertex ", vertices_.size(),
                 "\nproperty uchar padding\nproperty float x\nproperty float y\nproperty float z\nelement face ",
                 face_count_, "\nproperty list uint uint vertex_indices\nend_header\n");
        for (const Vec3 vertex : vertices_) {
            bytes += '.';
            for (const double coordinate : {vertex.x - origin.x, vertex.y - origin.y, vertex.z - origin.z}) {
                append_little_endian(bytes, as_float(coordinate));
            }
        }
        return {std::move(bytes) + faces_, origin};
    }

  private:
    static void require_coordinates(const Element& element) {
        for (const std::string_view name : {"x", "y", "z"}) {
            const auto found = std::ranges::find(element.properties, name, &Property::name);
            if (found == element.properties.end() || found->count_type != nullptr) {
                fail_damaged("its vertices have no property '", name, "'");
            }
        }
    }

    void copy_record(const Element& element) {
        for (const Property& property : element.properties) {
            body_.take(property, numbers_);
            const std::size_t axis = std::string_view("xyz").find(property.name);
            const bool is_corners = property.name == "vertex_indices" || property.name == "vertex_index";
            if (property.name.size() == 1 && axis < 3 && numbers_.size() == 1) {
                position_[axis] = numbers_[0];
            } else if (is_corners && element.name == "face") {
                add_face(numbers_);
            } else if (is_corners && element.name == "tristrips") {
                add_strips(numbers_);
            }
        }
    }

    void add_vertex() {
        limits::vertices.check(vertices_.size() + 1);
        vertices_.push_back({position_[0], position_[1], position_[2]});
    }

    void add_face(std::span<const double> corners) {
        constexpr double out_of_range = std::numeric_limits<std::int32_t>::max();
        // Fewer corners make a point or a line.
        if (corners.size() < 3) {
            return;
        }
        limits::triangles.check(++face_count_);
        append_little_endian(faces_, static_cast<std::uint32_t>(corners.size()));
        for (const double corner : corners) {
            const bool is_index = corner >= 0 && corner < out_of_range && corner == std::floor(corner);
            append_little_endian(faces_, static_cast<std::uint32_t>(is_index ? corner : out_of_range));
        }
    }

    /// An index of -1 starts a new strip.
    void add_strips(std::span<const double> corners) {
        std::size_t length = 0;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            length = corners[i] == -1 ? 0 : length + 1;
            if (length >= 3) {
                add_face(std::array{corners[i - 1 - length % 2], corners[i - 2 + length % 2], corners[i]});
            }
        }
    }

    Body body_;
    std::vector<double> numbers_;
    std::array<double, 3> position_{};
    std::vector<Vec3> vertices_;
    std::string faces_;
    std::uint64_t face_count_ = 0;
};

}  // namespace

CheckedPly checked_ply(std::string bytes, Warnings& warnings) {
    const std::string text = decode_text(std::move(bytes));
    const Header header = read_header(text);
    require_faces(header);
    Copier copier(header);
    for (const Element& element : header.elements) {
        copier.copy(element);
    }
    return copier.finish(warnings);
}

}  // namespace byway::detail
