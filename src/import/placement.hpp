// Models that a level names, and that have not been read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "byway/scene.hpp"
#include "import/files.hpp"
#include "import/matrix.hpp"

namespace byway::detail {

struct Placement {
    /// From the level's folder.
    std::filesystem::path file;
    Matrix transform = identity;
    /// Without its layer, which would dangle. Its user data is its place in the level's geometry.
    ShapeDef def = {};
    std::string layer = {};
};

/// What a reader leaves to its caller, so that a world need not fit in memory.
struct UnreadModels {
    std::vector<Placement> placements;
    /// None has been applied to the scene, since a name may be only a model's.
    std::vector<std::string> ignored_layers;
    bool keep_axes = false;
};

/// The disk, but the models of a 3D level are listed, and not read.
class WithoutModels final : public Files {
  public:
    explicit WithoutModels(UnreadModels& unread) : unread_(&unread) {}

    [[nodiscard]] UnreadModels* unread_models() const override { return unread_; }

  private:
    UnreadModels* unread_;
};

}  // namespace byway::detail
