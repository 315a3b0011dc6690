#include "wildkeep/protocol/text.hpp"

#include "protocol/decode.hpp"
#include "wildkeep/protocol/messages.hpp"

#include <nlohmann/json.hpp>

namespace wildkeep::protocol {

namespace {

Passage passage_of(const nlohmann::json& message) {
    const std::string channel = message.value("channel", "");
    Passage passage{.quotes = channel == "say" || channel == "group" || message.contains("from")};
    if (!message.contains("spans")) {
        const bool urgent = channel == "announcement" || channel == "system";
        const Style usual = channel == "staff" ? Style::dim : Style::plain;
        passage.prose.add(message.value("text", ""), urgent ? Style::title : usual);
        return passage;
    }
    for (const nlohmann::json& span : message.at("spans")) {
        passage.prose.add(span.value("text", ""), enum_named<Style>(span.value("style", "")).value_or(Style::plain),
                          span.value("command", ""), span.value("color", ""));
    }
    return passage;
}

TerminalMessage text_message_of(const nlohmann::json& message) {
    const std::string type = message.value("type", "");
    if (type == TextMessage::about.name) {
        return passage_of(message);
    }
    if (type == Prompt::about.name) {
        return FieldReader{message}.read<Prompt>();
    }
    if (type == Facts::about.name) {
        return FieldReader{message}.read<Facts>();
    }
    return type == Preferences::about.name ? FieldReader{message}.read<Preferences>() : TerminalMessage{};
}

} // namespace

std::string encode_text(Channel channel, std::string_view text) {
    return encode(TextMessage{channel, std::string{text}});
}

std::string encode_text(Channel channel, const Prose& prose) {
    return encode(TextMessage{channel, prose.text(), prose.spans});
}

TerminalMessage decode_for_text(std::string_view message) {
    try {
        return text_message_of(nlohmann::json::parse(message));
    } catch (const nlohmann::json::exception&) {
        return {};
    }
}

} // namespace wildkeep::protocol
