#include "wildkeep/replay/inspect.hpp"

#include "wildkeep/commands/table.hpp"
#include "wildkeep/core/text.hpp"

namespace wildkeep::replay {

namespace {

/// The server's own lists connections, which a recording knows nothing of.
Result<commands::Effect> list_players(commands::Call& call) {
    std::vector<std::string> lines{fmt::format("{} in the world.", call.world.players.size())};
    for (const Character* character : call.world.entities.all<Character>()) {
        lines.push_back(fmt::format("{} [{}] at {}", character->name, std::to_underlying(character->id),
                                    commands::describe_place(character->place)));
    }
    return commands::join_lines(std::move(lines));
}

Result<commands::Caller> caller_for(const World& world, const std::optional<std::string>& name) {
    if (!name) {
        return commands::Caller{.name = "replay", .role = Role::admin};
    }
    for (const Character* character : world.entities.all<Character>()) {
        if (lower_case(character->name) == lower_case(*name)) {
            return commands::Caller{.name = character->name, .role = Role::admin, .character = character->id};
        }
    }
    return fail(Code::not_found, "No player called {} is in the world at this tick.", *name);
}

} // namespace

Result<std::string> inspect(const World& world, const std::string& text, const std::optional<std::string>& character) {
    const commands::Caller caller = TRY(caller_for(world, character));
    commands::Table table;
    table.add({".who", "", Role::gm, commands::Needs::nothing, "Lists the players.", list_players, {"who"}});
    commands::Answer unused = [](const Result<std::string>& /*never called*/) {};
    commands::Effect effect = TRY(table.run(world, caller, text, unused));
    if (auto* output = std::get_if<std::string>(&effect)) {
        return std::move(*output);
    }
    if (const auto* prose = std::get_if<Prose>(&effect)) {
        return plain_prose(*prose).text();
    }
    return fail(Code::forbidden, "That would change the world, and a replay only looks at it.");
}

} // namespace wildkeep::replay
