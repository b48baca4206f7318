// Scratch memory in something that can be copied.
#pragma once

namespace byway::detail {

/// A copy starts with a query of its own.
template <typename Query>
struct Scratch {
    Scratch() = default;
    Scratch(const Scratch& /*other*/) {}
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() = default;

    Query query = {};
};

}  // namespace byway::detail
