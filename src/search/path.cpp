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
    constexpr std::array<ReasonText, 8> texts = {{
        {"none", "the path is complete"},
        {"not_searched", "no search has filled this path"},
        {"bad_input", "a point or an option is not a usable number"},
        {"no_map", "the map has nothing to walk on"},
        {"start_off_map", "no walkable ground is within range of the start"},
        {"goal_off_map", "no walkable ground is within range of the goal"},
        {"unreachable", "no way leads from the start to the goal"},
        {"budget", "the search used up its budget"},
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

std::string_view name(PathReason reason) { return text_of(reason).name; }
std::string_view describe(PathReason reason) { return text_of(reason).phrase; }

PathData& PathData::reset(Path& path) {
    if (path.data_ == nullptr) {
        path.data_ = create<PathData>(path.allocator_);
    }
    static_cast<PathFacts&>(*path.data_) = {};
    path.data_->corners.clear();
    path.data_->link_landings.clear();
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

std::span<const std::uint32_t> Path::link_landings() const {
    return data_ != nullptr ? data_->link_landings : std::span<const std::uint32_t>();
}

void Path::draw(Canvas& canvas) const {
    const std::span<const Vec3> points = corners();
    if (points.empty()) {
        return;
    }
    for (std::size_t i = 1; i < points.size() && canvas.wants(DrawKind::route); ++i) {
        canvas.line(points[i - 1], points[i], {.kind = DrawKind::route});
    }
    if (canvas.wants(DrawKind::route_start)) {
        canvas.point(points.front(), {.kind = DrawKind::route_start});
    }
    if (canvas.wants(DrawKind::route_end)) {
        canvas.point(points.back(), {.kind = DrawKind::route_end});
    }
}

}  // namespace byway
