// What UOX3's NPCs and items share: inheritance by GET, and tags that become a template's keys.
#pragma once

#include "importers/uox3/dfn.hpp"

#include <map>
#include <string>
#include <vector>

namespace wildkeep::importers::uox3 {

/// A section with each GET replaced by its parent's tags, so that a later tag wins.
struct Lineage {
    std::vector<const Tag*> tags;
    const Section* parent = nullptr; ///< The first that it takes.
    std::size_t depth = 0;
};

class Inheritance {
public:
    Inheritance(const Sections& sections, Conversion& conversion) : sections_(&sections), conversion_(&conversion) {}

    const Lineage& of(const Section& section);

private:
    const Tag* era_tag(const Section& section);
    const Section* pick_parent(const Section& section, const Tag& tag);

    const Sections* sections_;
    Conversion* conversion_;
    std::map<const Section*, Lineage> done_;
    std::vector<const Section*> open_;
};

/// A template's lines of TOML, by key.
class Keys {
public:
    /// `value` is TOML already. A key such as "skills.magery" goes in a sub-table.
    void set(const std::string& key, std::string_view value);
    void set_list(const std::string& key, const std::vector<std::string>& values);

    /// Sets `key` to the tag's number, or to its one or two numbers as dice. Anything else is reported.
    void set_number(const std::string& key, const Tag& tag, Conversion& conversion);
    void set_dice(const std::string& key, const Tag& tag, Conversion& conversion);

    /// Keeps a tag that Wildkeep has no key for as the prop uox3.TAG, and reports it.
    void keep(const Tag& tag, Conversion& conversion);

    /// Whether this sets every key that `parent` does, and so can be written as its child.
    [[nodiscard]] bool covers(const Keys& parent) const;

    /// The lines that `parent` lacks, for a table of `kind`.
    [[nodiscard]] std::string toml(std::string_view kind, const Keys& parent = {}) const;

private:
    std::map<std::string, std::string> lines_;
    std::map<std::string, std::string> repeated_;
};

/// The first number of a tag that may give several to pick from, as ID does.
std::optional<std::int64_t> first_number(const Tag& tag, Conversion& conversion);

/// The words of a NAME or TITLE, which may be a number in the dictionary, or `#` for the entry `own_entry`.
std::string words_of(const Tag& tag, const Dfn& dfn, std::optional<std::int64_t> own_entry = std::nullopt);

} // namespace wildkeep::importers::uox3
