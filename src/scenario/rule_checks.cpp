// The checks of an `expect` step that are about a world's own rules.
#include "scenario/checks.hpp"
#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/known_abilities.hpp"
#include "wildkeep/world/record_json.hpp"
#include "wildkeep/world/stats.hpp"
#include "wildkeep/world/storages.hpp"
#include "wildkeep/world/stores.hpp"

namespace wildkeep::scenario {

namespace {

using ActorCheck = std::function<Checked<>(const World&, const Actor&)>;

/// True stands for at least 1, and false for 0.
Bounds read_presence(const document::Value& value) {
    if (!value.is(document::Node::Kind::boolean)) {
        return Bounds::read(value);
    }
    return *value.flag() ? Bounds{.min = 1, .text = "true"} : Bounds{0, 0, "false"};
}

/// Adds a check for each member of a table of ids, all of which must be among the definitions that `all` gives.
void measure_each(const document::Value& table, std::string_view kind, std::vector<ActorCheck>& checks, auto all,
                  auto measure) {
    for_each_id(table, checks, [&](const std::string& id, const document::Value& value) {
        return [=, bounds = read_presence(value)](const World& world, const Actor& actor) -> Checked<> {
            const auto* definition = all(*world.catalog).find(id);
            return definition != nullptr
                       ? bounds.check(fmt::format("{} {}", kind, id), measure(world, actor, *definition))
                       : unknown(all(*world.catalog), kind, id);
        };
    });
}

/// What any actor has.
std::vector<ActorCheck> read_actor_checks(document::Fields& fields) {
    std::vector<ActorCheck> checks;
    if (const document::Value health = fields["health"]) {
        checks.emplace_back([bounds = Bounds::read(health)](const World& /*world*/, const Actor& actor) {
            return bounds.check("health", actor.health);
        });
    }
    measure_each(
        fields["stats"], "stat", checks, [](const Catalog& catalog) -> auto& { return catalog.game->stats; },
        [](const World& world, const Actor& actor, const StatDefinition& definition) {
            const Stat stat = world.catalog->game->index_of(definition);
            return shown_value(stat, stat_of(*world.catalog, actor, stat));
        });
    measure_each(
        fields["resources"], "resource", checks,
        [](const Catalog& catalog) -> auto& { return catalog.game->resources; }, resource_of);
    measure_each(
        fields["effects"], "effect", checks, [](const Catalog& catalog) -> auto& { return catalog.game->effects; },
        [](const World& /*world*/, const Actor& actor, const EffectDefinition& effect) {
            return effect_state(actor, effect).stacks;
        });
    measure_each(
        fields["abilities"], "ability", checks, [](const Catalog& catalog) -> auto& { return catalog.abilities->all; },
        [](const World& world, const Actor& actor, const Ability& ability) {
            return std::ranges::count(abilities_of(world, actor), &ability, &KnownAbility::ability);
        });
    return checks;
}

const Character& as_character(const Actor& actor) {
    return *Entities::as<Character>(actor);
}

void read_character_checks(document::Fields& fields, std::vector<ActorCheck>& checks) {
    if (const std::optional<std::string> expected = fields["class"].text()) {
        checks.emplace_back([expected](const World& world, const Actor& actor) {
            const CharacterClass* own = class_of(*world.catalog, actor);
            return check_text("class", *expected, own != nullptr ? own->id.text() : "none");
        });
    }
    if (const document::Value experience = fields["experience"]) {
        checks.emplace_back([bounds = Bounds::read(experience)](const World& /*world*/, const Actor& actor) {
            return bounds.check("experience", as_character(actor).progress->experience);
        });
    }
    measure_each(
        fields["worn"], "item", checks, [](const Catalog& catalog) -> auto& { return catalog.items; },
        [](const World& world, const Actor& actor, const ItemTemplate& item) {
            return std::ranges::count(worn_by(*world.catalog, as_character(actor)), item.id, &Stack::item);
        });
    const auto read_storage = [&](const document::Value& storage) {
        for_each_id(storage, checks,
                    [name = std::string{storage.key()}](const std::string& item, const document::Value& value) {
                        return [name, item, bounds = Bounds::read(value)](const World& world,
                                                                          const Actor& actor) -> Checked<> {
                            const std::string where = name == lost_and_found ? "lost and found" : "storage " + name;
                            return world.catalog->items.find(item) != nullptr
                                       ? bounds.check(fmt::format("{} in the {}", item, where),
                                                      quantity_in(stored_in(as_character(actor), name), item))
                                       : unknown(world.catalog->items, "item", item);
                        };
                    });
    };
    read_storage(fields[lost_and_found]);
    std::ranges::for_each(fields["storages"].members(), read_storage);
}

PlayerRun read_nearest(const std::string& what, const document::Value& value) {
    document::Fields fields{value};
    const std::vector<ActorCheck> checks = read_actor_checks(fields);
    if (fields.finish() && checks.empty()) {
        value.error("this expects nothing, so it could never fail");
    }
    return [what, checks](Play& play, Client& client) -> Checked<> {
        const std::vector<Sighting> seen = client.sees(what, play.server.now());
        const auto* actor = seen.empty() ? nullptr : world_of(play).entities.find<Actor>(seen.front().id);
        if (actor == nullptr) {
            return mismatch(what + " in sight", "there is none");
        }
        for (const ActorCheck& check : checks) {
            TRY(check(world_of(play), *actor));
        }
        return {};
    };
}

PlayerRun read_received(const std::string& name, const document::Value& value) {
    return [name, expected = json_of(value)](Play& /*play*/, Client& client) -> Checked<> {
        std::vector<std::string> others;
        for (auto [message, end] = client.received.equal_range(name); message != end; ++message) {
            if (json_matches(expected, message->second)) {
                return {};
            }
            others.push_back(message->second);
        }
        return mismatch(fmt::format("the message {} with {}", name, expected),
                        others.empty() ? "none came" : fmt::format("{}", fmt::join(others, ", ")));
    };
}

} // namespace

void read_rule_checks(document::Fields& fields, std::vector<PlayerRun>& checks) {
    std::vector<ActorCheck> own = read_actor_checks(fields);
    read_character_checks(fields, own);
    for (const ActorCheck& check : own) {
        checks.emplace_back(
            [check](Play& play, Client& client) { return check(world_of(play), character_of(play, client)); });
    }
    read_play_checks(fields, checks);
    for_each_id(fields["nearest"], checks, read_nearest);
    for_each_id(fields["received"], checks, read_received);
}

void read_store_checks(const document::Value& stores, std::vector<Run>& checks) {
    for (const document::Value& store : stores.members()) {
        for_each_id(store, checks,
                    [name = std::string{store.key()}](const std::string& key, const document::Value& value) {
                        return [name, key, expected = json_of(value)](Play& play) {
                            const std::string* stored = stored_value(world_of(play), {ContentId::find(name), key});
                            const std::string actual = stored != nullptr ? *stored : "null";
                            return json_matches(expected, actual)
                                       ? Checked<>{}
                                       : mismatch(fmt::format("{} in the store {} = {}", key, name, expected), actual);
                        };
                    });
    }
}

} // namespace wildkeep::scenario
