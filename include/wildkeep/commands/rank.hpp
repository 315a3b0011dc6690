// The one rule of rank and restraint, which every typed command and every HTTP route follows.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/ids.hpp"
#include "wildkeep/core/role.hpp"

#include <string>
#include <string_view>

namespace wildkeep {
struct Catalog;
} // namespace wildkeep

namespace wildkeep::commands {

struct Caller {
    std::string name;
    Role role = Role::player;
    EntityId character{}; ///< None at the console and over HTTP.
    AccountId account{};  ///< None at the console.

    // The restraints on the account's character, which bind the caller wherever that is.
    bool muted = false;
    bool frozen = false;
};

/// Whether the caller may use `what`, a command or a route that needs that role. `speaks` is whether this use of it
/// passes the caller's words on to players. The simulation judges what a character does in the world.
Result<> check_may_use(const Catalog& catalog, const Caller& caller, std::string_view what, Role needed,
                       bool speaks = false);

/// The player whom a command would change.
struct Target {
    AccountId account{};
    std::string_view name;
    Role role = Role::player;
};

enum class Affects : std::uint8_t {
    character, ///< Its pack, place, life, level, tags or props.
    rights,    ///< Its restraints, session, ban or role.
};

/// Administrators may change anyone. Others may change those of a lower role, and their own character.
Result<> check_may_change(const Caller& caller, const Target& target, Affects affects);

} // namespace wildkeep::commands
