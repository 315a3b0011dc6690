#include "authoring/rewrite/matching.hpp"
#include "wildkeep/authoring/rewrite.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>

namespace wildkeep::authoring {

namespace {

constexpr std::size_t diff_context = 3;

struct DiffLine {
    char mark = ' ';
    std::string_view text;
    std::size_t old_number = 0; ///< How many lines of each file come before it.
    std::size_t new_number = 0;
};

std::vector<std::uint64_t> hashes_of(std::span<const std::string_view> lines) {
    std::vector<std::uint64_t> hashes(lines.size());
    std::ranges::transform(lines, hashes.begin(), std::hash<std::string_view>{});
    return hashes;
}

std::vector<DiffLine> compare_texts(std::string_view before, std::string_view after) {
    const std::vector<std::string_view> old_lines = split_lines(before);
    const std::vector<std::string_view> new_lines = split_lines(after);
    const Origins origins = match_in_order(hashes_of(old_lines), hashes_of(new_lines));
    const Origins fates = inverse_of(origins, old_lines.size());
    std::vector<DiffLine> lines;
    for (std::size_t old = 0, now = 0; old < old_lines.size() || now < new_lines.size();) {
        const char mark = old < old_lines.size() && !fates[old] ? '-' : origins[now] ? ' ' : '+';
        lines.push_back({mark, mark == '-' ? old_lines[old] : new_lines[now], old, now});
        old += mark != '+' ? 1 : 0;
        now += mark != '-' ? 1 : 0;
    }
    return lines;
}

void append_hunk(std::string& diff, std::span<const DiffLine> hunk) {
    const std::size_t old_size = hunk.size() - std::ranges::count(hunk, '+', &DiffLine::mark);
    const std::size_t new_size = hunk.size() - std::ranges::count(hunk, '-', &DiffLine::mark);
    diff += fmt::format("@@ -{},{} +{},{} @@\n", hunk.front().old_number + (old_size > 0 ? 1 : 0), old_size,
                        hunk.front().new_number + (new_size > 0 ? 1 : 0), new_size);
    for (const DiffLine& line : hunk) {
        diff += line.mark;
        diff += line.text;
        diff += line.text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n";
    }
}

} // namespace

std::string unified_diff(std::string_view path, const std::string* before, const std::string* after) {
    const std::string old_text = before != nullptr ? readable_text(*before) : "";
    const std::string new_text = after != nullptr ? readable_text(*after) : "";
    std::string diff = fmt::format("--- {}\n+++ {}\n", before != nullptr ? fmt::format("a/{}", path) : "/dev/null",
                                   after != nullptr ? fmt::format("b/{}", path) : "/dev/null");
    if (old_text.contains('\0') || new_text.contains('\0')) {
        return diff + "Binary files differ\n";
    }
    const std::vector<DiffLine> lines = compare_texts(old_text, new_text);
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (lines[at].mark == ' ') {
            continue;
        }
        const std::size_t first = at - std::min(at, diff_context);
        for (std::size_t ahead = at + 1; ahead < lines.size() && ahead <= at + (2 * diff_context) + 1; ++ahead) {
            at = lines[ahead].mark != ' ' ? ahead : at;
        }
        append_hunk(diff, std::span{lines}.subspan(first, std::min(at + diff_context + 1, lines.size()) - first));
    }
    return diff;
}

} // namespace wildkeep::authoring
