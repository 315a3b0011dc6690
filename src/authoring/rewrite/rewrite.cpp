// Decode, edit the text, and parse the result to see that it holds what was wanted.
#include "wildkeep/authoring/rewrite.hpp"

#include "authoring/rewrite/value_editor.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>

namespace wildkeep::authoring {

namespace {

void drop_null_members(Node& node) {
    if (node.kind == Node::Kind::table) {
        std::erase_if(node.children, [](const Node& member) { return member.kind == Node::Kind::null; });
    }
    for (Node& child : node.children) {
        if (node.kind == Node::Kind::list) {
            child.key.clear();
        }
        drop_null_members(child);
    }
}

/// YAML reads `010` and a row of tiles such as `1101` as numbers. The loader goes by their text, and so must a client.
void keep_digits_as_text(Node& node, bool is_row) {
    const bool padded = node.text.size() > 1 && node.text[0] == '0' && node.text[1] >= '0' && node.text[1] <= '9';
    if (node.is_scalar() && (is_row || padded)) {
        node = {.kind = Node::Kind::string, .line = node.line, .key = node.key, .text = node.text};
    }
    for (Node& child : node.children) {
        keep_digits_as_text(child, node.key == "tiles");
    }
}

Result<Node> parse_strictly(std::string_view path, std::string_view bytes, Format format) {
    Diagnostics diagnostics;
    std::optional<Node> root = parse_document(bytes, format, Report{std::string{path}, diagnostics});
    if (!root || has_errors(diagnostics)) {
        const Diagnostic& first = diagnostics.front();
        return fail(Code::bad_request, "{}",
                    path.empty() ? fmt::format("line {}: {}", first.line, first.message) : describe(first));
    }
    keep_digits_as_text(*root, /*is_row=*/false);
    return std::move(*root);
}

std::string rewrite_yaml_or_json(std::string_view text, Format format, const Node& old, const Node& wanted) {
    TextScanner scanner{text, format};
    const Piece root = scanner.document();
    const ValueFormatter formatter{scanner.formatting};
    if (root.begin == root.end) {
        const std::string fresh =
            format == Format::json ? formatter.bracketed(wanted, "", widest_line) : formatter.yaml_block(wanted, 0);
        return fmt::format("{}{}\n", text, fresh);
    }
    ValueEditor editor{scanner};
    const bool is_block = root.shape == Piece::Shape::block;
    const std::string middle = is_block ? editor.block(root, old, wanted) : editor.value(root, old, wanted, false);
    return fmt::format("{}{}{}", text.substr(0, is_block ? editor.block_begin(root) : root.begin), middle,
                       text.substr(root.end));
}

void find_aliases(const Piece& piece, std::vector<const Piece*>& aliases) {
    if (piece.shape == Piece::Shape::alias) {
        aliases.push_back(&piece);
    }
    for (const Piece& child : piece.children) {
        find_aliases(child, aliases);
    }
}

/// Why an edit did not come out right, if YAML's anchors may be the cause.
std::string blame_anchors(std::string_view text, const Node& old, const Node& wanted) {
    TextScanner scanner{text, Format::yaml};
    const Piece root = scanner.document();
    std::vector<const Piece*> aliases;
    find_aliases(root, aliases);
    if (aliases.empty()) {
        return {};
    }
    ValueEditor editor{scanner};
    root.shape == Piece::Shape::block ? editor.block(root, old, wanted) : editor.value(root, old, wanted, false);
    const auto name_in = [&](const Piece* alias) {
        return text.substr(alias->begin + 1, alias->end - alias->begin - 1);
    };
    const auto culprit = std::ranges::find_if(
        aliases, [&](const Piece* alias) { return editor.changed_anchors().contains(name_in(alias)); });
    if (culprit == aliases.end()) {
        return "it would remove an anchor that is still used, or move one below its alias";
    }
    return fmt::format("it changes the anchor &{}, which line {} shares", name_in(*culprit),
                       scanner.line_number((*culprit)->begin));
}

} // namespace

std::string with_line_ends_of(std::string_view bytes, std::string text) {
    if (readable_text(bytes).contains("\r\n")) {
        boost::algorithm::replace_all(text, "\n", "\r\n");
    }
    return text;
}

Result<Node> parse_or_fail(std::string_view path, std::string_view bytes) {
    const std::optional<Format> format = format_of(path);
    if (!format) {
        return fail(Code::bad_request, "{} is not YAML, TOML or JSON.", path);
    }
    return parse_strictly(path, bytes, *format);
}

Result<std::string> rewrite_document(std::string_view bytes, Format format, const Node& wanted) try {
    const Result<Node> old = parse_strictly("", bytes, format);
    if (!old) {
        return fail(Code::bad_request, "it does not parse as it is; {}", old.error().message);
    }
    if (wanted.kind != Node::Kind::table || old->kind != Node::Kind::table) {
        return fail(Code::bad_request, "a file must hold a table of keys and values");
    }
    if (same_value(*old, wanted)) {
        return std::string{bytes};
    }
    Node tidy = wanted;
    tidy.key.clear();
    drop_null_members(tidy);
    keep_digits_as_text(tidy, /*is_row=*/false);

    Diagnostics unused;
    std::string text = *decode_text(bytes, Report{"", unused});
    const bool unterminated = !text.empty() && !text.ends_with('\n');
    text += unterminated ? "\n" : "";
    const std::string edited =
        format == Format::toml ? rewrite_toml(text, *old, tidy) : rewrite_yaml_or_json(text, format, *old, tidy);

    // A last line that had no end gets one only if a block of text needs it.
    for (std::size_t cut = unterminated && edited.ends_with('\n') ? 2 : 1; cut-- > 0;) {
        std::string result = with_line_ends_of(bytes, edited.substr(0, edited.size() - cut));
        if (const Result<Node> check = parse_strictly("", result, format); check && same_value(*check, tidy)) {
            return result;
        }
    }
    if (edited.size() > max_file_size) {
        return fail(Code::bad_request, "it would be larger than the limit of {} MiB", max_file_size / mebibyte);
    }
    const std::string reason = format == Format::yaml ? blame_anchors(text, *old, tidy) : "";
    return fail(Code::bad_request, "{}; make this edit by hand",
                reason.empty() ? "the edited text would not read back as it should" : reason);
} catch (const SyntaxError& error) {
    return error.line() > 0 ? fail(Code::bad_request, "line {}: {}; make this edit by hand", error.line(), error.what())
                            : fail(Code::bad_request, "{}", error.what());
}

} // namespace wildkeep::authoring
