#include "host/character_commands.hpp"

#include "host/off_tick.hpp"

namespace wildkeep::host {

namespace {

/// Reads an account and the newest state of its character. That is good for the coming tick: a commit that the read did
/// not see completes after it, and until then the saver holds the character.
void find_character(const Services& services, std::string_view name,
                    std::move_only_function<void(Result<Admission>)> then) {
    off_tick(
        services.workers, Lane::storage,
        [&store = services.store, name = std::string{name}] { return store.find_character(name); },
        [&services, then = std::move(then)](Result<Admission> found) mutable {
            if (const auto unsaved = found ? services.saver.departed(found->account.id) : nullptr) {
                found->character = unsaved;
            }
            if (found && !found->character && !services.world.players.contains(found->account.id)) {
                found = fail(Code::not_found, "{} has never entered the world.", found->account.name);
            }
            then(std::move(found));
        });
}

/// Staff may see to their own packs and places, but not lift their own restraints.
Result<> check_may_amend(const commands::Caller& caller, Role role, std::string_view name, const Amendment& change) {
    const bool restrains = std::holds_alternative<amend::Mute>(change) || std::holds_alternative<amend::Freeze>(change);
    const bool is_self = caller.character != EntityId::none && caller.name == name;
    return is_self && !restrains ? Result<>{} : check_outranks(caller.role, role, name);
}

void submit_amendment(const Services& services, order::Amend order, Answer answer) {
    services.inputs.submit(std::move(order), [&services, answer = std::move(answer)](const Outcome& outcome) mutable {
        if (!outcome) {
            answer(std::unexpected{outcome.error()});
            return;
        }
        services.saver.after_commit(
            services.world.now(),
            [answer = std::move(answer), text = plain_text(outcome->text)]() mutable { answer(std::move(text)); });
    });
}

void amend_by_name(const Services& services, const commands::Caller& caller, std::string_view name, Amendment change,
                   Answer answer) {
    auto carry_out = [&services, caller, change = std::move(change),
                      answer = std::move(answer)](const Result<Admission>& found) mutable {
        const Result<> allowed = found ? check_may_amend(caller, found->account.role, found->account.name, change)
                                       : std::unexpected{found.error()};
        if (!allowed) {
            answer(std::unexpected{allowed.error()});
            return;
        }
        submit_amendment(services, {found->account.id, found->character, caller.name, std::move(change)},
                         std::move(answer));
    };
    if (const Session* session = services.sessions.named(name)) {
        carry_out(Admission{{.id = session->account, .name = session->name, .role = session->role}});
    } else {
        find_character(services, name, std::move(carry_out));
    }
}

commands::Later inspect_by_name(const Services& services, commands::Call& call, std::string_view name) {
    const World& world = services.world;
    if (const Session* session = services.sessions.named(name)) {
        if (const auto* character = world.entities.find<Character>(session->character)) {
            call.answer(commands::describe_actor(world, *character));
            return {};
        }
    }
    find_character(services, name, [&world, answer = std::move(call.answer)](const Result<Admission>& found) mutable {
        if (!found) {
            answer(std::unexpected{found.error()});
            return;
        }
        const Account& account = found->account;
        const auto present = world.players.find(account.id);
        const Character& character =
            present != world.players.end() ? *world.entities.find<Character>(present->second) : *found->character;
        answer(commands::describe_actor(world, character) +
               (account.ban ? "\nbanned" + plain_text(ending_with(*account.ban)) : ""));
    });
    return {};
}

Result<commands::Effect> reissue(const Services& services, commands::Call& call) {
    const std::string_view word = call.arguments.word(0);
    const std::optional<std::int64_t> number = parse_integer(word.substr(word.starts_with('#') ? 1 : 0));
    if (!number || *number < 1) {
        return fail(Code::bad_request, "ITEM_ID must be an item's id, as .trace shows it, not \"{}\".", word);
    }
    const auto id = static_cast<ItemId>(*number);
    services.saver.claim_lost(id, [&services, id, caller = call.caller, name = std::string{call.arguments.word(1)},
                                   answer = std::move(call.answer)](const Result<Stack>& lost) mutable {
        if (!lost) {
            answer(std::unexpected{lost.error()});
            return;
        }
        amend_by_name(services, caller, name, amend::Reissue{id, {lost->item, lost->quantity}, lost->particulars},
                      [&services, id, answer = std::move(answer)](Result<std::string> result) mutable {
                          services.saver.release_lost(id);
                          answer(std::move(result));
                      });
    });
    return commands::Later{};
}

} // namespace

Result<> check_outranks(Role caller, Role target, std::string_view name) {
    if (caller != Role::admin && caller <= target) {
        return fail(Code::forbidden, "{} has the role {}, which is not below yours.", name, name_of(target));
    }
    return {};
}

void reach_offline_characters(commands::Table& table, const Services& services) {
    table.roster.inspect = [&](commands::Call& call, std::string_view name) {
        return inspect_by_name(services, call, name);
    };
    table.roster.amend = [&](commands::Call& call, std::string_view name, Amendment change) {
        amend_by_name(services, call.caller, name, std::move(change), std::move(call.answer));
        return commands::Later{};
    };
    table.add({".reissue", "ITEM_ID NAME", Role::gm, commands::Needs::nothing,
               "Makes a lost item again in a player's pack, once.",
               [&](commands::Call& call) { return reissue(services, call); }});
}

} // namespace wildkeep::host
