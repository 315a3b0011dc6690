// What the host has for a text client, beside the messages that every client gets. None of it goes on the wire as it
// is: the connection turns it into what its terminal understands.
#pragma once

#include "wildkeep/core/prose.hpp"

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
    enum class Kind : std::uint8_t { command, question, secret };

    std::string text;
    Kind kind = Kind::command;
};

/// A GMCP message. It replaces the last of its package.
struct Facts {
    std::string package;
    std::string json;
};

/// What the player has chosen. What is empty stays as it is.
struct Preferences {
    std::optional<bool> color;
    std::optional<bool> links;
    std::optional<int> width; ///< 0 follows the window.
};

using TextMessage = std::variant<std::monostate, Passage, Prompt, Facts, Preferences>;

std::string encode_quote(const Prose& prose);
std::string encode_prompt(const Prompt& prompt);
std::string encode_facts(const Facts& facts);
std::string encode_preferences(const Preferences& preferences);

/// Reads these, and those of messages.hpp that hold text. Any other message gives nothing.
TextMessage decode_for_text(std::string_view message);

} // namespace wildkeep::protocol
