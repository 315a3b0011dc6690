#include "authoring/rewrite/comments.hpp"

#include "authoring/rewrite/matching.hpp"
#include "authoring/rewrite/scanner.hpp"
#include "wildkeep/authoring/rewrite.hpp"
#include "wildkeep/core/random.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace wildkeep::authoring {

namespace {

using TextLines = std::span<const std::string_view>;

/// With line feeds, the last line's included.
std::string whole_lines_of(std::string_view bytes) {
    Diagnostics unused;
    const std::string text = decode_text(bytes, Report{"", unused}).value_or("");
    return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

void scan_toml_statements(TextScanner& scanner) {
    for (scanner.skip_trivia(); scanner.at < scanner.text.size(); scanner.skip_trivia()) {
        const std::size_t brackets = scanner.text.find_first_not_of('[', scanner.at) - scanner.at;
        scanner.at += brackets;
        scanner.dotted_key();
        scanner.at += std::max<std::size_t>(brackets, 1);
        if (brackets == 0) {
            Piece value;
            scanner.skip_trivia();
            scanner.value(value, /*in_flow=*/false);
        }
    }
}

/// For each line of `before`, where it is in `after`.
Origins follow_lines(TextLines before, TextLines after) {
    const auto hashes_of = [](TextLines lines) {
        std::vector<std::uint64_t> hashes(lines.size());
        std::ranges::transform(lines, hashes.begin(), [](std::string_view line) { return stable_hash(line); });
        return hashes;
    };
    return inverse_of(match_in_order(hashes_of(before), hashes_of(after)), before.size());
}

/// As diff3 does. Where both changed the same lines, theirs stay.
std::string merge_lines(TextLines base, TextLines yours, TextLines theirs) {
    const Origins your_lines = follow_lines(base, yours);
    const Origins their_lines = follow_lines(base, theirs);
    std::string merged;
    const auto append = [&](TextLines lines) { std::ranges::for_each(lines, [&](auto line) { merged += line; }); };
    std::size_t base_done = 0;
    std::size_t yours_done = 0;
    std::size_t theirs_done = 0;
    for (std::size_t at = 0; at <= base.size(); ++at) {
        const std::optional<std::size_t> your_at = at < base.size() ? your_lines[at] : yours.size();
        const std::optional<std::size_t> their_at = at < base.size() ? their_lines[at] : theirs.size();
        if (!your_at || !their_at) {
            continue;
        }
        const TextLines was = base.subspan(base_done, at - base_done);
        const TextLines your = yours.subspan(yours_done, *your_at - yours_done);
        const TextLines their = theirs.subspan(theirs_done, *their_at - theirs_done);
        if (was.empty() && !std::ranges::equal(your, their)) {
            append(your);
        }
        append(!was.empty() && std::ranges::equal(was, their) ? your : their);
        merged += at < base.size() ? base[at] : "";
        base_done = at + 1;
        yours_done = *your_at + 1;
        theirs_done = *their_at + 1;
    }
    return merged;
}

std::map<std::string, int> count_comments(std::string_view path, std::string_view bytes) {
    std::map<std::string, int> counts;
    for (const Comment& comment : comments_of(path, bytes)) {
        ++counts[comment.text];
    }
    return counts;
}

/// Where line `at` is now. One that has changed is the line that starts most like it, between the unchanged ones round
/// it.
std::size_t nearest_line(TextLines before, TextLines after, const Origins& lines, std::size_t at) {
    std::size_t above = at;
    while (above > 0 && !lines[above - 1]) {
        --above;
    }
    std::size_t below = at;
    while (below < lines.size() && !lines[below]) {
        ++below;
    }
    const std::size_t first = above > 0 ? lines[above - 1].value_or(0) + 1 : 0;
    const std::size_t end = below < lines.size() ? lines[below].value_or(0) : after.size();
    const TextLines gap = after.subspan(first, end - first);
    const auto best = std::ranges::max_element(
        gap, {}, [&](std::string_view line) { return std::ranges::mismatch(line, before[at]).in1 - line.begin(); });
    return lines[at].value_or(first + (best - gap.begin()));
}

/// Those that `side` added to `base` and `result` lacks, each at the line of `result` that is nearest to its own.
std::vector<Comment> comments_lost(std::string_view path, std::string_view base, std::string_view side,
                                   std::string_view result) {
    const std::string result_text = whole_lines_of(result);
    const std::vector<std::string_view> side_lines = split_lines(side);
    const std::vector<std::string_view> result_lines = split_lines(result_text);
    const Origins lines = follow_lines(side_lines, result_lines);
    std::map<std::string, int> had = count_comments(path, base);
    std::map<std::string, int> kept = count_comments(path, result);
    std::vector<Comment> lost;
    for (Comment& comment : comments_of(path, side)) {
        const bool was_there = had[comment.text]-- > 0;
        if (kept[comment.text]-- > 0 || was_there) {
            continue;
        }
        comment.line = static_cast<int>(nearest_line(side_lines, result_lines, lines, comment.line - 1)) + 1;
        lost.push_back(std::move(comment));
    }
    return lost;
}

} // namespace

std::vector<Comment> comments_of(std::string_view path, std::string_view bytes) try {
    const std::optional<Format> format = format_of(path);
    if (!format || !parse_or_fail(path, bytes)) {
        return {};
    }
    const std::string text = whole_lines_of(bytes);
    TextScanner scanner{text, *format};
    if (format == Format::toml) {
        scan_toml_statements(scanner);
    } else {
        scanner.document();
    }
    std::vector<Comment> comments;
    comments.reserve(scanner.comments.size());
    int line = 1;
    std::size_t counted = 0;
    for (const std::size_t at : scanner.comments) {
        line += static_cast<int>(std::ranges::count(std::string_view{text}.substr(counted, at - counted), '\n'));
        counted = at;
        comments.push_back({line, text.substr(at, text.find('\n', at) - at), !scanner.starts_line(at)});
    }
    return comments;
} catch (const SyntaxError&) {
    return {};
}

std::string with_comments(std::string_view path, std::string_view bytes, std::span<const Comment> comments) {
    const Result<Node> data = parse_or_fail(path, bytes);
    if (!data || comments.empty() || format_of(path) == Format::json) {
        return std::string{bytes};
    }
    const std::string text = whole_lines_of(bytes);
    const std::vector<std::string_view> lines = split_lines(text);
    std::vector<std::string> above(lines.size() + 1);
    std::vector<std::string> beside(lines.size() + 1);
    std::set<int> commented;
    std::ranges::transform(comments_of(path, bytes), std::inserter(commented, commented.end()), &Comment::line);
    std::string at_end = text;
    for (const Comment& comment : comments) {
        const std::size_t at = std::min<std::size_t>(comment.line - 1, lines.size());
        const std::string_view margin = at < lines.size() ? lines[at].substr(0, lines[at].find_first_not_of(' ')) : "";
        if (comment.ends_a_line && at < lines.size() && commented.insert(comment.line).second) {
            beside[at] = " " + comment.text;
        } else {
            above[at] += fmt::format("{}{}\n", margin, comment.text);
        }
        at_end += comment.text + "\n";
    }
    std::string in_place;
    for (std::size_t at = 0; at < above.size(); ++at) {
        in_place += above[at];
        in_place +=
            at < lines.size() ? fmt::format("{}{}\n", lines[at].substr(0, lines[at].size() - 1), beside[at]) : "";
    }
    for (const std::string* result : {&in_place, &at_end}) {
        if (const Result<Node> check = parse_or_fail(path, *result); check && same_value(*check, *data)) {
            return with_line_ends_of(bytes, *result);
        }
    }
    return std::string{bytes};
}

std::string without_comments(std::string_view path, std::string_view bytes, std::span<const Comment> comments) {
    const std::string text = whole_lines_of(bytes);
    std::vector<std::string_view> lines = split_lines(text);
    const std::vector<Comment> present = comments_of(path, bytes);
    for (const Comment& comment : present) {
        if (!comment.ends_a_line && std::ranges::count(comments, comment.text, &Comment::text) > 0 &&
            std::ranges::count(present, comment.text, &Comment::text) == 1) {
            lines[comment.line - 1] = {};
        }
    }
    const std::string left = fmt::to_string(fmt::join(lines, ""));
    return left != text ? with_line_ends_of(bytes, left) : std::string{bytes};
}

Result<std::string> merge_texts(std::string_view path, std::string_view base, std::string_view yours,
                                std::string_view theirs, const Node& merged) {
    const Format format = format_of(path).value_or(Format::json);
    if (base == theirs) {
        return rewrite_document(yours, format, merged);
    }
    const std::array texts{whole_lines_of(base), whole_lines_of(yours), whole_lines_of(theirs)};
    const std::string lines = merge_lines(split_lines(texts[0]), split_lines(texts[1]), split_lines(texts[2]));
    Result<std::string> rewritten = rewrite_document(with_line_ends_of(theirs, lines), format, merged);
    std::string result = rewritten ? std::move(*rewritten) : TRY(rewrite_document(theirs, format, merged));
    for (const std::string& side : std::span{texts}.subspan(1)) {
        result = with_comments(path, result, comments_lost(path, base, side, result));
    }
    return result;
}

} // namespace wildkeep::authoring
