// The records of an FBX file, binary or text, without their arrays.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace byway::detail {

struct FbxRecord {
    /// Like the texts, a part of the file's bytes.
    std::string_view name;
    std::vector<std::int64_t> integers = {};
    std::vector<std::string_view> texts = {};
    bool has_elements = false;
};

using FbxVisitor = std::function<void(const FbxRecord&)>;

bool is_binary_fbx(std::string_view bytes);
/// Visits each record before those inside it. A file whose nesting or sizes do not add up is a problem.
void for_each_fbx_record(std::string_view bytes, const FbxVisitor& visit);

}  // namespace byway::detail
