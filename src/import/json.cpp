#include "import/json.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "import/limits.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

using Value = nlohmann::json;

/// Places are found by a search when a message needs one, so that reading a good file spends nothing on them.
bool find_place(const Value& value, const Value* wanted, std::string& place) {
    if (&value == wanted) {
        return true;
    }
    if (!value.is_structured()) {
        return false;
    }
    std::size_t index = 0;
    for (auto child = value.begin(); child != value.end(); ++child, ++index) {
        if (find_place(*child, wanted, place)) {
            place.insert(0, value.is_array() ? join("[", index, "]") : join(".", printable(child.key(), 80)));
            return true;
        }
    }
    return false;
}

[[noreturn]] void fail_at(const Value& root, const Value* value, ErrorCode code, std::string_view message) {
    std::string place;
    find_place(root, value, place);
    fail(code, std::string_view(place).substr(place.starts_with('.') ? 1 : 0), place.empty() ? "" : ": ", message);
}

std::string describe(const Value& value) {
    if (value.is_array()) {
        return join("a list of ", value.size());
    }
    if (value.is_string()) {
        return join("the text ", in_quotes(value.get_ref<const std::string&>()));
    }
    return value.is_object() ? "an object" : value.dump();
}

/// Explains the slips that other languages allow. The parser gave up on the byte before `position`.
std::string_view advice(std::string_view text, std::size_t position) {
    const std::size_t at = std::min(position - 1, text.size());
    const std::string_view before = trimmed(text.substr(0, at));
    const std::string_view rest = text.substr(at);
    if (before.ends_with(',') && (rest.starts_with(']') || rest.starts_with('}'))) {
        return "; JSON allows no comma after the last item";
    }
    if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) {
        return "; JSON has no comments";
    }
    if (rest.starts_with("NaN") || rest.starts_with("Infinity")) {
        return "; numbers must be finite";
    }
    return rest.starts_with('\'') ? "; JSON needs double quotes" : "";
}

/// Builds the tree from the parser's events. The library's own builder takes any depth and lets a repeated key replace
/// the first, and its hook for checking them takes quadratic time.
class TreeBuilder {
  public:
    TreeBuilder(std::string_view text, Value& root, bool unique_keys)
        : text_(text), root_(root), slot_(&root), unique_keys_(unique_keys) {}

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    bool binary(Value::binary_t& value) { return add(std::move(value)); }
    bool start_object(std::size_t /*size*/) { return open(Value::object()); }
    bool start_array(std::size_t /*size*/) { return open(Value::array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(const std::string& name) {
        Value& object = *open_.back();
        if (unique_keys_ && object.contains(name)) {
            fail_at(root_, &object, ErrorCode::invalid_argument, join("the key ", in_quotes(name), " appears twice"));
        }
        slot_ = &object[name];
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Value::exception& error) const {
        std::string_view message = error.what();
        for (const std::string_view preamble : {"] ", "parse error at "}) {
            if (const std::size_t at = message.find(preamble); at != std::string_view::npos) {
                message.remove_prefix(at + preamble.size());
            }
        }
        const bool is_cut = message.find("unexpected end of input") != std::string_view::npos;
        fail_damaged(is_cut ? "the JSON is cut short: " : "not valid JSON: ", printable(message, 240),
                     advice(text_, position));
    }

  private:
    bool add(Value value) {
        if (!open_.empty() && open_.back()->is_array()) {
            slot_ = &open_.back()->emplace_back();
        }
        *slot_ = std::move(value);
        return true;
    }

    bool open(Value container) {
        limits::nesting.check(open_.size() + 1);
        add(std::move(container));
        open_.push_back(slot_);
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    Value& root_;
    Value* slot_;
    bool unique_keys_;
    std::vector<Value*> open_;
};

}  // namespace

JsonDocument::JsonDocument(std::string_view text, JsonRules rules) : root_(std::make_unique<Value>()), rules_(rules) {
    TreeBuilder builder(text, *root_, rules.unique_keys);
    Value::sax_parse(text.begin(), text.end(), &builder);
}

JsonDocument::~JsonDocument() = default;

void Json::raise(std::optional<ErrorCode> code, const std::string& message) const {
    fail_at(*document_->root_, value_, code.value_or(document_->rules_.wrong_value), message);
}

void Json::expect(bool holds, std::string_view wanted) const {
    if (!holds) {
        refuse("expected ", wanted, ", but found ", describe(*value_));
    }
}

bool Json::is_null() const { return value_->is_null(); }

bool Json::is_list() const { return value_->is_array(); }

bool Json::is_object() const { return value_->is_object(); }

bool Json::is_number() const { return value_->is_number(); }

bool Json::is_text() const { return value_->is_string(); }

bool Json::boolean() const {
    expect(value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

double Json::number() const {
    expect(value_->is_number(), "a number");
    return value_->get<double>();
}

std::uint64_t Json::whole() const {
    const double value = value_->is_number() ? value_->get<double>() : -1;
    expect(value >= 0 && value <= std::numeric_limits<std::uint32_t>::max() && value == std::floor(value),
           "a whole number from 0 to 4294967295");
    return static_cast<std::uint64_t>(value);
}

std::uint64_t Json::id() const {
    constexpr std::string_view wanted = "a whole number from 0 to 18446744073709551615";
    if (value_->is_number_float()) {
        const double value = value_->get<double>();
        expect(value >= 0 && value < 0x1p53 && value == std::floor(value), join(wanted, ", in plain digits"));
        return static_cast<std::uint64_t>(value);
    }
    const std::string digits = as_text();
    std::uint64_t value = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    expect(error == std::errc() && stop == digits.data() + digits.size(), wanted);
    return value;
}

std::string Json::as_text() const { return is_text() ? std::string(text()) : value_->dump(); }

std::string_view Json::text() const {
    expect(value_->is_string(), "a text in quotes");
    return value_->get_ref<const std::string&>();
}

std::size_t Json::choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end()) {
        refuse("unknown name ", in_quotes(text()), suggestion(text(), names));
    }
    return static_cast<std::size_t>(found - names.begin());
}

void Json::read_numbers(std::span<double> numbers) const {
    if (!is_list() || size() != numbers.size()) {
        expect(false, join("a list of ", numbers.size(), " numbers"));
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = item(i).number();
    }
}

Vec3 Json::point() const {
    const auto [x, y, z] = numbers<3>();
    return {x, y, z};
}

std::size_t Json::size() const {
    expect(is_list(), "a list");
    return value_->size();
}

Json Json::item(std::size_t index) const {
    if (index >= size()) {
        refuse("there is no item ", index, " in a list of ", size());
    }
    return {*document_, (*value_)[index]};
}

std::vector<Json> Json::items() const {
    std::vector<Json> items;
    items.reserve(size());
    for (const Value& item : *value_) {
        items.emplace_back(*document_, item);
    }
    return items;
}

std::vector<std::string_view> Json::keys() const {
    expect(value_->is_object(), "an object");
    std::vector<std::string_view> keys;
    for (auto member = value_->begin(); member != value_->end(); ++member) {
        keys.emplace_back(member.key());
    }
    return keys;
}

std::optional<Json> Json::find(std::string_view key) const {
    expect(value_->is_object(), "an object");
    const auto member = value_->find(key);
    return member != value_->end() ? std::optional(Json(*document_, *member)) : std::nullopt;
}

std::optional<Json> Json::given(std::string_view key) const {
    const std::optional<Json> member = find(key);
    return member && !member->is_null() ? member : std::nullopt;
}

Json Json::at(std::string_view key) const {
    const std::optional<Json> member = find(key);
    if (!member) {
        refuse("the key '", key, "' is missing");
    }
    return *member;
}

void Json::allow_keys(std::span<const std::string_view> known) const {
    for (const std::string_view key : keys()) {
        if (std::ranges::find(known, key) == known.end()) {
            refuse("unknown key ", in_quotes(key), suggestion(key, known));
        }
    }
}

std::uint64_t Json::whole_at(std::string_view key, std::uint64_t otherwise) const {
    const std::optional<Json> member = find(key);
    return member ? member->whole() : otherwise;
}

std::string_view Json::text_at(std::string_view key) const {
    const std::optional<Json> member = find(key);
    return member && !member->is_null() ? member->text() : std::string_view();
}

std::vector<Json> Json::items_at(std::string_view key) const {
    const std::optional<Json> member = find(key);
    return member ? member->items() : std::vector<Json>();
}

}  // namespace byway::detail
