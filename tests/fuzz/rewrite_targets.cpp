// The editing of content files, which reads their text with scanners of its own.
#include "fuzz/targets.hpp"
#include "wildkeep/content/rewrite.hpp"
#include "wildkeep/content/tree.hpp"

namespace wildkeep::fuzz {

/// A line with a file's name, then the file, a line "===", and the file that it is to become.
bool rewrite(std::string_view input) {
    constexpr std::string_view mark = "===\n";
    const std::string_view name = take_line(input);
    const std::optional<content::Format> format = content::format_of(name);
    const std::size_t middle = input.find(mark);
    if (!format || middle == std::string_view::npos) {
        return false;
    }
    const std::string_view bytes = input.substr(0, middle);
    const Result<content::Node> before = content::parse_or_fail(name, bytes);
    const Result<content::Node> wanted = content::parse_or_fail(name, input.substr(middle + mark.size()));
    if (!before || !wanted || !content::same_value(*before, *before) || !content::same_value(*wanted, *wanted)) {
        return false; // A tree that holds a NaN is not the same as itself.
    }
    const auto merged = content::merge_trees(*before, *wanted, *before);
    expect(merged && content::same_value(*merged, *wanted), "an edit merges with no edit");

    const Result<std::string> written = content::rewrite_document(bytes, *format, *wanted);
    if (!written) {
        expect(!written.error().message.empty(), "a refusal gives a reason");
        return false;
    }
    const Result<content::Node> after = content::parse_or_fail(name, *written);
    expect(after && content::same_value(*after, *wanted), "a rewritten file holds what was wanted");
    return true;
}

} // namespace wildkeep::fuzz
