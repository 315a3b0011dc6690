// What is known of parties beside their saved records, and questions about them.
#pragma once

#include "wildkeep/world/world.hpp"

namespace wildkeep {

struct Invitation {
    EntityId from{};
    Tick lapses_at; ///< Its sender cannot ask again before this, whatever the answer.
    bool stands = true;
};

struct Parties {
    std::map<EntityId, PartyId> memberships;
    std::map<EntityId, std::vector<Invitation>> invitations; ///< By who is invited; the newest last.
    std::set<std::pair<Tick, PartyId>> lapses;
};

const Party* party_of(const World& world, EntityId character);

/// False for a character with no party, even with itself.
bool same_party(const World& world, EntityId one, EntityId other);

/// The characters in the world whose invitations to this one still stand, the newest last.
std::vector<const Character*> inviters_of(const World& world, EntityId character);

} // namespace wildkeep
