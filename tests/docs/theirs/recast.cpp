// Recast's and Detour's side of docs/recast.md. It is only compiled, with what the page takes for granted.
#include <DetourCrowd.h>
#include <DetourNavMeshQuery.h>
#include <DetourTileCache.h>
#include <Recast.h>

namespace {

// NOLINTBEGIN(readability-identifier-naming): the page names things as Recast does
struct RecastGame {
    enum : unsigned char { MUD_AREA = 1, SWIM_FLAG = 2 };

    rcContext* ctx;
    rcConfig cfg;
    const float* verts;
    int nverts;
    const int* tris;
    int ntris;
    unsigned char* areas;
    dtNavMesh* navMesh;
    dtTileCache* tileCache;
    const float* start;
    const float* goal;
    const float* foot;
    float dt;
    void (*report)(const char* message);
    void (*place)(const float* position);

    [[maybe_unused]] void run_page() const;
};
// NOLINTEND(readability-identifier-naming)

void RecastGame::run_page() const {
#include "recast_theirs.inc"
}

}  // namespace
