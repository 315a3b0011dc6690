// The way back from decode_text.
#pragma once

#include <string>
#include <string_view>

namespace wildkeep::content {

/// `text` with the encoding and byte order mark of `original`, which decodes. Lines that the two share end as they did,
/// and others as most do.
std::string encode_like(std::string_view original, std::string_view text);

} // namespace wildkeep::content
