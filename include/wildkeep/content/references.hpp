// What a world's files define, and every place that names it. The loader makes this index as it checks references, so
// a key that it resolves needs no second list for renaming, merging or "Used by".
#pragma once

#include "wildkeep/content/load.hpp"
#include "wildkeep/core/enum_names.hpp"
#include "wildkeep/document/tree.hpp"

namespace wildkeep::content {

/// The loader passes over this folder, but the index takes in what its files name.
inline constexpr std::string_view scenarios_folder = "scenarios/";

struct Location {
    std::string path;
    document::Pointer pointer;
    int line = 1;
};

/// A definition that has an id.
struct Symbol {
    std::string kind; ///< As messages call it, such as "loot table".
    std::string id;
    Location table;
    std::optional<std::size_t> owner; ///< The symbol within which the id is unique, such as a node's dialogue.
    bool named_by_file = false;       ///< It has no `id` key to change.
    bool takes_former_ids = false;    ///< Saved state goes by its id, so it has the key `renamed_from`.
    std::vector<std::string> former_ids;
};

enum class ReferenceForm : std::uint8_t {
    value,    ///< In a value, such as "gold" or "gold, 50".
    key,      ///< In a key, such as a stat's.
    path,     ///< In a file's path, such as a sprite's.
    implied,  ///< A key that is left out, and whose default is this id.
    borrowed, ///< A key of the symbol itself that is left out, and takes its id to name something else.
    indirect, ///< Through another reference, as a shop names the world's currency.
    shared,   ///< A value that names other symbols too, so a rename leaves it.
    text,     ///< In what is never rewritten, such as a script. There it may be another word that is spelt alike.
};
constexpr auto names_of(ReferenceForm /*form*/) {
    return name_list({"value", "key", "path", "implied", "borrowed", "indirect", "shared", "text"});
}

struct Reference {
    std::size_t symbol = 0;
    ReferenceForm form = ReferenceForm::value;
    Location where;
    std::size_t offset = 0; ///< Of the id in the value, the key or the path.
};

struct ReferenceIndex {
    std::vector<Symbol> symbols;       ///< By file, and then in the file's order.
    std::vector<Reference> references; ///< Those that name something that exists.
    document::Diagnostics diagnostics; ///< Of the load. With errors, the index has all that could be read.
};

/// The texts of a table's `renamed_from`, with no check.
std::vector<std::string> former_ids_in(const document::Node& table);

/// `files` may include scenarios.
ReferenceIndex index_world(const SourceFiles& files);

} // namespace wildkeep::content
