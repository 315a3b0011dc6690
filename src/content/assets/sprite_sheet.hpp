// The description of a sprite sheet. It is worked out here into a list of frames for each animation and direction, so
// that a client needs to know nothing of how sheets are laid out.
#pragma once

#include "content/documents.hpp"
#include "wildkeep/tiled/files.hpp"

#include <optional>
#include <string>

namespace wildkeep::content {

/// In pixels, of a PNG or of an SVG that gives its width and height.
std::optional<tiled::ImageSize> picture_size(std::string_view bytes);

/// False for some other program's data, such as the JSON that an art tool saves beside a picture.
bool describes_sheet(const Node& root);

/// The JSON that clients get. Without a picture, which has had its error, only the keys are checked.
std::string read_sprite_sheet(const Value& description, const std::optional<tiled::ImageSize>& picture);

} // namespace wildkeep::content
