// Writing files, reading them back, and measuring what came out.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <byway/import.hpp>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace byway::test {

using Triangle = std::array<Vec3, 3>;
using Names = std::vector<std::string>;

/// A folder that lasts as long as the test program.
const std::filesystem::path& scratch_folder();
/// `name` is in UTF-8, and may have folders.
std::filesystem::path write(std::string_view name, std::string_view bytes);
/// Throws the error, if there is one, which fails the test. It also checks that the gathered files give the same level.
Level read(std::string_view name, std::string_view bytes, const ImportOptions& options = {});

std::vector<Triangle> triangles(const Scene& scene);
/// Sorted.
Names layers(const Level& level);
/// One to a line.
std::string warnings(const Level& level);
std::uint64_t triangles_in_layer(const Level& level, std::string_view layer);
/// The area in plan view of the triangles that look towards +y, and of those that look away.
double floor_area(const Level& level);
double ceiling_area(const Level& level);

testing::AssertionResult is_near(Vec3 found, Vec3 wanted, double tolerance = 1e-6);
testing::AssertionResult has_bounds(const Level& level, Vec3 min, Vec3 max, double tolerance = 1e-6);
testing::AssertionResult says(std::string_view text, std::string_view words);
/// Whether the error has this code, names the file and holds these words.
testing::AssertionResult is_refused(std::string_view name, std::string_view bytes, ErrorCode code,
                                    std::string_view words);
/// Whether the file gives a floor 8 by 6 at the origin, of two triangles, with no warning.
testing::AssertionResult is_pad(std::string_view name, std::string_view bytes);

/// Throws if there is nothing to replace, so that a test cannot pass on a file that it failed to change.
std::string replaced(std::string text, std::string_view old_part, std::string_view new_part);
std::string repeated(std::string_view text, std::size_t count);
/// Of ASCII text, with a byte order mark.
std::string as_utf16(std::string_view text, std::endian order = std::endian::little);
std::string base64(std::string_view bytes);
/// With all its digits.
std::string text_of(double number);

template <typename Number>
std::string bytes_of(std::initializer_list<Number> numbers, std::endian order = std::endian::little) {
    std::string bytes;
    for (const Number number : numbers) {
        auto copy = std::bit_cast<std::array<char, sizeof(Number)>>(number);
        if (order != std::endian::native) {
            std::ranges::reverse(copy);
        }
        bytes.append(copy.data(), copy.size());
    }
    return bytes;
}

/// The standard distributions differ from one library to the next; this does not.
class Dice {
  public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    double between(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) / 0x1p32; }

  private:
    std::mt19937 engine_;
};

/// Every shorter start of a file must be refused by name, or give no more than its triangles. Then bytes are changed at
/// random, and the file must be refused by name or give finite triangles.
testing::AssertionResult survives_damage(std::string_view name, const std::string& bytes);
/// For formats that state their size or close what they open.
testing::AssertionResult is_refused_when_cut(std::string_view name, std::string_view bytes);

}  // namespace byway::test
