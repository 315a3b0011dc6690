#include "importers/uox3/items.hpp"

#include "importers/conversion/toml_text.hpp"

#include <algorithm>

namespace wildkeep::importers::uox3 {

namespace {

constexpr std::string_view gold_coin = "0x0eed";

/// False for a tag that an item has no key for.
bool read_item_tag(const Tag& tag, Keys& keys, Conversion& conversion) {
    static const std::map<std::string_view, std::string> numbers{
        {"id", "item_id"},       {"color", "hue"},      {"colour", "hue"},         {"layer", "layer"},
        {"def", "armor_rating"}, {"maxhp", "max_hits"}, {"maxitems", "max_items"}, {"str", "strength_required"}};
    const std::optional<Span> span = parse_span(tag.value);
    if (const auto number = numbers.find(tag.key); number != numbers.end()) {
        keys.set_number(number->second, tag, conversion);
    } else if (span && (tag.key == "weight" || tag.key == "weightmax")) {
        keys.set(tag.key == "weight" ? "weight" : "max_weight",
                 fmt::format("{}", static_cast<double>(span->low) / 100)); // from hundredths of a stone
    } else if (span && tag.key == "value") {
        keys.set("buy_price", std::to_string(span->high));
        keys.set("sell_price", std::to_string(span->low));
    } else if (span && (tag.key == "pileable" || tag.key == "decay")) {
        keys.set(tag.key == "decay" ? "decays" : "stackable", span->low != 0 ? "true" : "false");
    } else if (span && tag.key == "movable") {
        keys.set("movable", span->low < 2 ? "true" : "false");
    } else if (span && tag.key == "amount" && span->low > 0) {
        const std::string range = range_text(span->low, span->high);
        keys.set("amount", span->low == span->high ? range : quoted_text(range));
    } else {
        return false;
    }
    return true;
}

} // namespace

void Contents::write_to(Keys& keys) const {
    keys.set_list("loot", each_quoted(tables));
    keys.set_list("drop_table.drops", each_quoted(drops));
}

std::optional<ItemConverter::Source> ItemConverter::find(const Pick& pick, const Origin& origin) {
    Source source{Source::Kind::item, pick.kind.empty() ? dfn_->items.find(pick.name) : nullptr};
    if (pick.kind == "itemlist") {
        source = {Source::Kind::item_list, dfn_->item_lists.find(pick.name)};
    } else if (pick.kind == "lootlist") {
        source = {Source::Kind::loot_list, dfn_->loot_lists.find(pick.name)};
    }
    if (source.section == nullptr && (pick.kind == "itemlist" || pick.kind == "lootlist")) {
        source = pick.kind == "itemlist" ? Source{Source::Kind::loot_list, dfn_->loot_lists.find(pick.name)}
                                         : Source{Source::Kind::item_list, dfn_->item_lists.find(pick.name)};
        if (source.section != nullptr) {
            conversion_->warn(origin, "there is no {} \"{}\", so the other kind of list is used", pick.kind, pick.name);
        }
    }
    if (source.section == nullptr) {
        if (lower_case(pick.name) != "blank") {
            conversion_->warn(origin, "left out: the unknown {} \"{}\"", pick.kind.empty() ? "item" : pick.kind,
                              pick.name);
        }
        return std::nullopt;
    }
    if (source.kind == Source::Kind::item) {
        // Such an item only stands for a pick from the list.
        for (const Tag* tag : inheritance_.of(*source.section).tags) {
            if ((tag->key == "itemlist" || tag->key == "lootlist") && !tag->value.empty()) {
                return find({.kind = tag->key, .name = tag->value}, tag->origin);
            }
        }
    } else {
        named_lists_.insert(source.section);
    }
    return source;
}

std::optional<std::string> ItemConverter::id_of(const Source& source, const Origin& origin) {
    const Section& section = *source.section;
    if (source.kind == Source::Kind::item) {
        if (named_items_.insert(&section).second) {
            waiting_items_.push_back(&section);
        }
        return section.id;
    }
    if (open_tables_.contains(&section) || open_tables_.size() >= max_depth) {
        conversion_->warn(origin, "left out: the list \"{}\" makes a loop here, or is nested too deeply", section.id);
        return std::nullopt;
    }
    // The two kinds of list have names of their own in UOX3, but share a world's ids.
    std::string id = source.kind == Source::Kind::item_list ? "itemlist." + section.id : section.id;
    if (written_tables_.insert(&section).second) {
        open_tables_.insert(&section);
        write_table(section, id);
        open_tables_.erase(&section);
    }
    return id;
}

void ItemConverter::write_table(const Section& section, const std::string& id) {
    std::vector<std::string> entries;
    for (const Tag& tag : section.tags) {
        const std::optional<Pick> pick = parse_pick(tag.text, tag.origin, *conversion_);
        if (!pick) {
            continue;
        }
        // What is unknown stays as an empty entry, so that the others keep their odds.
        std::vector<std::string> fields;
        const std::optional<Source> source = find(*pick, tag.origin);
        if (const std::optional<std::string> target = source ? id_of(*source, tag.origin) : std::nullopt) {
            fields.push_back(fmt::format("{} = {}", source->kind == Source::Kind::item ? "item_id" : "loot_template_id",
                                         quoted_text(*target)));
            const std::string amount = range_text(pick->amount.low, pick->amount.high);
            if (amount != "1") {
                fields.push_back("amount = " + (amount.contains('-') ? quoted_text(amount) : amount));
            }
        }
        if (fields.empty() || pick->weight.value_or(1) != 1) {
            fields.push_back(fmt::format("weight = {}", pick->weight.value_or(1)));
        }
        entries.push_back(fmt::format("{{ {} }}", fmt::join(fields, ", ")));
    }
    conversion_->append(output_file("loots", section),
                        fmt::format("[[loot]]\nid = {}\n{}", quoted_text(id), toml_list("entries", entries)));
}

void ItemConverter::write_essentials() {
    for (const Section* list : dfn_->loot_lists.in_order()) {
        id_of({Source::Kind::loot_list, list}, list->origin);
    }
    if (const Section* coin = dfn_->items.find(gold_coin)) {
        conversion_->currency = id_of({Source::Kind::item, coin}, coin->origin).value();
    } else if (const Section* gold = dfn_->items.find(conversion_->currency)) {
        id_of({Source::Kind::item, gold}, gold->origin);
    } else {
        conversion_->add_currency();
    }
}

void ItemConverter::add_pick(const Pick& pick, const Origin& origin, Contents& contents) {
    constexpr std::int64_t most_repeats = 4;
    const std::optional<Source> source = find(pick, origin);
    const std::optional<std::string> id = source ? id_of(*source, origin) : std::nullopt;
    if (!id) {
        return;
    }
    const bool is_table = source->kind != Source::Kind::item;
    if (is_table && pick.amount.low == pick.amount.high && pick.amount.low <= most_repeats) {
        contents.tables.insert(contents.tables.end(), pick.amount.low, *id);
    } else {
        contents.drops.push_back(
            fmt::format("{}{}, 100, {}", is_table ? "!" : "", *id, range_text(pick.amount.low, pick.amount.high)));
    }
}

void ItemConverter::add_contents(const Tag& tag, Contents& contents) {
    std::optional<Pick> pick = parse_pick(tag.value, tag.origin, *conversion_);
    if (!pick) {
        return;
    }
    if (tag.key == "loot" && pick->kind.empty()) {
        if (dfn_->loot_lists.find(pick->name) == nullptr && dfn_->items.find(pick->name) != nullptr) {
            conversion_->warn(tag.origin, "{} names an item and no loot list, so it gives that item", tag.text);
        } else {
            pick->kind = "lootlist";
        }
    }
    add_pick(*pick, tag.origin, contents);
}

/// A container that stocks itself gets every line of its list, not one.
void ItemConverter::add_stock(const Tag& tag, Contents& contents) {
    if (tag.key == "spawnobj") {
        add_pick({.name = tag.value}, tag.origin, contents);
    } else if (const std::optional<Source> list = find({.kind = "itemlist", .name = tag.value}, tag.origin)) {
        for (const Tag& line : list->section->tags) {
            if (const std::optional<Pick> pick = parse_pick(line.text, line.origin, *conversion_)) {
                add_pick(*pick, line.origin, contents);
            }
        }
    }
}

void ItemConverter::add_choices(const Pick& pick, const Origin& origin, std::set<const Section*>& seen,
                                std::vector<std::string>& ids) {
    constexpr std::size_t most_sections = 2000;
    const std::optional<Source> source = find(pick, origin);
    if (!source || !seen.insert(source->section).second) {
        return;
    }
    if (seen.size() > most_sections) {
        conversion_->warn(origin, "left out: \"{}\" is past the limit of {} things to pick from", pick.name,
                          most_sections);
    } else if (source->kind == Source::Kind::item) {
        ids.push_back(id_of(*source, origin).value());
    } else {
        for (const Tag& tag : source->section->tags) {
            const std::optional<Pick> inner = parse_pick(tag.text, tag.origin, *conversion_);
            if (inner && (inner->weight.value_or(1) != 1 || lower_case(inner->name) == "blank")) {
                conversion_->warn(source->section->origin,
                                  "as equipment and in regions, \"{}\" picks evenly and never gives nothing",
                                  source->section->id);
            }
            if (inner && inner->amount.high != 1) {
                conversion_->warn(tag.origin, "as equipment and in regions, the amount in \"{}\" is not used",
                                  tag.text);
            }
            if (inner) {
                add_choices(*inner, tag.origin, seen, ids);
            }
        }
    }
}

std::vector<std::string> ItemConverter::choices(const Pick& pick, const Origin& origin) {
    std::set<const Section*> seen;
    std::vector<std::string> ids;
    add_choices(pick, origin, seen, ids);
    return ids;
}

void ItemConverter::write_item(const Section& section) {
    Keys keys;
    Contents contents;
    const Tag* stock = nullptr;
    for (const Tag* tag : inheritance_.of(section).tags) {
        if (tag->value.empty() && tag->text.contains('=')) {
            continue; // base items list their tags with no values
        }
        if (tag->key == "name") {
            if (const std::string name = words_of(*tag, *dfn_); !name.empty()) {
                keys.set("name", quoted_text(name));
            }
        } else if (tag->key == "loot" || tag->key == "packitem") {
            add_contents(*tag, contents);
        } else if (tag->key == "spawnobj" || tag->key == "spawnobjlist") {
            stock = tag;
        } else if (!read_item_tag(*tag, keys, *conversion_)) {
            keys.keep(*tag, *conversion_);
        }
    }
    if (stock != nullptr) {
        add_stock(*stock, contents);
    }
    contents.write_to(keys);
    if (section.id == conversion_->currency) {
        keys.set("stackable", "true");
    }
    conversion_->append(output_file("items", section),
                        fmt::format("[[item]]\nid = {}\n{}", quoted_text(section.id), keys.toml("item")));
}

void ItemConverter::write_items() {
    while (!waiting_items_.empty()) {
        std::vector<const Section*> items = std::exchange(waiting_items_, {});
        std::ranges::sort(items, {},
                          [](const Section* item) { return std::tie(item->origin.file, item->origin.line); });
        for (const Section* item : items) {
            write_item(*item);
        }
    }
    std::map<std::string, int> unnamed;
    for (const Section* item : dfn_->items.in_order()) {
        if (!named_items_.contains(item)) {
            ++unnamed[item->origin.file];
        }
    }
    for (const auto& [file, count] : unnamed) {
        conversion_->warn({file}, "left out: {} items that no NPC, loot list or region gives", count);
    }
    for (const Section* list : dfn_->item_lists.in_order()) {
        if (!named_lists_.contains(list)) {
            conversion_->warn(list->origin, "left out: the item list \"{}\", which nothing uses", list->id);
        }
    }
}

} // namespace wildkeep::importers::uox3
