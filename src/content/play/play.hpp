// What the decoders of dialogues, quests, shops and recipes share.
#pragma once

#include "content/decoders.hpp"
#include "wildkeep/catalog/economy.hpp"
#include "wildkeep/catalog/story.hpp"

namespace wildkeep::content {

struct PlayLoading {
    /// A stage that a condition names. It is checked once all quests are read.
    struct NamedStage {
        ContentId quest;
        ContentId stage;
        Value where;
    };

    Loading& loading;
    const Spaces& spaces;
    Names places{place_kind, loading.references};
    std::map<ContentId, std::string> place_names{};
    Names reward_spawns{reward_spawn_kind, loading.references};
    std::vector<NamedStage> named_stages{};
};

/// One way to turn some items into others, for `warn_of_money_loops`.
struct Conversion {
    std::vector<ItemAmount> inputs;
    std::vector<ItemAmount> outputs;
    std::string description;
    Value where;
    bool is_craft = false;
};

std::vector<Definition> declare_all(const Loading& loading, FileKind kind, std::string_view key, Names& names);

/// The text of a value that players are shown.
std::string read_shown_text(const Value& value);

/// A list in which no item is twice.
std::vector<ItemAmount> read_item_amounts(Loading& loading, const Value& list);

/// One id, or a list of them.
std::vector<Value> one_or_many(const Value& value);

/// From the keys `when_key` and "unless".
Prerequisites read_prerequisites(PlayLoading& play, Fields& fields, std::string_view when_key);

/// A choice has more keys than a reward, so the caller finishes `fields`.
StoryActions read_story_actions(PlayLoading& play, Fields& fields);

/// Needs the shops.
void read_dialogues(PlayLoading& play);
/// Needs the dialogues and the recipes.
void read_quests(PlayLoading& play, const std::vector<Definition>& definitions);
void read_shops(PlayLoading& play, std::vector<Conversion>& conversions);
void read_recipes(PlayLoading& play, std::vector<Conversion>& conversions);

/// Warns of each way to end up with more of an item than one began with.
void warn_of_money_loops(const Catalog& catalog, std::span<const Conversion> conversions);

} // namespace wildkeep::content
