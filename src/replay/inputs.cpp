// One tick's inputs as bytes, and a hash of what came of them.
#include "replay/codec.hpp"
#include "wildkeep/replay/state.hpp"

namespace wildkeep::replay {

namespace {

void put_whole_entity(Hasher& hasher, const Body* body) {
    if (body == nullptr) {
        return;
    }
    if (const auto* character = Entities::as<Character>(*body)) {
        put(hasher, *character);
    } else if (const auto* npc = Entities::as<Npc>(*body)) {
        put(hasher, *npc);
    } else if (const auto* drop = Entities::as<GroundDrop>(*body)) {
        put(hasher, *drop);
    } else if (const auto* node = Entities::as<ResourceNode>(*body)) {
        put(hasher, *node);
    }
}

std::uint64_t change_hash(const World& world, const Change& change) {
    Hasher hasher;
    put(hasher, std::tie(change.id, change.aspects));
    const Body* body = world.entities.find(change.id);
    if (body != nullptr && (change.aspects & ~(Change::motion | Change::turn)) == 0) {
        put(hasher, std::tie(body->place.position, body->place.level, body->velocity));
    } else {
        put_whole_entity(hasher, body);
    }
    return hasher.result();
}

// An input may change what no view shows, such as a route or a prop, and that is in no list of changes.

void put_effect(Hasher& hasher, const World& world, const Intent& intent) {
    const Activity& activity = world.activity;
    if (const Motion* motion = activity.motions.find(intent.character)) {
        put(hasher, *motion);
    }
    if (std::holds_alternative<action::Steer>(intent.action)) {
        return;
    }
    const auto put_own = [&](const auto& by_actor) {
        if (const auto found = by_actor.find(intent.character); found != by_actor.end()) {
            put(hasher, found->second);
        }
    };
    put_own(activity.routing.requests);
    put_own(activity.fights);
    put_own(activity.harvests);
    put_whole_entity(hasher, world.entities.find(intent.character));
}

void put_effect(Hasher& hasher, const World& world, const Order& order) {
    const auto put_target = [&](const auto& one) {
        if constexpr (requires { world.entities.find(one.target); }) {
            put_whole_entity(hasher, world.entities.find(one.target));
        }
    };
    std::visit(put_target, order);
}

} // namespace

std::uint32_t tick_hash(const World& world, std::span<const Input> inputs, std::span<const Outcome> outcomes) {
    Hasher hasher;
    put(hasher, std::tie(world.clock, world.ids, world.random, world.saving_paused, world.events));
    for (const Input& input : inputs) {
        std::visit([&](const auto& one) { put_effect(hasher, world, one); }, input);
    }
    for (const Outcome& outcome : outcomes) {
        outcome ? put(hasher, *outcome) : put(hasher, outcome.error());
    }
    // A sum, since their order may follow that of the entities in memory.
    std::uint64_t changes = 0;
    for (const Change& change : world.entities.changes()) {
        changes += change_hash(world, change);
    }
    hasher.number(changes);
    return static_cast<std::uint32_t>(hasher.result());
}

PackedInputs pack_inputs(std::span<const Input> inputs) {
    Packer packer;
    put(packer, inputs);
    return {packer.take(), std::move(packer.catalogs)};
}

Result<std::vector<Input>> unpack_inputs(std::string_view bytes, std::span<const ScriptedContent> contents) {
    std::vector<Input> inputs;
    TRY(unpack("a tick's inputs", bytes, [&](Unpacker& unpacker) {
        unpacker.contents = contents;
        unpacker.get(inputs);
    }));
    return inputs;
}

} // namespace wildkeep::replay
