// Who is asking: the areas that flags exclude or give another cost.
#pragma once

#include <string>
#include <vector>

#include "byway/query.hpp"
#include "input.hpp"

namespace byway::cli {

struct AreaCost {
    std::string name;
    double cost = 1;
};

struct FilterRequest {
    std::vector<std::string> excluded;
    std::vector<AreaCost> costs;
};

/// Holds the costs that a Filter refers to.
class InputFilter {
  public:
    /// An area that the input does not have is a FileError.
    InputFilter(const FilterRequest& request, const Input& input);

    /// Valid while this lives.
    [[nodiscard]] Filter get() const { return {.size = size_, .excluded_areas = excluded_, .area_costs = costs_}; }

  private:
    int size_;
    std::uint64_t excluded_ = 0;
    std::vector<double> costs_;
};

}  // namespace byway::cli
