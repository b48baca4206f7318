// Models and tile maps in a private form that needs no library to read: a magic number, a kind, a version,
// little-endian fields and a hash. It is for handing a level to another build of the same version, not for keeping.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/bytes.hpp"
#include "import/model.hpp"
#include "import/tile_model.hpp"

namespace byway::detail {

bool is_decoded(std::string_view bytes);

/// `with_own_axes` is the same file read with `keep_axes`, which differs only in its transforms.
std::string encode_model(const Model& model, const Model& with_own_axes);
Model decode_model(std::string_view bytes, bool keep_axes);
std::string encode_tile_model(const TileModel& model);
TileModel decode_tile_model(std::string_view bytes);

enum class DecodedKind : std::uint8_t { model, tile_map };

class DecodedWriter {
  public:
    explicit DecodedWriter(DecodedKind kind);

    void flag(bool value) { whole(value ? 1 : 0); }
    void whole(std::uint64_t value);
    void single(float value) { append_little_endian(bytes_, value); }
    void number(double value) { append_little_endian(bytes_, value); }
    void text(std::string_view value);
    void texts(const std::vector<std::string>& values);
    void warnings(const Warnings& warnings);

    template <typename Items, typename Write>
    void list(const Items& items, const Write& write) {
        whole(items.size());
        for (const auto& item : items) {
            write(item);
        }
    }

    std::string finish();

  private:
    std::string bytes_;
};

/// Whatever is out of range is a problem.
class DecodedReader {
  public:
    DecodedReader(std::string_view bytes, DecodedKind kind);

    static void expect(bool holds, std::string_view what);

    bool flag() { return below(2) == 1; }
    std::uint64_t whole();
    std::size_t below(std::uint64_t end);
    /// These two are finite.
    double single();
    double number();
    double any_number() { return cursor_.take_number<double>(); }
    std::string text();
    std::vector<std::string> texts();
    Warnings warnings();

    /// Memory is taken only for items that are there.
    template <typename Read>
    void list(const Read& read) {
        for (std::size_t left = below(std::uint64_t{cursor_.left()} + 1); left > 0; --left) {
            read();
        }
    }

    void finish() const { expect(cursor_.left() == 0, "its length"); }

  private:
    ByteCursor cursor_;
};

}  // namespace byway::detail
