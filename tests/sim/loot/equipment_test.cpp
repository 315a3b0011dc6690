#include "sim/loot/armoury.hpp"

namespace wildkeep::test {
namespace {

std::string worn_names(Game& game, const Client& client) {
    std::string names;
    for (const Stack* stack : worn_by(*game.world().catalog, game.character(client))) {
        names += fmt::format("{} ", stack->item);
    }
    return names;
}

Client& dressed(Game& game) {
    Client& admin = game.join("admin");
    for (const char* line : {".give mail", ".give axe", "wear mail", "wield axe"}) {
        game.command(admin, line);
    }
    return admin;
}

TEST_CASE("what is worn counts, one item to a slot") {
    Game game{armoury()};
    Client& admin = dressed(game);
    game.command(admin, ".give maul");
    CHECK(stats_of(*game.world().catalog, game.character(admin)).damage(4) == 7);
    CHECK(game.command(admin, "equip maul") == "You equip Maul in place of Axe.");
    CHECK(game.command(admin, "equipment") == "You have equipped:\n  Maul: +3 damage, +50% damage\n"
                                              "  Mail: +20 armour, +5 poise, +10 health\n"
                                              "Health 50 of 60, armour 20, poise 5, damage 11 to 11.");
    CHECK_THAT(game.command(admin, "inventory"), mentions("Maul (equipped)") && !mentions("Axe (equipped)"));
    CHECK(game.command(admin, "unequip mail") == "You take off Mail.");
    CHECK(stats_of(*game.world().catalog, game.character(admin)).armour == 0);
    CHECK(game.character(admin).max_health == 50);
}

TEST_CASE("equipping is refused for what has no slot or is not carried, and picks the spare of two alike") {
    Game game{armoury()};
    Client& admin = dressed(game);
    game.command(admin, ".give pear");
    CHECK(game->command(admin, "equip pear").text == "Pear cannot be equipped.");
    CHECK(game->command(admin, "unequip pear").text == "Pear is not equipped.");
    CHECK(game->command(admin, "equip maul").code == "not_found");
    CHECK(game.command(admin, "equip axe") == "Axe is already equipped.");
    game.command(admin, ".give axe");
    CHECK(game.command(admin, "equip axe") == "You equip Axe in place of Axe.");
    game.command(admin, "unequip axe");
    CHECK(worn_names(game, admin) == "mail ");
}

TEST_CASE("an item that leaves the pack is taken off, and comes back unworn") {
    Game game{armoury()};
    Client& admin = dressed(game);
    game.command(admin, ".give barrel");
    game.command(admin, "drop barrel");
    const auto [away, back] = GENERATE(table<std::string, std::string>(
        {{"drop mail", "get mail"}, {"put mail", "loot mail"}, {".take mail", ".give mail"}}));
    game.command(admin, away);
    CHECK(game.character(admin).max_health == 50);
    game.command(admin, back);
    CHECK(worn_names(game, admin) == "axe ");
}

TEST_CASE("an item that is given away is taken off, and its new owner does not wear it") {
    Game game{armoury()};
    Client& admin = dressed(game);
    const Client& bob = game.join("bob");
    game.command(admin, "give mail to bob");
    CHECK(game.character(admin).max_health == 50);
    CHECK(game.character(bob).pack.size() == 1);
    CHECK(worn_names(game, bob).empty());
}

TEST_CASE("equipment is still worn after a crash") {
    Game game{armoury()};
    dressed(game);
    game.restart(Headless::Stop::crash);
    const Client& admin = game.join("admin");
    CHECK(worn_names(game, admin) == "axe mail ");
    CHECK(game.character(admin).max_health == 60);
}

TEST_CASE("a reload that changes equipment is followed") {
    Game game{armoury()};
    const Client& admin = dressed(game);
    const auto reload_with = [&](std::string_view from, std::string_view to) {
        game.reload({{"items/armoury.toml", replaced(std::string{armoury_items}, from, to)}});
    };
    SECTION("new bonuses") {
        reload_with("armour = 20, poise = 5, health = 10", "armour = 1, health = -45");
        CHECK(stats_of(*game.world().catalog, game.character(admin)).armour == 1);
        CHECK(game.character(admin).health == 5);
    }
    SECTION("no slot") {
        reload_with("slot = \"body\",", "");
        CHECK(worn_names(game, admin) == "axe ");
        CHECK(has_heard(admin, "You can no longer wear Mail"));
    }
    SECTION("two in one slot") {
        reload_with("\"body\"", "\"weapon\"");
        CHECK(worn_names(game, admin) == "mail ");
    }
    SECTION("a new id") {
        reload_with("id = \"mail\",", "id = 'hauberk', renamed_from = 'mail',");
        CHECK(worn_names(game, admin) == "axe hauberk ");
        CHECK(game.character(admin).max_health == 60);
    }
    SECTION("gone, and back") {
        reload_with("id = \"mail\"", "id = 'other'");
        CHECK(game.character(admin).max_health == 50);
        reload_with("Mail", "Mail");
        CHECK(game.character(admin).max_health == 60);
    }
}

TEST_CASE("a weapon's bonus is in the blow, and an item's ability can be cast only while it is worn") {
    Game game{armoury({{"items/wand.toml", "slot = 'offhand'\nabilities = ['jab']"},
                       {"abilities/a.toml",
                        "[[ability]]\nid = 'jab'\nrange = 2\ndamage = 1\ntimeline = [{ tick = 0, strike = true }]"}})};
    Client& admin = dressed(game);
    game.command(admin, ".give wand");
    const EntityId ogre = game.spawn(admin, "ogre");
    game.ok(admin, targeted("attack", ogre));
    game->run(Ticks{5});
    CHECK(game.world().entities.find<Npc>(ogre)->health == 1000 - 7);
    CHECK_FALSE(game->command(admin, "cast jab").ok);
    game.command(admin, "equip wand");
    game->run(Ticks{30});
    CHECK(game->command(admin, "cast jab").ok);
}

} // namespace
} // namespace wildkeep::test
