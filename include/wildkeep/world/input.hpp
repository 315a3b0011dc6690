// Everything that can change the world from outside. The same inputs at the same ticks give the same world.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/prose.hpp"
#include "wildkeep/protocol/actions.hpp"
#include "wildkeep/world/records.hpp"

#include <boost/mp11/list.hpp>

#include <memory>
#include <optional>
#include <string>
#include <variant>

namespace wildkeep {

class Scripts;

/// The actions that only typed commands make. No client can send these; protocol/actions.hpp has the rest.
namespace action {

struct Custom {
    static constexpr Declaration about{.doc = "Runs a command that a script has registered.", .while_stunned = true};

    std::string name;
    std::string arguments;
};

struct Walk {
    static constexpr Declaration about{
        .doc = "A move that was typed, and whose end is waited for.", .transient = true, .while_stunned = true};

    enum class Purpose : std::uint8_t {
        step,     ///< In a direction.
        journey,  ///< To a named place.
        approach, ///< Only until `target`, or else `to`, is within reach.
    };

    Purpose purpose{};
    Place to;
    EntityId target{};
    bool enters = false; ///< It ends by entering the building there.
    std::string text;    ///< What the player is told on setting out.
};

struct Ignore {
    static constexpr Declaration about{.doc = "Starts or stops ignoring a player.", .while_frozen = true};

    std::string name;
    bool on = true;
};

} // namespace action

namespace order {

struct SetLevel {
    EntityId target{};
    std::int32_t level = 1;
};

struct SetTag {
    EntityId target{};
    std::string tag;
    bool present = true;
};

struct SetProp {
    EntityId target{};
    std::string name;
    std::optional<PropValue> value; ///< Empty removes it.
};

struct SetClass {
    EntityId target{};
    ContentId character_class; ///< Empty for none.
};

struct AddExperience {
    EntityId target{};
    std::int64_t amount = 0;
};

} // namespace order

/// What staff do to one character, whether or not it is in the world.
namespace amend {

struct Grant {
    ItemAmount amount;
};

/// Ends items of a template, or else of one stack.
struct Confiscate {
    ContentId item;
    ItemId stack{};
    std::optional<std::int32_t> quantity; ///< Empty for all.
};

struct Move {
    Place to;
};

struct Mute {
    bool on = true;
};

struct Freeze {
    bool on = true;
};

/// Makes a stack in place of one that the ledger shows to have ended.
struct Reissue {
    ItemId lost{};
    ItemAmount amount;
    ItemProperties properties;
};

} // namespace amend

using Amendment = std::variant<amend::Grant, amend::Confiscate, amend::Move, amend::Mute, amend::Freeze, amend::Reissue,
                               order::SetLevel, order::SetTag, order::SetProp, order::SetClass, order::AddExperience>;

/// What staff or the server do to the world.
namespace order {

/// Brings an account's character into the world: the one that is there already, else `saved`, else a new one.
struct Join {
    AccountId account{};
    std::string name;
    std::shared_ptr<const Character> saved;
};

/// A character that is in a fight stays for a while.
struct Leave {
    AccountId account{};
    bool at_once = false; ///< Its player did not choose to go.
};

/// Changes an account's character: the one that is in the world, else `saved`, which does not enter it.
struct Amend {
    AccountId account{};
    std::shared_ptr<const Character> saved;
    std::string by; ///< The name of whoever asked.
    Amendment change;
};

/// Puts what is on its way to an absent character's lost and found there.
struct Deliver {
    std::shared_ptr<const Character> saved;
};

/// For a character that has been removed: ends what is on its way to it, and dismisses its workers.
struct Forget {
    EntityId character{};
};

/// Gives items for a studio's backend. The character is found as for Amend, or made if the account has none.
struct GrantItems {
    AccountId account{};
    std::string name;
    std::shared_ptr<const Character> saved;
    std::string by;                                          ///< For the ledger.
    std::vector<std::pair<std::string, std::int32_t>> items; ///< Templates' ids, as they were sent, with quantities.
};

/// Runs one of the scripts' `service_calls`.
struct CallService {
    std::string name;
    JsonText data;
};

/// For a guest who has become a full account. If a crash comes between, its character takes the name on entering.
struct Rename {
    AccountId account{};
    std::string name;
    std::shared_ptr<const Character> saved;
};

/// Takes a character out of the world for good, and ends all that it has. The host deletes the account with that.
struct Erase {
    AccountId account{};
    std::shared_ptr<const Character> saved;
};

struct Teleport {
    EntityId target{};
    Place to;
};

struct Spawn {
    ContentId mobile;
    Place place;
};

struct Remove {
    EntityId target{};
    std::string by; ///< The name of whoever asked; empty for a script.
};

struct Kill {
    EntityId target{};
    std::string by; ///< The name of whoever asked; empty for a script.
};

struct FillRegions {};

struct ResetSpawn {
    ContentId spawn;
    std::string by;
    bool only_consumed = false; ///< Brings back a one-time item that has gone, and leaves collectors as they are.
};

struct UseCatalog {
    std::shared_ptr<const Catalog> catalog;
    std::shared_ptr<Scripts> scripts; ///< Compiled from it; may be null.
};

struct PauseSaving {
    bool paused = true;
};

struct SetDate {
    std::int64_t seconds = 0; ///< As in Date.
};

struct SetWeather {
    ContentId space;
    std::optional<Weather> weather; ///< Empty lets it take its own course.
    Ticks lasts{};                  ///< Zero: until it is set again.
};

/// Sets off a spawner, unless its enemies are still about.
struct TriggerSpawner {
    ContentId space;
    std::string spawner; ///< With or without its building's prefix.
};

/// Takes a character into its own or its party's instance. The level and encounter count only for a new one.
struct EnterDungeon {
    EntityId target{};
    ContentId dungeon;
    std::int32_t level = 0;
    ContentId encounter;
};

struct AddEffect {
    EntityId target{};
    ContentId effect;
    EntityId source{};
};

/// Ends the effects with that id or tag; with neither, all.
struct RemoveEffects {
    EntityId target{};
    ContentId effect;
    std::string tag;
};

struct SetStoreEntry {
    std::string store;
    std::string key;
    std::optional<JsonText> value; ///< Empty removes it.
};

struct SetRealTime {
    std::int64_t seconds = 0; ///< Unix.
    std::int64_t utc_offset = 0;
};

/// The host reads the clock and the time zones, so it decides when a schedule is due.
struct AdvanceSchedule {
    ScheduleState state;
    bool runs = false;
};

struct CloseInstance {
    ContentId space;
    std::string by;
};

} // namespace order

using Action = boost::mp11::mp_push_back<action::FromClient, action::Custom, action::Walk, action::Ignore>;

using Order = std::variant<order::Join, order::Leave, order::Teleport, order::Spawn, order::Remove, order::Kill,
                           order::FillRegions, order::ResetSpawn, order::SetLevel, order::SetTag, order::SetProp,
                           order::UseCatalog, order::PauseSaving, order::Amend, order::SetDate, order::SetWeather,
                           order::TriggerSpawner, order::EnterDungeon, order::CloseInstance, order::Deliver,
                           order::Forget, order::SetClass, order::AddExperience, order::AddEffect, order::RemoveEffects,
                           order::SetStoreEntry, order::SetRealTime, order::AdvanceSchedule, order::GrantItems,
                           order::CallService, order::Rename, order::Erase>;

const protocol::Declaration& about(const Action& action);

/// Whether it reaches other players uninvited, so that a mute and the limit on talking apply.
bool is_speech(const Action& action);

struct Intent {
    EntityId character{};
    Action action;
    bool by_staff = false; ///< Staff can lift what players cannot.
};

using Input = std::variant<Intent, Order>;

/// What came of an input that worked.
struct Done {
    std::string text;             ///< For whoever typed it as a command.
    EntityId entity{};            ///< What it made or brought in.
    std::optional<Stack> taken;   ///< What a pickup took, or the container that was opened.
    Ticks takes{};                ///< How long the work that it began will take.
    std::vector<Span> spans;      ///< The text again, if it has lines or styles.
    std::optional<JsonText> data; ///< What a script's call returned.

    static Done saying(const Prose& prose) {
        return {.text = prose.text(), .spans = prose.is_one_plain_line() ? std::vector<Span>{} : prose.spans};
    }
};

using Outcome = Result<Done>;

} // namespace wildkeep
