#include "wildkeep/core/tags.hpp"

#include <algorithm>

namespace wildkeep {

bool falls_under(std::string_view tag, std::string_view family) {
    const auto folded = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::ranges::equal(tag.substr(0, family.size()), family, {}, folded, folded) &&
           (tag.size() == family.size() || tag[family.size()] == '.');
}

bool has_tag_under(std::span<const std::string> tags, std::string_view family) {
    return std::ranges::any_of(tags, [&](const std::string& tag) { return falls_under(tag, family); });
}

bool TagQuery::matches(std::span<const std::string> tags) const {
    const auto held = [&](const std::string& family) { return has_tag_under(tags, family); };
    return std::ranges::all_of(all, held) && (any.empty() || std::ranges::any_of(any, held)) &&
           std::ranges::none_of(none, held);
}

} // namespace wildkeep
