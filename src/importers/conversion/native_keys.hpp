// A world keeps most of Moongate's keys only as props. This adds Wildkeep's own key wherever one means the same.
#pragma once

#include "importers/conversion/conversion.hpp"

namespace wildkeep::importers {

enum class Server : std::uint8_t { moongate, uox3 };

/// Adds to the templates in items/ and mobiles/, after their ids, and changes no other text. A key that a template or
/// one of its parents gives is left alone. For Moongate, also notes the keys that stay without effect.
void add_native_keys(Conversion& conversion, Server server);

} // namespace wildkeep::importers
