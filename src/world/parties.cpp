#include "wildkeep/world/parties.hpp"

namespace wildkeep {

const Party* party_of(const World& world, EntityId character) {
    const auto found = world.parties->memberships.find(character);
    const auto party =
        world.tables.parties.find(found != world.parties->memberships.end() ? found->second : PartyId::none);
    return party != world.tables.parties.end() ? &party->second : nullptr;
}

bool same_party(const World& world, EntityId one, EntityId other) {
    const Party* party = party_of(world, one);
    return party != nullptr && party == party_of(world, other);
}

std::vector<const Character*> inviters_of(const World& world, EntityId character) {
    std::vector<const Character*> inviters;
    if (const auto found = world.parties->invitations.find(character); found != world.parties->invitations.end()) {
        for (const Invitation& invitation : found->second) {
            const auto* from = world.entities.find<Character>(invitation.from);
            if (from != nullptr && invitation.stands && world.now() < invitation.lapses_at) {
                inviters.push_back(from);
            }
        }
    }
    return inviters;
}

} // namespace wildkeep
