// A guest takes a name of its own, and keeps all that was kept under the old one.
#include "sim/actors/actors.hpp"
#include "sim/characters/characters.hpp"
#include "sim/items/inventory.hpp"
#include "sim/items/pack.hpp"
#include "sim/parties/parties.hpp"
#include "wildkeep/core/player_name.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/world/stores.hpp"

namespace wildkeep::sim {

namespace {

/// No word but a guest's name has that form, so it can be replaced wherever it stands. No name needs escaping in JSON.
struct NameChange {
    std::string from;
    std::string to;

    [[nodiscard]] std::string in(std::string_view text) const {
        std::string changed{text};
        const std::vector<std::string_view> guests = guests_named_in(text);
        for (auto guest = guests.rbegin(); guest != guests.rend(); ++guest) {
            if (*guest == from) {
                changed.replace(guest->data() - text.data(), guest->size(), to);
            }
        }
        return changed;
    }
};

void follow_in_props(Props& props, const NameChange& change) {
    for (auto& [name, value] : props) {
        if (auto* text = std::get_if<std::string>(&value)) {
            *text = change.in(*text);
        }
    }
}

/// Returns whether any has changed.
bool follow_in_stacks(std::span<Stack> stacks, const NameChange& change) {
    bool has_changed = false;
    for (Stack& stack : stacks) {
        const Props before = stack.properties.props;
        follow_in_props(stack.properties.props, change);
        has_changed = follow_in_stacks(stack.contents, change) || stack.properties.props != before || has_changed;
    }
    return has_changed;
}

void follow_in_character(World& world, Character& character, const NameChange& change) {
    open_sparse(character.traits, [&](Traits& traits) { follow_in_props(traits.props, change); });
    if (follow_in_stacks(character.pack, change)) {
        pack_changed(world, character);
    }
    for (Storage& storage : character.storages) {
        if (follow_in_stacks(storage.stacks, change)) {
            storage_changed(world, character, storage.name);
        }
    }
}

/// Storage does the same for a character that is away, when it is next loaded.
void follow_in_ignore_lists(World& world, const NameChange& change) {
    for (const auto& [account, id] : world.players) {
        if (ignores(*std::as_const(world).entities.find<Character>(id), change.from)) {
            Character& other = *world.entities.find<Character>(id);
            go_on_ignoring(other, change.from, change.to);
            world.save(other);
        }
    }
}

/// Leaves an entry that is no longer as it was, and one that would take the place of another.
void follow_in_stores(World& world, std::span<const StoreEntry> entries, const NameChange& change) {
    for (const StoreEntry& entry : entries) {
        const std::string* value = stored_value(world, entry.id);
        const StoreKey moved{ContentId{change.in(entry.id.store.text())}, change.in(entry.id.key)};
        if (value != nullptr && *value == entry.value && (moved == entry.id || stored_value(world, moved) == nullptr)) {
            put_in_store(world, entry.id, std::nullopt);
            put_in_store(world, moved, change.in(entry.value));
        }
    }
}

} // namespace

Done take_name(World& world, Character& character, const std::string& name) {
    const EntityId id = character.id;
    if (character.name == name) {
        return Done{.entity = id};
    }
    const NameChange change{std::exchange(character.name, name), name};
    world.entities.note(character, Change::identity);
    world.save(character);
    rename_in_party(world, character);
    follow_in_character(world, character, change);
    follow_in_ignore_lists(world, change);
    notify(world, id, "now_called", name);

    // Scripts hear at once, so that no request finds the new name with nothing under it. What they move is theirs.
    const std::vector<StoreEntry> entries = entries_naming(world, change.from);
    if (world.scripts) {
        world.scripts->react(world, event::Renamed{id, change.from});
    }
    follow_in_stores(world, entries, change);
    return Done{.entity = id};
}

Outcome execute(World& world, const order::Rename& rename) {
    const auto present = world.players.find(rename.account);
    return present != world.players.end()
               ? take_name(world, *world.entities.find<Character>(present->second), rename.name)
               : Done{};
}

} // namespace wildkeep::sim
