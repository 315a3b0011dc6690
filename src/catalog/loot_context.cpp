#include "wildkeep/catalog/loot_context.hpp"

namespace wildkeep {

namespace {

constexpr std::string_view loot_level_prop = "loot.level";
constexpr std::string_view loot_tags_prop = "loot.tags";

} // namespace

LootContext with_settings_of(const Loot& loot, LootContext context) {
    context.level = loot.level_override.value_or(context.level);
    context.tags.insert(context.tags.end(), loot.source_tags.begin(), loot.source_tags.end());
    context.quantity = std::min(times_scale(context.quantity, loot.quantity_multiplier), max_loot_multiplier);
    return context;
}

void set_loot_source(ItemProperties& chest, std::int32_t level, std::span<const std::string> tags) {
    chest.props.insert_or_assign(std::string{loot_level_prop}, std::int64_t{level});
    if (!tags.empty()) {
        chest.props.insert_or_assign(std::string{loot_tags_prop}, fmt::format("{}", fmt::join(tags, ",")));
    }
}

LootContext chest_context(const ItemTemplate& item, const ItemProperties& chest) {
    const auto prop = [&](std::string_view name) {
        const auto found = chest.props.find(name);
        return found != chest.props.end() ? &found->second : nullptr;
    };
    LootContext context{.tags = item.tags};
    if (const auto* level = std::get_if<std::int64_t>(prop(loot_level_prop))) {
        context.level = static_cast<std::int32_t>(std::clamp<std::int64_t>(*level, 0, INT32_MAX));
    }
    if (const auto* joined = std::get_if<std::string>(prop(loot_tags_prop))) {
        for (std::string_view rest = *joined; !rest.empty();) {
            context.tags.emplace_back(trimmed(take_until(rest, ",")));
        }
    }
    return context;
}

} // namespace wildkeep
