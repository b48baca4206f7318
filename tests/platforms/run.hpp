// What the parts of byway_hashes share. Their inputs must have the same bits everywhere too, so they use no
// trigonometry or distributions of the standard library, and never draw two random numbers in one list of arguments.
#pragma once

#include <bit>
#include <byway/byway.hpp>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace hashes {

using namespace byway;

/// Ends the program if a scene no longer does what it is there for. An empty answer is the same everywhere.
void require(bool is_met, std::string_view what);

inline void must(const Result<>& result) { require(static_cast<bool>(result), result ? "" : result.error().message()); }

template <typename T>
T must(Result<T> result) {
    require(static_cast<bool>(result), result ? "" : result.error().message());
    return *std::move(result);
}

template <typename Saveable>
std::vector<std::byte> saved(const Saveable& object) {
    std::vector<std::byte> bytes(object.save());
    require(object.save(bytes) == bytes.size(), "a save has the size that it stated");
    return bytes;
}

/// A hash of every bit that it is given, or that is drawn on it. Even the sign of a zero counts.
class Digest final : public Canvas {
  public:
    template <typename... Values>
    void add(const Values&... values) {
        (add_one(values), ...);
    }
    [[nodiscard]] std::uint64_t value() const { return value_; }

    void point(Vec3 at, DrawTag tag) override { add(at, tag); }
    void line(Vec3 from, Vec3 to, DrawTag tag) override { add(from, to, tag); }
    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) override { add(a, b, c, tag); }

  private:
    void add_word(std::uint64_t word);

    template <typename Whole>
        requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
    void add_one(Whole number) {
        add_word(static_cast<std::uint64_t>(number));
    }
    void add_one(double number) { add_word(std::bit_cast<std::uint64_t>(number)); }
    void add_one(Vec3 point) { add(point.x, point.y, point.z); }
    void add_one(Cell cell) { add(cell.x, cell.y); }
    void add_one(const DrawTag& tag) { add(tag.kind, tag.area, tag.owner, tag.weight); }
    void add_one(const MeshPoint& point) { add(point.position, point.distance, point.area); }
    void add_one(const PathLink& link) { add(link.id.index, link.landing, link.user_data); }
    void add_one(const Path& path);

    template <typename T>
    void add_one(const std::optional<T>& value) {
        add(value.has_value());
        if (value) {
            add(*value);
        }
    }

    template <typename List>
        requires requires(List list) { list.begin(); }
    void add_one(const List& list) {
        add(list.size());
        for (const auto& item : list) {
            add(item);
        }
    }

    std::uint64_t value_ = 0;
};

class Dice {
  public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    int below(int count);
    double between(double low, double high);
    Vec3 within(const Bounds& box);

  private:
    std::uint64_t next();

    std::uint64_t state_;
};

struct Part {
    std::string name;
    Digest digest;
};

/// One pass over all the scenes, on some number of threads. The helpers round upwards, as a game's own may.
class Run {
  public:
    explicit Run(int threads);

    [[nodiscard]] Jobs jobs();
    /// Starts a named hash. It lives as long as the run.
    Digest& part(std::string name);
    [[nodiscard]] const std::deque<Part>& parts() const { return parts_; }

    /// A part whose items are shared among the threads. Each thread has one Query, so what that was asked before
    /// varies. `ask(item, query, digest)` must do no arithmetic on floats, because of the rounding.
    template <typename Query, typename Items, typename Ask>
    void ask_each(std::string name, const Items& items, Ask ask) {
        std::vector<Digest> answers(items.size());
        on_each_thread([&](std::size_t thread) {
            Query query;
            for (std::size_t i = thread; i < items.size(); i += static_cast<std::size_t>(threads_)) {
                ask(items[i], query, answers[i]);
            }
        });
        Digest& digest = part(std::move(name));
        for (const Digest& answer : answers) {
            digest.add(answer.value());
        }
    }

  private:
    void on_each_thread(const std::function<void(std::size_t)>& work);

    int threads_;
    ThreadPool pool_;
    std::deque<Part> parts_;
};

template <typename Place>
struct Trip {
    Place from;
    Place to;
};

void hash_meshes(Run& run);
void hash_crowds(Run& run);
void hash_grids(Run& run);
void hash_graphs(Run& run);
void hash_jump_maps(Run& run);

/// Ranks spots round a place on any kind of map.
void hash_spots(Digest& digest, const PathCosts& map, Vec3 from, double reach);

}  // namespace hashes
