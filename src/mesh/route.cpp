#include "mesh/route.hpp"

namespace byway::detail {
namespace {

/// Creases and the edges of steps are found to within this many lattice steps.
constexpr double edge_precision = steps_per_cell / 16.0;

/// A path starts to rise this many times a step's height before it.
constexpr double run_per_rise = 2;

Vec3 on_ground(const Layout& layout, const Stretch& stretch, Vec2 point) {
    const Vec2 at = layout.origin_of(stretch.tile->key) + point;
    return {at.x, at.y, stretch.tile->base() + stretch.polygon->ground->height_at(point)};
}

}  // namespace

void RouteWriter::write(const Terms& terms, std::span<const Stretch> way, bool follow_ground, PathData& path) {
    const Layout& layout = terms.layout();
    Vec3 from = on_ground(layout, way.front(), way.front().from);
    path.corners.push_back(layout.to_world(from));
    for (std::size_t next = 0; next < way.size();) {
        if (way[next].arrives_by != nullptr) {
            from = on_ground(layout, way[next], way[next].from);
            path.corners.push_back(layout.to_world(from));
            cross_link(terms, way[next], path);
        }
        samples_.assign(1, {0, from.z});
        double distance = 0;
        do {
            const Stretch& stretch = way[next++];
            if (path.part_stamps.empty() || path.part_stamps.back().first != sort_key(stretch.tile->key)) {
                path.part_stamps.emplace_back(sort_key(stretch.tile->key), stretch.tile->stamp);
            }
            if (follow_ground && layout.space != Space::flat) {
                sample_ground(stretch, distance);
            }
            const double size = length(stretch.to - stretch.from);
            distance += size;
            path.cost += terms.to_cost(size * stretch.rate);
        } while (next < way.size() && !way[next].turns);

        const Vec3 to = on_ground(layout, way[next - 1], way[next - 1].to);
        if (samples_.size() > 3 && distance > 0) {
            ride_over_steps(layout.height_error);
            simplify(layout.height_error);
            for (std::size_t i = 1; i + 1 < samples_.size(); ++i) {
                const Vec2 at = plan(from) + plan(to - from) * (samples_[i].distance / distance);
                path.corners.push_back(layout.to_world({at.x, at.y, samples_[i].height}));
            }
        }
        if (distance > least_bend || (path.corners.size() == 1 && next == way.size())) {
            path.corners.push_back(layout.to_world(to));
        }
        from = to;
    }
    path.measure();
}

/// Records the link that lands at the last corner.
void RouteWriter::cross_link(const Terms& terms, const Stretch& landing, PathData& path) {
    const Dock& dock = *landing.arrives_by;
    const Link& link = *terms.mesh().links.at(dock.link);
    path.links.push_back({{dock.link, link.generation}, count_of(path.corners) - 1, link.def.user_data});
    path.link_stamps.push_back(terms.net().attachments.find(slot_key(dock.link))->stamp);
    path.cost += terms.to_cost(terms.price(dock));
}

/// Adds the stretch's ends, and a sample on each side of every change of plane. Changes are looked for once a cell.
void RouteWriter::sample_ground(const Stretch& stretch, double distance_before) {
    const Ground& ground = *stretch.polygon->ground;
    const double size = length(stretch.to - stretch.from);
    const Vec2 heading = (stretch.to - stretch.from) * (size > 0 ? 1 / size : 0);
    const auto plane_at = [&](double distance) { return ground.plane_at(stretch.from + heading * distance); };
    const auto add = [&](double distance, const Plane& plane) {
        samples_.push_back(
            {distance_before + distance, stretch.tile->base() + plane.at(stretch.from + heading * distance)});
    };

    Plane plane = plane_at(0);
    add(0, plane);
    for (double reached = 0; reached < size && !ground.is_one_plane();) {
        double ahead = std::min(reached + steps_per_cell, size);
        if (plane_at(ahead) != plane) {
            while (ahead - reached > edge_precision) {
                const double middle = (reached + ahead) / 2;
                (plane_at(middle) == plane ? reached : ahead) = middle;
            }
            add(reached, plane);
            plane = plane_at(ahead);
            add(ahead, plane);
        }
        reached = ahead;
    }
    add(size, plane);
}

/// Moves the foot of each step away from it, so that a flight of stairs becomes one slope over their edges.
void RouteWriter::ride_over_steps(double tolerance) {
    const auto is_foot = [&](const Sample& foot, const Sample& top) {
        const double run = std::abs(top.distance - foot.distance);
        return run <= edge_precision && top.height - foot.height > tolerance + 2 * run;
    };
    next_samples_.assign(1, samples_.front());
    for (std::size_t i = 1; i + 1 < samples_.size(); ++i) {
        Sample sample = samples_[i];
        const bool goes_up = is_foot(sample, samples_[i + 1]);
        if (goes_up || is_foot(sample, samples_[i - 1])) {
            const Sample& top = samples_[goes_up ? i + 1 : i - 1];
            const Sample& away = goes_up ? next_samples_.back() : samples_[i + 1];
            const double run = run_per_rise * (top.height - sample.height);
            const double room = std::abs(away.distance - sample.distance);
            if (run >= room) {
                continue;
            }
            sample = {sample.distance + (away.distance - sample.distance) * (run / room),
                      sample.height + (away.height - sample.height) * (run / room)};
        }
        next_samples_.push_back(sample);
    }
    next_samples_.push_back(samples_.back());
    samples_.swap(next_samples_);
}

/// Douglas and Peucker's method, with the error measured straight up.
void RouteWriter::simplify(double tolerance) {
    next_samples_.assign(1, samples_.front());
    pending_.assign(1, count_of(samples_) - 1);
    for (std::uint32_t first = 0; !pending_.empty();) {
        const Sample from = samples_[first];
        const Sample to = samples_[pending_.back()];
        const double run = to.distance - from.distance;
        std::uint32_t worst = none;
        double worst_error = tolerance * run;
        for (std::uint32_t i = first + 1; i < pending_.back(); ++i) {
            const double error = std::abs((samples_[i].height - from.height) * run -
                                          (to.height - from.height) * (samples_[i].distance - from.distance));
            if (error > worst_error) {
                worst = i;
                worst_error = error;
            }
        }
        if (worst != none) {
            pending_.push_back(worst);
        } else {
            next_samples_.push_back(to);
            first = pending_.back();
            pending_.pop_back();
        }
    }
    samples_.swap(next_samples_);
}

}  // namespace byway::detail
