// The test world with a clerk who gives quests, keeps a shop and is a banker.
#pragma once

#include "support/game.hpp"
#include "wildkeep/world/quests.hpp"
#include "wildkeep/world/storages.hpp"

namespace wildkeep::test {

inline constexpr std::string_view market_quests = R"(
[[quest]]
id = "moles"
name = "Moles"
giver = "clerk"
reward = { give = ["sword"] }
stages = [
  { id = "hunt", objectives = [{ kill = "mole", count = 2 }] },
  { id = "fetch", objectives = [{ collect = "pear", count = 3 }, { reach = "strongroom" }] },
]
)";

inline constexpr std::string_view market_shop = R"(
[[shop]]
id = "stall"
npcs = ["clerk"]
sells = [{ item = "pear", price = 3, stock = 5, restock_minutes = 1 }, "bag"]
buys = [{ item = "bone", price = 2 }, { item = "ring", price = 7 }]
buys_all = true
)";

inline SourceFiles market(SourceFiles changes = {}) {
    changes.emplace("quests/a.toml", market_quests);
    changes.emplace("shops/a.toml", market_shop);
    changes.emplace("mobiles/clerk.toml", "name = 'Clerk'\nfriendly = true\nbanker = true\nspeed = 0.1");
    changes.emplace("items/bag.toml", "name = 'Bag'\nmax_items = 2\nbuy_price = 9\nsell_price = 4");
    return changes;
}

/// A game in that world, in which ada stands by the clerk.
struct Market {
    explicit Market(const SourceFiles& changes = {}, HostOptions options = {})
        : game(market(changes), std::move(options)), ada(&game.join("ada")) {
        game.spawn(*ada, "clerk");
    }

    std::string type(std::string_view text) { return game.command(*ada, text); }
    std::string refusal(std::string_view text) { return describe(game->command(*ada, text)); }
    const Character& self() { return game.character(*ada); }
    void reload(const SourceFiles& changes) { game.reload(changes); }

    void crash() {
        game.restart(Headless::Stop::crash);
        ada = &game.join("ada");
    }

    /// The request for the choice with that text.
    static std::string choice(const Client& client, std::string_view part) {
        const auto found = std::ranges::find_if(client.choices, [&](const auto& text) { return text.contains(part); });
        REQUIRE(found != client.choices.end());
        return fmt::format(R"({{"op": "choose", "choice": {}, "offer": {}}})", found - client.choices.begin() + 1,
                           client.dialogue_offer);
    }

    void choose(std::string_view part) { game.ok(*ada, choice(*ada, part)); }

    void take_quest(Client& client, std::string_view name) {
        game.command(client, "talk clerk");
        game.ok(client, choice(client, name));
        game.ok(client, choice(client, "I will"));
    }

    void kill_mole(Client& client) {
        const EntityId mole = game.spawn(*ada, "mole");
        game.ok(client, targeted("attack", mole));
        REQUIRE(game->run_until([&] { return game.world().entities.find(mole) == nullptr; }, 20s));
    }

    std::string_view status(std::string_view quest) {
        return name_of(status_of(game.world(), self(), *game.world().catalog->story->quests.find(quest)));
    }

    std::int64_t stored(std::string_view storage, std::string_view item) {
        std::int64_t quantity = 0;
        for (const Stack& stack : stored_in(self(), storage)) {
            quantity += stack.item.text() == item ? stack.quantity : 0;
        }
        return quantity;
    }

    Game game;
    Client* ada;
};

} // namespace wildkeep::test
