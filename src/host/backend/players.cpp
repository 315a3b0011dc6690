// Signing a studio's users in, and reading, exporting and erasing their accounts.
#include "host/backend/backend.hpp"
#include "host/log.hpp"

namespace wildkeep::host {

namespace {

/// Of each, in an export. The newest are kept.
constexpr std::size_t most_exported = 10'000;

Result<AccountExport> read_history(Store& store, PlayerState player) {
    AccountExport all{std::move(player)};
    all.grants = TRY(store.receipts_of(all.player.account.id, most_exported));
    if (all.player.character) {
        all.ledger = TRY(store.trace({.character = all.player.account.name, .limit = most_exported}));
    }
    return all;
}

Result<> check_may_erase(const World& world, const Account& account) {
    if (account.role != Role::player) {
        return fail(Code::forbidden, "{0} is a member of staff. First take the role away, with .role {0} player.",
                    account.name);
    }
    return world.saving_paused ? refuse(*world.catalog, Code::unavailable, "cannot_save") : Result<>{};
}

} // namespace

void ServiceBackend::sign_in(const ServiceKey& by, SignInRequest request, Then<SignInAnswer> then) {
    if (!admit(then)) {
        return;
    }
    auto on_answer = [this, by = by.name, then = std::move(then)](Result<SignInAnswer> answer) mutable {
        end_turn(write_weight);
        if (answer) {
            log_deed(by, fmt::format("signed in {}{}", answer->signed_in.account.name,
                                     answer->signed_in.is_new ? ", a new account" : ""));
        }
        then(std::move(answer));
    };
    take_turn(write_weight, [this, request = std::move(request), admits_staff = by.has(Scope::staff),
                             on_answer = std::move(on_answer)]() mutable {
        authenticator_.sign_in(request, admits_staff, std::move(on_answer));
    });
}

void ServiceBackend::read_player(PlayerName player, Then<PlayerState> then) {
    if (!admit(then)) {
        return;
    }
    auto on_found = [this, then = std::move(then)](Result<LoadedAccount> found) mutable {
        end_turn(read_weight);
        if (!found) {
            then(std::unexpected{found.error()});
            return;
        }
        const Character* present = character_in_world(services_.world, found->account.id);
        const bool is_online = present != nullptr && !services_.world.activity.lingering.contains(present->id);
        const bool is_saved = present == nullptr && !services_.saver.departed(found->account.id);
        PlayerState state{std::move(found->account),
                          present != nullptr ? std::make_shared<Character>(*present) : found->character, is_online};
        services_.saver.after_commit(
            is_saved ? Tick{} : services_.world.now(),
            [state = std::move(state), then = std::move(then)]() mutable { then(std::move(state)); });
    };
    take_turn(read_weight, [this, player = std::move(player), on_found = std::move(on_found)]() mutable {
        find_player(player, std::move(on_found));
    });
}

void ServiceBackend::export_account(const ServiceKey& by, PlayerName player, Then<AccountExport> then) {
    if (!admit(then)) {
        return;
    }
    read_player(std::move(player), [this, by = by.name, then = std::move(then)](Result<PlayerState> state) mutable {
        if (!state) {
            then(std::unexpected{state.error()});
            return;
        }
        log_deed(by, "exported " + state->account.name);
        take_turn(export_weight, [this, state = std::move(*state), then = std::move(then)]() mutable {
            services_.with_store([state](Store& store) { return for_client(read_history(store, state)); },
                                 [this, then = std::move(then)](Result<AccountExport> all) mutable {
                                     end_turn(export_weight);
                                     then(std::move(all));
                                 });
        });
    });
}

void ServiceBackend::erase_account(const ServiceKey& by, PlayerName player, Then<void> then) {
    if (!admit(then)) {
        return;
    }
    auto on_found = [this, by = by.name, then = std::move(then)](const Result<LoadedAccount>& found) mutable {
        end_turn(read_weight);
        const Result<> allowed =
            found ? check_may_erase(services_.world, found->account) : std::unexpected{found.error()};
        if (!allowed) {
            then(allowed);
            return;
        }
        const AccountId account = found->account.id;
        if (Session* session = services_.sessions.of_account(account)) {
            services_.sessions.end(*session, protocol::Closing::revoked,
                                   phrase(*services_.world.catalog, "account_erased"));
        }
        services_.saver.begin_erasure(account);
        services_.inputs.submit(order::Erase{account, found->character}, [this, by, account, then = std::move(then)](
                                                                             const Outcome& outcome) mutable {
            services_.saver.end_erasure(account, outcome.has_value());
            if (!outcome) {
                then(std::unexpected{outcome.error()});
                return;
            }
            log_deed(by, fmt::format("erased the account {}", std::to_underlying(account)));
            services_.saver.after_commit(services_.world.now(), [then = std::move(then)]() mutable { then({}); });
        });
    };
    take_turn(read_weight, [this, player = std::move(player), on_found = std::move(on_found)]() mutable {
        find_player(player, std::move(on_found));
    });
}

std::vector<OnlinePlayer> ServiceBackend::players_online(AccountId after, std::size_t limit) const {
    const auto& sessions = services_.sessions.by_account();
    std::vector<OnlinePlayer> players;
    for (auto entry = sessions.upper_bound(after); entry != sessions.end() && players.size() < limit; ++entry) {
        const Session& session = *entry->second;
        if (const auto* character = services_.world.entities.find<Character>(session.character)) {
            players.push_back({session.account, session.name, session.external_id, character->level, character->place});
        }
    }
    return players;
}

} // namespace wildkeep::host
