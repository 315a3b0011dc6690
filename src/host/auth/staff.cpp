// Staff's logins over HTTP. Their tokens are the game's, so whatever ends those ends these.
#include "host/auth/authenticator.hpp"
#include "host/auth/credentials.hpp"
#include "host/log.hpp"

namespace wildkeep::host {

namespace {

/// Each is a job on the storage queue, where more would keep the world's commits waiting.
constexpr int most_token_checks = 64;
constexpr int bad_tokens_per_minute = 120;

Result<StaffPass> pass_for(const Result<Account>& account, std::string token) {
    if (!account) {
        return std::unexpected{account.error()};
    }
    if (account->role == Role::player) {
        return fail(Code::forbidden, "This is for staff, and {} is a player.", account->name);
    }
    return StaffPass{std::move(token), {.name = account->name, .role = account->role, .account = account->id}};
}

/// With the character as it was last saved.
Result<LoadedAccount> find_staff(Store& store, const TokenUse& use) {
    const Account account = TRY(store.find_token_holder(use));
    return account.role == Role::player ? LoadedAccount{account} : store.find_character(account.name);
}

void note_restraints(const Services& services, const LoadedAccount& saved, commands::Caller& caller) {
    if (const Character* newest = services.newest_character(saved)) {
        caller.muted = newest->muted;
        caller.frozen = newest->frozen;
    }
}

} // namespace

void Authenticator::log_in(const Peer& peer, std::string name, std::string password, Checked then) {
    const Attempt attempt = attempt_at({}, peer, name);
    for (const Result<>& check : {check_failures(attempt), check_hash_queue(), count_login(peer)}) {
        if (!check) {
            then(std::unexpected{check.error()});
            return;
        }
    }
    verify(attempt, std::move(password), [this, peer, then = std::move(then)](const Result<Account>& account) mutable {
        const Result<StaffPass> pass = pass_for(account, new_token());
        if (!pass) {
            if (account) {
                log(Severity::info, "Staff: {} (player) was refused over HTTP from {}", account->name, peer.address);
            }
            then(pass);
            return;
        }
        services_.with_store([account, use = use_of(pass->token)](
                                 Store& store) { return for_client(store.admit_if_unchanged(*account, use)); },
                             [pass, peer, then = std::move(then)](const Result<LoadedAccount>& admitted) mutable {
                                 if (!admitted) {
                                     then(std::unexpected{admitted.error()});
                                     return;
                                 }
                                 log(Severity::info, "Staff: {} signed in over HTTP from {}", pass->holder.name,
                                     peer.address);
                                 then(pass_for(admitted->account, pass->token));
                             });
    });
}

void Authenticator::check_token(const Peer& peer, std::string token, Checked then) {
    // No name has a space, so this counts apart from logins.
    std::string key = network_of(peer.address) + " bad tokens";
    if (failures_.count(key, services_.world.now()) >= bad_tokens_per_minute || checking_tokens_ >= most_token_checks) {
        then(fail(Code::rate_limited, "Too many requests. Try again shortly."));
        return;
    }
    ++checking_tokens_;
    const TokenUse use = use_of(token);
    services_.with_store([use](Store& store) { return for_client(find_staff(store, use)); },
                         [this, key = std::move(key), token = std::move(token),
                          then = std::move(then)](const Result<LoadedAccount>& holder) mutable {
                             --checking_tokens_;
                             Result<StaffPass> pass =
                                 holder ? pass_for(holder->account, std::move(token)) : std::unexpected{holder.error()};
                             if (pass) {
                                 note_restraints(services_, *holder, pass->holder);
                             } else {
                                 failures_.add(key, services_.world.now());
                             }
                             then(std::move(pass));
                         });
}

void Authenticator::log_out(std::string_view token, Saved then) {
    if (ending_tokens_ >= most_token_checks) {
        then(fail(Code::rate_limited, "Too many requests. Try again shortly."));
        return;
    }
    ++ending_tokens_;
    const std::string hash = hash_token(token);
    services_.with_store([hash](Store& store) { return for_client(store.end_token(hash)); },
                         [this, hash, then = std::move(then)](const Result<AccountId>& holder) mutable {
                             --ending_tokens_;
                             Session* session = holder ? services_.sessions.of_account(*holder) : nullptr;
                             if (session != nullptr && session->token_hash == hash) {
                                 services_.sessions.end(*session, protocol::Closing::logout,
                                                        phrase(*services_.world.catalog, "logged_out"));
                             }
                             then(holder ? Result<>{} : std::unexpected{holder.error()});
                         });
}

} // namespace wildkeep::host
