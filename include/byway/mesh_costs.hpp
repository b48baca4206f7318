// A navmesh, for spot queries.
#pragma once

#include <optional>
#include <span>

#include "byway/path_costs.hpp"
#include "byway/query.hpp"

namespace byway {

/// Answers with `MeshQuery::find_costs` and `nearest_point`. It only points to the mesh, the query and the filter's
/// costs, so make one for each call: `spots.find(def, MeshCosts(mesh, query))`.
class MeshCosts final : public PathCosts {
  public:
    MeshCosts(const NavMesh& mesh, MeshQuery& query, const Filter& filter = {})
        : mesh_(&mesh), query_(&query), filter_(filter) {}

    [[nodiscard]] Space space() const override;
    [[nodiscard]] PathReason find_costs(Vec3 start, std::span<const Vec3> goals,
                                        std::span<double> costs) const override;
    /// The default range is that for the ends of paths.
    [[nodiscard]] std::optional<Vec3> place(Vec3 start, Vec3 point, std::optional<double> range) const override;
    /// An error if the mesh is empty, or the filter is not valid.
    Result<> validate() const override;

  private:
    const NavMesh* mesh_;
    MeshQuery* query_;
    Filter filter_;
};

}  // namespace byway
