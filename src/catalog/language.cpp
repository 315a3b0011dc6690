#include "wildkeep/catalog/language.hpp"

namespace wildkeep {

std::string fill_phrase(const Catalog& catalog, std::size_t index, std::span<const std::string> values) {
    const auto translated = catalog.translations.find(index);
    std::string_view text =
        translated != catalog.translations.end() ? std::string_view{translated->second} : phrases.at(index).english;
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
