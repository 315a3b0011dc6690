// What a frame holds.
#pragma once

#include "wildkeep/catalog/calendar.hpp"
#include "wildkeep/core/quest_kinds.hpp"
#include "wildkeep/protocol/events.hpp"
#include "wildkeep/protocol/replies.hpp"
#include "wildkeep/protocol/sheet.hpp"

#include <span>

namespace wildkeep::protocol {

inline constexpr Length turn_reach = 4095;

struct Vitals {
    std::int32_t health = 0;
    std::int32_t max_health = 0;
    std::int32_t level = 0;

    static void fields(auto& self, auto&& visit) {
        visit("health", self.health, {"Of a player or an NPC. An update has these only if one has changed."});
        visit("max_health", self.max_health);
        visit("character_level", self.level);
    }
};

struct EntityUpdate {
    static constexpr Declaration about{.doc = "What may change about an entity in view.", .type = "EntityUpdate"};

    EntityId id{};
    Vec position;
    Length z = 0;
    std::int32_t level = 0;
    Vec velocity;
    Yaw yaw{};
    std::optional<Vitals> vitals;
    std::optional<std::int32_t> quantity;

    std::uint32_t handle = 0;
    /// Only its velocity has changed, and it is within `turn_reach` of where the client expects it.
    bool is_turn = false;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id, {"Which entity it is."});
        visit("x", self.position.x, {.doc = "Where it is at the frame's tick.", .unit = Unit::metres});
        visit("y", self.position.y, metres);
        visit("z", self.z, metres);
        visit("level", self.level);
        visit("vx", self.velocity.x, {.doc = "How it moves, and which way it faces.", .unit = Unit::speed});
        visit("vy", self.velocity.y, {.unit = Unit::speed});
        visit("yaw", self.yaw);
        visit("", self.vitals);
        visit("quantity", self.quantity,
              {.doc = "Of a drop, in an update only if it has changed. A resource node has 1 if it can be harvested, "
                      "and 0 if it is spent.",
               .min = 0});
    }
};

struct Worn {
    ContentId template_id;
    std::string_view display_name;

    static void fields(auto& self, auto&& visit) {
        visit("template_id", self.template_id);
        visit("display_name", self.display_name);
    }
};

/// What only some entities have. It is JSON in both encodings.
struct EntityExtras {
    enum class Stance : std::uint8_t { hostile, friendly };
    friend constexpr auto names_of(Stance /*stance*/) { return name_list({"hostile", "friendly"}); }

    EntityId owner{};
    std::optional<Tick> free_at;
    std::span<const EntityId> shared_with;
    Props props;
    std::optional<bool> locked; ///< For a container alone.
    std::vector<Worn> equipment;
    std::optional<Stance> stance;
    ContentId tier;
    std::optional<std::int32_t> hire_cost;
    EntityId employer{};
    std::vector<EffectState> effects;
    bool talks = false;

    static void fields(auto& self, auto&& visit) {
        const bool is_container = self.locked.has_value();
        visit("owner", self.owner,
              {"Of reserved loot. Until the tick `free_at`, only that player and those in `shared_with` may take it.",
               true});
        visit("free_at", self.free_at);
        visit("shared_with", self.shared_with, optional);
        visit(
            "props", self.props,
            {"Of a unique drop in your line of sight. A drop that comes into sight leaves and enters again with them.",
             true});
        visit("container", is_container, {"Of a drop that is a container. Use `open` on it, not `pickup`.", true});
        visit("locked", self.locked);
        visit("equipment", self.equipment,
              {"What an NPC wears, each with a `template_id` and a `display_name`.", true});
        visit("stance", self.stance,
              {"An NPC is hostile if it starts fights, and friendly if no player can hurt it. Most are neither."});
        visit("tier", self.tier, {"The id of an NPC's threat tier.", true});
        visit("hire_cost", self.hire_cost, {"Of an NPC that can be hired, in the world's currency."});
        visit("employer", self.employer, {"The player that a hired NPC works for.", true});
        visit("effects", self.effects,
              {"Those on a player or an NPC. `effect` events then keep the list current.", true});
        visit("talks", self.talks, {"True for an NPC with a dialogue, a quest, a shop or a bank. Use `talk`.", true});
    }
};

struct EntityEntry {
    static constexpr Declaration about{.doc = "An entity that has come into view.", .type = "EntityState"};

    EntityUpdate state;
    EntityKind kind{};
    std::string_view display_name;
    std::string_view template_id;
    EntityExtras extras;

    static void fields(auto& self, auto&& visit) {
        const auto name = self.state.vitals ? std::optional{self.display_name} : std::nullopt;
        visit("", self.state);
        visit("kind", self.kind, {"A `node` is a resource node."});
        visit("display_name", self.display_name,
              {"What to call it. Players and NPCs have the same text as `name` too."});
        visit("name", name);
        visit("template_id", self.template_id, {"Of all but players. A resource node's is that of an item.", true});
        visit("", self.extras);
    }
};

struct AbilityState {
    static constexpr Declaration about{.type = "Ability"};

    ContentId id;
    std::string_view name;
    std::string_view description;
    Ticks cooldown{};
    Length range = 0;
    bool needs_target = false;
    Tick ready_at;
    std::optional<Aim> target;
    std::vector<CostState> cost;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id);
        visit("name", self.name);
        visit("description", self.description);
        visit("cooldown", self.cooldown, {"In ticks."});
        visit("range", self.range, metres);
        visit("needs_target", self.needs_target);
        visit("ready_at", self.ready_at);
        visit("target", self.target, {"Left out for one that is used on enemies. With no target, `ally` means you."});
        visit("cost", self.cost, optional);
    }
};

struct PartyState {
    static constexpr Declaration about{.type = "Party"};

    struct Player {
        EntityId id{};
        std::string_view name;

        static void fields(auto& self, auto&& visit) {
            visit("id", self.id);
            visit("name", self.name);
        }
    };

    struct Member {
        Player player;
        bool online = false;

        static void fields(auto& self, auto&& visit) {
            visit("", self.player);
            visit("online", self.online);
        }
    };

    std::vector<Member> members;
    std::vector<Player> invitations;

    static void fields(auto& self, auto&& visit) {
        visit("members", self.members, {"The first leads. Empty without a party."});
        visit("invitations", self.invitations);
    }
};

struct SkyReport {
    static constexpr Declaration about{.type = "Sky"};

    SkyState state;
    std::int32_t light = 0;

    static void fields(auto& self, auto&& visit) {
        visit("time", self.state.time);
        visit("season", self.state.season);
        visit("weather", self.state.weather);
        visit("light", self.light, {.doc = "Out of doors.", .min = 0, .max = 100});
    }
};

struct QuestMarkState {
    static constexpr Declaration about{.doc = "What to show over an NPC.", .type = "QuestMark"};

    EntityId id{};
    QuestMark mark{};

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id);
        visit("mark", self.mark);
    }
};

struct OwnMotion {
    static constexpr Declaration about{.doc = "How your character moves, exactly, in units of 1/1500 m.",
                                       .type = "OwnMotion"};

    Vec position;
    std::int32_t level = 0;
    Vec velocity;
    Vec steering;
    Length speed = 0;
    bool on_route = false;

    friend bool operator==(const OwnMotion&, const OwnMotion&) = default;

    static void fields(auto& self, auto&& visit) {
        visit("x", self.position.x, {"Where you are after the frame's tick, in units of 1/1500 m."});
        visit("y", self.position.y);
        visit("level", self.level);
        visit("vx", self.velocity.x, {"The step that you took in that tick, in units."});
        visit("vy", self.velocity.y);
        visit("dx", self.steering.x, {"The direction in which you are steering, 1500 long, or else 0, 0."});
        visit("dy", self.steering.y);
        visit("speed", self.speed,
              {"Units a tick over plain ground, with gear and effects counted. It is 0 if you cannot move."});
        visit("on_route", self.on_route, {"True while the server walks you along a path, as after `move`.", true});
    }
};

/// The fields of a frame that are about its viewer alone.
struct Personal {
    std::optional<std::vector<PackItem>> pack;
    std::optional<std::vector<AbilityState>> abilities;
    std::optional<PartyState> party;
    std::optional<SkyReport> sky;
    std::optional<CharacterSheet> sheet;
    std::optional<std::vector<ResourceState>> resources;
    std::optional<std::vector<EffectState>> effects;
    std::optional<std::vector<QuestMarkState>> marks;
    std::optional<OwnMotion> motion;

    static void fields(auto& self, auto&& visit) {
        visit("pack", self.pack,
              {"All the [stacks](#stacks) in your pack: in the first frame, and whenever they change."});
        visit("abilities", self.abilities,
              {"Your abilities, likewise, with the plain attack first. Each has `id`, `name`, `description`, `range`, "
               "`needs_target`, a `cooldown` in ticks and the tick `ready_at`, which your own `cast` events then "
               "update. One may have a `target` of `ally` or `self`, and a `cost` as a list of `{\"resource\", "
               "\"amount\"}`."});
        visit("party", self.party,
              {"When it changes: its `members`, each `{\"id\", \"name\", \"online\"}` with the leader first, and your "
               "`invitations`, each `{\"id\", \"name\"}`."});
        visit("sky", self.sky,
              {"In the first frame, and within 2 s of a change: the `time` of day, `season` and `weather` [where you "
               "are](descriptions.md), and the `light` out of doors from 0 to 100."});
        visit("sheet", self.sheet,
              {"In the first frame, and when it changes: your `class` as `{\"id\", \"name\"}`, `level`, `experience`, "
               "the totals `level_from` and `next_level_at`, and `stats`, each `{\"id\", \"name\", \"value\"}`."});
        visit("resources", self.resources,
              {"Your [resources](rules.md#resources), if you have any, each with `id`, `name`, `color`, `max` and its "
               "`value` at this tick. That then changes by `per_second` until you are told again."});
        visit("effects", self.effects,
              {"All the [effects](rules.md#effects) on you, when they change. Each has `id`, `name` and `stacks`, and "
               "may have `ends_at`, `harmful`, `description` and the `shield` that is left."});
        visit("marks", self.marks,
              {"All the [quest marks](quests.md#marks) over NPCs in view, within 2 s of a change. Each has the NPC's "
               "`id` and a `mark` of `offer`, `waiting` or `ready`. Ignore one whose NPC has left."});
        visit("motion", self.motion,
              {"If you entered with `motion`: [your own movement](#your-own-motion), in the first frame and whenever "
               "it changes."});
    }
};

struct Frame {
    static constexpr Declaration about{"frame", "What changed in one tick. Apply leave, then enter, then update.",
                                       "Frame"};

    Tick tick;
    std::optional<RequestId> ack;
    EncodedList<EntityId> leave;
    EncodedList<EntityEntry> enter;
    EncodedList<EntityUpdate> update;
    EncodedList<event::InFrames> events;
    EncodedFields<Personal> personal;

    static void fields(auto& self, auto&& visit) {
        visit("tick", self.tick, {"The tick that the positions are for."});
        visit("ack", self.ack, {"The `id` of your last request that the simulation applied, once there is one."});
        visit("leave", self.leave, {"The ids of entities that you no longer see.", true});
        visit("enter", self.enter, {"Entities that you now see, whole.", true});
        visit("update", self.update, {"Changes to entities that you see.", true});
        visit("events", self.events, {"[What happened in a fight](#events), for visual effects.", true});
        visit("", self.personal);
    }
};

} // namespace wildkeep::protocol
