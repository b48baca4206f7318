#include "view/editor_page.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "failure.hpp"
#include "files.hpp"

namespace byway::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view template_name = "byway-editor.html";
constexpr std::string_view slot = R"(<script type="application/json" id="byway-level">null</script>)";
constexpr std::string_view no_level = "null";

std::vector<fs::path> template_places() {
    std::error_code error;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets the environment
    if (const char* chosen = std::getenv("BYWAY_EDITOR"); chosen != nullptr && *chosen != '\0') {
        return {fs::is_directory(chosen, error) ? fs::path(chosen) / template_name : fs::path(chosen)};
    }
    const fs::path folder = program_folder();
    return {folder / template_name, folder.parent_path() / "share" / "byway" / template_name};
}

fs::path find_template() {
    const std::vector<fs::path> places = template_places();
    for (const fs::path& place : places) {
        if (std::error_code error; fs::exists(place, error)) {
            return place;
        }
    }
    throw FileError(places[0], "the editor's page is not there; build it with `./dev view`, or set BYWAY_EDITOR to it");
}

std::string base64(std::span<const std::byte> bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < count; ++i) {
            bits |= std::to_integer<std::uint32_t>(bytes[first + i]) << (16 - 8 * i);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=';
        }
    }
    return text;
}

/// As JSON that cannot end the element that it is in, or start a comment there.
std::string json_text(std::string_view name) {
    std::string text;
    for (const char letter : nlohmann::json(name).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace)) {
        const bool is_markup = letter == '<' || letter == '>' || letter == '&';
        text += is_markup ? fmt::format("\\u{:04x}", static_cast<int>(letter)) : std::string(1, letter);
    }
    return text;
}

std::string json_of(const Bundle& bundle) {
    std::string text = fmt::format(R"({{"name": {}, "files": [)", json_text(bundle.name));
    for (std::size_t i = 0; i < bundle.files.count(); ++i) {
        const std::string_view name = bundle.files.name(i);
        text += fmt::format(R"({}{{"name": {}, "base64": "{}"}})", i > 0 ? ", " : "", json_text(name),
                            base64(bundle.files.bytes(name).value_or(std::span<const std::byte>())));
    }
    return text + "]}";
}

}  // namespace

std::string editor_page(const Bundle& bundle) {
    const fs::path file = find_template();
    std::string page = read_file(file);
    const std::size_t at = page.find(slot);
    if (at == std::string::npos || at != page.rfind(slot)) {
        throw FileError(file,
                        "this is not the editor's page, which has one place for a level; build it with `./dev view`");
    }
    return page.replace(at + slot.find(no_level), no_level.size(), json_of(bundle));
}

}  // namespace byway::cli
