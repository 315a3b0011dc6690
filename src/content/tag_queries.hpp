// Reading tag queries.
#pragma once

#include "content/documents.hpp"
#include "wildkeep/core/tags.hpp"

namespace wildkeep::content {

/// One tag or a list of them, each of words joined by dots.
std::vector<std::string> read_tag_list(const Value& value);

/// A table of `all`, `any` and `none`, or what `all` would hold. One that nothing could match is an error.
TagQuery read_tag_query(const Value& value);

} // namespace wildkeep::content
