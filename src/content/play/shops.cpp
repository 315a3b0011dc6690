// The files of shops/.
#include "content/play/play.hpp"
#include "content/values.hpp"

namespace wildkeep::content {

namespace {

constexpr std::size_t most_wares = 1000;

class ShopReader {
public:
    ShopReader(PlayLoading& play, std::vector<Conversion>& conversions)
        : play_(play), loading_(play.loading), conversions_(conversions) {}

    Shop read(const Definition& definition, Renaming& renaming) {
        Fields fields{definition.table};
        fields.require("id");
        renaming.read(fields, definition.id);
        shop_.id = definition.id;
        shop_.name = fields["name"] ? read_shown_text(fields["name"]) : std::string{shop_.id.text()};
        shop_.currency = fields["currency"]
                             ? loading_.items.resolve(fields["currency"])
                             : loading_.items.resolve(loading_.catalog.rules.currency.text(), definition.table);
        if (shop_.currency && !loading_.catalog.items.find(shop_.currency)->stackable) {
            definition.table.error("the currency {} must be stackable", in_quotes(shop_.currency.text()));
        }
        if (const Value script = fields["script_id"]) {
            shop_.script = read_script_id(loading_, script);
        }
        for (const Value& entry : one_or_many(fields.require("npcs"))) {
            read_keeper(entry);
        }
        for (const Value& entry : fields["sells"].list()) {
            read_ware(entry);
        }
        if (shop_.sells.size() > most_wares) {
            fields["sells"].error("a shop sells at most {} wares, not {}", most_wares, shop_.sells.size());
        }
        for (const Value& entry : fields["buys"].list()) {
            read_wanted(entry);
        }
        read_buys_all(fields["buys_all"]);
        fields.finish();
        return std::move(shop_);
    }

private:
    void read_keeper(const Value& entry) {
        if (const ContentId mobile = loading_.mobiles.resolve(entry)) {
            if (const auto [first, is_new] = loading_.catalog.economy->shop_by_mobile.emplace(mobile, shop_.id);
                !is_new) {
                entry.error("{} already keeps the shop {}", in_quotes(mobile.text()), in_quotes(first->second.text()));
            }
        }
    }

    /// An id alone stands for a table with only `item`. The item is empty after an error.
    std::pair<ContentId, std::int32_t> read_priced(const Value& entry, Fields& fields, std::string_view usual_key) {
        const ContentId item = loading_.items.resolve(entry.is(Node::Kind::table) ? fields.require("item") : entry);
        std::optional<std::int32_t> price = fields["price"].int32(0, max_quantity);
        if (item && !fields["price"]) {
            price = listed_price(*loading_.catalog.items.find(item), usual_key);
            if (!price) {
                entry.error(R"({} needs a "price" here, or a {} of its own that is a whole number above 0)",
                            in_quotes(item.text()), in_quotes(usual_key));
            }
        }
        if (item && item == shop_.currency) {
            entry.error("{} is this shop's currency", in_quotes(item.text()));
        }
        return {price ? item : ContentId{}, price.value_or(0)};
    }

    static Fields fields_of(const Value& entry) {
        return Fields{entry.is(Node::Kind::table) ? entry : entry.peek("item")};
    }

    void read_ware(const Value& entry) {
        Fields fields = fields_of(entry);
        const auto [item, price] = read_priced(entry, fields, "buy_price");
        Ware ware{.item = item,
                  .price = price,
                  .stock = fields["stock"].int32(1, max_quantity),
                  .restock = read_minutes(fields["restock_minutes"]).value_or(Ticks{}),
                  .prerequisites = read_prerequisites(play_, fields, "when")};
        if (fields["restock_minutes"] && !fields["stock"]) {
            fields["restock_minutes"].error(R"("restock_minutes" needs a "stock")");
        }
        fields.finish();
        if (!item) {
            return;
        }
        if (std::ranges::count(shop_.sells, item, &Ware::item) > 0) {
            entry.error("this shop already sells {}", in_quotes(item.text()));
        }
        if (!ware.stock || ware.restock > Ticks{}) {
            conversions_.push_back(
                {price > 0 ? std::vector<ItemAmount>{{shop_.currency, price}} : std::vector<ItemAmount>{},
                 {{item, 1}},
                 fmt::format("buy {} at {} for {}", item, shop_.id, price),
                 entry});
        }
        shop_.sells.push_back(std::move(ware));
    }

    void add_sale(ContentId item, std::int32_t price, const Value& where) {
        if (price > 0) {
            conversions_.push_back({{{item, 1}},
                                    {{shop_.currency, price}},
                                    fmt::format("sell {} at {} for {}", item, shop_.id, price),
                                    where});
        }
    }

    void read_wanted(const Value& entry) {
        Fields fields = fields_of(entry);
        const auto [item, price] = read_priced(entry, fields, "sell_price");
        fields.finish();
        if (item && !shop_.buys.emplace(item, price).second) {
            entry.error("this shop already buys {}", in_quotes(item.text()));
        } else if (item) {
            add_sale(item, price, entry);
        }
    }

    void read_buys_all(const Value& value) {
        shop_.buys_all = value.flag().value_or(false);
        if (shop_.buys_all && loading_.allow_copies(loading_.catalog.items.size(), value)) {
            for (const ItemTemplate& item : loading_.catalog.items) {
                add_sale(item.id, shop_.buys.contains(item.id) ? 0 : price_paid(shop_, item).value_or(0), value);
            }
        }
    }

    PlayLoading& play_;
    Loading& loading_;
    std::vector<Conversion>& conversions_;
    Shop shop_;
};

} // namespace

void read_shops(PlayLoading& play, std::vector<Conversion>& conversions) {
    Names names{"shop", play.loading.references};
    Renaming renaming{/*in_buildings=*/false};
    for (const Definition& definition : declare_all(play.loading, FileKind::shop, "shop", names)) {
        play.loading.catalog.economy->shops.add(ShopReader{play, conversions}.read(definition, renaming));
    }
    play.loading.catalog.renames.shops = renaming.settle({&names});
}

} // namespace wildkeep::content
