#include "wildkeep/catalog/dungeons.hpp"

#include <algorithm>

namespace wildkeep {

EnemyChoice choose_enemy(const Encounter& encounter, const TagQuery& filter, Random& random) {
    const bool unfiltered = std::ranges::none_of(
        encounter.enemies, [&](const EncounterEntry& entry) { return filter.matches(entry.tags); });
    const auto weight_of = [&](const EncounterEntry& entry) -> std::uint64_t {
        return unfiltered || filter.matches(entry.tags) ? entry.weight : 0;
    };
    std::uint64_t total = 0;
    for (const EncounterEntry& entry : encounter.enemies) {
        total += weight_of(entry);
    }
    std::uint64_t roll = random.below(total);
    auto entry = encounter.enemies.begin();
    for (; roll >= weight_of(*entry); ++entry) {
        roll -= weight_of(*entry);
    }
    return {&*entry, unfiltered};
}

std::string_view dungeon_part(std::string_view space) {
    const std::size_t mark = space.find_last_not_of("0123456789");
    const bool fits = mark != std::string_view::npos && mark + 1 < space.size() && space[mark] == '#';
    return fits ? space.substr(0, mark) : std::string_view{};
}

} // namespace wildkeep
