#include "run/animation.hpp"

#include <fmt/core.h>

#include "picture/svg.hpp"
#include "picture/symbols.hpp"
#include "run/looks.hpp"
#include "run/timeline.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

/// Opacities.
constexpr std::string_view absent = "0";
constexpr std::string_view hidden = "0.3";
constexpr std::string_view plain = "1";

void note_value(Values& values, std::uint64_t step, std::string_view value) {
    note_change(values, step, std::string(value));
}

/// Plain from one step until another, if there is one.
Values plain_between(std::uint64_t first, std::optional<std::uint64_t> end) {
    Values opacity;
    if (first > 0) {
        note_value(opacity, 0, absent);
    }
    note_value(opacity, first, plain);
    if (end) {
        note_value(opacity, *end, absent);
    }
    return opacity;
}

std::string element(std::string_view name, std::string_view attributes, std::initializer_list<Animated> changing,
                    std::string_view content = {}) {
    std::string start = fmt::format("<{} {}", name, attributes);
    std::string children;
    for (const Animated& animated : changing) {
        start += animated.attribute;
        children += animated.child;
    }
    return fmt::format("{}>{}{}</{}>\n", start, children, content, name);
}

class PanelAnimator {
  public:
    PanelAnimator(const Panel& panel, const Timeline& timeline, std::size_t agent_count)
        : panel_(panel), timeline_(timeline), scale_(panel) {
        // Ten looks a second, or fewer if their answers could outnumber the key frames.
        stride_ = std::max({std::uint64_t{1}, static_cast<std::uint64_t>(timeline.rate() / 10),
                            timeline.steps() * agent_count / most_animated_key_frames});
    }

    /// Its top, and the sides if they show, as one path that is filled once.
    [[nodiscard]] std::string obstacle(const RecordedObstacle& obstacle) const {
        const Vec3 top = obstacle.top[0];
        if (obstacle.bottom > panel_.box.max.z || top.z < panel_.box.min.z) {
            return {};
        }
        std::vector<Polyline> faces(1);
        for (std::size_t i = 0; i <= obstacle.top.size(); ++i) {
            faces[0].push_back(panel_.place(obstacle.top[i % obstacle.top.size()]));
        }
        const double drop = (top.z - obstacle.bottom) * scale_.upwards;
        for (std::size_t i = 0; i < obstacle.top.size() && drop > 1; ++i) {
            const Point a = faces[0][i];
            const Point b = faces[0][i + 1];
            faces.push_back({a, b, {b.x, b.y + drop}, {a.x, a.y + drop}, a});
        }
        // Faces that run opposite ways would cancel where they overlap.
        for (Polyline& face : faces) {
            if (signed_area(face) < 0) {
                std::ranges::reverse(face);
            }
        }
        const std::string colour = css(ink_for(obstacle.kind));
        return element("path",
                       fmt::format(R"(class="obstacle" d="{}" fill="{}" fill-opacity="{}" stroke="{}")",
                                   path_data(faces), colour, obstacle.kind == DrawKind::painted ? 0.3 : 0.65, colour),
                       {timeline_.switched("opacity", plain_between(obstacle.first_step, obstacle.end_step))});
    }

    [[nodiscard]] std::string ring(const RecordedAgent& agent) const {
        if (agent.goal.keys().empty()) {
            return {};
        }
        Values widths;
        Values heights;
        for (const auto& [step, reach] : agent.reach) {
            note_value(widths, step, rounded(reach * scale_.across, 2));
            note_value(heights, step, rounded(reach * scale_.along, 2));
        }
        const Values opacity = opacity_of(agent, agent.goal, 0);
        if (is_never_seen(opacity)) {
            return {};
        }
        return element("ellipse", R"(class="ring")",
                       {motion_of(agent.goal), timeline_.switched("rx", widths), timeline_.switched("ry", heights),
                        timeline_.switched("opacity", opacity)});
    }

    [[nodiscard]] std::string body(const RecordedAgent& agent) const {
        const Values opacity = opacity_of(agent, agent.feet, agent.height / 2);
        if (is_never_seen(opacity)) {
            return {};
        }
        Values colours;
        for (const auto& [step, travel] : agent.travel) {
            note_value(colours, step, css(colour_for(travel)));
        }
        return element(
            "g", R"(class="agent")",
            {motion_of(agent.feet), timeline_.switched("fill", colours), timeline_.switched("opacity", opacity)},
            shape_of(agent) + label_of(agent));
    }

  private:
    static double signed_area(const Polyline& ring) {
        double area = 0;
        for (std::size_t i = 1; i < ring.size(); ++i) {
            area += (ring[i - 1].x * ring[i].y - ring[i].x * ring[i - 1].y) / 2;
        }
        return area;
    }

    static bool is_never_seen(const Values& opacity) { return opacity.size() == 1 && opacity[0].value == absent; }

    [[nodiscard]] Animated motion_of(const Track& track) const {
        Values places;
        for (const KeyFrame& key : track.keys()) {
            const Point at = panel_.place(key.at);
            places.push_back({key.step, fmt::format("{:.1f} {:.1f}", at.x, at.y)});
        }
        return timeline_.transformed("translate", std::move(places));
    }

    /// Of something that goes along a track while the agent lives, and is judged by a point `lift` above that.
    [[nodiscard]] Values opacity_of(const RecordedAgent& agent, const Track& track, double lift) const {
        const std::uint64_t last = agent.feet.keys().back().step;
        Values opacity;
        for (std::uint64_t step = 0; step < last + stride_; step += stride_) {
            const Vec3 at = track.at(step);
            const std::string_view if_there = panel_.view->sees(at + Vec3{0, 0, lift}) ? plain : hidden;
            note_value(opacity, std::min(step, last), contains(panel_.box, at) ? if_there : absent);
        }
        if (last < timeline_.steps()) {
            note_value(opacity, last + 1, absent);
        }
        return opacity;
    }

    /// An upright cylinder on the origin, whose rim lies within its radius.
    [[nodiscard]] std::string shape_of(const RecordedAgent& agent) const {
        const double rim = std::min(1.5 * panel_.zoom, agent.radius * scale_.across / 6);
        const double wide = agent.radius * scale_.across - rim / 2;
        const double deep = wide * scale_.along / scale_.across;
        const double tall = agent.height * scale_.upwards;
        std::string top = fmt::format(R"(<ellipse cy="{}" rx="{:.2f}" ry="{:.2f}" stroke-width="{:.2f}"/>)",
                                      rounded(-tall, 1), wide, deep, rim);
        if (tall < 1) {
            return top;
        }
        return fmt::format(
            R"(<path d="M-{0:.2f} -{2:.1f}V0A{0:.2f} {1:.2f} 0 0 0 {0:.2f} 0V-{2:.1f}" stroke-width="{3:.2f}"/>{4})",
            wide, deep, tall, rim, top);
    }

    [[nodiscard]] std::string label_of(const RecordedAgent& agent) const {
        const Text tag = name_tag(agent, panel_, {});
        if (tag.words.empty()) {
            return {};
        }
        return fmt::format(
            R"(<text y="{:.1f}" font-size="{:.1f}" fill="{}" stroke-width="{:.1f}" paint-order="stroke">{}</text>)",
            tag.at.y, tag.size, css(tag.colour), 3 * panel_.zoom, escaped(tag.words));
    }

    const Panel& panel_;
    const Timeline& timeline_;
    Foreshortening scale_;
    /// The steps from one look at what hides a body to the next.
    std::uint64_t stride_ = 1;
};

/// Keeps wide rings off the title and the legend, and leaves room for heads at the top.
std::string clipped_to(const Panel& panel, std::string_view content) {
    const double spare = 20 * panel.zoom;
    const double samples = panel.view->samples;
    return fmt::format(R"x(<clipPath id="panel-{0:.0f}-{1:.0f}">
<rect x="{0:.0f}" y="{1:.0f}" width="{2:.0f}" height="{3:.0f}"/></clipPath>
<g clip-path="url(#panel-{0:.0f}-{1:.0f})">
{4}</g>)x",
                       panel.corner.x, panel.corner.y - 2 * spare, panel.view->camera.width() / samples,
                       panel.view->camera.height() / samples + 2 * spare, content);
}

std::string moving_parts(const Panel& panel, const Timeline& timeline, const Recording& recording) {
    const PanelAnimator animator(panel, timeline, recording.agents().size());
    std::string obstacles;
    std::string rings;
    std::string bodies;
    for (const RecordedObstacle& obstacle : recording.changing_obstacles()) {
        obstacles += animator.obstacle(obstacle);
    }
    for (const RecordedAgent& agent : recording.agents()) {
        rings += animator.ring(agent);
        bodies += animator.body(agent);
    }
    const std::string ring_style = fmt::format(R"(fill="none" stroke="{}" stroke-opacity="0.6" stroke-width="{:.2f}")",
                                               css(ring_colour), 1.2 * panel.zoom);
    const std::string body_style =
        fmt::format(R"(stroke="{}" text-anchor="middle" font-weight="bold")", css(palette::paper));
    return clipped_to(panel, element("g", fmt::format(R"(stroke-width="{:.2f}")", 1.5 * panel.zoom), {}, obstacles) +
                                 element("g", ring_style, {}, rings) + element("g", body_style, {}, bodies));
}

/// SMIL cannot change a text, so each reading is one of its own. A long run has fewer than one a second.
std::string clock_readings(const Timeline& timeline) {
    constexpr double most_readings = 200;
    const double seconds = static_cast<double>(timeline.steps()) / timeline.rate();
    const double tick = seconds <= most_readings / 10 ? 0.1 : std::ceil(seconds / most_readings);
    const auto step_of = [&](int reading) {
        return static_cast<std::uint64_t>(std::ceil(reading * tick * timeline.rate() - 1e-6));
    };
    std::string readings;
    for (int i = 0; step_of(i) <= timeline.steps(); ++i) {
        const bool is_last = step_of(i + 1) > timeline.steps();
        if (step_of(i) < step_of(i + 1)) {
            const Values opacity = plain_between(step_of(i), is_last ? std::nullopt : std::optional(step_of(i + 1)));
            readings += element("text", R"(class="clock")", {timeline.switched("opacity", opacity)},
                                fmt::format("{:.{}f} s", i * tick, tick < 1 ? 1 : 0));
        }
    }
    return readings;
}

constexpr double clock_width = 190;

/// At the top right: the time, over a bar that fills.
std::string clock_of(const Page& page, const Timeline& timeline, double zoom) {
    const double right = page.width - page_margin * zoom;
    const std::string bar = fmt::format(R"(width="{:.1f}" height="{:.1f}")", clock_width * zoom, 4 * zoom);
    const Values fill = {{0, "0 1"}, {timeline.steps(), "1 1"}};
    return element(
               "g",
               fmt::format(R"x(transform="translate({:.1f} {:.1f})" text-anchor="end" font-size="{:.1f}" fill="{}")x",
                           right, 44 * zoom, 22 * zoom, css(palette::ink)),
               {}, clock_readings(timeline)) +
           element("g",
                   fmt::format(R"x(transform="translate({:.1f} {:.1f})" fill="{}")x", right - clock_width * zoom,
                               53 * zoom, css(palette::faint_ink)),
                   {},
                   element("rect", bar + R"( opacity="0.25")", {}) +
                       element("rect", bar, {timeline.transformed("scale", fill)}));
}

}  // namespace

Page compose_animation(Subject subject, const PictureOptions& options, const Recording& recording,
                       const Simulation& simulation) {
    const Timeline timeline(simulation.steps(), simulation.rate());
    const double zoom = zoom_for(options);
    Extras extras = {.add_to_panel =
                         [&](Page& page, const Panel& panel) {
                             page.marks.emplace_back(Markup{moving_parts(panel, timeline, recording)});
                         },
                     .legend = agent_legend(recording, false, zoom)};
    if (!recording.changing_obstacles().empty()) {
        extras.legend.push_back({"Scripted obstacle", [zoom](Page& page, Point at) {
                                     page.marks.emplace_back(
                                         Strokes{dash_at(at, 6 * zoom), ink_for(DrawKind::obstacle), 14 * zoom, 0.75});
                                 }});
    }
    const double title_room = options.width - (2 * page_margin + clock_width + 20) * zoom;
    subject.title = shortened({{}, subject.title, title_size * zoom, palette::ink, true}, title_room).words;
    Page page = compose(subject, options, extras);
    page.marks.emplace_back(Markup{clock_of(page, timeline, zoom)});
    return page;
}

}  // namespace byway::cli
