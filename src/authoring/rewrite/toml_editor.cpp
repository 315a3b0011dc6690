// A TOML table may be strewn over its file, so the file is a row of statements, and each table knows which are its own.
#include "authoring/rewrite/value_editor.hpp"

#include <algorithm>

namespace wildkeep::authoring {

namespace {

/// A header or a `key = value`, with what stands above it and what an edit puts around it.
struct TomlStatement {
    std::string loose;    ///< Blank lines, and comments that a blank line parts from it.
    std::string before;   ///< New sections.
    std::string comments; ///< Right above it.
    std::string text;     ///< Whole lines. Empty once it is removed.
    std::string keys;     ///< New ones, after it.
    std::string sections; ///< New ones, after those.
    std::size_t begin = 0;
    bool is_header = false;
    bool removed = false;
    Piece value;
};

struct TomlItem {
    enum class Kind : std::uint8_t { implied, section, dotted, sections, value };

    Kind kind = Kind::implied;
    std::string path;                    ///< As a header names it.
    std::string prefix;                  ///< Of a dotted table: how its keys start.
    std::vector<std::size_t> statements; ///< All that lie within it.
    std::size_t last_key = 0;            ///< The statement that a new key follows.
    std::vector<TomlItem> children;
    std::map<std::string, std::size_t, std::less<>> positions; ///< Of a table's children.
};

bool is_list_of_tables(const Node& node) {
    return node.kind == Node::Kind::list && !node.children.empty() &&
           std::ranges::all_of(node.children, [](const Node& entry) { return entry.kind == Node::Kind::table; });
}

/// Adds to a file's text, without letting blank lines pile up where something was removed.
void append_parted(std::string& out, std::string_view part) {
    out += part.starts_with('\n') && (out.empty() || out.ends_with("\n\n")) ? part.substr(1) : part;
}

class TomlEditor {
public:
    explicit TomlEditor(std::string_view text) : scanner_(text, Format::toml) {
        scan();
        formatter_ = ValueFormatter{scanner_.formatting};
    }

    std::string rewrite(const Node& old, const Node& wanted) {
        ValueEditor values{scanner_};
        values_ = &values;
        edit_table(root_, old, wanted);
        if (statements_.size() > 1 && statements_[1].is_header && !statements_[0].keys.empty()) {
            statements_[0].keys += "\n";
        }
        std::string out = render(root_.statements);
        return out + std::string{ending_};
    }

private:
    TomlItem& descend(TomlItem& table, const std::string& key) {
        const auto [position, is_new] = table.positions.try_emplace(key, table.children.size());
        if (is_new) {
            table.children.push_back({.path = (table.path.empty() ? "" : table.path + ".") + formatter_.key(key)});
        }
        TomlItem& child = table.children[position->second];
        child.statements.push_back(statements_.size());
        return child;
    }

    /// Gives the tables from the top down to the one that it opens.
    std::vector<TomlItem*> scan_header() {
        const bool is_entry = scanner_.text.substr(scanner_.at).starts_with("[[");
        scanner_.at += is_entry ? 2 : 1;
        const std::vector<std::string> parts = scanner_.dotted_key();
        scanner_.at += is_entry ? 2 : 1;
        std::vector<TomlItem*> chain{&root_};
        for (const std::string& part : parts) {
            TomlItem& item = descend(*chain.back(), part);
            chain.push_back(&item);
            if (is_entry && &part == &parts.back()) {
                item.kind = TomlItem::Kind::sections;
                item.children.push_back({.path = item.path});
            }
            if (item.kind == TomlItem::Kind::sections) {
                chain.push_back(&item.children.back());
                chain.back()->statements.push_back(statements_.size());
            }
        }
        root_.statements.push_back(statements_.size());
        chain.back()->kind = TomlItem::Kind::section;
        chain.back()->last_key = statements_.size();
        return chain;
    }

    void scan_key(std::span<TomlItem* const> chain, Piece& value) {
        for (TomlItem* table : chain) {
            table->statements.push_back(statements_.size());
        }
        TomlItem* item = chain.back();
        for (const std::string& part : scanner_.dotted_key()) {
            item->last_key = statements_.size();
            const std::string prefix = item->prefix + formatter_.key(part) + ".";
            item = &descend(*item, part);
            item->kind = TomlItem::Kind::dotted;
            item->prefix = prefix;
        }
        item->kind = TomlItem::Kind::value;
        ++scanner_.at;
        scanner_.skip_trivia();
        scanner_.value(value, /*in_flow=*/false);
    }

    void scan() {
        const std::string_view text = scanner_.text;
        statements_.emplace_back(); // Stands for the header that the top table lacks.
        std::vector<TomlItem*> chain{&root_};
        std::size_t done = 0;
        for (scanner_.skip_trivia(); scanner_.at < text.size(); scanner_.skip_trivia()) {
            TomlStatement statement{.begin = scanner_.line_start(scanner_.at), .is_header = scanner_.peek() == '['};
            // What stands above the first statement is about the file.
            const std::size_t comments =
                done == 0 ? statement.begin : std::max(done, above_comments(scanner_, scanner_.at));
            (done == 0 ? statements_[0].text : statement.loose) = text.substr(done, comments - done);
            statement.comments = text.substr(comments, statement.begin - comments);
            if (statement.is_header) {
                chain = scan_header();
            } else {
                scan_key(chain, statement.value);
            }
            done = scanner_.line_end(scanner_.at) + 1;
            statement.text = text.substr(statement.begin, done - statement.begin);
            statements_.push_back(std::move(statement));
        }
        (done == 0 ? statements_[0].text : ending_) = text.substr(done);
    }

    [[nodiscard]] std::string render(std::span<const std::size_t> which) const {
        std::string out;
        bool after_removal = false;
        for (const std::size_t index : which) {
            const TomlStatement& statement = statements_[index];
            if (after_removal) {
                append_parted(out, statement.loose);
            } else {
                out += statement.loose;
            }
            out += statement.before + statement.comments + statement.text + statement.keys;
            append_parted(out, statement.sections);
            after_removal = statement.removed || (index == 0 && !statement.keys.empty());
        }
        return out;
    }

    /// The comments over it stay, as they may be about what follows too.
    void remove(const TomlItem& item) {
        for (const std::size_t index : item.statements) {
            TomlStatement& statement = statements_[index];
            const bool is_first = index == item.statements.front();
            statement.comments = is_first ? statement.comments : "";
            if (!is_first || (statement.comments.empty() && !statement.loose.contains('#'))) {
                statement.loose.clear();
            }
            statement.text.clear();
            statement.removed = true;
        }
    }

    /// For an item that is written anew in another form. Its comments all stay, each on a line of its own.
    void keep_only_comments(const TomlItem& item) {
        for (const std::size_t index : item.statements) {
            TomlStatement& statement = statements_[index];
            const std::size_t end = statement.begin + statement.text.size();
            for (auto comment = std::ranges::lower_bound(scanner_.comments, statement.begin);
                 comment != scanner_.comments.end() && *comment < end; ++comment) {
                statement.comments += scanner_.text.substr(*comment, scanner_.line_end(*comment) + 1 - *comment);
            }
            if (statement.comments.empty() && !statement.loose.contains('#')) {
                statement.loose.clear();
            }
            statement.text.clear();
            statement.removed = true;
        }
    }

    /// Takes an entry's text out of its place, with the comments right above it.
    std::string lift(const TomlItem& entry) {
        std::string loose = std::exchange(statements_[entry.statements.front()].loose, {});
        std::string text = render(entry.statements);
        for (const std::size_t index : entry.statements) {
            statements_[index] = {.removed = true};
        }
        statements_[entry.statements.front()].loose = loose.contains('#') ? std::move(loose) : "";
        return text;
    }

    [[nodiscard]] std::string key_line(std::string_view start, const Node& member) const {
        const std::string head = std::string{start} + formatter_.head(member.key);
        return head + formatter_.bracketed(member, start.substr(0, start.find_first_not_of(" \t")), head.size()) + "\n";
    }

    /// Points, rectangles and the like read best on one line, and all that is larger under a header.
    [[nodiscard]] bool wants_section(const Node& member, bool at_top) const {
        if (member.kind != Node::Kind::table) {
            return at_top && is_list_of_tables(member) && member.children.front().find("id") != nullptr;
        }
        const bool nests =
            std::ranges::any_of(member.children, [](const Node& inner) { return !inner.children.empty(); });
        return nests || member.key.size() + 3 + formatter_.on_one_line(member).size() > widest_line;
    }

    [[nodiscard]] std::string section(const std::string& path, const Node& table, bool is_entry) const {
        std::string keys = is_entry ? fmt::format("[[{}]]\n", path) : fmt::format("[{}]\n", path);
        std::string inner;
        for (const Node& member : table.children) {
            if (wants_section(member, /*at_top=*/false)) {
                inner += sections_for(path, member);
            } else {
                keys += key_line("", member);
            }
        }
        return keys + inner;
    }

    [[nodiscard]] std::string sections_for(const std::string& parent, const Node& member) const {
        const std::string path = (parent.empty() ? "" : parent + ".") + formatter_.key(member.key);
        if (member.kind == Node::Kind::table) {
            return "\n" + section(path, member, /*is_entry=*/false);
        }
        std::string out;
        for (const Node& entry : member.children) {
            out += "\n" + section(path, entry, /*is_entry=*/true);
        }
        return out;
    }

    /// False if the item must make way for a new one.
    bool edit_item(const TomlItem& item, const Node& old, const Node& wanted, bool at_top) {
        if (same_value(old, wanted)) {
            return true;
        }
        if (item.kind == TomlItem::Kind::value) {
            if (old.kind == Node::Kind::list && old.children.empty() && wants_section(wanted, at_top)) {
                return false;
            }
            TomlStatement& statement = statements_[item.statements.front()];
            const Piece& piece = statement.value;
            statement.text.replace(piece.begin - statement.begin, piece.end - piece.begin,
                                   values_->value(piece, old, wanted, /*in_flow=*/false));
        } else if (item.kind == TomlItem::Kind::sections && is_list_of_tables(wanted)) {
            edit_sections(item, old, wanted);
        } else if (item.kind != TomlItem::Kind::sections && wanted.kind == Node::Kind::table &&
                   (item.kind == TomlItem::Kind::section || !wanted.children.empty())) {
            edit_table(item, old, wanted);
        } else {
            return false;
        }
        return true;
    }

    void edit_table(const TomlItem& table, const Node& old, const Node& wanted) {
        const MemberIndex olds{old};
        const MemberIndex wants{wanted};
        const bool at_top = &table == &root_;
        for (const auto& [key, position] : table.positions) {
            if (wants.find(key) == nullptr) {
                remove(table.children[position]);
            }
        }
        std::string own_keys;
        std::string sections;
        std::size_t after = table.last_key;
        for (const Node& member : wanted.children) {
            if (const auto found = table.positions.find(member.key); found != table.positions.end()) {
                const TomlItem& item = table.children[found->second];
                after = item.kind == TomlItem::Kind::value ? item.statements.front() : table.last_key;
                if (edit_item(item, *olds.find(member.key), member, at_top)) {
                    continue;
                }
                member.is_scalar() || !member.children.empty() ? keep_only_comments(item) : remove(item);
            }
            if (table.kind != TomlItem::Kind::dotted && wants_section(member, at_top)) {
                sections += sections_for(table.path, member);
            } else if (table.kind == TomlItem::Kind::implied) {
                own_keys += key_line("", member);
            } else {
                const std::string_view line = scanner_.text.substr(statements_[after].begin);
                const std::string margin{after > 0 ? line.substr(0, line.find_first_not_of(" \t")) : ""};
                statements_[after].keys += key_line(margin + table.prefix, member);
            }
        }
        statements_[table.statements.back()].sections +=
            (own_keys.empty() ? "" : fmt::format("\n[{}]\n{}", table.path, own_keys)) + sections;
    }

    void edit_sections(const TomlItem& list, const Node& old, const Node& wanted) {
        const Origins origins = match_entries(old, wanted);
        const Origins fates = inverse_of(origins, old.children.size());
        std::vector<std::uint64_t> old_order(fates.size());
        std::vector<std::uint64_t> new_order(origins.size());
        std::ranges::transform(origins, new_order.begin(),
                               [&](const auto& origin) { return origin.value_or(fates.size()); });
        for (std::size_t at = 0; at < fates.size(); ++at) {
            old_order[at] = at;
            if (!fates[at]) {
                remove(list.children[at]);
            } else if (!same_value(old.children[at], wanted.children[*fates[at]])) {
                edit_table(list.children[at], old.children[at], wanted.children[*fates[at]]);
            }
        }
        const Origins staying = match_in_order(old_order, new_order);
        std::string first;
        const TomlItem* previous = nullptr;
        for (std::size_t at = 0; at < origins.size(); ++at) {
            if (staying[at]) {
                previous = &list.children[*staying[at]];
                continue;
            }
            const std::string text = origins[at] ? lift(list.children[*origins[at]])
                                                 : section(list.path, wanted.children[at], /*is_entry=*/true);
            (previous != nullptr ? statements_[previous->statements.back()].sections : first) += "\n" + text;
        }
        if (!first.empty()) {
            TomlStatement& header = statements_[list.statements.front()];
            const bool is_parted = !header.loose.empty() || list.statements.front() == 1;
            header.before += first.substr(is_parted ? 1 : 0) + (header.removed ? "" : "\n");
        }
    }

    TextScanner scanner_;
    ValueFormatter formatter_{Formatting{.format = Format::toml}};
    ValueEditor* values_ = nullptr;
    std::vector<TomlStatement> statements_;
    TomlItem root_{.kind = TomlItem::Kind::section, .statements = {0}};
    std::string ending_;
};

} // namespace

std::string rewrite_toml(std::string_view text, const Node& old, const Node& wanted) {
    return TomlEditor{text}.rewrite(old, wanted);
}

} // namespace wildkeep::authoring
