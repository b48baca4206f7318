// As much of XML as Tiled's files need.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace byway::detail {

/// An element of a document, which must outlive it. One that is not there has no name, attributes or children.
class XmlElement {
  public:
    XmlElement() = default;
    XmlElement(void* node, std::string_view document) : node_(node), document_(document) {}

    [[nodiscard]] bool exists() const { return node_ != nullptr; }
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] std::optional<std::string_view> attribute(const char* key) const;
    [[nodiscard]] XmlElement child(const char* name) const;
    /// With no name, all of them.
    [[nodiscard]] std::vector<XmlElement> children(std::string_view name = {}) const;
    [[nodiscard]] std::string content() const;
    /// Such as "line 3: <map>".
    [[nodiscard]] std::string place() const;

  private:
    void* node_ = nullptr;
    std::string_view document_;
};

struct XmlDocument {
    XmlElement root;
    std::shared_ptr<void> owner;
};

/// The text must outlive the document.
XmlDocument parse_xml(std::string_view text);

}  // namespace byway::detail
