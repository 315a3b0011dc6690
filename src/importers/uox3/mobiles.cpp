// UOX3's NPC templates, as mobiles.
#include "importers/uox3/templates.hpp"

#include "importers/conversion/toml_text.hpp"
#include "importers/uox3/spawns.hpp"
#include "wildkeep/core/to_vector.hpp"

#include <algorithm>

namespace wildkeep::importers::uox3 {

namespace {

/// The dictionary names each body at this number plus the body's.
constexpr std::int64_t first_body_name = 3000;

bool is_skill(std::string_view key) {
    static const std::vector<std::string_view> skills =
        split("alchemy anatomy animallore archery armslore begging blacksmithing bowcraft bushido camping carpentry "
              "cartography chivalry cooking detectinghidden enticement evaluatingintel fencing fishing focus forensics "
              "healing herding hiding imbuing inscription itemid lockpicking lumberjacking macefighting magery "
              "magicresistance meditation mining musicianship mysticism necromancy ninjitsu parrying peacemaking "
              "poisoning provocation removetrap snooping spellweaving spiritspeak stealing stealth swordsmanship "
              "tactics tailoring taming tasteid throwing tinkering tracking veterinary wrestling",
              " ");
    return std::ranges::find(skills, key) != skills.end();
}

/// One NPC's tags, inherited ones first, on their way to being a mobile's keys.
class MobileReader {
public:
    MobileReader(const Dfn& dfn, ItemConverter& item_converter, Conversion& conversion)
        : dfn_(&dfn), item_converter_(&item_converter), conversion_(&conversion) {}

    Keys read(const Section& section, const Lineage& lineage) {
        for (const Tag* tag : lineage.tags) {
            if (!read_stat(*tag) && !read_looks(*tag) && !read_belongings(*tag)) {
                keys_.keep(*tag, *conversion_);
            }
        }
        if (max_hits_ != nullptr) {
            keys_.set_dice("hits", *max_hits_, *conversion_);
        }
        set_gold();
        set_name(section);
        set_movement();
        contents_.write_to(keys_);
        const auto equipment = to_vector<std::string>(outfit_, [&](const Piece& piece) {
            return fmt::format("{{ items = [{}]{} }}", fmt::join(each_quoted(piece.items), ", "),
                               piece.hue ? fmt::format(", hue = 0x{:04x}", *piece.hue) : "");
        });
        keys_.set_list("equipment", equipment);
        return std::move(keys_);
    }

private:
    struct Piece {
        std::vector<std::string> items;
        std::optional<std::int64_t> hue;
    };

    bool read_stat(const Tag& tag) {
        static const std::map<std::string_view, std::string> stats{{"str", "strength"},
                                                                   {"strength", "strength"},
                                                                   {"dex", "dexterity"},
                                                                   {"dexterity", "dexterity"},
                                                                   {"int", "intelligence"},
                                                                   {"intelligence", "intelligence"},
                                                                   {"hp", "hits"},
                                                                   {"hpmax", "hits"},
                                                                   {"stamina", "stamina"},
                                                                   {"staminamax", "stamina"},
                                                                   {"mana", "mana"},
                                                                   {"manamax", "mana"},
                                                                   {"damage", "damage"},
                                                                   {"att", "damage"},
                                                                   {"def", "armor"},
                                                                   {"karma", "karma"},
                                                                   {"fame", "fame"},
                                                                   {"resistfire", "resistances.fire"},
                                                                   {"resistcold", "resistances.cold"},
                                                                   {"resistlightning", "resistances.energy"},
                                                                   {"resistpoison", "resistances.poison"}};
        const std::optional<Span> span = parse_span(tag.value);
        if (is_skill(tag.key) && span) {
            keys_.set("skills." + tag.key, toml_dice(span->low / 10, span->high / 10)); // from tenths of a point
            return true;
        }
        const auto stat = stats.find(tag.key);
        if (stat == stats.end()) {
            return false;
        }
        if (stat->second == "hits" && span && span->high < 1) {
            conversion_->warn(tag.origin, "left out: {} would leave the creature no health", tag.text);
        } else if (tag.key == "hpmax") {
            max_hits_ = &tag;
        } else {
            keys_.set_dice(stat->second, tag, *conversion_);
        }
        return true;
    }

    bool read_looks(const Tag& tag) {
        if (tag.key == "name" || tag.key == "namelist") {
            name_ = &tag;
        } else if (tag.key == "title") {
            keys_.set("title", quoted_text(words_of(tag, *dfn_)));
        } else if (tag.key == "id") {
            const std::optional<std::int64_t> body = first_number(tag, *conversion_);
            body_ = body ? body : body_;
            keys_.set_number("body", tag, *conversion_);
        } else if (tag.key == "skin") {
            keys_.set_number("skin_hue", tag, *conversion_);
        } else if (tag.key == "flag") {
            keys_.set("notoriety", quoted_text(lower_case(tag.value)));
        } else {
            return false;
        }
        return true;
    }

    bool read_belongings(const Tag& tag) {
        if (tag.key == "loot" || tag.key == "packitem") {
            item_converter_->add_contents(tag, contents_);
        } else if (tag.key == "gold") {
            add_gold(tag);
        } else if (tag.key == "equipitem") {
            std::vector<std::string> items = item_converter_->choices({.name = tag.value}, tag.origin);
            can_dye_ = !items.empty();
            if (can_dye_) {
                outfit_.push_back({std::move(items)});
            }
        } else if (can_dye_ && (tag.key == "color" || tag.key == "colour")) {
            dye(tag);
        } else if (can_dye_ && (tag.key == "colorlist" || tag.key == "colourlist" || tag.key == "haircolor")) {
            if (const Tag* colour = line_of(dfn_->colours, tag, outfit_.back().items.front())) {
                dye({.text = colour->text, .value = colour->text, .origin = colour->origin});
            }
        } else {
            return false;
        }
        return true;
    }

    /// Each GOLD puts a pile in the pack, so a parent's is added to and not replaced.
    void add_gold(const Tag& tag) {
        const std::optional<Span> pile = parse_span(tag.value);
        if (pile && pile->low >= 0 && pile->high < Dice::max_sides - gold_.high) {
            gold_ = {gold_.low + pile->low, gold_.high + pile->high};
            has_gold_ = true;
        } else {
            conversion_->warn(tag.origin, "left out: {} is not an amount of gold, or a range of them", tag.text);
        }
    }

    void set_gold() {
        if (has_gold_) {
            keys_.set("gold", toml_dice(gold_.low, gold_.high));
        }
    }

    void dye(const Tag& colour) {
        if (const std::optional<std::int64_t> hue = first_number(colour, *conversion_); hue >= 0) {
            outfit_.back().hue = hue;
        }
    }

    /// A line of the list that `tag` names: always the same one for the same `subject`.
    const Tag* line_of(const Sections& lists, const Tag& tag, std::string_view subject) {
        const Section* list = lists.find(tag.value);
        if (list == nullptr || list->tags.empty()) {
            conversion_->warn(tag.origin, "left out: {} names a list that is unknown or empty", tag.text);
            return nullptr;
        }
        conversion_->warn(list->origin, "each template takes one line of this list, where UOX3 picks at each spawn");
        return &list->tags[name_hash(subject) % list->tags.size()];
    }

    void set_name(const Section& section) {
        std::string name;
        if (name_ != nullptr && name_->key == "namelist") {
            keys_.set("name_list", quoted_text(name_->value));
            if (const Tag* line = line_of(dfn_->name_lists, *name_, section.id)) {
                name = words_of({.value = line->text, .comment = line->comment}, *dfn_);
            }
        } else if (name_ != nullptr) {
            name = words_of(*name_, *dfn_, body_ ? std::optional{first_body_name + *body_} : std::nullopt);
            if (name.empty() && body_) {
                conversion_->warn(name_->origin, "{} gives no name, so \"{}\" goes by its id", name_->text, section.id);
            }
        }
        if (!name.empty()) {
            keys_.set("name", quoted_text(name));
        }
    }

    void set_movement() {
        const Section* creature = body_ ? dfn_->creatures.find(std::to_string(*body_)) : nullptr;
        if (creature == nullptr) {
            return;
        }
        for (const Tag& tag : creature->tags) {
            const std::string movement = lower_case(tag.value);
            if (tag.key == "movement" && (movement == "water" || movement == "both")) {
                keys_.set("movement", quoted_text(movement));
            }
        }
    }

    const Dfn* dfn_;
    ItemConverter* item_converter_;
    Conversion* conversion_;
    Keys keys_;
    Contents contents_;
    Span gold_{0, 0};
    bool has_gold_ = false;
    std::vector<Piece> outfit_;
    bool can_dye_ = false; ///< A colour is for the piece just before it.
    const Tag* name_ = nullptr;
    const Tag* max_hits_ = nullptr;
    std::optional<std::int64_t> body_;
};

/// The NPCLIST that an NPC stands for: its own, or else a parent's unless it has a body. Null for a real NPC.
const Tag* list_tag_of(const Section& section, const Lineage& lineage) {
    const Tag* list = nullptr;
    for (const Tag* tag : lineage.tags) {
        list = tag->key == "npclist" ? tag : list;
    }
    const bool is_own = std::ranges::count(section.tags, "npclist", &Tag::key) > 0;
    const bool has_body = std::ranges::any_of(lineage.tags, [](const Tag* tag) { return tag->key == "id"; });
    return is_own || !has_body ? list : nullptr;
}

} // namespace

NpcAliases write_mobiles(const Dfn& dfn, ItemConverter& item_converter, Conversion& conversion) {
    Inheritance inheritance{dfn.npcs, conversion};
    const std::vector<const Section*> sections = dfn.npcs.in_order();
    NpcAliases aliases;
    std::map<const Section*, Keys> mobiles;
    for (const Section* section : sections) {
        const Lineage& lineage = inheritance.of(*section);
        const Tag* list = list_tag_of(*section, lineage);
        if (list == nullptr) {
            mobiles[section] = MobileReader{dfn, item_converter, conversion}.read(*section, lineage);
            continue;
        }
        aliases[section] = list;
        conversion.warn(section->origin, "\"{}\" is no mobile: where it is named, {} gives one{}", section->id,
                        list->text, lineage.tags.size() > 1 ? ", and its other tags are left out" : "");
    }
    for (const Section* section : sections) {
        if (aliases.contains(section)) {
            continue;
        }
        const Keys& keys = mobiles.at(section);
        const Section* parent = inheritance.of(*section).parent;
        std::string text = fmt::format("[[mobile]]\nid = {}\n", quoted_text(section->id));
        if (mobiles.contains(parent) && keys.covers(mobiles.at(parent))) {
            text += fmt::format("base_id = {}\n{}", quoted_text(parent->id), keys.toml("mobile", mobiles.at(parent)));
        } else {
            text += keys.toml("mobile");
        }
        conversion.append(output_file("mobiles", *section), text);
    }
    return aliases;
}

} // namespace wildkeep::importers::uox3
