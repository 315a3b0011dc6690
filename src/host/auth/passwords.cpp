// Changing and resetting a password.
#include "host/auth/authenticator.hpp"
#include "host/auth/credentials.hpp"
#include "host/log.hpp"

namespace wildkeep::host {

void Authenticator::hash_new_password(std::string password, std::move_only_function<void(Result<std::string>)> then) {
    ++hashing_;
    off_tick(
        services_.executor, JobQueue::passwords,
        [password = std::move(password), quick = services_.options.quick_passwords] {
            return hash_password(password, quick);
        },
        [this, then = std::move(then)](Result<std::string> hash) mutable {
            --hashing_;
            then(std::move(hash));
        });
}

void Authenticator::change_password(Session& session, const ReplyAddress& reply_to, protocol::ChangePassword request) {
    const Attempt attempt{reply_to, session.peer.address, lower_case(session.name)};
    for (const Result<>& check : {check_passwords_are_on(session.role), check_password(request.new_password),
                                  check_failures(attempt), check_hash_queue(), count_login(session.peer)}) {
        if (!check) {
            turn_away(reply_to, check.error());
            return;
        }
    }
    session.entering = true; // So that a session has one change under way at most, and a logout ends the right token.
    ++hashing_;

    // The new hash is empty if the old password is wrong.
    const auto on_hashed = [this, attempt](const Account& account, const Result<std::string>& hash) {
        --hashing_;
        const Result<> verdict =
            hash ? judge_password(attempt, !hash->empty(), "wrong_old_password") : std::unexpected{hash.error()};
        if (!verdict) {
            turn_away(attempt.reply_to, verdict.error());
            return;
        }
        replace_password(attempt.reply_to, [account, hash](Store& store, const TokenUse& token) -> Result<Account> {
            TRY(store.change_password(account, *hash, token));
            return account;
        });
    };
    services_.with_store([name = session.name](Store& store) { return for_client(store.find_account(name)); },
                         [this, on_hashed, request = std::move(request)](const Result<Account>& account) {
                             if (!account || !account->has_password()) {
                                 on_hashed({}, account ? fail(Code::forbidden, "{} has no password to change.",
                                                              account->is_guest() ? "A guest" : "This account")
                                                       : std::unexpected{account.error()});
                                 return;
                             }
                             off_tick(
                                 services_.executor, JobQueue::passwords,
                                 [request, old_hash = account->password_hash,
                                  quick = services_.options.quick_passwords]() -> Result<std::string> {
                                     const bool matched = TRY(password_matches(old_hash, request.old_password));
                                     return matched ? hash_password(request.new_password, quick) : std::string{};
                                 },
                                 [on_hashed, account](const Result<std::string>& hash) { on_hashed(*account, hash); });
                         });
}

/// `replace` must leave the token that it is given as the account's only one.
void Authenticator::replace_password(const ReplyAddress& reply_to,
                                     std::function<Result<Account>(Store&, const TokenUse&)> replace) {
    if (services_.sessions.live(reply_to.connection) == nullptr) {
        turn_away(reply_to, {Code::unavailable, "This connection is ending, so the password stays as it was."});
        return;
    }
    const std::string token = new_token();
    services_.with_store(
        [replace = std::move(replace), use = use_of(token)](Store& store) { return for_client(replace(store, use)); },
        [this, reply_to, token](const Result<Account>& account) {
            if (!account) {
                turn_away(reply_to, account.error());
                return;
            }
            log(Severity::info, "{} changed their password", account->name);
            end_for_password(account->id, reply_to.connection);
            follow_account(*account);
            Session* session = services_.sessions.live(reply_to.connection);
            if (session == nullptr) {
                // Whatever ended it may have been meant to end its tokens.
                turn_away(reply_to,
                          {Code::unavailable, "The password has been changed, but this connection is ending."});
                return;
            }
            session->entering = false;
            session->token_hash = hash_token(token);
            services_.sessions.reply(reply_to, protocol::NewToken{token});
        });
}

void Authenticator::reset_password(std::string by, std::string name, std::string password, Answer answer) {
    if (const Result<> valid = check_password(password); !valid) {
        answer(std::unexpected{valid.error()});
        return;
    }
    auto on_saved = [this, by = std::move(by), answer = std::move(answer)](const Result<Account>& account) mutable {
        if (!account) {
            answer(std::unexpected{account.error()});
            return;
        }
        log(Severity::info, "Staff: {} reset the password of {}", by, account->name);
        end_for_password(account->id, ConnectionId::none);
        answer(fmt::format("{} has a new password, and must log in again.", account->name));
    };
    hash_new_password(std::move(password), [this, name = std::move(name),
                                            on_saved = std::move(on_saved)](const Result<std::string>& hash) mutable {
        services_.with_store(
            [name, hash](Store& store) -> Result<Account> {
                const LoadedAccount found = TRY(hash ? store.find_character(name) : std::unexpected{hash.error()});
                return store.set_password(found.account.name, *hash);
            },
            std::move(on_saved));
    });
}

void Authenticator::end_for_password(AccountId account, ConnectionId spared) {
    if (Session* session = services_.sessions.of_account(account); session != nullptr && session->id != spared) {
        services_.sessions.end(*session, protocol::Closing::revoked,
                               phrase(*services_.world.catalog, "password_changed"));
    }
}

} // namespace wildkeep::host
