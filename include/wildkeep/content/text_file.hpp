// Text files as people save them: any common encoding and line ending becomes UTF-8 with line feeds.
#pragma once

#include "wildkeep/content/diagnostic.hpp"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace wildkeep::content {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;
inline constexpr std::size_t max_file_size = 16 * mebibyte;

// Each of these gives nothing exactly when it has reported an error.

/// The bytes of a regular file. It never waits on a pipe or a device.
std::optional<std::string> read_file(const std::filesystem::path& file, const Report& report,
                                     std::size_t max_size = max_file_size);

/// Takes UTF-8 or UTF-16 of either byte order, with or without a byte order mark, and with LF, CRLF or CR.
std::optional<std::string> decode_text(std::string_view bytes, const Report& report);

/// read_file, then decode_text.
std::optional<std::string> read_text_file(const std::filesystem::path& file, const Report& report,
                                          std::size_t max_size = max_file_size);

} // namespace wildkeep::content
