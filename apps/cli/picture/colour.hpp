// Colours, and the ones that pictures use.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace byway::cli {

/// sRGB, from 0 to 1.
struct Colour {
    double red = 0;
    double green = 0;
    double blue = 0;

    static constexpr Colour from_hex(std::uint32_t hex) {
        return {(hex >> 16U) / 255.0, ((hex >> 8U) & 0xFFU) / 255.0, (hex & 0xFFU) / 255.0};
    }

    [[nodiscard]] std::uint32_t hex() const {
        const auto byte = [](double value) { return static_cast<std::uint32_t>(std::clamp(value * 256, 0.0, 255.0)); };
        return (byte(red) << 16U) | (byte(green) << 8U) | byte(blue);
    }
};

constexpr Colour operator+(Colour a, Colour b) { return {a.red + b.red, a.green + b.green, a.blue + b.blue}; }
constexpr Colour operator*(Colour a, Colour b) { return {a.red * b.red, a.green * b.green, a.blue * b.blue}; }
constexpr Colour operator*(Colour a, double factor) { return {a.red * factor, a.green * factor, a.blue * factor}; }
constexpr Colour mix(Colour a, Colour b, double share) { return a * (1 - share) + b * share; }

namespace palette {

inline constexpr Colour paper = Colour::from_hex(0xFFFFFF);
inline constexpr Colour ink = Colour::from_hex(0x1F2733);
inline constexpr Colour faint_ink = Colour::from_hex(0x626C7A);
inline constexpr Colour level = Colour::from_hex(0xF0EDE6);
inline constexpr Colour wall = Colour::from_hex(0xD9C3AE);
inline constexpr Colour flat_wall = Colour::from_hex(0x59626F);
inline constexpr Colour cut = Colour::from_hex(0x4A5260);
inline constexpr Colour route = Colour::from_hex(0xDC1F3C);

/// Neighbours differ in lightness as well as hue, and none is the route's red.
inline constexpr std::array<Colour, 12> sheets = {
    Colour::from_hex(0x3DA5E8), Colour::from_hex(0xFFBE2E), Colour::from_hex(0x2DBE7E), Colour::from_hex(0x9B72E6),
    Colour::from_hex(0xF58A3C), Colour::from_hex(0x22CFD4), Colour::from_hex(0xEE82C3), Colour::from_hex(0xA6CE39),
    Colour::from_hex(0x4464DB), Colour::from_hex(0xB08152), Colour::from_hex(0x14857F), Colour::from_hex(0xA8479E)};

}  // namespace palette
}  // namespace byway::cli
