#include "authoring/rewrite/value_editor.hpp"

#include <algorithm>

#include "wildkeep/core/to_vector.hpp"

namespace wildkeep::authoring {

namespace {

bool only_white_space(std::string_view text) {
    return text.find_first_not_of(" \t\n") == no_position;
}

bool fits_piece(const Piece& piece, const Node& wanted) {
    return wanted.kind == (piece.is_table ? Node::Kind::table : Node::Kind::list);
}

} // namespace

std::size_t above_comments(const TextScanner& scanner, std::size_t position) {
    std::size_t start = scanner.line_start(position);
    while (start > 0) {
        const std::size_t previous = scanner.line_start(start - 1);
        if (!std::ranges::binary_search(scanner.comments, scanner.text.find_first_not_of(" \t", previous))) {
            break;
        }
        start = previous;
    }
    return start;
}

std::string_view ValueEditor::between(std::size_t begin, std::size_t end) const {
    return scanner_->text.substr(begin, end - begin);
}

std::string_view ValueEditor::margin_at(std::size_t position) const {
    const std::size_t start = scanner_->line_start(position);
    return between(start, scanner_->text.find_first_not_of(" \t", start));
}

std::span<const std::size_t> ValueEditor::comments_in(std::size_t begin, std::size_t end) const {
    return {std::ranges::lower_bound(scanner_->comments, begin), std::ranges::lower_bound(scanner_->comments, end)};
}

std::size_t ValueEditor::entry_end(const Piece& child) const {
    return scanner_->line_end(child.end);
}

/// Whether a merge key will bring this member, now that its anchor has been edited.
bool ValueEditor::comes_by_merge(const Piece& table, const Node& member) const {
    const auto merge = std::ranges::find(table.children, "<<", &Piece::key);
    if (merge == table.children.end() || merge->shape != Piece::Shape::alias) {
        return false;
    }
    const auto source = changed_anchors_.find(between(merge->begin + 1, merge->end));
    const Node* brought = source != changed_anchors_.end() ? source->second->find(member.key) : nullptr;
    return source != changed_anchors_.end() &&
           (brought != nullptr ? same_value(*brought, member) : member.kind == Node::Kind::null);
}

/// Old members keep their order, and a new one follows the member that it follows in `wanted`.
std::vector<ValueEditor::Entry> ValueEditor::plan_table(const Piece& piece, const Node& old, const Node& wanted) {
    const MemberIndex olds{old};
    const MemberIndex wants{wanted};
    std::map<std::string_view, std::size_t> written;
    for (std::size_t at = 0; at < piece.children.size(); ++at) {
        written.emplace(piece.children[at].key, at);
    }
    std::vector<std::vector<Entry>> following(piece.children.size());
    std::size_t slot = piece.children.size() - 1;
    for (const Node& member : wanted.children) {
        const Node* inherited = olds.find(member.key);
        if (const auto found = written.find(member.key); found != written.end()) {
            slot = found->second;
        } else if ((inherited == nullptr || !same_value(*inherited, member)) && !comes_by_merge(piece, member)) {
            following[slot].push_back({.wanted = &member});
        }
    }
    for (const Node& member : old.children) {
        if (olds.find(member.key) != nullptr && wants.find(member.key) == nullptr && written.contains("<<")) {
            const Node& null = nulls_.emplace_back(Node{.key = member.key});
            if (!written.contains(member.key) && !comes_by_merge(piece, null)) {
                following.back().push_back({.wanted = &null});
            }
        }
    }
    std::vector<Entry> entries;
    for (std::size_t at = 0; at < piece.children.size(); ++at) {
        const std::string& key = piece.children[at].key;
        if (const Node* member = wants.find(key)) {
            entries.push_back({at, olds.find(key) != nullptr ? olds.find(key) : &nulls_.emplace_back(), member});
        } else if (olds.find(key) == nullptr) {
            entries.push_back({.origin = at});
        } else if (written.contains("<<")) {
            entries.push_back({at, olds.find(key), &nulls_.emplace_back()});
        }
        entries.insert(entries.end(), following[at].begin(), following[at].end());
    }
    return entries;
}

std::vector<ValueEditor::Entry> ValueEditor::plan(const Piece& piece, const Node& old, const Node& wanted) {
    if (piece.is_table) {
        return plan_table(piece, old, wanted);
    }
    if (piece.children.size() != old.children.size()) {
        throw SyntaxError{old.line, "this list is written in a form that the server does not rewrite"};
    }
    const Origins origins = match_entries(old, wanted);
    std::vector<Entry> entries;
    entries.reserve(origins.size());
    for (std::size_t at = 0; at < origins.size(); ++at) {
        entries.push_back({origins[at], origins[at] ? &old.children[*origins[at]] : nullptr, &wanted.children[at]});
    }
    return entries;
}

std::string ValueEditor::stack(const Piece& piece, std::size_t begin, std::span<const Entry> entries,
                               std::span<const std::string> lines) const {
    const std::size_t count = piece.children.size();
    const auto lead_of = [&](std::size_t at) {
        const std::size_t from = at > 0 ? entry_end(piece.children[at - 1]) + 1 : begin;
        return between(from, std::max(from, scanner_->line_start(piece.children[at].start)));
    };
    std::vector<bool> kept(count);
    for (const Entry& entry : entries) {
        if (entry.origin) {
            kept[*entry.origin] = true;
        }
    }
    std::string out;
    const auto add_lead = [&](std::string_view lead) {
        out += out.empty() && lead.starts_with('\n') && !lead_of(0).starts_with('\n') ? lead.substr(1) : lead;
    };
    // The comments over entries that go may be about those that stay.
    const auto add_orphans = [&](std::size_t at) {
        for (; at < count && !kept[at]; ++at) {
            add_lead(only_white_space(lead_of(at)) ? "" : lead_of(at));
        }
    };
    const bool airy =
        !piece.is_table && count > 1 && lead_of(1).starts_with('\n') && lead_of(count - 1).starts_with('\n');
    add_orphans(0);
    for (std::size_t at = 0; at < entries.size(); ++at) {
        const std::optional<std::size_t> origin = entries[at].origin;
        out += airy && at > 0 && origin.value_or(0) == 0 ? "\n" : "";
        add_lead(origin ? lead_of(*origin) : "");
        out += lines[at] + "\n";
        add_orphans(origin ? *origin + 1 : count);
    }
    return out;
}

std::string ValueEditor::value(const Piece& piece, const Node& old, const Node& wanted, bool in_flow) {
    const std::string_view written = between(piece.begin, piece.end);
    if (same_value(old, wanted)) {
        return std::string{written};
    }
    if (!piece.anchor.empty()) {
        changed_anchors_[piece.anchor] = &wanted;
    }
    if (const auto source = changed_anchors_.find(written.substr(written.empty() ? 0 : 1));
        piece.shape == Piece::Shape::alias && source != changed_anchors_.end() && same_value(*source->second, wanted)) {
        return std::string{written};
    }
    if (piece.shape == Piece::Shape::flow && fits_piece(piece, wanted) && !piece.children.empty()) {
        return flow(piece, old, wanted);
    }
    if (wanted.kind != Node::Kind::list && wanted.kind != Node::Kind::table) {
        return formatter_.scalar(wanted, in_flow, piece.shape == Piece::Shape::scalar ? written : "");
    }
    std::string fresh = formatter_.bracketed(wanted, margin_at(piece.begin), scanner_->column(piece.begin));
    if (piece.children.empty() && !comments_in(piece.begin, piece.end).empty()) {
        fresh.insert(1, between(piece.begin + 1, piece.end - 1));
    }
    return fresh;
}

/// Whether each entry, and the closing bracket, starts a line.
bool ValueEditor::is_spread(const Piece& piece) const {
    return scanner_->starts_line(piece.end - 1) && std::ranges::all_of(piece.children, [&](const Piece& child) {
               return scanner_->starts_line(child.start) &&
                      (child.comma == no_position ||
                       between(child.end, child.comma).find_first_not_of(' ') == no_position);
           });
}

std::string ValueEditor::flow_entry(const Piece& piece, const Entry& entry) {
    if (entry.origin) {
        const Piece& child = piece.children[*entry.origin];
        if (entry.wanted == nullptr) {
            return std::string{between(child.start, child.end)};
        }
        const Node* old = entry.old;
        const Node* wanted = entry.wanted;
        for (const std::string& key : child.inner_keys) {
            old = old->find(key);
            wanted = wanted->children.size() == 1 ? wanted->find(key) : nullptr;
            if (old == nullptr || wanted == nullptr) {
                return formatter_.head(child.key) + formatter_.on_one_line(*entry.wanted);
            }
        }
        return std::string{between(child.start, child.begin)} + value(child, *old, *wanted, /*in_flow=*/true);
    }
    const Piece& neighbour = piece.children.back();
    const std::string_view like = between(neighbour.start, neighbour.end);
    const Node& wanted = *entry.wanted;
    const std::string head = piece.is_table ? formatter_.head(wanted.key, like) : "";
    if (wanted.kind == Node::Kind::string) {
        return head + formatter_.scalar(wanted, /*in_flow=*/true, piece.is_table ? "" : like.substr(0, 1));
    }
    if (!scanner_->starts_line(neighbour.start)) {
        return head + formatter_.on_one_line(wanted);
    }
    const bool opened_out = !piece.is_table && like.contains('\n');
    const std::string_view margin = margin_at(neighbour.start);
    return head + formatter_.bracketed(wanted, margin, opened_out ? widest_line : margin.size() + head.size());
}

std::string ValueEditor::spread_flow(const Piece& piece, std::span<const Entry> entries,
                                     std::span<const std::string> texts) {
    const Piece& last = piece.children.back();
    std::vector<std::string> lines;
    lines.reserve(entries.size());
    for (std::size_t at = 0; at < entries.size(); ++at) {
        const Piece& child = entries[at].origin ? piece.children[*entries[at].origin] : last;
        const bool has_comma = child.comma != no_position;
        const bool needs_comma = at + 1 < entries.size() || last.comma != no_position;
        const std::string_view comma = has_comma ? between(child.end, child.comma + 1) : ",";
        const std::string_view trailer = between(has_comma ? child.comma + 1 : child.end, entry_end(child));
        lines.push_back(fmt::format("{}{}{}{}", margin_at(child.start), texts[at], needs_comma ? comma : "",
                                    entries[at].origin ? trailer : ""));
    }
    const std::size_t inside = scanner_->line_end(piece.begin) + 1;
    return fmt::format("{}{}{}", between(piece.begin, inside), stack(piece, inside, entries, lines),
                       between(entry_end(last) + 1, piece.end));
}

std::string ValueEditor::packed_flow(const Piece& piece, std::span<const Entry> entries,
                                     std::span<const std::string> texts) {
    const std::vector<Piece>& children = piece.children;
    const auto gap_before = [&](std::size_t at) { return between(children[at - 1].end, children[at].start); };
    const bool has_comments = !comments_in(piece.begin, piece.end).empty();
    const std::string_view usual = children.size() > 1 && !has_comments ? gap_before(1) : ", ";
    std::vector<bool> gap_used(children.size());
    std::string inside;
    for (std::size_t at = 0; at < entries.size(); ++at) {
        const std::size_t origin = at > 0 ? entries[at].origin.value_or(0) : 0;
        gap_used[origin] = true;
        inside += at == 0 ? "" : origin > 0 ? gap_before(origin) : usual;
        inside += texts[at];
    }
    for (std::size_t at = 1; at < children.size(); ++at) {
        if (!gap_used[at] && !comments_in(children[at - 1].end, children[at].start).empty()) {
            inside += between(children[at - 1].end, children[at - 1].comma);
            inside += between(children[at - 1].comma + 1, children[at].start);
        }
    }
    std::string closing{between(children.back().end, piece.end)};
    if (entries.empty() && children.back().comma != no_position) {
        closing.erase(children.back().comma - children.back().end, 1);
    }
    return fmt::format("{}{}{}", between(piece.begin, children.front().start), inside, closing);
}

std::string ValueEditor::flow(const Piece& piece, const Node& old, const Node& wanted) {
    const std::vector<Entry> entries = plan(piece, old, wanted);
    if (entries.empty() && comments_in(piece.begin, piece.end).empty()) {
        return piece.is_table ? "{}" : "[]";
    }
    const auto texts = to_vector<std::string>(entries, [&](const Entry& entry) { return flow_entry(piece, entry); });
    if (is_spread(piece)) {
        return spread_flow(piece, entries, texts);
    }
    std::string packed = packed_flow(piece, entries, texts);
    const bool outgrown = !piece.is_table && scanner_->formatting.format != Format::yaml &&
                          entries.size() > piece.children.size() && !packed.contains('\n') &&
                          comments_in(piece.begin, piece.end).empty() && scanner_->column(piece.end) <= widest_line &&
                          scanner_->column(piece.begin) + packed.size() > widest_line;
    return outgrown ? formatter_.spread(/*is_table=*/false, texts, margin_at(piece.begin)) : packed;
}

std::size_t ValueEditor::block_begin(const Piece& piece) const {
    if (!scanner_->starts_line(piece.begin)) {
        return piece.begin;
    }
    return piece.is_table ? scanner_->line_start(piece.begin) : above_comments(*scanner_, piece.begin);
}

std::string ValueEditor::block(const Piece& piece, const Node& old, const Node& wanted) {
    const std::vector<Entry> entries = plan(piece, old, wanted);
    const std::string margin(scanner_->column(piece.begin), ' ');
    const Piece* neighbour = &piece.children.front();
    std::vector<std::string> lines;
    lines.reserve(entries.size());
    for (const Entry& entry : entries) {
        neighbour = entry.origin ? &piece.children[*entry.origin] : neighbour;
        if (!entry.origin) {
            // At the top of a file, each list is set apart from what is above it.
            const std::string text = new_block_entry(piece, *neighbour, *entry.wanted);
            lines.push_back((margin.empty() && piece.is_table && text.contains('\n') ? "\n" : margin) + text);
        } else if (entry.wanted == nullptr || same_value(*entry.old, *entry.wanted)) {
            lines.push_back(margin + std::string{between(neighbour->start, entry_end(*neighbour))});
        } else {
            lines.push_back(margin + block_entry(*neighbour, *entry.old, *entry.wanted, piece.is_table));
        }
    }
    std::string out = stack(piece, block_begin(piece), entries, lines);
    if (!out.empty()) {
        out.pop_back();
    }
    return scanner_->starts_line(piece.begin) ? out : out.substr(std::min(out.find_first_not_of(" \n"), out.size()));
}

std::string ValueEditor::new_block_entry(const Piece& piece, const Piece& neighbour, const Node& wanted) {
    const std::size_t column = scanner_->column(piece.begin);
    if (piece.is_table) {
        return formatter_.key(wanted.key, between(neighbour.start, neighbour.head_end)) + ":" +
               formatter_.yaml_tail(wanted, column, /*of_key=*/true);
    }
    if (wanted.kind == Node::Kind::string && neighbour.shape == Piece::Shape::scalar) {
        return "- " + formatter_.scalar(wanted, /*in_flow=*/false, between(neighbour.begin, neighbour.end));
    }
    return "-" + formatter_.yaml_tail(wanted, column, /*of_key=*/false, neighbour.shape);
}

/// Empty if the text cannot be written as a block.
std::string ValueEditor::block_text(const Piece& child, const Node& wanted) const {
    const std::size_t column = scanner_->column(child.start);
    const std::size_t header_end = scanner_->text.find_first_of(" \t\n", child.begin);
    const std::string_view header = between(child.begin, header_end);
    const std::size_t digit = header.find_first_of("123456789");
    const std::size_t first = scanner_->text.find_first_not_of(" \n", scanner_->line_end(child.begin));
    const std::size_t step = digit != no_position ? header[digit] - '0'
                             : first < child.end  ? scanner_->column(first) - column
                                                  : scanner_->formatting.indent;
    std::string text = ValueFormatter::yaml_text(wanted.text, header.starts_with('>'), column, step);
    if (!text.empty()) {
        text.insert(text.find('\n'), between(header_end, scanner_->line_end(header_end)));
    }
    return text;
}

/// For a value of another kind. The comment on its first line stays there, and those on lines of their own follow.
std::string ValueEditor::replaced_entry(const Piece& child, const Node& wanted, bool of_key) const {
    const std::size_t column = scanner_->column(child.start);
    std::string tail = formatter_.yaml_tail(wanted, column, of_key);
    for (const std::size_t comment : comments_in(child.head_end, entry_end(child))) {
        const std::string_view words = between(comment, scanner_->line_end(comment));
        if (scanner_->starts_line(comment)) {
            tail += fmt::format("\n{}{}", std::string(column, ' '), words);
        } else if (comment < scanner_->line_end(child.start)) {
            tail.insert(std::min(tail.find('\n'), tail.size()), fmt::format(" {}", words));
        }
    }
    const bool anchored = !child.anchor.empty() && (of_key || !tail.contains('\n'));
    return fmt::format("{}{}{}", between(child.start, child.head_end),
                       anchored ? fmt::format(" &{}", child.anchor) : "", tail);
}

std::string ValueEditor::block_entry(const Piece& child, const Node& old, const Node& wanted, bool of_key) {
    if (!child.anchor.empty()) {
        changed_anchors_[child.anchor] = &wanted;
    }
    const auto with = [&](std::size_t begin, std::string_view text) {
        return fmt::format("{}{}{}", between(child.start, begin), text, between(child.end, entry_end(child)));
    };
    if (child.shape == Piece::Shape::block) {
        return fits_piece(child, wanted) && !wanted.children.empty()
                   ? with(block_begin(child), block(child, old, wanted))
                   : replaced_entry(child, wanted, of_key);
    }
    if (child.shape == Piece::Shape::block_text) {
        const std::string text = wanted.kind == Node::Kind::string ? block_text(child, wanted) : "";
        return text.empty() ? replaced_entry(child, wanted, of_key) : with(child.begin, text);
    }
    const bool outgrows = !wanted.children.empty() && child.children.empty() && child.shape != Piece::Shape::alias;
    const bool changes_kind = !child.children.empty() && !fits_piece(child, wanted);
    return outgrows || changes_kind || child.begin == child.end
               ? replaced_entry(child, wanted, of_key)
               : with(child.begin, value(child, old, wanted, /*in_flow=*/false));
}

} // namespace wildkeep::authoring
