#include "wildkeep/catalog/catalog.hpp"

#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/catalog/balance.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/catalog/economy.hpp"
#include "wildkeep/catalog/gear.hpp"
#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/catalog/scenery.hpp"
#include "wildkeep/catalog/story.hpp"
#include "wildkeep/catalog/wilds.hpp"

namespace wildkeep {

template class Boxed<Abilities>;
template class Boxed<DungeonDefinitions>;
template class Boxed<Balance>;
template class Boxed<Gear>;
template class Boxed<GameRules>;
template class Boxed<Wilds>;
template class Boxed<Scenery>;
template class Boxed<Story>;
template class Boxed<Economy>;

} // namespace wildkeep
