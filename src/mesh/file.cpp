#include "mesh/file.hpp"

#include "core/chunks.hpp"
#include "core/error.hpp"
#include "core/index_map.hpp"
#include "mesh/draft.hpp"
#include "mesh/mesh_bytes.hpp"
#include "mesh/prune.hpp"

namespace byway::detail {
namespace {

constexpr std::uint32_t header_tag = tag("HEAD");
constexpr std::uint32_t size_tag = tag("SIZE");
constexpr std::uint32_t landmarks_tag = tag("land");
constexpr std::uint32_t surface_tag = tag("SURF");
constexpr std::uint32_t sheet_tag = tag("poly");
constexpr std::uint32_t same_surface_tag = tag("SAME");
constexpr std::uint32_t authored_sheet_tag = tag("POLY");
constexpr std::uint32_t marks_tag = tag("mark");
constexpr std::uint32_t obstacle_tag = tag("OBST");
constexpr std::uint32_t link_tag = tag("LINK");
constexpr std::uint32_t missing_tag = tag("MISS");
constexpr std::uint32_t history_tag = tag("PAST");

template <typename... Parts>
Error damaged(const Parts&... parts) {
    return damaged_map(MapKind::mesh, join(parts...));
}

class MeshWriter : public ChunkWriter {
  public:
    void put_net(const MeshState& mesh, std::size_t size) {
        const Net& net = mesh.nets[size];
        put_chunk(size_tag, [](ByteWriter& /*out*/) {});
        put_chunk(landmarks_tag, [&](ByteWriter& out) { put_landmarks(out, net.landmarks); });
        net.plain.for_each([&](TileKey key, const Tile& tile) {
            const auto has_surface = [&](const Net& other) {
                return other.plain.find(key) != nullptr && other.plain.find(key)->source.surface == tile.source.surface;
            };
            const auto first =
                static_cast<std::uint32_t>(std::ranges::find_if(mesh.nets, has_surface) - mesh.nets.begin());
            if (first < size) {
                put_chunk(same_surface_tag, [&](ByteWriter& out) { out.put(first, key.x, key.y); });
            } else {
                put_chunk(surface_tag, [&](ByteWriter& out) { put_surface(out, *tile.source.surface); });
            }
            put_chunk(mesh.header->is_authored ? authored_sheet_tag : sheet_tag,
                      [&](ByteWriter& out) { put_sheet(out, *tile.source.sheet); });
            if (net.landmarks.measured > 0) {
                put_chunk(marks_tag, [&](ByteWriter& out) { put_marks(out, *tile.source.marks); });
            }
        });
    }
};

/// Takes the chunks of a file one by one.
class MeshReader {
  public:
    MeshReader() { draft_.trust_landmarks(); }

    Result<> take(std::uint32_t chunk_tag, ByteReader& in) {
        if ((state().header != nullptr) == (chunk_tag == header_tag)) {
            return damaged("it must have one header, at its start");
        }
        if (const Result<> taken = take_known(chunk_tag, in); !taken) {
            const Error& error = taken.error();
            return error.code() == ErrorCode::unsupported ? error : damaged(error.message());
        }
        return {};
    }

    Result<NavMesh> finish() {
        if (sizes_.size() != state().nets.size()) {
            return damaged("it lacks the tiles of a size");
        }
        for (std::size_t size = 0; size < sizes_.size(); ++size) {
            const auto has_sheet = [](const TileChange& tile) { return tile.source.sheet != nullptr; };
            if (!std::ranges::all_of(sizes_[size].tiles, has_sheet)) {
                if (const Result<> cut = cut_sheets(size); !cut) {
                    return damaged(cut.error().message());
                }
            }
            draft_.change_ground(size, sizes_[size].tiles);
        }
        return draft_.finish({});
    }

  private:
    struct Size {
        Array<TileChange> tiles;
        IndexMap by_key;
    };

    MeshState& state() { return draft_.state(); }

    Result<> take_known(std::uint32_t chunk_tag, ByteReader& in) {
        switch (chunk_tag) {
            case header_tag: {
                const Result<MeshHeader> header = get_header(in);
                if (!header) {
                    return header.error();
                }
                draft_.set_header(*header);
                return {};
            }
            case size_tag:
                sizes_.size() < state().nets.size() ? static_cast<void>(sizes_.emplace_back()) : in.fail();
                return {};
            case landmarks_tag:
            case surface_tag:
            case same_surface_tag:
            case sheet_tag:
            case authored_sheet_tag:
            case marks_tag:
                sizes_.empty() ? in.fail() : take_ground(chunk_tag, in);
                return {};
            case obstacle_tag:
            case link_tag:
                return take_thing(chunk_tag, in);
            case missing_tag:
                take_missing(in);
                return {};
            case history_tag:
                in.get(state().revision, state().last_generation);
                return {};
            default:
                return skip_unknown_chunk(chunk_tag, MapKind::mesh);
        }
    }

    void take_ground(std::uint32_t chunk_tag, ByteReader& in) {
        Array<TileChange>& tiles = sizes_.back().tiles;
        Landmarks& landmarks = state().nets[sizes_.size() - 1].landmarks;
        TileSource* last = tiles.empty() ? nullptr : &tiles.back().source;
        if (chunk_tag == landmarks_tag && last == nullptr) {
            landmarks = get_landmarks(in);
        } else if (chunk_tag == surface_tag) {
            add_tile(share<Surface>(get_surface(in, *state().header)), in);
        } else if (chunk_tag == same_surface_tag) {
            add_tile(earlier_surface(in), in);
        } else if ((chunk_tag == sheet_tag || chunk_tag == authored_sheet_tag) && last != nullptr && !last->sheet) {
            last->sheet = share<Sheet>(get_sheet(in, *last->surface, *state().header));
        } else if (chunk_tag == marks_tag && last != nullptr) {
            last->marks = last->sheet ? share<SheetMarks>(get_marks(in, *last->sheet, landmarks)) : nullptr;
        } else {
            in.fail();
        }
    }

    std::shared_ptr<const Surface> earlier_surface(ByteReader& in) {
        std::uint32_t size = 0;
        TileKey key;
        in.get(size, key.x, key.y);
        const std::uint32_t index = size < sizes_.size() ? sizes_[size].by_key.find(sort_key(key)) : none;
        return index != none ? sizes_[size].tiles[index].source.surface : nullptr;
    }

    void add_tile(const std::shared_ptr<const Surface>& surface, ByteReader& in) {
        Size& size = sizes_.back();
        if (!surface || size.by_key.find_or_add(sort_key(surface->key), count_of(size.tiles)) != size.tiles.size()) {
            in.fail();
            return;
        }
        size.tiles.push_back({surface->key, {surface, nullptr}});
    }

    Result<> take_thing(std::uint32_t chunk_tag, ByteReader& in) {
        std::uint32_t index = 0;
        std::uint32_t generation = 0;
        in.get(index, generation);
        if (index >= Registry<Link>::most || generation == 0) {
            return invalid("an obstacle or a link has an id that cannot be");
        }
        if (chunk_tag == link_tag) {
            const auto link = Link::make(get_link(in), generation, *state().header);
            return link ? (draft_.set_link(index, *link), Result<>()) : link.error();
        }
        Array<Vec3> points;
        const auto obstacle = Obstacle::make(get_obstacle(in, points), generation, *state().header);
        return obstacle ? (draft_.set_obstacle(index, *obstacle), Result<>()) : obstacle.error();
    }

    void take_missing(ByteReader& in) {
        Array<TileKey> keys;
        in.get_list(keys, 8, [&](TileKey& key) { in.get(key.x, key.y); });
        for (const TileKey key : keys) {
            const Box limits = {{-largest_coordinate, -largest_coordinate}, {largest_coordinate, largest_coordinate}};
            limits.contains(key) ? draft_.mark_missing(key) : in.fail();
        }
    }

    /// For a file whose polygons have been left out.
    Result<> cut_sheets(std::size_t size) {
        if (state().header->is_authored) {
            return invalid("it lacks the polygons of an authored mesh");
        }
        Array<Tile> bare(sizes_[size].tiles.size());
        Array<const Tile*> tiles;
        for (std::size_t i = 0; i < bare.size(); ++i) {
            bare[i].source = sizes_[size].tiles[i].source;
            tiles.push_back(&bare[i]);
        }
        const Result<Array<TileChange>> cut =
            cut_again(tiles, *state().header, state().nets[size].layout, state().missing, {});
        if (!cut) {
            return cut.error();
        }
        sizes_[size].tiles = *cut;
        return {};
    }

    Draft draft_{NavMesh()};
    Array<Size> sizes_;
};

}  // namespace

ByteWriter write_mesh(const MeshData* mesh, bool with_history) {
    MeshWriter writer;
    if (mesh == nullptr) {
        return writer.finish();
    }
    writer.put_chunk(header_tag, [&](ByteWriter& out) { put_header(out, *mesh->header); });
    for (std::size_t size = 0; size < mesh->nets.size(); ++size) {
        writer.put_net(*mesh, size);
    }
    mesh->obstacles.for_each([&](std::uint32_t index, const Obstacle& obstacle) {
        writer.put_chunk(obstacle_tag, [&](ByteWriter& out) {
            out.put(index, obstacle.generation);
            put_obstacle(out, obstacle.def);
        });
    });
    mesh->links.for_each([&](std::uint32_t index, const Link& link) {
        writer.put_chunk(link_tag, [&](ByteWriter& out) {
            out.put(index, link.generation);
            put_link(out, link.def);
        });
    });
    writer.put_chunk(missing_tag, [&](ByteWriter& out) {
        out.put(count_of(mesh->missing));
        mesh->missing.for_each([&](TileKey key, bool /*mark*/) { out.put(key.x, key.y); });
    });
    if (with_history) {
        writer.put_chunk(history_tag, [&](ByteWriter& out) { out.put(mesh->revision, mesh->last_generation); });
    }
    return writer.finish();
}

Result<NavMesh> read_mesh(std::span<const std::byte> bytes) {
    MeshReader reader;
    const Result<> read = read_chunks(
        bytes, MapKind::mesh, [&](std::uint32_t chunk_tag, ByteReader& in) { return reader.take(chunk_tag, in); });
    return read ? reader.finish() : read.error();
}

}  // namespace byway::detail
