#include "import/fbx_records.hpp"

#include <algorithm>
#include <array>

#include "import/bytes.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

class BinaryWalker {
  public:
    BinaryWalker(std::string_view bytes, const FbxVisitor& visit) : cursor_(bytes), visit_(visit) {}

    void walk() {
        constexpr std::size_t mark_size = 23;
        cursor_.take(mark_size);
        is_wide_ = cursor_.take_number<std::uint32_t>() >= 7500;
        while (walk_record(1)) {
        }
    }

  private:
    std::uint64_t take_size() {
        return is_wide_ ? cursor_.take_number<std::uint64_t>() : cursor_.take_number<std::uint32_t>();
    }

    /// Returns false at the empty record that ends a list.
    bool walk_record(std::size_t depth) {
        limits::nesting.check(depth);
        const std::size_t start = cursor_.position();
        const std::uint64_t end = take_size();
        const std::uint64_t property_count = take_size();
        take_size();
        FbxRecord record = {.name = cursor_.take(cursor_.take_number<std::uint8_t>())};
        if (end == 0) {
            return false;
        }
        for (std::uint64_t i = 0; i < property_count; ++i) {
            walk_property(record);
        }
        visit_(record);
        while (cursor_.position() < end && walk_record(depth + 1)) {
        }
        if (cursor_.position() != end) {
            fail_damaged("byte ", start, ": the record ", in_quotes(record.name), " does not end where it says");
        }
        return true;
    }

    void walk_property(FbxRecord& record) {
        const char type = cursor_.take(1)[0];
        if (type == 'L') {
            record.integers.push_back(cursor_.take_number<std::int64_t>());
        } else if (type == 'I') {
            record.integers.push_back(cursor_.take_number<std::int32_t>());
        } else if (type == 'S' || type == 'R') {
            record.texts.push_back(cursor_.take(cursor_.take_number<std::uint32_t>()));
        } else if (type >= 'a') {
            record.has_elements = walk_array(number_size(type)) > 0;
        } else {
            cursor_.take(number_size(type));
        }
    }

    [[nodiscard]] std::uint64_t number_size(char type) const {
        constexpr std::string_view types = "CbcYiFflDd";
        constexpr std::array<std::uint64_t, types.size()> sizes = {1, 1, 1, 2, 4, 4, 4, 8, 8, 8};
        const std::size_t known = types.find(type);
        if (known == std::string_view::npos) {
            fail_damaged("byte ", cursor_.position() - 1, ": ", in_quotes({&type, 1}), " is not an FBX type");
        }
        return sizes[known];
    }

    /// Returns its size once it is inflated.
    std::uint64_t walk_array(std::uint64_t element_size) {
        constexpr std::uint64_t best_deflate_ratio = 1032;
        const std::size_t start = cursor_.position();
        const std::uint64_t size = element_size * cursor_.take_number<std::uint32_t>();
        const bool is_deflated = cursor_.take_number<std::uint32_t>() != 0;
        const std::uint64_t stored = cursor_.take(cursor_.take_number<std::uint32_t>()).size();
        if (is_deflated ? size > stored * best_deflate_ratio : size != stored) {
            fail_damaged("byte ", start, ": an array of ", size, " bytes cannot be stored in ", stored);
        }
        limits::file_bytes.check(size);
        limits::decoded_bytes.check(decoded_ += size);
        return size;
    }

    ByteCursor cursor_;
    const FbxVisitor& visit_;
    bool is_wide_ = false;
    std::uint64_t decoded_ = 0;
};

/// Removes the next key, value or brace from a line. It is empty if there is none.
std::string_view take_token(std::string_view& line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t,"), line.size()));
    if (line.empty() || line[0] == ';') {
        return {};
    }
    std::size_t end = line[0] == '"' ? line.find('"', 1) : line.find_first_of(" \t,;{}\":");
    if (end == std::string_view::npos) {
        end = line.size();
    } else if (end == 0 || line[0] == '"' || line[end] == ':') {
        ++end;
    }
    const std::string_view token = line.substr(0, end);
    line.remove_prefix(end);
    return token;
}

void add_value(std::string_view token, FbxRecord& record) {
    if (token.starts_with('"')) {
        record.texts.push_back(token.substr(1, token.size() - 2));
    } else if (token.starts_with('*')) {
        record.has_elements = token != "*0";
    } else if (const std::optional<std::int64_t> integer = parse_integer(token)) {
        record.integers.push_back(*integer);
    }
}

void walk_text(std::string_view text, const FbxVisitor& visit) {
    constexpr std::string_view array_body = "a";
    FbxRecord record;
    std::size_t depth = 0;
    Lines lines(text);
    while (std::optional<std::string_view> line = lines.next()) {
        // Assimp would take it for the end of the file, which it may be.
        if (line->find('\0') != std::string_view::npos && !lines.rest().empty()) {
            fail_damaged("line ", lines.number(), ": there is a null byte in the text");
        }
        for (std::string_view token = take_token(*line); !token.empty(); token = take_token(*line)) {
            if (token == "{") {
                limits::nesting.check(++depth);
            } else if (token == "}") {
                if (depth-- == 0) {
                    fail_damaged("line ", lines.number(), ": this '}' closes nothing");
                }
            } else if (token.ends_with(':')) {
                visit(std::exchange(record, {.name = token.substr(0, token.size() - 1)}));
            } else if (record.name != array_body) {
                add_value(token, record);
            }
        }
    }
    if (depth > 0) {
        fail_damaged("the file is cut short: it ends inside a block, at line ", lines.number());
    }
    visit(record);
}

}  // namespace

bool is_binary_fbx(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }

void for_each_fbx_record(std::string_view bytes, const FbxVisitor& visit) {
    if (is_binary_fbx(bytes)) {
        BinaryWalker(bytes, visit).walk();
    } else {
        walk_text(bytes, visit);
    }
}

}  // namespace byway::detail
