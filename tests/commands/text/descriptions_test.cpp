#include "commands/text/typing.hpp"
#include "wildkeep/catalog/scenery.hpp"
#include "wildkeep/views/locale.hpp"
#include "wildkeep/views/surroundings.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// A game whose strongroom has the description, with an administrator in it.
struct Described {
    explicit Described(std::string_view description, std::string_view world = "")
        : game{{strongroom_as(description), world_with(world)}}, admin(&enter("admin")) {}

    Client& enter(const std::string& name) {
        Client& client = game.join(name);
        game.teleport(client, 3.5, 11.5);
        return client;
    }

    Prose prose(const Client& viewer, SkyState sky_state = {}) {
        const Character& character = game.character(viewer);
        return description_for(game.world(), character, locale_at(game.world(), character.place).texts, sky_state);
    }

    std::string text(SkyState sky_state = {}) { return prose(*admin, sky_state).text(); }

    std::string look_after(std::string_view command) {
        game.command(*admin, command);
        return game.command(*admin, "look");
    }

    Game game;
    Client* admin;
};

} // namespace

TEST_CASE("a look follows the time, the season, the weather and the mood") {
    Described room{"{ base: Base., time_variants: { night: Dark. }, season_variants: { winter: Icy. }, "
                   "weather_effects: { rain: Wet. }, mood: grim }",
                   "[moods]\ngrim = 'Grim.'"};
    CHECK_THAT(room.look_after(".weather clear"), mentions("\nBase. Grim. It is morning. The sky is clear.\n"));
    CHECK_THAT(room.look_after(".time night"), mentions("\nBase. Dark. Grim. The sky is clear.\n"));
    CHECK_THAT(room.look_after(".season winter"), mentions("\nBase. Dark. Icy. Grim. The sky"));
    CHECK_THAT(room.look_after(".weather rain"), mentions("\nBase. Dark. Icy. Wet. Grim.\n"));
}

TEST_CASE("a variant that replaces takes the place of the base, and the season's wins") {
    const auto [modes, both, time_only] = GENERATE(table<std::string, std::string, std::string>({
        {"time_mode: replace", "Dark. Icy.", "Dark."},
        {"season_mode: replace", "Icy. Dark.", "Base. Dark."},
        {"time_mode: replace, season_mode: replace", "Icy.", "Dark."},
    }));
    Described room{"{ base: Base., time_variants: { night: Dark. }, season_variants: { winter: Icy. }, " + modes +
                   " }"};
    CHECK(room.text({TimeOfDay::night, Season::winter}) == both);
    CHECK(room.text({TimeOfDay::night, Season::summer}) == time_only);
    CHECK(room.text({TimeOfDay::noon, Season::summer}) == "Base.");
}

TEST_CASE("a viewer's details are shown to that viewer alone, and follow what changes") {
    const auto [conditions, command] = GENERATE(table<std::string, std::string>({
        {"viewer_level: { min: 5, max: 9 }", ".level admin 5"},
        {"viewer_tags: guild", ".tag admin guild.thieves"},
        {"viewer_props: { race: [elf, dwarf] }", ".prop admin race dwarf"},
        {"viewer_props: { luck: 2.0 }", ".prop admin luck 2"},
        {"viewer_items: [lamp]", ".give lamp"},
    }));
    Described room{"{ base: Base., conditional_details: [{ text: Secret., conditions: { " + conditions + " } }] }"};
    const Client& other = room.enter("other");
    CHECK(room.text() == "Base.");
    room.game.command(*room.admin, command);
    for (int i = 0; i < 2; ++i) {
        CHECK(room.text() == "Base. Secret.");
        CHECK(room.prose(other).text() == "Base.");
    }
}

TEST_CASE("a detail may need company and a certain sky") {
    Described room{
        "{ conditional_details: [{ text: Crowded., conditions: { player_count: { min: 2 }, season: [winter] } }] }"};
    const SkyState winter{.season = Season::winter};
    room.game.join("outside");
    CHECK(room.text(winter).empty());
    room.enter("inside");
    CHECK(room.text(winter) == "Crowded.");
    CHECK(room.text().empty());
}

TEST_CASE("random details vary from look to look by their weights, and come from the cache") {
    Described room{"{ max_random_details: 1, random_details: [{ text: A, weight: 3 }, B, { text: C, weight: 0 }, "
                   "{ text: D, weight: 99, conditions: { viewer_level: 7 } }] }"};
    std::map<std::string, int> counts;
    for (int i = 0; i < 2000; ++i) {
        room.game->tick();
        ++counts[room.text()];
    }
    CHECK(counts.size() == 2);
    CHECK(std::abs(counts["A"] - 1500) < 78); // Four standard deviations.
    CHECK(room.game.world().catalog->scenery->cache.misses() == 2);
}

TEST_CASE("no random detail is shown twice") {
    Described room{"{ random_details: [{ text: A, weight: 1000 }, B] }"};
    CHECK(room.text() == "A B");
}

TEST_CASE("the cache stays right when it is overfull, and a reload drops it") {
    Description description;
    for (char letter = 'a'; letter < 'o'; ++letter) {
        description.conditional_details.push_back({.text = Prose{}.add({&letter, 1})});
    }
    DescriptionCache cache;
    int wrong = 0;
    for (std::uint64_t i = 0; i < 3 * DescriptionCache::capacity; ++i) {
        const DescriptionKey rendition{.conditional_details = i % (3 * DescriptionCache::capacity / 2)};
        wrong += cache.find_or_render(description, rendition) != render(description, rendition) ? 1 : 0;
    }
    CHECK(wrong == 0);
    CHECK(cache.misses() > 3 * DescriptionCache::capacity / 2);

    Described room{"Old."};
    CHECK(room.text() == "Old.");
    room.game.reload({strongroom_as("New.")});
    CHECK(room.text() == "New.");
}

TEST_CASE("colours and links become spans, and other braces and control characters do nothing") {
    Described room{R"("A {color:red|ruby} {by} the {send:look well|well}.\e[31m")"};
    CHECK(room.prose(*room.admin).spans == std::vector<Span>{{"A "},
                                                             {.text = "ruby", .color = "#e05555"},
                                                             {" {by} the "},
                                                             {.text = "well", .command = "look well"},
                                                             {". [31m"}});
}

TEST_CASE("a door's text follows its state and the time, in a look and in the list of exits") {
    Game game{
        {{"segments/yard.yaml", replaced(strongroom_as("{ exit_descriptions: { north: { base: Daylight., closed_desc: "
                                                       "Gloom. } }, features: { old safe: It is rusty. } }")
                                             .second,
                                         "key: key }",
                                         "key: key, description: { base: Oak., open_desc: Ajar., locked_desc: Barred., "
                                         "time_variants: { night: It creaks. } } }")}}};
    Client& admin = game.join("admin");
    game.teleport(admin, 3.5, 11.5);
    CHECK(game.command(admin, "look door") == "Oak.");
    CHECK_THAT(game.command(admin, "look"), mentions("\nGloom. Oak.\n"));
    game.command(admin, ".door lock");
    CHECK(game.command(admin, "exits") == "north: Gloom. Barred.");
    game.command(admin, ".door open");
    game.command(admin, ".time night");
    CHECK_THAT(game.command(admin, "look n"), mentions("Daylight. Ajar. It creaks.") && !mentions("Field"));
    CHECK(game.command(admin, "look at the safe") == "It is rusty.");
}

TEST_CASE("a client's mapper is told of the same room and ways wherever the player stands in it") {
    Described room{"Cold."};
    const auto facts = [&] { return room_facts(room.game.world(), room.game.character(*room.admin)); };
    const RoomFacts first = facts();
    REQUIRE(first.exits.size() == 1);
    room.game.teleport(*room.admin, 2.5, 12.5);
    CHECK(facts().number == first.number);
    REQUIRE(facts().exits.size() == 1);
    CHECK(facts().exits.front().abbreviation == "n");
    walk_by(room.game, *room.admin, "n");
    CHECK(facts().number == first.exits.front().leads_to);
    CHECK(facts().number != first.number);
}

TEST_CASE("a mistake in a description is reported with its line") {
    const auto [text, part] = GENERATE(table<std::string, std::string>({
        {"{ time_variants: { nigth: x } }", "did you mean \"night\"?"},
        {"{ time_mode: swap }", "replace"},
        {"{ mood: grimm, mood_descriptions: { grim: x } }", "did you mean \"grim\"?"},
        {"{ conditional_details: [{ text: x }] }", "conditions"},
        {"{ conditional_details: [{ text: x, conditions: { viewer_items: lmap } }] }", "lmap"},
        {"{ random_details: [{ text: x, weight: -1 }] }", "weight"},
        {"{ random_details: [{ text: x, conditions: { time: [] } }] }", "lists nothing"},
        {"{ random_details: [{ text: x, conditions: { viewer_level: { min: 3, max: 2 } } }] }", "is above"},
        {fmt::format("{{ random_details: [{}] }}", fmt::join(std::string(65, 'x'), ", ")), "at most 64"},
        {"'{color:mauve|x}'", "mauve"},
        {"'{color:red x'", "must have the form"},
        {"'{send:.role me admin|x}'", "a player's command"},
        {"[a, b]", "description"},
    }));
    const SourceFiles::value_type file = strongroom_as(text);
    const auto line = std::ranges::count(file.second.substr(0, file.second.find("rooms:")), '\n') + 1;
    const std::string errors = errors_with({file});
    CHECK_THAT(errors, mentions(fmt::format("segments/yard.yaml:{}:", line)));
    CHECK_THAT(errors, mentions(part));
}
