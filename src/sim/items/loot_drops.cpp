#include "sim/items/loot_drops.hpp"

#include "sim/items/drops.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/catalog/balance.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep::sim {

void drop_loot(World& world, const Npc& npc, const Character* killer, const Reason& why) {
    const Catalog& catalog = *world.catalog;
    const LootContext context = enemy_context(catalog, rank_of(catalog, npc), tags_of(world, npc));
    std::vector<EntityId> others;
    if (const Party* party = killer != nullptr ? party_of(world, killer->id) : nullptr) {
        std::ranges::transform(party->members, std::back_inserter(others), &PartyMember::character);
        std::erase(others, killer->id);
    }
    spread_loot(world, roll_stacks(world, catalog.mobiles.find(npc.mobile)->loot, why, context), npc.place, killer,
                others);
}

const GroundDrop& place_chest(World& world, ContentId item, const Place& place, std::int32_t level,
                              std::span<const std::string> tags, Reason why) {
    ItemProperties properties;
    set_loot_source(properties, level, tags);
    GroundDrop chest = plain_drop(world, make_stack(world, {item, 1}, std::move(why), properties), place);
    chest.decays_at.reset();
    return lay_down(world, chest);
}

} // namespace wildkeep::sim
