// The hooks about choices, shops, crafts, quests and trades.
#include "script/script_set.hpp"
#include "wildkeep/catalog/story.hpp"

namespace wildkeep::script {

Outcome ScriptSet::consult(World& world, const Proposal& proposal) {
    constexpr std::array hooks{Hook::choice, Hook::buy, Hook::sell, Hook::buy_back, Hook::craft};
    follow_the_clock(world);
    Cue cue{.function = hooks.at(std::to_underlying(proposal.kind)),
            .subject = proposal.character,
            .arguments = {proposal.what},
            .reply_to = proposal.character};
    if (proposal.kind == Proposal::Kind::choice) {
        // The ids of choices are the script's own, so no rule hears of them.
        cue.arguments.emplace_back(proposal.npc);
        return run(world, find(proposal.script), cue).value_or(Done{});
    }
    cue.arguments.emplace_back(std::int64_t{proposal.quantity});
    if (proposal.kind != Proposal::Kind::craft) {
        cue.arguments.insert(cue.arguments.end(), {proposal.shop, proposal.npc});
    }
    // Each may refuse, so each is asked, and one that fails has not agreed.
    std::vector<Script*> asked = rules_;
    if (Script* own = find(proposal.script); own != nullptr && !own->is_rule) {
        asked.push_back(own);
    }
    Done said;
    for (Script* script : asked) {
        Done answer = TRY(run(world, script, cue).value_or(Done{}));
        if (!answer.text.empty()) {
            said = std::move(answer);
        }
    }
    return said;
}

void ScriptSet::react_to_play(World& world, const Event& event) {
    using Kind = event::QuestChanged::Kind;
    if (const auto* traded = std::get_if<event::Traded>(&event)) {
        cue_rules(world, {Hook::trade, traded->character, {traded->partner}});
    }
    const auto* change = std::get_if<event::QuestChanged>(&event);
    const QuestDefinition* quest =
        change != nullptr && change->kind != Kind::counted ? world.catalog->story->quests.find(change->quest) : nullptr;
    if (quest == nullptr) {
        return;
    }
    Cue cue{change->kind == Kind::started        ? Hook::quest_start
            : change->kind == Kind::passed_stage ? Hook::quest_stage
            : change->kind == Kind::finished     ? Hook::quest_finish
                                                 : Hook::quest_abandon,
            change->character,
            {quest->id.text()}};
    if (change->stage) {
        cue.arguments.emplace_back(change->stage.text());
    }
    cue_rules_then(world, quest->script, cue);
}

} // namespace wildkeep::script
