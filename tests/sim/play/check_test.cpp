// What `check` says of dialogues, quests, shops and recipes.
#include "sim/play/market.hpp"
#include "support/diagnostics.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

document::Diagnostics diagnostics_of(const SourceFiles& changes) {
    return content::load_world(yard_world(market(changes))).diagnostics;
}

} // namespace

TEST_CASE("check finds a dialogue's dead ends, unreachable nodes and broken links") {
    const auto [second, part] = GENERATE(table<std::string_view, std::string_view>({
        {"{ id: b, text: B }", "warning: the node \"b\" is a dead end: it has no choice;"},
        {"{ id: b, text: B, choices: [{ text: x, when: { level: 2 } }] }", "no choice without a condition"},
        {"{ id: b, text: B, choices: [{ text: x, next: b }] }", "no choices lead from it to the end"},
        {"{ id: b, text: B, choices: [{ text: x, next: bb }] }", "error: unknown node \"bb\"; did you mean"},
        {"{ id: b, text: B, end: true, when: { level: 2 } }", "is not in \"start\""},
        {"{ id: b, text: B, end: true, choices: [{ text: x, when: { quests: [{ quest: moles, stage: hunts }] } }] }",
         "has no stage \"hunts\"; did you mean"},
        {"{ id: b, text: B, choices: [{ text: x, actions: { reveal: [ring] } }] }", "unknown reward_only item spawn"},
    }));
    const std::string head = "dialogue:\n- id: d\n  npcs: [clerk]\n  nodes:\n  - { id: a, text: A, choices: [{ text: "
                             "x, next: b }, { text: y }] }\n  - ";
    check_only(diagnostics_of({{"dialogues/a.yaml", head + std::string{second}}}), "dialogues/a.yaml:6", part);
    check_only(diagnostics_of({{"dialogues/a.yaml", head + "{ id: b, text: B, end: true }\n  - { id: c, text: C }"}}),
               "dialogues/a.yaml:7: warning", "\"c\" is unreachable");
}

TEST_CASE("check names each mistake in a quest, a shop or a recipe") {
    const auto [file, text, part] = GENERATE(table<std::string, std::string, std::string_view>({
        {"quests/b.toml", "quest = [{ id = 'q', giver = 'clerc' }]", "unknown mobile \"clerc\""},
        {"quests/b.toml", "quest = [{ id = 'q', requires.quests = ['q'] }]", "leads into a loop"},
        {"quests/b.toml", "quest = [{ id = 'q', giver = 'clerk', repeat_minutes = 0 }]", "free without end"},
        {"quests/b.toml",
         "quest = [{ id = 'q', repeat_minutes = 0, stages = [{ id = 's', objectives = [{ reach = 'field' }] }] }]",
         "free without end"},
        {"quests/b.toml", "quest = [{ id = 'q', thanks = 'Well done, {Player}.' }]", "write {player}"},
        {"quests/b.toml", "quest = [{ id = 'q', stages = [{ id = 's', objectives = [{ count = 2 }] }] }]",
         "exactly one of"},
        {"quests/b.toml", "quest = [{ id = 'q', stages = [{ id = 's', objectives = [{ reach = 'strongrom' }] }] }]",
         "did you mean \"strongroom\""},
        {"quests/b.toml", "quest = [{ id = 'q', stages = [{ id = 's', objectives = [{ kill = 'clerk' }] }] }]",
         "no player can kill it"},
        {"shops/b.toml", "shop = [{ id = 's', npcs = ['ogre'], sells = ['lamp'] }]", "needs a \"price\""},
        {"shops/b.toml", "shop = [{ id = 's', npcs = ['clerk'] }]", "already keeps the shop"},
        {"recipes/b.toml", "recipe = [{ id = 'r', ingredients = [], makes = ['lamp'] }]", "at least one item"},
        {"recipes/b.toml", "recipe = [{ id = 'r', ingredients = ['key'], makes = ['lamp'], station = 'forge' }]",
         "no station \"forge\""},
    }));
    check_only(diagnostics_of({{file, text}}), file + ":1", part);
}

TEST_CASE("check warns of a loop that makes money from nothing, and of no other") {
    const auto with_recipes = [](std::string_view list) {
        return diagnostics_of({{"recipes/a.toml", fmt::format("recipe = [{}]", list)}});
    };
    CHECK(
        with_recipes(
            "{ id = 'r', ingredients = [{ item = 'pear', quantity = 2 }], makes = [{ item = 'bone', quantity = 3 }] }")
            .empty());
    check_only(with_recipes("{ id = 'r', ingredients = ['pear'], makes = ['key'] }, { id = 's', ingredients = ['key', "
                            "'pear'], makes = ['ring'] }"),
               "shops/a.toml:6: warning",
               "make \"gold\" from nothing: buy pear at stall for 3, then craft r, then craft s, then sell ring at "
               "stall for 7");
    CHECK_THAT(
        describe_all(with_recipes("{ id = 'r', ingredients = ['bag'], makes = ['ring', 'bone', { item = 'gold' }] }")),
        mentions("from nothing"));
    check_only(with_recipes("{ id = 'r', ingredients = ['lamp'], makes = ['key'] }, { id = 's', ingredients = ['key'], "
                            "makes = [{ item = 'lamp', quantity = 2 }] }"),
               "recipes/a.toml:1: warning", "from nothing");
    check_only(diagnostics_of(
                   {{"shops/b.toml", "shop = [{ id = 's', npcs = ['ogre'], buys = [{ item = 'pear', price = 4 }] }]"}}),
               "shops/b.toml:1: warning", "buy pear at stall for 3, then sell pear at s for 4");
}
