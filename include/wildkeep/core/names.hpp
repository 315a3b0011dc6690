// Making ids of the names in other tools' files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wildkeep {

/// The trimmed parts between any of `separators`, leaving out the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// `name` in lower case, with an underscore for whatever an id, a file name or a drop script could not hold.
std::string id_from_name(std::string_view name);

/// Only the letters and digits of `name`, in lower case, for matching "dire_wolf" with "DireWolf".
std::string bare_name(std::string_view name);

/// The same number for the same text on every machine.
std::size_t name_hash(std::string_view text);

} // namespace wildkeep
