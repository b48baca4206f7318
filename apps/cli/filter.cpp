#include "filter.hpp"

#include <fmt/core.h>

#include "failure.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

Area area_named(const std::string& name, const Input& input) {
    if (const std::optional<Area> area = input.mesh.find_area(name)) {
        return *area;
    }
    const std::vector<std::string> names = area_names(input.mesh);
    throw FileError(input.file, fmt::format("there is no area named '{}'.{} The areas are: {}.", name,
                                            did_you_mean(name, names), joined(names)));
}

}  // namespace

InputFilter::InputFilter(const FilterRequest& request, const Input& input) : size_(input.size) {
    for (const std::string& name : request.excluded) {
        excluded_ |= std::uint64_t{1} << area_named(name, input);
    }
    for (const auto& [name, cost] : request.costs) {
        const Area area = area_named(name, input);
        while (costs_.size() <= area) {
            costs_.push_back(input.mesh.area(static_cast<Area>(costs_.size())).cost);
        }
        costs_[area] = cost;
    }
}

}  // namespace byway::cli
