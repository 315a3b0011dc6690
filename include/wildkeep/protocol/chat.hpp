// The actions by which players speak.
#pragma once

#include "wildkeep/protocol/declaration.hpp"

namespace wildkeep::action {

using protocol::Declaration;

struct Say {
    static constexpr Declaration about{
        .name = "say", .doc = "Says up to 500 bytes to everyone within 32 m.", .transient = true, .while_frozen = true};

    std::string text;

    [[nodiscard]] static bool is_speech() { return true; }

    static void fields(auto& self, auto&& visit) { visit("text", self.text); }
};

struct Emote {
    static constexpr Declaration about{.name = "emote",
                                       .doc = "Shows those within 32 m what you do, as in `waves`.",
                                       .transient = true,
                                       .while_frozen = true};

    std::string text;

    [[nodiscard]] static bool is_speech() { return true; }

    static void fields(auto& self, auto&& visit) { visit("text", self.text); }
};

struct Tell {
    static constexpr Declaration about{.name = "tell",
                                       .doc = "Speaks to one player anywhere in the world. It is `not_found` if they "
                                              "are away, and `forbidden` if they ignore you.",
                                       .transient = true,
                                       .while_frozen = true};

    std::string name;
    std::string text;

    [[nodiscard]] static bool is_speech() { return true; }

    static void fields(auto& self, auto&& visit) {
        visit("name", self.name);
        visit("text", self.text);
    }
};

struct TellBack {
    static constexpr Declaration about{
        .name = "reply", .doc = "Tells whoever last told you something.", .transient = true, .while_frozen = true};

    std::string text;

    [[nodiscard]] static bool is_speech() { return true; }

    static void fields(auto& self, auto&& visit) { visit("text", self.text); }
};

struct Chat {
    static constexpr Declaration about{.name = "chat",
                                       .doc = "Speaks on `world`, `party` or another of your `channels`. A channel "
                                              "that is too busy is `rate_limited`.",
                                       .transient = true,
                                       .while_frozen = true};

    std::string channel;
    std::string text;

    [[nodiscard]] static bool is_speech() { return true; }

    static void fields(auto& self, auto&& visit) {
        visit("channel", self.channel);
        visit("text", self.text);
    }
};

struct Listen {
    static constexpr Declaration about{
        .name = "listen", .doc = "Turns one of your channels on or off.", .while_frozen = true};

    std::string channel;
    bool on = true;

    static void fields(auto& self, auto&& visit) {
        visit("channel", self.channel);
        visit("on", self.on);
    }
};

} // namespace wildkeep::action
