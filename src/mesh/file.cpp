#include "mesh/file.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/index_map.hpp"
#include "mesh/assemble.hpp"
#include "mesh/tile_bytes.hpp"

namespace byway::detail {
namespace {

/// The line ending and the end-of-file mark show when a file has been through a text conversion.
constexpr std::string_view magic = "BYWAY\r\n\x1A";
constexpr std::uint32_t format_version = 1;

constexpr std::uint32_t tag(std::string_view name) {
    return static_cast<std::uint32_t>(name[0] | name[1] << 8 | name[2] << 16 | name[3] << 24);
}
constexpr std::uint32_t header_tag = tag("HEAD");
constexpr std::uint32_t surface_tag = tag("SURF");
constexpr std::uint32_t sheet_tag = tag("poly");
constexpr std::uint32_t end_tag = tag("END.");

/// A chunk whose tag starts with a small letter is a cache, which a reader may skip.
bool is_cache(std::uint32_t chunk_tag) { return (chunk_tag & 0x20) != 0; }

template <typename... Parts>
Error damaged(const Parts&... parts) {
    return failure(ErrorCode::damaged_data, "the baked mesh is damaged: ", parts...);
}

/// Each checksum takes in the one before, so a chunk cannot be lost, repeated or moved unnoticed.
std::uint64_t next_checksum(std::uint64_t previous, std::uint32_t chunk_tag, std::span<const std::byte> body) {
    return scramble(scramble(previous ^ chunk_tag) ^ hash_bytes(body));
}

/// Calls `field` on each number of the settings, in the file's order.
template <typename Settings, typename Field>
void for_each_number(Settings& s, Field field) {
    field(s.radius, s.height, s.climb, s.slope, s.cell, s.tile, s.max_radius, s.min_island, s.edge_error,
          s.height_error);
}

void put_header(ByteWriter& out, const MeshHeader& header) {
    const auto put_point = [&](Vec3 point) { out.put(point.x, point.y, point.z); };
    const BakeSettings& settings = header.settings;
    out.put(header.layout.space, settings.two_sided, settings.volume.has_value());
    for_each_number(settings, [&](auto... numbers) { out.put(numbers...); });
    put_point(settings.volume.value_or(BakeVolume{}).center);
    put_point(settings.volume.value_or(BakeVolume{}).half_extents);
    out.put(header.source_triangles);
    put_point(header.source_bounds.min);
    put_point(header.source_bounds.max);
    out.put_list(header.seeds, put_point);
    out.put_list(header.areas, [&](const NamedArea& area) {
        out.put(area.cost);
        out.put_list(area.name, [&](char letter) { out.put(letter); });
    });
}

Result<MeshHeader> get_header(ByteReader& in) {
    MeshHeader header;
    const auto get_point = [&](Vec3& point) {
        in.get(point.x, point.y, point.z);
        if (!is_finite(point)) {
            in.fail();
        }
    };
    std::array<std::uint8_t, 3> flags = {};
    BakeVolume volume;
    in.get(flags[0], flags[1], flags[2]);
    for_each_number(header.settings, [&](auto&... numbers) { in.get(numbers...); });
    get_point(volume.center);
    get_point(volume.half_extents);
    in.get(header.source_triangles);
    get_point(header.source_bounds.min);
    get_point(header.source_bounds.max);
    in.get_list(header.seeds, 24, get_point);
    in.get_list(header.areas, 12, [&](NamedArea& area) {
        in.get(area.cost);
        in.get_list(area.name, 1, [&](char& letter) { in.get(letter); });
        if (!std::isfinite(area.cost) || area.cost <= 0) {
            in.fail();
        }
    });
    if (in.failed() || std::ranges::max(flags) > 1 || header.areas.empty() || header.areas.size() > area_count) {
        return damaged("its header is malformed");
    }
    header.settings.two_sided = flags[1] != 0;
    header.settings.volume = flags[2] != 0 ? std::optional(volume) : std::nullopt;
    const Result<BakeSettings> settings = resolve(header.settings);
    if (!settings) {
        return damaged(settings.error().message());
    }
    header.settings = *settings;
    header.layout = Layout(*settings, static_cast<Space>(flags[0]));
    return header;
}

/// Takes the chunks of a file one by one.
class MeshReader {
  public:
    Result<> take(std::uint32_t chunk_tag, ByteReader in) {
        if (has_header_ == (chunk_tag == header_tag)) {
            return damaged("it must have one header, at its start");
        }
        if (chunk_tag == header_tag) {
            Result<MeshHeader> header = get_header(in);
            if (!header) {
                return header.error();
            }
            header_ = *header;
            has_header_ = true;
        } else if (chunk_tag == surface_tag) {
            const auto surface = share<Surface>(get_surface(in, header_));
            if (in.failed() || keys_.find_or_add(sort_key(surface->key), count_of(sources_)) != sources_.size()) {
                return damaged("the surface of tile ", sources_.size(), " is malformed");
            }
            sources_.push_back({surface, nullptr});
        } else if (chunk_tag == sheet_tag) {
            return take_sheet(in);
        } else if (!is_cache(chunk_tag)) {
            return failure(ErrorCode::unsupported, "the baked mesh holds data that only a later Byway can read");
        }
        return {};
    }

    Result<NavMesh> finish() {
        if (!has_header_) {
            return NavMesh();
        }
        if (std::ranges::all_of(sources_, [](const TileSource& source) { return source.sheet != nullptr; })) {
            return assemble(header_, sources_, {});
        }
        SheetCutter cutter;
        for (TileSource& source : sources_) {
            source.sheet = share<Sheet>(cutter.cut(*source.surface, header_.layout));
        }
        return assemble_and_prune(header_, sources_, {});
    }

  private:
    Result<> take_sheet(ByteReader& in) {
        if (sources_.empty() || sources_.back().sheet) {
            return damaged("it has polygons without a surface");
        }
        sources_.back().sheet = share<Sheet>(get_sheet(in, *sources_.back().surface, header_));
        if (in.failed()) {
            return damaged("the polygons of tile ", sources_.size() - 1, " are malformed");
        }
        return {};
    }

    MeshHeader header_;
    bool has_header_ = false;
    Array<TileSource> sources_;
    IndexMap keys_;
};

Result<> check_start(ByteReader& in) {
    if (in.remaining() == 0) {
        return failure(ErrorCode::damaged_data, "the baked mesh is empty");
    }
    if (!std::ranges::equal(in.get_bytes(magic.size()), std::as_bytes(std::span(magic)))) {
        return failure(ErrorCode::damaged_data, "this is not a baked mesh, or its first bytes are damaged");
    }
    std::uint32_t version = 0;
    in.get(version);
    if (!in.failed() && version != format_version) {
        return failure(ErrorCode::unsupported, "the baked mesh has format version ", version, ", but this Byway reads ",
                       "only version ", format_version, "; it is from a later release, or damaged");
    }
    return {};
}

}  // namespace

ByteWriter write_mesh(const MeshData* mesh) {
    ByteWriter file;
    file.put_bytes(std::as_bytes(std::span(magic)));
    file.put(format_version);
    std::uint64_t checksum = format_version;
    const auto put_chunk = [&](std::uint32_t chunk_tag, auto put_body) {
        ByteWriter body;
        put_body(body);
        checksum = next_checksum(checksum, chunk_tag, body.bytes());
        file.put(chunk_tag, std::uint64_t{body.bytes().size()});
        file.put_bytes(body.bytes());
        file.put(checksum);
    };
    if (mesh != nullptr) {
        put_chunk(header_tag, [&](ByteWriter& out) { put_header(out, *mesh); });
        for (const Tile* tile : mesh->tiles.list()) {
            put_chunk(surface_tag, [&](ByteWriter& out) { put_surface(out, *tile->source.surface); });
            put_chunk(sheet_tag, [&](ByteWriter& out) { put_sheet(out, *tile->source.sheet); });
        }
    }
    put_chunk(end_tag, [](ByteWriter& /*out*/) {});
    return file;
}

Result<NavMesh> read_mesh(std::span<const std::byte> bytes) {
    ByteReader in(bytes);
    if (const Result<> start = check_start(in); !start) {
        return start.error();
    }
    MeshReader reader;
    for (std::uint64_t checksum = format_version;;) {
        const std::size_t offset = bytes.size() - in.remaining();
        std::uint32_t chunk_tag = 0;
        std::uint64_t size = 0;
        std::uint64_t stored = 0;
        in.get(chunk_tag, size);
        const std::span<const std::byte> body = in.get_bytes(size);
        in.get(stored);
        if (in.failed()) {
            return damaged("it is cut short, in the chunk at byte ", offset);
        }
        checksum = next_checksum(checksum, chunk_tag, body);
        if (stored != checksum) {
            return damaged("the chunk at byte ", offset, " does not match its checksum");
        }
        if (chunk_tag == end_tag) {
            return in.remaining() == 0 ? reader.finish() : damaged(in.remaining(), " bytes follow its end");
        }
        if (const Result<> taken = reader.take(chunk_tag, ByteReader(body)); !taken) {
            return taken.error();
        }
    }
}

}  // namespace byway::detail
