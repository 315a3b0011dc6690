// The JSON of entities and packs, which several messages and both encodings share.
#pragma once

#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/protocol/frame.hpp"

namespace wildkeep::protocol {

void write_state(JsonWriter& json, const EntityUpdate& state);

/// Its state, kind and names.
void write_essentials(JsonWriter& json, const EntityEntry& entry);

/// What only some entities have.
void write_extras(JsonWriter& json, const EntityEntry& entry);

void write_pack(JsonWriter& json, std::string_view key, std::span<const PackItem> items);

} // namespace wildkeep::protocol
