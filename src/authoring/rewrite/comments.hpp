// Keeping comments through edits that a file's tree does not show.
#pragma once

#include "authoring/documents.hpp"
#include "wildkeep/core/failure.hpp"

namespace wildkeep::authoring {

struct Comment {
    int line = 1;
    std::string text;         ///< From its "#" to the end of the line.
    bool ends_a_line = false; ///< Something else comes before it on its line.
};

/// None for a file that the scanner cannot follow.
std::vector<Comment> comments_of(std::string_view path, std::string_view bytes);

/// The file with each comment put on or above its line, or at the end where that would change the data.
std::string with_comments(std::string_view path, std::string_view bytes, std::span<const Comment> comments);

/// The file without the lines that are just one of these comments. One whose text is there twice stays.
std::string without_comments(std::string_view path, std::string_view bytes, std::span<const Comment> comments);

/// A text that holds `merged`, and has the comments that either edit of `base` added.
Result<std::string> merge_texts(std::string_view path, std::string_view base, std::string_view yours,
                                std::string_view theirs, const Node& merged);

} // namespace wildkeep::authoring
