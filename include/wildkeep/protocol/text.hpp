// What the host has for a text client, beside the messages that every client gets. None of it goes on the wire as it
// is: the connection turns it into what its terminal understands.
#pragma once

#include "wildkeep/core/prose.hpp"
#include "wildkeep/protocol/encode.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace wildkeep::protocol {

/// Lines to show.
struct Passage {
    Prose prose;
    bool quotes = false; ///< Holds a player's words, so no part of it may pass for a line of its own.
};

struct Prompt {
    static constexpr Declaration about{"prompt"};

    enum class Kind : std::uint8_t { command, question, secret };
    friend constexpr auto names_of(Kind /*kind*/) { return name_list({"command", "question", "secret"}); }

    std::string text;
    Kind kind = Kind::command;

    static void fields(auto& self, auto&& visit) {
        visit("text", self.text);
        visit("kind", self.kind);
    }
};

/// A GMCP message. It replaces the last of its package.
struct Facts {
    static constexpr Declaration about{"facts"};

    std::string package;
    std::string json;
    bool passing = false; ///< It is an event, so it is not kept for a client that agrees to GMCP later.

    static void fields(auto& self, auto&& visit) {
        visit("package", self.package);
        visit("json", self.json);
        visit("passing", self.passing, optional);
    }
};

/// What the player has chosen. What is empty stays as it is.
struct Preferences {
    static constexpr Declaration about{"preferences"};

    std::optional<bool> color;
    std::optional<bool> links;
    std::optional<int> width; ///< 0 follows the window.

    static void fields(auto& self, auto&& visit) {
        visit("color", self.color);
        visit("links", self.links);
        visit("width", self.width);
    }
};

using TerminalMessage = std::variant<std::monostate, Passage, Prompt, Facts, Preferences>;

/// Reads these, and those of messages.hpp that hold text. Any other message gives nothing.
TerminalMessage decode_for_text(std::string_view message);

} // namespace wildkeep::protocol
