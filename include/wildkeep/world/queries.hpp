// Questions about the world that the simulation, the views and the commands all ask.
#pragma once

#include "wildkeep/catalog/language.hpp"
#include "wildkeep/world/world.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace wildkeep {

inline constexpr Length reach = 2 * metre;

std::string_view display_name(const World& world, const Body& body);

/// The same, to begin a sentence. A player's name stays as it is.
std::string opening_name(const World& world, const Body& body);

/// "Apple", or "5 x Apple".
std::string describe_amount(const Catalog& catalog, const ItemAmount& amount);

/// Its own name, or else its template's.
std::string_view item_name(const Catalog& catalog, const Stack& stack);
std::string describe_stack(const Catalog& catalog, const Stack& stack);

/// Whether it is no more than its template and quantity, and so can merge with its like or pay for something.
inline bool is_plain(const Stack& stack) {
    return stack.properties.empty() && stack.contents.empty();
}

/// Whether it is a container that players can carry, and so open in the pack.
bool is_bag(const Catalog& catalog, const Stack& stack);

/// Null for a stack that is no container.
const ContainerRules* container_rules(const Catalog& catalog, const Stack& stack);

bool is_locked(const Catalog& catalog, const Stack& stack);

/// Whether a character is near enough to a container to use it: two cells, with nothing in the way.
bool can_get_at(const World& world, const Character& character, const GroundDrop& container);
const GroundDrop* nearest_container(const World& world, const Character& character);

std::vector<const Npc*> workers_of(const World& world, EntityId employer);

/// Who is in the world under that name, in any case; null for nobody.
const Character* player_called(const World& world, std::string_view name);

/// Whether it has struck or been struck in the last few seconds.
bool is_in_a_fight(const World& world, EntityId character);

/// False only for a personal drop that the character has already taken, or has not earned.
bool may_see(const World& world, const Character& character, const Body& body);

/// Whether a drop is loot that only others may take for now.
bool is_reserved_from(const World& world, const GroundDrop& drop, EntityId character);

/// Whether the character wants nothing from the player of that name.
bool ignores(const Character& character, std::string_view name);

/// Puts a player's new name in place of the old one among those whom the character ignores.
void go_on_ignoring(Character& character, std::string_view old_name, std::string_view new_name);

/// Whether a script has spent its budget so often that it is not being run.
bool is_set_aside(const World& world, ContentId script);

/// On one level of one space, with nothing between that blocks sight.
bool in_sight(const World& world, const Place& from, const Place& to);

/// Whether `to` is within reach of `from` with nothing in the way.
bool in_reach(const World& world, const Place& from, const Place& to);

/// The same, as a refusal that names `what`.
Result<> check_reach(const World& world, const Place& from, const Place& to, std::string_view what);

Walker player_walker(const Catalog& catalog);
Walker walker_of(const World& world, const Actor& actor);

/// The stacks whose templates exist. The others are dormant: kept, but not shown, usable or counted.
std::vector<const Stack*> usable(const Catalog& catalog, const std::vector<Stack>& stacks);

/// Its own, and for an NPC also its template's. An NPC of a region has the props spawn.region and spawn.x1 to spawn.y2.
std::vector<std::string> tags_of(const World& world, const Actor& actor);
Props props_of(const World& world, const Actor& actor);

/// The objects that can be seen from a place, within a range and nearest first.
std::vector<const WorldObject*> objects_near(const World& world, const Place& place, Length range);

/// The smallest room that holds `place`, if any.
const Room* room_at(const World& world, const Place& place);

/// Those of NPCs, then those of items.
std::vector<std::reference_wrapper<const SpawnRegion>> all_regions(const Catalog& catalog);

struct Population {
    std::int64_t live = 0;
    std::int64_t capacity = 0;
};

/// Over all regions of NPCs.
Population region_population(const World& world);

/// What is being kept for definitions that have gone, in words; empty if nothing is.
std::string describe_dormant(const World& world);

/// `text` with its first letter in upper case.
std::string sentence(std::string text);

} // namespace wildkeep
