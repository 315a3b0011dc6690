#include "wildkeep/commands/rank.hpp"

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/catalog/language.hpp"

namespace wildkeep::commands {

Result<> check_may_use(const Catalog& catalog, const Caller& caller, std::string_view what, Role needed, bool speaks) {
    if (caller.role < needed) {
        return fail(Code::forbidden, "{} needs the role {}.", what, name_of(needed));
    }
    // Administrators are exempt, or the last of them could never be unfrozen.
    if (caller.frozen && needed > Role::player && caller.role != Role::admin) {
        return refuse(catalog, Code::forbidden, "frozen");
    }
    if (caller.muted && speaks) {
        return refuse(catalog, Code::forbidden, "muted");
    }
    return {};
}

Result<> check_may_change(const Caller& caller, const Target& target, Affects affects) {
    const bool is_own_character = affects == Affects::character && caller.account == target.account;
    if (caller.role == Role::admin || caller.role > target.role || is_own_character) {
        return {};
    }
    return fail(Code::forbidden, "{} has the role {}, which is not below yours.", target.name, name_of(target.role));
}

} // namespace wildkeep::commands
