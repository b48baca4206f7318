// Wavefront OBJ. Only positions, faces and names matter to a bake, so material files are never opened.
#include <algorithm>
#include <array>
#include <limits>

#include "import/formats.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

constexpr std::uint32_t no_vertex = std::numeric_limits<std::uint32_t>::max();

/// Statements that add nothing to stand on. Those of free-form surfaces are here because `surf` warns for them all.
constexpr auto ignored_statements = std::to_array<std::string_view>(
    {"vt",   "vn",    "s",     "mtllib", "l",    "p",        "vp",       "vc",         "mg",        "usemap", "maplib",
     "lod",  "bevel", "ctech", "stech",  "deg",  "c_interp", "d_interp", "shadow_obj", "trace_obj", "cstype", "bmat",
     "step", "curv",  "curv2", "parm",   "trim", "hole",     "scrv",     "sp",         "end",       "con"});

/// The three kinds of name are in force side by side, each until the next of its kind.
enum class NameKind : std::uint8_t { object, group, material };

struct Face {
    std::size_t corner_count = 0;
    std::size_t line = 0;
};

struct NameChange {
    std::size_t first_face = 0;
    NameKind kind = NameKind::object;
    std::string name;
};

/// Tracks which names are in force while triangles are added to a mesh.
class OpenNames {
  public:
    explicit OpenNames(ModelMesh& mesh) : mesh_(mesh) {}

    void change(NameKind kind, std::string_view name) {
        // A group ends with its object, unless it was opened just ahead of the new one.
        if (kind == NameKind::object && open(NameKind::group).first < mesh_.triangle_count()) {
            replace(NameKind::group, {});
        }
        replace(kind, name);
    }

    void close_all() {
        for (const NameKind kind : {NameKind::object, NameKind::group, NameKind::material}) {
            replace(kind, {});
        }
    }

  private:
    struct Open {
        std::string_view name;
        std::size_t first = 0;
    };

    Open& open(NameKind kind) { return open_[static_cast<std::size_t>(kind)]; }

    void replace(NameKind kind, std::string_view name) {
        const Open old = std::exchange(open(kind), {name, mesh_.triangle_count()});
        mesh_.name_from(old.first, old.name);
        // By the format, spaces part several groups, but many tools write one name with spaces. Both readings work.
        if (kind == NameKind::group && old.name.find_first_of(" \t") != std::string_view::npos) {
            for (std::string_view rest = old.name; !rest.empty();) {
                mesh_.name_from(old.first, take_word(rest));
            }
        }
    }

    ModelMesh& mesh_;
    std::array<Open, 3> open_{};
};

class ObjReader {
  public:
    ObjReader(std::string_view text, Warnings& warnings) : lines_(text), warnings_(warnings) {}

    ModelMesh read() {
        while (const std::optional<std::string_view> line = lines_.next()) {
            line_ = lines_.number();
            const std::string_view text = trimmed(*line);
            if (!text.empty() && text[0] != '#') {
                read_statement(text.ends_with('\\') ? with_continuations(text) : text);
            }
        }
        add_faces();
        mesh_.finish();
        return std::move(mesh_);
    }

  private:
    std::string_view with_continuations(std::string_view first) {
        joined_ = first;
        while (joined_.ends_with('\\')) {
            joined_.back() = ' ';
            joined_ += trimmed(lines_.next().value_or(""));
        }
        return joined_;
    }

    void read_statement(std::string_view rest) {
        const std::string_view keyword = take_word(rest);
        if (keyword == "v") {
            read_vertex(rest);
        } else if (keyword == "f" || keyword == "fo") {
            read_face(rest);
        } else if (keyword == "o") {
            change_name(NameKind::object, rest);
        } else if (keyword == "g") {
            change_name(NameKind::group, rest);
        } else if (keyword == "usemtl") {
            change_name(NameKind::material, rest);
        } else if (std::ranges::find(ignored_statements, keyword) == ignored_statements.end()) {
            skip_statement(keyword);
        }
    }

    void skip_statement(std::string_view keyword) {
        const auto is_plain = [](char letter) { return (letter >= 'a' && letter <= 'z') || letter == '_'; };
        if (keyword == "surf") {
            warnings_.add("line ", line_, ": skipped a free-form surface; export it as polygons");
        } else if (std::ranges::all_of(keyword, is_plain)) {
            warnings_.add("line ", line_, ": skipped the unknown statement ", in_quotes(keyword));
        } else if (!keyword.empty()) {
            // It may be a mangled vertex, and without that every later face would join the wrong points.
            fail_damaged("line ", line_, ": ", in_quotes(keyword), " is not an OBJ statement");
        }
    }

    void change_name(NameKind kind, std::string_view name) {
        // A '#' starts no comment here: 3ds Max calls its materials "Material #25".
        name_changes_.push_back({faces_.size(), kind, std::string(trimmed(name))});
    }

    double take_coordinate(std::string_view& rest) const {
        std::string_view word = take_word(rest);
        std::optional<double> number = parse_number(word);
        if (!number && word.find('#') != std::string_view::npos) {
            word = word.substr(0, word.find('#'));
            number = parse_number(word);
            rest = {};
        }
        if (word.empty()) {
            fail_damaged("line ", line_, ": a vertex needs three numbers");
        }
        if (!number) {
            const bool has_comma = word.find(',') != std::string_view::npos;
            fail_damaged("line ", line_, ": ", in_quotes(word), " is not a number",
                         has_comma ? "; OBJ needs decimal points, and spaces between numbers" : "");
        }
        return *number;
    }

    void read_vertex(std::string_view rest) {
        limits::vertices.check(mesh_.vertices.size() + 1);
        mesh_.vertices.push_back({take_coordinate(rest), take_coordinate(rest), take_coordinate(rest)});
    }

    [[nodiscard]] std::uint32_t vertex_index(std::string_view corner) const {
        const std::optional<std::int64_t> number = parse_integer(corner.substr(0, corner.find('/')));
        if (!number) {
            fail_damaged("line ", line_, ": ", in_quotes(corner), " is not a vertex index");
        }
        const std::int64_t index = *number < 0 ? *number + std::ssize(mesh_.vertices) : *number - 1;
        return index >= 0 && index < no_vertex ? static_cast<std::uint32_t>(index) : no_vertex;
    }

    void read_face(std::string_view rest) {
        rest = rest.substr(0, rest.find('#'));
        const std::size_t first = corners_.size();
        for (std::string_view corner = take_word(rest); !corner.empty(); corner = take_word(rest)) {
            corners_.push_back(vertex_index(corner));
        }
        faces_.push_back({corners_.size() - first, line_});
    }

    /// This waits for the end of the file, because a face may come before its vertices.
    void add_faces() {
        OpenNames names(mesh_);
        auto change = name_changes_.begin();
        std::span<const std::uint32_t> corners = corners_;
        mesh_.indices.reserve(corners.size());
        for (std::size_t i = 0; i < faces_.size(); ++i) {
            for (; change != name_changes_.end() && change->first_face == i; ++change) {
                names.change(change->kind, change->name);
            }
            add_face(corners.first(faces_[i].corner_count), faces_[i].line);
            corners = corners.subspan(faces_[i].corner_count);
        }
        names.close_all();
    }

    void add_face(std::span<const std::uint32_t> corners, std::size_t line) {
        try {
            if (const char* flaw = mesh_.add_face(corners)) {
                warnings_.add("line ", line, ": skipped a face: ", flaw);
            }
        } catch (const Problem& problem) {
            fail(problem.code(), "line ", line, ": ", problem.what());
        }
    }

    Lines lines_;
    Warnings& warnings_;
    /// Where the statement that is being read starts.
    std::size_t line_ = 0;
    std::string joined_;
    ModelMesh mesh_;
    std::vector<std::uint32_t> corners_;
    std::vector<Face> faces_;
    std::vector<NameChange> name_changes_;
};

}  // namespace

Model read_obj(ModelSource& source) {
    std::string text = decode_text(std::move(source.bytes));
    // DOS tools end a file with Ctrl-Z, and some C programs with their string's terminator.
    if (text.ends_with('\x1A') || text.ends_with('\0')) {
        text.pop_back();
    }
    Model model;
    model.meshes.push_back(ObjReader(text, source.warnings).read());
    model.add_instance({.mesh = 0});
    return model;
}

}  // namespace byway::detail
