#include "wildkeep/protocol/text.hpp"

#include "wildkeep/core/json_writer.hpp"

#include <nlohmann/json.hpp>

#include <utility>

namespace wildkeep::protocol {

namespace {

Style style_called(std::string_view name) {
    for (std::uint8_t number = 0; number <= std::to_underlying(Style::map); ++number) {
        if (name_of(Style{number}) == name) {
            return Style{number};
        }
    }
    return Style::plain;
}

Passage passage_of(const nlohmann::json& message) {
    const std::string channel = message.value("channel", "");
    Passage passage{.quotes = channel == "say"};
    if (!message.contains("spans")) {
        const bool urgent = channel == "announcement" || channel == "system";
        const Style usual = channel == "staff" ? Style::dim : Style::plain;
        passage.prose.add(message.value("text", ""), urgent ? Style::title : usual);
        return passage;
    }
    for (const nlohmann::json& span : message.at("spans")) {
        passage.prose.add(span.value("text", ""), style_called(span.value("style", "")), span.value("command", ""),
                          span.value("color", ""));
    }
    return passage;
}

template <typename T>
std::optional<T> preference_in(const nlohmann::json& message, const char* key) {
    return message.contains(key) ? std::optional{message.at(key).get<T>()} : std::nullopt;
}

TextMessage text_message_of(const nlohmann::json& message) {
    const std::string type = message.value("type", "");
    if (type == "message") {
        return passage_of(message);
    }
    if (type == "prompt") {
        return Prompt{message.value("text", ""), Prompt::Kind{message.value("kind", std::uint8_t{0})}};
    }
    if (type == "facts") {
        return Facts{message.value("package", ""), message.value("json", "")};
    }
    if (type == "preferences") {
        return Preferences{preference_in<bool>(message, "color"), preference_in<bool>(message, "links"),
                           preference_in<int>(message, "width")};
    }
    return {};
}

} // namespace

std::string encode_quote(const Prose& prose) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("type", "message").field("channel", "say").key("spans").begin_array();
    for (const Span& span : prose.spans) {
        json.begin_object().field("text", span.text).field("style", name_of(span.style)).end_object();
    }
    json.end_array().end_object();
    return out;
}

std::string encode_prompt(const Prompt& prompt) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("type", "prompt").field("text", prompt.text);
    json.field("kind", std::to_underlying(prompt.kind)).end_object();
    return out;
}

std::string encode_facts(const Facts& facts) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("type", "facts").field("package", facts.package).field("json", facts.json).end_object();
    return out;
}

std::string encode_preferences(const Preferences& preferences) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("type", "preferences");
    if (preferences.color) {
        json.field("color", *preferences.color);
    }
    if (preferences.links) {
        json.field("links", *preferences.links);
    }
    if (preferences.width) {
        json.field("width", *preferences.width);
    }
    json.end_object();
    return out;
}

TextMessage decode_for_text(std::string_view message) {
    try {
        return text_message_of(nlohmann::json::parse(message));
    } catch (const nlohmann::json::exception&) {
        return {};
    }
}

} // namespace wildkeep::protocol
