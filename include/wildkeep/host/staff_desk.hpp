// What the host does for staff who come over HTTP, and so have no session and no character.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/role.hpp"

#include <functional>
#include <string>

namespace wildkeep {

struct Peer;

struct StaffPass {
    std::string token;
    std::string name;
    Role role = Role::player;
    bool frozen = false; ///< Whether their character is. Only a token's check finds that out.
};

/// For the tick's thread, on which the answers come too.
class StaffDesk {
public:
    using Checked = std::move_only_function<void(Result<StaffPass>)>;

    /// These two refuse a player, and share the game's limits on failed logins.
    virtual void log_in(const Peer& peer, std::string name, std::string password, Checked then) = 0;
    virtual void check_token(const Peer& peer, std::string token, Checked then) = 0;

    virtual void log_out(const StaffPass& pass, std::move_only_function<void(Result<>)> then) = 0;

protected:
    ~StaffDesk() = default;
};

} // namespace wildkeep
