// Surfaces and sheets as bytes. A reader fails its ByteReader unless all that the rest of the code relies on holds.
#pragma once

#include "core/bytes.hpp"
#include "mesh/mesh_data.hpp"

namespace byway::detail {

void put_surface(ByteWriter& out, const Surface& surface);
Surface get_surface(ByteReader& in, const MeshHeader& header);

void put_sheet(ByteWriter& out, const Sheet& sheet);
Sheet get_sheet(ByteReader& in, const Surface& surface, const MeshHeader& header);

}  // namespace byway::detail
