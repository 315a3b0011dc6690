// Changing a file that people also edit by hand, with as little harm to their text as can be.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/document/tree.hpp"

namespace wildkeep::authoring {

/// The file, edited to hold `wanted`, as UTF-8. Comments, order, quoting and styles stay as they were, and a file with
/// CRLF keeps that; no bytes make a new file. The result has been parsed again and found to hold `wanted`. If that
/// cannot be done, as when one use of a YAML anchor would change the others, the failure says why.
Result<std::string> rewrite_document(std::string_view bytes, document::Format format, const document::Node& wanted);

/// A file's tree, or its first error as "file:line: error: ...".
Result<document::Node> parse_or_fail(std::string_view path, std::string_view bytes);

/// With three lines of context, as `diff -u` gives it. Null stands for no file.
std::string unified_diff(std::string_view path, const std::string* before, const std::string* after);

/// `text`, whose lines end in line feeds, with CRLF if any line of `bytes` has that.
std::string with_line_ends_of(std::string_view bytes, std::string text);

} // namespace wildkeep::authoring
