// The content folder over HTTP: its files, drafts of them, and publishing. The work is all done off the tick.
#include "api/call.hpp"
#include "api/drafts.hpp"
#include "wildkeep/authoring/rewrite.hpp"
#include "wildkeep/catalog/loot_rolls.hpp"
#include "wildkeep/catalog/loot_sources.hpp"
#include "wildkeep/content/excerpt.hpp"
#include "wildkeep/document/text_file.hpp"

#include <list>

namespace wildkeep::api {

namespace {

using document::Node;

/// What the loader reaches through a link is not shown, as that may be any file that the server can read.
void write_content_file(JsonWriter& json, authoring::Workspace& workspace, const std::string& path) {
    json.field("path", path).field("version", content::version_of(workspace.files().at(path)));
    if (const Result<std::optional<std::string>> inside = workspace.folder().read(path); !inside) {
        json.key("tree").raw("null").field("error", inside.error().message);
    } else if (!document::format_of(path)) {
        json.key("tree").raw("null");
    } else if (const Result<Node>& tree = workspace.tree(path)) {
        write_json(json.key("tree"), *tree);
    } else {
        json.key("tree").raw("null").field("error", tree.error().message);
    }
}

Result<std::string> describe_all_files(authoring::Workspace& workspace) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("writable", workspace.folder().check_writable().has_value()).key("files").begin_array();
    for (const std::string& path : workspace.data_files()) {
        write_content_file(json.begin_object(), workspace, path);
        json.end_object();
    }
    json.end_array().end_object();
    return text;
}

Result<std::string> describe_versions(authoring::Workspace& workspace) {
    std::string text;
    JsonWriter json{text};
    json.begin_object()
        .field("writable", workspace.folder().check_writable().has_value())
        .key("versions")
        .begin_object();
    for (const auto& [path, bytes] : workspace.files()) {
        const content::FileUse use = content::use_of_path(path).value_or(content::FileUse::exported);
        if (use != content::FileUse::exported && use != content::FileUse::scenario) {
            json.field(path, content::version_of(bytes));
        }
    }
    json.end_object().end_object();
    return text;
}

Result<std::string> describe_one_file(authoring::Workspace& workspace, const std::string& path) {
    const content::FileUse use = TRY(content::use_of_path(path));
    TRY(workspace.folder().read(path)); // Refuses a path through a link.
    if (!workspace.files().contains(path) || use == content::FileUse::sprite || use == content::FileUse::scenario) {
        return fail(Code::not_found, "There is no data file or script {}.", path);
    }
    std::string text;
    JsonWriter json{text};
    write_content_file(json.begin_object(), workspace, path);
    json.field("text", document::readable_text(workspace.files().at(path))).end_object();
    return text;
}

Result<std::string> describe_last_publish(authoring::Workspace& workspace) {
    const std::optional<content::Revision> last = TRY(workspace.folder().last());
    if (!last) {
        return R"({"last":null})";
    }
    const content::Revision& revision = *last;
    std::string text;
    JsonWriter json{text};
    json.begin_object().key("last").begin_object().field("id", revision.id()).field("who", revision.who);
    json.field("when", revision.when).field("what", revision.what).key("paths").begin_array();
    for (const content::Replacement& file : revision.files) {
        json.value(file.path);
    }
    json.end_array().end_object().end_object();
    return text;
}

/// The files' trees with the edits laid over them. `parsed` holds those that came as text.
Result<content::SourceTrees> trees_under(authoring::Workspace& workspace, std::span<const authoring::FileEdit> edits,
                                         std::list<Node>& parsed) {
    content::SourceTrees trees;
    for (const std::string& path : workspace.data_files()) {
        if (path.starts_with("segments/") || path.starts_with("interiors/") || path.starts_with("spawns/")) {
            continue;
        }
        if (const Result<Node>& tree = workspace.tree(path)) {
            trees.emplace(path, &*tree);
        }
    }
    for (const authoring::FileEdit& edit : edits) {
        const content::FileUse use = TRY(content::use_of_path(edit.path));
        trees.erase(edit.path);
        if (const auto* tree = std::get_if<Node>(&edit.wanted); tree != nullptr && use == content::FileUse::data) {
            trees.emplace(edit.path, tree);
        } else if (const auto* text = std::get_if<std::string>(&edit.wanted);
                   text != nullptr && use == content::FileUse::data) {
            Node read = TRY(authoring::parse_or_fail(edit.path, *text));
            trees.emplace(edit.path, &parsed.emplace_back(std::move(read)));
        }
    }
    return trees;
}

Result<std::string> describe_excerpt_odds(const content::Excerpt& excerpt, const std::string& name) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("ok", excerpt.catalog != nullptr).key("items").begin_object();
    if (const Catalog* catalog = excerpt.catalog.get()) {
        const std::vector<LootSource> sources = TRY(find_loot_sources(*catalog, name));
        const std::map<ContentId, ItemOdds> odds =
            TRY(loot_odds(*catalog, *sources.front().loot, usual_context(*catalog, sources.front())));
        for (const auto& [id, of_item] : odds) {
            const ItemTemplate* item = catalog->items.find(id);
            json.key(id.text()).begin_object().field("name", item != nullptr ? item->name : id.text());
            json.field("chance", of_item.chance).field("mean", of_item.mean).end_object();
        }
    }
    write_diagnostics(json.end_object(), excerpt.diagnostics, excerpt.diagnostics.size());
    json.end_object();
    return text;
}

Result<std::string> describe_draft_odds(authoring::Workspace& workspace, std::string_view body) {
    Node request = TRY(parse_body(body, {"changes", "mobile", "item", "loot"}));
    const std::vector<authoring::FileEdit> edits = TRY(read_changes(request));
    std::list<Node> parsed;
    const content::SourceTrees trees = TRY(trees_under(workspace, edits, parsed));
    std::erase_if(request.children, [](const Node& member) { return !member.is_scalar(); });
    if (request.children.size() != 1) {
        return fail(Code::bad_request, R"(Give one of "mobile", "item" and "loot".)");
    }
    const Node& subject = request.children.front();
    return describe_excerpt_odds(content::load_loot_excerpt(trees, subject.text),
                                 fmt::format("{}:{}", subject.key == "loot" ? "table" : subject.key, subject.text));
}

Result<authoring::Draft> read_rollback(authoring::Workspace& workspace, std::string_view body) {
    const Node request = TRY(parse_body(body, {"id", "force"}));
    const bool force = TRY(flag_in(request, "force"));
    authoring::Draft draft = TRY(authoring::draft_rollback(workspace, text_of(request, "id")));
    draft.force = force;
    return draft;
}

void submit_draft(Call call, bool is_preview,
                  Result<authoring::Draft> (*read)(authoring::Workspace&, std::string_view)) {
    Result<std::string> body = take_json_body(call.request);
    if (!body) {
        call.reply(body);
        return;
    }
    const std::size_t bytes = body->size();
    const auto submit = is_preview ? &authoring::Publishing::preview : &authoring::Publishing::publish;
    authoring::Publishing& publishing = call.host.publishing();
    (publishing.*submit)(
        {call.staff.name, call.staff.role}, bytes,
        [read, body = std::move(*body)](authoring::Workspace& workspace) { return read(workspace, body); },
        [&publishing, is_preview, answer = std::move(call.answer)](authoring::Publication publication) mutable {
            // Its diffs and trees may run to megabytes.
            publishing.finish_aside(
                [is_preview, publication = std::move(publication), answer = std::move(answer)]() mutable {
                    answer(publication_response(publication, is_preview));
                });
        });
}

Result<authoring::Draft> read_sent_draft(authoring::Workspace& /*workspace*/, std::string_view body) {
    return read_draft(body);
}

void show_one_file(Call call) {
    call.consult([path = call.parameter("path")](authoring::Workspace& workspace) {
        return describe_one_file(workspace, path);
    });
}

} // namespace

void add_content_routes(std::vector<Route>& routes) {
    const auto add = [&](std::string_view method, std::string_view path, void (*handle)(Call)) {
        routes.push_back({method, path, Role::builder, handle});
    };
    add("GET", "content", [](Call call) { call.consult(describe_all_files); });
    add("GET", "content/versions", [](Call call) { call.consult(describe_versions); });
    add("GET", "content/file", show_one_file);
    add("POST", "content/check",
        [](Call call) { submit_draft(std::move(call), /*is_preview=*/true, read_sent_draft); });
    add("POST", "content/publish",
        [](Call call) { submit_draft(std::move(call), /*is_preview=*/false, read_sent_draft); });
    add("GET", "content/rollback", [](Call call) { call.consult(describe_last_publish); });
    add("POST", "content/rollback",
        [](Call call) { submit_draft(std::move(call), /*is_preview=*/false, read_rollback); });
    add("POST", "content/rollback/check",
        [](Call call) { submit_draft(std::move(call), /*is_preview=*/true, read_rollback); });
    add("POST", "content/odds", [](Call call) { answer_question(std::move(call), describe_draft_odds); });
    add_reference_routes(routes);
}

} // namespace wildkeep::api
