// What the commands ask of a map. To add a kind, name it in kinds.hpp, derive a Map for it in a file here, list that in
// `open_map`, and say which flags it takes with `Flags::only`.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "commands/common_flags.hpp"
#include "commands/picture_flags.hpp"
#include "picture/page.hpp"
#include "source.hpp"

namespace byway::cli {

struct BakeRequest {
    InputRequest input;
    std::filesystem::path output;
    bool json = false;
};

struct InfoRequest {
    InputRequest input;
    bool json = false;
};

struct PathRequest {
    InputRequest input;
    RouteRequest route;
    std::optional<std::filesystem::path> queries;
    bool json = false;

    /// The one of `--from` and `--to`, or those of the file.
    [[nodiscard]] std::vector<Query> read(Space space, Ends ends) const;
};

struct WhyRequest {
    InputRequest input;
    RouteRequest route;
    std::optional<TypedPlace> spot;
    bool json = false;
};

struct DrawRequest {
    InputRequest input;
    RouteRequest route;
    PictureRequest picture;
    /// On a grid: the cost of a turn from the start, and whether to show the way from every cell to the goal.
    std::optional<double> range;
    bool flow = false;
    /// Whether a scene's own route is drawn when no other is asked for.
    bool has_usual_route = true;
    /// On a jump map.
    bool has_arcs = true;
};

struct Baked {
    std::string bytes;
    std::string report;
};

struct Drawing {
    Page page;
    /// Ends the line that names the picture, and may add more.
    std::string report;
};

/// Serves one command. Each call checks its request before any long work, and reports are whole lines.
class Map {
  public:
    Map() = default;
    Map(const Map&) = delete;
    Map& operator=(const Map&) = delete;
    virtual ~Map() = default;

    [[nodiscard]] virtual Baked bake(const BakeRequest& request) = 0;
    [[nodiscard]] virtual std::string info(const InfoRequest& request) = 0;
    /// Prints each answer as it is found.
    virtual void print_paths(const PathRequest& request) = 0;
    [[nodiscard]] virtual std::string why(const WhyRequest& request) = 0;
    [[nodiscard]] virtual Drawing draw(const DrawRequest& request) = 0;
};

[[nodiscard]] std::unique_ptr<Map> open_map(const InputRequest& request, const GivenFlags& given);
[[nodiscard]] std::unique_ptr<Map> open_map(Source source, const InputRequest& request);

[[nodiscard]] std::unique_ptr<Map> open_mesh(Source source, const InputRequest& request);
[[nodiscard]] std::unique_ptr<Map> open_grid(Source source, const InputRequest& request);
[[nodiscard]] std::unique_ptr<Map> open_graph(Source source, const InputRequest& request);
[[nodiscard]] std::unique_ptr<Map> open_jump_map(Source source, const InputRequest& request);

template <typename Saved>
[[nodiscard]] std::string bytes_of(const Saved& map) {
    std::string bytes(map.save(), '\0');
    map.save(std::as_writable_bytes(std::span(bytes)));
    return bytes;
}

/// Adds a path, and the ends that it does not reach, to a picture.
void add_route(Subject& subject, const Path& path, std::optional<Vec3> start, std::optional<Vec3> goal);
/// Fits the `each` of an explanation's options, with a vector of Explanation as the user pointer.
void collect_barrier(const Explanation& barrier, void* barriers);

}  // namespace byway::cli
