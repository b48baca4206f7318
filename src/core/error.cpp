#include "core/error.hpp"

#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace byway {

std::string_view version() { return BYWAY_VERSION; }

std::uint32_t simulation_version() { return 1; }

Error::Error(ErrorCode code, std::string_view message) : code_(code), message_(new char[message.size() + 1]) {
    message_[message.copy(message_, message.size())] = '\0';
}

Error::Error(const Error& other) : Error(other.code_, other.message()) {}

Error::Error(Error&& other) noexcept : code_(other.code_), message_(std::exchange(other.message_, nullptr)) {}

Error& Error::operator=(const Error& other) {
    if (this != &other) {
        *this = Error(other);
    }
    return *this;
}

Error& Error::operator=(Error&& other) noexcept {
    code_ = other.code_;
    std::swap(message_, other.message_);
    return *this;
}

Error::~Error() { delete[] message_; }

namespace detail {

void abort_on_misuse(const Error* error) {
    if (error != nullptr) {
        std::fprintf(stderr, "byway: took the value of a failed Result: %s\n", error->message());
    } else {
        std::fputs("byway: took the error of a Result that did not fail\n", stderr);
    }
    std::abort();
}

void append(std::string& text, double number) {
    std::array<char, 32> digits{};
    char* const first = digits.data();
    text.append(first, std::to_chars(first, first + digits.size(), number, std::chars_format::general, 6).ptr);
}

void append(std::string& text, Vec3 point) { text += join(point.x, ",", point.y, ",", point.z); }

}  // namespace detail
}  // namespace byway
