// A character that is away is changed as a copy, which goes to storage as if it had just left.
#include "sim/backend/backend.hpp"

#include "sim/actors/actors.hpp"
#include "sim/characters/characters.hpp"
#include "sim/items/belongings.hpp"
#include "sim/items/inventory.hpp"
#include "sim/items/pack.hpp"
#include "sim/parties/parties.hpp"
#include "sim/renaming/renaming.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/catalog/phrases/story.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/world/storages.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// A template's former id works too, so a rename in the content does not break the site.
Result<std::vector<ItemAmount>> amounts_of(const Catalog& catalog, const order::GrantItems& grant) {
    std::vector<ItemAmount> amounts;
    for (const auto& [id, quantity] : grant.items) {
        const ItemTemplate* item = catalog.items.find(catalog.renames.items.follow(ContentId::find(id)));
        if (item == nullptr) {
            return fail(Code::not_found, R"(The field "items[{}].template_id" is "{}", and there is no such item.)",
                        amounts.size(), plain_text(id));
        }
        amounts.push_back({item->id, quantity});
    }
    return amounts;
}

/// Where a grant's items went.
struct Delivery {
    std::vector<Stack> packed;
    std::vector<Stack> waiting;
    std::string report;
};

/// What waits is heaped on its like even if it does not stack, so no number of grants can fill the lost and found.
void keep_waiting(World& world, Character& character, StackInTransit loose) {
    stow_in(world, edit_storage(character, lost_and_found), storage_of(character.id, character.place), std::move(loose),
            max_quantity);
}

Delivery deliver(World& world, Character& character, std::span<const ItemAmount> amounts, const Reason& why) {
    Delivery delivery;
    JsonWriter report{delivery.report};
    report.begin_array();
    for (const auto& [item, quantity] : amounts) {
        const std::int32_t fits = room_for(world, character, {.item = item, .quantity = quantity});
        if (fits > 0) {
            stow_in(world, character.pack, pack_of(character), make_stack(world, {item, fits}, why));
            delivery.packed.push_back({.item = item, .quantity = fits});
        }
        if (fits < quantity) {
            keep_waiting(world, character, make_stack(world, {item, quantity - fits}, why));
            delivery.waiting.push_back({.item = item, .quantity = quantity - fits});
        }
        report.begin_object().field("template_id", item.text()).field("quantity", quantity);
        report.field("in_pack", fits).field("in_lost_and_found", quantity - fits).end_object();
    }
    report.end_array();
    return delivery;
}

void tell_of(World& world, Character& character, const Delivery& delivery) {
    if (!delivery.packed.empty()) {
        pack_changed(world, character);
        notify(world, character.id, {story_phrases, "story_received"}, list_briefly(*world.catalog, delivery.packed));
    }
    if (!delivery.waiting.empty()) {
        storage_changed(world, character, lost_and_found);
        notify(world, character.id, {belongings_phrases, "lost_returned"},
               list_briefly(*world.catalog, delivery.waiting));
    }
}

} // namespace

Outcome execute(World& world, const order::GrantItems& grant) {
    TRY(check_can_save(world));
    const std::vector<ItemAmount> amounts = TRY(amounts_of(*world.catalog, grant));
    const Reason why{Cause::service, grant.by};
    Delivery delivery;
    if (const auto present = world.players.find(grant.account); present != world.players.end()) {
        Character& character = *world.entities.find<Character>(present->second);
        delivery = deliver(world, character, amounts, why);
        tell_of(world, character, delivery);
    } else {
        std::optional<Character> latest = take_latest(world, grant.account, grant.saved.get());
        Character away = latest ? std::move(*latest) : make_character(world, grant.account, grant.name);
        follow_renames(world, away);
        delivery = deliver(world, away, amounts, why);
        world.events.emplace_back(event::Departed{std::move(away)});
    }
    return Done{.data = {{std::move(delivery.report)}}};
}

Outcome execute(World& world, const order::CallService& call) {
    if (!world.scripts) {
        return fail(Code::not_found, R"(The field "name" names no service call: this world has none.)");
    }
    TRY(check_can_save(world));
    return world.scripts->answer(world, call);
}

Outcome execute(World& world, const order::Erase& erase) {
    TRY(check_can_save(world));
    std::ignore = TRY(execute(world, order::Leave{erase.account, /*at_once=*/true}));
    std::optional<Character> character = take_latest(world, erase.account, erase.saved.get());
    if (!character) {
        return Done{};
    }
    take_undelivered(world, *character);
    for_each_inventory(*character, [&](const std::vector<Stack>& stacks, const Holder& holder) {
        for (const Stack& stack : stacks) {
            end_stack(world, take_whole(stack, holder, {Cause::erased}));
        }
    });
    remove_from_party(world, *character);
    world.events.emplace_back(event::Erased{character->id, character->name});
    run_hooks(world, world.events.size() - 1);
    return execute(world, order::Forget{character->id});
}

} // namespace wildkeep::sim
