#include "simulation/players.hpp"

#include "support/crypt.hpp"
#include "wildkeep/core/overloaded.hpp"

namespace wildkeep::test {

namespace {

template <typename Range>
const auto& one_of(Random& random, const Range& range) {
    return *std::next(range.begin(), static_cast<std::ptrdiff_t>(random.below(range.size())));
}

std::string typed(std::string_view text) {
    return fmt::format(R"({{"op": "command", "text": "{}"}})", text);
}

std::uint64_t any_in_view(Random& random, const Client& client, std::string_view kind) {
    std::vector<EntityId> ids;
    for (const auto& [id, sighting] : client.seen) {
        if (sighting.kind == kind) {
            ids.push_back(id);
        }
    }
    return ids.empty() ? 1 : std::to_underlying(one_of(random, ids));
}

std::string choose_item_request(Random& random, const Client& client) {
    constexpr std::array commands{"open chest",        "loot gold",   "loot 1 bone",  "put 1 gold",  "put pear",
                                  "harvest",           "hire porter", ".give plum 5", ".give chest", ".give mail",
                                  ".tp 5.5 5.5 field", "put 1 gold",  "put plum",     "reclaim all", "gamble"};
    if (random.below(3) == 0) {
        return typed(one_of(random, commands));
    }
    if (random.below(2) == 0 && !client.pack.empty()) {
        const std::uint64_t item = std::to_underlying(one_of(random, client.pack).id);
        const char* op = one_of(random, std::array{"drop", "drop", "give", "equip", "unequip"});
        const bool gives = std::string_view{op} == "give";
        return fmt::format(R"({{"op": "{}", "item": {}{}}})", op, item,
                           gives ? fmt::format(R"(, "target": {})", any_in_view(random, client, "player")) : "");
    }
    return random.below(3) == 0 ? R"({"op": "pickup"})" : random_request(random, client);
}

} // namespace

std::string choose_request(Random& random, const Client& client) {
    const auto cast = [&] {
        const std::string_view ability = one_of(random, war_abilities);
        return fmt::format(R"({{"op": "cast", "ability": "{}", "target": {}}})", ability,
                           any_in_view(random, client, "npc"));
    };
    // The chute leads to the guards.
    if (client.space.contains('#') && random.below(2) == 0) {
        return random.below(4) == 0 ? typed("go chute") : cast();
    }
    switch (random.below(14)) {
    case 0:
        return cast();
    case 1:
    case 2:
        return typed(random.below(8) == 0 ? "party kick bob" : fmt::format("invite {}", one_of(random, player_names)));
    case 3:
        return typed(random.below(5) == 0 ? "party leave" : "join");
    case 4:
        return typed(one_of(random, std::array{"enter", "enter", ".dungeon crypt", ".dungeon crypt", "exit"}));
    default:
        return choose_item_request(random, client);
    }
}

std::string choose_rule_request(Random& random, const Client& client) {
    if (random.below(8) == 0) {
        return fmt::format(R"({{"op": "cast", "ability": "sting", "target": {}}})", any_in_view(random, client, "npc"));
    }
    return typed(one_of(random, std::array{"shift", "shift", "shift", "contend", "contend", "pray", "pray",
                                           "cast shelter", ".give tonic", "use tonic"}));
}

bool must_last(std::string_view request) {
    return std::ranges::none_of(std::array{"move\"", "steer", "inventory", "look", "cast"},
                                [&](std::string_view word) { return request.contains(word); });
}

std::string choose_dungeon_command(Random& random, const World& world) {
    if (world.tables.instances.empty()) {
        return ".instances";
    }
    const Instance& instance = one_of(random, world.tables.instances).second;
    const auto* verb = one_of(random, std::array{".close_instance", ".trigger keeper", ".trigger guards"});
    return fmt::format("{} {}", verb, instance.id);
}

std::string_view name_of_note(const Event& event) {
    return std::visit(Overloaded{[](const event::CastBegan&) { return "casts"; },
                                 [](const event::Absorbed&) { return "absorbed blows"; },
                                 [](const event::PlayerDied&) { return "deaths"; },
                                 [](const event::ScriptFailed&) { return "script errors"; },
                                 [](const event::RoomCleared&) { return "cleared rooms"; },
                                 [](const event::EnteredDungeon& entered) {
                                     return entered.is_new ? "new instances" : "entries to old instances";
                                 },
                                 [](const auto&) { return ""; }},
                      event);
}

void count_states(const World& world, std::map<std::string, std::int64_t>& counts) {
    for (const auto& [id, instance] : world.tables.instances) {
        counts["ticks with a party inside"] += instance.visitors.size() > 1 ? 1 : 0;
    }
    world.entities.for_each<Character>([&](const Character& character) {
        counts["ticks with gear on"] += std::ranges::any_of(character.pack, &Stack::worn) ? 1 : 0;
    });
}

} // namespace wildkeep::test
