#include "host/character_commands.hpp"

namespace wildkeep::host {

namespace {

/// A change that staff have asked for.
struct ChangeRequest {
    commands::Caller caller;
    std::string name;
    commands::PlayerChange change;
    Answer answer;
};

/// The character as it is in the world, or else as it was found.
Result<const Character*> newest_state(const World& world, const Result<Admission>& found) {
    if (!found) {
        return std::unexpected{found.error()};
    }
    const Character* present = character_in_world(world, found->account.id);
    if (present == nullptr && !found->character) {
        return fail(Code::not_found, "{} has never entered the world.", found->account.name);
    }
    return present != nullptr ? present : found->character.get();
}

commands::Affects what_it_affects(const commands::PlayerChange& change) {
    const auto* amendment = std::get_if<Amendment>(&change);
    const bool restrains =
        std::get_if<amend::Mute>(amendment) != nullptr || std::get_if<amend::Freeze>(amendment) != nullptr;
    return restrains ? commands::Affects::rights : commands::Affects::character;
}

/// Answers once the order's effect is saved, with `text` if there is any.
void submit_order(const Services& services, Order order, Answer answer, std::string text = {}) {
    auto on_outcome = [&services, text = std::move(text), answer = std::move(answer)](const Outcome& outcome) mutable {
        if (!outcome) {
            answer(std::unexpected{outcome.error()});
            return;
        }
        services.saver.after_commit(
            services.world.now(),
            [answer = std::move(answer), said = plain_text(text.empty() ? outcome->text : text)]() mutable {
                answer(std::move(said));
            });
    };
    services.inputs.submit(std::move(order), std::move(on_outcome));
}

/// Does an order to the record of someone who is away, and says what it changed.
Result<std::string_view> edit_record(Character& away, const Order& order) {
    if (const auto* set = std::get_if<order::SetLevel>(&order)) {
        away.level = set->level;
        return "level";
    }
    if (const auto* set = std::get_if<order::SetTag>(&order)) {
        std::vector<std::string>& tags = away.traits.edit().tags;
        std::erase(tags, set->tag);
        if (set->present) {
            tags.push_back(set->tag);
        }
        return "tags";
    }
    if (const auto* set = std::get_if<order::SetProp>(&order)) {
        Props& props = away.traits.edit().props;
        props.erase(set->name);
        if (set->value) {
            props.emplace(set->name, *set->value);
        }
        return "props";
    }
    return fail(Code::not_found, "No player called {} is in the world.", away.name);
}

void give_order(const Services& services, const Character& character, ChangeRequest request) {
    Result<Order> order = std::get<commands::ActorOrder>(request.change)(character);
    if (order && services.world.players.contains(character.account)) {
        submit_order(services, std::move(*order), std::move(request.answer));
        return;
    }
    const auto edited = std::make_shared<Character>(character);
    const Result<std::string_view> what = order ? edit_record(*edited, *order) : std::unexpected{order.error()};
    if (!what) {
        request.answer(std::unexpected{what.error()});
        return;
    }
    // An amendment that changes nothing takes the edited record to storage.
    submit_order(services, order::Amend{character.account, edited, request.caller.name, amend::Mute{character.muted}},
                 std::move(request.answer), fmt::format("Changed the {} of {}.", *what, character.name));
}

void change_by_name(const Services& services, Gate& gate, ChangeRequest request);

void change_found(const Services& services, Gate& gate, const Result<Admission>& found, ChangeRequest request) {
    const Result<const Character*> character = newest_state(services.world, found);
    const Result<> allowed =
        character
            ? commands::check_may_change(request.caller, {found->account.id, found->account.name, found->account.role},
                                         what_it_affects(request.change))
            : std::unexpected{character.error()};
    if (!allowed) {
        request.answer(std::unexpected{allowed.error()});
        return;
    }
    const AccountId account = found->account.id;
    if (auto* amendment = std::get_if<Amendment>(&request.change)) {
        submit_order(services, order::Amend{account, found->character, request.caller.name, std::move(*amendment)},
                     std::move(request.answer));
    } else if (!services.world.players.contains(account) && services.inputs.has_order_for(account)) {
        change_by_name(services, gate, std::move(request)); // The record that was read is about to be out of date.
    } else {
        give_order(services, **character, std::move(request));
    }
}

void change_by_name(const Services& services, Gate& gate, ChangeRequest request) {
    if (const Session* session = services.sessions.named(request.name);
        session != nullptr && services.world.players.contains(session->account)) {
        change_found(services, gate, Admission{{.id = session->account, .name = session->name, .role = session->role}},
                     std::move(request));
        return;
    }
    std::string name = request.name;
    gate.find_character(std::move(name),
                        [&services, &gate, request = std::move(request)](const Result<Admission>& found) mutable {
                            change_found(services, gate, found, std::move(request));
                        });
}

commands::Later inspect_by_name(const Services& services, Gate& gate, commands::Call& call, std::string_view name) {
    const World& world = services.world;
    if (const Session* session = services.sessions.named(name)) {
        if (const auto* character = world.entities.find<Character>(session->character)) {
            call.answer(commands::describe_actor(world, *character));
            return {};
        }
    }
    gate.find_character(std::string{name}, [&world,
                                            answer = std::move(call.answer)](const Result<Admission>& found) mutable {
        const Result<const Character*> character = newest_state(world, found);
        if (!character) {
            answer(std::unexpected{character.error()});
            return;
        }
        const std::optional<std::string>& ban = found->account.ban;
        answer(commands::describe_actor(world, **character) + (ban ? "\nbanned" + plain_text(ending_with(*ban)) : ""));
    });
    return {};
}

Result<commands::Effect> reissue(const Services& services, Gate& gate, commands::Call& call) {
    const std::string_view word = call.arguments.word(0);
    const std::optional<std::int64_t> number = parse_integer(word.substr(word.starts_with('#') ? 1 : 0));
    if (!number || *number < 1) {
        return fail(Code::bad_request, "ITEM_ID must be an item's id, as .trace shows it, not \"{}\".", word);
    }
    const auto id = static_cast<ItemId>(*number);
    services.saver.claim_lost(id, [&services, &gate, id, caller = call.caller, name = call.player_argument(1),
                                   answer = std::move(call.answer)](const Result<Stack>& lost) mutable {
        if (!lost) {
            answer(std::unexpected{lost.error()});
            return;
        }
        auto release = [&services, id, answer = std::move(answer)](Result<std::string> result) mutable {
            services.saver.release_lost(id);
            answer(std::move(result));
        };
        const Amendment change = amend::Reissue{id, {lost->item, lost->quantity}, lost->particulars};
        change_by_name(services, gate, {caller, name, change, std::move(release)});
    });
    return commands::Later{};
}

} // namespace

void reach_offline_characters(commands::Table& table, const Services& services, Gate& gate) {
    table.roster.inspect = [&](commands::Call& call, std::string_view name) {
        return inspect_by_name(services, gate, call, name);
    };
    table.roster.change = [&](commands::Call& call, std::string_view name, commands::PlayerChange change) {
        change_by_name(services, gate, {call.caller, std::string{name}, std::move(change), std::move(call.answer)});
        return commands::Later{};
    };
    table.add({".reissue", "ITEM_ID NAME", Role::gm, commands::Needs::nothing,
               "Makes a lost item again in a player's pack, once.",
               [&](commands::Call& call) { return reissue(services, gate, call); }});
}

} // namespace wildkeep::host
