#include "wildkeep/catalog/language.hpp"

#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/catalog/phrases/combat.hpp"
#include "wildkeep/catalog/phrases/dungeon.hpp"
#include "wildkeep/catalog/phrases/economy.hpp"
#include "wildkeep/catalog/phrases/gear.hpp"
#include "wildkeep/catalog/phrases/regions.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/catalog/phrases/story.hpp"
#include "wildkeep/catalog/phrases/telnet.hpp"
#include "wildkeep/catalog/phrases/wild.hpp"

namespace wildkeep {

std::vector<Phrase> all_phrases() {
    std::vector<Phrase> all;
    for (const std::span<const Phrase> table : std::initializer_list<std::span<const Phrase>>{
             phrases, combat_phrases, dungeon_phrases, gear_phrases, wild_phrases, scenery_phrases, telnet_phrases,
             belongings_phrases, rules_phrases, story_phrases, economy_phrases, social_phrases, region_phrases}) {
        all.insert(all.end(), table.begin(), table.end());
    }
    return all;
}

std::string fill_phrase(const Catalog& catalog, const Phrase& phrase, std::span<const std::string> values) {
    const auto translated = catalog.translations.find(phrase.key);
    std::string_view text =
        translated != catalog.translations.end() ? std::string_view{translated->second} : phrase.english;
    std::string filled;
    while (!text.empty()) {
        constexpr std::size_t slot_size = 3;
        const std::size_t slot = slots_in(text.substr(0, slot_size));
        filled += slot > 0 ? std::string_view{values[slot - 1]} : text.substr(0, 1);
        text.remove_prefix(slot > 0 ? slot_size : 1);
    }
    return filled;
}

} // namespace wildkeep
