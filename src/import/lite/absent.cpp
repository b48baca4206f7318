// What a lite build has in place of the disk, and of the readers that need other libraries.
#include "byway/import.hpp"
#include "import/formats.hpp"
#include "import/tiled_data.hpp"
#include "import/xml.hpp"

namespace byway {
namespace detail {
namespace {

constexpr std::string_view no_disk = "this build of Byway does not read the disk; supply the files in a file set";

[[noreturn]] void refuse_model(std::string_view format) {
    fail(ErrorCode::unsupported, "this build of Byway does not read ", format,
         "; open it with `byway view`, or supply the model's triangles");
}

[[noreturn]] void refuse_map(std::string_view what) {
    fail(ErrorCode::unsupported, "this build of Byway does not read ", what,
         "; open the map with `byway view`, or save it and its tilesets as JSON with no compression");
}

}  // namespace

bool is_on_disk(const std::filesystem::path& /*file*/) { return false; }
std::string read_from_disk(const std::filesystem::path& /*file*/) { fail(ErrorCode::unsupported, no_disk); }

Model read_gltf(ModelSource& /*source*/) { refuse_model("glTF"); }
Model read_fbx(ModelSource& /*source*/) { refuse_model("FBX"); }
Model read_ply(ModelSource& /*source*/) { refuse_model("PLY"); }
Model read_stl(ModelSource& /*source*/) { refuse_model("STL"); }

std::string inflated(std::string_view /*packed*/, std::uint64_t /*count*/) { refuse_map("compressed tiles"); }
std::string from_zstd(std::string_view /*packed*/, std::uint64_t /*count*/) { refuse_map("compressed tiles"); }

XmlDocument parse_xml(std::string_view /*text*/) { refuse_map("XML"); }

// With no documents, there are no elements.
// NOLINTBEGIN(readability-convert-member-functions-to-static)
std::string_view XmlElement::name() const { return {}; }
std::optional<std::string_view> XmlElement::attribute(const char* /*key*/) const { return std::nullopt; }
XmlElement XmlElement::child(const char* /*name*/) const { return {node_, document_}; }
std::vector<XmlElement> XmlElement::children(std::string_view /*name*/) const { return {}; }
std::string XmlElement::content() const { return {}; }
std::string XmlElement::place() const { return {}; }
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace detail

Result<FileSet> FileSet::gather(const std::filesystem::path& file, const ImportOptions& /*options*/) {
    return detail::failure(ErrorCode::unsupported, detail::name_of(file), ": ", detail::no_disk);
}

}  // namespace byway
