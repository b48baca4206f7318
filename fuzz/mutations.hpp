// Changes that keep an input well-formed, and so get further than changes of single bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "targets.hpp"

namespace byway::fuzz {

/// libFuzzer's own mutation, in place. Returns the new size.
using MutateBytes = std::size_t (*)(std::uint8_t* data, std::size_t size, std::size_t room);

std::string mutated(std::string input, Form form, std::uint32_t seed, MutateBytes mutate_bytes);

}  // namespace byway::fuzz
