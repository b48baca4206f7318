// Scratch memory in something that can be copied.
#pragma once

namespace byway::detail {

/// A copy starts with a query of its own.
template <typename Query>
struct OwnQuery {
    OwnQuery() = default;
    OwnQuery(const OwnQuery& /*other*/) {}
    OwnQuery& operator=(const OwnQuery&) = delete;
    ~OwnQuery() = default;

    Query query = {};
};

}  // namespace byway::detail
