// Reading files as text. A byte order mark names a file's encoding, and one with no mark is UTF-8 unless a caller says.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/document/diagnostic.hpp"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep::document {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;
inline constexpr std::size_t max_file_size = 16 * mebibyte;

/// Accepts the name of any encoding that ICU knows.
Result<std::string> parse_encoding(const std::string& name);

/// As UTF-8, to show or search: what does not decode becomes U+FFFD, and line ends stay as they are.
std::string readable_text(std::string_view bytes, const std::string& encoding = "UTF-8");

/// The names in a folder, sorted. They are as many as could be read, and `error` gets the reason if that is not all.
std::vector<std::string> names_in(const std::filesystem::path& folder, std::error_code* error = nullptr);

// Each of these gives nothing exactly when it has reported an error.

/// The bytes of a regular file. It never waits on a pipe or a device.
std::optional<std::string> read_file(const std::filesystem::path& file, const Report& report,
                                     std::size_t max_size = max_file_size);

/// As UTF-8 with line feeds, to parse. Bytes that do not decode are an error, and so are control characters.
std::optional<std::string> decode_text(std::string_view bytes, const Report& report,
                                       const std::string& encoding = "UTF-8");

/// read_file, then decode_text.
std::optional<std::string> read_text_file(const std::filesystem::path& file, const Report& report,
                                          std::size_t max_size = max_file_size, const std::string& encoding = "UTF-8");

} // namespace wildkeep::document
