// Everything that can change the world from outside. The same inputs at the same ticks give the same world.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/core/failure.hpp"
#include "wildkeep/world/records.hpp"

#include <memory>
#include <optional>
#include <string>
#include <variant>

namespace wildkeep {

class Scripts;

/// What a character does. docs/protocol.md gives the rules of each.
namespace action {

struct Move {
    Vec to;
    std::optional<std::int32_t> level;
};

struct Steer {
    Vec direction;
};

struct Stop {};

struct Pickup {
    std::optional<EntityId> target;
};

struct Drop {
    ItemId stack{};
    std::optional<std::int32_t> quantity;
};

struct Enter {};

struct Exit {};

struct Go {
    std::string name;
};

struct Climb {
    std::optional<bool> upwards;
};

struct WorkDoor {
    enum class Verb : std::uint8_t { open, close, lock, unlock };
    Verb verb = Verb::open;
    std::optional<std::string> door;
    bool master_key = false;
};

struct Attack {
    EntityId target{};
};

struct Say {
    std::string text;
};

struct Open {
    std::optional<EntityId> container;
};

/// Moves a stack, or part of one, between the pack and a container.
struct Transfer {
    EntityId container{};
    ItemId stack{};
    std::optional<std::int32_t> quantity;
    bool into_container = false;
};

struct Harvest {
    std::optional<EntityId> target;
};

struct Hire {
    EntityId target{};
};

struct Dismiss {
    std::optional<EntityId> worker; ///< Empty for all of them.
};

struct Use {
    ItemId stack{};
};

/// A command that a script has registered.
struct Custom {
    std::string name;
    std::string arguments;
};

struct Equip {
    ItemId stack{};
};

struct Unequip {
    ItemId stack{};
};

/// With neither a target nor a point, it goes at whoever the character is fighting, or else the way that it faces.
struct Cast {
    std::string ability; ///< Its id.
    std::optional<EntityId> target;
    std::optional<Vec> point;
};

/// A move that was typed, and whose end is waited for.
struct Walk {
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

/// Gives a stack, or part of one, to another player.
struct Give {
    EntityId to{};
    ItemId stack{};
    std::optional<std::int32_t> quantity;
};

struct Party {
    enum class Verb : std::uint8_t { invite, join, decline, leave, kick };
    Verb verb = Verb::invite;
    EntityId target{}; ///< Whom, or for join and decline whose invitation.
    std::string name;  ///< In place of `target`. With neither, the newest invitation.
};

/// Takes a stack from the lost and found, or with none named every stack, as far as there is room.
struct Reclaim {
    std::optional<ItemId> stack;
    std::optional<std::int32_t> quantity;
    bool with_its_like = false; ///< Also the other stacks of that name.
};

struct Ignore {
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
                               order::SetLevel, order::SetTag, order::SetProp>;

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

struct CloseInstance {
    ContentId space;
    std::string by;
};

} // namespace order

using Action = std::variant<action::Move, action::Steer, action::Stop, action::Pickup, action::Drop, action::Enter,
                            action::Exit, action::Go, action::Climb, action::WorkDoor, action::Attack, action::Say,
                            action::Open, action::Transfer, action::Harvest, action::Hire, action::Dismiss, action::Use,
                            action::Custom, action::Equip, action::Unequip, action::Cast, action::Walk, action::Give,
                            action::Party, action::Reclaim, action::Ignore>;

using Order =
    std::variant<order::Join, order::Leave, order::Teleport, order::Spawn, order::Remove, order::Kill,
                 order::FillRegions, order::ResetSpawn, order::SetLevel, order::SetTag, order::SetProp,
                 order::UseCatalog, order::PauseSaving, order::Amend, order::SetDate, order::SetWeather,
                 order::TriggerSpawner, order::EnterDungeon, order::CloseInstance, order::Deliver, order::Forget>;

struct Intent {
    EntityId character{};
    Action action;
    bool by_staff = false; ///< Staff can lift what players cannot.
};

using Input = std::variant<Intent, Order>;

/// What came of an input that worked.
struct Done {
    std::string text;           ///< For whoever typed it as a command.
    EntityId entity{};          ///< What it made or brought in.
    std::optional<Stack> taken; ///< What a pickup took, or the container that was opened.
    Ticks takes{};              ///< How long the work that it began will take.
};

using Outcome = Result<Done>;

} // namespace wildkeep
