// UOX3's definition files: sections of tags, with case ignored and the last of a name winning.
#pragma once

#include "importers/conversion/conversion.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep::importers::uox3 {

/// A line in a section.
struct Tag {
    std::string text;    ///< The whole line, less its comment.
    std::string key;     ///< Before any `=`, in lower case.
    std::string value;   ///< After it.
    std::string comment; ///< After `//`.
    Origin origin;
};

struct Section {
    std::string id; ///< Its name, less any word for its kind.
    Origin origin;
    std::vector<Tag> tags;
};

class Sections {
public:
    void add(Section section, Conversion& conversion);

    /// By a name in any case, where a space is an underscore. Null if there is none.
    [[nodiscard]] const Section* find(std::string_view name) const;

    /// In the order of the files and their lines.
    [[nodiscard]] std::vector<const Section*> in_order() const;

private:
    std::map<std::string, Section> by_id_;
};

struct Dfn {
    Sections regions;
    Sections npcs;
    Sections npc_lists;
    Sections name_lists;
    Sections items;
    Sections item_lists;
    Sections loot_lists;
    Sections creatures; ///< By body, in decimal.
    Sections colours;
    std::map<std::int64_t, std::string> dictionary;
};

/// How far GET and nested lists may go, which is well within what a world allows.
inline constexpr std::size_t max_depth = 32;

Dfn read_dfn(const std::filesystem::path& dfndata, Conversion& conversion);

/// Decimal or 0x hexadecimal, within a thousand million.
std::optional<std::int64_t> parse_dfn_number(std::string_view text);

struct Span {
    std::int64_t low = 1;
    std::int64_t high = 1;
};

/// One number or two, in either order.
std::optional<Span> parse_span(std::string_view text);

/// A list's line: `[weight|][kind=]name[,amount]`.
struct Pick {
    std::optional<std::int64_t> weight;
    std::string kind; ///< In lower case.
    std::string name;
    Span amount;
};

/// Nothing, after a report, for a line that can never be picked.
std::optional<Pick> parse_pick(std::string_view text, const Origin& origin, Conversion& conversion);

/// Where a section goes: in `folder`, in a file named after its own.
std::string output_file(std::string_view folder, const Section& section);

} // namespace wildkeep::importers::uox3
