// Making and ending items, and putting them in a pack or a container. Each of these writes the ledger.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/catalog/loot_context.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/ledger.hpp"

namespace wildkeep::sim {

/// A stack that has been made or taken up, and is not yet anywhere. It must be stowed, laid down or ended, which
/// enters the whole move in the ledger.
struct [[nodiscard]] StackInTransit {
    Stack stack;
    LedgerEntry::Side from;
    Place place; ///< Where it was taken up.
    Reason why;
};

/// The only way that an item comes into being.
StackInTransit make_stack(World& world, const ItemAmount& amount, Reason why, const ItemProperties& properties = {});

/// Makes a stack that has ended anew, under a new id that the ledger links to the old one.
StackInTransit remake_stack(World& world, Stack lost, Reason why);

/// Makes what one roll of `loot` gives, with its modifiers.
[[nodiscard]] std::vector<StackInTransit> roll_stacks(World& world, const Loot& loot, const Reason& why,
                                                      const LootContext& context = {});

/// All of a stack. The caller must let go of the original.
StackInTransit take_whole(Stack stack, const Holder& holder, Reason why);

/// Takes `quantity`, which is less than all, out of `stack` as a stack of its own.
StackInTransit take_part(World& world, Stack& stack, const Holder& holder, std::int32_t quantity, Reason why);

/// The same from a loose stack, whose rest must be put somewhere after the part.
StackInTransit take_part(World& world, StackInTransit& loose, std::int32_t quantity);

/// Enters in the ledger that a loose stack is now with `holder`, under its own id. The caller keeps it there.
[[nodiscard]] Stack settle(World& world, StackInTransit loose, const Holder& holder);

/// The only way that an item ends, with all that it holds.
void end_stack(World& world, const StackInTransit& loose);

/// Gives a stack another template. It keeps its id and its place.
void rename_stack(World& world, Stack& stack, const Holder& holder, ContentId item);

/// The plain stack of a template that is to be spent first, so one that is worn comes last. Null if there is none.
const Stack* first_to_spend(const std::vector<Stack>& stacks, ContentId item);

/// A part of one of a list's stacks, found but not yet taken.
struct Portion {
    std::size_t index = 0;
    Stack sample; ///< The stack, with the portion's quantity.
};

/// With no quantity, the whole stack. Fails for a stack that is not there, is dormant or has too few.
Result<Portion> find_portion(const World& world, const std::vector<Stack>& stacks, ItemId id,
                             std::optional<std::int32_t> quantity);

StackInTransit take_portion(World& world, std::vector<Stack>& stacks, const Holder& holder, const Portion& portion,
                            Reason why);

/// How much of `stack` a list of at most `capacity` stacks has room for.
std::int32_t room_in(const Catalog& catalog, const std::vector<Stack>& stacks, std::int32_t capacity,
                     const Stack& stack);

/// Merges a stackable item with its like, and gives each of any other kind a place of its own. There must be room.
/// `most_in_a_stack` takes the place of the template's own limit.
void stow_in(World& world, std::vector<Stack>& stacks, const Holder& holder, StackInTransit loose,
             std::optional<std::int32_t> most_in_a_stack = {});

/// The same two for a character's pack. inventory.hpp has the ways that check for room.
std::int32_t room_for(const World& world, const Character& character, const Stack& stack);
void stow(World& world, Character& character, StackInTransit loose);

/// Call after any change to a pack: it may have lost something that was worn.
void pack_changed(World& world, Character& character);

/// As script_api::exchange, for any cause.
Result<> exchange_items(World& world, Character& owner, const script_api::Exchange& exchange, const Reason& why);

} // namespace wildkeep::sim
