#include "content/play/play.hpp"

#include "content/values.hpp"

namespace wildkeep::content {

namespace {

void declare_features(PlayLoading& play, const Segment& segment, std::string_view prefix) {
    const auto add_place = [&](ContentId own, std::string_view name) {
        const ContentId id{fmt::format("{}{}", prefix, own)};
        if (own && play.place_names.emplace(id, name.empty() ? own.text() : name).second) {
            play.places.declare_built_in(id);
        }
    };
    for (const Room& room : segment.rooms) {
        add_place(room.id, room.name);
    }
    for (const StepTrigger& trigger : segment.triggers) {
        add_place(trigger.id, {});
    }
    for (const ItemSpawn& spawn : segment.item_spawns) {
        if (spawn.reward_only && (!segment.is_blueprint || !prefix.empty())) {
            play.reward_spawns.declare_built_in(ContentId{fmt::format("{}{}", prefix, spawn.id)});
        }
    }
}

void declare_places(PlayLoading& play) {
    const Loading& loading = play.loading;
    const auto add_space = [&](ContentId id, std::string_view name) {
        play.place_names[id] = name.empty() ? id.text() : name;
        play.places.declare_built_in(id);
    };
    for (const Map& map : loading.map_list) {
        add_space(map.id, map.name);
    }
    for (const Segment& blueprint : play.spaces.blueprints) {
        declare_features(play, blueprint, {});
    }
    for (const Segment& segment : play.spaces.segments) {
        declare_features(play, segment, {});
        for (const Building& building : segment.buildings) {
            if (building.blueprint) {
                const Segment& blueprint = play.spaces.blueprints[loading.blueprints.index_of(building.blueprint)];
                add_space(building.id, building.name.empty() ? blueprint.name : building.name);
                declare_features(play, blueprint, fmt::format("{}::", building.id));
            }
        }
    }
    if (loading.segments_lost) {
        play.places.doubt_everything();
        play.reward_spawns.doubt_everything();
    }
}

CharacterTest::Quest read_quest_test(PlayLoading& play, const Value& entry) {
    if (!entry.is(Node::Kind::table)) {
        return {play.loading.quests.resolve(entry)};
    }
    Fields fields{entry};
    CharacterTest::Quest test{play.loading.quests.resolve(fields.require("quest"))};
    if (const auto status = fields["status"].choice({"not_started", "available", "active", "ready", "done"})) {
        test.status = static_cast<QuestStatus>(*status);
    }
    if (const std::optional<std::string> stage = fields["stage"].id()) {
        test.stage = ContentId{*stage};
        play.loading.references.refer("stage", *stage, fields["stage"], std::nullopt, test.quest.text());
        play.named_stages.push_back({test.quest, test.stage, fields["stage"]});
        if (fields["status"]) {
            entry.error(R"(give "status" or "stage", not both)");
        }
    }
    fields.finish();
    return test;
}

std::optional<CharacterTest> read_character_test(PlayLoading& play, const Value& table) {
    Fields fields{table};
    CharacterTest test{.items = read_item_amounts(play.loading, fields["items"]),
                       .level = fields["level"].int32(0, max_experience_level).value_or(0)};
    for (const Value& id : one_or_many(fields["class"])) {
        test.classes.push_back(play.loading.classes.resolve(id));
    }
    for (const Value& entry : fields["quests"].list()) {
        test.quests.push_back(read_quest_test(play, entry));
    }
    read_props(fields["props"], test.props);
    const SkyCondition sky = read_sky_condition(fields);
    if (fields["time"] || fields["season"] || fields["weather"]) {
        test.sky = sky;
    }
    fields.finish();
    const bool asks_nothing = test.items.empty() && test.classes.empty() && test.level == 0 && test.quests.empty() &&
                              test.props.empty() && !test.sky;
    return asks_nothing ? std::nullopt : std::optional{std::move(test)};
}

Gift read_gift(Loading& loading, const Value& entry) {
    if (!entry.is(Node::Kind::table)) {
        return {{loading.items.resolve(entry)}};
    }
    constexpr std::int32_t most_that_do_not_stack = 1000;
    Fields fields{entry};
    Gift gift{{loading.items.resolve(fields.require("item"))}, {.name = read_shown_text(fields["name"])}};
    const ItemTemplate* item = loading.catalog.items.find(gift.amount.item);
    const std::int32_t most = item == nullptr || item->stackable ? max_quantity : most_that_do_not_stack;
    gift.amount.quantity = fields["quantity"].int32(1, most).value_or(1);
    read_props(fields["props"], gift.properties.props);
    fields.finish();
    return gift;
}

void check_named_stages(const PlayLoading& play) {
    for (const auto& [id, stage, where] : play.named_stages) {
        const QuestDefinition* quest = play.loading.catalog.story->quests.find(id);
        if (id && std::ranges::count(quest->stages, stage, &QuestStage::id) == 0) {
            const auto ids = to_vector<std::string_view>(quest->stages, [](const auto& one) { return one.id.text(); });
            where.error("the quest {} has no stage {}{}", in_quotes(id.text()), in_quotes(stage.text()),
                        did_you_mean(stage.text(), ids));
        }
    }
}

} // namespace

std::vector<Definition> declare_all(const Loading& loading, FileKind kind, std::string_view key, Names& names) {
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading.files_of(kind)) {
        declare_list(*file, key, Severity::error, names, definitions);
    }
    return definitions;
}

std::string read_shown_text(const Value& value) {
    constexpr std::size_t longest = 4000;
    const std::string text = plain_text(value.text().value_or(""));
    if (text.size() > longest) {
        value.error("{} is at most {} bytes, not {}", in_quotes(value.key()), longest, text.size());
    }
    for (std::string_view rest = text; rest.contains('{');) {
        take_until(rest, "{");
        if (const std::string_view slot = rest.substr(0, rest.find('}'));
            slot != rest && slot != "player" && (lower_case(trimmed(slot)) == "player" || slot == "name")) {
            value.warning("players will see {{{}}} as it is; for their name, write {{player}}", slot);
        }
    }
    return std::string{trimmed(text)};
}

std::vector<ItemAmount> read_item_amounts(Loading& loading, const Value& list) {
    std::vector<ItemAmount> amounts;
    for (const Value& entry : list.list()) {
        const ItemAmount amount = read_item_amount(loading, entry);
        if (amount.item && std::ranges::count(amounts, amount.item, &ItemAmount::item) > 0) {
            entry.error(R"(the item {} is listed twice; give it a "quantity")", in_quotes(amount.item.text()));
        } else if (amount.item) {
            amounts.push_back(amount);
        }
    }
    return amounts;
}

std::vector<Value> one_or_many(const Value& value) {
    return !value || value.is(Node::Kind::list) ? value.list() : std::vector{value};
}

Prerequisites read_prerequisites(PlayLoading& play, Fields& fields, std::string_view when_key) {
    return {read_character_test(play, fields[when_key]), read_character_test(play, fields["unless"])};
}

StoryActions read_story_actions(PlayLoading& play, Fields& fields) {
    Loading& loading = play.loading;
    StoryActions made{.experience = fields["experience"].integer(0, max_quantity).value_or(0),
                      .character_class = loading.classes.resolve(fields["class"]),
                      .effect = loading.effects.resolve(fields["effect"]),
                      .reveal = play.reward_spawns.resolve_all(fields["reveal"]),
                      .start_quest = loading.quests.resolve(fields["start_quest"])};
    for (const Value& entry : fields["give"].list()) {
        made.give.push_back(read_gift(loading, entry));
    }
    read_props(fields["props"], made.props);
    return made;
}

void read_play(Loading& loading, const Spaces& spaces) {
    PlayLoading play{loading, spaces};
    const std::vector<Definition> quests = declare_all(loading, FileKind::quest, "quest", loading.quests);
    if (!quests.empty() || !loading.files_of(FileKind::dialogue).empty()) {
        declare_places(play);
    }
    std::vector<Conversion> conversions;
    read_shops(play, conversions);
    read_recipes(play, conversions);
    read_dialogues(play);
    read_quests(play, quests);
    check_named_stages(play);
    warn_of_money_loops(loading.catalog, conversions);
}

} // namespace wildkeep::content
