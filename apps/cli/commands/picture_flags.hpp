// The flags of a picture, which `draw` and `sim` share, and what they make of a level.
#pragma once

#include "input.hpp"
#include "parser.hpp"
#include "picture/picture.hpp"

namespace byway::cli {

enum class Framing : std::uint8_t { automatic, all, route, given };

struct PictureRequest {
    std::filesystem::path output;
    /// Without its angles, frame and colours, which depend on other flags and on the level.
    PictureOptions options;
    std::optional<bool> from_above;
    std::optional<double> yaw;
    std::optional<double> pitch;
    Framing framing = Framing::automatic;
    /// Two corners, in the level's two plan axes.
    std::vector<double> frame;
    std::optional<ColourBy> colour_by;
    std::optional<bool> y_down;
    bool polygon_edges = false;
    std::optional<std::string> title;

    [[nodiscard]] bool is_svg() const;
};

/// All but the file's name. The request must outlive the parser's run.
void add_picture_flags(const Flags& flags, PictureRequest& request);

/// These throw a UsageError for flags that do not go together, or do not suit the level.
void check_call(const PictureRequest& request);
void check_space(const PictureRequest& request, Space space);

/// With the level's own title and direction of y, where no flag gives them.
[[nodiscard]] PictureRequest with_view(PictureRequest request, const std::optional<Level>& level);
[[nodiscard]] std::string title_of(const PictureRequest& request, const std::filesystem::path& file);
/// `has_rows` is for a map whose y runs down, unless the request says otherwise.
[[nodiscard]] Axes axes_of(const PictureRequest& request, Space space, bool has_rows);
[[nodiscard]] Axes axes_of(const PictureRequest& request, const Input& input);
/// The input's level, with this mesh on it.
[[nodiscard]] Subject subject_of(const PictureRequest& request, const Input& input, const NavMesh& mesh);
/// With the angles and the frame, for any kind of map.
[[nodiscard]] PictureOptions view_of(const PictureRequest& request, const Subject& subject);
/// The same for a mesh, with its colours. Throws a FileError if they would show nothing.
[[nodiscard]] PictureOptions options_for(const PictureRequest& request, const Subject& subject,
                                         const std::filesystem::path& file);

/// The end of a subtitle, which says what is cut away. Empty if nothing is.
[[nodiscard]] std::string view_text(const PictureOptions& options, Axes axes);
/// A line for the user, if a part of the level was left out unasked.
[[nodiscard]] std::string framing_note(const PictureRequest& request, const PictureOptions& options, Axes axes);

}  // namespace byway::cli
