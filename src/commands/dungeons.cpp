// Players' commands for parties, and those of staff for spawners and instances.
#include "wildkeep/catalog/dungeons.hpp"

#include "commands/groups.hpp"
#include "wildkeep/catalog/phrases/dungeon.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/parties.hpp"

#include <algorithm>

namespace wildkeep::commands {

namespace {

using PartyVerb = action::Party::Verb;

auto party_command(PartyVerb verb) {
    return [verb](Call& call) -> Result<Effect> {
        return call.intent(action::Party{.verb = verb, .name = std::string{call.arguments.word(0)}});
    };
}

std::string describe_party(const World& world, EntityId character) {
    const Catalog& catalog = *world.catalog;
    std::vector<std::string> lines;
    if (const Party* party = party_of(world, character)) {
        const auto leader = std::ranges::find_if(party->members, [&](const PartyMember& member) {
            return world.entities.find(member.character) != nullptr;
        });
        lines.push_back(phrase(catalog, {dungeon_phrases, "party_members"}, leader->name));
        for (const PartyMember& member : party->members) {
            const auto* here = world.entities.find<Character>(member.character);
            lines.push_back(here != nullptr
                                ? phrase(catalog, {dungeon_phrases, "party_member_here"}, member.name, here->health,
                                         here->max_health, world.definition(here->place.space).name)
                                : phrase(catalog, {dungeon_phrases, "party_member_away"}, member.name));
        }
    } else {
        lines.push_back(phrase(catalog, {dungeon_phrases, "party_none"}));
    }
    for (const Character* inviter : inviters_of(world, character)) {
        lines.push_back(phrase(catalog, {dungeon_phrases, "party_inviters"}, inviter->name));
    }
    return join_lines(std::move(lines));
}

Result<Effect> show_party(Call& call) {
    if (!call.arguments.has(0)) {
        return describe_party(call.world, call.caller.character);
    }
    const std::optional<PartyVerb> verb = enum_named<PartyVerb>(lower_case(call.arguments.word(0)));
    if (!verb) {
        return fail(Code::bad_request, "VERB must be one of {}.", fmt::join(enum_names<PartyVerb>, ", "));
    }
    return call.intent(action::Party{.verb = *verb, .name = std::string{call.arguments.word(1)}});
}

std::int64_t seconds_until(const World& world, Tick due) {
    return std::chrono::ceil<std::chrono::seconds>(std::max(Ticks{}, due - world.now())).count();
}

std::string spawner_status(const World& world, const Spawner& spawner, const SpawnerState& state) {
    if (state.phase == SpawnerState::Phase::active) {
        return fmt::format("{} alive, {} to come", state.members.size(), state.owed.size());
    }
    if (state.phase == SpawnerState::Phase::beaten) {
        return spawner.respawn > Ticks{}
                   ? fmt::format("beaten, back in {} s", seconds_until(world, state.beaten_at + spawner.respawn))
                   : "beaten";
    }
    switch (spawner.trigger.kind) {
    case Trigger::Kind::enter:
        return fmt::format("waits for a player to enter {}", spawner.trigger.subject);
    case Trigger::Kind::cleared:
        return fmt::format("waits for {} to be cleared", spawner.trigger.subject);
    case Trigger::Kind::defeated:
        return fmt::format("waits for {} to be defeated", spawner.trigger.subject);
    default:
        return "waits to be triggered";
    }
}

/// A space that an argument names, or else the caller's.
Result<ContentId> live_space_argument(const Call& call, std::size_t index) {
    if (!call.arguments.has(index) && call.caller.character != EntityId::none) {
        return call.character().place.space;
    }
    const std::string_view word = call.arguments.word(index);
    const ContentId space = ContentId::find(word);
    if (word.empty()) {
        return fail(Code::bad_request, "Name a SPACE: a map, a building or an instance.");
    }
    if (call.world.catalog->dungeons->instanced.find(space) != nullptr) {
        return fail(Code::bad_request, "{} is a dungeon. Name one of its instances, which .instances lists.", space);
    }
    if (!call.world.spaces.contains(space)) {
        return fail(Code::not_found, "There is no map, building or instance \"{}\"{}", word,
                    call.world.catalog->spaces.suggestion(word));
    }
    return space;
}

Result<Effect> list_spawners(Call& call) {
    const ContentId space = TRY(live_space_argument(call, 0));
    const World& world = call.world;
    const Instance* instance = find_instance(world, space);
    std::vector<std::string> lines;
    for (const EncounterRoom& room : world.catalog->dungeons->encounter_rooms) {
        const EncounterRoomState* state = find_encounter_room_state(world, {space, room.id});
        for (std::size_t i = 0; state != nullptr && i < room.spawners.size(); ++i) {
            const Spawner& spawner = room.spawners[i];
            const ContentId of_area = instance != nullptr ? instance->encounter : room.context.encounter;
            const ContentId encounter = spawner.encounter ? spawner.encounter : of_area;
            lines.push_back(fmt::format(
                "{}: {}; {}{}", spawner.full_id, spawner_status(world, spawner, state->spawners[i]),
                encounter ? fmt::format("encounter {}", encounter) : "no encounter",
                room.room ? fmt::format("; {}{}", room.room->name, state->cleared ? " (cleared)" : "") : ""));
        }
    }
    return lines.empty() ? fmt::format("There are no spawners in {}.", space) : join_lines(std::move(lines));
}

Result<Effect> show_spawn_statistics(Call& call) {
    const Dungeons& dungeons = *call.world.dungeons;
    const std::string filter = lower_case(call.arguments.word(0));
    std::vector<std::string> lines{""};
    std::int64_t total = 0;
    for (const auto& [id, tally] : dungeons.tallies) {
        std::int64_t spawned = 0;
        std::vector<std::string> kinds;
        for (const auto& [mobile, count] : tally.spawned) {
            spawned += count;
            kinds.push_back(fmt::format("{} {}", count, mobile));
        }
        total += spawned;
        std::string line =
            fmt::format("{}: triggered {}, spawned {} ({}), unfiltered {}, no footing {}", id, tally.triggered, spawned,
                        fmt::join(kinds, ", "), tally.unfiltered, tally.failed);
        if (lower_case(line).contains(filter)) {
            lines.push_back(std::move(line));
        }
    }
    lines.front() =
        fmt::format("Since start-up spawners have made {} enemies. The cap of {} a tick held some back in {} "
                    "ticks.",
                    total, call.world.catalog->dungeons->rules.spawns_per_tick, dungeons.capped_ticks);
    return join_lines(std::move(lines));
}

std::string describe_owner(const World& world, const Instance& instance) {
    if (const auto party = world.tables.parties.find(instance.party); party != world.tables.parties.end()) {
        return fmt::format("the party of {}", party->second.members.front().name);
    }
    if (const auto* player = world.entities.find<Character>(instance.player)) {
        return player->name;
    }
    return fmt::format("character {}", std::to_underlying(instance.player));
}

Result<Effect> list_instances(Call& call) {
    const World& world = call.world;
    const DungeonRules& rules = world.catalog->dungeons->rules;
    const std::string filter = lower_case(call.arguments.word(0));
    std::vector<std::string> lines{
        fmt::format("{} of at most {} instances.", world.tables.instances.size(), rules.max_instances)};
    for (const auto& [id, instance] : world.tables.instances) {
        std::string line = fmt::format(
            "{}: for {}; level {}; {} of {} cleared; {}", id, describe_owner(world, instance), instance.level,
            std::ranges::count(instance.encounter_rooms, true, &EncounterRoomState::cleared),
            instance.encounter_rooms.size(),
            instance.empty_since
                ? fmt::format("empty, closes in {} s", seconds_until(world, *instance.empty_since + rules.linger))
                : fmt::format("{} inside", instance.visitors.size()));
        if (lower_case(line).contains(filter)) {
            lines.push_back(std::move(line));
        }
    }
    return join_lines(std::move(lines));
}

Result<Effect> trigger_spawner(Call& call) {
    const ContentId space = TRY(live_space_argument(call, 1));
    return order::TriggerSpawner{space, std::string{call.arguments.word(0)}};
}

Result<Effect> enter_dungeon(Call& call) {
    constexpr std::int64_t highest_area_level = 1'000'000;
    const DungeonDefinitions& dungeons = *call.world.catalog->dungeons;
    const Arguments& arguments = call.arguments;
    if (const Instance* instance = find_instance(call.world, ContentId::find(arguments.word(0)))) {
        return order::Teleport{call.caller.character, call.world.definition(instance->id).entrance};
    }
    const Dungeon* dungeon = TRY(look_up(dungeons.instanced, "dungeon or instance", arguments.word(0)));
    const std::int64_t level = TRY(arguments.has(1) ? arguments.integer(1, 1, highest_area_level) : 0);
    order::EnterDungeon enter{call.caller.character, dungeon->id, static_cast<std::int32_t>(level), {}};
    if (!arguments.has(2)) {
        return enter;
    }
    const Encounter* encounter = TRY(look_up(dungeons.encounters, "encounter", arguments.word(2)));
    enter.encounter = encounter->id;
    return enter;
}

Result<Effect> close_named_instance(Call& call) {
    const ContentId space = TRY(live_space_argument(call, 0));
    if (const Instance* instance = find_instance(call.world, space)) {
        for (const EntityId visitor : instance->visitors) {
            TRY(call.table.roster.check_rank(call.caller, visitor));
        }
    }
    return order::CloseInstance{space, call.caller.name};
}

} // namespace

Result<const SpaceDefinition*> space_named(const World& world, std::string_view id) {
    if (const Instance* instance = find_instance(world, ContentId::find(id))) {
        return &world.definition(instance->id);
    }
    return look_up(world.catalog->spaces, "map or building", id);
}

void add_dungeon_commands(Table& table) {
    table.add({"party", "[VERB] [PLAYER]", Role::player, Needs::character,
               "Shows your party. VERB is invite, join, decline, leave or kick.", show_party});
    table.add({"invite", "PLAYER", Role::player, Needs::character, "Invites a player to your party.",
               party_command(PartyVerb::invite)});
    table.add({"join", "[PLAYER]", Role::player, Needs::character, "Accepts an invitation to a party.",
               party_command(PartyVerb::join)});
    table.add({".spawners", "[SPACE]", Role::builder, Needs::nothing, "Lists the spawners of a space, and their state.",
               list_spawners});
    table.add({".spawnstats", "[FILTER]", Role::builder, Needs::nothing,
               "Shows what spawners have made since start-up.", show_spawn_statistics});
    table.add(
        {".instances", "[FILTER]", Role::builder, Needs::nothing, "Lists the dungeon instances.", list_instances});
    table.add({".trigger", "SPAWNER [SPACE]", Role::gm, Needs::nothing, "Sets off a spawner.", trigger_spawner});
    table.add({".dungeon", "DUNGEON [LEVEL] [ENCOUNTER]", Role::gm, Needs::character,
               "Takes you into your instance of a dungeon, or into an instance by its id.", enter_dungeon});
    table.add({".close_instance", "[SPACE]", Role::gm, Needs::nothing,
               "Closes an instance, and sends its players to its door.", close_named_instance});
}

} // namespace wildkeep::commands
