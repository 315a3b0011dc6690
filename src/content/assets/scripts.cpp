// Reads scripts/ as text. Compiling them is the script module's job.
#include "content/decoders.hpp"
#include "wildkeep/document/text_file.hpp"

namespace wildkeep::content {

namespace {

/// A script has no keys, so it gives its former ids in a comment at its top: "-- renamed_from: one, another".
void read_former_names(Loading& loading, const ScriptSource& script, const Report& report) {
    constexpr std::string_view marker = "renamed_from:";
    std::string_view text = script.text;
    for (int line = 1; text.starts_with("--"); ++line) {
        std::string_view comment = trimmed(take_until(text, "\n").substr(2));
        comment = comment.starts_with(marker) ? comment.substr(marker.size()) : std::string_view{};
        while (!comment.empty()) {
            const std::string_view former = trimmed(take_until(comment, ","));
            if (const std::string problem = id_problem(former); !problem.empty()) {
                report.error(line, "a script's former name {}", problem);
            } else {
                loading.former_scripts.add(ContentId{former}, script.id, report, line);
            }
        }
    }
}

} // namespace

void read_script(Loading& loading, const std::string& bytes, const Report& report) {
    const std::string_view file = report.file();
    const std::size_t start = file.find('/') + 1;
    const std::string_view id = file.substr(start, file.rfind('.') - start);
    if (const std::string problem = id_problem(id); !problem.empty()) {
        report.error(1, "a script's name {}", problem);
    } else if (!loading.catalog.scripts.add({ContentId{id}, report.file(), decode_text(bytes, report).value_or("")})) {
        report.error(1, "there is another script called {}", in_quotes(id));
    } else {
        loading.scripts.declare_at(ContentId{id}, report.file() + ":1");
        read_former_names(loading, *loading.catalog.scripts.find(id), report);
    }
}

ContentId read_script_id(Loading& loading, const Value& value) {
    const bool blank = value.is(Node::Kind::string) && value.node()->text.empty();
    const ContentId id{blank ? "" : value.id().value_or("")};
    // "monster" is the built-in enemy, and needs no file.
    if (id && id.text() != "monster" && loading.catalog.scripts.find(id) == nullptr &&
        loading.missing_scripts.insert(id).second) {
        value.warning("there is no scripts/{}.lua, so nothing with this \"script_id\" has a script{}", id,
                      loading.catalog.scripts.suggestion(id.text()));
    }
    return id;
}

} // namespace wildkeep::content
