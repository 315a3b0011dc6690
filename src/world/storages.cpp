#include "wildkeep/world/storages.hpp"
#include "wildkeep/catalog/language.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/stats.hpp"

#include <algorithm>

namespace wildkeep {

const std::vector<Stack>& stored_in(const Character& character, std::string_view storage) {
    static const std::vector<Stack> nothing;
    const auto found = std::ranges::find(character.storages, storage, &Storage::name);
    return found != character.storages.end() ? found->stacks : nothing;
}

protocol::PackItem pack_item(const Catalog& catalog, const Stack& stack) {
    const std::string slot{slot_of(catalog, stack)};
    const ItemTemplate& item = *catalog.items.find(stack.item);
    return {.id = stack.id,
            .template_id = std::string{stack.item.text()},
            .display_name = std::string{item_name(catalog, stack)},
            .quantity = stack.quantity,
            .props = stack.properties.props,
            .usable = item.effect || catalog.scripts.find(item.script) != nullptr,
            .slot = slot,
            .worn = slot.empty() ? std::nullopt : std::optional{stack.worn},
            .bonuses = describe_bonuses(catalog, stack),
            .requirements = describe_requirements(catalog, stack),
            .capacity = item.container && item.movable ? std::optional{item.container->capacity} : std::nullopt};
}

std::vector<protocol::PackItem> pack_items(const Catalog& catalog, const std::vector<Stack>& stacks) {
    return to_vector<protocol::PackItem>(usable(catalog, stacks),
                                         [&](const Stack* stack) { return pack_item(catalog, *stack); });
}

std::string list_briefly(const Catalog& catalog, const std::vector<Stack>& stacks) {
    constexpr std::size_t most_named = 8;
    std::string list;
    for (std::size_t i = 0; i < std::min(stacks.size(), most_named); ++i) {
        list += (i > 0 ? ", " : "") + describe_stack(catalog, stacks[i]);
    }
    return stacks.size() > most_named
               ? phrase(catalog, {belongings_phrases, "and_more"}, list, stacks.size() - most_named)
               : list;
}

bool has_deposits(const Stack& container) {
    return std::ranges::any_of(container.contents, [](const Stack& held) { return !held.deposits.empty(); });
}

} // namespace wildkeep
