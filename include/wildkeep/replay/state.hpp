// All that the simulation depends on, as bytes and as hashes. Only the build that made them can read or repeat them.
#pragma once

#include "wildkeep/script/scripted_content.hpp"
#include "wildkeep/world/input.hpp"
#include "wildkeep/world/world.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep::replay {

/// Empties the path caches and has a search that is under way begin again, since those cannot be copied.
void forget_searches(World& world);

/// Of a world between two ticks that has just forgotten its searches.
std::string pack_state(const World& world);

/// Fills an empty World, given the content that it had, newly compiled. After a failure it is of no use.
Result<> unpack_state(World& world, std::string_view bytes, const ScriptedContent& content);

/// Of all that `pack_state` holds. It visits every entity, so it is not for every tick.
std::uint64_t world_hash(const World& world);

/// Of what the last step did. Its cost follows the tick's activity.
std::uint32_t tick_hash(const World& world, std::span<const Input> inputs, std::span<const Outcome> outcomes);

struct PackedInputs {
    std::string bytes;
    std::vector<std::shared_ptr<const Catalog>> catalogs; ///< Those that the inputs name, in order.
};

PackedInputs pack_inputs(std::span<const Input> inputs);
Result<std::vector<Input>> unpack_inputs(std::string_view bytes, std::span<const ScriptedContent> contents);

} // namespace wildkeep::replay
