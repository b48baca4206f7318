// A jump map as bytes. docs/file-format.md has the layout.
#include "core/chunks.hpp"
#include "jump/map_data.hpp"

namespace byway::detail::jump {
namespace {

constexpr std::uint32_t shapes_tag = tag("SHAP");
constexpr std::uint32_t links_tag = tag("LINK");
constexpr std::uint32_t body_tag = tag("BODY");
constexpr std::uint32_t flights_tag = tag("flts");

// Each record's fields are listed once, for a `Put` or a `Get`.

struct Put {
    ByteWriter& out;

    void one(bool flag) { out.put(static_cast<std::uint8_t>(flag)); }
    void one(Vec2 point) { out.put(point.x, point.y); }
    void one(const std::optional<double>& number) { (*this)(number.has_value(), number.value_or(0)); }
    template <typename Number>
    void one(Number number) {
        out.put(number);
    }
    template <typename... Fields>
    void operator()(const Fields&... fields) {
        (one(fields), ...);
    }
};

struct Get {
    ByteReader& in;

    void one(bool& flag) {
        std::uint8_t byte = 0;
        in.get(byte);
        flag = byte != 0;
    }
    void one(Vec2& point) { (*this)(point.x, point.y); }
    void one(std::optional<double>& number) {
        bool is_set = false;
        double value = 0;
        (*this)(is_set, value);
        number = is_set ? std::optional(value) : std::nullopt;
    }
    void one(double& number) {
        in.get(number);
        if (!std::isfinite(number)) {
            in.fail();
        }
    }
    template <typename Number>
    void one(Number& number) {
        in.get(number);
    }
    template <typename... Fields>
    void operator()(Fields&... fields) {
        (one(fields), ...);
    }
};

void body_fields(auto fields, auto& it) {
    fields(it.width, it.height, it.run_speed, it.jump_speed, it.gravity, it.max_slope, it.step_height, it.air_jumps);
    fields(it.ground_acceleration, it.air_acceleration, it.terminal_speed, it.released_speed, it.air_jump_speed,
           it.climb_speed, it.margin, it.max_fall);
}

void custom_link_fields(auto fields, auto& it) {
    fields(it.from.x, it.from.y, it.to.x, it.to.y, it.seconds, it.two_way, it.bodies, it.user_data);
}

void span_fields(auto fields, auto& it) { fields(it.from, it.to, it.is_ladder, it.touched.low, it.touched.high); }

void link_fields(auto fields, auto& it) {
    fields(it.kind, it.take_off[0], it.take_off[1], it.landing[0], it.landing[1], it.lands_on_ladder, it.speed,
           it.ticks, it.first_press, it.press_count);
}

void press_fields(auto fields, auto& it) {
    fields(it.input.move, it.input.climb, it.input.jump, it.input.drop, it.ticks);
}

template <typename T, typename PutItem>
void put_slots(ByteWriter& out, const Slots<T>& slots, PutItem put_item) {
    out.put_list(slots.slots(), [&](const auto& slot) {
        Put{out}(slot.generation, slot.item.has_value());
        if (slot.item) {
            put_item(*slot.item);
        }
    });
}

void put_shape(ByteWriter& out, const Shape& shape) {
    Put{out}(shape.role, shape.is_closed, shape.user_data, shape.bounds.low, shape.bounds.high);
    out.put_list(shape.points, [&](Vec2 point) { Put{out}(point); });
}

void put_flights(ByteWriter& out, const Chart& chart) {
    Array<SpanRef> searched = chart.all_spans();
    std::erase_if(searched, [&](SpanRef ref) { return !chart[ref].is_searched; });
    out.put_list(searched, [&](SpanRef ref) {
        span_fields(Put{out}, chart[ref]);
        out.put_list(chart[ref].presses, [&](const JumpPress& press) { press_fields(Put{out}, press); });
        out.put_list(chart[ref].links, [&](const Link& link) { link_fields(Put{out}, link); });
    });
}

template <typename T, typename GetItem>
Result<> get_slots(ByteReader& in, Slots<T>& found, GetItem get_item) {
    Array<typename Slots<T>::Slot> slots;
    Result<> result;
    in.get_list(slots, 5, [&](auto& slot) {
        bool is_used = false;
        Get{in}(slot.generation, is_used);
        if (is_used && result) {
            Result<T> item = get_item();
            item ? static_cast<void>(slot.item = std::move(*item)) : static_cast<void>(result = item.error());
        }
    });
    found.restore(std::move(slots));
    return result;
}

Result<Shape> get_shape(ByteReader& in) {
    JumpShape def;
    Array<Vec3> points;
    Get{in}(def.role, def.is_closed, def.user_data, def.box.min.x, def.box.min.y, def.box.max.x, def.box.max.y);
    in.get_list(points, 16, [&](Vec3& point) { Get{in}(point.x, point.y); });
    def.points = points;
    return Shape::make(def, {});
}

Result<CustomLink> get_custom_link(ByteReader& in) {
    CustomLink link;
    custom_link_fields(Get{in}, link);
    const Result<> checked = JumpMapData::check(link);
    return checked ? Result<CustomLink>(link) : checked.error();
}

Result<> take_body(ByteReader& in, JumpMapData& map) {
    JumpBody body;
    bool has_step = false;
    body_fields(Get{in}, body);
    Get{in}(has_step);
    if (in.failed() || map.charts.size() == JumpMapData::most_bodies) {
        in.fail();
        return {};
    }
    Result<Chart> chart = map.make_chart(body);
    if (!chart) {
        return chart.error();
    }
    map.steps_missing |= std::uint64_t{has_step ? 1U : 0U} << map.charts.size();
    map.charts.push_back(std::move(*chart));
    return {};
}

bool is_sound(const Span& span, const Link& link) {
    return link.kind < Leg::custom && link.take_off[0] >= span.low() && link.take_off[0] <= link.take_off[1] &&
           link.take_off[1] <= span.high() && link.press_count >= 1 && link.press_count <= Link::most_presses &&
           std::uint64_t{link.first_press} + link.press_count <= span.presses.size();
}

/// The spans have been found again from the shapes. Each that is as it was saved takes its links.
void take_flights(ByteReader& in, Chart& chart) {
    Array<Span> saved;
    in.get_list(saved, 73, [&](Span& span) {
        span_fields(Get{in}, span);
        in.get_list(span.presses, 22, [&](JumpPress& press) { press_fields(Get{in}, press); });
        in.get_list(span.links, 70, [&](Link& link) { link_fields(Get{in}, link); });
    });
    for (Span& old : saved) {
        if (in.failed() || !std::ranges::all_of(old.links, [&](const Link& link) { return is_sound(old, link); })) {
            in.fail();
            return;
        }
        SpanRef same;
        chart.for_each_span(Rect::at((old.from + old.to) * 0.5), [&](SpanRef ref, const Span& span) {
            same = span.from == old.from && span.to == old.to && span.is_ladder == old.is_ladder ? ref : same;
        });
        if (!same) {
            continue;
        }
        Span& span = chart[same];
        span.touched = old.touched;
        span.presses = std::move(old.presses);
        span.links = std::move(old.links);
        span.is_searched = attach_span(chart, same);
        if (!span.is_searched) {
            span.links.clear();
        }
    }
}

Result<> take_chunk(std::uint32_t chunk_tag, ByteReader& in, JumpMapData& map) {
    switch (chunk_tag) {
        case jump_tag:
            Get{in}(map.def.rate, map.def.y_down);
            return JumpMapData::check(map.def);
        case shapes_tag:
            return get_slots(in, map.shapes, [&] { return get_shape(in); });
        case links_tag:
            return get_slots(in, map.links, [&] { return get_custom_link(in); });
        case body_tag:
            return take_body(in, map);
        case flights_tag:
            take_flights(in, map.charts.back());
            return {};
        default:
            return skip_unknown_chunk(chunk_tag, MapKind::jump);
    }
}

}  // namespace

ByteWriter write_map(const JumpMapData& map) {
    ChunkWriter writer;
    writer.put_chunk(jump_tag, [&](ByteWriter& out) { Put{out}(map.def.rate, map.def.y_down); });
    writer.put_chunk(
        shapes_tag, [&](ByteWriter& out) { put_slots(out, map.shapes, [&](const Shape& it) { put_shape(out, it); }); });
    writer.put_chunk(links_tag, [&](ByteWriter& out) {
        put_slots(out, map.links, [&](const CustomLink& it) { custom_link_fields(Put{out}, it); });
    });
    for (std::size_t body = 0; body < map.charts.size(); ++body) {
        const Chart& chart = map.charts[body];
        writer.put_chunk(body_tag, [&](ByteWriter& out) {
            body_fields(Put{out}, chart.build.body);
            Put{out}(chart.build.body.step != nullptr || (map.steps_missing >> body & 1) != 0);
        });
        writer.put_chunk(flights_tag, [&](ByteWriter& out) { put_flights(out, chart); });
    }
    return writer.finish();
}

Result<> read_map(std::span<const std::byte> bytes, JumpMapData& map) {
    bool has_begun = false;
    const Result<> read = read_chunks(bytes, MapKind::jump, [&](std::uint32_t chunk_tag, ByteReader& in) -> Result<> {
        if (std::exchange(has_begun, true) == (chunk_tag == jump_tag) ||
            (chunk_tag == shapes_tag && !map.charts.empty()) || (chunk_tag == flights_tag && map.charts.empty())) {
            in.fail();
            return {};
        }
        const Result<> taken = take_chunk(chunk_tag, in, map);
        return taken || taken.error().code() == ErrorCode::unsupported
                   ? taken
                   : damaged_map(MapKind::jump, taken.error().message());
    });
    if (!read || !has_begun) {
        return read ? damaged_map(MapKind::jump, "it has no header") : read;
    }
    for (std::size_t body = 0; body < map.charts.size(); ++body) {
        if ((map.steps_missing >> body & 1) == 0) {
            map.spans_searched += complete_chart(map.charts[body], {});
        }
    }
    map.attach_links();
    return {};
}

}  // namespace byway::detail::jump
