#include "host/server_commands.hpp"

#include "host/off_tick.hpp"

#include <fmt/format.h>

namespace wildkeep::host {

namespace {

using commands::Call;
using commands::Effect;
using commands::Later;
using commands::Needs;

constexpr std::int64_t longest_countdown = 86'400;

/// Administrators may act on anyone, and others only on those below them.
Result<> check_outranks(Role caller, Role target, std::string_view name) {
    if (caller != Role::admin && caller <= target) {
        return fail(Code::forbidden, "{} has the role {}, which is not below yours.", name, name_of(target));
    }
    return {};
}

Result<Effect> who(const Services& services, const Call& call, bool in_detail) {
    std::vector<std::string> players;
    for (const auto& [id, session] : services.sessions.all()) {
        if (const Body* body = call.world.entities.find(session.character)) {
            players.push_back(in_detail ? fmt::format("{} [{}], {}, at {}, from {}", session.name,
                                                      std::to_underlying(body->id), name_of(session.role),
                                                      commands::describe_place(body->place), session.peer.address)
                                        : session.name);
        }
    }
    players.insert(players.begin(), fmt::format("{} in the world{}", players.size(), players.empty() ? "." : ":"));
    return commands::join_lines(std::move(players));
}

Result<Effect> announce(const Services& services, const Call& call) {
    services.sessions.tell(Role::player, protocol::Channel::announcement, call.arguments.rest(0));
    return "Announced.";
}

Result<Effect> kick(const Services& services, const Call& call) {
    Session* target = services.sessions.named(call.arguments.word(0));
    if (target == nullptr) {
        return fail(Code::not_found, "No player called {} is in the world.", call.arguments.word(0));
    }
    if (const Result<> allowed = check_outranks(call.caller.role, target->role, target->name); !allowed) {
        return std::unexpected{allowed.error()};
    }
    services.sessions.end(*target, protocol::Closing::kicked,
                          phrase(*call.world.catalog, "kicked", ending_with(call.arguments.rest(1))));
    return fmt::format("Kicked {}.", target->name);
}

/// Edits the account that the first argument names, then brings its session, if it has one, into line.
template <typename Edit, typename Describe>
Result<Effect> edit_account(const Services& services, Call& call, const Edit& edit, Describe describe) {
    const auto work = [&store = services.store, name = std::string{call.arguments.word(0)}, role = call.caller.role,
                       edit]() -> Result<Account> {
        Result<Account> account = store.find_account(name);
        if (!account) {
            return account;
        }
        const Result<> allowed = check_outranks(role, account->role, account->name);
        return allowed ? edit(store, name) : std::unexpected{allowed.error()};
    };
    off_tick(services.workers, Lane::storage, work,
             [&services, describe, answer = std::move(call.answer)](const Result<Account>& account) mutable {
                 if (!account) {
                     answer(std::unexpected{account.error()});
                     return;
                 }
                 if (Session* session = services.sessions.of_account(account->id); session != nullptr && account->ban) {
                     services.sessions.end(*session, protocol::Closing::banned,
                                           phrase(*services.world.catalog, "banned", ending_with(*account->ban)));
                 } else if (session != nullptr && std::exchange(session->role, account->role) != account->role) {
                     session->messages.push_back(protocol::encode_message(
                         protocol::Channel::system, fmt::format("Your role is now {}.", name_of(account->role))));
                 }
                 answer(describe(*account));
             });
    return Later{};
}

Result<Effect> set_ban(const Services& services, Call& call, const std::optional<std::string>& reason) {
    return edit_account(
        services, call, [reason](Store& store, const std::string& name) { return store.set_ban(name, reason); },
        [](const Account& account) { return fmt::format("{} is {}banned.", account.name, account.ban ? "" : "not "); });
}

Result<Effect> set_role(const Services& services, Call& call) {
    const std::optional<Role> role = role_named(lower_case(call.arguments.word(1)));
    if (!role) {
        return fail(Code::bad_request, "ROLE must be player, builder, gm or admin, not \"{}\".",
                    call.arguments.word(1));
    }
    return edit_account(
        services, call, [role](Store& store, const std::string& name) { return store.set_role(name, *role); },
        [](const Account& account) { return fmt::format("{} has the role {}.", account.name, name_of(account.role)); });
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
    return commands::effect_of(call.arguments.integer(0, 0, longest_countdown), [&](std::int64_t delay) {
        countdown.start(std::chrono::seconds{delay}, call.arguments.rest(1));
        return fmt::format("The server shuts down in {} s.", delay);
    });
}

} // namespace

void add_server_commands(commands::Table& table, const Services& services, Reloader& reloader, Countdown& countdown) {
    const auto add = [&](std::string_view name, std::string_view usage, Role role, std::string_view help,
                         std::function<Result<Effect>(Call&)> run) {
        table.add({name, usage, role, Needs::nothing, help, std::move(run)});
    };
    add("who", "", Role::player, "Lists who is in the world.", [&](Call& call) { return who(services, call, false); });
    add(".reload", "", Role::builder, "Loads the content again, all or nothing.", [&](Call& call) {
        reloader.reload(std::move(call.answer));
        return Later{};
    });
    add(".who", "", Role::gm, "Lists players with their ids, places and addresses.",
        [&](Call& call) { return who(services, call, true); });
    add(".say", "TEXT...", Role::gm, "Announces to everyone.", [&](Call& call) { return announce(services, call); });
    add(".kick", "NAME [REASON...]", Role::gm, "Ends a player's connection.",
        [&](Call& call) { return kick(services, call); });
    add(".ban", "NAME [REASON...]", Role::gm, "Keeps an account out, online or not.",
        [&](Call& call) { return set_ban(services, call, std::string{call.arguments.rest(1)}); });
    add(".unban", "NAME", Role::gm, "Lifts a ban.", [&](Call& call) { return set_ban(services, call, std::nullopt); });
    add(".role", "NAME ROLE", Role::admin, "Makes an account a player, builder, gm or admin.",
        [&](Call& call) { return set_role(services, call); });
    add(".save", "", Role::gm, "Saves everything now, positions included.",
        [&](Call& call) { return save(services, call); });
    add(".shutdown", "SECONDS [REASON...]", Role::admin, "Warns, then stops the server; \"cancel\" calls it off.",
        [&](Call& call) { return shut_down(countdown, call); });
}

} // namespace wildkeep::host
