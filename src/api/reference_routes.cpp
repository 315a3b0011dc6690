// Questions about a draft that go through the index of references: what names a definition, a rename, and a merge.
#include "api/call.hpp"
#include "api/drafts.hpp"
#include "wildkeep/authoring/open_draft.hpp"

#include <algorithm>

namespace wildkeep::api {

namespace {

using document::Node;

Result<std::span<const Node>> list_in(const Node& body, std::string_view key) {
    const Node* list = body.find(key);
    if (list != nullptr && list->kind != Node::Kind::list && list->kind != Node::Kind::null) {
        return fail(Code::bad_request, "\"{}\" must be a list.", key);
    }
    return children_of(body, key);
}

Result<authoring::OpenDraft> open_sent_draft(authoring::Workspace& workspace, Node& request) {
    const std::vector<authoring::FileEdit> edits = TRY(read_changes(request));
    std::optional<std::vector<authoring::SeenFile>> seen;
    const std::span<const Node> files = TRY(list_in(request, "seen"));
    for (const Node& file : files) {
        const Node* tree = file.find("tree");
        if (text_of(file, "path").empty() || text_of(file, "version").empty()) {
            return fail(Code::bad_request, R"(Each of "seen" needs a "path" and a "version".)");
        }
        (seen ? *seen : seen.emplace())
            .push_back({std::string{text_of(file, "path")}, std::string{text_of(file, "version")},
                        tree != nullptr && tree->kind == Node::Kind::table ? std::optional{*tree} : std::nullopt});
    }
    return authoring::open_draft(workspace, edits, seen);
}

Result<content::Location> read_location(const Node& table) {
    content::Location location{.path = std::string{text_of(table, "path")}};
    const std::span<const Node> steps = TRY(list_in(table, "pointer"));
    for (const Node& step : steps) {
        if (step.kind == Node::Kind::string) {
            location.pointer.emplace_back(step.text);
        } else if (step.kind == Node::Kind::integer && step.integer >= 0) {
            location.pointer.emplace_back(static_cast<std::size_t>(step.integer));
        } else {
            return fail(Code::bad_request, R"(A "pointer" is a list of keys and positions.)");
        }
    }
    if (location.path.empty()) {
        return fail(Code::bad_request, R"(A definition is given by its "path" and its "pointer".)");
    }
    return location;
}

/// A draft's trees have no lines, so only the files that no draft holds as trees have one.
void write_references(JsonWriter& json, std::span<const content::Reference> references) {
    json.begin_array();
    for (const content::Reference& reference : references) {
        const auto& [path, pointer, line] = reference.where;
        write_pointer(json.begin_object().field("path", path).key("pointer"), pointer);
        json.field("form", name_of(reference.form));
        if (reference.form == content::ReferenceForm::text || path.starts_with(content::scenarios_folder)) {
            json.field("line", line);
        }
        json.end_object();
    }
    json.end_array();
}

void write_tree_change(JsonWriter& json, const authoring::TreeChange& change) {
    write_json(json.field("path", change.path).key("tree"), change.tree.value_or(Node{}));
    if (!change.from.empty()) {
        json.field("from", change.from);
    }
}

void write_moves(JsonWriter& json, const std::map<std::string, std::string>& moves) {
    json.key("moves").begin_object();
    for (const auto& [from, to] : moves) {
        json.field(from, to);
    }
    json.end_object();
}

Result<std::string> describe_references(authoring::Workspace& workspace, std::string_view body) {
    Node request = TRY(parse_body(body, {"changes", "seen", "of"}));
    std::map<std::string, std::vector<document::Pointer>> wanted;
    const std::span<const Node> places = TRY(list_in(request, "of"));
    for (const Node& place : places) {
        content::Location location = TRY(read_location(place));
        wanted[location.path].push_back(std::move(location.pointer));
    }
    const bool wants_all = request.find("of") == nullptr;
    const authoring::OpenDraft draft = TRY(open_sent_draft(workspace, request));
    const content::ReferenceIndex& index = draft.edited->index();
    std::vector<std::vector<content::Reference>> uses(index.symbols.size());
    for (const content::Reference& reference : index.references) {
        uses[reference.symbol].push_back(reference);
    }
    std::string text;
    JsonWriter json{text};
    json.begin_object().key("definitions").begin_array();
    for (std::size_t at = 0; at < index.symbols.size(); ++at) {
        const content::Symbol& symbol = index.symbols[at];
        if (wants_all || std::ranges::count(wanted[symbol.table.path], symbol.table.pointer) > 0) {
            json.begin_object().field("kind", symbol.kind).field("id", symbol.id).field("path", symbol.table.path);
            write_pointer(json.key("pointer"), symbol.table.pointer);
            write_references(json.key("uses"), uses[at]);
            json.end_object();
        }
    }
    json.end_array().end_object();
    return text;
}

Result<std::string> describe_rename(authoring::Workspace& workspace, std::string_view body) {
    Node request = TRY(parse_body(body, {"changes", "seen", "path", "pointer", "id"}));
    const content::Location table = TRY(read_location(request));
    const authoring::OpenDraft draft = TRY(open_sent_draft(workspace, request));
    const authoring::Renamed renamed = TRY(authoring::rename_symbol(draft, table, std::string{text_of(request, "id")}));
    std::string text;
    JsonWriter json{text};
    json.begin_object().key("changes").begin_array();
    for (const authoring::TreeChange& change : renamed.changes) {
        write_tree_change(json.begin_object(), change);
        json.end_object();
    }
    write_moves(json.end_array(), renamed.moves);
    write_references(json.key("left"), renamed.left);
    json.end_object();
    return text;
}

Result<std::vector<authoring::Choice>> read_choices(const Node& request) {
    std::vector<authoring::Choice> choices;
    const std::span<const Node> names = TRY(list_in(request, "choices"));
    for (const Node& name : names) {
        const std::optional<authoring::Choice> choice = enum_named<authoring::Choice>(name.text);
        if (!choice) {
            return fail(Code::bad_request, R"("choices" must be a list of "yours", "theirs" and "both".)");
        }
        choices.push_back(*choice);
    }
    return choices;
}

Result<std::string> describe_merge(authoring::Workspace& workspace, std::string_view body) {
    Node request = TRY(parse_body(body, {"changes", "seen", "choices"}));
    const std::vector<authoring::Choice> choices = TRY(read_choices(request));
    const authoring::OpenDraft draft = TRY(open_sent_draft(workspace, request));
    const authoring::MergedWorld merged =
        TRY(authoring::merge_worlds(*draft.base, *draft.edited, *workspace.snapshot(), choices));
    std::string text;
    JsonWriter json{text};
    json.begin_object().key("changes").begin_array();
    for (const authoring::TreeChange& change : merged.changes) {
        write_tree_change(json.begin_object(), change);
        const auto file = workspace.files().find(change.path);
        write_version(json, file != workspace.files().end() ? std::optional{content::version_of(file->second)}
                                                            : std::nullopt);
        json.end_object();
    }
    json.end_array().key("clashes").begin_array();
    for (const auto& [path, clash] : merged.clashes) {
        write_pointer(json.begin_object().field("path", path).key("trail"), clash.trail);
        write_json(json.key("yours"), clash.yours);
        write_json(json.key("theirs"), clash.theirs);
        json.field("separable", clash.separable).end_object();
    }
    json.end_array().key("notes").begin_array();
    std::ranges::for_each(merged.notes, [&](const std::string& note) { json.value(note); });
    write_moves(json.end_array(), merged.moves);
    json.key("versions").begin_object();
    for (const auto& [path, bytes] : workspace.files()) {
        if (authoring::holds_a_tree(path)) {
            json.field(path, content::version_of(bytes));
        }
    }
    json.end_object().end_object();
    return text;
}

} // namespace

void add_reference_routes(std::vector<Route>& routes) {
    const auto add = [&](std::string_view path, void (*handle)(Call)) {
        routes.push_back({"POST", path, Role::builder, handle});
    };
    add("content/references", [](Call call) { answer_question(std::move(call), describe_references); });
    add("content/rename", [](Call call) { answer_question(std::move(call), describe_rename); });
    add("content/merge", [](Call call) { answer_question(std::move(call), describe_merge); });
}

} // namespace wildkeep::api
