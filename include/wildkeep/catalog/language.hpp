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

/// A key that does not compile unless its table has it, with this many slots. A feature's own table is named with the
/// key, as in `{combat_phrases, "not_ready"}`.
template <std::size_t Slots>
struct PhraseKey {
    const Phrase* phrase = nullptr;

    consteval PhraseKey(const char* key) : PhraseKey(phrases, key) {}

    template <std::size_t Size>
    consteval PhraseKey(const std::array<Phrase, Size>& table, const char* key) {
        std::size_t index = 0;
        while (table.at(index).key != key || slots_in(table.at(index).english) != Slots) {
            ++index;
        }
        phrase = &table.at(index);
    }
};

/// Those of every table. No two have the same key.
std::vector<Phrase> all_phrases();

/// What is filled in is never looked at again, so a player's text that holds "{0}" stays as it is.
std::string fill_phrase(const Catalog& catalog, const Phrase& phrase, std::span<const std::string> values);

template <typename Value>
std::string phrase_value(const Value& value) {
    // fmt 9 would pass an empty view's null pointer to memmove.
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
        return std::string{std::string_view{value}};
    } else {
        return fmt::to_string(value);
    }
}

template <typename... Values>
std::string phrase(const Catalog& catalog, PhraseKey<sizeof...(Values)> key, const Values&... values) {
    const std::array<std::string, sizeof...(Values)> texts{phrase_value(values)...};
    return fill_phrase(catalog, *key.phrase, texts);
}

template <typename... Values>
std::unexpected<Failure> refuse(const Catalog& catalog, Code code, PhraseKey<sizeof...(Values)> key,
                                const Values&... values) {
    return std::unexpected{Failure{code, phrase(catalog, key, values...)}};
}

} // namespace wildkeep
