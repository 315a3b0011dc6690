#include "wildkeep/core/player_name.hpp"

#include <algorithm>
#include <locale>

namespace wildkeep {

namespace {

void find_guests(std::string_view word, std::vector<std::string_view>& names) {
    const auto is_alphanumeric = [&](std::size_t at) {
        return at < word.size() && std::isalnum(word[at], std::locale::classic());
    };
    for (std::size_t at = word.find(guest_prefix); at != std::string_view::npos; at = word.find(guest_prefix, at + 1)) {
        const std::size_t number = at + guest_prefix.size();
        const std::size_t end = std::min(word.find_first_not_of("0123456789", number), word.size());
        if (end > number && !is_alphanumeric(end) && (at == 0 || !is_alphanumeric(at - 1))) {
            names.push_back(word.substr(at, end - at));
        }
    }
}

} // namespace

std::vector<std::string_view> guests_named_in(std::string_view text) {
    std::vector<std::string_view> names;
    for (std::string_view rest = text.contains(guest_prefix) ? text : ""; !rest.empty();) {
        if (const std::string_view part = take_until(rest, "\""); !part.contains(' ')) {
            find_guests(part, names);
        }
    }
    return names;
}

std::string NameChange::in(std::string_view text) const {
    std::string changed;
    std::size_t copied = 0;
    for (const std::string_view guest : guests_named_in(text)) {
        if (guest == from) {
            const auto at = static_cast<std::size_t>(guest.data() - text.data());
            changed.append(text.substr(copied, at - copied)).append(to);
            copied = at + guest.size();
        }
    }
    return changed.append(text.substr(copied));
}

} // namespace wildkeep
