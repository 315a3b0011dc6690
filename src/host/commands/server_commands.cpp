// The commands that need more than the world: sessions, accounts, saving, reloading and stopping.
#include "host/auth/credentials.hpp"
#include "host/commands/groups.hpp"

#include <fmt/format.h>

namespace wildkeep::host {

namespace {

using commands::Call;
using commands::Effect;
using commands::Later;
using commands::Needs;

constexpr std::int64_t longest_countdown = 86'400;

Result<Effect> who(const Services& services, const Call& call, bool in_detail) {
    std::vector<std::string> players;
    call.work += commands::work_of_names(services.sessions.listed().size());
    for (const auto& [id, session] : services.sessions.listed()) {
        if (const Body* body = call.world.entities.find(session.character)) {
            players.push_back(in_detail ? fmt::format("{} [{}], {}, at {}, from {}", session.name,
                                                      std::to_underlying(body->id), name_of(session.role),
                                                      commands::describe_place(body->place), session.peer.address)
                                        : session.name);
        }
    }
    for (const auto& [id, until] : call.world.activity.lingering) {
        const Character& left = *call.world.entities.find<Character>(id);
        players.push_back(in_detail ? fmt::format("{} [{}], at {}, disconnected in a fight", left.name,
                                                  std::to_underlying(id), commands::describe_place(left.place))
                                    : left.name);
    }
    players.insert(players.begin(), fmt::format("{} in the world{}", players.size(), players.empty() ? "." : ":"));
    return commands::join_lines(std::move(players));
}

Result<Effect> announce(const Services& services, const Call& call) {
    services.sessions.tell(Role::player, protocol::Channel::announcement, call.arguments.rest(0));
    return "Announced.";
}

Result<Effect> kick(const Services& services, const Call& call) {
    Session* target = services.sessions.named(call.player_argument(0));
    if (target == nullptr) {
        return fail(Code::not_found, "No player called {} is in the world.", call.arguments.word(0));
    }
    TRY(commands::check_may_change(call.caller, {target->account, target->name, target->role},
                                   commands::Affects::rights));
    services.sessions.end(*target, protocol::Closing::kicked,
                          phrase(*call.world.catalog, "kicked", ending_with(call.arguments.rest(1))));
    return fmt::format("Kicked {}.", target->name);
}

/// The console is exempt, since it can undo whatever it does.
Result<> check_an_admin_remains(Store& store, const commands::Caller& caller, const Account& target) {
    if (caller.account == AccountId::none || target.role != Role::admin) {
        return {};
    }
    const Result<bool> remains = store.has_admin_besides(target.id);
    if (remains && !*remains) {
        return fail(Code::forbidden, "{} is the last administrator. Make another one first, with .role NAME admin.",
                    target.name);
    }
    return remains ? Result<>{} : std::unexpected{remains.error()};
}

/// Edits the account that the first argument means, then ends its session if that no longer fits it. `deposes` is
/// whether an administrator would be one no more.
template <typename Edit, typename Describe>
Result<Effect> edit_account(const Services& services, Call& call, bool deposes, const Edit& edit, Describe describe) {
    // The checks share a job with the edit, so that two administrators cannot both demote the other.
    const auto work = [&store = services.store, name = call.player_argument(0), caller = call.caller, deposes,
                       edit]() -> Result<Account> {
        const LoadedAccount found = TRY(store.find_character(name));
        const Account& account = found.account;
        Result<> allowed =
            commands::check_may_change(caller, {account.id, account.name, account.role}, commands::Affects::rights);
        allowed = allowed && deposes ? check_an_admin_remains(store, caller, account) : allowed;
        return allowed ? edit(store, account.name) : std::unexpected{allowed.error()};
    };
    off_tick(services.executor, JobQueue::storage, work,
             [&services, describe, answer = std::move(call.answer)](const Result<Account>& account) mutable {
                 if (!account) {
                     answer(std::unexpected{account.error()});
                     return;
                 }
                 if (Session* session = services.sessions.of_account(account->id); session != nullptr && account->ban) {
                     services.sessions.end(*session, protocol::Closing::banned,
                                           phrase(*services.world.catalog, "banned", ending_with(*account->ban)));
                 } else if (session != nullptr && session->role != account->role) {
                     services.sessions.end(*session, protocol::Closing::revoked,
                                           phrase(*services.world.catalog, "role_changed", name_of(account->role)));
                 }
                 answer(describe(*account));
             });
    return Later{};
}

Result<Effect> set_ban(const Services& services, Call& call, const std::optional<std::string>& reason) {
    return edit_account(
        services, call, reason.has_value(),
        [reason](Store& store, const std::string& name) { return store.set_ban(name, reason); },
        [](const Account& account) { return fmt::format("{} is {}banned.", account.name, account.ban ? "" : "not "); });
}

Result<Effect> set_role(const Services& services, Call& call) {
    const std::optional<Role> role = enum_named<Role>(lower_case(call.arguments.word(1)));
    if (!role) {
        return fail(Code::bad_request, "ROLE must be player, builder, gm or admin, not \"{}\".",
                    call.arguments.word(1));
    }
    return edit_account(
        services, call, *role != Role::admin,
        [role](Store& store, const std::string& name) { return store.set_role(name, *role); },
        [](const Account& account) { return fmt::format("{} has the role {}.", account.name, name_of(account.role)); });
}

Result<Effect> reset_password(Authenticator& authenticator, Call& call) {
    constexpr std::size_t made_up_length = 20;
    const bool is_given = call.arguments.has(1);
    const std::string password = is_given ? std::string{call.arguments.word(1)} : new_token().substr(0, made_up_length);
    authenticator.reset_password(call.caller.name, call.player_argument(0), password,
                                 [note = is_given ? "" : " It is " + password,
                                  answer = std::move(call.answer)](const Result<std::string>& result) mutable {
                                     answer(result ? *result + note : result);
                                 });
    return Later{};
}

/// Answers with `describe` once a change to the policy is saved.
template <typename Describe>
Authenticator::Saved then_describe(Call& call, Describe describe) {
    return [describe, answer = std::move(call.answer)](const Result<>& saved) mutable {
        answer(saved ? Result<std::string>{describe()} : std::unexpected{saved.error()});
    };
}

Result<Effect> maintenance(Authenticator& authenticator, Call& call) {
    const auto describe = [&authenticator] {
        const std::optional<std::string>& reason = authenticator.policy().maintenance;
        return reason ? "Maintenance is on, so only staff can enter" + ending_with(*reason) : "Maintenance is off.";
    };
    const std::string state = lower_case(call.arguments.word(0));
    if (!call.arguments.has(0)) {
        return describe();
    }
    if (state != "on" && state != "off") {
        return fail(Code::bad_request, "STATE must be on or off, not \"{}\".", call.arguments.word(0));
    }
    authenticator.set_maintenance(state == "on" ? std::optional{std::string{call.arguments.rest(1)}} : std::nullopt,
                                  then_describe(call, describe));
    return Later{};
}

Result<Effect> registration(const Services& services, Authenticator& authenticator, Call& call) {
    const auto describe = [&]() -> std::string {
        if (authenticator.policy().registration_closed) {
            return "Registration is closed, to guests too.";
        }
        return services.options.registration ? "Registration is open."
                                             : "Registration stays closed, because the configuration says so.";
    };
    const std::string state = lower_case(call.arguments.word(0));
    if (!call.arguments.has(0)) {
        return describe();
    }
    if (state != "open" && state != "closed" && state != "close") {
        return fail(Code::bad_request, "STATE must be open or closed, not \"{}\".", call.arguments.word(0));
    }
    authenticator.close_registration(state != "open", then_describe(call, describe));
    return Later{};
}

Result<Effect> reload_content(Reloader& reloader, Call& call) {
    if (call.arguments.has(0) && call.arguments.word(0) != "--force") {
        return fail(Code::bad_request, "Usage: .reload [--force]");
    }
    reloader.reload(call.arguments.has(0) ? Reloader::Force::yes : Reloader::Force::no, std::move(call.answer));
    return Later{};
}

Result<Effect> save(const Services& services, Call& call) {
    if (call.world.saving_paused) {
        return fail(Code::unavailable, "The server cannot save just now, and keeps trying. The log says why.");
    }
    const Tick tick = call.world.now() + Ticks{1};
    services.saver.include_all_drift();
    services.saver.after_commit(tick, [tick, answer = std::move(call.answer)]() mutable {
        answer(fmt::format("Saved everything up to tick {}.", tick_number(tick)));
    });
    return Later{};
}

Result<Effect> shut_down(Countdown& countdown, const Call& call) {
    if (lower_case(call.arguments.word(0)) == "cancel") {
        return countdown.cancel() ? "The shutdown is cancelled." : "No shutdown was under way.";
    }
    const std::int64_t delay = TRY(call.arguments.integer(0, 0, longest_countdown));
    countdown.start(std::chrono::seconds{delay}, call.arguments.rest(1));
    return fmt::format("The server shuts down in {} s.", delay);
}

} // namespace

void add_server_commands(commands::Table& table, const Services& services, Authenticator& authenticator,
                         Reloader& reloader, Countdown& countdown) {
    const auto add = [&](std::string_view name, std::string_view usage, Role role, std::string_view help,
                         std::function<Result<Effect>(Call&)> run, std::optional<std::size_t> speech = std::nullopt) {
        table.add({.name = name,
                   .usage = usage,
                   .role = role,
                   .needs = Needs::nothing,
                   .help = help,
                   .run = std::move(run),
                   .speech = speech});
    };
    reach_offline_characters(table, services, authenticator);
    add("who", "", Role::player, "Lists who is in the world.", [&](Call& call) { return who(services, call, false); });
    add(".reload", "[--force]", Role::builder, "Loads the content again, all or nothing.",
        [&](Call& call) { return reload_content(reloader, call); });
    add(".who", "", Role::gm, "Lists players with their ids, places and addresses.",
        [&](Call& call) { return who(services, call, true); });
    add(
        ".say", "TEXT...", Role::gm, "Announces to everyone.", [&](Call& call) { return announce(services, call); },
        /*speech=*/0);
    add(
        ".kick", "NAME [REASON...]", Role::gm, "Ends a player's connection.",
        [&](Call& call) { return kick(services, call); }, /*speech=*/1);
    add(
        ".ban", "NAME [REASON...]", Role::gm, "Keeps an account out, online or not.",
        [&](Call& call) { return set_ban(services, call, std::string{call.arguments.rest(1)}); }, /*speech=*/1);
    add(".unban", "NAME", Role::gm, "Lifts a ban.", [&](Call& call) { return set_ban(services, call, std::nullopt); });
    add(".role", "NAME ROLE", Role::admin, "Makes an account a player, builder, gm or admin.",
        [&](Call& call) { return set_role(services, call); });
    table.add({.name = ".password",
               .usage = "NAME [PASSWORD]",
               .role = Role::admin,
               .needs = Needs::nothing,
               .help = "Gives an account that password, or one that is made up.",
               .run = [&](Call& call) { return reset_password(authenticator, call); },
               .secret = true});
    add(
        ".maintenance", "[STATE] [REASON...]", Role::admin, "With on, admits only staff until it is off.",
        [&](Call& call) { return maintenance(authenticator, call); }, /*speech=*/1);
    add(".registration", "[STATE]", Role::admin, "With closed, takes no new accounts or guests until it is open.",
        [&](Call& call) { return registration(services, authenticator, call); });
    add(".save", "", Role::gm, "Saves everything now, positions included.",
        [&](Call& call) { return save(services, call); });
    add(
        ".shutdown", "SECONDS [REASON...]", Role::admin, "Warns, then stops the server; \"cancel\" calls it off.",
        [&](Call& call) { return shut_down(countdown, call); }, /*speech=*/1);
}

} // namespace wildkeep::host
