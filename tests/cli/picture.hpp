// The pixels of a PNG.
#pragma once

#include <cairo.h>

#include <cstdint>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>

namespace byway::test {

struct Pixel {
    int red;
    int green;
    int blue;
};

class Picture {
  public:
    explicit Picture(const std::string& file)
        : surface_(cairo_image_surface_create_from_png(file.c_str()), cairo_surface_destroy) {
        if (cairo_surface_status(surface_.get()) != CAIRO_STATUS_SUCCESS) {
            throw std::runtime_error(file + " is not a PNG");
        }
    }

    int width() const { return cairo_image_surface_get_width(surface_.get()); }
    int height() const { return cairo_image_surface_get_height(surface_.get()); }

    /// The pixel this far across and down, from 0 to 1.
    Pixel at(double across, double down) const {
        const auto x = static_cast<std::ptrdiff_t>(across * width());
        const auto y = static_cast<std::ptrdiff_t>(down * height());
        std::int32_t bits = 0;
        std::memcpy(&bits, cairo_image_surface_get_data(surface_.get()) + 4 * (y * width() + x), sizeof bits);
        return {(bits >> 16) & 0xFF, (bits >> 8) & 0xFF, bits & 0xFF};
    }

    /// Of the pixels within `reach` of the middle, which leaves out the legend.
    double share(bool (*matches)(Pixel), double reach = 0.25) const {
        constexpr int steps = 100;
        int count = 0;
        for (int row = -steps; row < steps; ++row) {
            for (int column = -steps; column < steps; ++column) {
                count += matches(at(0.5 + reach * column / steps, 0.5 + reach * row / steps)) ? 1 : 0;
            }
        }
        return count / (4.0 * steps * steps);
    }

  private:
    std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
};

}  // namespace byway::test
