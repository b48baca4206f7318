// JSON with checked access. Every problem names its place, such as geometry[3].box.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "byway/core.hpp"
#include "import/problem.hpp"

namespace byway::detail {

class JsonDocument;

/// A value in a document, which must outlive it. Asking for what it is not is a problem.
class Json {
  public:
    Json(const JsonDocument& document, const nlohmann::json& value) : document_(&document), value_(&value) {}

    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_text() const;

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number() const;
    /// A whole number from 0 to 2^32 - 1, so that sums and products of two cannot overflow.
    [[nodiscard]] std::uint64_t whole() const;
    /// A whole number up to 2^64 - 1, exactly. It may be in quotes, for writers whose numbers have only 53 bits.
    [[nodiscard]] std::uint64_t id() const;
    [[nodiscard]] std::string_view text() const;
    /// A text without its quotes, and anything else as JSON.
    [[nodiscard]] std::string as_text() const;
    /// The position of this text among `names`.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
    [[nodiscard]] Vec3 point() const;

    template <std::size_t Count>
    [[nodiscard]] std::array<double, Count> numbers() const {
        std::array<double, Count> result{};
        read_numbers(result);
        return result;
    }

    /// Of a list.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Json item(std::size_t index) const;
    [[nodiscard]] std::vector<Json> items() const;

    /// Of an object, in alphabetical order.
    [[nodiscard]] std::vector<std::string_view> keys() const;
    [[nodiscard]] std::optional<Json> find(std::string_view key) const;
    /// The same, but null counts as absent.
    [[nodiscard]] std::optional<Json> given(std::string_view key) const;
    [[nodiscard]] Json at(std::string_view key) const;
    /// Any other key is a problem that suggests one of these.
    void allow_keys(std::span<const std::string_view> known) const;

    /// For keys that may be absent.
    [[nodiscard]] std::uint64_t whole_at(std::string_view key, std::uint64_t otherwise) const;
    [[nodiscard]] std::string_view text_at(std::string_view key) const;
    [[nodiscard]] std::vector<Json> items_at(std::string_view key) const;

    /// A problem at this place, with the code that the document has for values that are wrong.
    template <typename... Parts>
    [[noreturn]] void refuse(const Parts&... parts) const {
        raise(std::nullopt, join(parts...));
    }

    template <typename... Parts>
    [[noreturn]] void refuse_as(ErrorCode code, const Parts&... parts) const {
        raise(code, join(parts...));
    }

    /// Runs code that knows nothing of the document, and gives its problems this place.
    template <typename Action>
    decltype(auto) blame(const Action& action) const {
        try {
            return action();
        } catch (const Problem& problem) {
            raise(problem.code(), problem.what());
        }
    }

  private:
    [[noreturn]] void raise(std::optional<ErrorCode> code, const std::string& message) const;
    void expect(bool holds, std::string_view wanted) const;
    void read_numbers(std::span<double> numbers) const;

    const JsonDocument* document_;
    const nlohmann::json* value_;
};

struct JsonRules {
    bool unique_keys = false;
    /// For a value of the wrong type, or a missing one.
    ErrorCode wrong_value = ErrorCode::damaged_data;
};

class JsonDocument {
  public:
    JsonDocument(std::string_view text, JsonRules rules);
    ~JsonDocument();

    [[nodiscard]] Json root() const { return {*this, *root_}; }

  private:
    friend class Json;

    std::unique_ptr<nlohmann::json> root_;
    JsonRules rules_;
};

}  // namespace byway::detail
