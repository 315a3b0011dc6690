// What the server sends unasked, apart from frames and terrain.
#pragma once

#include "wildkeep/protocol/replies.hpp"

namespace wildkeep::protocol {

enum class Channel : std::uint8_t { say, game, announcement, staff, system, tell, emote, party, world, group };
constexpr auto names_of(Channel /*channel*/) {
    return name_list({"say", "game", "announcement", "staff", "system", "tell", "emote", "party", "world", "group"});
}

/// Why the server ends a connection.
enum class Closing : std::uint8_t { shutdown, replaced, kicked, banned, logout, timeout, maintenance, revoked };
constexpr auto names_of(Closing /*closing*/) {
    return name_list({"shutdown", "replaced", "kicked", "banned", "logout", "timeout", "maintenance", "revoked"});
}

struct TextMessage {
    static constexpr Declaration about{"message", "Text for the player, to be shown as plain text.", "TextMessage"};

    Channel channel{};
    std::string text;
    std::vector<Span> spans;
    EntityId speaker{};
    std::optional<std::string> said;
    std::optional<Closing> closing;
    std::string from;
    std::string to;
    std::string group;
    bool by_staff = false;

    static void fields(auto& self, auto&& visit) {
        visit("channel", self.channel);
        visit("text", self.text);
        visit("spans", self.spans, optional);
        visit("speaker", self.speaker, optional);
        visit("said", self.said);
        visit("closing", self.closing);
        visit("from", self.from, {"The player who wrote a tell, an emote or a line on a channel.", true});
        visit("to", self.to, {"Whom a tell is for.", true});
        visit("group", self.group, {"The name of a channel that a script has made.", true});
        visit("by_staff", self.by_staff, {"True if `from` is a game master or an admin.", true});
    }
};

std::string encode_text(Channel channel, std::string_view text);
std::string encode_text(Channel channel, const Prose& prose);

struct CustomMessage {
    static constexpr Declaration about{"custom", "What a world's script has sent with `player:send`.", "CustomMessage"};

    std::string_view name;
    JsonText data;

    static void fields(auto& self, auto&& visit) {
        visit("name", self.name);
        visit("data", self.data);
    }
};

struct ContainerMessage {
    static constexpr Declaration about{"container", "All that a container near by holds now.", "ContainerMessage"};

    EntityId id{};
    std::vector<PackItem> items;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id);
        visit("items", self.items);
    }
};

struct StorageMessage {
    static constexpr Declaration about{
        "storage", "All that one of your private storages holds now, such as `lost_and_found`.", "StorageMessage"};

    std::string_view name;
    std::vector<PackItem> items;

    static void fields(auto& self, auto&& visit) {
        visit("name", self.name);
        visit("items", self.items);
    }
};

} // namespace wildkeep::protocol
