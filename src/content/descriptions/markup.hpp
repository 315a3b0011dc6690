// Colours and links inside a description's text.
#pragma once

#include "content/documents.hpp"
#include "wildkeep/core/prose.hpp"

namespace wildkeep::content {

/// A text in which `{color:red|these words}` are red and `{send:look well|these}` are a link. Other braces are text.
Prose read_marked_text(const Value& value, Style style = Style::plain);

} // namespace wildkeep::content
