// What any player can type to speak to those who are not near, and to emote.
#include "commands/naming.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/world/dealings.hpp"

namespace wildkeep::commands {

namespace {

Result<Effect> channels(Call& call) {
    const Catalog& catalog = *call.world.catalog;
    if (!call.arguments.has(0)) {
        return join_lines(to_vector<std::string>(channels_of(call.character()), [&](const std::string& name) {
            return has_silenced(call.character(), name) ? phrase(catalog, {social_phrases, "chat_silenced"}, name)
                                                        : phrase(catalog, {social_phrases, "chat_listening"}, name);
        }));
    }
    const std::string setting = lower_case(call.arguments.word(1));
    if (setting != "on" && setting != "off") {
        return fail(Code::bad_request, "Usage: channels [NAME on|off]");
    }
    return call.intent(action::Listen{std::string{call.arguments.word(0)}, setting == "on"});
}

} // namespace

void add_chat_commands(Table& table) {
    const auto words = [](const Call& call, std::size_t first) { return std::string{call.arguments.rest(first)}; };
    const auto name = [](const Call& call) { return std::string{call.arguments.word(0)}; };
    const auto on = [words](const char* channel) {
        return [words, channel](Call& call) { return call.intent(action::Chat{channel, words(call, 0)}); };
    };
    table.begin_topic("talking");
    add_for_players(table, "tell", "PLAYER TEXT...", "Speaks to one player, anywhere.",
                    [=](Call& call) { return call.intent(action::Tell{name(call), words(call, 1)}); },
                    {"whisper", "t"});
    add_for_players(table, "reply", "TEXT...", "Tells whoever last told you something.",
                    [=](Call& call) { return call.intent(action::TellBack{words(call, 0)}); }, {"r"});
    add_for_players(table, "emote", "TEXT...", "Shows those near by what you do.",
                    [=](Call& call) { return call.intent(action::Emote{words(call, 0)}); }, {"me", "pose", ":"});
    add_for_players(table, "shout", "TEXT...", "Speaks on the world channel.", on("world"), {"world", "gossip", "ooc"});
    add_for_players(table, "psay", "TEXT...", "Speaks to your party.", on("party"), {"p", "gtell"});
    add_for_players(table, "chat", "CHANNEL TEXT...", "Speaks on one of your channels.",
                    [=](Call& call) { return call.intent(action::Chat{name(call), words(call, 1)}); });
    add_for_players(table, "channels", "[NAME] [on|off]", "Lists your channels, or turns one on or off.", channels);
}

} // namespace wildkeep::commands
