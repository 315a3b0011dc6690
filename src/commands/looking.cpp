// What any player can type to look about.
#include "commands/player.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/catalog/phrases/story.hpp"
#include "wildkeep/catalog/scenery.hpp"
#include "wildkeep/catalog/wilds.hpp"
#include "wildkeep/core/to_vector.hpp"
#include "wildkeep/views/locale.hpp"
#include "wildkeep/views/sheet.hpp"
#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/sky.hpp"
#include "wildkeep/world/stats.hpp"

#include <algorithm>

namespace wildkeep::commands {

namespace {

/// A title, and a line for each fact that is not empty.
Prose portrait(const Catalog& catalog, std::string_view title, Style style, const std::vector<std::string>& facts) {
    Prose whole;
    whole.add(plain_text(style == Style::player ? std::string{title} : sentence(std::string{title})), style);
    for (const std::string& fact : facts) {
        whole.add(fact.empty() ? "" : "\n" + plain_text(fact));
    }
    if (std::ranges::all_of(facts, &std::string::empty)) {
        whole.add("\n" + phrase(catalog, {scenery_phrases, "nothing_special"}));
    }
    return whole;
}

std::string description_prop(const Props& props) {
    const auto found = props.find("description");
    const auto* text = found != props.end() ? std::get_if<std::string>(&found->second) : nullptr;
    return text != nullptr ? std::string{trimmed(*text)} : "";
}

Prose portray_stack(const Catalog& catalog, const Stack& stack) {
    const std::string own = description_prop(stack.properties.props);
    std::vector<std::string> facts{own.empty() ? description_prop(catalog.items.find(stack.item)->props) : own};
    if (const std::string_view slot = slot_of(catalog, stack); !slot.empty()) {
        facts.push_back(phrase(catalog, {scenery_phrases, "looks_wearable"}, slot));
        facts.push_back(describe_bonuses(catalog, stack));
        if (const std::string needs = describe_requirements(catalog, stack); !needs.empty()) {
            facts.push_back(phrase(catalog, {rules_phrases, "looks_requires"}, needs));
        }
    }
    if (const EffectDefinition* effect = catalog.game->effects.find(catalog.items.find(stack.item)->effect)) {
        facts.push_back(effect->description);
    }
    if (container_rules(catalog, stack) != nullptr) {
        facts.push_back(is_locked(catalog, stack) ? phrase(catalog, {scenery_phrases, "looks_locked"})
                                                  : phrase(catalog, {scenery_phrases, "looks_container"}));
    }
    return portrait(catalog, describe_stack(catalog, stack), Style::item, facts);
}

std::vector<std::string> facts_of_actor(const World& world, const Actor& actor) {
    const Catalog& catalog = *world.catalog;
    std::vector<std::string> facts{
        description_prop(props_of(world, actor)),
        phrase(catalog, {scenery_phrases, "looks_level"}, actor.level, actor.health, actor.max_health)};
    if (const CharacterClass* own = class_of(catalog, actor)) {
        facts.push_back(phrase(catalog, {rules_phrases, "looks_class"}, own->name));
    }
    const auto effects =
        to_vector<std::string>(effect_states(catalog, actor),
                               [&](const protocol::EffectState& effect) { return describe_effect(world, effect); });
    if (!effects.empty()) {
        facts.push_back(phrase(catalog, {rules_phrases, "looks_effects"}, fmt::format("{}", fmt::join(effects, ", "))));
    }
    std::vector<std::string_view> worn;
    if (const auto* npc = Entities::as<Npc>(actor)) {
        for (const ContentId id : *npc->outfit) {
            if (const ItemTemplate* item = catalog.items.find(id)) {
                worn.emplace_back(item->name);
            }
        }
        if (talks(world, *npc)) {
            facts.push_back(phrase(catalog, {story_phrases, "looks_talkative"}));
        }
        const std::optional<std::int32_t> cost = catalog.mobiles.find(npc->mobile)->hire_cost;
        if (const auto* employer = world.entities.find<Character>(npc->employer)) {
            facts.push_back(phrase(catalog, {scenery_phrases, "looks_employed"}, employer->name));
        } else if (cost && npc->employer == EntityId::none) {
            facts.push_back(phrase(catalog, {scenery_phrases, "looks_for_hire"},
                                   describe_amount(catalog, {catalog.rules.currency, *cost})));
        }
    } else {
        std::ranges::transform(worn_by(catalog, *Entities::as<Character>(actor)), std::back_inserter(worn),
                               [&](const Stack* stack) { return item_name(catalog, *stack); });
    }
    if (!worn.empty()) {
        facts.push_back(phrase(catalog, {scenery_phrases, "looks_wearing"}, fmt::format("{}", fmt::join(worn, ", "))));
    }
    return facts;
}

Prose portray_body(const World& world, const Body& body) {
    const Catalog& catalog = *world.catalog;
    if (const auto* drop = Entities::as<GroundDrop>(body)) {
        return portray_stack(catalog, drop->stack);
    }
    if (const auto* node = Entities::as<ResourceNode>(body)) {
        return portrait(catalog, node->name, Style::item,
                        {node->spent ? phrase(catalog, "node_spent", sentence(node->name))
                                     : phrase(catalog, {scenery_phrases, "looks_harvestable"})});
    }
    return portrait(catalog, display_name(world, body), body.kind == EntityKind::player ? Style::player : Style::npc,
                    facts_of_actor(world, *Entities::as<Actor>(body)));
}

Prose look_towards(const Call& call, Direction direction) {
    const Catalog& catalog = *call.world.catalog;
    const Character& self = call.character();
    const std::vector<Way> ways = ways_on(call);
    const Description& here = (*catalog.scenery)[locale_at(call.world, self.place).texts];
    Prose view;
    if (const Way* way = way_towards(ways, direction)) {
        view = describe_way(call.world, self, *way);
    } else if (const auto own = here.exits.find(direction); own != here.exits.end()) {
        view = render((*catalog.scenery)[own->second], DoorState::open, date_of(call.world).time);
    } else if (const Sky sky = sky_at(call.world, self.place); direction == Direction::up && !sky.roofed) {
        view.add(describe_time(catalog, sky.date.time) + " " + describe_weather(catalog, sky.weather), Style::weather);
    } else {
        const std::string edge = edge_message(catalog, self.place.space, neighbour(self.place.cell(), direction));
        view.add(edge.empty() ? phrase(catalog, {scenery_phrases, "way_blocked"}, name_of(direction)) : edge);
    }
    std::vector<const Body*> bodies = in_sight(call);
    std::erase_if(bodies, [&](const Body* body) {
        return body->place.position == self.place.position ||
               bearing_of(body->place.position - self.place.position) != direction;
    });
    if (!bodies.empty()) {
        call.work += work_of_names(bodies.size());
        view.add("\n").add(describe_bodies(call.world, self, bodies, call.caller.role > Role::player));
    }
    return view;
}

/// Whichever fits the name best; among equals what is in sight, then scenery, doors, ways and the pack.
Result<Effect> look_at(const Call& call, std::string_view name) {
    const World& world = call.world;
    const Catalog& catalog = *world.catalog;
    const Character& self = call.character();
    const Wanted wanted{name};
    Fit best = Fit::none;
    Prose view;
    const auto consider = [&](Fit fit, auto portray) {
        if (fit > best) {
            best = fit;
            view = portray();
        }
    };
    if (const Result<const Body*> body = body_called(call, name, [](const Body&) { return true; })) {
        consider(fit_of(world, **body, wanted), [&] { return portray_body(world, **body); });
    }
    const TypedName whole{name};
    for (const Feature& feature : (*catalog.scenery)[locale_at(world, self.place).texts].features) {
        consider(whole.fit_of(feature.name, ""), [&] { return feature.text; });
    }
    const std::pair<const Door*, Fit> door = door_called(call, name);
    consider(door.second, [&] { return describe_door(world, self, *door.first); });
    const std::pair<const WorldObject*, Fit> object = object_called(call, name);
    consider(object.second, [&] {
        return Prose{}
            .add(plain_text(sentence(object.first->name)), Style::item, fmt::format("interact {}", object.first->id))
            .add("\n" + phrase(catalog, {rules_phrases, "looks_usable"}, object.first->name));
    });
    const std::vector<Way> ways = ways_on(call);
    const std::pair<const Way*, Fit> way = way_called(ways, name, std::nullopt);
    consider(way.second, [&] { return describe_way(world, self, *way.first); });
    for (const NamedStack& named : stacks_called(catalog, self.pack, name).value_or(std::vector<NamedStack>{})) {
        const Stack& stack = *std::ranges::find(self.pack, named.id, &Stack::id);
        consider(std::max(Fit::part, wanted.typed.fit_of(item_name(catalog, stack), stack.item.text())),
                 [&] { return portray_stack(catalog, stack); });
    }
    const std::string lowered = lower_case(name);
    if (lowered == "me" || lowered == "self" || lowered == lower_case(self.name)) {
        return portray_body(world, self);
    }
    return best > Fit::none ? Result<Effect>{std::move(view)} : refuse(catalog, Code::not_found, "sees_none", name);
}

Result<Effect> look(Call& call) {
    const std::string first = lower_case(call.arguments.word(0));
    if (!call.arguments.has(0) || (!call.arguments.has(1) && (first == "around" || first == "here"))) {
        call.work += work_of_look(call.world, call.character().place);
        return describe_surroundings(call.world, call.character(), {.ids = call.caller.role > Role::player});
    }
    if ((first == "in" || first == "inside") && call.arguments.has(1)) {
        if (const Stack* bag = bag_meant(call, call.arguments.rest(1))) {
            return call.intent(action::OpenBag{bag->id});
        }
        const Body* box = TRY(body_called(call, call.arguments.rest(1),
                                          [&](const Body& body) { return is_container(call.world, body); }));
        return after_walking(call, approach(*box), action::Open{box->id});
    }
    const std::string_view name = call.arguments.rest(first == "at" && call.arguments.has(1) ? 1 : 0);
    if (const std::optional<Direction> direction = direction_called(name)) {
        return look_towards(call, *direction);
    }
    return look_at(call, name);
}

Result<Effect> list_exits(Call& call) {
    Prose list;
    for (const Way& way : ways_on(call)) {
        if (way.listed) {
            list.add(list.spans.empty() ? "" : "\n").add(plain_text(way.command()), Style::exit, way.command());
            list.add(": ").add(describe_way(call.world, call.character(), way));
        }
    }
    return list.spans.empty() ? Effect{phrase(*call.world.catalog, "no_ways")} : Effect{std::move(list)};
}

Result<Effect> show_surroundings(Call& call) {
    constexpr std::int32_t columns = 61;
    constexpr std::int32_t rows = 21;
    call.work += work_of_names(std::size_t{columns} * rows) / 2 + work_of_sight(call.world, call.character().place);
    Prose map = draw_surroundings(call.world, call.character(), columns, rows);
    map.add("\n").add(phrase(*call.world.catalog, {scenery_phrases, "map_legend"}), Style::dim);
    map.add("\n").add(describe_terrains_drawn(call.world, call.character(), columns, rows), Style::dim);
    return map;
}

void add_sheet_facts(const World& world, const Character& self, std::vector<std::string>& facts) {
    const Catalog& catalog = *world.catalog;
    const protocol::CharacterSheet sheet = character_sheet(catalog, self);
    if (sheet.next_level_at) {
        facts.push_back(phrase(catalog, {rules_phrases, "score_next_level"}, sheet.experience, *sheet.next_level_at));
    } else if (sheet.experience > 0) {
        facts.push_back(phrase(catalog, {rules_phrases, "score_experience"}, sheet.experience));
    }
    std::vector<std::string> parts;
    for (const protocol::ResourceState& resource : resource_states(world, self)) {
        parts.push_back(
            fmt::format("{} {}/{}", resource.name, static_cast<std::int32_t>(resource.value), resource.max));
    }
    for (const protocol::CharacterSheet::Stat& stat : std::span{sheet.stats}.subspan(1)) { // Health has been told.
        parts.push_back(fmt::format("{} {}", stat.name, stat.value));
    }
    facts.push_back(fmt::format("{}.", fmt::join(parts, ", ")));
}

Result<Effect> list_effects(Call& call) {
    const auto lines = to_vector<std::string>(effect_states(*call.world.catalog, call.character(), /*in_detail=*/true),
                                              [&](const protocol::EffectState& effect) {
                                                  return describe_effect(call.world, effect) +
                                                         (effect.description.empty() ? "" : ": " + effect.description);
                                              });
    return lines.empty() ? phrase(*call.world.catalog, {rules_phrases, "no_effects"}) : join_lines(lines);
}

Result<Effect> show_score(Call& call) {
    const Catalog& catalog = *call.world.catalog;
    const Character& self = call.character();
    std::vector<std::string> facts = facts_of_actor(call.world, self);

    std::int64_t money = 0;
    for (const Stack& stack : self.pack) {
        money += stack.item == catalog.rules.currency ? stack.quantity : 0;
    }
    if (const ItemTemplate* currency = catalog.items.find(catalog.rules.currency)) {
        facts.push_back(
            phrase(catalog, {scenery_phrases, "score_money"}, fmt::format("{} x {}", money, currency->name)));
    }
    facts.push_back(phrase(catalog, "pack_holds", usable(catalog, self.pack).size(), catalog.rules.player.pack_size));
    std::vector<std::string_view> workers;
    std::ranges::transform(workers_of(call.world, self.id), std::back_inserter(workers),
                           [&](const Npc* worker) { return display_name(call.world, *worker); });
    if (!workers.empty()) {
        facts.push_back(
            phrase(catalog, {scenery_phrases, "score_workers"}, fmt::format("{}", fmt::join(workers, ", "))));
    }
    add_sheet_facts(call.world, self, facts);
    facts.push_back(phrase(catalog, {scenery_phrases, "score_place"}, locale_at(call.world, self.place).name));
    return portrait(catalog, self.name, Style::player, facts);
}

} // namespace

void add_looking_commands(Table& table) {
    add_for_players(table, "look", "[NAME...]", "Describes where you are, a thing or a direction.", look,
                    {"l", "examine", "x"});
    add_for_players(table, "exits", "", "Lists the ways on, and where they lead.", list_exits, {"ex"});
    add_for_players(table, "map", "", "Draws the land round you.", show_surroundings, {"m"});
    add_for_players(table, "score", "", "Shows your level, class, stats and money.", show_score, {"sc"});
    add_for_players(table, "effects", "", "Lists what affects you, and for how long.", list_effects, {"affects"});
}

} // namespace wildkeep::commands
