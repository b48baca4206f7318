// Bakes a world's groups one after another, and holds only the parts that the last one needed.
#pragma once

#include <map>

#include "bake3d/shape_soup.hpp"
#include "import/world/groups.hpp"

namespace byway::detail {

class GroupBaker {
  public:
    GroupBaker(const WorldData& world, const MeshHeader& header, const Jobs& jobs)
        : world_(world), header_(header), jobs_(jobs) {}

    /// From the cache, or else baked and put there. A failure raises a Problem.
    std::string bytes_of(const Group& group);
    /// For all calls so far, which were about this many groups.
    [[nodiscard]] WorldWork work(std::size_t groups) const { return {groups, groups_baked_, models_read_}; }

  private:
    /// By batch, and then by shape.
    using PartSoups = std::vector<std::vector<ShapeSoup>>;

    std::string bake(const Group& group);
    void keep_only_parts_of(const Group& group);
    const PartSoups& soups_of(std::uint32_t part);

    const WorldData& world_;
    const MeshHeader& header_;
    Jobs jobs_;
    std::map<std::uint32_t, std::shared_ptr<const Model>> models_;
    std::map<std::uint32_t, PartSoups> parts_;
    std::uint64_t groups_baked_ = 0;
    std::uint64_t models_read_ = 0;
};

}  // namespace byway::detail
