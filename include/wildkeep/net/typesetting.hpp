// Prose as a terminal shows it: wrapped, in ANSI colours and with MXP links.
#pragma once

#include "wildkeep/protocol/text.hpp"

#include <string>
#include <string_view>

namespace wildkeep::net {

struct Screen {
    int width = 80;
    bool color = true;
    bool mxp = false;    ///< The client reads tags, so text is escaped.
    bool links = true;   ///< Only with `mxp`.
    bool palette = true; ///< The 256 colours of xterm, and not only the 8 of ANSI.
};

/// How many columns well-formed UTF-8 takes: two for a wide character, and none for a combining mark.
int display_width(std::string_view text);

/// Appends whole lines. Whatever the passage holds, none of it reaches the client as a control, a command or a tag.
void typeset(const protocol::Passage& passage, const Screen& screen, std::string& out);

/// The same for a part of one line, which is not wrapped.
void typeset_inline(std::string_view text, const Screen& screen, std::string& out);

} // namespace wildkeep::net
