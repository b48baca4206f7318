#include "core/chunks.hpp"
#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "core/hash.hpp"
#include "jump/map_data.hpp"
#include "jump/physics.hpp"
#include "search/path_data.hpp"
#include "tasks/assign.hpp"

namespace byway {

using namespace detail;
using namespace detail::jump;

namespace {

template <typename... Numbers>
void note_change(JumpMapData& map, Numbers... numbers) {
    Hasher hasher = {map.stamp};
    hasher.add(numbers...);
    map.stamp = hasher.value;
}

/// Everything that its graph depends on, since a follower trusts its route on any map with the same stamp.
void note_body(JumpMapData& map, const JumpBody& body) {
    note_change(map, body.width, body.height, body.run_speed, body.jump_speed, body.gravity, body.max_slope,
                body.step_height, static_cast<double>(body.air_jumps));
    for (const std::optional<double>& number :
         {body.ground_acceleration, body.air_acceleration, body.terminal_speed, body.released_speed,
          body.air_jump_speed, body.climb_speed, body.margin, body.max_fall}) {
        note_change(map, number.value_or(-1));
    }
}

/// A step function is known only by what it does.
void note_links(JumpMapData& map, const Chart& chart) {
    for (const SpanRef ref : chart.all_spans()) {
        for (const Link& link : chart[ref].links) {
            note_change(map, link.take_off[0], link.take_off[1], link.landing[0].x, link.landing[0].y,
                        std::uint64_t{link.ticks});
        }
    }
}

Result<> check_editable(const JumpMapData& map) {
    if (map.steps_missing != 0) {
        return invalid("body ", std::countr_zero(map.steps_missing),
                       " was saved with a step function; give it back with restore_step before any edit");
    }
    return {};
}

Result<Shape> make_shape(const JumpMapData& map, const JumpShape& def) {
    Result<Shape> shape = Shape::make(def, map.axes());
    for (std::size_t body = 0; shape && body < map.charts.size(); ++body) {
        if (const Result<> checked = map.charts[body].check(*shape); !checked) {
            return checked.error();
        }
    }
    return shape;
}

/// Collects where shapes come and go, and then rebuilds each chart once.
class Edit {
  public:
    explicit Edit(JumpMapData& map) : map_(map), changes_(map.charts.size()) {}

    void note(const Shape& shape, std::uint32_t index, bool is_added) {
        for (std::size_t body = 0; body < changes_.size(); ++body) {
            Chart& chart = map_.charts[body];
            is_added ? chart.add(shape, index) : chart.remove(shape, index);
            changes_[body].push_back(chart.reach_of(shape));
        }
        const auto [low, high] = shape.bounds;
        note_change(map_, low.x, low.y, high.x, high.y,
                    static_cast<std::uint64_t>(shape.role) << 2 | (shape.is_closed ? 2 : 0) | (is_added ? 1 : 0));
        for (const Vec2 point : shape.points) {
            note_change(map_, point.x, point.y);
        }
    }

    void finish(const Jobs& jobs) {
        map_.spans_searched = 0;
        for (std::size_t body = 0; body < changes_.size(); ++body) {
            map_.spans_searched += update_chart(map_.charts[body], changes_[body], jobs);
        }
        map_.attach_links();
    }

  private:
    JumpMapData& map_;
    Array<Array<Rect>> changes_;
};

void follow_link_edit(JumpMapData& map, LinkId id, const CustomLink& link) {
    note_change(map, std::uint64_t{id.index}, link.from.x, link.from.y, link.to.x, link.to.y, link.seconds, link.bodies,
                link.user_data, link.two_way ? 1.0 : 0.0);
    map.spans_searched = 0;
    map.attach_links();
}

Error no_such(std::string_view thing) {
    return invalid("the id names no ", thing, " of this map; it may have been removed");
}

}  // namespace

Result<JumpMap> JumpMap::create(const JumpMapDef& def, const Allocator* allocator) {
    if (const Result<> checked = JumpMapData::check(def); !checked) {
        return checked.error();
    }
    JumpMap map;
    map.allocator_ = allocator;
    map.data().def = def;
    note_change(map.data(), def.rate, map.data().axes().up);
    return map;
}

JumpMap::JumpMap(const JumpMap& other)
    : allocator_(other.allocator_),
      data_(other.data_ != nullptr ? detail::create<JumpMapData>(allocator_, *other.data_) : nullptr) {}

JumpMap::JumpMap(JumpMap&& other) noexcept : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

JumpMap& JumpMap::operator=(const JumpMap& other) {
    if (this != &other) {
        const AllocatorScope scope(allocator_);
        assign(allocator_, data_, other.data_);
    }
    return *this;
}

JumpMap& JumpMap::operator=(JumpMap&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

JumpMap::~JumpMap() { destroy(allocator_, data_); }

JumpMapData& JumpMap::data() {
    if (data_ == nullptr) {
        data_ = detail::create<JumpMapData>(allocator_);
    }
    return *data_;
}

Result<JumpMap> JumpMap::load(std::span<const std::byte> bytes, const Allocator* allocator) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator);
    JumpMap map;
    map.allocator_ = allocator;
    if (const Result<> read = read_map(bytes, map.data()); !read) {
        return read.error();
    }
    map.data().stamp = hash_bytes(bytes);
    return map;
}

std::size_t JumpMap::save(std::span<std::byte> buffer) const {
    const AllocatorScope scope(allocator_);
    return copy_out(data_ != nullptr ? write_map(*data_) : write_map({}), buffer);
}

std::uint64_t JumpMap::hash() const {
    const AllocatorScope scope(allocator_);
    return hash_bytes((data_ != nullptr ? write_map(*data_) : write_map({})).bytes());
}

Result<> JumpMap::restore_step(int body, JumpStep function, void* user) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    if (JumpMapData::chart_of(*this, body) == nullptr || (data_->steps_missing >> body & 1) == 0 ||
        function == nullptr) {
        return function == nullptr ? invalid("the step function is null")
                                   : invalid("body ", body, " lacks no step function");
    }
    Chart& chart = data_->charts[static_cast<std::size_t>(body)];
    chart.build.body.step = function;
    chart.build.body.user = user;
    data_->steps_missing &= ~(std::uint64_t{1} << body);
    note_change(*data_, std::uint64_t{complete_chart(chart, {})});
    return {};
}

Result<JumpShapeId> JumpMap::add_shape(const JumpShape& shape) {
    JumpShapeId id;
    const Result<> added = add_shapes({&shape, 1}, {&id, 1});
    return added ? Result<JumpShapeId>(id) : added.error();
}

Result<> JumpMap::add_shapes(std::span<const JumpShape> shapes, std::span<JumpShapeId> ids, const Jobs& jobs) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    if (Result<> checked = check_editable(data()); !checked) {
        return checked;
    }
    if (!ids.empty() && ids.size() != shapes.size()) {
        return invalid("there are ", shapes.size(), " shapes, but room for ", ids.size(), " ids");
    }
    Array<Shape> made;
    for (const JumpShape& def : shapes) {
        Result<Shape> shape = make_shape(*data_, def);
        if (!shape) {
            const std::string which = shapes.size() == 1 ? "the shape" : join("shape ", made.size());
            return failure(shape.error().code(), which, " cannot be used: ", shape.error().message());
        }
        made.push_back(std::move(*shape));
    }
    Edit edit(*data_);
    for (std::size_t i = 0; i < made.size(); ++i) {
        const auto id = data_->shapes.add<JumpShapeId>(std::move(made[i]));
        edit.note(*data_->shapes.find(id), id.index, true);
        if (!ids.empty()) {
            ids[i] = id;
        }
    }
    edit.finish(jobs);
    return {};
}

Result<> JumpMap::add_tiles(const JumpTiles& tiles, std::span<JumpShapeId> ids, const Jobs& jobs) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    if (!ids.empty() && ids.size() != tiles.cells.size()) {
        return invalid("there are ", tiles.cells.size(), " tiles, but room for ", ids.size(), " ids");
    }
    Array<JumpShape> shapes;
    Array<std::size_t> cells;
    Result<> result = tile_shapes(tiles, ids.empty(), shapes, cells);
    Array<JumpShapeId> added(shapes.size());
    result = result ? add_shapes(shapes, added, jobs) : result;
    if (result && !ids.empty()) {
        std::ranges::fill(ids, JumpShapeId());
        for (std::size_t i = 0; i < cells.size(); ++i) {
            ids[cells[i]] = added[i];
        }
    }
    return result;
}

Result<> JumpMap::set_shape(JumpShapeId id, const JumpShape& shape) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    Shape* old = data().shapes.find(id);
    if (const Result<> checked = check_editable(*data_); !checked || old == nullptr) {
        return checked ? no_such("shape") : checked;
    }
    Result<Shape> made = make_shape(*data_, shape);
    if (!made) {
        return failure(made.error().code(), "the shape cannot be used: ", made.error().message());
    }
    Edit edit(*data_);
    edit.note(*old, id.index, false);
    *old = std::move(*made);
    edit.note(*old, id.index, true);
    edit.finish({});
    return {};
}

Result<> JumpMap::remove_shape(JumpShapeId id) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    const Shape* old = data().shapes.find(id);
    if (const Result<> checked = check_editable(*data_); !checked || old == nullptr) {
        return checked ? no_such("shape") : checked;
    }
    Edit edit(*data_);
    edit.note(*old, id.index, false);
    data_->shapes.remove(id.index);
    edit.finish({});
    return {};
}

Result<LinkId> JumpMap::add_link(const CustomLink& link) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    if (const Result<> checked = check_editable(data()); !checked) {
        return checked.error();
    }
    if (const Result<> checked = JumpMapData::check(link); !checked) {
        return checked.error();
    }
    const auto id = data().links.add<LinkId>(link);
    follow_link_edit(*data_, id, link);
    return id;
}

Result<> JumpMap::set_link(LinkId id, const CustomLink& link) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    CustomLink* old = data().links.find(id);
    if (const Result<> checked = check_editable(*data_); !checked || old == nullptr) {
        return checked ? no_such("link") : checked;
    }
    if (Result<> checked = JumpMapData::check(link); !checked) {
        return checked;
    }
    *old = link;
    follow_link_edit(*data_, id, link);
    return {};
}

Result<> JumpMap::remove_link(LinkId id) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    if (const Result<> checked = check_editable(data()); !checked || data_->links.find(id) == nullptr) {
        return checked ? no_such("link") : checked;
    }
    data_->links.remove(id.index);
    data_->spans_searched = 0;
    note_change(*data_, std::uint64_t{id.index});
    data_->attach_links();
    return {};
}

Result<int> JumpMap::add_body(const JumpBody& body, const Jobs& jobs) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    if (const Result<> checked = check_editable(data()); !checked) {
        return checked.error();
    }
    if (data_->charts.size() == JumpMapData::most_bodies) {
        return failure(ErrorCode::too_large, "a jump map may have at most ", JumpMapData::most_bodies, " bodies");
    }
    Result<Chart> chart = data_->make_chart(body);
    if (!chart) {
        return chart.error();
    }
    if (data_->shapes.count() != 0 && chart->all_spans().empty()) {
        return failure(ErrorCode::nothing_walkable, "a body ", body.width, " wide and ", body.height,
                       " high has nowhere to stand: every floor is too steep, or covered by a solid or a hazard");
    }
    data_->spans_searched = complete_chart(*chart, jobs);
    data_->charts.push_back(std::move(*chart));
    note_body(*data_, body);
    note_links(*data_, data_->charts.back());
    data_->attach_links();
    return body_count() - 1;
}

JumpMapDef JumpMap::def() const { return data_ != nullptr ? data_->def : JumpMapDef(); }
int JumpMap::body_count() const { return data_ != nullptr ? static_cast<int>(data_->charts.size()) : 0; }

std::optional<JumpBody> JumpMap::body(int body) const {
    const Chart* chart = JumpMapData::chart_of(*this, body);
    return chart != nullptr ? std::optional(chart->build.body) : std::nullopt;
}

bool JumpMap::step(JumpState& state, const JumpInput& input, int body) const {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    const Chart* chart = JumpMapData::chart_of(*this, body);
    if (chart == nullptr || (data_->steps_missing >> body & 1) != 0 || !is_finite(state.position) ||
        !is_finite(state.velocity) || !std::isfinite(input.move + input.climb)) {
        return false;
    }
    state = data_->axes().turned(state);
    Physics(*chart).tick(state, input);
    state = data_->axes().turned(state);
    return true;
}

JumpState JumpMap::state_at(Vec3 position, Vec3 velocity, int body) const {
    const FloatModeScope mode;
    JumpState state = {.position = {position.x, position.y}, .velocity = {velocity.x, velocity.y}};
    const Chart* chart = JumpMapData::chart_of(*this, body);
    if (chart == nullptr || !is_finite(state.position)) {
        return state;
    }
    const Build& build = chart->build;
    if (const std::optional<Place> floor =
            chart->locate(build.axes.in(position), false, {3 * build.skin, build.margin / 2})) {
        const Vec2 going = build.axes.in(velocity);
        const double along_floor = (*chart)[floor->span].slope() * going.x;
        // A body that is about to land is falling faster than this, and one at the top of a jump is not there for long.
        const double leeway = build.body.gravity * build.tick * 1.5;
        state.is_grounded =
            going.y >= std::min(along_floor, 0.0) - leeway && going.y <= std::max(along_floor, 0.0) + leeway / 2;
    }
    return state;
}

bool JumpMap::fits(Vec3 position, int body) const {
    const FloatModeScope mode;
    const Chart* chart = JumpMapData::chart_of(*this, body);
    return chart != nullptr && is_finite({position.x, position.y}) &&
           !chart->is_inside(data_->axes().in(position), JumpRole::solid) &&
           !chart->is_inside(data_->axes().in(position), JumpRole::hazard);
}

std::optional<Vec3> JumpMap::nearest_point(Vec3 point, double range, int body) const {
    const FloatModeScope mode;
    const Chart* chart = JumpMapData::chart_of(*this, body);
    if (chart == nullptr || !is_finite({point.x, point.y}) || std::isnan(range) || range < 0) {
        return std::nullopt;
    }
    const std::optional<Place> place = chart->nearest(data_->axes().in(point), range);
    return place ? std::optional(data_->axes().out(chart->point(*place))) : std::nullopt;
}

double JumpMap::highest_ledge(int body) const {
    const FloatModeScope mode;
    const Chart* chart = JumpMapData::chart_of(*this, body);
    return chart != nullptr ? chart->build.highest_ledge() : 0;
}

std::optional<double> JumpMap::widest_gap(double rise, int body) const {
    const FloatModeScope mode;
    const Chart* chart = JumpMapData::chart_of(*this, body);
    return chart != nullptr && std::isfinite(rise) ? chart->build.widest_gap(rise) : std::nullopt;
}

std::size_t JumpMap::spans(std::span<JumpSpan> found, int body) const {
    const AllocatorScope scope(allocator_);
    const Chart* chart = JumpMapData::chart_of(*this, body);
    if (chart == nullptr) {
        return 0;
    }
    const Array<SpanRef> all = chart->all_spans();
    const Array<std::uint32_t> floors = number_floors(*chart, all);
    for (std::size_t i = 0; i < std::min(all.size(), found.size()); ++i) {
        const Span& span = (*chart)[all[i]];
        found[i] = {data_->axes().out(span.from), data_->axes().out(span.to), span.is_ladder, floors[i]};
    }
    return all.size();
}

std::size_t JumpMap::links(std::span<JumpLink> found, int body) const {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    const Chart* chart = JumpMapData::chart_of(*this, body);
    if (chart == nullptr) {
        return 0;
    }
    const Array<SpanRef> all = chart->all_spans();
    IndexMap numbers;
    for (std::uint32_t number = 0; number < all.size(); ++number) {
        numbers.find_or_add(all[number].key(), number);
    }
    const Axes axes = data_->axes();
    std::size_t count = 0;
    for (const SpanRef ref : all) {
        const Span& span = (*chart)[ref];
        for (std::size_t i = 0; i < span.links.size() && count + i < found.size(); ++i) {
            const Link& link = span.links[i];
            found[count + i] = {.kind = link.kind,
                                .take_off_from = axes.out(span.point(link.take_off[0])),
                                .take_off_to = axes.out(span.point(link.take_off[1])),
                                .landing_from = axes.out(link.landing[0]),
                                .landing_to = axes.out(link.landing[1]),
                                .take_off_speed = link.speed,
                                .run_up = chart->build.run_up(link.speed),
                                .seconds = chart->seconds(span, link),
                                .presses = span.presses_of(link),
                                .from_span = numbers.find(ref.key()),
                                .to_span = numbers.find(link.target.span.key())};
        }
        count += span.links.size();
    }
    return count;
}

bool JumpMap::is_stale(const Path& path) const {
    const PathData* found = PathData::of(path);
    return found == nullptr || found->reason == PathReason::not_searched ||
           found->map_stamp != (data_ != nullptr ? data_->stamp : 0);
}

JumpInfo JumpMap::info(int body) const {
    const AllocatorScope scope(allocator_);
    if (data_ == nullptr) {
        return {};
    }
    JumpInfo info = {.shapes = data_->shapes.count(),
                     .bounds = data_->shapes.count() != 0 ? no_bounds : Bounds(),
                     .custom_links = data_->links.count(),
                     .bytes = bytes_held(data_->shapes.slots()) + bytes_held(data_->links.slots()),
                     .spans_searched = data_->spans_searched};
    data_->shapes.for_each([&](std::uint32_t /*index*/, const Shape& shape) {
        include(info.bounds, data_->axes().out(shape.bounds.low));
        include(info.bounds, data_->axes().out(shape.bounds.high));
        info.bytes += bytes_held(shape.points) + bytes_held(shape.slabs);
    });
    for (const Chart& chart : data_->charts) {
        info.bytes += chart.bytes();
    }
    if (const Chart* chart = JumpMapData::chart_of(*this, body)) {
        const Array<SpanRef> all = chart->all_spans();
        info.spans = all.size();
        info.floors = all.empty() ? 0 : std::ranges::max(number_floors(*chart, all)) + 1;
        for (const SpanRef ref : all) {
            info.links += (*chart)[ref].links.size();
        }
    }
    return info;
}

void JumpMap::draw(Canvas& canvas, int body) const {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    if (data_ != nullptr) {
        draw_map(*data_, JumpMapData::chart_of(*this, body), static_cast<std::size_t>(body), canvas);
    }
}

}  // namespace byway
