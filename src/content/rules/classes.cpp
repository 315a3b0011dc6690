// The files of classes/.
#include "content/decoders.hpp"
#include "content/rules/stats.hpp"
#include "content/values.hpp"
#include "wildkeep/catalog/rules.hpp"

namespace wildkeep::content {

namespace {

CharacterClass::Lesson read_lesson(Loading& loading, const Value& entry) {
    if (!entry.is(Node::Kind::table)) {
        return {loading.abilities.resolve(entry)};
    }
    Fields fields{entry};
    const CharacterClass::Lesson lesson{loading.abilities.resolve(fields.require("ability")),
                                        fields["level"].int32(0, max_experience_level).value_or(0)};
    fields.finish();
    return lesson;
}

CharacterClass read_class(Loading& loading, const Definition& definition, Renaming& renaming) {
    CharacterClass made{.id = definition.id};
    Fields fields{definition.table};
    fields.require("id");
    renaming.read(fields, made.id);
    made.name = fields["name"].text().value_or(std::string{made.id.text()});
    made.description = fields["description"].text().value_or("");
    made.stats = read_stat_values(loading, fields["stats"]);
    made.per_level = read_growth(loading, fields["per_level"]);
    const GameRules& game = *loading.catalog.game;
    for (const Value& entry : fields["abilities"].list()) {
        const CharacterClass::Lesson lesson = read_lesson(loading, entry);
        if (lesson.ability &&
            std::ranges::count(made.abilities, lesson.ability, &CharacterClass::Lesson::ability) > 0) {
            entry.error("the ability {} is listed twice", in_quotes(lesson.ability.text()));
        } else if (!game.level_totals.empty() && !game.total_for(lesson.level)) {
            entry.warning("experience leads no further than level {}, so nobody earns level {}",
                          game.level_totals.size() + 1, lesson.level);
        }
        made.abilities.push_back(lesson);
    }
    fields.finish();
    return made;
}

} // namespace

void read_classes(Loading& loading) {
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading.files_of(FileKind::character_class)) {
        declare_list(*file, "class", Severity::error, loading.classes, definitions);
    }
    Renaming renaming{/*in_buildings=*/false};
    for (const Definition& definition : definitions) {
        loading.catalog.game->classes.add(read_class(loading, definition, renaming));
    }
    loading.catalog.renames.classes = renaming.settle({&loading.classes});
}

} // namespace wildkeep::content
