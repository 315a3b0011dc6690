#include "wildkeep/catalog/rules.hpp"

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/catalog/language.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"

namespace wildkeep {

GameRules::GameRules() {
    for (const std::string_view id : {"max_health", "damage", "armour", "poise", "speed"}) {
        stats.add({ContentId{id}});
    }
}

const ActorRules& GameRules::of_mobile(ContentId mobile) const {
    static const ActorRules none;
    const auto found = mobiles.find(mobile);
    return found != mobiles.end() ? found->second : none;
}

std::int32_t GameRules::level_for(std::int64_t experience) const {
    return 1 + static_cast<std::int32_t>(std::ranges::upper_bound(level_totals, experience) - level_totals.begin());
}

std::optional<std::int64_t> GameRules::total_for(std::int64_t level) const {
    if (level > std::ssize(level_totals) + 1) {
        return std::nullopt;
    }
    return level > 1 ? level_totals[level - 2] : 0;
}

std::string stat_name(const Catalog& catalog, Stat stat) {
    static constexpr std::array<PhraseKey<0>, 5> built_in{{{rules_phrases, "stat_max_health"},
                                                           {rules_phrases, "stat_damage"},
                                                           {rules_phrases, "stat_armour"},
                                                           {rules_phrases, "stat_poise"},
                                                           {rules_phrases, "stat_speed"}}};
    return stat <= Stat::speed ? phrase(catalog, built_in.at(std::to_underlying(stat))) : (*catalog.game)[stat].name;
}

double shown_value(Stat stat, std::int64_t value) {
    return stat == Stat::speed ? static_cast<double>(value * ticks_per_second) / metre : static_cast<double>(value);
}

} // namespace wildkeep
