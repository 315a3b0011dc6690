// What the host does for staff who come over HTTP, and so have no session and no character.
#pragma once

#include "wildkeep/commands/rank.hpp"

#include <functional>
#include <string>

namespace wildkeep {

struct Peer;

struct StaffPass {
    std::string token;
    commands::Caller holder; ///< Only a token's check finds out the restraints.
};

/// For the tick's thread, on which the answers come too.
class StaffAuth {
public:
    using Checked = std::move_only_function<void(Result<StaffPass>)>;

    /// These two refuse a player, and share the game's limits on failed logins.
    virtual void log_in(const Peer& peer, std::string name, std::string password, Checked then) = 0;
    virtual void check_token(const Peer& peer, std::string token, Checked then) = 0;

    /// Ends anyone's token, and the session that entered with it. One that is unknown counts as ended.
    virtual void log_out(std::string_view token, std::move_only_function<void(Result<>)> then) = 0;

protected:
    ~StaffAuth() = default;
};

} // namespace wildkeep
