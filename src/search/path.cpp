#include <array>

#include "core/math.hpp"
#include "search/path_data.hpp"

namespace byway {

using namespace detail;

namespace {

struct ReasonText {
    std::string_view name;
    std::string_view phrase;
};

ReasonText text_of(PathReason reason) {
    constexpr std::array<ReasonText, 16> texts = {{
        {"none", "the path is complete"},
        {"not_searched", "no search has filled this path"},
        {"bad_input", "a point or an option is not a usable number"},
        {"no_map", "the map has nothing to walk on"},
        {"start_off_map", "no walkable ground is within range of the start"},
        {"goal_off_map", "no walkable ground is within range of the goal"},
        {"no_way", "no way leads from the start to the goal"},
        {"budget", "the search used up its budget"},
        {"not_loaded", "an end, or perhaps the way, is in a tile that is not loaded"},
        {"start_unknown", "the start is not a point or a cell of this map"},
        {"goal_unknown", "the goal is not a point or a cell of this map"},
        {"start_blocked", "the start is disabled or solid, or the body does not fit there"},
        {"goal_blocked", "the goal is disabled or solid, or the body does not fit there"},
        {"goal_taken", "the goal may be passed, but not stopped on"},
        {"one_way", "every way to the goal goes against a one-way connection"},
        {"barred", "the filter bars every way to the goal"},
    }};
    const auto index = static_cast<std::size_t>(reason);
    return index < texts.size() ? texts[index] : ReasonText{"unknown", "an unknown reason"};
}

PathFacts facts_of(const PathData* data) { return data != nullptr ? PathFacts(*data) : PathFacts(); }

}  // namespace

std::string_view name(PathStatus status) {
    constexpr std::array<std::string_view, 4> names = {"invalid", "complete", "partial", "out_of_budget"};
    const auto index = static_cast<std::size_t>(status);
    return index < names.size() ? names[index] : "unknown";
}

std::string_view name(Leg leg) {
    constexpr std::array<std::string_view, 6> names = {"walk", "fall", "drop", "jump", "climb", "custom"};
    const auto index = static_cast<std::size_t>(leg);
    return index < names.size() ? names[index] : "unknown";
}

std::string_view name(PathReason reason) { return text_of(reason).name; }
std::string_view describe(PathReason reason) { return text_of(reason).phrase; }

std::uint32_t color_of(DrawKind kind) {
    constexpr std::array<std::uint32_t, 30> colours = {
        0xC8C8C4FF, 0x8A8F98FF,                          // the level
        0x4AA8E880, 0x1B6FA8FF, 0x1B6FA850,              // the ground
        0xE8402AFF, 0x1FA84FFF, 0xE8402AFF,              // a route
        0x8E3FD0FF, 0x9A9A9AFF, 0xE0218AFF,              // links
        0xD9731AFF, 0x9C7A2EFF, 0xE8402AFF,              // obstacles, and a route's links
        0x20262EFF, 0xF2B705FF, 0x1FA84FFF,              // agents
        0x1B6FA8FF, 0x9A9A9AFF,                          // waypoints
        0x4A90C8FF, 0x8E3FD0FF,                          // connections
        0x1FA84F70, 0x20262EA0,                          // a range, and a flow field
        0xB08A4AFF, 0xD9B44A90, 0xE0218AC0,              // a side-scroller's level
        0x1B6FA8FF, 0x8E3FD0A0, 0x1FA84FA0, 0xF2B705FF,  // and its graph
    };
    const auto index = static_cast<std::size_t>(kind);
    return index < colours.size() ? colours[index] : 0x000000FF;
}

PathData& PathData::reset(Path& path) {
    if (path.data_ == nullptr) {
        path.data_ = create<PathData>(path.allocator_);
    }
    static_cast<PathFacts&>(*path.data_) = {};
    path.data_->corners.clear();
    path.data_->cells.clear();
    path.data_->point_ids.clear();
    path.data_->legs.clear();
    path.data_->links.clear();
    path.data_->link_stamps.clear();
    path.data_->part_stamps.clear();
    return *path.data_;
}

void PathData::measure() {
    length = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        length += detail::length(corners[i] - corners[i - 1]);
    }
}

Path::Path(const Path& other)
    : allocator_(other.allocator_),
      data_(other.data_ != nullptr ? create<PathData>(allocator_, *other.data_) : nullptr) {}

Path::Path(Path&& other) noexcept : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

Path& Path::operator=(const Path& other) {
    if (this != &other) {
        PathData& data = PathData::reset(*this);
        if (other.data_ != nullptr) {
            data = *other.data_;
        }
    }
    return *this;
}

Path& Path::operator=(Path&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

Path::~Path() { destroy(allocator_, data_); }

PathStatus Path::status() const { return facts_of(data_).status; }
PathReason Path::reason() const { return facts_of(data_).reason; }
double Path::length() const { return facts_of(data_).length; }
double Path::cost() const { return facts_of(data_).cost; }
bool Path::is_shortest() const { return facts_of(data_).is_shortest; }
double Path::start_moved() const { return facts_of(data_).start_moved; }
double Path::goal_moved() const { return facts_of(data_).goal_moved; }
std::uint64_t Path::expansions() const { return facts_of(data_).expansions; }

std::span<const Vec3> Path::corners() const { return data_ != nullptr ? data_->corners : std::span<const Vec3>(); }

std::span<const Cell> Path::cells() const { return data_ != nullptr ? data_->cells : std::span<const Cell>(); }

std::span<const PointId> Path::point_ids() const {
    return data_ != nullptr ? data_->point_ids : std::span<const PointId>();
}

std::span<const Leg> Path::legs() const { return data_ != nullptr ? data_->legs : std::span<const Leg>(); }

std::span<const PathLink> Path::links() const { return data_ != nullptr ? data_->links : std::span<const PathLink>(); }

void Path::draw(Canvas& canvas) const {
    const std::span<const Vec3> points = corners();
    if (points.empty()) {
        return;
    }
    std::span<const PathLink> ahead = links();
    for (std::size_t i = 1; i < points.size(); ++i) {
        DrawTag tag = {.kind = DrawKind::route};
        if (!ahead.empty() && ahead.front().landing == i) {
            tag = {.kind = DrawKind::route_link, .owner = ahead.front().user_data};
            ahead = ahead.subspan(1);
        }
        if (canvas.wants(tag.kind)) {
            canvas.line(points[i - 1], points[i], tag);
        }
    }
    if (canvas.wants(DrawKind::route_start)) {
        canvas.point(points.front(), {.kind = DrawKind::route_start});
    }
    if (canvas.wants(DrawKind::route_end)) {
        canvas.point(points.back(), {.kind = DrawKind::route_end});
    }
}

}  // namespace byway
