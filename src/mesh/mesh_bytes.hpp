// The parts of a mesh as bytes. A reader fails its ByteReader unless all that the rest of the code relies on holds.
#pragma once

#include "core/bytes.hpp"
#include "mesh/mesh_data.hpp"

namespace byway::detail {

void put_header(ByteWriter& out, const MeshHeader& header);
Result<MeshHeader> get_header(ByteReader& in);

void put_surface(ByteWriter& out, const Surface& surface);
Surface get_surface(ByteReader& in, const MeshHeader& header);

void put_sheet(ByteWriter& out, const Sheet& sheet);
Sheet get_sheet(ByteReader& in, const Surface& surface, const MeshHeader& header);

void put_landmarks(ByteWriter& out, const Landmarks& landmarks);
Landmarks get_landmarks(ByteReader& in);

void put_marks(ByteWriter& out, const SheetMarks& marks);
SheetMarks get_marks(ByteReader& in, const Sheet& sheet, const Landmarks& landmarks);

void put_obstacle(ByteWriter& out, const ObstacleDef& def);
/// The definition's points are put in `points`.
ObstacleDef get_obstacle(ByteReader& in, Array<Vec3>& points);

void put_link(ByteWriter& out, const LinkDef& def);
LinkDef get_link(ByteReader& in);

}  // namespace byway::detail
