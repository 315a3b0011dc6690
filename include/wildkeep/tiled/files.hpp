// The files that a Tiled map is made of, and which of them names which.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep::tiled {

inline constexpr std::size_t max_file_size = std::size_t{64} << 20U;

/// Bytes by path, with forward slashes. A file with no bytes counts as missing.
using Files = std::map<std::string, std::string, std::less<>>;

/// Whether its name ends in .tmx or .tmj.
bool is_map_name(std::string_view path);

/// Whether a tileset or a template may have this name.
bool is_part_name(std::string_view path);

bool is_image_name(std::string_view path);

struct ImageFormat {
    std::string_view extension;
    std::string_view media_type;
};

/// By what the bytes hold: one of the formats that both Tiled and browsers show.
std::optional<ImageFormat> image_format_of(std::string_view bytes);

struct ImageSize {
    std::int64_t width = 0;
    std::int64_t height = 0;
};

/// In pixels, as its header gives them. Nothing if the bytes are not a PNG.
std::optional<ImageSize> png_size(std::string_view bytes);

/// The path that the file `from` means by `written`, with no "." and no ".." but at its start. Empty if it is absolute.
std::string path_meant(std::string_view from, std::string written);

/// Adds the tilesets, templates and images that a map in `files` needs. `read` gives nothing for one that is missing.
/// A map may come from a stranger, so no other kind of file is added, whatever it names.
void add_files_of(const std::string& map, Files& files,
                  const std::function<std::optional<std::string>(const std::string& path)>& read);

/// What a file is, by what it holds.
enum class Document : std::uint8_t { map, automapping_rules, other };
Document kind_of_document(std::string_view bytes);

} // namespace wildkeep::tiled
