// The `description` of a place or of a way out of one: a text, or a table of texts that vary.
#pragma once

#include "content/documents.hpp"
#include "content/loading.hpp"
#include "wildkeep/catalog/description_ids.hpp"
#include "wildkeep/core/prose.hpp"

namespace wildkeep::content {

/// For a room, a biome or a landmark; `none` if the value is absent. Needs the ids of items.
DescriptionId read_description(Loading& loading, const Value& value);

/// For a door, an exit or a doorway; `none` if the value is absent.
PassageId read_passage(Loading& loading, const Value& value);

/// The part that is always there, without styles.
std::string base_text(const Loading& loading, DescriptionId id);

/// The world file's `[moods]`, which descriptions name.
void check_moods(const Value& table);

/// A text in which `{color:red|these words}` are red and `{send:look well|these}` are a link. Other braces are text.
Prose read_marked_text(const Value& value, Style style = Style::plain);

} // namespace wildkeep::content
