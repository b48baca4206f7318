#include "flag_settings.hpp"

#include <algorithm>

namespace byway::cli {
namespace {

BakeSettings with_flags(BakeSettings settings, const InputRequest& request, Space space) {
    for (std::size_t i = 0; i < number_settings.size(); ++i) {
        if (const std::optional<double>& number = request.numbers[i]) {
            number_settings[i].field.set(settings, *number);
        }
    }
    settings.two_sided = settings.two_sided || request.two_sided;
    if (const auto& corners = request.volume) {
        settings.volume = volume_between((*corners)[0].in(space, "--volume"), (*corners)[1].in(space, "--volume"));
        if (space == Space::flat) {
            settings.volume->half_extents.z = 1;
        }
    }
    // New links would put the landmarks out of use.
    settings.landmarks = !request.jumps;
    return settings;
}

std::vector<BodySize> further_sizes(const BakeSettings& settings, const InputRequest& request) {
    std::vector<BodySize> sizes(settings.more_sizes.begin(), settings.more_sizes.end());
    for (const std::vector<double>& given : request.added_sizes) {
        std::array numbers = {settings.radius, settings.height, settings.climb, settings.slope};
        std::ranges::copy(given, numbers.begin());
        sizes.push_back({numbers[0], numbers[1], numbers[2], numbers[3]});
    }
    return sizes;
}

}  // namespace

ImportFlags::ImportFlags(const InputRequest& request)
    : request_(&request), levels_(request.levels.begin(), request.levels.end()) {
    for (const TileFlag& rule : request.tile_rules) {
        rules_.push_back({rule.what, rule.role, rule.cost});
    }
}

ImportOptions ImportFlags::options() const {
    return {.scale = request_->scale,
            .space = request_->space,
            .tile_rules = rules_,
            .levels = levels_,
            .side_view = request_->kind == MapKind::jump};
}

BakeSettings settings_with_flags(const BakeSettings& own, const InputRequest& request, Space space,
                                 std::vector<BodySize>& sizes) {
    BakeSettings settings = with_flags(own, request, space);
    sizes = further_sizes(settings, request);
    settings.more_sizes = sizes;
    return settings;
}

}  // namespace byway::cli
