// Drafts and what comes of them, as the content routes carry them in JSON. All of it runs off the tick.
#pragma once

#include "api/call.hpp"
#include "wildkeep/authoring/publishing.hpp"
#include "wildkeep/net/http.hpp"

namespace wildkeep::api {

/// Fails at once for a request whose body is not declared to be JSON.
Result<std::string> take_json_body(net::HttpRequest& request);

/// A JSON object with no keys but `known`. No bytes are an empty one.
Result<document::Node> parse_body(std::string_view body, std::initializer_list<std::string_view> known);

/// False if the body lacks it.
Result<bool> flag_in(const document::Node& body, std::string_view key);

Result<std::vector<authoring::FileEdit>> read_changes(document::Node& body);
Result<authoring::Draft> read_draft(std::string_view body);

/// For a POST that changes nothing.
void answer_question(Call call, Result<std::string> (*describe)(authoring::Workspace&, std::string_view body));

void write_pointer(JsonWriter& json, const document::Pointer& pointer);

/// As the member "version".
void write_version(JsonWriter& json, const std::optional<std::string>& version);

/// The first `relevant` of them are marked as concerning the draft.
void write_diagnostics(JsonWriter& json, std::span<const document::PinnedDiagnostic> diagnostics, std::size_t relevant);

/// For a preview, a draft that could not be published is still an answer.
net::HttpResponse publication_response(const authoring::Publication& publication, bool is_preview);

} // namespace wildkeep::api
