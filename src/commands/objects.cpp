// What any player can type to use levers and signs, and to make a script's call.
#include "commands/groups.hpp"
#include "commands/naming.hpp"
#include "commands/player.hpp"
#include "wildkeep/catalog/language.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/core/to_vector.hpp"
#include "wildkeep/protocol/request.hpp"
#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/queries.hpp"

namespace wildkeep::commands {

namespace {

Result<Effect> interact(Call& call) {
    const std::string_view name = call.arguments.rest(0);
    if (const WorldObject* object = object_called(call, name).first) {
        return use_object(call, *object);
    }
    return name.empty() ? refuse(*call.world.catalog, Code::not_found, {rules_phrases, "no_object"})
                        : refuse(*call.world.catalog, Code::not_found, "sees_none", name);
}

Result<Effect> make_call(Call& call) {
    action::Call made{std::string{call.arguments.word(0)}};
    if (call.arguments.has(1)) {
        made.data = TRY(protocol::parse_json(call.arguments.rest(1)));
    }
    return call.intent(std::move(made));
}

} // namespace

std::pair<const WorldObject*, Fit> object_called(const Call& call, std::string_view name) {
    const Wanted wanted{name};
    const Place& here = call.character().place;
    call.work += work_of_names(call.world.definition(here.space).objects.size());
    const std::vector<const WorldObject*> objects = objects_near(call.world, here, sight_range);
    const auto fits = to_vector<Fit>(objects, [&](const WorldObject* object) {
        return name.empty() ? Fit::words : wanted.typed.fit_of(object->name, object->id.text());
    });
    const std::vector<std::size_t> meant = wanted.choose(fits);
    return meant.empty() ? std::pair<const WorldObject*, Fit>{}
                         : std::pair{objects[meant.front()], fits[meant.front()]};
}

Effect use_object(const Call& call, const WorldObject& object) {
    return after_walking(call, approach(Place{call.character().place.space, object.position, object.level}),
                         action::Interact{std::string{object.id.text()}});
}

void add_object_commands(Table& table) {
    add_for_players(table, "interact", "[NAME...]", "Uses that lever, sign or the like, or the nearest.", interact,
                    {"pull", "push", "read", "touch"});
    add_for_players(table, "call", "NAME [JSON...]", "Makes one of the world's calls, as its own client would.",
                    make_call);
}

} // namespace wildkeep::commands
