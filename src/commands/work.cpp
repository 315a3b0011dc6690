#include "wildkeep/commands/work.hpp"

#include "wildkeep/catalog/economy.hpp"
#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/storages.hpp"

namespace wildkeep::commands {

namespace {

/// How many entities a search of that range goes through.
Work bodies_around(const World& world, const Place& place, Length range) {
    Work count = 0;
    for_sectors_around(place, range, [&](const SectorKey& sector) {
        const SectorEntities residents = world.entities.in_sector(sector);
        count += std::ranges::distance(residents.begin(), SectorEntities::end());
    });
    return count;
}

/// One pass through the lists of a space, none of which has an index.
Work work_of_fixtures(const World& world, const Place& place) {
    const SpaceDefinition& space = world.definition(place.space);
    return (std::ssize(space.rooms) + std::ssize(space.doorways) + std::ssize(space.exits) + std::ssize(space.doors)) /
           256;
}

/// The land at a far destination may have to be made.
Work work_of_aiming(const Place& from, Vec to) {
    constexpr Length land_at_hand = 256 * metre;
    return within(from.position, to, land_at_hand) ? 0 : 150;
}

template <typename... Kinds>
bool is_any_of(const Action& action) {
    return (std::holds_alternative<Kinds>(action) || ...);
}

/// For an action after which a whole list is sent.
std::optional<Work> work_of_dealing(const World& world, const Character& character, const Action& action) {
    const Work pack = std::ssize(character.pack);
    if (is_any_of<action::Recipes, action::Craft, action::Interact>(action)) {
        return 5 + pack + work_of_fixtures(world, character.place) + 2 * std::ssize(world.catalog->economy->recipes);
    }
    if (is_any_of<action::Offer, action::Accept, action::OpenBag, action::Stow, action::Unstow>(action)) {
        Work held = 0;
        for (const Stack& stack : character.pack) {
            held += std::ssize(stack.contents);
        }
        return 5 + 2 * (pack + held);
    }
    if (!is_any_of<action::Talk, action::Choose, action::Wares, action::Buy, action::Sell, action::BuyBack,
                   action::Bank, action::BankDeposit, action::BankWithdrawal>(action)) {
        return std::nullopt;
    }
    Work wares = 0;
    for (const Body* body : world.entities.near(character.place, dealing_range)) {
        if (keeps_a_shop(world, *body)) {
            wares =
                std::max(wares, std::ssize(world.catalog->economy->shop_of(Entities::as<Npc>(*body)->mobile)->sells));
        }
    }
    return 5 + bodies_around(world, character.place, dealing_range) / 4 + pack + wares +
           2 * std::ssize(stored_in(character, bank_storage));
}

} // namespace

Work work_of_text(std::size_t bytes) {
    return static_cast<Work>(bytes / 32);
}

Work work_of_names(std::size_t count) {
    return static_cast<Work>(count / 4);
}

Work work_of_sight(const World& world, const Place& place) {
    return 2 + bodies_around(world, place, sight_range) / 3 + work_of_fixtures(world, place);
}

Work work_of_ways(const World& world, const Place& place) {
    return 60 + 4 * work_of_fixtures(world, place);
}

Work work_of_look(const World& world, const Place& place) {
    return 20 + 2 * work_of_sight(world, place) + 2 * work_of_ways(world, place);
}

Work work_of_intent(const World& world, const Intent& intent) {
    constexpr Length earshot = 32 * metre;
    constexpr Length close_by = 4 * metre;
    const Action& action = intent.action;
    const auto* character = world.entities.find<Character>(intent.character);
    if (character == nullptr || std::holds_alternative<action::Steer>(action) ||
        std::holds_alternative<action::Stop>(action)) {
        return 0;
    }
    if (std::holds_alternative<action::Flee>(action)) {
        return 200;
    }
    if (const auto* move = std::get_if<action::Move>(&action)) {
        return work_of_aiming(character->place, move->to);
    }
    if (const auto* walk = std::get_if<action::Walk>(&action); walk != nullptr && walk->target == EntityId::none) {
        return work_of_aiming(character->place, walk->to.position);
    }
    if (const auto* say = std::get_if<action::Say>(&action)) {
        return 2 + work_of_text(say->text.size()) + bodies_around(world, character->place, earshot) / 2;
    }
    if (std::holds_alternative<action::Emote>(action)) {
        return 4 + bodies_around(world, character->place, earshot) / 2;
    }
    if (const std::optional<Work> work = work_of_dealing(world, *character, action)) {
        return *work;
    }
    if (const auto* call = std::get_if<action::Call>(&action); call != nullptr && call->data) {
        return 3 + 4 * work_of_text(call->data->text.size()) + work_of_names(character->pack.size());
    }
    if (std::holds_alternative<action::Reclaim>(action)) {
        return 3 + std::ssize(stored_in(*character, lost_and_found)) * (1 + work_of_names(character->pack.size()));
    }
    if (is_any_of<action::Party, action::Tell, action::TellBack>(action)) {
        return 2 + work_of_names(world.players.size());
    }
    return 3 + bodies_around(world, character->place, close_by) / 8 + work_of_names(character->pack.size()) +
           work_of_fixtures(world, character->place);
}

} // namespace wildkeep::commands
