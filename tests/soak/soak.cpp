#include "soak/soak.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "support/support.hpp"

namespace byway::test {
namespace {

constexpr int rate = 30;
constexpr double radius = 0.4;
constexpr double height = 1.8;
constexpr double least_errand = 5;

class Soak {
  public:
    Soak(NavMesh mesh, std::uint64_t seed) : mesh_(std::move(mesh)), random_{seed} {}

    void add_agent() {
        Vec3 start = anywhere();
        const auto is_near = [&](const Trip& trip) { return plan_distance(trip.mark, start) < 2 * radius; };
        // Short errands on a tiny island would flatter the count.
        while (std::ranges::any_of(trips_, is_near) || distance(start, reachable_from(start)) < least_errand) {
            start = anywhere();
        }
        ids_.push_back(crowd_.add({.position = start}));
        trips_.push_back({.mark = start});
        send(ids_.size() - 1, 0);
    }

    void step(int tick) {
        if (tick % (2 * rate) == 0) {
            change_obstacles();
        }
        crowd_.step(mesh_, 1.0 / rate);
        places_.clear();
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            const AgentState state = crowd_.state(ids_[i]).value_or(AgentState());
            places_.push_back(state.position);
            judge(i, state, tick);
        }
        measure_overlap();
    }

    [[nodiscard]] const Crowd& crowd() const { return crowd_; }
    [[nodiscard]] std::span<const AgentId> ids() const { return ids_; }
    [[nodiscard]] SoakResult result() const { return result_; }

  private:
    struct Trip {
        Vec3 goal = {};
        int began = 0;
        /// Where and when it last got somewhere, or said that it could not.
        Vec3 mark = {};
        int marked = 0;
        int off_mesh = 0;
        bool counts = false;
    };

    Vec3 anywhere() { return query_.random_point(mesh_, random_).value_or(Vec3()); }

    Vec3 reachable_from(Vec3 start) {
        return query_.random_point(mesh_, random_, {.center = start, .reachable = true}).value_or(Vec3());
    }

    void send(std::size_t index, int tick) {
        // Real levels are mostly islands, so nine goals in ten are drawn from where the agent can go.
        Trip& trip = trips_[index];
        trip.goal = ++sent_ % 10 != 0 ? reachable_from(trip.mark) : anywhere();
        trip.counts = distance(trip.goal, trip.mark) >= least_errand;
        trip.began = trip.marked = tick;
        crowd_.set_destination(ids_[index], {.goal = trip.goal});
    }

    void change_obstacles() {
        const Vec3 at = anywhere();
        edit_mesh(mesh_, [&](MeshEdit& edit) {
            obstacles_.push_back(
                edit.add_obstacle({.position = {at.x, at.y + 0.75, at.z}, .size = {1.5, 1.5, 1}, .yaw = 37 * at.x}));
            if (obstacles_.size() > 8) {
                edit.remove_obstacle(obstacles_.front());
                obstacles_.pop_front();
            }
        });
    }

    /// To within a millimetre in plan view, and a step in height.
    bool is_over_mesh(Vec3 at) {
        return std::ranges::any_of(std::array{0, 30, 75, 120, 165, 210, 255, 300, 345}, [&](int degrees) {
            const double aside = degrees == 0 ? 0 : 0.001;
            const Vec3 point = {at.x + aside * std::cos(radians(degrees)), at.y + 0.05,
                                at.z + aside * std::sin(radians(degrees))};
            return query_.ground_below(mesh_, point, 0.5).has_value();
        });
    }

    void judge(std::size_t index, const AgentState& state, int tick) {
        Trip& trip = trips_[index];
        if (state.footing == Footing::mesh) {
            trip.off_mesh = 0;
            result_.off_mesh += is_over_mesh(state.position) ? 0 : 1;
        } else if (state.footing != Footing::off_mesh ||
                   (++trip.off_mesh > 5 * rate && state.reason == TravelReason::none)) {
            ++result_.off_mesh;
        }
        trip.off_mesh = state.is_blocked ? 0 : trip.off_mesh;
        if (state.is_blocked || distance(state.position, trip.mark) > radius) {
            trip.mark = state.position;
            trip.marked = tick;
        } else if (tick - trip.marked > 10 * rate) {
            ++result_.silent;
            trip.marked = tick;
        }
        if (state.travel == Travel::arrived) {
            result_.reached += trip.counts ? 1 : 0;
            send(index, tick);
        } else if (state.travel == Travel::unreachable || tick - trip.began > 120 * rate) {
            const bool is_covered = !query_.is_walkable(mesh_, trip.goal);
            result_.missed += !is_covered && query_.is_reachable(mesh_, state.position, trip.goal) ? 1 : 0;
            send(index, tick);
        }
    }

    void measure_overlap() {
        std::ranges::sort(places_, {}, &Vec3::x);
        for (auto one = places_.begin(); one != places_.end(); ++one) {
            for (auto other = one + 1; other != places_.end() && other->x < one->x + 2 * radius; ++other) {
                if (std::abs(one->y - other->y) < height / 2) {
                    result_.overlap = std::max(result_.overlap, 2 - plan_distance(*one, *other) / radius);
                }
            }
        }
    }

    NavMesh mesh_;
    RandomState random_;
    MeshQuery query_;
    Crowd crowd_;
    std::vector<AgentId> ids_;
    std::vector<Trip> trips_;
    std::vector<Vec3> places_;
    std::deque<ObstacleId> obstacles_;
    int sent_ = 0;
    SoakResult result_;
};

}  // namespace

SoakResult soak(NavMesh mesh, int agents, double seconds, std::uint64_t seed,
                const std::function<void(const Crowd&, std::span<const AgentId>)>& watch) {
    Soak run(std::move(mesh), seed);
    for (int i = 0; i < agents; ++i) {
        run.add_agent();
    }
    for (int tick = 0; tick < seconds * rate; ++tick) {
        run.step(tick);
        if (watch) {
            watch(run.crowd(), run.ids());
        }
    }
    return run.result();
}

}  // namespace byway::test
