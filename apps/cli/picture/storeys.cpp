#include "picture/storeys.hpp"

#include <numeric>

namespace byway::cli {
namespace {

constexpr std::size_t bins_per_body = 8;

std::pair<double, double> height_range(const Face& face) {
    return std::minmax({face.corners[0].z, face.corners[1].z, face.corners[2].z});
}

class Histogram {
  public:
    Histogram(std::span<const Face> ground, double body_height) {
        constexpr double most_bins = 20'000;
        double top = -infinity;
        for (const Face& face : ground) {
            bottom_ = std::min(bottom_, height_range(face).first);
            top = std::max(top, height_range(face).second);
        }
        step_ = std::max(body_height / bins_per_body, (top - bottom_) / most_bins);
        areas_.resize(bin_at(top) + 1);
        moments_.resize(areas_.size());
        for (const Face& face : ground) {
            add(face);
        }
    }

    [[nodiscard]] std::size_t size() const { return areas_.size(); }

    [[nodiscard]] double area_near(std::size_t bin, std::size_t reach) const {
        double area = 0;
        for (std::size_t i = bin - std::min(bin, reach); i < std::min(size(), bin + reach + 1); ++i) {
            area += areas_[i];
        }
        return area;
    }

    [[nodiscard]] double mean_height(std::size_t bin) const {
        return areas_[bin] > 0 ? moments_[bin] / areas_[bin] : bottom_;
    }

  private:
    [[nodiscard]] std::size_t bin_at(double height) const {
        return static_cast<std::size_t>((height - bottom_) / step_);
    }

    /// A slope is shared among the bins that it passes, so that it makes no peak.
    void add(const Face& face) {
        const auto [low, high] = height_range(face);
        const std::size_t first = bin_at(low);
        const auto count = static_cast<double>(bin_at(high) - first + 1);
        const double share = plan_area(face.corners) / count;
        for (std::size_t bin = first; bin <= bin_at(high); ++bin) {
            areas_[bin] += share;
            moments_[bin] += share * std::lerp(low, high, (static_cast<double>(bin - first) + 0.5) / count);
        }
    }

    double bottom_ = infinity;
    double step_ = 1;
    std::vector<double> areas_;
    std::vector<double> moments_;
};

std::vector<double> floor_heights(const Histogram& histogram, double body_height) {
    // A floor is a fair share of the level or a room in its own right, and stands out from the heights near it.
    // That leaves out table tops and hillsides.
    const double least_area =
        std::min(0.015 * histogram.area_near(0, histogram.size()), 25 * body_height * body_height);
    const auto is_floor = [&](std::size_t bin) {
        const double area = histogram.area_near(bin, 1);
        return area >= least_area && area >= 0.4 * histogram.area_near(bin, bins_per_body - 1);
    };
    std::vector<std::size_t> bins(histogram.size());
    std::iota(bins.begin(), bins.end(), std::size_t{0});
    std::ranges::sort(bins, {}, [&](std::size_t bin) { return std::pair(-histogram.area_near(bin, 0), bin); });

    std::vector<double> floors = {histogram.mean_height(bins.front())};
    for (const std::size_t bin : bins) {
        const double height = histogram.mean_height(bin);
        const auto is_apart = [&](double floor) { return std::abs(floor - height) >= body_height; };
        if (floors.size() < most_storeys && histogram.area_near(bin, 0) > 0 && is_floor(bin) &&
            std::ranges::all_of(floors, is_apart)) {
            floors.push_back(height);
        }
    }
    std::ranges::sort(floors);
    return floors;
}

}  // namespace

std::vector<Storey> find_storeys(std::span<const Face> ground, double body_height) {
    if (ground.empty()) {
        return {};
    }
    const std::vector<double> floors = floor_heights(Histogram(ground, body_height), body_height);
    std::vector<Storey> storeys;
    for (std::size_t i = 0; i < floors.size(); ++i) {
        // Not quite half way, where a landing or a step is likely to lie and would flicker between two storeys.
        const double limit = i + 1 < floors.size() ? std::lerp(floors[i], floors[i + 1], 0.53) : infinity;
        storeys.push_back({.floor = floors[i], .limit = limit, .cut = floors[i]});
    }
    for (const Face& face : ground) {
        const auto [low, high] = height_range(face);
        for (std::size_t i = storey_at(storeys, low); i <= storey_at(storeys, high); ++i) {
            storeys[i].cut = std::min(storeys[i].limit, std::max(storeys[i].cut, high + 0.7 * body_height));
        }
    }
    return storeys;
}

std::size_t storey_at(std::span<const Storey> storeys, double height) {
    std::size_t index = 0;
    while (index + 1 < storeys.size() && height >= storeys[index].limit) {
        ++index;
    }
    return index;
}

}  // namespace byway::cli
