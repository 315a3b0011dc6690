// Signing in a studio's own users, and turning a guest into a full account.
#include "host/auth/authenticator.hpp"
#include "host/auth/credentials.hpp"
#include "host/log.hpp"
#include "wildkeep/world/stores.hpp"

namespace wildkeep::host {

namespace {

Result<std::string> checked_name(const std::optional<std::string>& name) {
    if (!name) {
        return fail(Code::bad_request, R"(The field "name" is missing, and this account needs one.)");
    }
    if (const Result<> valid = check_name(*name); !valid) {
        return fail(Code::bad_request, R"(The field "name" is not a valid name. {})", valid.error().message);
    }
    return *name;
}

Result<> check_not_blocked(const World& world, const NameChange& change) {
    if (is_blocked(world, change)) {
        return fail(Code::name_taken, "This world keeps something under the name {} already.", change.to);
    }
    return {};
}

} // namespace

void Authenticator::sign_in(const SignInRequest& request, bool admits_staff, Backend::Then<SignInAnswer> then) {
    ExternalSignIn user{
        .external_id = request.external_id, .name = checked_name(request.name), .admits_staff = admits_staff};
    if (!request.link_token) {
        if (policy_.registration_closed) {
            user.name = refuse(*services_.world.catalog, Code::forbidden, "no_registration");
        }
        sign_in(std::move(user), std::move(then));
        return;
    }
    user.link = use_of(*request.link_token);
    services_.with_store(
        [link = *user.link](Store& store) { return store.find_token_holder(link); },
        [this, user, then = std::move(then)](const Result<Account>& holder) mutable {
            const Result<> is_free =
                holder && user.name ? check_not_blocked(services_.world, {holder->name, *user.name}) : Result<>{};
            if (!is_free) {
                user.name = fail(Code::name_taken, R"(The field "name" is taken. {})", is_free.error().message);
            }
            sign_in(std::move(user), std::move(then));
        });
}

void Authenticator::sign_in(ExternalSignIn user, Backend::Then<SignInAnswer> then) {
    std::string token = new_token();
    const TokenUse use = use_of(token);
    auto on_signed_in = [this, token = std::move(token), links = user.link.has_value(),
                         then = std::move(then)](Result<SignedIn> signed_in) mutable {
        if (!signed_in) {
            then(std::unexpected{signed_in.error()});
            return;
        }
        SignInAnswer answer{std::move(token), std::move(*signed_in)};
        follow_account(answer.signed_in.account);
        links ? finish_link(std::move(answer), std::move(then)) : then(std::move(answer));
    };
    services_.with_store([user = std::move(user), use](Store& store) { return for_client(store.sign_in(user, use)); },
                         std::move(on_signed_in));
}

/// Answers once the character has its new name on disk, even if it is away, so that the site can go by that name.
void Authenticator::finish_link(SignInAnswer answer, Backend::Then<SignInAnswer> then) {
    std::string name = answer.signed_in.account.name;
    auto on_renamed = [this, answer = std::move(answer), then = std::move(then)](const Result<>& renamed) mutable {
        if (!renamed) {
            then(std::unexpected{renamed.error()});
            return;
        }
        services_.saver.after_commit(
            services_.world.now(),
            [answer = std::move(answer), then = std::move(then)]() mutable { then(std::move(answer)); });
    };
    find_character(std::move(name),
                   [this, on_renamed = std::move(on_renamed)](const Result<LoadedAccount>& found) mutable {
                       found ? rename({found->account.id, found->account.name, found->character}, std::move(on_renamed))
                             : on_renamed(std::unexpected{found.error()});
                   });
}

void Authenticator::rename(order::Rename order, Backend::Then<void> then) {
    services_.inputs.submit(std::move(order), [then = std::move(then)](const Outcome& outcome) mutable {
        if (outcome && !outcome->text.empty()) {
            log(Severity::warning, "{}", outcome->text);
        }
        then(outcome ? Result<>{} : std::unexpected{outcome.error()});
    });
}

void Authenticator::upgrade(Session& session, const ReplyAddress& reply_to, const protocol::Upgrade& request) {
    const Result<> is_guest = session.is_guest ? Result<>{} : fail(Code::forbidden, "This is not a guest's account.");
    for (const Result<>& check :
         {is_guest, check_passwords_are_on(Role::player), check_newcomers_welcome(services_.options.registration),
          check_credentials(request.name, request.password), check_hash_queue(), count_login(session.peer)}) {
        if (!check) {
            turn_away(reply_to, check.error());
            return;
        }
    }
    // After the others, since it looks through entries, and they limit how often that is asked.
    if (const Result<> is_free = check_not_blocked(services_.world, {session.name, request.name}); !is_free) {
        turn_away(reply_to, is_free.error());
        return;
    }
    session.entering = true; // As for a change of password.
    hash_new_password(request.password, [this, reply_to, guest = session.account,
                                         name = request.name](const Result<std::string>& hash) {
        replace_password(reply_to, [guest, name, hash](Store& store, const TokenUse& token) {
            return hash ? store.upgrade_guest(guest, name, *hash, token) : std::unexpected{hash.error()};
        });
    });
}

/// Brings the session and the character in the world up to date with an account that may have been linked or renamed.
void Authenticator::follow_account(const Account& account) {
    Session* session = services_.sessions.of_account(account.id);
    if (session == nullptr) {
        return;
    }
    session->external_id = account.external_id;
    session->is_guest = account.is_guest();
    if (session->name != account.name) {
        log(Severity::info, "{} is now called {}", session->name, account.name);
        session->name = account.name;
        rename({account.id, account.name}, [](const Result<>& /*renamed*/) {});
    }
}

} // namespace wildkeep::host
