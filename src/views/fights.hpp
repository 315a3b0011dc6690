// The events of a fight, as pieces of frames. docs/protocol.md gives the meaning of each field.
#pragma once

#include "wildkeep/protocol/frame.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep::views {

std::string encode_fight(protocol::Encoding encoding, const World& world, const event::Hit& hit);
std::string encode_fight(protocol::Encoding encoding, const World& world, const event::Death& death);
std::string encode_fight(protocol::Encoding encoding, const World& world, const event::CastBegan& cast);
std::string encode_fight(protocol::Encoding encoding, const World& world, const event::CastInterrupted& cast);
std::string encode_fight(protocol::Encoding encoding, const World& world, const event::Staggered& staggered);
std::string encode_fight(protocol::Encoding encoding, const World& world, const event::AreaPlaced& area);
std::string encode_fight(protocol::Encoding encoding, const World& world, const event::ProjectileFlew& flew);
std::string encode_fight(protocol::Encoding encoding, const World& world, const event::ProjectileEnded& ended);

/// The commonest events. They come first in a frame, sector by sector, since none depends on another's order.
template <typename T>
concept BatchedEvent =
    std::same_as<T, event::Hit> || std::same_as<T, event::ProjectileFlew> || std::same_as<T, event::ProjectileEnded>;

/// The others, which keep their order.
template <typename T>
concept LoneEvent = !BatchedEvent<T> &&
                    requires(const World& world, const T& event) { encode_fight(protocol::Encoding{}, world, event); };

/// Joins batched events for `FrameWriter::events`.
std::string encode_batch(protocol::Encoding encoding, const World& world, std::span<const Event* const> events);

} // namespace wildkeep::views
