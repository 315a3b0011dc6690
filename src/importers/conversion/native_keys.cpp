#include "importers/conversion/native_keys.hpp"

#include "wildkeep/catalog/gear.hpp"
#include "wildkeep/document/tree.hpp"

#include <algorithm>
#include <array>
#include <deque>

namespace wildkeep::importers {

namespace native_keys {

namespace {

using document::Node;

/// Values as TOML, by key.
using Keys = std::map<std::string_view, std::string>;

/// A template and then its parents, nearest first.
class Ancestry {
public:
    Ancestry(const Node& table, const std::map<std::string, const Node*, std::less<>>& by_id) : tables_{&table} {
        constexpr std::size_t longest = 100; // More than loads, so that a loop ends.
        while (tables_.size() < longest) {
            const auto parent = by_id.find(document::text_of(*tables_.back(), "base_id"));
            if (parent == by_id.end()) {
                break;
            }
            tables_.push_back(parent->second);
        }
    }

    [[nodiscard]] const Node* parent() const { return tables_.size() > 1 ? tables_[1] : nullptr; }

    [[nodiscard]] bool includes(std::string_view id) const {
        return std::ranges::any_of(tables_, [&](const Node* table) { return document::text_of(*table, "id") == id; });
    }

    [[nodiscard]] const Node* find(std::string_view key) const {
        for (const Node* table : tables_) {
            // A graphic of 0 stands for the parent's.
            if (const Node* value = table->find(key); value != nullptr && (key != "item_id" || value->text != "0")) {
                return value;
            }
        }
        return nullptr;
    }

    [[nodiscard]] std::string text(std::string_view key) const {
        const Node* value = find(key);
        return value != nullptr ? value->text : "";
    }

private:
    std::vector<const Node*> tables_;
};

/// Both servers ask the game client's tile data, which an import does not have. These graphics are known to stack.
bool graphic_stacks(std::string_view text) {
    constexpr auto ranges = std::to_array<std::pair<std::int64_t, std::int64_t>>({
        {0x0e21, 0x0e21}, // bandages
        {0x0e34, 0x0e34}, // blank scrolls
        {0x0eea, 0x0ef2}, // coins
        {0x0f0e, 0x0f30}, // empty bottles and gems
        {0x0f3f, 0x0f3f}, // arrows
        {0x0f78, 0x0f91}, // reagents
        {0x1078, 0x1079}, // hides
        {0x1081, 0x1082}, // leather
        {0x14fb, 0x14fe}, // lockpicks
        {0x175d, 0x1768}, // cloth
        {0x19b7, 0x19ba}, // ore
        {0x1bd1, 0x1bfb}, // feathers, shafts, boards, logs, ingots and bolts
        {0x1f2d, 0x1f6c}, // scrolls of spells
    });
    const bool is_hex = lower_case(text).starts_with("0x");
    const std::int64_t graphic = (is_hex ? parse_integer(text.substr(2), 16) : parse_integer(text)).value_or(0);
    return std::ranges::any_of(ranges,
                               [&](const auto& range) { return graphic >= range.first && graphic <= range.second; });
}

/// Empty for a layer that has no slot, such as hair or a belt.
std::string_view slot_of(const Ancestry& item, Server server) {
    struct Layer {
        std::string_view number;
        std::string_view name;
        std::string_view slot;
    };
    constexpr auto layers = std::to_array<Layer>({
        {"1", "onehanded", "weapon"},
        {"2", "twohanded", "offhand"},
        {"3", "shoes", "feet"},
        {"4", "pants", "legs"},
        {"5", "shirt", "body"},
        {"6", "helm", "head"},
        {"7", "gloves", "hands"},
        {"8", "ring", "ring"},
        {"10", "neck", "neck"},
        {"13", "innertorso", "body"},
        {"17", "middletorso", "body"},
        {"20", "cloak", "back"},
        {"22", "outertorso", "body"},
        {"23", "outerlegs", "legs"},
        {"24", "innerlegs", "legs"},
    });
    const std::string name = bare_name(item.text("layer"));
    const auto* layer =
        std::ranges::find_if(layers, [&](const Layer& one) { return one.name == name || one.number == name; });
    if (layer == layers.end()) {
        return "";
    }
    // Shields share their layer with the weapons that take both hands.
    const bool is_weapon =
        server == Server::moongate ? item.text("two_handed_weapon") == "true" : item.find("armor_rating") == nullptr;
    return layer->slot == "offhand" && is_weapon ? "weapon" : layer->slot;
}

/// Armour here is one number, so dice give the middle of their range.
std::int64_t armour_of(std::string_view text) {
    const Dice dice = Dice::parse(text).value_or(Dice{});
    return std::clamp<std::int64_t>((std::int64_t{dice.min()} + dice.max()) / 2, 0, max_bonus);
}

/// In Moongate what cannot be lifted decays only if it has both `decays = true` and `decay_minutes`.
void add_decay(const Ancestry& item, Keys& keys) {
    if (item.text("movable") != "false") {
        return;
    }
    if (item.find("decay_minutes") == nullptr) {
        keys["decay_minutes"] = "0";
    } else {
        keys["decays"] = "false";
    }
}

Keys item_keys(const Ancestry& item, Server server, std::string_view currency) {
    Keys keys;
    // Neither server makes more than one at a time of what does not stack.
    const std::string amount = item.text("amount");
    if (item.includes(currency) || graphic_stacks(item.text("item_id")) || (!amount.empty() && amount != "1")) {
        keys["stackable"] = "true";
    }
    if (const std::string_view slot = slot_of(item, server); !slot.empty()) {
        keys["slot"] = quoted_text(slot);
    }
    if (const std::int64_t armour = armour_of(item.text("armor_rating")); armour > 0) {
        keys["armour"] = std::to_string(armour);
    }
    if (server == Server::moongate) {
        add_decay(item, keys);
        if (item.find("max_weight") != nullptr && item.find("max_items") == nullptr) {
            keys["max_items"] = std::to_string(ContainerRules{}.capacity);
        }
    }
    return keys;
}

Keys mobile_keys(const Ancestry& mobile) {
    Keys keys;
    if (const std::int64_t armour = armour_of(mobile.text("armor")); armour > 0) {
        keys["armour"] = std::to_string(armour);
    }
    if (bare_name(mobile.text("notoriety")) == "invulnerable" && mobile.text("hostile") != "true") {
        keys["friendly"] = "true";
    }
    if (mobile.text("script_id") == "banker") {
        keys["banker"] = "true";
    }
    return keys;
}

/// What takes a parent's key away again. Nothing does that for a slot.
std::string_view unset_value(std::string_view key) {
    static const std::map<std::string_view, std::string_view> values{{"stackable", "false"},  {"armour", "0"},
                                                                     {"decay_minutes", "60"}, {"decays", "true"},
                                                                     {"friendly", "false"},   {"banker", "false"}};
    const auto found = values.find(key);
    return found != values.end() ? found->second : "";
}

/// Where `id = "ID"` starts on a line, in either kind of quotes.
std::optional<std::size_t> find_id(std::string_view line, std::string_view id) {
    for (std::size_t at = line.find("id"); at != std::string_view::npos; at = line.find("id", at + 1)) {
        const bool starts_key = at == 0 || std::string_view{" \t{,"}.contains(line[at - 1]);
        const std::string_view rest = trimmed(line.substr(at + 2));
        const std::string_view value = rest.starts_with('=') ? trimmed(rest.substr(1)) : "";
        if (starts_key && (value.starts_with(quoted_text(id)) || value.starts_with(fmt::format("'{}'", id)))) {
            return at;
        }
    }
    return std::nullopt;
}

/// The templates of one kind, in all their files.
class Templates {
public:
    Templates(std::string_view kind, Server server, Conversion& conversion)
        : kind_(kind), server_(server), conversion_(&conversion) {
        for (const auto& [file, text] : conversion.files) {
            document::Diagnostics unused;
            std::optional<Node> root = file.starts_with(fmt::format("{}s/", kind))
                                           ? document::parse_document(text, {file, unused})
                                           : std::nullopt;
            if (root) {
                for (const Node& table : tables_of(files_.emplace_back(file, std::move(*root)).second)) {
                    by_id_.emplace(document::text_of(table, "id"), &table);
                }
            }
        }
        by_id_.erase("");
    }

    void add_keys() {
        for (const auto& [file, root] : files_) {
            const std::vector<std::string_view> views = split_lines(conversion_->files.at(file));
            std::vector<std::string> lines{views.begin(), views.end()};
            for (const Node& table : tables_of(root)) {
                if (server_ == Server::moongate) {
                    note_inert_keys(file, table);
                }
                insert(file, table, missing_keys(table), lines);
            }
            conversion_->files[file] = joined(lines, conversion_->added_lines[file]);
        }
    }

private:
    [[nodiscard]] std::span<const Node> tables_of(const Node& root) const {
        return root.find(kind_) != nullptr ? document::children_of(root, kind_) : std::span{&root, 1};
    }

    [[nodiscard]] Keys wanted_keys(const Ancestry& ancestry) const {
        return kind_ == "item" ? item_keys(ancestry, server_, conversion_->currency) : mobile_keys(ancestry);
    }

    /// The wanted keys that the template would not inherit, and those that it would but should not.
    [[nodiscard]] Keys missing_keys(const Node& table) const {
        const Ancestry ancestry{table, by_id_};
        Keys keys = wanted_keys(ancestry);
        if (const Node* parent = ancestry.parent()) {
            for (const auto& [key, inherited] : wanted_keys({*parent, by_id_})) {
                if (keys.try_emplace(key, unset_value(key)).first->second == inherited) {
                    keys.erase(key);
                }
            }
        }
        std::erase_if(keys, [&](const auto& key) { return key.second.empty() || ancestry.find(key.first) != nullptr; });
        // Whatever a parent says, or each coin would take a place in a pack.
        if (kind_ == "item" && ancestry.text("id") == conversion_->currency && table.find("stackable") == nullptr &&
            ancestry.text("stackable") == "false") {
            keys["stackable"] = "true";
        }
        return keys;
    }

    void note_inert_keys(const std::string& file, const Node& table) {
        static const std::vector<std::string_view> inert =
            split("visibility rarity hue weight strength_required max_hits max_weight loot_type name_list title body "
                  "race notoriety hair beard skin_hue hair_hue beard_hue skills resistances sounds dexterity "
                  "intelligence stamina mana karma fame layer",
                  " ");
        for (const Node& key : table.children) {
            const bool has_effect = (key.key == "layer" && !slot_of({table, by_id_}, server_).empty()) ||
                                    (key.key == "notoriety" && bare_name(key.text) == "invulnerable");
            if (!has_effect && std::ranges::count(inert, key.key) > 0) {
                const std::string name = fmt::format("{}'s \"{}\"", kind_ == "item" ? "an item" : "a mobile", key.key);
                conversion_->inert_keys[name].insert(conversion_->origin_of(file, key.line));
            }
        }
    }

    /// Each of `lines` is a line of the source, with any that are added after it.
    void insert(const std::string& file, const Node& table, const Keys& keys, std::vector<std::string>& lines) {
        const Node* id = table.find("id");
        const bool can_edit = id != nullptr && std::cmp_less_equal(id->line, lines.size());
        for (const auto& [key, value] : keys) {
            const std::optional<std::size_t> at = can_edit ? find_id(lines[id->line - 1], id->text) : std::nullopt;
            if (!at) {
                conversion_->warn(conversion_->origin_of(file, table.line),
                                  "add {} = {} to this template: it could not be added after its id", key, value);
            } else if (std::string& line = lines[id->line - 1]; trimmed(line.substr(0, *at)).empty()) {
                line += fmt::format("{}{} = {}{}", line.ends_with('\n') ? "" : "\n", key, value,
                                    line.ends_with("\r\n") ? "\r\n" : "\n");
            } else {
                line.insert(*at, fmt::format("{} = {}, ", key, value));
            }
        }
    }

    static std::string joined(const std::vector<std::string>& lines, std::vector<int>& added) {
        std::string text;
        int number = 0;
        for (const std::string& line : lines) {
            text += line;
            ++number;
            for (std::size_t parts = split_lines(line).size(); parts > 1; --parts) {
                added.push_back(++number);
            }
        }
        return text;
    }

    std::string_view kind_;
    Server server_;
    Conversion* conversion_;
    std::deque<std::pair<std::string, Node>> files_;
    std::map<std::string, const Node*, std::less<>> by_id_;
};

} // namespace

} // namespace native_keys

void add_native_keys(Conversion& conversion, Server server) {
    for (const std::string_view kind : {"item", "mobile"}) {
        native_keys::Templates{kind, server, conversion}.add_keys();
    }
    conversion.notes.emplace_back(
        "The game client's tile data is not read. An item that does not say so stacks only "
        "if it comes in piles or has a well-known graphic, and is worn only if it has a layer.");
}

} // namespace wildkeep::importers
