#include "import/assimp_guards.hpp"
#include "import/bytes.hpp"
#include "import/text.hpp"
#include "import/uri.hpp"

namespace byway::detail {
namespace {

constexpr std::size_t title_size = 80;
constexpr std::size_t header_size = title_size + 4;
constexpr std::uint64_t facet_size = 50;

std::uint64_t facet_count(std::string_view bytes) {
    return bytes.size() < header_size ? 0 : load_number<std::uint32_t>(&bytes[title_size]);
}

/// Copies the solids and their vertices in the one spelling that assimp reads. The normals are not needed.
class TextCopier {
  public:
    explicit TextCopier(std::string_view text) : lines_(text) {}

    std::string copy() {
        while (std::optional<std::string_view> rest = lines_.next()) {
            for (std::string_view word = take_word(*rest); !word.empty(); word = take_word(*rest)) {
                read_word(lower_case(word), *rest);
            }
        }
        if (is_in_solid_) {
            fail_damaged("the file is cut short: it has no 'endsolid'");
        }
        if (copy_.empty()) {
            fail_damaged("the file has no triangles");
        }
        return std::move(copy_);
    }

  private:
    void read_word(std::string_view word, std::string_view& rest) {
        if (word == "solid") {
            expect(!is_in_solid_, "a solid starts inside another");
            is_in_solid_ = true;
            name_ = trimmed(std::exchange(rest, {}));
        } else if (word == "endsolid") {
            end_solid();
            rest = {};
        } else if (word == "vertex") {
            read_vertex(rest);
        } else if (word == "endfacet") {
            expect(corners_ == 3, "a facet needs three vertices");
            corners_ = 0;
        } else {
            expect(is_in_solid_, "there is text outside any solid");
        }
    }

    void read_vertex(std::string_view& rest) {
        expect(is_in_solid_ && corners_ < 3, "a vertex does not belong to a facet of three");
        facets_ += corners_++ == 0 ? "facet normal 0 0 0\nvertex" : "vertex";
        for (int axis = 0; axis < 3; ++axis) {
            const std::optional<double> number = parse_number(take_word(rest));
            expect(number.has_value(), "a vertex needs three numbers, with decimal points");
            facets_ += ' ';
            facets_ += number_text(number.value_or(0));
        }
        facets_ += '\n';
    }

    void end_solid() {
        expect(is_in_solid_ && corners_ == 0, "'endsolid' is out of place");
        is_in_solid_ = false;
        if (!facets_.empty()) {
            // Assimp takes the first word for the name, and looks for keywords in the others.
            copy_ += join("solid ", percent_encoded(printable(name_, 150)), "\n", facets_, "endsolid\n");
            facets_.clear();
        }
    }

    void expect(bool holds, std::string_view otherwise) const {
        if (!holds) {
            fail_damaged("line ", lines_.number(), ": ", otherwise);
        }
    }

    Lines lines_;
    std::string copy_;
    std::string facets_;
    std::string_view name_;
    bool is_in_solid_ = false;
    int corners_ = 0;
};

}  // namespace

std::string checked_stl(std::string bytes) {
    // The title of a binary file may start with "solid" too, so its size is the better sign.
    const std::uint64_t binary_size = header_size + facet_size * facet_count(bytes);
    if (bytes.size() != binary_size) {
        const std::string text = decode_text(bytes.substr(0, 1024));
        if (lower_case(trimmed(text)).starts_with("solid") && text.find('\0') == std::string::npos) {
            return TextCopier(decode_text(std::move(bytes))).copy();
        }
    }
    if (bytes.size() < binary_size) {
        fail_damaged("the file is cut short, or is not STL: it has ", bytes.size(), " of its ", binary_size, " bytes");
    }
    if (bytes.size() >= binary_size + facet_size) {
        fail_damaged("the file is longer than the ", facet_count(bytes), " triangles that its header counts");
    }
    if (facet_count(bytes) == 0) {
        fail_damaged("the file has no triangles");
    }
    bytes.resize(binary_size);
    return bytes;
}

}  // namespace byway::detail
