// A crowd's state as portable bytes.
#pragma once

#include "core/bytes.hpp"
#include "crowd/state.hpp"

namespace byway::detail {

ByteWriter write_snapshot(const Roster& roster);
Result<Roster> read_snapshot(std::span<const std::byte> bytes);
/// It allocates nothing.
std::uint64_t hash_state(const Roster& roster);

}  // namespace byway::detail
