#include "import/xml.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "import/problem.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

std::size_t line_at(std::string_view document, std::ptrdiff_t offset) {
    Lines lines(document.substr(0, static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)) + 1));
    while (lines.next()) {
    }
    return std::max<std::size_t>(lines.number(), 1);
}

pugi::xml_node node_of(void* node) { return pugi::xml_node(static_cast<pugi::xml_node_struct*>(node)); }

}  // namespace

std::string_view XmlElement::name() const { return node_of(node_).name(); }

std::optional<std::string_view> XmlElement::attribute(const char* key) const {
    const pugi::xml_attribute found = node_of(node_).attribute(key);
    return found.empty() ? std::nullopt : std::optional<std::string_view>(found.value());
}

XmlElement XmlElement::child(const char* name) const {
    return {node_of(node_).child(name).internal_object(), document_};
}

std::vector<XmlElement> XmlElement::children(std::string_view name) const {
    std::vector<XmlElement> found;
    for (const pugi::xml_node child : node_of(node_).children()) {
        if (name.empty() || name == child.name()) {
            found.emplace_back(child.internal_object(), document_);
        }
    }
    return found;
}

/// Comments and CDATA sections split an element's text.
std::string XmlElement::content() const {
    std::string all;
    for (const pugi::xml_node part : node_of(node_).children()) {
        all += part.value();
    }
    return all;
}

std::string XmlElement::place() const {
    return join("line ", line_at(document_, node_of(node_).offset_debug()), ": <", printable(name(), 40), ">");
}

XmlDocument parse_xml(std::string_view text) {
    const auto xml = std::make_shared<pugi::xml_document>();
    const pugi::xml_parse_result parsed =
        xml->load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
    if (!parsed) {
        fail_damaged("line ", line_at(text, parsed.offset), ": not valid XML: ", lower_case(parsed.description()));
    }
    // The parser leaves such entities as they are written, which would misread the names that use them.
    for (const pugi::xml_node node : xml->children()) {
        if (node.type() == pugi::node_doctype && std::string_view(node.value()).find("<!ENTITY") != std::string::npos) {
            fail(ErrorCode::unsupported, "the DOCTYPE declares XML entities, which are not read; Tiled writes none");
        }
    }
    if (const XmlElement second(xml->document_element().next_sibling().internal_object(), text); second.exists()) {
        fail_damaged(second.place(), ": not valid XML: a second root element");
    }
    return {{xml->document_element().internal_object(), text}, xml};
}

}  // namespace byway::detail
