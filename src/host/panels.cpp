#include "host/panels.hpp"

#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/protocol/text.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/quests.hpp"
#include "wildkeep/world/shops.hpp"

namespace wildkeep::host {

namespace {

using Panel = event::PanelChanged::Panel;

template <typename Message>
void send_panel(Session& session, const Message& message) {
    if (session.text) {
        session.text->facts.push_back(protocol::encode(protocol::Facts{
            "Game." + sentence(std::string{Message::about.name}), protocol::json_of(message), /*passing=*/true}));
    } else {
        session.messages.push_back(protocol::encode(message));
    }
}

protocol::DialogueMessage dialogue_message(const Conversation* conversation) {
    if (conversation == nullptr) {
        return {};
    }
    const auto state_of = [](const Choice& choice) { return protocol::ChoiceState{choice.text, choice.mark}; };
    return {conversation->offer, conversation->npc, conversation->speaker, conversation->text,
            to_vector<protocol::ChoiceState>(conversation->choices, state_of)};
}

protocol::TradeSide trade_side(const World& world, EntityId id) {
    const TradeHalf& half = *trade_of(world, id);
    protocol::TradeSide side{.id = id, .name = world.entities.find<Character>(id)->name, .accepted = half.accepted};
    for (const Stack* stack : usable(*world.catalog, half.stacks)) {
        side.items.push_back({pack_item(*world.catalog, *stack)});
        if (!is_locked(*world.catalog, *stack)) {
            side.items.back().contents = pack_items(*world.catalog, stack->contents);
        }
    }
    return side;
}

protocol::TradeMessage trade_message(const World& world, EntityId id) {
    protocol::TradeMessage message;
    if (const TradeHalf* mine = trade_of(world, id)) {
        message = {mine->offer, trade_side(world, id), trade_side(world, mine->partner)};
    }
    for (const Character* requester : trade_requesters(world, id)) {
        message.requests.push_back({requester->id, requester->name});
    }
    return message;
}

protocol::ChannelsMessage channels_message(const Character& character) {
    return {to_vector<protocol::ChannelState>(channels_of(character), [&](const std::string& name) {
        return protocol::ChannelState{name, !has_silenced(character, name)};
    })};
}

protocol::JournalMessage whole_journal(const Catalog& catalog, const Character& character) {
    protocol::JournalMessage journal{.whole = true};
    for (const ActiveQuest& active : character.journal->active) {
        if (const QuestDefinition* quest = catalog.story->quests.find(active.quest)) {
            journal.quests.push_back(quest_state(catalog, character, *quest));
        }
    }
    journal.finished = finished_quest_names(catalog, character);
    return journal;
}

void send_changed_panel(const World& world, Session& session, const event::PanelChanged& change) {
    const Catalog& catalog = *world.catalog;
    const Character& character = *world.entities.find<Character>(change.character);
    const auto bag = std::ranges::find(character.pack, change.bag, &Stack::id);
    const auto* npc = world.entities.find<Npc>(change.npc);
    switch (change.panel) {
    case Panel::dialogue:
        return send_panel(session, dialogue_message(conversation_of(world, character.id)));
    case Panel::shop:
        return npc != nullptr && keeps_a_shop(world, *npc) ? send_panel(session, shop_message(world, character, *npc))
                                                           : void();
    case Panel::recipes:
        return send_panel(session, recipes_message(world, character));
    case Panel::bank:
        return send_panel(session,
                          protocol::BankMessage{change.npc, pack_items(catalog, stored_in(character, bank_storage)),
                                                catalog.rules.player.bank_size});
    case Panel::bag:
        return bag != character.pack.end() && is_bag(catalog, *bag)
                   ? send_panel(session, protocol::BagMessage{bag->id, std::string{item_name(catalog, *bag)},
                                                              pack_items(catalog, bag->contents),
                                                              container_rules(catalog, *bag)->capacity})
                   : void();
    case Panel::trade:
        return send_panel(session, trade_message(world, character.id));
    case Panel::channels:
        return send_panel(session, channels_message(character));
    case Panel::journal:
        return send_panel(session, whole_journal(catalog, character));
    }
}

struct PanelNews {
    std::set<event::PanelChanged> panels;
    std::set<EntityId> unasked; ///< Those who have a dialogue that no reply tells of.
    std::map<EntityId, std::set<ContentId>> quests;

    void note(const World& world, const Event& event) {
        if (const auto* panel = std::get_if<event::PanelChanged>(&event)) {
            panels.insert({panel->character, panel->panel, panel->npc, panel->bag});
            if (panel->unasked) {
                unasked.insert(panel->character);
            }
        } else if (const auto* quest = std::get_if<event::QuestChanged>(&event)) {
            quests[quest->character].insert(quest->quest);
        } else if (const auto* login = std::get_if<event::LoggedIn>(&event)) {
            note_entry(world, login->character);
        } else if (const auto* resumed = std::get_if<event::Resumed>(&event)) {
            note_entry(world, resumed->character);
        }
    }

    void note_entry(const World& world, EntityId id) {
        const auto* character = world.entities.find<Character>(id);
        if (character != nullptr && !character->journal->empty()) {
            panels.insert({id, Panel::journal});
        }
        if (character != nullptr && !character->channels->empty()) {
            panels.insert({id, Panel::channels});
        }
        if (conversation_of(world, id) != nullptr) {
            panels.insert({id, Panel::dialogue});
            unasked.insert(id);
        }
    }
};

} // namespace

void report_panels(const World& world, Sessions& sessions) {
    const Catalog& catalog = *world.catalog;
    PanelNews news;
    for (const Event& event : world.events) {
        news.note(world, event);
    }
    for (const event::PanelChanged& change : news.panels) {
        if (Session* session = sessions.of_character(change.character)) {
            send_changed_panel(world, *session, change);
        }
    }
    for (const EntityId id : news.unasked) {
        const Conversation* conversation = conversation_of(world, id);
        if (Session* session = sessions.of_character(id);
            session != nullptr && session->text && conversation != nullptr) {
            session->messages.push_back(
                protocol::encode_text(protocol::Channel::game, describe_conversation(catalog, *conversation)));
        }
    }
    for (const auto& [id, changed] : news.quests) {
        Session* session = sessions.of_character(id);
        protocol::JournalMessage journal;
        for (const ContentId quest : session != nullptr ? changed : std::set<ContentId>{}) {
            if (const QuestDefinition* definition = catalog.story->quests.find(quest)) {
                journal.quests.push_back(quest_state(catalog, *world.entities.find<Character>(id), *definition));
            }
        }
        if (!journal.quests.empty()) {
            send_panel(*session, journal);
        }
    }
}

} // namespace wildkeep::host
