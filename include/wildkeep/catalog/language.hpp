// Puts a phrase into the world's language.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/catalog/phrases.hpp"
#include "wildkeep/core/failure.hpp"

#include <fmt/format.h>

#include <span>
#include <string>

namespace wildkeep {

/// One more than the highest {N} in `text`.
constexpr std::size_t slots_in(std::string_view text) {
    std::size_t slots = 0;
    for (std::size_t i = 0; i + 2 < text.size(); ++i) {
        if (text[i] == '{' && text[i + 1] >= '0' && text[i + 1] <= '9' && text[i + 2] == '}') {
            slots = std::max(slots, static_cast<std::size_t>(text[i + 1] - '0') + 1);
        }
    }
    return slots;
}

/// A key that does not compile unless `phrases` has it, with this many slots.
template <std::size_t Slots>
struct PhraseKey {
    std::size_t index = 0;

    consteval PhraseKey(const char* key) {
        while (phrases.at(index).key != key || slots_in(phrases.at(index).english) != Slots) {
            ++index;
        }
    }
};

/// What is filled in is never looked at again, so a player's text that holds "{0}" stays as it is.
std::string fill_phrase(const Catalog& catalog, std::size_t index, std::span<const std::string> values);

template <typename... Values>
std::string phrase(const Catalog& catalog, PhraseKey<sizeof...(Values)> key, const Values&... values) {
    const std::array<std::string, sizeof...(Values)> texts{fmt::to_string(values)...};
    return fill_phrase(catalog, key.index, texts);
}

template <typename... Values>
std::unexpected<Failure> refuse(const Catalog& catalog, Code code, PhraseKey<sizeof...(Values)> key,
                                const Values&... values) {
    return std::unexpected{Failure{code, phrase(catalog, key, values...)}};
}

} // namespace wildkeep
