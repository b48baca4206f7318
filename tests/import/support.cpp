#include "import/support.hpp"

#include <charconv>
#include <cmath>
#include <fstream>
#include <stdexcept>

namespace byway::test {
namespace {

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

struct ScratchFolder {
    std::filesystem::path path;

    ScratchFolder() {
        do {
            path = std::filesystem::temp_directory_path() / ("byway-test-" + std::to_string(std::random_device()()));
        } while (!std::filesystem::create_directory(path));
    }

    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
};

struct Collector : Canvas {
    std::vector<Triangle> triangles;

    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag /*tag*/) override { triangles.push_back({a, b, c}); }
};

double plan_area(const Level& level, double side) {
    double sum = 0;
    for (const auto& [a, b, c] : triangles(level.scene())) {
        sum += std::max(0.0, side * ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2);
    }
    return sum;
}

bool is_sound(const Result<Level>& level, std::string_view name) {
    if (!level) {
        return says(level.error().message(), name);
    }
    const auto [min, max] = level->scene().bounds();
    return level->scene().status() && level->scene().triangle_count() > 0 &&
           std::ranges::all_of(std::array{min.x, min.y, min.z, max.x, max.y, max.z},
                               [](double number) { return std::isfinite(number); });
}

}  // namespace

const std::filesystem::path& scratch_folder() {
    static const ScratchFolder folder;
    return folder.path;
}

std::filesystem::path write(std::string_view name, std::string_view bytes) {
    std::filesystem::path file = scratch_folder() / std::u8string(name.begin(), name.end());
    std::filesystem::create_directories(file.parent_path());
    // Some file systems wait for the disk when a file is overwritten.
    std::filesystem::remove(file);
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

namespace {

void expect_same_when_gathered(const Level& level, const std::filesystem::path& file, ImportOptions options) {
    const Result<FileSet> files = FileSet::gather(file, options);
    ASSERT_TRUE(files) << files.error().message();
    options.files = &*files;
    const Result<Level> again = Level::read(file.filename(), options);
    ASSERT_TRUE(again) << again.error().message();
    EXPECT_TRUE(triangles(again->scene()) == triangles(level.scene()));
    EXPECT_EQ(layers(*again), layers(level));
    EXPECT_EQ(again->tile_entry_count(), level.tile_entry_count());
    std::string wanted = warnings(level);
    const std::string folder = (file.parent_path() / "").string();
    for (std::size_t at = wanted.find(folder); at != std::string::npos; at = wanted.find(folder, at)) {
        wanted.erase(at, folder.size());
    }
    EXPECT_EQ(warnings(*again), wanted);
}

}  // namespace

Level read(std::string_view name, std::string_view bytes, const ImportOptions& options) {
    const std::filesystem::path file = write(name, bytes);
    Result<Level> level = Level::read(file, options);
    if (!level) {
        throw std::runtime_error(level.error().message());
    }
    expect_same_when_gathered(*level, file, options);
    return *std::move(level);
}

std::vector<Triangle> triangles(const Scene& scene) {
    Collector collector;
    scene.draw(collector);
    return std::move(collector.triangles);
}

Names layers(const Level& level) {
    Names names;
    for (std::size_t i = 0; i < level.scene().layer_count(); ++i) {
        names.emplace_back(level.scene().layer_name(i));
    }
    std::ranges::sort(names);
    return names;
}

std::string warnings(const Level& level) {
    std::string text;
    for (std::size_t i = 0; i < level.warning_count(); ++i) {
        text.append(level.warning(i)).append("\n");
    }
    return text;
}

std::uint64_t triangles_in_layer(const Level& level, std::string_view layer) {
    Scene rest = level.scene();
    return rest.ignore_layer(layer) ? level.scene().triangle_count() - rest.triangle_count() : 0;
}

double floor_area(const Level& level) { return plan_area(level, 1); }

double ceiling_area(const Level& level) { return plan_area(level, -1); }

AssertionResult is_near(Vec3 found, Vec3 wanted, double tolerance) {
    if (std::hypot(found.x - wanted.x, found.y - wanted.y, found.z - wanted.z) <= tolerance) {
        return AssertionSuccess();
    }
    return AssertionFailure() << found.x << "," << found.y << "," << found.z << " is not " << wanted.x << ","
                              << wanted.y << "," << wanted.z;
}

AssertionResult has_bounds(const Level& level, Vec3 min, Vec3 max, double tolerance) {
    const Bounds bounds = level.scene().bounds();
    const AssertionResult low = is_near(bounds.min, min, tolerance);
    return low ? is_near(bounds.max, max, tolerance) : low;
}

AssertionResult says(std::string_view text, std::string_view words) {
    if (text.find(words) != std::string_view::npos) {
        return AssertionSuccess();
    }
    return AssertionFailure() << "\"" << text << "\" does not say \"" << words << "\"";
}

AssertionResult is_refused(std::string_view name, std::string_view bytes, ErrorCode code, std::string_view words) {
    const Result<Level> level = Level::read(write(name, bytes));
    if (level) {
        return AssertionFailure() << "it was read; " << warnings(*level);
    }
    if (level.error().code() != code) {
        return AssertionFailure() << "code " << static_cast<int>(level.error().code()) << ": "
                                  << level.error().message();
    }
    const AssertionResult named = says(level.error().message(), name);
    return named ? says(level.error().message(), words) : named;
}

AssertionResult is_pad(std::string_view name, std::string_view bytes) {
    const Result<Level> level = Level::read(write(name, bytes));
    if (!level) {
        return AssertionFailure() << level.error().message();
    }
    if (level->scene().triangle_count() != 2 || std::abs(floor_area(*level) - 48) > 1e-5 ||
        level->warning_count() > 0) {
        return AssertionFailure() << level->scene().triangle_count() << " triangles give a floor of "
                                  << floor_area(*level) << "; " << warnings(*level);
    }
    return has_bounds(*level, {0, 0, 0}, {8, 0, 6});
}

std::string replaced(std::string text, std::string_view old_part, std::string_view new_part) {
    std::size_t at = text.find(old_part);
    if (at == std::string::npos) {
        throw std::logic_error("nothing to replace: " + std::string(old_part));
    }
    for (; at != std::string::npos; at = text.find(old_part, at + new_part.size())) {
        text.replace(at, old_part.size(), new_part);
    }
    return text;
}

std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

std::string as_utf16(std::string_view text, std::endian order) {
    std::string wide = bytes_of<std::uint16_t>({0xFEFF}, order);
    for (const unsigned char letter : text) {
        wide += bytes_of<std::uint16_t>({letter}, order);
    }
    return wide;
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        std::uint32_t group = 0;
        for (std::size_t i = at; i < at + 3; ++i) {
            group = (group << 8) | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += at + i <= bytes.size() ? digits[(group >> (18 - 6 * i)) & 63] : '=';
        }
    }
    return text;
}

std::string text_of(double number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

AssertionResult survives_damage(std::string_view name, const std::string& bytes) {
    const std::uint64_t whole = read(name, bytes).scene().triangle_count();
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const Result<Level> level = Level::read(write(name, bytes.substr(0, size)));
        if (!is_sound(level, name) || (level && level->scene().triangle_count() > whole)) {
            return AssertionFailure() << "when cut to " << size << " bytes";
        }
    }
    constexpr std::string_view telling_bytes = "0123456789-e.,:{}[]\"/ \n\x7F\x80\xFF";
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        Dice dice(seed);
        std::string damaged = bytes;
        for (std::size_t changes = 1 + dice.below(3); changes > 0; --changes) {
            const char byte =
                seed % 2 == 0 ? telling_bytes[dice.below(telling_bytes.size())] : static_cast<char>(dice.below(256));
            damaged[dice.below(damaged.size())] = byte;
        }
        if (!is_sound(Level::read(write(name, damaged)), name)) {
            return AssertionFailure() << "with the seed " << seed;
        }
    }
    return AssertionSuccess();
}

AssertionResult is_refused_when_cut(std::string_view name, std::string_view bytes) {
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        if (AssertionResult refused = is_refused(name, bytes.substr(0, size), ErrorCode::damaged_data, ""); !refused) {
            return refused << " when cut to " << size << " bytes";
        }
    }
    return AssertionSuccess();
}

}  // namespace byway::test
