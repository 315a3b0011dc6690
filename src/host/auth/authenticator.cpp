#include "host/auth/authenticator.hpp"

#include "host/auth/credentials.hpp"
#include "host/log.hpp"

namespace wildkeep::host {

namespace {

constexpr int most_admitting = 32;
/// One address may fail this many times more often over all names than for one.
constexpr int names_per_address = 5;
constexpr std::size_t longest_name_kept = 40;

} // namespace

void Authenticator::enter(Session& session, const ReplyAddress& reply_to, protocol::Register request) {
    if (!begin(session, reply_to,
               {check_passwords_are_on(Role::player), check_newcomers_welcome(services_.options.registration),
                check_credentials(request.name, request.password), check_hash_queue()})) {
        return;
    }
    if (const Result<> allowed = count_new_account(session); !allowed) {
        turn_away(reply_to, allowed.error());
        return;
    }
    add_account(std::move(request.name), std::move(request.password), Role::player,
                [this, reply_to](const Result<Account>& account) {
                    account ? admit(reply_to, *account) : turn_away(reply_to, account.error());
                });
}

void Authenticator::enter(Session& session, const ReplyAddress& reply_to, protocol::Login request) {
    const Attempt attempt = attempt_at(reply_to, session.peer, request.name);
    if (begin(session, reply_to, {check_failures(attempt), check_hash_queue(), count_login(session.peer)})) {
        verify(attempt, std::move(request.password), [this, reply_to](const Result<Account>& account) {
            const Result<> allowed = account ? check_passwords_are_on(account->role) : std::unexpected{account.error()};
            allowed ? admit(reply_to, *account) : turn_away(reply_to, allowed.error());
        });
    }
}

void Authenticator::enter(Session& session, const ReplyAddress& reply_to, protocol::Guest /*request*/) {
    const Result<> guests_on =
        services_.options.guests ? Result<>{} : refuse(*services_.world.catalog, Code::forbidden, "no_guests");
    if (!begin(session, reply_to, {guests_on, check_newcomers_welcome(true)})) {
        return;
    }
    if (const Result<> allowed = count_new_account(session); !allowed) {
        turn_away(reply_to, allowed.error());
        return;
    }
    admit(reply_to, new_token(), [](Store& store, const TokenUse& token) { return store.admit_guest(token); });
}

void Authenticator::enter(Session& session, const ReplyAddress& reply_to, protocol::Resume request) {
    if (begin(session, reply_to, {})) {
        admit(reply_to, std::move(request.token),
              [](Store& store, const TokenUse& token) { return store.admit_by_token(token); });
    }
}

void Authenticator::log_out(Session& session, const ReplyAddress& reply_to) {
    services_.with_store([hash = session.token_hash](Store& store) { return for_client(store.end_token(hash)); },
                         [this, reply_to](const Result<AccountId>& ended) {
                             services_.sessions.reply(reply_to, ended ? Result<protocol::ReplyBody>{}
                                                                      : std::unexpected{ended.error()});
                         });
    services_.sessions.end(session, protocol::Closing::logout, phrase(*services_.world.catalog, "logged_out"));
}

void Authenticator::add_account(std::string name, std::string password, Role role,
                                std::move_only_function<void(Result<Account>)> then) {
    hash_new_password(std::move(password), [this, name = std::move(name), role,
                                            then = std::move(then)](const Result<std::string>& hash) mutable {
        if (!hash) {
            then(std::unexpected{hash.error()});
            return;
        }
        services_.with_store(
            [name, hash, role](Store& store) { return for_client(store.add_account(name, *hash, role)); },
            std::move(then));
    });
}

void Authenticator::find_character(std::string name, std::move_only_function<void(Result<LoadedAccount>)> then) {
    find_character([name = std::move(name)](Store& store) { return store.find_character(name); }, std::move(then));
}

void Authenticator::find_character(std::function<Result<LoadedAccount>(Store&)> find,
                                   std::move_only_function<void(Result<LoadedAccount>)> then) {
    ++finding_characters_;
    services_.with_store(std::move(find), [this, then = std::move(then)](Result<LoadedAccount> found) mutable {
        --finding_characters_;
        if (found && services_.saver.is_erasing(found->account.id)) {
            // Not `not_found`, since a crash may yet keep it.
            found = fail(Code::unavailable, "That account is being erased.");
        }
        if (const auto unsaved = found ? services_.saver.departed(found->account.id) : nullptr) {
            found->character = unsaved;
        }
        then(std::move(found));
    });
}

bool Authenticator::has_room() const {
    return admitting_ < most_admitting;
}

Result<> Authenticator::check_open(const Session& session) const {
    if (session.account != AccountId::none) {
        return fail(Code::bad_request, "This connection is logged in already, as {}.", session.name);
    }
    if (services_.world.saving_paused) {
        return fail(Code::unavailable, "The server cannot save just now, so nobody can enter. Try again shortly.");
    }
    return {};
}

Result<> Authenticator::check_hash_queue() const {
    if (hashing_ >= services_.options.limits.pending_logins) {
        return fail(Code::rate_limited, "Many are logging in at once. Try again shortly.");
    }
    return {};
}

Result<> Authenticator::check_failures(const Attempt& attempt) {
    const Tick now = services_.world.now();
    const std::int64_t limit = services_.options.limits.failed_logins_per_minute;
    if (failures_.count(attempt.key(), now) >= limit ||
        failures_.count(network_of(attempt.address), now) >= limit * names_per_address) {
        return refuse(*services_.world.catalog, Code::rate_limited, "too_many_logins");
    }
    return {};
}

/// Right passwords cost as much to check as wrong ones, so one address must not fill the queue with them.
Result<> Authenticator::count_login(const Peer& peer) {
    const Tick now = services_.world.now();
    if (peer.loopback) {
        return {};
    }
    if (logins_.count(network_of(peer.address), now) >= services_.options.limits.logins_per_minute) {
        return fail(Code::rate_limited, "Too many logins from your address. Try again in a minute.");
    }
    logins_.add(network_of(peer.address), now);
    return {};
}

Result<> Authenticator::count_new_account(const Session& session) {
    if (session.peer.loopback) {
        return {};
    }
    const Tick now = services_.world.now();
    if (new_accounts_.count(network_of(session.peer.address), now) >=
        services_.options.limits.new_accounts_per_minute) {
        return fail(Code::rate_limited, "Too many new accounts from your address. Try again in a minute.");
    }
    new_accounts_.add(network_of(session.peer.address), now);
    return {};
}

/// Marks the session as entering, or answers with the first check that failed.
bool Authenticator::begin(Session& session, const ReplyAddress& reply_to, std::initializer_list<Result<>> checks) {
    Result<> verdict = check_open(session);
    for (const Result<>& check : checks) {
        verdict = verdict ? check : verdict;
    }
    if (!verdict) {
        turn_away(reply_to, verdict.error());
        return false;
    }
    session.entering = true;
    return true;
}

Authenticator::Attempt Authenticator::attempt_at(const ReplyAddress& reply_to, const Peer& peer,
                                                 std::string_view name) {
    return {reply_to, peer.address, lower_case(name.substr(0, longest_name_kept))};
}

void Authenticator::verify(const Attempt& attempt, std::string password,
                           std::move_only_function<void(Result<Account>)> then) {
    ++hashing_;
    auto on_found = [this, attempt, password = std::move(password),
                     then = std::move(then)](const Result<Account>& account) mutable {
        if (!account && account.error().code != Code::not_found) {
            --hashing_;
            then(account);
            return;
        }
        const Account found = account.value_or(Account{});
        off_tick(
            services_.executor, JobQueue::passwords,
            [hash = found.password_hash, password = std::move(password)] { return password_matches(hash, password); },
            [this, attempt, found, then = std::move(then)](const Result<bool>& matched) mutable {
                --hashing_;
                const Result<> verdict = judge_password(attempt, matched, "wrong_password");
                then(verdict ? Result<Account>{found} : std::unexpected{verdict.error()});
            });
    };
    services_.with_store([attempt](Store& store) { return for_client(store.find_account(attempt.name)); },
                         std::move(on_found));
}

Result<> Authenticator::judge_password(const Attempt& attempt, const Result<bool>& matched, PhraseKey<0> refusal) {
    if (!matched) {
        return std::unexpected{matched.error()};
    }
    // Checked again, or guesses sent side by side would all be answered before the first had been counted.
    if (Result<> allowed = check_failures(attempt); !allowed || *matched) {
        return allowed;
    }
    failures_.add(attempt.key(), services_.world.now());
    failures_.add(network_of(attempt.address), services_.world.now());
    log(Severity::info, "A login as \"{}\" from {} failed", attempt.name, attempt.address);
    return refuse(*services_.world.catalog, Code::unauthorized, refusal);
}

TokenUse Authenticator::use_of(std::string_view token) const {
    return {hash_token(token), std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()),
            std::chrono::days{services_.options.limits.token_days}};
}

void Authenticator::admit(const ReplyAddress& reply_to, const Account& account) {
    admit(reply_to, new_token(),
          [account](Store& store, const TokenUse& token) { return store.admit_if_unchanged(account, token); });
}

void Authenticator::admit(const ReplyAddress& reply_to, std::string token, Admit admit) {
    ++admitting_;
    const TokenUse use = use_of(token);
    services_.with_store(
        [use, admit = std::move(admit)](Store& store) mutable { return for_client(admit(store, use)); },
        [this, reply_to, token = std::move(token)](const Result<LoadedAccount>& admission) mutable {
            --admitting_;
            admission ? join(reply_to, std::move(token), *admission) : turn_away(reply_to, admission.error());
        });
}

void Authenticator::join(const ReplyAddress& reply_to, std::string token, const LoadedAccount& admission) {
    Session* session = services_.sessions.live(reply_to.connection);
    if (session == nullptr) {
        turn_away(reply_to, {Code::unavailable, "This connection is ending."});
        return;
    }
    const Account& account = admission.account;
    if (const Result<> allowed = services_.saver.is_erasing(account.id)
                                     ? refuse(*services_.world.catalog, Code::unauthorized, "account_erased")
                                     : check_maintenance(account.role);
        !allowed) {
        turn_away(reply_to, allowed.error());
        return;
    }
    services_.sessions.claim(*session, account);
    session->token_hash = hash_token(token);
    const std::shared_ptr<const Character> unsaved = services_.saver.departed(account.id);
    services_.inputs.submit(
        order::Join{account.id, account.name, unsaved ? unsaved : admission.character},
        [this, reply_to, token = std::move(token), id = account.id](const Outcome& outcome) mutable {
            if (outcome) {
                services_.saver.forget_departed(id);
                welcome(reply_to, std::move(token), outcome->entity);
                return;
            }
            if (Session* refused = services_.sessions.live(reply_to.connection)) {
                services_.sessions.release(*refused);
            }
            turn_away(reply_to, outcome.error());
        });
}

void Authenticator::welcome(const ReplyAddress& reply_to, std::string token, EntityId character) {
    Session* session = services_.sessions.live(reply_to.connection);
    if (session == nullptr) {
        turn_away(reply_to, {Code::unavailable, "This connection is ending."});
        return;
    }
    const World& world = services_.world;
    session->entering = false;
    session->character = character;
    session->pack_changed_at = world.now();
    if (!session->text) {
        services_.views.open(character, session->id, session->peer.encoding, session->options.motion);
    }
    log(Severity::info, "{} entered from {}", session->name, session->peer.address);

    protocol::Welcome body{.entity = character,
                           .token = std::move(token),
                           .name = session->name,
                           .role = session->role,
                           .speed = world.catalog->rules.player.speed,
                           .space = std::string{world.entities.find(character)->place.space.text()},
                           .world = world.catalog->rules.name};
    services_.saver.after_commit(world.now(), [this, reply_to, body = std::move(body)]() mutable {
        body.tick = services_.world.now();
        services_.sessions.reply(reply_to, std::move(body));
    });
}

void Authenticator::turn_away(const ReplyAddress& reply_to, const Failure& failure) {
    if (Session* session = services_.sessions.live(reply_to.connection)) {
        session->entering = false;
    }
    services_.sessions.reply(reply_to, std::unexpected{failure});
}

} // namespace wildkeep::host
