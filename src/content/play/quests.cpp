// The files of quests/.
#include "content/play/play.hpp"
#include "content/values.hpp"
#include "wildkeep/catalog/language.hpp"
#include "wildkeep/catalog/phrases/story.hpp"

namespace wildkeep::content {

namespace {

constexpr std::size_t most_objectives = 32;

template <typename Definition>
std::string_view name_among(const Definitions<Definition>& all, ContentId id) {
    const Definition* found = id ? all.find(id) : nullptr;
    return found != nullptr ? std::string_view{found->name} : std::string_view{};
}

/// With the text that it has unless the file gives one.
Objective read_target(PlayLoading& play, ObjectiveKind kind, const Value& value) {
    Loading& loading = play.loading;
    const Catalog& catalog = loading.catalog;
    const auto among = [&](Names& names, const auto& all, PhraseKey<1> key) {
        const ContentId id = names.resolve(value);
        return Objective{.kind = kind, .target = id, .text = phrase(catalog, key, name_among(all, id))};
    };
    switch (kind) {
    case ObjectiveKind::kill:
        return among(loading.mobiles, catalog.mobiles, {story_phrases, "objective_kill"});
    case ObjectiveKind::collect:
        return among(loading.items, catalog.items, {story_phrases, "objective_collect"});
    case ObjectiveKind::talk:
        return among(loading.mobiles, catalog.mobiles, {story_phrases, "objective_talk"});
    case ObjectiveKind::craft:
        return among(loading.recipes, catalog.economy->recipes, {story_phrases, "objective_craft"});
    case ObjectiveKind::reach: {
        const ContentId id = play.places.resolve(value.text().value_or(""), value);
        return {.kind = kind,
                .target = id,
                .text = phrase(catalog, {story_phrases, "objective_reach"}, play.place_names[id])};
    }
    case ObjectiveKind::custom:
        break;
    }
    const std::string name = value.id().value_or("");
    return {.kind = kind, .target = name.empty() ? ContentId{} : ContentId{name}, .text = name};
}

Objective read_objective(PlayLoading& play, const Value& table) {
    Fields fields{table};
    Objective made;
    int kinds = 0;
    for (const std::string_view key : enum_names<ObjectiveKind>) {
        if (const Value target = fields[key]) {
            made = read_target(play, *enum_named<ObjectiveKind>(key), target);
            ++kinds;
        }
    }
    const auto only_for = [&](std::string_view key, bool applies) {
        if (fields[key] && !applies && kinds == 1) {
            fields[key].error("a {} objective has no {}", name_of(made.kind), in_quotes(key));
        }
        return fields[key];
    };
    const bool happens_once = made.kind == ObjectiveKind::talk || made.kind == ObjectiveKind::reach;
    made.count = only_for("count", !happens_once).int32(1, max_quantity).value_or(1);
    made.keep = only_for("keep", made.kind == ObjectiveKind::collect).flag().value_or(false);
    made.says = read_shown_text(only_for("says", made.kind == ObjectiveKind::talk));
    made.text = fields["text"] ? read_shown_text(fields["text"]) : made.text;
    if (fields.finish() && kinds != 1) {
        table.error("an objective has exactly one of {}", fmt::join(enum_names<ObjectiveKind>, ", "));
    }
    Catalog& catalog = play.loading.catalog;
    if (made.target && made.kind == ObjectiveKind::talk) {
        catalog.story->speakers.try_emplace(made.target);
    } else if (made.target && made.kind == ObjectiveKind::kill && catalog.mobiles.find(made.target)->tactics.friendly) {
        table.warning("the mobile {} is friendly, so no player can kill it", in_quotes(made.target.text()));
    }
    return made;
}

QuestStage read_stage(PlayLoading& play, const Value& table, Names& names) {
    Fields fields{table};
    fields.require("id");
    QuestStage stage{.id = names.declare(table), .text = read_shown_text(fields["text"])};
    const Value list = fields.require("objectives");
    for (const Value& entry : list.list()) {
        Objective objective = read_objective(play, entry);
        const auto is_same = [&](const Objective& other) {
            return other.kind == objective.kind && other.target == objective.target;
        };
        if (objective.target && std::ranges::any_of(stage.objectives, is_same)) {
            entry.error("this stage already has the objective {} = {}", name_of(objective.kind),
                        in_quotes(objective.target.text()));
        }
        stage.objectives.push_back(std::move(objective));
    }
    if (list.is(Node::Kind::list) && (stage.objectives.empty() || stage.objectives.size() > most_objectives)) {
        list.error("a stage has from 1 to {} objectives, not {}", most_objectives, stage.objectives.size());
    }
    fields.finish();
    return stage;
}

std::vector<Objective> all_to_hand_in(const std::vector<QuestStage>& stages) {
    std::vector<Objective> all;
    for (const QuestStage& stage : stages) {
        for (const Objective& objective : stage.objectives) {
            if (objective.kind != ObjectiveKind::collect || objective.keep) {
                continue;
            }
            if (const auto earlier = std::ranges::find(all, objective.target, &Objective::target);
                earlier != all.end()) {
                earlier->count = std::min(earlier->count + objective.count, max_quantity);
            } else {
                all.push_back(objective);
            }
        }
    }
    return all;
}

void add_errand(Story& story, ContentId mobile, ContentId quest, std::vector<Speaker::Errand> Speaker::* errands,
                ContentId StoryActions::* action) {
    if (mobile) {
        Speaker& speaker = story.speakers[mobile];
        const DialogueDefinition* dialogue = speaker.dialogue ? story.dialogues.find(speaker.dialogue) : nullptr;
        const auto does_it = [&](const DialogueChoice& choice) { return choice.actions.*action == quest; };
        (speaker.*errands).push_back({quest, dialogue != nullptr && dialogue->has_choice(does_it)});
    }
}

/// Whether a player who has met it once meets it again by standing still.
bool stays_met(const QuestDefinition& quest) {
    std::set<ContentId> places;
    for (const QuestStage& stage : quest.stages) {
        for (const Objective& objective : stage.objectives) {
            if (objective.kind == ObjectiveKind::reach) {
                places.insert(objective.target);
            } else if (!objective.keep) {
                return false;
            }
        }
    }
    return places.size() <= 1;
}

QuestDefinition read_quest(PlayLoading& play, const Definition& definition, Renaming& renaming) {
    Loading& loading = play.loading;
    Fields fields{definition.table};
    fields.require("id");
    renaming.read(fields, definition.id);
    const ContentId giver = loading.mobiles.resolve(fields["giver"]);
    Fields reward{fields["reward"]};
    QuestDefinition quest{.id = definition.id,
                          .name = fields["name"] ? read_shown_text(fields["name"]) : std::string{definition.id.text()},
                          .description = read_shown_text(fields["description"]),
                          .thanks = read_shown_text(fields["thanks"]),
                          .taker = fields["taker"] ? loading.mobiles.resolve(fields["taker"]) : giver,
                          .prerequisites = read_prerequisites(play, fields, "requires"),
                          .party_credit = fields["party_credit"].flag().value_or(true),
                          .reward = read_story_actions(play, reward)};
    reward.finish();
    if (fields["auto_finish"].flag().value_or(false)) {
        if (fields["taker"]) {
            fields["taker"].error(R"(a quest with "auto_finish" has no "taker")");
        }
        quest.taker = {};
    }
    if (const std::optional<Ticks> pause = read_minutes(fields["repeat_minutes"])) {
        quest.repeat_seconds = std::chrono::ceil<std::chrono::seconds>(*pause).count();
    }
    if (const Value script = fields["script_id"]) {
        quest.script = read_script_id(loading, script);
    }
    Names stage_names{"stage", loading.references, IdScope::owner};
    for (const Value& stage : fields["stages"].list()) {
        quest.stages.push_back(read_stage(play, stage, stage_names));
    }
    quest.hand_in = all_to_hand_in(quest.stages);
    const bool is_sound = fields.finish();
    const bool needs_no_walk = quest.stages.empty() ? !quest.taker || quest.taker == giver : !quest.taker;
    if (is_sound && quest.repeat_seconds == 0 && needs_no_walk && stays_met(quest)) {
        definition.table.warning(
            "this quest repeats at once and asks for nothing new, so its reward is free without end");
    }
    add_errand(*loading.catalog.story, giver, quest.id, &Speaker::gives, &StoryActions::start_quest);
    add_errand(*loading.catalog.story, quest.taker, quest.id, &Speaker::takes, &StoryActions::finish_quest);
    return quest;
}

/// The quests that must have been begun first.
std::vector<std::size_t> earlier_quests(const Loading& loading, const QuestDefinition& quest, const Value& table) {
    std::vector<std::size_t> earlier;
    for (const auto* test : {&quest.prerequisites.when, &quest.prerequisites.unless}) {
        const bool is_needed = test == &quest.prerequisites.when;
        const Value where = table.peek(is_needed ? "requires" : "unless");
        for (const CharacterTest::Quest& other : *test ? (*test)->quests : std::vector<CharacterTest::Quest>{}) {
            if (other.status == QuestStatus::available) {
                where.error(R"(a quest cannot ask whether another is "available"; ask what that one asks)");
            } else if (is_needed && other.quest && other.status != QuestStatus::not_started) {
                earlier.push_back(loading.quests.index_of(other.quest));
            }
        }
    }
    return earlier;
}

void warn_of_quests_that_wait_for_ever(std::span<const Definition> quests,
                                       std::span<const std::vector<std::size_t>> earlier) {
    std::vector<std::vector<std::size_t>> later(quests.size());
    std::vector<std::size_t> waits_for(quests.size());
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < quests.size(); ++i) {
        waits_for[i] = earlier[i].size();
        std::ranges::for_each(earlier[i], [&](std::size_t other) { later[other].push_back(i); });
        if (earlier[i].empty()) {
            open.push_back(i);
        }
    }
    for (std::size_t next = 0; next < open.size(); ++next) {
        std::ranges::copy_if(later[open[next]], std::back_inserter(open),
                             [&](std::size_t other) { return --waits_for[other] == 0; });
    }
    for (std::size_t i = 0; i < quests.size(); ++i) {
        if (waits_for[i] > 0) {
            quests[i].table.peek("requires").warning("nobody can start this quest: what it requires leads into a loop");
        }
    }
}

} // namespace

void read_quests(PlayLoading& play, const std::vector<Definition>& definitions) {
    Loading& loading = play.loading;
    std::vector<Definition> in_order = definitions;
    put_nameless_last(in_order);
    Renaming renaming{/*in_buildings=*/false};
    std::vector<std::vector<std::size_t>> earlier;
    for (const Definition& definition : in_order) {
        QuestDefinition quest = read_quest(play, definition, renaming);
        earlier.push_back(earlier_quests(loading, quest, definition.table));
        loading.catalog.story->quests.add(std::move(quest));
    }
    warn_of_quests_that_wait_for_ever(in_order, earlier);
    loading.catalog.renames.quests = renaming.settle({&loading.quests});
}

} // namespace wildkeep::content
