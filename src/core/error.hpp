// Writing error messages.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include "byway/core.hpp"

namespace byway::detail {

inline void append(std::string& text, std::string_view part) { text += part; }
/// Six significant digits, whatever the locale.
void append(std::string& text, double number);
/// As "x,y,z", the form that the command line takes.
void append(std::string& text, Vec3 point);
template <std::integral Integer>
void append(std::string& text, Integer number) {
    text += std::to_string(number);
}

template <typename... Parts>
std::string join(const Parts&... parts) {
    std::string text;
    (append(text, parts), ...);
    return text;
}

template <typename... Parts>
Error failure(ErrorCode code, const Parts&... parts) {
    return {code, join(parts...)};
}

template <typename... Parts>
Error invalid(const Parts&... parts) {
    return failure(ErrorCode::invalid_argument, parts...);
}

}  // namespace byway::detail
