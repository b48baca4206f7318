// From trial jumps to links.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "byway/explain.hpp"
#include "core/float_mode.hpp"
#include "explain/hops.hpp"
#include "explain/inputs.hpp"

namespace byway {

using namespace detail;

namespace {

/// Each trial jump looks for a landing several times a cell, so this bounds its work.
constexpr double widest_gap_in_cells = 65536;

Result<> check(const NavMesh& mesh, const Scene& scene, const JumpLinkSettings& settings) {
    for (const auto& [name, value] :
         {std::pair("max_drop", settings.max_drop), std::pair("max_rise", settings.max_rise),
          std::pair("max_gap", settings.max_gap), std::pair("spacing", settings.spacing),
          std::pair("min_detour", settings.min_detour)}) {
        if (!std::isfinite(value) || value < 0) {
            return invalid(name, " is ", value, ", but must be finite and 0 or more");
        }
    }
    if (settings.area >= area_count) {
        return invalid("area is ", settings.area, ", but must be below ", area_count);
    }
    if (const double least = accuracy_of(mesh); settings.spacing > 0 && settings.spacing < least) {
        return invalid("spacing is ", settings.spacing, ", but the mesh is only accurate to ", least);
    }
    if (const double most = widest_gap_in_cells * mesh.settings().cell; !mesh.empty() && settings.max_gap > most) {
        return failure(ErrorCode::too_large, "max_gap is ", settings.max_gap, ", but can be at most ", most);
    }
    const Result<> size = check_size(mesh, settings.size);
    return size ? check_source(mesh, scene) : size;
}

/// Whether `hop` adds nothing to one from another edge: it is the same gap from its other side, or the same jump.
bool repeats(const Hop& hop, const Hop& other, double spacing) {
    const auto is_near = [](Vec3 a, Vec3 b, double range) { return length(a - b) <= range; };
    const bool is_reverse = is_near(hop.ledge, other.landing, spacing) && is_near(hop.landing, other.ledge, spacing) &&
                            dot(plan(hop.landing - hop.ledge), plan(other.landing - other.ledge)) < 0 &&
                            hop.outwards == other.inwards && hop.inwards == other.outwards;
    const bool is_same = is_near(hop.ledge, other.ledge, spacing / 2) &&
                         is_near(hop.landing, other.landing, spacing / 2) && hop.outwards == other.outwards &&
                         hop.inwards == other.inwards;
    return hop.edge != other.edge && (is_reverse || is_same);
}

/// Of two that repeat each other, the earlier stays.
Array<Hop> without_repeats(const Array<Hop>& hops, double spacing) {
    const auto middle_x = [&](std::uint32_t index) { return (hops[index].ledge.x + hops[index].landing.x) / 2; };
    Array<std::uint32_t> by_x(hops.size());
    std::iota(by_x.begin(), by_x.end(), 0U);
    std::ranges::sort(by_x, {}, [&](std::uint32_t index) { return std::pair(middle_x(index), index); });

    Array<std::uint8_t> is_kept(hops.size(), 0);
    Array<Hop> kept;
    for (std::uint32_t index = 0; index < hops.size(); ++index) {
        const auto first = std::ranges::lower_bound(by_x, middle_x(index) - spacing, {}, middle_x);
        const auto last = std::ranges::upper_bound(by_x, middle_x(index) + spacing, {}, middle_x);
        const auto is_repeated = [&](std::uint32_t other) {
            return is_kept[other] != 0 && repeats(hops[index], hops[other], spacing);
        };
        if (std::none_of(first, last, is_repeated)) {
            is_kept[index] = 1;
            kept.push_back(hops[index]);
        }
    }
    return kept;
}

/// Whether `next` can widen the link from `first` to `last`, whose two segments must stay level.
bool widens(const Hop& first, const Hop& last, const Hop& next, double level) {
    return next.edge == last.edge && next.strides == last.strides && next.trial == last.trial + 1 &&
           next.outwards == last.outwards && next.inwards == last.inwards &&
           std::abs(next.ledge.z - first.ledge.z) <= level && std::abs(next.landing.z - first.landing.z) <= level;
}

LinkDef link_across(const Hop& first, const Hop& last, const NavMesh& mesh, const JumpLinkSettings& settings) {
    const Space space = mesh.space();
    const Vec3 ledge = swap_up((first.ledge + last.ledge) * 0.5, space);
    const Vec3 landing = swap_up((first.landing + last.landing) * 0.5, space);
    const Vec2 along = plan(last.ledge - first.ledge);
    LinkDef link = {.from = first.outwards ? ledge : landing,
                    .to = first.outwards ? landing : ledge,
                    .two_way = first.outwards && first.inwards,
                    .area = settings.area,
                    .width = length(along),
                    // An end that moved far would make another jump than the one that was tried.
                    .snap_range = mesh.settings().cell,
                    .max_radius = mesh.size(settings.size).radius,
                    .user_data = settings.user_data};
    if (link.width > 0) {
        link.across = swap_up(Vec3{along.x, along.y, 0} * (1 / link.width), space);
    }
    return link;
}

Array<LinkDef> find_links(const NavMesh& mesh, const Scene& scene, const JumpLinkSettings& settings) {
    const AllocatorScope scope(settings.allocator);
    const FloatModeScope mode;
    Array<LinkDef> links;
    if (mesh.empty()) {
        return links;
    }
    HopFinder finder(mesh, scene, settings);
    Array<Hop> hops = without_repeats(finder.find_all(), finder.spacing());
    std::ranges::sort(hops, {}, [](const Hop& hop) { return std::tuple(hop.edge, hop.strides, hop.trial); });
    const double level = mesh.settings().cell / 2;
    for (std::size_t first = 0; first < hops.size();) {
        std::size_t last = first;
        while (last + 1 < hops.size() && widens(hops[first], hops[last], hops[last + 1], level) &&
               finder.is_clear_between(hops[last], hops[last + 1])) {
            ++last;
        }
        links.push_back(link_across(hops[first], hops[last], mesh, settings));
        first = last + 1;
    }
    return links;
}

}  // namespace

Result<std::size_t> find_jump_links(const NavMesh& mesh, const Scene& scene, const JumpLinkSettings& settings,
                                    void (*found)(const LinkDef& link, void* user), void* user) {
    if (found == nullptr) {
        return invalid("found is null");
    }
    if (const Result<> checked = check(mesh, scene, settings); !checked) {
        return checked.error();
    }
    // All are found first, so that the callback is free to change the mesh.
    const Array<LinkDef> links = find_links(mesh, scene, settings);
    for (const LinkDef& link : links) {
        found(link, user);
    }
    return links.size();
}

Result<std::size_t> add_jump_links(MeshEdit& edit, const NavMesh& mesh, const Scene& scene,
                                   const JumpLinkSettings& settings) {
    const auto add = [](const LinkDef& link, void* user) { static_cast<MeshEdit*>(user)->add_link(link); };
    return find_jump_links(mesh, scene, settings, add, &edit);
}

}  // namespace byway
