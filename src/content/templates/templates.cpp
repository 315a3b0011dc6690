#include "content/templates/templates.hpp"

#include "content/decoders.hpp"
#include "content/dependencies.hpp"
#include "content/loot/loot_settings.hpp"
#include "content/values.hpp"

#include <algorithm>

namespace wildkeep::content {

namespace {

using Keys = std::initializer_list<std::string_view>;

/// What a template has so far. A child starts from a copy of its parent's, so defaults wait until the end.
template <typename Template>
struct Draft {
    Template result;
    std::vector<LootGroup> listed_tables;
    std::vector<LootGroup> drop_table;
};

constexpr std::int32_t max_container_size = 1000;

struct ItemDraft : Draft<ItemTemplate> {
    std::optional<bool> movable;
    std::optional<bool> decays;
    std::optional<bool> is_container;
    bool has_capacity = false;
    ContainerRules container;
};

struct MobileDraft : Draft<MobileTemplate> {
    MobileDraft() { result.walker.opens_doors = false; }

    Dice strength{10};
    std::optional<Dice> hits;
    std::optional<Dice> damage;
};

/// How many entries a child would copy.
template <typename Template>
std::size_t size_of(const Draft<Template>& draft) {
    std::size_t size = draft.result.tags.size() + draft.result.props.size();
    for (const LootGroup& group : draft.result.loot.groups) {
        size += group.entries.size();
    }
    return size;
}

std::vector<Definition> declare_kind(Loading& loading, FileKind kind, std::string_view key, Names& names) {
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading.files_of(kind)) {
        const Value root = file->value();
        const auto is_the_list = [&](const Node& member) {
            const bool misspelt = member.kind == Node::Kind::list && !did_you_mean(member.key, Keys{key}).empty();
            return member.key == key || misspelt;
        };
        if (std::ranges::any_of(file->root.children, is_the_list)) {
            declare_list(*file, key, Severity::warning, names, definitions);
        } else {
            const ContentId id =
                root.peek("id") ? names.declare(root) : names.declare(stem_of(file->report.file()), root);
            definitions.push_back({.id = id, .table = root, .named_by_file = true});
        }
    }
    put_nameless_last(definitions);
    return definitions;
}

void keep_as_props(Fields& fields, Keys keys, Props& props) {
    for (const std::string_view key : keys) {
        if (const Value value = fields[key]) {
            store_prop(std::string{key}, value, props);
        }
    }
}

template <typename T>
void override_with(std::optional<T>& inherited, const std::optional<T>& own) {
    inherited = own ? own : inherited;
}

class TemplateReader {
public:
    TemplateReader(Loading& loading, LootTables& loot_tables) : loading_(&loading), loot_tables_(&loot_tables) {}

    template <typename AnyDraft, typename Template>
    void read_all(const std::vector<Definition>& definitions, Names& names, Definitions<Template>& out,
                  FormerIds& former_ids) {
        Renaming renaming{/*in_buildings=*/false};
        std::vector<std::vector<Dependency>> parents(definitions.size());
        for (std::size_t index = 0; index < definitions.size(); ++index) {
            const Value base = definitions[index].table.peek("base_id");
            if (const ContentId parent = names.resolve(base)) {
                parents[index].push_back({.target = names.index_of(parent), .where = base});
            }
        }
        std::vector<AnyDraft> drafts(definitions.size());
        for (const auto [index, sound] : dependency_order(definitions, parents, "base_id")) {
            if (sound && !parents[index].empty()) {
                const Dependency& parent = parents[index].front();
                if (loading_->allow_copies(size_of(drafts[parent.target]), parent.where)) {
                    drafts[index] = drafts[parent.target];
                }
            }
            Fields fields{definitions[index].table, definitions[index].unknown_keys};
            read_shared_keys(definitions[index], fields, drafts[index]);
            read_own_keys(fields, drafts[index]);
            renaming.read(fields, definitions[index].id);
            fields.finish();
        }
        former_ids = renaming.settle({&names});
        for (AnyDraft& draft : drafts) {
            if (draft.result.name.empty()) {
                draft.result.name = draft.result.id.text();
            }
            fill_defaults(draft);
            out.add(std::move(draft.result));
        }
    }

private:
    template <typename Template>
    void read_shared_keys(const Definition& definition, Fields& fields, Draft<Template>& draft) {
        Template& result = draft.result;
        result.id = definition.id;
        definition.named_by_file ? fields["id"] : fields.require("id");
        fields["base_id"];
        result.name = fields["name"].text().value_or(result.name);
        read_props(fields["props"], result.props);
        keep_as_props(fields, {"comment", "script_id", "visibility"}, result.props);
        read_gold(fields["gold"], result.loot);
        read_loot_settings(*loading_, fields, result.loot);
        if (const Value script = fields["script_id"]) {
            result.script = read_script_id(*loading_, script);
        }

        const Value listed = fields["loot"];
        const Value drop_table = fields["drop_table"];
        if (!listed && !drop_table) {
            return;
        }
        if (listed) {
            draft.listed_tables = loot_tables_->read_table_ids(listed);
        }
        if (drop_table) {
            draft.drop_table = loot_tables_->read_drop_table(drop_table);
        }
        result.loot.groups = draft.listed_tables;
        result.loot.groups.insert(result.loot.groups.end(), draft.drop_table.begin(), draft.drop_table.end());
        if (!loot_tables_->check_work(result.loot.groups, drop_table ? drop_table : listed)) {
            draft.listed_tables.clear();
            draft.drop_table.clear();
        }
    }

    void read_gold(const Value& value, Loot& loot) {
        const std::optional<Dice> gold = read_dice(value);
        const ContentId currency = loading_->catalog.rules.currency;
        const bool has_currency = loading_->items.contains(currency);
        if (!gold) {
            return;
        }
        loading_->references.refer("item", currency.text(), value, ReferenceForm::indirect);
        loot.gold = has_currency ? *gold : Dice{};
        if (!has_currency && gold->max() > 0 && currency && !loading_->items.in_doubt(currency.text())) {
            value.warning("this gives no gold, because the currency item {} does not exist{}",
                          in_quotes(currency.text()), loading_->items.suggestion(currency.text()));
        }
    }

    void read_container(Fields& fields, ItemDraft& draft) {
        override_with(draft.is_container, fields["container"].flag());
        if (const std::optional<std::int32_t> capacity = fields["max_items"].int32(0, max_container_size);
            capacity > 0) {
            draft.has_capacity = true;
            draft.container.capacity = *capacity;
        }
        if (const Value key = fields["key"]) {
            draft.container.key = loading_->items.resolve(key);
        }
        override_with(draft.container.refill, read_minutes(fields["refill_minutes"]));
    }

    void read_own_keys(Fields& fields, ItemDraft& draft) {
        ItemTemplate& item = draft.result;
        item.stackable = fields["stackable"].flag().value_or(item.stackable);
        override_with(draft.movable, fields["movable"].flag());
        override_with(draft.decays, fields["decays"].flag());
        override_with(item.decay, read_minutes(fields["decay_minutes"]));
        read_container(fields, draft);
        read_wearable(*loading_, fields, item.id);
        if (const Value effect = fields["effect"]) {
            item.effect = loading_->effects.resolve(effect);
        }
        item.amount = read_range(fields["amount"]).value_or(item.amount);
        if (const Value tags = fields["tags"]) {
            // Unlike a mobile's, an item's table of tags replaces its parent's.
            item.tags.clear();
            std::erase_if(item.props, [](const auto& prop) { return prop.first.starts_with("tags."); });
            read_tags(tags, item.tags, item.props);
        }
        keep_as_props(fields,
                      {"item_id", "rarity", "hue", "weight", "buy_price", "sell_price", "layer", "two_handed_weapon",
                       "strength_required", "armor_rating", "max_hits", "max_items", "max_weight", "loot_type"},
                      item.props);
    }

    void read_own_keys(Fields& fields, MobileDraft& draft) {
        MobileTemplate& mobile = draft.result;
        read_walker(fields, mobile.walker);
        mobile.speed = read_speed(fields["speed"]).value_or(mobile.speed);
        mobile.level = fields["level"].int32(0, max_experience_level).value_or(mobile.level);
        override_with(mobile.hire_cost, fields["hire_cost"].int32(0, max_quantity));
        mobile.banker = fields["banker"].flag().value_or(mobile.banker);
        mobile.roams = fields["roams"].flag().value_or(mobile.roams);
        if (const Value patrol = fields["patrol"]) {
            mobile.patrol.clear();
            for (const Value& stop : patrol.list()) {
                mobile.patrol.emplace_back(stop.id().value_or(""));
                loading_->patrol_stops.push_back(stop);
            }
        }
        read_stats(fields, draft);
        read_tactics(*loading_, fields, mobile, mobile.tactics);
        read_mobile_build(*loading_, fields, mobile.id);
        read_mobile_rules(*loading_, fields, mobile.id);
        read_tags(fields["tags"], mobile.tags, mobile.props);
        if (const Value equipment = fields["equipment"]) {
            mobile.equipment = read_equipment(equipment, fields.unknown_keys());
        }
        keep_as_props(fields,
                      {"name_list", "title", "body", "gender", "race", "notoriety", "hair", "beard", "skin_hue",
                       "hair_hue", "beard_hue", "skills", "resistances", "sounds"},
                      mobile.props);
    }

    void read_walker(Fields& fields, Walker& walker) {
        if (const std::optional<std::size_t> choice = fields["movement"].choice({"land", "water", "both"})) {
            walker.movement = static_cast<Movement>(*choice + 1);
        }
        walker.opens_doors = fields["opens_doors"].flag().value_or(walker.opens_doors);
        if (const Value avoid = fields["avoid"]) {
            walker.avoids.reset();
            for (const Value& terrain : avoid.list()) {
                walker.avoids.set(read_terrain_id(*loading_, terrain));
            }
        }
    }

    static void read_stats(Fields& fields, MobileDraft& draft) {
        const Value hits = fields["hits"];
        if (std::optional<Dice> dice = read_dice(hits)) {
            if (dice->max() < 1) {
                hits.warning(R"("hits" is never above 0; in dice, a - subtracts, so write 96 to 120 as "1d25+95")");
            }
            draft.hits = std::move(dice);
        }
        if (std::optional<Dice> dice = read_damage(fields["damage"])) {
            draft.damage = std::move(dice);
        }
        for (const std::string_view key :
             Keys{"strength", "dexterity", "intelligence", "stamina", "mana", "armor", "karma", "fame"}) {
            if (const std::optional<Dice> dice = read_dice(fields[key])) {
                keep_as_props(fields, {key}, draft.result.props);
                draft.strength = key == "strength" ? *dice : draft.strength;
            }
        }
    }

    std::vector<Equipment> read_equipment(const Value& list, Severity unknown_keys) {
        std::vector<Equipment> outfit;
        for (const Value& table : list.list()) {
            Fields fields{table, unknown_keys};
            Equipment piece{.items = loading_->items.resolve_all(fields.require("items"))};
            keep_as_props(fields, {"hue", "gender"}, piece.props);
            fields.finish();
            if (!piece.items.empty()) {
                outfit.push_back(std::move(piece));
            }
        }
        return outfit;
    }

    static void fill_defaults(ItemDraft& draft) {
        ItemTemplate& item = draft.result;
        const bool is_chest =
            draft.is_container.value_or(!item.loot.empty() || draft.container.key || draft.container.refill);
        if (draft.is_container.value_or(is_chest || draft.has_capacity)) {
            item.container = draft.container;
            item.stackable = false;
        }
        item.movable = draft.movable.value_or(!is_chest);
        item.decays = draft.decays.value_or(item.decay || !draft.container.refill);
        if (draft.result.decay == Ticks{0}) {
            draft.result.decays = false;
            draft.result.decay.reset();
        }
    }

    void fill_defaults(MobileDraft& draft) const {
        draft.result.hits = draft.hits.value_or(draft.strength);
        draft.result.damage = draft.damage.value_or(default_damage_);
    }

    Loading* loading_;
    LootTables* loot_tables_;
    Dice default_damage_ = *Dice::parse("1d4");
};

} // namespace

TemplateDefinitions declare_templates(Loading& loading) {
    return {.items = declare_kind(loading, FileKind::item, "item", loading.items),
            .mobiles = declare_kind(loading, FileKind::mobile, "mobile", loading.mobiles)};
}

void read_templates(Loading& loading, const TemplateDefinitions& definitions, LootTables& loot_tables) {
    TemplateReader reader{loading, loot_tables};
    reader.read_all<ItemDraft>(definitions.items, loading.items, loading.catalog.items, loading.catalog.renames.items);
    reader.read_all<MobileDraft>(definitions.mobiles, loading.mobiles, loading.catalog.mobiles,
                                 loading.catalog.renames.mobiles);
}

} // namespace wildkeep::content
