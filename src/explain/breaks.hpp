// Where a route that a relaxed body can take stops being one for the real body. Points are in the caller's axes.
#pragma once

#include "explain/inquiry.hpp"

namespace byway::detail {

struct Break {
    /// The last point of the route that can be reached, and the one after it.
    Vec3 last = {};
    Vec3 first_beyond = {};
    /// Half way to where there is ground again.
    Vec3 middle = {};
    /// Set if a link leads from `last` to `first_beyond`.
    std::optional<PathLink> link = std::nullopt;
};

/// `route` is complete on some variant, and `failing` is one on which there is none.
Break find_break(Inquiry& inquiry, const Path& route, const Variant& failing);

struct Opening {
    Vec3 middle = {};
    double width = 0;
};

/// The shortest line from wall to wall that crosses the route within `reach` of `place`, from `Inquiry::make_thin`.
std::optional<Opening> narrowest_opening(const Variant& thin, const Path& route, Vec3 place, double reach);

}  // namespace byway::detail
