#include "tiled/tree.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"
#include "wildkeep/document/text_file.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace wildkeep::tiled {

namespace {

using document::in_quotes;
using document::Node;

/// Each costs memory many times its size in the file.
constexpr std::ptrdiff_t max_xml_parts = 4'000'000;

constexpr std::string_view blanks = " \t\n";

/// The list that an element joins in its parent; empty for one that is a member in its own right.
std::string_view list_for(std::string_view parent, std::string_view element) {
    if (parent == "tile") {
        return {};
    }
    if (element == "frame") {
        return "frames";
    }
    if (element == "layer" || element == "objectgroup" || element == "imagelayer" || element == "group") {
        return "layers";
    }
    if (parent == "template") {
        return {};
    }
    return element == "tileset" ? "tilesets" : element == "tile" ? "tiles" : element == "object" ? "objects" : "";
}

class XmlTree {
public:
    explicit XmlTree(std::string_view text) {
        if (std::ranges::count_if(text, [](char byte) { return byte == '<' || byte == '='; }) > max_xml_parts) {
            throw Unreadable{1, "the file has more than the limit of {} tags and attributes", max_xml_parts};
        }
        for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
            breaks_.push_back(static_cast<std::uint32_t>(at));
        }
        const pugi::xml_parse_result parsed =
            document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!parsed) {
            throw Unreadable{line_at(parsed.offset), "invalid XML: {}", lower_case(parsed.description())};
        }
    }

    Node root() {
        Node node = table_of(document_.document_element(), 0);
        set_text(node, "type", document_.document_element().name());
        return node;
    }

private:
    [[nodiscard]] int line_at(std::ptrdiff_t offset) const {
        return static_cast<int>(std::ranges::lower_bound(breaks_, offset) - breaks_.begin()) + 1;
    }

    Node& add(Node& parent, Node child) {
        if (++values_ > document::max_values) {
            throw Unreadable{child.line, "the file holds more than the limit of {} values", document::max_values};
        }
        return parent.children.emplace_back(std::move(child));
    }

    Node& member(Node& table, std::string_view key, Node::Kind kind) {
        const auto found = std::ranges::find(table.children, key, &Node::key);
        Node& node = found != table.children.end() ? *found : add(table, {.line = table.line, .key = std::string{key}});
        node.kind = kind;
        return node;
    }

    void set_text(Node& table, std::string_view key, std::string text) {
        member(table, key, Node::Kind::string).text = std::move(text);
    }

    Node attributes_of(const pugi::xml_node& element) {
        Node table{.kind = Node::Kind::table, .line = line_at(element.offset_debug())};
        for (const pugi::xml_attribute& attribute : element.attributes()) {
            add(table,
                {.kind = Node::Kind::string, .line = table.line, .key = attribute.name(), .text = attribute.value()});
        }
        return table;
    }

    /// The oldest encoding has an element for each tile.
    static std::string tile_text(const pugi::xml_node& element) {
        std::string text;
        for (const pugi::xml_node& child : element.children()) {
            if (std::string_view{child.name()} == "tile") {
                text += fmt::format("{},", child.attribute("gid").as_string("0"));
            } else {
                text += child.value();
            }
        }
        return text;
    }

    void add_data(Node& layer, const pugi::xml_node& data) {
        set_text(layer, "encoding", data.attribute("encoding").value());
        set_text(layer, "compression", data.attribute("compression").value());
        Node chunks{.kind = Node::Kind::list, .line = layer.line, .key = "chunks"};
        for (const pugi::xml_node& element : data.children("chunk")) {
            set_text(add(chunks, attributes_of(element)), "data", tile_text(element));
        }
        if (chunks.children.empty()) {
            add(layer, {.kind = Node::Kind::string,
                        .line = line_at(data.offset_debug()),
                        .key = "data",
                        .text = tile_text(data)});
        } else {
            add(layer, std::move(chunks));
        }
    }

    /// The value of a list is its items, and that of a class its members.
    Node property_of(const pugi::xml_node& element, std::size_t depth) {
        Node property = attributes_of(element);
        if (property.find("value") != nullptr) {
            return property;
        }
        if (const pugi::xml_node members = element.child("properties")) {
            add(property, properties_of(members, "property", depth + 1)).key = "members";
        } else if (text_in(property, "type") == "list") {
            add(property, properties_of(element, "item", depth + 1)).key = "value";
        } else {
            set_text(property, "value", element.child_value()); // Text of several lines.
        }
        return property;
    }

    Node properties_of(const pugi::xml_node& element, const char* entry, std::size_t depth) {
        Node list{.kind = Node::Kind::list, .line = line_at(element.offset_debug()), .key = "properties"};
        check_depth(list, depth);
        for (const pugi::xml_node& property : element.children(entry)) {
            add(list, property_of(property, depth));
        }
        return list;
    }

    static void check_depth(const Node& node, std::size_t depth) {
        if (depth >= document::max_nesting) {
            throw Unreadable{node.line, "elements are nested deeper than the limit of {}", document::max_nesting};
        }
    }

    Node table_of(const pugi::xml_node& element, std::size_t depth) {
        Node table = attributes_of(element);
        check_depth(table, depth);
        // Kept apart until the end, so that finding a list does not mean searching all else that the element holds.
        Node parts{.kind = Node::Kind::table, .line = table.line};
        for (const pugi::xml_node& child : element.children()) {
            const std::string_view name = child.name();
            const std::string_view list = list_for(element.name(), name);
            if (name == "properties") {
                add(table, properties_of(child, "property", depth));
            } else if (name == "data") {
                add_data(parts, child);
            } else if (!list.empty()) {
                Node entry = table_of(child, depth + 1);
                if (list == "layers") {
                    set_text(entry, "type", name == "layer" ? "tilelayer" : std::string{name});
                }
                add(member(parts, list, Node::Kind::list), std::move(entry));
            } else if (child.type() == pugi::node_element && name != "wangsets") {
                add(table, table_of(child, depth + 1)).key = name;
            }
            if (parts.children.size() > document::max_nesting) {
                throw Unreadable{table.line, "a layer may have only one <data>"};
            }
        }
        std::ranges::move(parts.children, std::back_inserter(table.children));
        return table;
    }

    pugi::xml_document document_;
    std::vector<std::uint32_t> breaks_;
    std::size_t values_ = 0;
};

/// Layers' numbers are nearly all of a map's bytes. They are set aside while the rest is decoded and parsed, which is
/// several times as fast, and in JSON they would count as a value each.
class TileLists {
public:
    /// `text` with a mark in place of each list, and with all its line breaks.
    std::string take_from(std::string_view text) {
        std::string rest;
        std::size_t copied = 0;
        for (std::size_t open = find_opening(text, 0); open < text.size(); open = find_opening(text, open + 1)) {
            const std::string_view after = text.substr(open + 1);
            const std::string_view list{after.begin(), std::ranges::find_if_not(after, is_in_list)};
            const std::string_view end = after.substr(list.size());
            const bool is_json = text[open] == '[' && end.starts_with(']') && follows_data_key(text.substr(0, open));
            if (!is_json &&
                (text[open] != '>' || !(end.starts_with("</data>") || end.starts_with("</chunk>")) || list.empty())) {
                continue;
            }
            rest += text.substr(copied, open - copied);
            rest += fmt::format(fmt::runtime(is_json ? "\"{}{}\"" : ">{}{}"), mark, lists_.size());
            std::ranges::copy_if(list, std::back_inserter(rest),
                                 [](char letter) { return letter == '\n' || letter == '\r'; });
            lists_.emplace_back(list);
            open += list.size();
            copied = open + (is_json ? 2 : 1);
        }
        return rest.append(text.substr(copied));
    }

    void put_back(Node& node) {
        const std::size_t at = node.key == "data" ? node.text.find(mark) : std::string::npos;
        if (at != std::string::npos) {
            const std::optional<std::int64_t> index = parse_integer(trimmed(node.text.substr(at + mark.size())));
            if (index && *index >= 0 && *index < std::ssize(lists_)) {
                node.text.replace(at, std::string::npos, std::exchange(lists_[*index], {}));
            }
        }
        for (Node& child : node.children) {
            put_back(child);
        }
    }

private:
    static constexpr std::string_view mark = "tiles#";

    static bool is_in_list(char letter) {
        static constexpr auto members = [] {
            std::array<bool, 256> table{};
            for (const unsigned char member : std::string_view{"0123456789, \t\r\n"}) {
                table.at(member) = true;
            }
            return table;
        }();
        return members[static_cast<unsigned char>(letter)];
    }

    static std::size_t find_opening(std::string_view text, std::size_t from) {
        return std::find_if(text.begin() + from, text.end(),
                            [](char letter) { return letter == '[' || letter == '>'; }) -
               text.begin();
    }

    static bool follows_data_key(std::string_view before) {
        const std::size_t last = before.find_last_not_of(": \t\r\n");
        return last != std::string_view::npos && before.substr(0, last + 1).ends_with("\"data\"");
    }

    std::vector<std::string> lists_;
};

Node parse_text(std::string_view text) {
    const std::string_view start = text.substr(std::min(text.find_first_not_of(blanks), text.size()));
    if (start.starts_with('<')) {
        return XmlTree{text}.root();
    }
    if (!start.starts_with('{')) {
        throw Unreadable{1, "this is neither Tiled's XML nor its JSON"};
    }
    document::Diagnostics found;
    std::optional<Node> root = document::parse_document(text, document::Format::json, {"", found});
    if (!found.empty()) {
        throw Unreadable{found.front().line, "{}", found.front().message};
    }
    return std::move(*root);
}

const Node* scalar_in(const Node& table, std::string_view key) {
    const Node* node = table.find(key);
    if (node == nullptr || node->kind == Node::Kind::null) {
        return nullptr;
    }
    if (!node->is_scalar()) {
        throw Unreadable{node->line, "\"{}\" must be a single value", key};
    }
    return node;
}

} // namespace

Node parse_tree(std::string_view bytes) {
    TileLists lists;
    document::Diagnostics found;
    const std::optional<std::string> text = document::decode_text(lists.take_from(bytes), {"", found});
    if (!text) {
        throw Unreadable{found.front().line, "{}", found.front().message};
    }
    // Again, since the lists of a file in UTF-16 show only now.
    Node root = parse_text(lists.take_from(*text));
    lists.put_back(root);
    return root;
}

bool is_map(const Node& root) {
    const std::string type = text_in(root, "type");
    return (type.empty() || type == "map") && root.find("orientation") != nullptr;
}

std::string text_in(const Node& table, std::string_view key) {
    const Node* node = scalar_in(table, key);
    return node != nullptr ? node->text : "";
}

double number_in(const Node& table, std::string_view key, double otherwise) {
    constexpr double largest = 1e12;
    const Node* node = scalar_in(table, key);
    const std::optional<double> number = node != nullptr ? parse_number(trimmed(node->text)) : otherwise;
    if (!number || std::abs(*number) > largest) {
        throw Unreadable{table.line, "\"{}\" must be a number within {} of 0, not {}", key, largest,
                         in_quotes(text_in(table, key))};
    }
    return *number;
}

std::span<const Node> list_in(const Node& table, std::string_view key) {
    const Node* node = table.find(key);
    if (node == nullptr || node->kind == Node::Kind::null) {
        return {};
    }
    if (node->is_scalar()) {
        throw Unreadable{node->line, "\"{}\" must be a list", key};
    }
    return node->children;
}

bool flag_in(const Node& table, std::string_view key, bool otherwise) {
    const Node* node = table.find(key);
    return node != nullptr ? node->text != "0" && node->text != "false" : otherwise;
}

std::int64_t integer_in(const Node& table, std::string_view key, std::int64_t min, std::int64_t max,
                        std::optional<std::int64_t> otherwise) {
    const Node* node = scalar_in(table, key);
    if (node == nullptr) {
        return otherwise ? *otherwise : throw Unreadable{table.line, "\"{}\" is missing", key};
    }
    const std::optional<double> number = parse_number(trimmed(node->text));
    if (!number || *number < static_cast<double>(min) || *number > static_cast<double>(max) ||
        std::floor(*number) != *number) {
        throw Unreadable{node->line,           "\"{}\" must be a whole number from {} to {}, not {}", key, min, max,
                         in_quotes(node->text)};
    }
    return static_cast<std::int64_t>(*number);
}

} // namespace wildkeep::tiled
