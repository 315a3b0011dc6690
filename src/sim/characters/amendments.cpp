// What staff do to a character. One that is away is changed as a copy, which goes to storage as if it had just left.
#include "sim/actors/actors.hpp"
#include "sim/characters/characters.hpp"
#include "sim/dungeons/instances.hpp"
#include "sim/items/pack.hpp"
#include "sim/movement/travel.hpp"
#include "sim/progress/progress.hpp"
#include "sim/renaming/renaming.hpp"

#include <fmt/format.h>

namespace wildkeep::sim {

namespace {

bool is_wanted_by(const amend::Confiscate& take, const Stack& stack) {
    return take.item ? stack.item == take.item : stack.id == take.stack;
}

std::int64_t count_wanted(const amend::Confiscate& take, const std::vector<Stack>& stacks) {
    std::int64_t count = 0;
    for (const Stack& stack : stacks) {
        count += is_wanted_by(take, stack) ? stack.quantity : count_wanted(take, stack.contents);
    }
    return count;
}

/// Each `apply` checks all before it changes anything.
class Amender {
public:
    Amender(World& world, Character& character, bool present, std::string by)
        : world_(world), character_(character), present_(present), by_(std::move(by)) {}

    Outcome apply(const amend::Grant& give) {
        const Stack sample{.item = give.amount.item, .quantity = give.amount.quantity};
        TRY(check_room(sample));
        add_to_pack(make_stack(world_, give.amount, {Cause::grant, by_}));
        return done("Gave {} to {}.", describe_stack(*world_.catalog, sample), character_.name);
    }

    Outcome apply(const amend::Reissue& reissue) {
        const ItemAmount amount{world_.catalog->renames.items.follow(reissue.amount.item), reissue.amount.quantity};
        const Stack sample{.item = amount.item, .quantity = amount.quantity, .properties = reissue.properties};
        TRY(check_room(sample));
        Stack stack{reissue.lost, amount.item, amount.quantity, reissue.properties};
        if (container_rules(*world_.catalog, stack) != nullptr) {
            stack.filled_at = world_.now(); // Or its loot would be rolled a second time.
        }
        add_to_pack(remake_stack(world_, std::move(stack), {Cause::reissue, by_}));
        const std::string what = describe_stack(*world_.catalog, sample);
        tell("staff_restored", what);
        return done("Gave {} to {} in place of item {}.", what, character_.name, std::to_underlying(reissue.lost));
    }

    Outcome apply(const amend::Confiscate& take) {
        std::int64_t held = 0;
        for_each_inventory(
            character_, [&](const std::vector<Stack>& stacks, const Holder&) { held += count_wanted(take, stacks); });
        std::int64_t missing = take.quantity ? *take.quantity : held;
        if (held == 0 || missing < 1 || missing > held) {
            return fail(Code::not_found, "{} carries {} of that, so nothing was taken.", character_.name,
                        held == 0 ? "none" : std::to_string(held));
        }
        std::vector<std::string> taken;
        for (const bool worn : {false, true}) {
            for_each_inventory(character_, [&](std::vector<Stack>& stacks, const Holder& holder) {
                remove_wanted(take, worn, stacks, holder, missing, taken);
            });
        }
        for (const Storage& storage : character_.storages) {
            world_.events.emplace_back(event::StorageChanged{character_.id, storage.name});
        }
        std::erase_if(character_.storages, [](const Storage& storage) { return storage.stacks.empty(); });
        note_pack();
        const std::string what = fmt::format("{}", fmt::join(taken, ", "));
        tell("staff_took", what);
        return done("Took {} from {}.", what, character_.name);
    }

    Outcome apply(const amend::Move& move) {
        Place to = move.to;
        to.space = to.space ? to.space : character_.place.space;
        const std::string where = fmt::format("{:.7g}, {:.7g} on level {} of {}", to_metres(to.position.x),
                                              to_metres(to.position.y), to.level, to.space);
        if (!world_.spaces.contains(to.space) ||
            !can_stand(world_.ground(to.space), player_walker(*world_.catalog), to.cell())) {
            return fail(Code::unreachable, "{} cannot stand at {}.", character_.name, where);
        }
        if (present_) {
            const Place place = TRY(way_into(world_, character_, to));
            teleport(world_, character_, place);
        } else {
            character_.place = to;
            character_.z = surface_at(world_, to);
        }
        tell("staff_moved");
        return done("Moved {} to {}.", character_.name, where);
    }

    Outcome apply(const amend::Mute& mute) {
        if (std::exchange(character_.muted, mute.on) != mute.on) {
            mute.on ? tell("muted") : tell("unmuted");
        }
        return done("{} is {}muted.", character_.name, mute.on ? "" : "not ");
    }

    Outcome apply(const amend::Freeze& freeze) {
        if (std::exchange(character_.frozen, freeze.on) != freeze.on) {
            freeze.on ? tell("frozen") : tell("unfrozen");
        }
        if (freeze.on && present_) {
            stand_down(world_, character_);
            for (const Npc* worker : workers_of(world_, character_.id)) {
                stand_down(world_, *worker);
            }
        }
        return done("{} is {}frozen.", character_.name, freeze.on ? "" : "not ");
    }

    /// A level, a tag, a prop, a class or experience.
    Outcome apply(const auto& set) { return present_ ? execute(world_, set) : change_trait(world_, character_, set); }

private:
    template <typename... Values>
    void tell(PhraseKey<sizeof...(Values)> key, const Values&... values) {
        if (present_) {
            notify(world_, character_.id, key, values...);
        }
    }

    [[nodiscard]] Result<> check_room(const Stack& sample) const {
        if (world_.catalog->items.find(sample.item) == nullptr) {
            return fail(Code::not_found, "There is no item \"{}\".", sample.item);
        }
        if (room_for(world_, character_, sample) < sample.quantity) {
            return fail(Code::pack_full, "The pack of {} has no room for {}.", character_.name,
                        describe_stack(*world_.catalog, sample));
        }
        return {};
    }

    void add_to_pack(StackInTransit loose) {
        stow_in(world_, character_.pack, pack_of(character_), std::move(loose));
        note_pack();
    }

    void note_pack() {
        if (present_) {
            pack_changed(world_, character_);
        }
    }

    void remove_wanted(const amend::Confiscate& take, bool worn, std::vector<Stack>& stacks, const Holder& holder,
                       std::int64_t& missing, std::vector<std::string>& taken) {
        for (std::size_t index = 0; index < stacks.size() && missing > 0;) {
            if (!is_wanted_by(take, stacks[index]) || stacks[index].worn != worn) {
                Stack& other = stacks[index++];
                remove_wanted(take, worn, other.contents, inside(other, holder.place), missing, taken);
                continue;
            }
            Portion portion{index, stacks[index]};
            portion.sample.quantity =
                static_cast<std::int32_t>(std::min<std::int64_t>(missing, stacks[index].quantity));
            missing -= portion.sample.quantity;
            const StackInTransit removed = take_portion(world_, stacks, holder, portion, {Cause::confiscate, by_});
            taken.push_back(describe_stack(*world_.catalog, removed.stack));
            end_stack(world_, removed);
        }
    }

    World& world_;
    Character& character_;
    bool present_;
    std::string by_;
};

bool touches_items(const Amendment& change) {
    return std::holds_alternative<amend::Grant>(change) || std::holds_alternative<amend::Confiscate>(change) ||
           std::holds_alternative<amend::Reissue>(change);
}

} // namespace

Outcome execute(World& world, const order::Amend& amend) {
    const auto present = world.players.find(amend.account);
    const bool is_present = present != world.players.end();
    if (!is_present || touches_items(amend.change)) {
        TRY(check_can_save(world));
    }
    const auto apply_to = [&](Character& character) {
        return std::visit(
            [&](const auto& change) { return Amender{world, character, is_present, amend.by}.apply(change); },
            amend.change);
    };
    if (is_present) {
        Character& character = *world.entities.find<Character>(present->second);
        world.save(character);
        return apply_to(character);
    }
    std::optional<Character> away = take_latest(world, amend.account, amend.saved.get());
    if (!away) {
        return refuse(*world.catalog, Code::not_found, "not_in_world");
    }
    // Saved even if the change is refused, since the ledger has heard of the renamed items.
    follow_renames(world, *away);
    Outcome outcome = apply_to(*away);
    world.events.emplace_back(event::Departed{std::move(*away)});
    return outcome;
}

} // namespace wildkeep::sim
