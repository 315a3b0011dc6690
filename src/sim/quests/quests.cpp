#include "sim/quests/quests.hpp"

#include "sim/actors/actors.hpp"
#include "sim/progress/progress.hpp"
#include "wildkeep/catalog/phrases/story.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/sim/transaction.hpp"
#include "wildkeep/world/dealings.hpp"

namespace wildkeep::sim {

namespace {

using QuestNews = event::QuestChanged::Kind;

constexpr std::size_t most_active_quests = 100;

/// Those that still have definitions. A copy, since a quest that ends may begin another.
std::vector<const QuestDefinition*> quests_under_way(const World& world, const Character& character) {
    std::vector<const QuestDefinition*> quests;
    quests.reserve(character.journal->active.size());
    for (const ActiveQuest& active : character.journal->active) {
        if (const QuestDefinition* quest = world.catalog->story->quests.find(active.quest)) {
            quests.push_back(quest);
        }
    }
    return quests;
}

ActiveQuest& edit_quest(World& world, Character& character, const QuestDefinition& quest, QuestNews news,
                        ContentId stage = {}) {
    world.save(character);
    world.events.emplace_back(event::QuestChanged{character.id, quest.id, news, stage});
    return *std::ranges::find(character.journal.edit().active, quest.id, &ActiveQuest::quest);
}

void forget_count(ActiveQuest& active, const Objective& objective) {
    std::erase_if(active.counts, [&](const ObjectiveCount& one) {
        return one.kind == objective.kind && one.target == objective.target;
    });
}

void set_count(World& world, Character& character, const QuestDefinition& quest, const Objective& objective,
               std::int32_t count, bool quietly) {
    const std::int32_t before = stored_count(*active_quest(character, quest.id), objective);
    if (count == before) {
        return;
    }
    ActiveQuest& active = edit_quest(world, character, quest, QuestNews::counted);
    forget_count(active, objective);
    active.counts.push_back({objective.kind, objective.target, count});
    if (count > before && !quietly) {
        notify(world, character.id, {story_phrases, "quest_progress"}, quest.name,
               describe_objective(
                   {.text = addressed_to(character, objective.text), .have = count, .need = objective.count}));
    }
}

bool is_at_place(const World& world, const Place& place, ContentId target) {
    const SpaceDefinition& space = world.definition(place.space);
    const CellPos cell = place.cell();
    const auto holds = [&](const auto& feature) {
        return feature.level == cell.level && feature.area.contains(cell.x, cell.y) &&
               answers_to(feature.id, target.text());
    };
    return space.id == target || space.copy_of == target || std::ranges::any_of(space.rooms, holds) ||
           std::ranges::any_of(space.triggers, holds);
}

/// Counts what the character carries and where it stands, and passes each stage that is then met. The player is told
/// what to do next, if that is news.
void pass_stages(World& world, Character& character, const QuestDefinition& quest, bool is_news = false) {
    while (true) {
        const ActiveQuest& active = *active_quest(character, quest.id);
        for (const Objective& objective : objectives_of(quest, active)) {
            if (objective.kind == ObjectiveKind::collect) {
                set_count(world, character, quest, objective, progress_of(character, active, objective), is_news);
            } else if (objective.kind == ObjectiveKind::reach &&
                       is_at_place(world, character.place, objective.target)) {
                set_count(world, character, quest, objective, 1, is_news);
            }
        }
        const QuestStage* stage = stage_of(quest, active);
        if (stage == nullptr || !meets_objectives(character, quest, active)) {
            break;
        }
        ActiveQuest& edited = edit_quest(world, character, quest, QuestNews::passed_stage, stage->id);
        edited.passed.push_back(stage->id);
        std::ranges::for_each(stage->objectives, [&](const Objective& met) { forget_count(edited, met); });
        is_news = true;
    }
    if (is_news && (quest.taker || !is_ready(character, quest))) {
        notify(world, character.id, describe_quest(quest_state(*world.catalog, character, quest)));
    }
}

/// One that asks only for places and items may be ready whenever it begins, and its reward may begin it again. So that
/// such a loop cannot flood the server, it finishes by itself at most once a second.
bool must_wait(const World& world, const Character& character, const QuestDefinition& quest) {
    const auto asks_no_deed = [](const QuestStage& stage) {
        return std::ranges::all_of(stage.objectives, [](const Objective& objective) {
            return objective.kind == ObjectiveKind::reach || objective.kind == ObjectiveKind::collect;
        });
    };
    const FinishedQuest* finished = finished_quest(character, quest.id);
    return finished != nullptr && finished->last_at == world.clock.real.at(world.now()) &&
           std::ranges::all_of(quest.stages, asks_no_deed);
}

void review_quests(World& world, Character& character) {
    for (const QuestDefinition* quest : quests_under_way(world, character)) {
        if (active_quest(character, quest->id) == nullptr) {
            continue; // A script has ended it meanwhile.
        }
        pass_stages(world, character, *quest);
        if (quest->taker || !is_ready(character, *quest)) {
            continue;
        }
        if (must_wait(world, character, *quest) ||
            (!script_api::finish_quest(world, character.id, *quest) && world.saving_paused)) {
            world.dealings->quests_to_review.insert(character.id);
        }
    }
}

void note_for_review(World& world, EntityId id) {
    if (const auto* character = world.entities.find<Character>(id);
        character != nullptr && !character->journal->active.empty()) {
        world.dealings->quests_to_review.insert(id);
    }
}

/// After a reload each journal is reviewed and sent again, a few in each tick.
void renew_journals(World& world) {
    constexpr int most_in_a_tick = 20;
    std::set<EntityId>& stale = world.dealings->stale_journals;
    for (int count = 0; count < most_in_a_tick && !stale.empty(); ++count) {
        const EntityId id = stale.extract(stale.begin()).value();
        note_for_review(world, id);
        show_panel(world, id, Panel::journal);
    }
}

/// Crediting adds events, so `event` is not to be used after that.
void note_quest_event(World& world, const Event& event) {
    if (const auto* slain = std::get_if<event::Slain>(&event)) {
        const ContentId mobile = slain->npc.mobile;
        const EntityId killer = slain->killer;
        for (const EntityId member : party_members_near(world, killer, slain->npc.place)) {
            credit(world, member, ObjectiveKind::kill, mobile, 1, Earner::party_member);
        }
        credit(world, killer, ObjectiveKind::kill, mobile);
    } else if (const auto* crafted = std::get_if<event::Crafted>(&event)) {
        credit(world, crafted->character, ObjectiveKind::craft, crafted->recipe, crafted->times);
    } else if (const auto* entered = std::get_if<event::EnteredRoom>(&event)) {
        note_for_review(world, entered->character);
    } else if (const auto* footfall = std::get_if<Footfall>(&event)) {
        note_for_review(world, footfall->character);
    } else if (const auto* login = std::get_if<event::LoggedIn>(&event)) {
        note_for_review(world, login->character);
    } else if (const auto* change = std::get_if<event::QuestChanged>(&event);
               change != nullptr && change->kind != QuestNews::counted) {
        note_for_review(world, change->character);
    }
}

} // namespace

std::vector<const Objective*> credit(World& world, EntityId id, ObjectiveKind kind, ContentId target,
                                     std::int32_t amount, Earner earner) {
    std::vector<const Objective*> counted;
    auto* character = world.entities.find<Character>(id);
    if (character == nullptr) {
        return counted;
    }
    for (const ActiveQuest& active : character->journal->active) {
        const QuestDefinition* quest = world.catalog->story->quests.find(active.quest);
        if (quest == nullptr || (earner == Earner::party_member && !quest->party_credit)) {
            continue;
        }
        for (const Objective& objective : objectives_of(*quest, active)) {
            if (objective.kind == kind && objective.target == target &&
                stored_count(active, objective) < objective.count) {
                set_count(world, *character, *quest, objective,
                          std::min(stored_count(active, objective) + amount, objective.count), /*quietly=*/false);
                pass_stages(world, *character, *quest);
                counted.push_back(&objective);
                break;
            }
        }
    }
    return counted;
}

void advance_quests(World& world) {
    // A reward may begin or meet another quest, and a hook may do anything. What is left waits for the next tick.
    constexpr int most_rounds = 8;
    renew_journals(world);
    if (world.catalog->story->quests.size() == 0) {
        return;
    }
    std::size_t next = 0;
    for (int round = 1;; ++round) {
        const std::size_t first_new = world.events.size();
        for (const Change& change : world.entities.changes()) {
            if ((change.aspects & (Change::pack | Change::leap)) != 0) {
                note_for_review(world, change.id);
            }
        }
        for (; next < world.events.size(); ++next) {
            note_quest_event(world, world.events[next]);
        }
        if (round > most_rounds) {
            run_hooks(world, first_new);
            return;
        }
        for (const EntityId id : std::exchange(world.dealings->quests_to_review, {})) {
            if (auto* character = world.entities.find<Character>(id)) {
                review_quests(world, *character);
            }
        }
        run_hooks(world, first_new);
        if (next == world.events.size()) {
            return;
        }
    }
}

Outcome perform(World& world, Character& character, const action::Abandon& abandon) {
    const QuestDefinition* quest = world.catalog->story->quests.find(abandon.quest);
    if (quest == nullptr) {
        return refuse(*world.catalog, Code::not_found, {story_phrases, "quest_not_active"},
                      plain_text(truncated(abandon.quest, 128)));
    }
    TRY(script_api::abandon_quest(world, character.id, *quest));
    return done(world, {story_phrases, "quest_abandoned"}, quest->name);
}

} // namespace wildkeep::sim

namespace wildkeep::script_api {

Result<> start_quest(World& world, EntityId character, const QuestDefinition& quest) {
    auto* player = world.entities.find<Character>(character);
    if (player == nullptr) {
        return sim::no_such("player", character);
    }
    if (!is_available(world, *player, quest)) {
        return refuse(*world.catalog, Code::forbidden, {story_phrases, "quest_unavailable"}, quest.name);
    }
    if (sim::quests_under_way(world, *player).size() >= sim::most_active_quests) {
        return refuse(*world.catalog, Code::forbidden, {story_phrases, "quest_too_many"}, sim::most_active_quests);
    }
    player->journal.edit().active.push_back({quest.id});
    sim::edit_quest(world, *player, quest, sim::QuestNews::started);
    sim::notify(world, character, {story_phrases, "quest_started"}, quest.name);
    sim::pass_stages(world, *player, quest, /*is_news=*/true);
    return {};
}

Result<> finish_quest(World& world, EntityId character, const QuestDefinition& quest) {
    TRY(sim::check_can_save(world));
    Transaction transaction{world};
    auto* player = world.entities.find<Character>(character);
    if (player == nullptr) {
        return sim::no_such("player", character);
    }
    if (!is_ready(*player, quest)) {
        return refuse(*world.catalog, Code::forbidden, {story_phrases, "quest_not_ready"}, quest.name);
    }
    sim::edit_quest(world, *player, quest, sim::QuestNews::finished);
    Journal& journal = player->journal.edit();
    std::erase_if(journal.active, [&](const ActiveQuest& active) { return active.quest == quest.id; });
    auto finished = std::ranges::lower_bound(journal.finished, quest.id, {}, &FinishedQuest::quest);
    if (finished == journal.finished.end() || finished->quest != quest.id) {
        finished = journal.finished.insert(finished, {quest.id});
    }
    *finished = {quest.id, finished->times + 1, world.clock.real.at(world.now())};
    sim::notify(world, character, {story_phrases, "quest_finished"}, quest.name);

    StoryActions reward = quest.reward;
    reward.take =
        to_vector<ItemAmount>(quest.hand_in, [](const Objective& one) { return ItemAmount{one.target, one.count}; });
    TRY(sim::apply_story_actions(world, character, reward, {Cause::quest, player->name, quest.id},
                                 sim::WhenFull::keep_waiting));
    transaction.commit();
    return {};
}

Result<> abandon_quest(World& world, EntityId character, const QuestDefinition& quest) {
    auto* player = world.entities.find<Character>(character);
    if (player == nullptr || active_quest(*player, quest.id) == nullptr) {
        return refuse(*world.catalog, Code::not_found, {story_phrases, "quest_not_active"}, quest.name);
    }
    sim::edit_quest(world, *player, quest, sim::QuestNews::abandoned);
    std::erase_if(player->journal.edit().active, [&](const ActiveQuest& active) { return active.quest == quest.id; });
    return {};
}

bool advance_objective(World& world, EntityId character, ContentId objective, std::int32_t amount) {
    return !sim::credit(world, character, ObjectiveKind::custom, objective, amount).empty();
}

} // namespace wildkeep::script_api
