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

} // namespace action

/// What staff or the server do to the world.
namespace order {

/// Brings an account's character into the world: the one that is there already, else `saved`, else a new one.
struct Join {
    AccountId account{};
    std::string name;
    std::shared_ptr<const Character> saved;
};

struct Leave {
    AccountId account{};
};

struct Teleport {
    EntityId target{};
    Place to;
};

struct Give {
    EntityId target{};
    ItemAmount amount;
};

struct Spawn {
    ContentId mobile;
    Place place;
};

struct Remove {
    EntityId target{};
};

struct Kill {
    EntityId target{};
};

struct FillRegions {};

struct ResetSpawn {
    ContentId spawn;
};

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

struct UseCatalog {
    std::shared_ptr<const Catalog> catalog;
    std::shared_ptr<Scripts> scripts; ///< Compiled from it; may be null.
};

struct PauseSaving {
    bool paused = true;
};

} // namespace order

using Action =
    std::variant<action::Move, action::Steer, action::Stop, action::Pickup, action::Drop, action::Enter, action::Exit,
                 action::Go, action::Climb, action::WorkDoor, action::Attack, action::Say, action::Open,
                 action::Transfer, action::Harvest, action::Hire, action::Dismiss, action::Use, action::Custom>;

using Order = std::variant<order::Join, order::Leave, order::Teleport, order::Give, order::Spawn, order::Remove,
                           order::Kill, order::FillRegions, order::ResetSpawn, order::SetLevel, order::SetTag,
                           order::SetProp, order::UseCatalog, order::PauseSaving>;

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
