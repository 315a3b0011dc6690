#include "wildkeep/protocol/messages.hpp"

#include "protocol/json_fields.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/protocol/units.hpp"

#include <array>

namespace wildkeep::protocol {

namespace {

using std::to_underlying;

constexpr std::array channel_names{"game", "announcement", "staff", "system"};
constexpr std::array closing_names{"shutdown", "replaced", "kicked",      "banned",
                                   "logout",   "timeout",  "maintenance", "revoked"};

void write_listing(JsonWriter& json, const PackListing& listing) {
    write_pack(json, "items", listing.items);
    json.field("capacity", listing.capacity);
}

void write_welcome(JsonWriter& json, const Welcome& welcome) {
    json.field("entity", to_underlying(welcome.entity)).field("token", welcome.token);
    json.field("name", welcome.name).field("role", name_of(welcome.role));
    json.field("protocol", version).field("tick", tick_number(welcome.tick)).field("tick_rate", ticks_per_second);
    json.field("speed", wire_speed(welcome.speed)).field("space", welcome.space).field("world", welcome.world);
}

void write_spans(JsonWriter& json, std::span<const Span> spans) {
    if (spans.empty()) {
        return;
    }
    json.key("spans").begin_array();
    for (const Span& span : spans) {
        json.begin_object().field("text", span.text);
        if (span.style != Style::plain) {
            json.field("style", name_of(span.style));
        }
        if (!span.command.empty()) {
            json.field("command", span.command);
        }
        if (!span.color.empty()) {
            json.field("color", span.color);
        }
        json.end_object();
    }
    json.end_array();
}

void write_body(JsonWriter& json, const ReplyBody& body) {
    std::visit(
        Overloaded{[](std::monostate) {}, //
                   [&](const Welcome& welcome) { write_welcome(json, welcome); },
                   [&](const Pong& pong) { json.field("tick", tick_number(pong.tick)); },
                   [&](const PickedUp& taken) {
                       json.field("template_id", taken.template_id).field("display_name", taken.display_name);
                       json.field("quantity", taken.quantity);
                   },
                   [&](const Dropped& dropped) { json.field("entity", to_underlying(dropped.entity)); },
                   [&](const PackListing& pack) { write_listing(json, pack); },
                   [&](const Opened& opened) {
                       json.field("entity", to_underlying(opened.entity)).field("display_name", opened.display_name);
                       write_listing(json, opened.contents);
                   },
                   [&](const Begun& begun) { json.field("ticks", begun.takes.count()); },
                   [&](const NewToken& fresh) { json.field("token", fresh.token); },
                   [&](const CommandOutput& output) { write_spans(json.field("text", output.text), output.spans); }},
        body);
}

JsonWriter begin_message(std::string& out, std::string_view channel, std::string_view text) {
    JsonWriter json{out};
    json.begin_object().field("type", "message").field("channel", channel).field("text", text);
    return json;
}

} // namespace

std::string encode_reply(std::optional<RequestId> id, const Result<ReplyBody>& result) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("type", "reply");
    if (id) {
        json.field("id", to_underlying(*id));
    }
    json.field("ok", result.has_value());
    if (result) {
        write_body(json, *result);
    } else {
        json.key("error").begin_object().field("code", name_of(result.error().code));
        json.field("message", result.error().message).end_object();
    }
    json.end_object();
    return out;
}

std::string_view name_of(Closing closing) {
    return closing_names.at(to_underlying(closing));
}

std::string encode_message(Channel channel, std::string_view text) {
    std::string out;
    begin_message(out, channel_names.at(to_underlying(channel)), text).end_object();
    return out;
}

std::string encode_message(Channel channel, const Prose& prose) {
    std::string out;
    JsonWriter json = begin_message(out, channel_names.at(to_underlying(channel)), prose.text());
    write_spans(json, prose.spans);
    json.end_object();
    return out;
}

std::string encode_speech(EntityId speaker, std::string_view text, std::string_view said) {
    std::string out;
    JsonWriter json = begin_message(out, "say", text);
    json.field("speaker", to_underlying(speaker)).field("said", said).end_object();
    return out;
}

std::string encode_container(EntityId container, std::span<const PackItem> items) {
    std::string out;
    JsonWriter json{out};
    write_pack(json.begin_object().field("type", "container").field("id", to_underlying(container)), "items", items);
    json.end_object();
    return out;
}

std::string encode_storage(std::string_view name, std::span<const PackItem> items) {
    std::string out;
    JsonWriter json{out};
    write_pack(json.begin_object().field("type", "storage").field("name", name), "items", items);
    json.end_object();
    return out;
}

std::string encode_closing(Closing closing, std::string_view text) {
    std::string out;
    begin_message(out, "system", text).field("closing", name_of(closing)).end_object();
    return out;
}

} // namespace wildkeep::protocol
