#include "picture/raster.hpp"

#include "picture/depth_buffer.hpp"

namespace byway::cli {

Raster::Raster(const Chart& chart, const Bounds& frame) : samples_(chart.zoom() > 2 ? 2 : 3), chart_(&chart) {
    const Point first = chart.place({frame.min.x, frame.max.y, 0});
    const Point last = chart.place({frame.max.x, frame.min.y, 0});
    corner_ = {std::round(first.x), std::round(first.y)};
    width_ = samples_ * std::max(1, static_cast<int>(std::round(last.x) - corner_.x));
    height_ = samples_ * std::max(1, static_cast<int>(std::round(last.y) - corner_.y));
    colours_.assign(static_cast<std::size_t>(width_) * height_, palette::paper.hex());
}

void Raster::fill(const Corners& corners, Colour colour, double opacity) {
    Corners screen;
    std::ranges::transform(corners, screen.begin(), [&](Vec3 corner) {
        const Point at = chart_->place(corner);
        return Vec3{(at.x - corner_.x) * samples_, (at.y - corner_.y) * samples_, 0};
    });
    std::ranges::sort(screen, {}, &Vec3::y);
    const auto [top, middle, bottom] = screen;
    const std::uint32_t hex = colour.hex();
    for (int y = pixel_from(top.y, height_), end = pixel_from(bottom.y, height_); y < end; ++y) {
        const double row = y + 0.5;
        const double one = on_row(top, bottom, row).x;
        const double other = row < middle.y ? on_row(top, middle, row).x : on_row(middle, bottom, row).x;
        for (int x = pixel_from(std::min(one, other), width_), stop = pixel_from(std::max(one, other), width_);
             x < stop; ++x) {
            std::uint32_t& sample = colours_[static_cast<std::size_t>(y) * width_ + x];
            sample = opacity == 1 ? hex : mix(Colour::from_hex(sample), colour, opacity).hex();
        }
    }
}

Image Raster::image() const {
    Image image = {corner_, width_ / samples_, height_ / samples_, {}};
    image.pixels.reserve(static_cast<std::size_t>(image.width) * image.height);
    for (int y = 0; y < height_; y += samples_) {
        for (int x = 0; x < width_; x += samples_) {
            Colour sum;
            for (int i = 0; i < samples_ * samples_; ++i) {
                sum = sum + Colour::from_hex(
                                colours_[static_cast<std::size_t>(y + i / samples_) * width_ + x + i % samples_]);
            }
            image.pixels.push_back((sum * (1.0 / (samples_ * samples_))).hex());
        }
    }
    return image;
}

}  // namespace byway::cli
