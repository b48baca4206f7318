#include "import/file_set.hpp"

#include <algorithm>
#include <numeric>

#include "import/decoded.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace byway {
namespace detail {
namespace {

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('/') + 1); }

std::string checked_name(std::string_view name) {
    std::string plain = plain_name(file_beside({}, name));
    if (last_part(plain).empty() || plain == ".") {
        fail(ErrorCode::invalid_argument, in_quotes(name), " is not the name of a file");
    }
    return plain;
}

ModelMesh mesh_of(const ModelPart& part, std::string_view place, Warnings& warnings) {
    const std::size_t vertex_count = part.positions.size() / 3;
    if (part.positions.size() % 3 != 0) {
        fail(ErrorCode::invalid_argument, "it has ", part.positions.size(), " positions, which is no multiple of 3");
    }
    limits::vertices.check(vertex_count);
    std::vector<std::uint32_t> in_order(part.indices.empty() ? vertex_count : 0);
    std::iota(in_order.begin(), in_order.end(), 0U);
    const std::span<const std::uint32_t> indices = part.indices.empty() ? in_order : part.indices;
    if (indices.size() % 3 != 0) {
        fail(ErrorCode::invalid_argument, "it has ", indices.size(), " corners, which is no multiple of 3");
    }
    ModelMesh mesh;
    for (std::size_t i = 0; i < part.positions.size(); i += 3) {
        mesh.vertices.push_back({part.positions[i], part.positions[i + 1], part.positions[i + 2]});
    }
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        if (const char* flaw = mesh.add_face(indices.subspan(i, 3))) {
            warnings.add(place, ": skipped triangle ", i / 3, ": ", flaw);
        }
    }
    for (const std::string_view layer : part.layers) {
        mesh.name_from(0, layer);
    }
    mesh.finish();
    return mesh;
}

Model model_of(std::span<const ModelPart> parts) {
    Model model;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::string place = join("parts[", i, "]");
        within(place, [&] {
            model.meshes.push_back(mesh_of(parts[i], place, model.warnings));
            model.add_instance({i, parts[i].matrix.value_or(identity)});
        });
    }
    if (model.instances.empty()) {
        fail_damaged("the model has no triangles", model.warnings.hint());
    }
    return model;
}

}  // namespace

std::shared_ptr<const Model> ModelCache::get(const Files& files, const StoredFile& file, bool keep_axes) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Model>& model = models_[keep_axes ? 1 : 0];
    if (!model) {
        // What another library has read may have any extension.
        model = is_decoded(file.bytes) ? std::make_shared<Model>(decode_model(file.bytes, keep_axes))
                                       : files.Files::model(path_of(file.name), keep_axes);
    }
    return model;
}

const FileSetData& FileSetData::of(const FileSet& set) {
    static const FileSetData empty;
    return set.data_ != nullptr ? *set.data_ : empty;
}

std::vector<const FileSetData::Entry*> FileSetData::find(const std::filesystem::path& file) const {
    const std::string name = plain_name(file);
    std::vector<const Entry*> alike;
    for (const Entry& entry : entries) {
        if (entry.file->name == name) {
            return {&entry};
        }
        if (last_part(entry.file->name) == last_part(name)) {
            alike.push_back(&entry);
        }
    }
    return alike;
}

void FileSetData::store(std::string name, std::string bytes) {
    const auto old = std::ranges::find_if(entries, [&](const Entry& entry) { return entry.file->name == name; });
    Entry entry = {std::make_shared<StoredFile>(StoredFile{std::move(name), std::move(bytes)})};
    if (old != entries.end()) {
        *old = std::move(entry);
        return;
    }
    entries.push_back(std::move(entry));
}

const FileSetData::Entry& MemoryFiles::entry(const std::filesystem::path& file) const {
    const std::vector<const FileSetData::Entry*> found = set_.find(file);
    if (found.empty()) {
        fail(ErrorCode::file_access, "is not among the files that were given");
    }
    if (found.size() > 1) {
        fail(ErrorCode::file_access, "may be ", in_quotes(found[0]->file->name), " or ",
             in_quotes(found[1]->file->name), "; name one of them in full");
    }
    return *found[0];
}

std::string MemoryFiles::read(const std::filesystem::path& file) const { return usable(entry(file).file->bytes); }

std::shared_ptr<const Model> MemoryFiles::model(const std::filesystem::path& file, bool keep_axes) const {
    const FileSetData::Entry& found = entry(file);
    // A .gltf depends on other files, which may have been replaced.
    if (extension_of(file) == ".gltf" && !is_decoded(found.file->bytes)) {
        return Files::model(path_of(found.file->name), keep_axes);
    }
    return found.cache->get(*this, *found.file, keep_axes);
}

}  // namespace detail

using namespace detail;

FileSet::FileSet(const FileSet& other) : data_(new FileSetData(FileSetData::of(other))) {}

FileSet::FileSet(FileSet&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

FileSet& FileSet::operator=(const FileSet& other) {
    if (this != &other) {
        *this = FileSet(other);
    }
    return *this;
}

FileSet& FileSet::operator=(FileSet&& other) noexcept {
    std::swap(data_, other.data_);
    return *this;
}

FileSet::~FileSet() { delete data_; }

Result<> FileSet::add(std::string_view name, std::span<const std::byte> bytes) {
    return guarded<Result<>>(name, [&] {
        limits::file_bytes.check(bytes.size());
        data_ = data_ != nullptr ? data_ : new FileSetData;
        data_->store(checked_name(name), {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
        return Result<>();
    });
}

Result<> FileSet::add_model(std::string_view name, std::span<const ModelPart> parts) {
    return guarded<Result<>>(name, [&] {
        const Model model = model_of(parts);
        return add(name, encode_model(model, model));
    });
}

std::size_t FileSet::count() const { return FileSetData::of(*this).entries.size(); }

std::string_view FileSet::name(std::size_t index) const {
    return index < count() ? std::string_view(data_->entries[index].file->name) : std::string_view();
}

std::optional<std::span<const std::byte>> FileSet::bytes(std::string_view name) const {
    const std::vector<const FileSetData::Entry*> found = FileSetData::of(*this).find(path_of(name));
    return found.size() == 1 ? std::optional(std::as_bytes(std::span(found[0]->file->bytes))) : std::nullopt;
}

}  // namespace byway
