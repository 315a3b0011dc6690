// The editing of content files, which reads their text with scanners of its own.
#include "fuzz/targets.hpp"
#include "wildkeep/authoring/merge.hpp"
#include "wildkeep/authoring/rewrite.hpp"
#include "wildkeep/document/tree.hpp"

namespace wildkeep::fuzz {

/// A line with a file's name, then the file, a line "===", and the file that it is to become.
bool rewrite(std::string_view input) {
    constexpr std::string_view mark = "===\n";
    const std::string_view name = take_line(input);
    const std::optional<document::Format> format = document::format_of(name);
    const std::size_t middle = input.find(mark);
    if (!format || middle == std::string_view::npos) {
        return false;
    }
    const std::string_view bytes = input.substr(0, middle);
    const Result<document::Node> before = authoring::parse_or_fail(name, bytes);
    const Result<document::Node> wanted = authoring::parse_or_fail(name, input.substr(middle + mark.size()));
    if (!before || !wanted || !document::same_value(*before, *before) || !document::same_value(*wanted, *wanted)) {
        return false; // A tree that holds a NaN is not the same as itself.
    }
    const auto merged = authoring::merge_trees(&*before, &*wanted, &*before);
    expect(merged.clashes.empty() && document::same_value(*merged.tree, *wanted), "an edit merges with no edit");

    const Result<std::string> written = authoring::rewrite_document(bytes, *format, *wanted);
    if (!written) {
        expect(!written.error().message.empty(), "a refusal gives a reason");
        return false;
    }
    const Result<document::Node> after = authoring::parse_or_fail(name, *written);
    expect(after && document::same_value(*after, *wanted), "a rewritten file holds what was wanted");
    return true;
}

} // namespace wildkeep::fuzz
