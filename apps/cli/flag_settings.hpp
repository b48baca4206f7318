// What the flags mean for reading and for baking, whether the level is held whole or not.
#pragma once

#include <string_view>
#include <vector>

#include "source.hpp"

namespace byway::cli {

/// The request must outlive it.
class ImportFlags {
  public:
    explicit ImportFlags(const InputRequest& request);
    /// They live as long as this.
    [[nodiscard]] ImportOptions options() const;

  private:
    const InputRequest* request_;
    std::vector<TileRule> rules_;
    std::vector<std::string_view> levels_;
};

/// A level's own settings, as the flags change them. Their further sizes are kept in `sizes`.
[[nodiscard]] BakeSettings settings_with_flags(const BakeSettings& own, const InputRequest& request, Space space,
                                               std::vector<BodySize>& sizes);

}  // namespace byway::cli
