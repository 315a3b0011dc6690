#include "wildkeep/catalog/economy.hpp"

#include "wildkeep/catalog/spaces.hpp"
#include "wildkeep/catalog/templates.hpp"

namespace wildkeep {

std::optional<std::int32_t> listed_price(const ItemTemplate& item, std::string_view key) {
    const auto prop = item.props.find(key);
    if (prop == item.props.end()) {
        return std::nullopt;
    }
    const auto as_text = [](const auto& value) { return fmt::to_string(value); };
    const std::optional<std::int64_t> price = parse_integer(std::visit(as_text, prop->second));
    return price > 0 && price <= max_quantity ? std::optional{static_cast<std::int32_t>(*price)} : std::nullopt;
}

std::optional<std::int32_t> price_paid(const Shop& shop, const ItemTemplate& item) {
    if (const auto listed = shop.buys.find(item.id); listed != shop.buys.end()) {
        return listed->second;
    }
    return shop.buys_all && item.id != shop.currency ? listed_price(item, "sell_price") : std::nullopt;
}

bool is_station(const WorldObject& object, ContentId station) {
    const auto prop = object.props.find("station");
    const auto* kind = prop != object.props.end() ? std::get_if<std::string>(&prop->second) : nullptr;
    return (kind != nullptr && *kind == station.text()) || answers_to(object.id, station.text());
}

} // namespace wildkeep
