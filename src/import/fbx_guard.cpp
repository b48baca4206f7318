// Assimp follows an FBX file's nesting and its links between objects by recursion, and believes the sizes of arrays.
#include <algorithm>
#include <map>
#include <vector>

#include "import/assimp_guards.hpp"
#include "import/bytes.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

constexpr std::string_view binary_mark = "Kaydara FBX Binary";

/// The children of each object, by id.
using Links = std::map<std::int64_t, std::vector<std::int64_t>>;

/// A link is a record named C, with the ids of a child and of its parent.
void add_link(std::span<const std::int64_t> ids, Links& links) {
    if (ids.size() >= 2) {
        links[ids[1]].push_back(ids[0]);
    }
}

class BinaryWalker {
  public:
    explicit BinaryWalker(std::string_view bytes) : cursor_(bytes) {}

    Links walk() {
        constexpr std::size_t mark_size = 23;
        cursor_.take(mark_size);
        is_wide_ = cursor_.take_number<std::uint32_t>() >= 7500;
        while (walk_record(1)) {
        }
        return std::move(links_);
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
        const std::string_view name = cursor_.take(cursor_.take_number<std::uint8_t>());
        if (end == 0) {
            return false;
        }
        std::vector<std::int64_t> ids;
        for (std::uint64_t i = 0; i < property_count; ++i) {
            walk_property(ids);
        }
        if (name == "C") {
            add_link(ids, links_);
        }
        while (cursor_.position() < end && walk_record(depth + 1)) {
        }
        if (cursor_.position() != end) {
            fail_damaged("byte ", start, ": the record ", in_quotes(name), " does not end where it says");
        }
        return true;
    }

    void walk_property(std::vector<std::int64_t>& ids) {
        const char type = cursor_.take(1)[0];
        if (type == 'L') {
            ids.push_back(cursor_.take_number<std::int64_t>());
        } else if (type == 'S' || type == 'R') {
            cursor_.take(cursor_.take_number<std::uint32_t>());
        } else if (type >= 'a') {
            walk_array(number_size(type));
        } else {
            cursor_.take(number_size(type));
        }
    }

    [[nodiscard]] std::uint64_t number_size(char type) const {
        constexpr std::string_view types = "CbcYIiFflDd";
        constexpr std::array<std::uint64_t, types.size()> sizes = {1, 1, 1, 2, 4, 4, 4, 4, 8, 8, 8};
        const std::size_t known = types.find(type);
        if (known == std::string_view::npos) {
            fail_damaged("byte ", cursor_.position() - 1, ": ", in_quotes({&type, 1}), " is not an FBX type");
        }
        return sizes[known];
    }

    void walk_array(std::uint64_t element_size) {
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
    }

    ByteCursor cursor_;
    bool is_wide_ = false;
    std::uint64_t decoded_ = 0;
    Links links_;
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

Links walk_text(std::string_view text) {
    Links links;
    std::vector<std::int64_t> ids;
    bool is_in_link = false;
    std::size_t depth = 0;
    Lines lines(text);
    while (std::optional<std::string_view> line = lines.next()) {
        for (std::string_view token = take_token(*line); !token.empty(); token = take_token(*line)) {
            if (token == "{") {
                limits::nesting.check(++depth);
            } else if (token == "}" && depth-- == 0) {
                fail_damaged("line ", lines.number(), ": this '}' closes nothing");
            } else if (token.ends_with(':')) {
                add_link(std::exchange(ids, {}), links);
                is_in_link = token == "C:";
            } else if (const std::optional<std::int64_t> id = is_in_link ? parse_integer(token) : std::nullopt) {
                ids.push_back(*id);
            }
        }
    }
    if (depth > 0) {
        fail_damaged("the file is cut short: it ends inside a block, at line ", lines.number());
    }
    add_link(ids, links);
    return links;
}

/// Goes every way down from an object, as assimp will.
void check_descendants(const Links& links, std::vector<std::int64_t>& path, std::uint64_t& visits) {
    const auto children = links.find(path.back());
    if (children == links.end()) {
        return;
    }
    limits::node_depth.check(path.size() - 1);
    for (const std::int64_t child : children->second) {
        limits::fbx_links.check(++visits);
        if (std::ranges::find(path, child) != path.end()) {
            fail_damaged("the object ", child, " is its own ancestor");
        }
        path.push_back(child);
        check_descendants(links, path, visits);
        path.pop_back();
    }
}

}  // namespace

std::string checked_fbx(std::string bytes) {
    const bool is_binary = bytes.starts_with(binary_mark);
    if (!is_binary) {
        bytes = decode_text(std::move(bytes));
    }
    std::vector<std::int64_t> path = {0};
    std::uint64_t visits = 0;
    check_descendants(is_binary ? BinaryWalker(bytes).walk() : walk_text(bytes), path, visits);
    return bytes;
}

}  // namespace byway::detail
