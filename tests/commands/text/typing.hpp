// What the tests of descriptions and typed commands share.
#pragma once

#include "support/game.hpp"
#include "wildkeep/content/load.hpp"
#include "wildkeep/world/auto_walks.hpp"

namespace wildkeep::test {

/// The yard's world file with more at its end.
inline SourceFiles::value_type world_with(std::string_view more) {
    return {"world.toml", yard_world().at("world.toml") + std::string{more}};
}

/// The yard, with another `description` for its strongroom.
inline SourceFiles::value_type strongroom_as(std::string_view description) {
    return {"segments/yard.yaml", replaced(yard_world().at("segments/yard.yaml"), "It is cold.", description)};
}

/// Sends a command without waiting for its reply, and gives the request's id.
inline std::int64_t type_ahead(Game& game, Client& client, std::string_view text) {
    return game->send(client, fmt::format(R"({{"op": "command", "text": "{}"}})", text));
}

inline void finish_walking(Game& game, const Client& client) {
    REQUIRE(game->run_until([&] { return !is_under_way(game.world(), client.self); }, 5min));
}

/// Types a command that starts a walk, and gives the cell where that ends.
inline CellPos walk_by(Game& game, Client& client, std::string_view text) {
    game.command(client, text);
    finish_walking(game, client);
    return game.character(client).place.cell();
}

inline std::string room_of(Game& game, const Client& client) {
    const Room* room = room_at(game.world(), game.character(client).place);
    return room != nullptr ? std::string{room->id.text()} : "";
}

/// The diagnostics of the yard with these changes.
inline std::string errors_with(const SourceFiles& changes) {
    return document::describe_all(content::load_world(yard_world(changes)).diagnostics);
}

} // namespace wildkeep::test
