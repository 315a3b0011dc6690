// Drafts and what comes of them, as the content routes carry them in JSON. All of it runs off the tick.
#pragma once

#include "wildkeep/host/publishing.hpp"
#include "wildkeep/net/http.hpp"

namespace wildkeep::api {

/// Fails at once for a request whose body is not declared to be JSON.
Result<std::string> take_json_body(net::HttpRequest& request);

/// A JSON object with no keys but `known`. No bytes are an empty one.
Result<content::Node> parse_body(std::string_view body, std::initializer_list<std::string_view> known);

/// False if the body lacks it.
Result<bool> flag_in(const content::Node& body, std::string_view key);

Result<std::vector<FileEdit>> read_changes(content::Node& body);
Result<Draft> read_draft(std::string_view body);

void write_diagnostics(JsonWriter& json, std::span<const content::PinnedDiagnostic> diagnostics);

/// For a preview, a draft that could not be published is still an answer.
net::HttpResponse publication_response(const Publication& publication, bool is_preview);

} // namespace wildkeep::api
