// The URIs that glTF names its buffers by (RFC 3986 and RFC 2397).
#pragma once

#include <string>
#include <string_view>

namespace byway::detail {

/// A percent sign that starts no escape stays as it is.
std::string percent_decoded(std::string_view text);
/// Escapes every byte.
std::string percent_encoded(std::string_view text);
/// Whether it has a scheme or a host. A Windows drive letter is no scheme.
bool is_remote(std::string_view uri);
/// White space is passed over.
std::string decode_base64(std::string_view text);
std::string decode_data_uri(std::string_view uri);

}  // namespace byway::detail
