// A guest takes a name of its own, and keeps all that was kept under the old one.
#include "sim/actors/actors.hpp"
#include "sim/characters/characters.hpp"
#include "sim/chat/chat.hpp"
#include "sim/items/inventory.hpp"
#include "sim/items/pack.hpp"
#include "sim/parties/parties.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/world/stores.hpp"

namespace wildkeep::sim {

namespace {

StoreKey moved(const StoreKey& id, const NameChange& change) {
    return {ContentId{change.in(id.store.text())}, change.in(id.key)};
}

/// These two return whether any has changed.
bool follow_in_props(Props& props, const NameChange& change) {
    bool has_changed = false;
    for (auto& [name, value] : props) {
        if (auto* text = std::get_if<std::string>(&value)) {
            const std::string before = std::exchange(*text, change.in(*text));
            has_changed |= *text != before;
        }
    }
    return has_changed;
}

bool follow_in_stacks(std::span<Stack> stacks, const NameChange& change) {
    bool has_changed = false;
    for (Stack& stack : stacks) {
        has_changed |= follow_in_props(stack.properties.props, change);
        has_changed |= follow_in_stacks(stack.contents, change);
    }
    return has_changed;
}

void follow_in_character(World& world, Character& character, const NameChange& change, bool is_present) {
    open_sparse(character.traits, [&](Traits& traits) { follow_in_props(traits.props, change); });
    if (follow_in_stacks(character.pack, change) && is_present) {
        pack_changed(world, character);
    }
    for (Storage& storage : character.storages) {
        if (follow_in_stacks(storage.stacks, change) && is_present) {
            storage_changed(world, character, storage.name);
        }
    }
}

void follow_in_claims(World& world, const NameChange& change) {
    for (auto& [id, call] : world.tables.pending_calls) {
        if (call.script) {
            call.claimed = {moved(call.claimed.id, change), change.in(call.claimed.value)};
            world.tables.pending_calls.save(id);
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

/// Scripts hear at once, so that no request finds the new name with nothing under it. What they change is left to them.
/// `character` may be gone afterwards. Returns a warning, or nothing.
std::string carry_over(World& world, Character& character, const NameChange& change, bool is_present) {
    const std::vector<StoreEntry> entries = entries_naming(world, change.from);
    // The host refuses a name that is blocked, but a script may have taken the key since. A value may refer to that
    // key, and if it were changed it would refer to what someone else has there.
    const bool changes_values =
        std::ranges::none_of(entries, [&](const StoreEntry& entry) { return is_blocked(world, entry.id, change); });
    if (changes_values) {
        follow_in_character(world, character, change, is_present);
        follow_in_claims(world, change);
        follow_in_channels(world, character, change);
    }
    if (world.scripts) {
        world.scripts->react(world, event::Renamed{character.id, change.from, change.to});
    }
    for (const StoreEntry& entry : entries) {
        const std::string* value = stored_value(world, entry.id);
        if (value != nullptr && *value == entry.value && !is_blocked(world, entry.id, change)) {
            put_in_store(world, entry.id, std::nullopt);
            put_in_store(world, moved(entry.id, change), changes_values ? change.in(entry.value) : entry.value);
        }
    }
    return changes_values
               ? ""
               : fmt::format("A store has an entry for {} already, so values still say {}.", change.to, change.from);
}

} // namespace

Done take_name(World& world, Character& character, const std::string& name) {
    const EntityId id = character.id;
    if (character.name == name) {
        return Done{.entity = id};
    }
    const bool is_present = world.players.contains(character.account);
    const NameChange change{std::exchange(character.name, name), name};
    if (is_present) {
        world.entities.note(character, Change::identity);
        world.save(character);
        notify(world, id, "now_called", name);
    }
    rename_in_party(world, character);
    follow_in_ignore_lists(world, change);
    return Done{.text = carry_over(world, character, change, is_present), .entity = id};
}

Outcome execute(World& world, const order::Rename& rename) {
    if (const auto present = world.players.find(rename.account); present != world.players.end()) {
        return take_name(world, *world.entities.find<Character>(present->second), rename.name);
    }
    TRY(check_can_save(world));
    std::optional<Character> away = take_latest(world, rename.account, rename.saved.get());
    if (!away) {
        return Done{};
    }
    Done done = take_name(world, *away, rename.name);
    world.events.emplace_back(event::Departed{std::move(*away)});
    return done;
}

} // namespace wildkeep::sim
