// Lets the commands about a named character reach those who are offline, by the rule of rank.
#include "host/commands/groups.hpp"
#include "wildkeep/core/overloaded.hpp"

namespace wildkeep::host {

namespace {

/// A change that staff have asked for.
struct ChangeRequest {
    commands::Caller caller;
    std::string name;
    commands::PlayerChange change;
    Answer answer;
};

Result<const Character*> newest_state(const Services& services, const Result<LoadedAccount>& found) {
    const LoadedAccount loaded = TRY(found);
    const Character* newest = services.newest_character(loaded);
    if (newest == nullptr) {
        return fail(Code::not_found, "{} has never entered the world.", loaded.account.name);
    }
    return newest;
}

commands::Affects what_it_affects(const commands::PlayerChange& change) {
    const auto* amendment = std::get_if<Amendment>(&change);
    const bool restrains =
        std::get_if<amend::Mute>(amendment) != nullptr || std::get_if<amend::Freeze>(amendment) != nullptr;
    return restrains ? commands::Affects::rights : commands::Affects::character;
}

/// Answers once the order's effect is saved.
void submit_order(const Services& services, Order order, Answer answer) {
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

/// An order that is also an amendment reaches a character that is away.
Result<Order> order_for(const World& world, const LoadedAccount& found, const Character& character,
                        const ChangeRequest& request) {
    const auto amend = [&](Amendment change) -> Result<Order> {
        return order::Amend{found.account.id, found.character, request.caller.name, std::move(change)};
    };
    if (const auto* amendment = std::get_if<Amendment>(&request.change)) {
        return amend(*amendment);
    }
    Result<Order> order = std::get<commands::ActorOrder>(request.change)(character);
    if (!order || world.players.contains(character.account)) {
        return order;
    }
    return std::visit(Overloaded{[&](const std::convertible_to<Amendment> auto& change) { return amend(change); },
                                 [&](const auto& /*needs a body*/) -> Result<Order> {
                                     return fail(Code::not_found, "No player called {} is in the world.",
                                                 character.name);
                                 }},
                      *order);
}

void change_found(const Services& services, const Result<LoadedAccount>& found, ChangeRequest request) {
    const Result<const Character*> character = newest_state(services, found);
    const Result<> allowed =
        character
            ? commands::check_may_change(request.caller, {found->account.id, found->account.name, found->account.role},
                                         what_it_affects(request.change))
            : std::unexpected{character.error()};
    Result<Order> order =
        allowed ? order_for(services.world, *found, **character, request) : std::unexpected{allowed.error()};
    if (!order) {
        request.answer(std::unexpected{order.error()});
        return;
    }
    submit_order(services, std::move(*order), std::move(request.answer));
}

void change_by_name(const Services& services, Authenticator& authenticator, ChangeRequest request) {
    if (const Session* session = services.sessions.named(request.name);
        session != nullptr && services.world.players.contains(session->account)) {
        change_found(services, LoadedAccount{{.id = session->account, .name = session->name, .role = session->role}},
                     std::move(request));
        return;
    }
    std::string name = request.name;
    authenticator.find_character(std::move(name),
                                 [&services, request = std::move(request)](const Result<LoadedAccount>& found) mutable {
                                     change_found(services, found, std::move(request));
                                 });
}

commands::Later inspect_by_name(const Services& services, Authenticator& authenticator, commands::Call& call,
                                std::string_view name) {
    const World& world = services.world;
    if (const Session* session = services.sessions.named(name)) {
        if (const auto* character = world.entities.find<Character>(session->character)) {
            call.answer(commands::describe_actor(world, *character));
            return {};
        }
    }
    authenticator.find_character(std::string{name}, [&services, &world, answer = std::move(call.answer)](
                                                        const Result<LoadedAccount>& found) mutable {
        const Result<const Character*> character = newest_state(services, found);
        if (!character) {
            answer(std::unexpected{character.error()});
            return;
        }
        const std::optional<std::string>& ban = found->account.ban;
        answer(commands::describe_actor(world, **character) + (ban ? "\nbanned" + plain_text(ending_with(*ban)) : ""));
    });
    return {};
}

Result<commands::Effect> reissue(const Services& services, Authenticator& authenticator, commands::Call& call) {
    const std::string_view word = call.arguments.word(0);
    const std::optional<std::int64_t> number = parse_integer(word.substr(word.starts_with('#') ? 1 : 0));
    if (!number || *number < 1) {
        return fail(Code::bad_request, "ITEM_ID must be an item's id, as .trace shows it, not \"{}\".", word);
    }
    const auto id = static_cast<ItemId>(*number);
    services.saver.claim_lost(id, [&services, &authenticator, id, caller = call.caller, name = call.player_argument(1),
                                   answer = std::move(call.answer)](const Result<Stack>& lost) mutable {
        if (!lost) {
            answer(std::unexpected{lost.error()});
            return;
        }
        auto release = [&services, id, answer = std::move(answer)](Result<std::string> result) mutable {
            services.saver.release_lost(id);
            answer(std::move(result));
        };
        const Amendment change = amend::Reissue{id, {lost->item, lost->quantity}, lost->properties};
        change_by_name(services, authenticator, {caller, name, change, std::move(release)});
    });
    return commands::Later{};
}

} // namespace

void reach_offline_characters(commands::Table& table, const Services& services, Authenticator& authenticator) {
    table.roster.inspect = [&](commands::Call& call, std::string_view name) {
        return inspect_by_name(services, authenticator, call, name);
    };
    table.roster.change = [&](commands::Call& call, std::string_view name, commands::PlayerChange change) {
        change_by_name(services, authenticator,
                       {call.caller, std::string{name}, std::move(change), std::move(call.answer)});
        return commands::Later{};
    };
    table.roster.check_rank = [&](const commands::Caller& caller, EntityId character) {
        const Session* session = services.sessions.of_character(character);
        return session == nullptr ? Result<>{}
                                  : commands::check_may_change(caller, {session->account, session->name, session->role},
                                                               commands::Affects::character);
    };
    table.add({".reissue", "ITEM_ID NAME", Role::gm, commands::Needs::nothing,
               "Makes a lost item again in a player's pack, once.",
               [&](commands::Call& call) { return reissue(services, authenticator, call); }});
}

} // namespace wildkeep::host
