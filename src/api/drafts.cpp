#include "api/drafts.hpp"

#include "api/call.hpp"
#include "wildkeep/authoring/rewrite.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"

#include <sodium.h>

#include <algorithm>

namespace wildkeep::api {

namespace {

using document::Node;

Result<> check_known_keys(const Node& object, std::string_view what, std::initializer_list<std::string_view> known) {
    if (object.kind != Node::Kind::table) {
        return fail(Code::bad_request, "{} must be a JSON object.", what);
    }
    for (const Node& member : object.children) {
        if (std::ranges::find(known, member.key) == known.end()) {
            return fail(Code::bad_request, "{} has the unknown key {}{}", what, document::in_quotes(member.key),
                        did_you_mean(member.key, known));
        }
    }
    return {};
}

bool is_kind_or_null(const Node* node, Node::Kind kind) {
    return node == nullptr || node->kind == kind || node->kind == Node::Kind::null;
}

/// Gives a change that came as `base64` those bytes as its `text`.
Result<> decode_base64_change(Node& change) {
    Node* encoded = find_member(change, "base64");
    if (encoded == nullptr) {
        return {};
    }
    const std::string path = document::in_quotes(text_of(change, "path"));
    if (change.find("tree") != nullptr || change.find("text") != nullptr) {
        return fail(Code::bad_request, R"(The change to {} has "base64", so it takes no "tree" or "text".)", path);
    }
    std::vector<unsigned char> bytes(encoded->text.size() + 1);
    std::size_t size = 0;
    if (encoded->kind != Node::Kind::string ||
        sodium_base642bin(bytes.data(), bytes.size(), encoded->text.data(), encoded->text.size(), "\r\n", &size,
                          nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
        return fail(Code::bad_request, R"(In the change to {}, "base64" is not valid base64.)", path);
    }
    bytes.resize(size);
    encoded->key = "text";
    encoded->text.assign(bytes.begin(), bytes.end());
    return {};
}

Result<authoring::FileEdit> read_change(Node& change) {
    TRY(check_known_keys(change, "A change", {"path", "version", "tree", "text", "base64", "base", "from"}));
    TRY(decode_base64_change(change));
    Node* tree = find_member(change, "tree");
    Node* text = find_member(change, "text");
    Node* base = find_member(change, "base");
    const Node* version = change.find("version");
    authoring::FileEdit edit{.path = std::string{text_of(change, "path")},
                             .from = std::string{text_of(change, "from")}};
    // Leaving a key out must never be what deletes a file.
    if ((tree == nullptr) == (text == nullptr) || !is_kind_or_null(tree, Node::Kind::table) ||
        (text != nullptr && text->kind != Node::Kind::string)) {
        return fail(Code::bad_request, R"(The change to {} needs either "tree", as an object or null, or "text".)",
                    document::in_quotes(edit.path));
    }
    if (!is_kind_or_null(version, Node::Kind::string) || !is_kind_or_null(base, Node::Kind::table)) {
        return fail(Code::bad_request, R"(In the change to {}, "version" must be a string and "base" an object.)",
                    document::in_quotes(edit.path));
    }
    if (version != nullptr && version->is_scalar()) {
        edit.version = version->text;
    }
    if (base != nullptr && base->kind == Node::Kind::table) {
        edit.base = std::move(*base);
    }
    if (text != nullptr) {
        edit.wanted = std::move(text->text);
    } else if (tree->kind == Node::Kind::table) {
        edit.wanted = std::move(*tree);
    }
    return edit;
}

void write_conflicts(JsonWriter& json, std::span<const authoring::Publication::Conflict> conflicts) {
    const Node none;
    json.key("conflicts").begin_array();
    for (const authoring::Publication::Conflict& conflict : conflicts) {
        write_version(json.begin_object().field("path", conflict.path), conflict.version);
        write_json(json.key("theirs"), conflict.theirs ? *conflict.theirs : none);
        write_json(json.key("yours"), conflict.yours ? *conflict.yours : none);
        json.key("pointers").begin_array();
        for (const document::Pointer& pointer : conflict.pointers) {
            write_pointer(json, pointer);
        }
        json.end_array().end_object();
    }
    json.end_array();
}

} // namespace

Result<std::string> take_json_body(net::HttpRequest& request) {
    if (const Result<> declared = check_declared_json(request); !declared && !request.body.empty()) {
        return std::unexpected{declared.error()};
    }
    return std::move(request.body);
}

Result<Node> parse_body(std::string_view body, std::initializer_list<std::string_view> known) {
    Result<Node> object = authoring::parse_or_fail("the body.json", body);
    if (!object) {
        const std::string_view reason = object.error().message;
        return fail(Code::bad_request, "The body cannot be read: {}", reason.substr(reason.find("error: ") + 7));
    }
    TRY(check_known_keys(*object, "The body", known));
    return object;
}

Result<bool> flag_in(const Node& body, std::string_view key) {
    const Node* flag = body.find(key);
    if (!is_kind_or_null(flag, Node::Kind::boolean)) {
        return fail(Code::bad_request, "\"{}\" must be true or false.", key);
    }
    return flag != nullptr && flag->integer != 0;
}

Result<std::vector<authoring::FileEdit>> read_changes(Node& body) {
    constexpr std::size_t most_changes = 10'000;
    if (!is_kind_or_null(body.find("changes"), Node::Kind::list) ||
        children_of(body, "changes").size() > most_changes) {
        return fail(Code::bad_request, "\"changes\" must be a list of at most {} changes.", most_changes);
    }
    std::vector<authoring::FileEdit> edits;
    for (Node& change : ensure_member(body, "changes", Node::Kind::list).children) {
        authoring::FileEdit edit = TRY(read_change(change));
        edits.push_back(std::move(edit));
    }
    return edits;
}

Result<authoring::Draft> read_draft(std::string_view body) {
    Node object = TRY(parse_body(body, {"changes", "restore_one_time", "force"}));
    if (object.find("changes") == nullptr) {
        return fail(Code::bad_request, "The body needs \"changes\".");
    }
    std::vector<authoring::FileEdit> edits = TRY(read_changes(object));
    const bool force = TRY(flag_in(object, "force"));
    authoring::Draft draft{.edits = std::move(edits), .force = force};
    const Node* restore = object.find("restore_one_time");
    if (const Result<bool> all = flag_in(object, "restore_one_time")) {
        draft.restore_edited = *all;
    } else if (restore->kind == Node::Kind::list && std::ranges::all_of(restore->children, &Node::is_scalar)) {
        std::ranges::transform(restore->children, std::back_inserter(draft.restore), &Node::text);
    } else {
        return fail(Code::bad_request, "\"restore_one_time\" must be true, false or a list of ids.");
    }
    return draft;
}

void write_pointer(JsonWriter& json, const document::Pointer& pointer) {
    json.begin_array();
    for (const auto& step : pointer) {
        std::visit([&](const auto& value) { json.value(value); }, step);
    }
    json.end_array();
}

void write_version(JsonWriter& json, const std::optional<std::string>& version) {
    version ? json.field("version", *version) : json.key("version").raw("null");
}

void answer_question(Call call, Result<std::string> (*describe)(authoring::Workspace&, std::string_view body)) {
    Result<std::string> body = take_json_body(call.request);
    if (!body) {
        call.reply(body);
        return;
    }
    const std::size_t bytes = body->size();
    call.consult(
        [describe, body = std::move(*body)](authoring::Workspace& workspace) { return describe(workspace, body); },
        bytes);
}

void write_diagnostics(JsonWriter& json, std::span<const document::PinnedDiagnostic> diagnostics,
                       std::size_t relevant) {
    json.key("diagnostics").begin_array();
    for (std::size_t at = 0; at < diagnostics.size(); ++at) {
        const auto& [diagnostic, pin] = diagnostics[at];
        json.begin_object().field("severity", diagnostic.severity == document::Severity::error ? "error" : "warning");
        json.field("file", diagnostic.file).field("line", diagnostic.line).field("message", diagnostic.message);
        json.field("relevant", at < relevant);
        write_pointer(json.key("pointer"), pin.pointer);
        if (!pin.object.empty()) {
            json.field("object", pin.object);
        }
        json.end_object();
    }
    json.end_array();
}

net::HttpResponse publication_response(const authoring::Publication& publication, bool is_preview) {
    using Verdict = authoring::Publication::Verdict;
    if (publication.verdict == Verdict::failed) {
        return failure_response(publication.outcome.error());
    }
    const bool ok = publication.verdict == Verdict::ok;
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("ok", ok);
    if (ok) {
        json.field("text", *publication.outcome).field("restored", publication.restored);
    } else {
        constexpr std::array codes{"", "conflict", "invalid", "strands_items"};
        json.key("error").begin_object().field("code", codes.at(std::to_underlying(publication.verdict)));
        json.field("message", publication.outcome.error().message).end_object();
    }
    json.key("diffs").begin_array();
    for (const authoring::Publication::Diff& diff : publication.diffs) {
        write_version(json.begin_object().field("path", diff.path), diff.version);
        json.field("merged", diff.merged).field("diff", diff.text).end_object();
    }
    json.end_array();
    write_diagnostics(json, publication.diagnostics, publication.relevant);
    write_conflicts(json, publication.conflicts);
    json.end_object();
    return json_response(ok || is_preview ? 200 : publication.verdict == Verdict::invalid ? 422 : 409, std::move(text));
}

} // namespace wildkeep::api
