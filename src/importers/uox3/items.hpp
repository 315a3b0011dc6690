// UOX3's items, and its lists of items and of loot. An item or an item list is written when something first names it.
#pragma once

#include "importers/uox3/templates.hpp"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace wildkeep::importers::uox3 {

/// What a creature carries or a container holds.
struct Contents {
    std::vector<std::string> tables;
    std::vector<std::string> drops; ///< A drop script's entries.

    void write_to(Keys& keys) const;
};

class ItemConverter {
public:
    ItemConverter(const Dfn& dfn, Conversion& conversion)
        : dfn_(&dfn), conversion_(&conversion), inheritance_(dfn.items, conversion) {}

    /// Writes every loot list and the currency.
    void write_essentials();

    /// Adds what a LOOT or PACKITEM tag gives.
    void add_contents(const Tag& tag, Contents& contents);

    /// The ids of the items that `pick` could be, through any lists.
    std::vector<std::string> choices(const Pick& pick, const Origin& origin);

    /// Writes the items that have been named and those that they hold, and reports the rest.
    void write_items();

private:
    struct Source {
        enum class Kind : std::uint8_t { item, item_list, loot_list };
        Kind kind = Kind::item;
        const Section* section = nullptr;
    };

    std::optional<Source> find(const Pick& pick, const Origin& origin);
    std::optional<std::string> id_of(const Source& source, const Origin& origin);
    void add_pick(const Pick& pick, const Origin& origin, Contents& contents);
    void add_choices(const Pick& pick, const Origin& origin, std::set<const Section*>& seen,
                     std::vector<std::string>& ids);
    void add_stock(const Tag& tag, Contents& contents);
    void write_item(const Section& section);
    void write_table(const Section& section, const std::string& id);

    const Dfn* dfn_;
    Conversion* conversion_;
    Inheritance inheritance_;
    std::set<const Section*> named_items_;
    std::set<const Section*> named_lists_;
    std::vector<const Section*> waiting_items_;
    std::set<const Section*> written_tables_;
    std::set<const Section*> open_tables_;
};

} // namespace wildkeep::importers::uox3
