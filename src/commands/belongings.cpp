// The lost and found, and ignoring other players.
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "commands/groups.hpp"
#include "commands/naming.hpp"
#include "wildkeep/catalog/language.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/world/storages.hpp"

namespace wildkeep::commands {

namespace {

Result<Effect> reclaim(const Call& call) {
    const Catalog& catalog = *call.world.catalog;
    const std::vector<Stack>& stacks = stored_in(call.character(), lost_and_found);
    call.work += work_of_names(4 * stacks.size());
    if (lower_case(call.arguments.rest(0)) == "all") {
        return call.intent(action::Reclaim{});
    }
    if (call.arguments.has(0)) {
        const std::vector<NamedStack> named = TRY(stacks_called(catalog, stacks, call.arguments.rest(0)));
        if (named.empty()) {
            return refuse(catalog, Code::not_found, {belongings_phrases, "lost_lacks"},
                          plain_text(call.arguments.rest(0)));
        }
        return call.intent(action::Reclaim{named.front().id, named.front().quantity,
                                           /*with_its_like=*/!named.front().quantity});
    }
    std::vector<std::string> names;
    for (const Stack* stack : usable(catalog, stacks)) {
        names.push_back(describe_stack(catalog, *stack));
    }
    return names.empty()
               ? phrase(catalog, {belongings_phrases, "lost_empty"})
               : phrase(catalog, {belongings_phrases, "lost_waiting"}, fmt::format("{}", fmt::join(names, ", ")));
}

Result<Effect> ignore_player(const Call& call) {
    if (call.arguments.has(0)) {
        return call.intent(action::Ignore{std::string{call.arguments.word(0)}});
    }
    const std::vector<std::string>& names = call.character().ignored;
    call.work += work_of_names(names.size());
    return names.empty() ? phrase(*call.world.catalog, {belongings_phrases, "ignoring_nobody"})
                         : phrase(*call.world.catalog, {belongings_phrases, "ignoring"},
                                  fmt::format("{}", fmt::join(names, ", ")));
}

} // namespace

void add_belongings_commands(Table& table) {
    table.begin_topic("things");
    table.add({"reclaim", "[NAME...]", Role::player, Needs::character,
               "Lists your lost and found, or takes that from it; \"all\" takes what fits.", reclaim});
    table.begin_topic("company");
    table.add({"ignore", "[NAME]", Role::player, Needs::character,
               "Hides a player's words and refuses their invitations, gifts and trades, or lists whom you ignore.",
               ignore_player});
    table.add({"unignore", "NAME", Role::player, Needs::character, "Stops ignoring a player.",
               [](const Call& call) -> Result<Effect> {
                   return call.intent(action::Ignore{std::string{call.arguments.word(0)}, false});
               }});
}

} // namespace wildkeep::commands
