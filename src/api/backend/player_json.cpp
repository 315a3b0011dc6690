#include "api/backend/player_json.hpp"

#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/world/record_json.hpp"
#include "wildkeep/world/storages.hpp"

namespace wildkeep::api {

namespace {

void write_text_or_null(JsonWriter& json, std::string_view name, std::string_view text) {
    text.empty() ? json.key(name).raw("null") : json.field(name, text);
}

void write_place(JsonWriter& json, const Place& place) {
    json.key("place").begin_object().field("space", place.space.text());
    protocol::write_number(json.key("x"), place.position.x, protocol::Unit::metres);
    protocol::write_number(json.key("y"), place.position.y, protocol::Unit::metres);
    json.field("level", place.level).end_object();
}

/// A character that is away has not yet followed the content's renames.
void write_stacks(JsonWriter& json, const Catalog& catalog, const std::vector<Stack>& stacks) {
    json.begin_array();
    for (Stack stack : stacks) {
        stack.item = catalog.renames.items.follow(stack.item);
        json.begin_object();
        if (catalog.items.find(stack.item) != nullptr) {
            protocol::write_fields(json, pack_item(catalog, stack));
        } else {
            json.field("id", std::to_underlying(stack.id)).field("template_id", stack.item.text());
            json.field("display_name", stack.item.text()).field("quantity", stack.quantity).field("dormant", true);
        }
        if (!stack.contents.empty()) {
            write_stacks(json.key("contents"), catalog, stack.contents);
        }
        json.end_object();
    }
    json.end_array();
}

void write_quests(JsonWriter& json, std::string_view name, const Catalog& catalog, const auto& quests) {
    json.key(name).begin_array();
    for (const auto& entry : quests) {
        json.value(catalog.renames.quests.follow(entry.quest).text());
    }
    json.end_array();
}

void write_character(JsonWriter& json, const Catalog& catalog, const Character& character) {
    json.begin_object().field("id", std::to_underlying(character.id)).field("has_entered", character.has_entered());
    write_text_or_null(json, "class", catalog.renames.classes.follow(character.progress->character_class).text());
    json.field("level", character.level).field("experience", character.progress->experience);
    json.field("health", character.health).field("max_health", character.max_health);
    json.field("muted", character.muted).field("frozen", character.frozen);
    write_place(json, character.place);
    json.list("tags", character.traits->tags);
    write_json(json.key("props"), character.traits->props);
    write_stacks(json.key("pack"), catalog, character.pack);
    json.key("storages").begin_object();
    for (const Storage& storage : character.storages) {
        write_stacks(json.key(storage.name), catalog, storage.stacks);
    }
    json.end_object();
    write_quests(json, "quests", catalog, character.journal->active);
    write_quests(json, "finished_quests", catalog, character.journal->finished);
    json.end_object();
}

void write_player_fields(JsonWriter& json, const Catalog& catalog, const PlayerState& player) {
    const Account& account = player.account;
    json.field("name", account.name);
    write_text_or_null(json, "external_id", account.external_id);
    json.field("role", name_of(account.role)).field("guest", account.is_guest()).field("online", player.is_online);
    account.ban ? json.field("ban", *account.ban) : json.key("ban").raw("null");
    if (player.character) {
        write_character(json.key("character"), catalog, *player.character);
    } else {
        json.key("character").raw("null");
    }
}

} // namespace

std::string describe_player(const Catalog& catalog, const PlayerState& player) {
    std::string text;
    JsonWriter json{text};
    write_player_fields(json.begin_object(), catalog, player);
    json.end_object();
    return text;
}

std::string describe_export(const Catalog& catalog, const AccountExport& all) {
    std::string text;
    JsonWriter json{text};
    write_player_fields(json.begin_object(), catalog, all.player);
    json.key("record").raw(all.player.character ? to_json(*all.player.character) : "null");
    json.key("grants").begin_array();
    for (const Receipt& receipt : all.grants) {
        json.begin_object().field("time", receipt.time).key("answer").raw(receipt.answer).end_object();
    }
    json.end_array().key("ledger").begin_array();
    // Not a trace's own text, which names other players.
    const auto own = [&](const LedgerEntry::Side& side) {
        return side.is_personal() && side.holder == std::to_underlying(all.player.character->id);
    };
    for (const auto& [entry, told] : all.ledger.steps) {
        if (own(entry.to) || own(entry.from)) {
            json.begin_object().field("time", entry.time).field("template_id", entry.item.text());
            json.field("quantity", entry.quantity).field("cause", name_of(entry.why.cause));
            json.field("direction", !own(entry.from) ? "in" : !own(entry.to) ? "out" : "within");
            write_place(json, entry.place);
            json.end_object();
        }
    }
    json.end_array().end_object();
    return text;
}

std::string describe_online(std::span<const OnlinePlayer> players, const std::string& next) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().key("players").begin_array();
    for (const OnlinePlayer& player : players) {
        json.begin_object().field("name", player.name).field("level", player.level);
        write_text_or_null(json, "external_id", player.external_id);
        write_place(json, player.place);
        json.end_object();
    }
    json.end_array();
    write_text_or_null(json, "next", next);
    json.end_object();
    return text;
}

} // namespace wildkeep::api
