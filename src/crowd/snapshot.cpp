#include "crowd/snapshot.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "crowd/hurdle.hpp"

namespace byway::detail {
namespace {

/// "BYWAYCRW", as a little-endian number.
constexpr std::uint64_t magic = 0x5752435941575942;

template <typename T, typename Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// Each `fields` lists the saved members of a type once, for writing, reading and hashing alike.

void fields(auto& io, Is<Vec2> auto& point) { io(point.x, point.y); }
void fields(auto& io, Is<Vec2f> auto& point) { io(point.x, point.y); }
void fields(auto& io, Is<Vec3> auto& point) { io(point.x, point.y, point.z); }
void fields(auto& io, Is<AgentId> auto& id) { io(id.index, id.generation); }
void fields(auto& io, Is<LinkId> auto& id) { io(id.index, id.generation); }
void fields(auto& io, Is<PathLink> auto& link) { io(link.id, link.landing, link.user_data); }
void fields(auto& io, Is<std::pair<std::uint64_t, std::uint64_t>> auto& pair) { io(pair.first, pair.second); }

void fields(auto& io, Is<PathData> auto& path) {
    io(path.status, path.reason, path.length, path.size, path.costs_stamp, path.corners, path.links, path.link_stamps,
       path.part_stamps);
}

void fields(auto& io, Is<Profile> auto& own) {
    AgentDef def = own.def();
    visit_settings(def, io);
    io(own.area_costs);
    if constexpr (!std::is_const_v<std::remove_reference_t<decltype(own)>>) {
        own.set(def);
    }
}

void fields(auto& io, Is<Foothold> auto& own) { io(own.key.x, own.key.y, own.stamp, own.polygon, own.offset); }

void fields(auto& io, Is<Cursor> auto& own) {
    io(own.aim, own.inward, own.onward, own.beyond, own.turn_speed, own.next, own.kind, own.is_strict, own.is_peering);
}

void fields(auto& io, Is<Errand> auto& own) {
    io(own.goal, own.within, own.touching, own.slack, own.pile, own.place, own.key, own.ticket, own.target,
       own.searched_goal, own.rest_distance, own.rest_remaining, own.since_goal_moved, own.since_search, own.shortfall,
       own.need, own.is_queued, own.is_stale, own.has_own_within, own.is_goal_new, own.has_caught, own.is_wary,
       own.is_pursuing, own.is_given, own.blockers, own.fingerprint);
}

void fields(auto& io, Is<Manner> auto& own) {
    io(own.swerve, own.bearing, own.intent, own.lent_rank, own.stuck, own.lender, own.pace, own.lent_bearing,
       own.cornered, own.gain, own.stalled, own.still, own.wedged, own.wedged_at, own.promoted_until,
       own.contested_until, own.is_blocked, own.is_overlapped, own.is_queueing, own.is_confined, own.lane_rank);
}

void fields(auto& io, Is<Agent> auto& own) {
    io(own.size, own.footing, own.travel, own.reason, own.trouble, own.is_stopped, own.has_own_wish, own.is_moved,
       own.is_changed, own.height, own.position, own.velocity, own.facing, own.wanted, own.safe, own.lag, own.foothold,
       own.cursor, own.manner, own.errand);
}

void fields(auto& io, Is<Belongings> auto& own) {
    auto& crossing = own.crossing;
    io(own.profile, own.route, own.own_wish, own.home, own.homing, own.falling);
    io(crossing.link, crossing.user_data, crossing.from, crossing.to, crossing.clock, crossing.duration);
}

void fields(auto& io, Is<Hurdle> auto& own) {
    auto& def = own.def;
    io(own.generation, def.shape, def.position, def.size, def.radius, def.height, def.yaw, def.user_data, own.points,
       own.last_position, own.last_yaw, own.still);
}

void fields(auto& io, Is<RouteRequest> auto& own) {
    io(own.is_open, own.is_repair, own.start, own.goal, own.corner, own.expansions);
}

void fields(auto& io, Is<Departure> auto& own) { io(own.agent, own.ticket); }

void fields(auto& io, Is<Roster> auto& own) {
    io(own.space, own.gravity, own.search_budget, own.time, own.last_generation, own.last_ticket, own.free_slots,
       own.hurdles, own.queue, own.inquiry, own.marks);
    io.make_room(own.agents, own.marks.size());
    io.make_room(own.belongings, own.marks.size());
    for (std::size_t slot = 0; slot < own.agents.size(); ++slot) {
        io(own.agents[slot].generation);
        if (own.agents[slot].generation != 0) {
            io(own.agents[slot], own.belongings[slot]);
        }
    }
    if (io.goes_on_to(own.departures.list)) {
        io(own.departures.list);
    }
}

/// Gives each number to a sink.
template <typename Sink>
class Saver {
  public:
    explicit Saver(Sink sink) : sink_(sink) {}

    void operator()(const auto&... values) { (save(values), ...); }
    void make_room(const auto& /*array*/, std::size_t /*count*/) const {}
    /// The last list is left out if it is empty.
    [[nodiscard]] static bool goes_on_to(const auto& array) { return !array.empty(); }

  private:
    template <typename T>
    void save(const T& value) {
        if constexpr (Scalar<T>) {
            sink_(std::bit_cast<SameSizeUnsigned<T>>(value));
        } else {
            fields(*this, value);
        }
    }
    void save(const std::optional<double>& value) { (*this)(value.has_value(), value.value_or(0)); }
    template <typename T>
    void save(const Array<T>& values) {
        save(count_of(values));
        for (const T& value : values) {
            save(value);
        }
    }
    void save(const Path& path) {
        const bool is_filled = path.reason() != PathReason::not_searched;
        save(is_filled);
        if (is_filled) {
            save(*PathData::of(path));
        }
    }

    Sink sink_;
};

class Loader {
  public:
    explicit Loader(ByteReader& reader) : reader_(reader) {}

    void operator()(auto&... values) { (load(values), ...); }
    /// Each element takes at least four bytes of what is left.
    void make_room(auto& array, std::size_t count) {
        count <= reader_.remaining() / 4 ? array.resize(count) : reader_.fail();
    }
    [[nodiscard]] bool goes_on_to(const auto& /*array*/) const { return reader_.remaining() > 0; }

  private:
    template <typename T>
    void load(T& value) {
        if constexpr (Scalar<T>) {
            reader_.get(value);
            if constexpr (std::is_floating_point_v<T>) {
                if (std::isnan(value) || std::abs(value) > 16 * beyond_any) {
                    reader_.fail();
                }
            }
        } else {
            fields(*this, value);
        }
    }
    void load(bool& value) {
        std::uint8_t byte = 0;
        reader_.get(byte);
        value = byte != 0;
    }
    void load(std::optional<double>& value) {
        bool is_set = false;
        double number = 0;
        (*this)(is_set, number);
        value = is_set ? std::optional(number) : std::nullopt;
    }
    template <typename T>
    void load(Array<T>& values) {
        reader_.get_list(values, Scalar<T> ? sizeof(T) : 8, [&](T& value) { load(value); });
    }
    void load(Path& path) {
        bool is_filled = false;
        load(is_filled);
        if (is_filled) {
            load(PathData::reset(path));
        }
    }

    ByteReader& reader_;
};

/// Whether every index that a step will follow is in range.
bool is_sound(const Member& member) {
    const Agent& agent = member.agent;
    const PathData* route = PathData::of(member.own.route);
    const std::size_t corners = member.own.route.corners().size();
    if (route != nullptr && (route->links.size() != route->link_stamps.size() ||
                             !std::ranges::is_sorted(route->links, {}, &PathLink::landing))) {
        return false;
    }
    const Cursor& cursor = agent.cursor;
    const bool aims_well = cursor.kind == Aim::nothing || (cursor.kind == Aim::end && cursor.next + 1ULL == corners) ||
                           (cursor.kind <= Aim::take_off && cursor.next + 1ULL < corners);
    const bool has_link = cursor.kind != Aim::take_off ||
                          std::ranges::count(member.own.route.links(), cursor.next + 1, &PathLink::landing) > 0;
    const bool may_pursue = agent.footing != Footing::mesh && agent.footing != Footing::link && !agent.foothold;
    AgentDef def = member.def();
    def.area_costs = member.own.profile.area_costs;
    return aims_well && has_link && (!agent.errand.is_given || corners > 0) && check(def) &&
           is_in_range(agent.position) && agent.footing <= Footing::falling && agent.travel <= Travel::unreachable &&
           (!agent.errand.is_pursuing || may_pursue) &&
           (agent.footing != Footing::link || member.own.crossing.duration > 0);
}

bool is_sound(Roster& roster) {
    std::size_t free_slots = 0;
    for (std::uint32_t slot = 0; slot < roster.agents.size(); ++slot) {
        free_slots += roster.agents[slot].generation == 0 ? 1 : 0;
        if (roster.agents[slot].generation != 0 ? !is_sound(roster.member(slot)) : roster.marks[slot] != 0) {
            return false;
        }
        roster.agents[slot].traits = traits_of(roster.belongings[slot].profile.def());
    }
    Array<std::uint32_t> listed = roster.free_slots;
    sort_and_merge(listed);
    const auto is_free = [&](std::uint32_t slot) {
        return slot < roster.agents.size() && roster.agents[slot].generation == 0;
    };
    const auto is_usable = [](const Hurdle& hurdle) {
        return hurdle.generation == 0 || check_hurdle(hurdle.whole_def());
    };
    return roster.space <= Space::flat && roster.time >= 0 && roster.time < 1e15 && listed.size() == free_slots &&
           roster.free_slots.size() == free_slots && std::ranges::all_of(listed, is_free) &&
           std::ranges::all_of(roster.hurdles, is_usable);
}

}  // namespace

ByteWriter write_snapshot(const Roster& roster) {
    ByteWriter writer;
    writer.put(magic, simulation_version());
    Saver([&](auto bits) { writer.put(bits); })(roster);
    writer.put(hash_bytes(writer.bytes()));
    return writer;
}

Result<Roster> read_snapshot(std::span<const std::byte> bytes) {
    const std::span<const std::byte> body = bytes.first(bytes.size() - std::min<std::size_t>(bytes.size(), 8));
    std::uint64_t mark = 0;
    std::uint32_t version = 0;
    std::uint64_t checksum = 0;
    ByteReader reader(body);
    reader.get(mark, version);
    ByteReader(bytes.subspan(body.size())).get(checksum);
    if (mark != magic) {
        return failure(ErrorCode::damaged_data, "these bytes are not a snapshot of a crowd");
    }
    if (checksum != hash_bytes(body)) {
        return failure(ErrorCode::damaged_data, "the snapshot is damaged or cut short: its checksum is wrong");
    }
    if (version != simulation_version()) {
        return failure(ErrorCode::unsupported, "the snapshot is of simulation version ", version, ", and this is ",
                       simulation_version());
    }
    Roster roster;
    Loader{reader}(roster);
    if (reader.failed() || reader.remaining() > 0 || !is_sound(roster)) {
        return failure(ErrorCode::damaged_data, "the snapshot is malformed");
    }
    roster.departures.index();
    return roster;
}

std::uint64_t hash_state(const Roster& roster) {
    // Each step is one-to-one, and much cheaper than a whole scramble.
    std::uint64_t hash = 0;
    Saver([&](std::uint64_t bits) { hash = (std::rotl(hash, 27) ^ bits) * 0x9E3779B97F4A7C15 + 1; })(roster);
    return scramble(hash);
}

}  // namespace byway::detail
