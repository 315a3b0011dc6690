#include "content/scripts.hpp"

#include "wildkeep/content/text_file.hpp"

namespace wildkeep::content {

void read_script(Loading& loading, const std::string& bytes, const Report& report) {
    const std::string_view file = report.file();
    const std::size_t start = file.find('/') + 1;
    const std::string_view id = file.substr(start, file.rfind('.') - start);
    if (const std::string problem = id_problem(id); !problem.empty()) {
        report.error(1, "a script's name {}", problem);
    } else if (!loading.catalog.scripts.add({ContentId{id}, report.file(), decode_text(bytes, report).value_or("")})) {
        report.error(1, "there is another script called {}", in_quotes(id));
    }
}

ContentId read_script_id(Loading& loading, const Value& value) {
    const bool blank = value.is(Node::Kind::string) && value.node()->text.empty();
    const ContentId id{blank ? "" : value.id().value_or("")};
    // Moongate gives most creatures "monster", which is what an NPC with no script does anyway.
    if (id && id.text() != "monster" && loading.catalog.scripts.find(id) == nullptr &&
        loading.missing_scripts.insert(id).second) {
        value.warning("there is no scripts/{}.lua, so nothing with this \"script_id\" has a script{}", id,
                      loading.catalog.scripts.suggestion(id.text()));
    }
    return id;
}

} // namespace wildkeep::content
