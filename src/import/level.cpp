#include <cmath>
#include <new>

#include "byway/import.hpp"
#include "import/file.hpp"
#include "import/formats.hpp"
#include "import/level_data.hpp"
#include "import/scene_file.hpp"

namespace byway {
namespace detail {
namespace {

LevelData read_level(const std::filesystem::path& file, const ImportOptions& options) {
    const double scale = options.scale.value_or(1);
    if (!std::isfinite(scale) || scale <= 0) {
        fail(ErrorCode::invalid_argument, "the scale must be finite and above 0, but is ", scale);
    }
    if (extension_of(file) == ".json") {
        return read_scene_file(file, options);
    }
    LevelData level = {.scene = Scene(options.space.value_or(Space::y_up))};
    Load load;
    read_model(file, options.space.has_value(), level.warnings).add_to(level.scene, {}, scaling(scale), load);
    return level;
}

}  // namespace
}  // namespace detail

using namespace detail;

Result<Level> Level::read(const std::filesystem::path& file, const ImportOptions& options) {
    std::string name;
    try {
        name = name_of(file);
        return Level(new LevelData(read_level(file, options)));
    } catch (const Problem& problem) {
        return failure(problem.code(), name, ": ", problem.what());
    } catch (const std::bad_alloc&) {
        return failure(ErrorCode::too_large, name, ": there is not enough memory to read it");
    } catch (const std::exception& error) {
        return failure(ErrorCode::damaged_data, name, ": cannot be read: ", error.what());
    }
}

Level::Level(Level&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

Level& Level::operator=(Level&& other) noexcept {
    std::swap(data_, other.data_);
    return *this;
}

Level::~Level() { delete data_; }

Scene& Level::scene() { return data_->scene; }

const Scene& Level::scene() const { return data_->scene; }

BakeSettings Level::settings() const { return data_->settings; }

int Level::threads() const { return data_->threads; }

std::size_t Level::warning_count() const { return data_->warnings.size(); }

std::string_view Level::warning(std::size_t index) const {
    return index < data_->warnings.size() ? std::string_view(data_->warnings[index]) : std::string_view();
}

}  // namespace byway
