#include "wildkeep/catalog/descriptions.hpp"

#include "wildkeep/core/random.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace wildkeep {

namespace {

void add_sentences(Prose& whole, const Prose& part) {
    if (!whole.spans.empty() && !part.spans.empty()) {
        whole.add(" ");
    }
    whole.add(part);
}

void add_shown_details(Prose& whole, std::span<const Detail> details, std::uint64_t shown) {
    for (std::size_t i = 0; i < details.size(); ++i) {
        if (((shown >> i) & 1U) != 0) {
            add_sentences(whole, details[i].text);
        }
    }
}

std::uint64_t hash_of_key(const DescriptionKey& key) {
    const SkyState& sky_state = key.sky_state;
    const std::uint64_t head = std::uint64_t{std::to_underlying(key.description)} << 24U |
                               std::uint64_t{std::to_underlying(sky_state.time)} << 16U |
                               std::uint64_t{std::to_underlying(sky_state.season)} << 8U |
                               std::to_underlying(sky_state.weather);
    return mix_bits(mix_bits(mix_bits(head) ^ key.conditional_details) ^ key.random_details);
}

} // namespace

Prose render(const Description& description, const DescriptionKey& key) {
    const Prose& time = description.time_variants.at(std::to_underlying(key.sky_state.time));
    const Prose& season = description.season_variants.at(std::to_underlying(key.sky_state.season));

    // Where both replace the base, the season's does.
    Prose whole = description.season_replaces && !season.spans.empty() ? season
                  : description.time_replaces && !time.spans.empty()   ? time
                                                                       : description.base;
    if (!description.time_replaces) {
        add_sentences(whole, time);
    }
    if (!description.season_replaces) {
        add_sentences(whole, season);
    }
    add_sentences(whole, description.weather_effects.at(std::to_underlying(key.sky_state.weather)));
    add_sentences(whole, description.mood);
    add_shown_details(whole, description.conditional_details, key.conditional_details);
    add_shown_details(whole, description.random_details, key.random_details);
    return whole;
}

Prose render(const Passage& passage, DoorState state, TimeOfDay time) {
    const auto text_for = [&](DoorState wanted) -> const Prose& {
        return passage.by_state.at(std::to_underlying(wanted));
    };
    if (state == DoorState::locked && text_for(state).spans.empty()) {
        state = DoorState::closed;
    }
    Prose whole = text_for(state).spans.empty() ? passage.base : text_for(state);
    add_sentences(whole, passage.time_variants.at(std::to_underlying(time)));
    return whole;
}

const Prose& DescriptionCache::find_or_render(const Description& description, const DescriptionKey& key) {
    constexpr std::size_t ways = 4;
    slots_.resize(capacity);
    const std::span set = std::span{slots_}.subspan(hash_of_key(key) % (capacity / ways) * ways, ways);
    auto slot = std::ranges::find_if(set, [&](const Slot& one) { return one.used_at > 0 && one.key == key; });
    if (slot != set.end()) {
        ++hits_;
    } else {
        ++misses_;
        slot = std::ranges::min_element(set, {}, &Slot::used_at);
        slot->key = key;
        slot->text = render(description, key);
    }
    slot->used_at = hits_ + misses_;
    return slot->text;
}

} // namespace wildkeep
