// Reads messages/: every language is checked, and the world's own goes into the catalog.
#include "content/decoders.hpp"
#include "wildkeep/catalog/language.hpp"

namespace wildkeep::content {

namespace {

std::map<std::string_view, std::string> read_language(const ParsedFile& file) {
    std::map<std::string_view, std::string> translations;
    Fields fields{file.value()};
    for (const Phrase& phrase : all_phrases()) {
        const Value value = fields[phrase.key];
        const std::optional<std::string> text = value.text();
        if (text && slots_in(*text) > slots_in(phrase.english)) {
            value.error("there is no {{{}}} to fill in; the English is \"{}\"", slots_in(*text) - 1, phrase.english);
        } else if (text) {
            translations.emplace(phrase.key, plain_text(*text));
        }
    }
    fields.finish();
    return translations;
}

} // namespace

void read_messages(Loading& loading) {
    const std::vector<const ParsedFile*> worlds = loading.files_of(FileKind::world);
    const std::optional<Value> chosen =
        worlds.empty() ? std::nullopt : std::optional{worlds.front()->value().peek("language")};
    const std::string language = chosen ? chosen->id().value_or("en") : "en";
    for (const ParsedFile* file : loading.files_of(FileKind::messages)) {
        const ContentId id = loading.languages.declare_file(file->value());
        std::map<std::string_view, std::string> translations = read_language(*file);
        if (id.text() == language) {
            loading.catalog.translations = std::move(translations);
        }
    }
    if (language != "en") {
        loading.languages.resolve(*chosen);
    }
}

} // namespace wildkeep::content
