// Decoding a layer's tiles.
#pragma once

#include "importers/tiled/tree.hpp"

namespace wildkeep::importers::tiled {

/// Exactly `count` global ids with their flip bits, from the "data" of `holder`: the layer itself, or a chunk of it.
/// Nothing is unpacked beyond that size, whatever the data claims.
std::vector<std::uint32_t> decode_tiles(const document::Node& layer, const document::Node& holder, std::size_t count);

} // namespace wildkeep::importers::tiled
