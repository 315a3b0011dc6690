#include "wildkeep/core/player_name.hpp"

#include <algorithm>
#include <locale>

namespace wildkeep {

std::vector<std::string_view> guests_named_in(std::string_view text) {
    const auto is_in_word = [&](std::size_t at) {
        return at < text.size() && std::isalnum(text[at], std::locale::classic());
    };
    std::vector<std::string_view> names;
    for (std::size_t at = text.find(guest_prefix); at != std::string_view::npos; at = text.find(guest_prefix, at + 1)) {
        const std::size_t number = at + guest_prefix.size();
        const std::size_t end = std::min(text.find_first_not_of("0123456789", number), text.size());
        if (end > number && !is_in_word(end) && (at == 0 || !is_in_word(at - 1))) {
            names.push_back(text.substr(at, end - at));
        }
    }
    return names;
}

} // namespace wildkeep
