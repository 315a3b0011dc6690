#include "support/files.hpp"
#include "support/test.hpp"
#include "wildkeep/authoring/merge.hpp"
#include "wildkeep/authoring/rewrite.hpp"
#include "wildkeep/content/load.hpp"
#include "wildkeep/core/random.hpp"
#include "wildkeep/document/tree.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <cstring>

namespace wildkeep::authoring {

using namespace content;
using namespace document;

namespace {

Node json_tree(std::string_view json) {
    Result<Node> tree = parse_or_fail("tree.json", json);
    INFO((tree ? "" : tree.error().message));
    REQUIRE(tree);
    return std::move(*tree);
}

std::string tree_json(const Node& tree) {
    std::string text;
    JsonWriter json{text};
    write_json(json, tree);
    return text;
}

/// The new text, or "refused: " and the reason.
std::string rewritten(Format format, std::string_view text, std::string_view json) {
    const Result<std::string> result = rewrite_document(text, format, json_tree(json));
    return result ? *result : "refused: " + result.error().message;
}

/// With no choices, a clash gives its place.
std::string merged_json(std::string_view base, std::string_view ours, std::string_view theirs,
                        const std::vector<Choice>& choices = {}) {
    const std::array trees{json_tree(base), json_tree(ours), json_tree(theirs)};
    const Merged merged = merge_trees(&trees.at(0), &trees.at(1), &trees.at(2), choices);
    return merged.clashes.size() == choices.size() ? tree_json(*merged.tree)
                                                   : "conflict at " + describe(merged.clashes.at(0).pointer);
}

/// The one in RC_PARAMS, as for the other properties.
std::uint64_t seed_of_edits() {
    const char* given = std::getenv("RC_PARAMS");
    const char* seed = given != nullptr ? std::strstr(given, "seed=") : nullptr;
    return seed != nullptr ? std::strtoull(seed + std::strlen("seed="), nullptr, 10) : 1;
}

class RandomEditor {
public:
    explicit RandomEditor(std::uint64_t seed) : random_(Random::for_purpose(seed, "edits")) {}

    std::size_t pick(std::size_t count) { return random_.below(count); }

    /// False if it only added or moved something.
    bool edit(Node& root) {
        std::vector<Node*> holders;
        gather(root, holders);
        Node& holder = *holders[pick(holders.size())];
        std::vector<Node>& children = holder.children;
        const std::size_t kind = children.empty() ? 0 : pick(5);
        const auto somewhere = [&](std::size_t beyond) {
            return children.begin() + std::ptrdiff_t(pick(children.size() + beyond));
        };
        if (kind <= 1) {
            Node added = kind == 0 ? value(2) : *somewhere(0);
            added.key = holder.kind == Node::Kind::table ? fmt::format("{}{}", word(), ++keys_) : "";
            children.insert(somewhere(1), std::move(added));
        } else if (kind == 2) {
            children.erase(somewhere(0));
        } else if (kind == 3) {
            std::iter_swap(somewhere(0), somewhere(0));
        } else {
            Node& child = *somewhere(0);
            std::string key = child.key;
            child = value(pick(3));
            child.key = std::move(key);
        }
        return kind == 2 || kind == 4;
    }

private:
    static void gather(Node& node, std::vector<Node*>& holders) {
        if (node.kind == Node::Kind::table || node.kind == Node::Kind::list) {
            holders.push_back(&node);
        }
        for (Node& child : node.children) {
            gather(child, holders);
        }
    }

    std::string word() {
        constexpr std::array words{
            "plain",       "two words",  "",      " lead",     "a: b", "a #b", "#",   "- x",   "it's",  "say \"so\"",
            "back\\slash", "one\ntwo",   "end\n", " a\n  b\n", "true", "null", "~",   "12",    "1e3",   "[x]",
            "{y}",         "a, b",       "*star", "&and",      "!not", "%",    "@",   "tab\t", "\x01",  "größe",
            "\u0085",      "\U0001F332", "a.b",   "'''",       "|",    "? q",  "---", "a\n\n", "x\r\ny"};
        return words.at(pick(words.size()));
    }

    Node value(std::size_t depth) {
        const std::size_t kind = pick(depth == 0 ? 5 : 8);
        if (kind < 5) {
            return kind == 0   ? integer_node(std::int64_t(pick(2000)) - 1000)
                   : kind == 1 ? number_node(double(pick(1000)) / 8)
                   : kind == 2 ? boolean_node(pick(2) == 0)
                               : text_node(word());
        }
        Node holder = kind == 5 ? list_node() : table_node();
        for (std::size_t count = pick(4); count > 0; --count) {
            holder.children.push_back(value(depth - 1));
            holder.children.back().key = kind == 5 ? "" : fmt::format("{}{}", word(), ++keys_);
        }
        return holder;
    }

    Random random_;
    int keys_ = 0;
};

SourceFiles files_to_edit() {
    Diagnostics diagnostics;
    SourceFiles files = *read_world_files(test::source_dir() / "content", diagnostics);
    std::erase_if(files, [](const auto& file) {
        return !format_of(file.first) || file.second.empty() || file.second.size() > 6000;
    });
    files["blocks.yaml"] =
        "---\n# top\nlist:\n- id: a   # one\n  text: |\n    two\n    lines\n\n- id: b\n  long: runs\n    on here\n"
        "  inner:\n  - - 1\n    - 2\n  -\n    deep: 'q'\nfold: >-\n  a b\n  c\nempty:\nflow: [\n  1, # first\n  2\n  "
        "]\n"
        "packed: {a: 1, # why\n  b: [x, y], \"c\": z}\nlast: [] # none\n...\n";
    files["strewn.toml"] =
        "# top\n\nname = 'x' # why\na.b = 1\n  a.c.d = \"\"\"\nlong\n\"\"\"\nwhen = 1979-05-27\n[p.q]\nr = [ # open\n  "
        "1,\n  # two\n  2\n]\n"
        "[[l]]\nid = 1\n[l.sub]\nk = { m.n = true }\n[other]\n[[l]]\nid = 2\n[[l.inner]]\nz = [1, 2,]\n[[l.inner]]\n# "
        "end";
    files["commented.json"] =
        "// top\n{\n\t\"a\": [1, /* one */ 2],\n\t// about b\n\t\"b\": {\n\t\t\"c\": [\n\t\t\t{\"id\": \"x\"}, // x\n"
        "\t\t\t{\n\t\t\t\t\"id\": \"y\"\n\t\t\t}\n\t\t]\n\t},\n\t\"e\": {}\n}\n";
    return files;
}

/// How many lines a diff takes out and puts in.
std::pair<int, int> lines_changed(const std::string& before, const std::string& after) {
    const std::string diff = unified_diff("f", &before, &after);
    std::pair<int, int> counts{-1, -1};
    for (std::size_t at = 0; at < diff.size(); at = diff.find('\n', at) + 1) {
        counts.first += diff[at] == '-' ? 1 : 0;
        counts.second += diff[at] == '+' ? 1 : 0;
    }
    return counts;
}

/// Near enough: those that start with a space and a word.
int count_comments(std::string_view text) {
    int count = 0;
    for (std::size_t at = 0; at + 2 < text.size(); ++at) {
        const bool opens = std::string_view{"#/*"}.contains(text[at]) && text[at + 1] == ' ';
        count += opens && std::isalpha(static_cast<unsigned char>(text[at + 2])) != 0 ? 1 : 0;
    }
    return count;
}

void gather_numbers(Node& node, std::vector<Node*>& numbers) {
    if (node.kind == Node::Kind::integer || node.kind == Node::Kind::number) {
        numbers.push_back(&node);
    }
    for (Node& child : node.children) {
        gather_numbers(child, numbers);
    }
}

} // namespace

TEST_CASE("rewriting YAML changes only what differs") {
    const std::string_view text =
        "# A field.\nid: field   # short\nname: 'Old'\nspawns:\n  # The first.\n  - { id: a, x: 1.50 } # near\n"
        "  # The second.\n  - { id: b, x: 2 }\n";
    CHECK(
        rewritten(
            Format::yaml, text,
            R"({"name": "It's new", "id": "field", "spawns": [{"id": "a", "x": 1.5, "y": 3}, {"id": "b", "x": 2}, {"id": "c", "x": "no"}]})") ==
        "# A field.\nid: field   # short\nname: 'It''s new'\nspawns:\n  # The first.\n  - { id: a, x: 1.50, y: 3 } # "
        "near\n"
        "  # The second.\n  - { id: b, x: 2 }\n  - { id: c, x: \"no\" }\n");
    CHECK(rewritten(Format::yaml, text,
                    R"({"id": "field", "name": "Old", "spawns": [{"id": "b", "x": 2}, {"id": "a", "x": 1.5}]})") ==
          "# A field.\nid: field   # short\nname: 'Old'\nspawns:\n  # The second.\n  - { id: b, x: 2 }\n  # The "
          "first.\n  - { id: a, x: 1.50 } # near\n");
    CHECK(rewritten(Format::yaml, text, R"({"id": "field", "spawns": [{"id": "b", "x": 2}]})") ==
          "# A field.\nid: field   # short\nspawns:\n  # The first.\n  # The second.\n  - { id: b, x: 2 }\n");
    CHECK(rewritten(Format::yaml, "l:\n- id: a\n  x: 1\ntiles: |  # map\n   ..\n   ##\n",
                    R"({"l": [{"x": 1}, {"id": "b", "x": 2}], "tiles": "..\n#.\n"})") ==
          "l:\n- x: 1\n- id: b\n  x: 2\ntiles: |  # map\n   ..\n   #.\n");
    CHECK(rewritten(Format::yaml, "tiles:\n  - 0011\n  - 1111\n", R"({"tiles": ["0011", "1101"]})") ==
          "tiles:\n  - 0011\n  - \"1101\"\n");
}

TEST_CASE("rewriting TOML keeps each table in the form that it has") {
    const std::string_view text = "# Beasts.\n\n[[mobile]]\nid = \"rat\"\nspeed = 1.0 # slow\n\n# What it "
                                  "leaves.\n[mobile.drop_table]\ndrops = [\n  \"tail, 100\", # always\n]\n"
                                  "\n[[mobile]]\nid = 'bat'\nprops.wings = 2\n";
    CHECK(rewritten(
              Format::toml, text,
              R"({"mobile": [{"id": "rat", "speed": 2, "level": 3, "drop_table": {"drops": ["tail, 100", "gold, 5"]}},
        {"id": "cat", "tags": ["pet"]}, {"id": "bat", "props": {"wings": 2, "eyes": false}}]})") ==
          "# Beasts.\n\n[[mobile]]\nid = \"rat\"\nspeed = 2.0 # slow\nlevel = 3\n\n# What it "
          "leaves.\n[mobile.drop_table]\ndrops = [\n  \"tail, 100\", # always\n  \"gold, 5\",\n]\n"
          "\n[[mobile]]\nid = \"cat\"\ntags = [\"pet\"]\n\n[[mobile]]\nid = 'bat'\nprops.wings = 2\nprops.eyes = "
          "false\n");
    CHECK(rewritten(Format::toml, text, R"({"mobile": [{"id": "bat", "props": {"wings": 2}}]})") ==
          "# Beasts.\n\n[[mobile]]\nid = 'bat'\nprops.wings = 2\n");
    CHECK_THAT(rewritten(Format::toml, "a = [1]\n", R"({"a": [null]})"), test::mentions("TOML cannot hold a null"));
}

TEST_CASE("a TOML value that must take another form keeps its comments") {
    CHECK(rewritten(Format::toml, "spawn = [] # none yet\n", R"({"spawn": [{"id": "a"}]})") ==
          "# none yet\n\n[[spawn]]\nid = \"a\"\n");
    CHECK_THAT(
        rewritten(Format::toml, "[[l]]\nx = 1 # one\n\n# More.\n\n[[l]]\nx = 2\n", R"({"l": [{"x": 1}, {"x": 2}, 3]})"),
        test::mentions("# one\n") && test::mentions("# More.\n"));
}

TEST_CASE("an entry keeps its comments when it is both moved and renamed, or shares its id") {
    CHECK(rewritten(Format::yaml, "l:\n- { id: a, x: 1 }\n- { id: b, x: 2 } # two\n",
                    R"({"l": [{"id": "c", "x": 2}, {"id": "a", "x": 1}]})") ==
          "l:\n- { id: c, x: 2 } # two\n- { id: a, x: 1 }\n");
    CHECK(rewritten(Format::yaml, "l:\n- { id: a, x: 1 } # one\n- { id: a, x: 2 }\n",
                    R"({"l": [{"id": "a", "x": 2}, {"id": "a", "x": 1}]})") ==
          "l:\n- { id: a, x: 2 }\n- { id: a, x: 1 } # one\n");
}

TEST_CASE("a dotted key in an inline table stays dotted while it can") {
    const std::string_view text = "t = { w = 3, a.b = 1 }\n";
    CHECK(rewritten(Format::toml, text, R"({"t": {"w": 4, "a": {"b": 2}}})") == "t = { w = 4, a.b = 2 }\n");
    CHECK(rewritten(Format::toml, text, R"({"t": {"w": 3, "a": {"b": 1, "c": 2}}})") ==
          "t = { w = 3, a = { b = 1, c = 2 } }\n");
    CHECK(rewritten(Format::toml, "t = { a.b = 1, a.c = 2 }\n", R"({"t": {"a": {"b": 1, "c": 3}}})") ==
          "t = { a = { b = 1, c = 3 } }\n");
}

TEST_CASE("rewriting JSON keeps its comments and puts its commas right") {
    CHECK(rewritten(Format::json, "{\n    // why\n    \"a\": 1, // one\n    \"b\": [1,2] // two\n}",
                    R"({"a": 1, "b": [1, 2, 3], "c": {"d": true}})") ==
          "{\n    // why\n    \"a\": 1, // one\n    \"b\": [1,2,3], // two\n    \"c\": { \"d\": true }\n}");
}

TEST_CASE("a new file is written as a person would write it") {
    CHECK(
        rewritten(
            Format::yaml, "",
            R"({"id": "hut", "origin": {"x": 1, "y": 2}, "legend": {"#": "wall", "t": "table"}, "tiles": ["##", "tt"], "doors": [{"id": "d", "x": 1, "room_id": null}]})") ==
        "id: hut\norigin: { x: 1, y: 2 }\nlegend: { \"#\": wall, \"t\": table }\ntiles:\n  - \"##\"\n  - "
        "\"tt\"\ndoors:\n  - { id: d, x: 1 }\n");
    CHECK(rewritten(Format::toml, "", R"({"spawn": [{"id": "a", "areas": [{"x1": 1}]}, {"id": "b"}]})") ==
          "[[spawn]]\nid = \"a\"\nareas = [{ x1 = 1 }]\n\n[[spawn]]\nid = \"b\"\n");
}

TEST_CASE("a rewritten file is UTF-8, and keeps its CRLF") {
    using namespace std::string_view_literals;
    CHECK(rewritten(Format::yaml, "\xef\xbb\xbfx: 1\r\nw: 4", R"({"x": 1, "v": 0, "w": 5})") == "x: 1\r\nv: 0\r\nw: 5");
    CHECK(rewritten(Format::yaml, "\xff\xfex\0:\0 \0y\0\r\0\n\0"sv, "{\"x\": \"\U0001F332\"}") == "x: \U0001F332\r\n");
}

TEST_CASE("an edit near YAML's anchors keeps them, or is refused by name") {
    const std::string_view text = "x-base: &base { hits: 5, speed: 1 }\na:\n  <<: *base\n  id: a\nb: *base\n";
    CHECK(rewritten(
              Format::yaml, text,
              R"({"x-base": {"hits": 5, "speed": 1}, "a": {"id": "a", "hits": 9}, "b": {"hits": 5, "speed": 1}})") ==
          "x-base: &base { hits: 5, speed: 1 }\na:\n  <<: *base\n  id: a\n  hits: 9\n  speed: null\nb: *base\n");
    CHECK(
        rewritten(
            Format::yaml, text,
            R"({"x-base": {"hits": 6, "speed": 1}, "a": {"id": "a", "hits": 6, "speed": 1}, "b": {"hits": 6, "speed": 1}})") ==
        "x-base: &base { hits: 6, speed: 1 }\na:\n  <<: *base\n  id: a\nb: *base\n");
    CHECK_THAT(
        rewritten(
            Format::yaml, text,
            R"({"x-base": {"hits": 6, "speed": 1}, "a": {"id": "a", "hits": 5, "speed": 1}, "b": {"hits": 5, "speed": 1}})"),
        test::mentions("refused: it changes the anchor &base, which line 3 shares"));
    CHECK_THAT(rewritten(Format::yaml, text, R"({"b": {"hits": 5, "speed": 1}})"),
               test::mentions("refused: it would remove an anchor"));
    CHECK_THAT(rewritten(Format::yaml, "? a\n: 1\n", R"({"a": 2})"), test::mentions("refused: line 1"));
    CHECK_THAT(rewritten(Format::yaml, "a: 1\na: 2\n", R"({"a": 3})"), test::mentions("duplicate key"));
}

TEST_CASE("random edits of the sample world's files read back, and only removals lose comments") {
    RandomEditor editor{seed_of_edits()};
    for (const auto& [path, original] : files_to_edit()) {
        const bool is_odd = !path.contains('/');
        for (int round = 0; round < (is_odd ? 60 : 2); ++round) {
            std::string text = original;
            for (int step = 0; step < 3; ++step) {
                Node tree = *parse_or_fail(path, text);
                const bool shares = text.contains(": *") || text.contains("- *");
                // After several edits, two trees no longer say for sure which entry became which.
                bool removes = editor.edit(tree);
                for (std::size_t more = editor.pick(2) * (1 + editor.pick(2)); more > 0; --more) {
                    editor.edit(tree);
                    removes = true;
                }
                const Result<std::string> result = rewrite_document(text, *format_of(path), tree);
                if (!result && shares && result.error().message.contains("anchor")) {
                    continue;
                }
                INFO(path << "\n" << text << "\n" << tree_json(tree) << "\n" << (result ? "" : result.error().message));
                REQUIRE(result);
                REQUIRE(same_value(*parse_or_fail(path, *result), *parse_or_fail("wanted.json", tree_json(tree))));
                INFO(*result);
                REQUIRE((removes || count_comments(*result) >= count_comments(text)));
                text = *result;
            }
        }
    }
}

TEST_CASE("changing one number changes one line, and changing it back restores the file") {
    RandomEditor editor{seed_of_edits()};
    for (const auto& [path, original] : files_to_edit()) {
        const Node tree = *parse_or_fail(path, original);
        CHECK(rewrite_document(original, *format_of(path), json_tree(tree_json(tree))) == original);
        Node changed = tree;
        std::vector<Node*> numbers;
        gather_numbers(changed, numbers);
        if (numbers.empty() || original.contains(": *")) {
            continue;
        }
        Node& number = *numbers[editor.pick(numbers.size())];
        const bool is_whole = number.kind == Node::Kind::integer;
        number.integer += 7777;
        number.number += 7777;
        const std::string text = rewrite_document(original, *format_of(path), changed).value();
        INFO(path << "\n" << text);
        CHECK(lines_changed(original, text) == std::pair{1, 1});
        CHECK((!is_whole || rewrite_document(text, *format_of(path), tree) == original));
    }
}

TEST_CASE("a diff is in the unified form") {
    const std::string before = "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk";
    const std::string after = "a\nB\nc\nd\ne\nf\ng\nh\ni\nj\n";
    CHECK(unified_diff("f", &before, &after) == "--- a/f\n+++ b/f\n@@ -1,5 +1,5 @@\n a\n-b\n+B\n c\n d\n e\n"
                                                "@@ -8,4 +8,3 @@\n h\n i\n j\n-k\n\\ No newline at end of file\n");
    CHECK(unified_diff("f", nullptr, &after).starts_with("--- /dev/null\n+++ b/f\n@@ -0,0 +1,10 @@\n+a\n"));
}

TEST_CASE("a diff of two long files with nothing in common takes out one and puts in the other") {
    std::string before = "same\n";
    std::string after = before;
    for (int line = 0; line < 5000; ++line) {
        before += fmt::format("old {}\n", line);
        after += fmt::format("new {0}\nmore {0}\n", line);
    }
    CHECK(lines_changed(before + "end\n", after + "end\n") == std::pair{5000, 10'000});
    CHECK(lines_changed(after + "end\n", before + "end\n") == std::pair{10'000, 5000});
}

TEST_CASE("a choice settles one clash, and leaves the rest of both edits") {
    using enum Choice;
    const auto added = [](Choice choice) {
        return merged_json("{}", R"({"l": [{"id": "a", "x": 1}]})", R"({"l": [{"id": "a", "x": 2}]})", {choice});
    };
    CHECK(added(yours) == R"({"l":[{"id":"a","x":1}]})");
    CHECK(added(theirs) == R"({"l":[{"id":"a","x":2}]})");
    CHECK(added(both) == R"({"l":[{"id":"a","x":2},{"id":"a-b","x":1}]})");

    const auto changed_and_deleted = [](Choice choice) {
        return merged_json(R"({"l": [{"id": "a"}, {"id": "b"}]})", R"({"l": [{"id": "a", "x": 1}, {"id": "b"}]})",
                           R"({"l": [{"id": "b"}]})", {choice});
    };
    CHECK(changed_and_deleted(yours) == R"({"l":[{"id":"b"},{"id":"a","x":1}]})");
    CHECK(changed_and_deleted(theirs) == R"({"l":[{"id":"b"}]})");

    CHECK(merged_json(R"({"tiles": "...\n...\n"})", R"({"tiles": "ab.\na..\n"})", R"({"tiles": ".cd\nb.c\n"})",
                      {theirs, yours}) == R"({"tiles":"acd\na.c\n"})");
}

TEST_CASE("two paintings merge even if each gave one letter to another terrain") {
    CHECK(merged_json(R"({"legend": {".": "grass"}, "tiles": ["..."]})",
                      R"({"legend": {".": "grass", "m": "mud"}, "tiles": ["m.."]})",
                      R"({"legend": {".": "grass", "m": "moss"}, "tiles": ["..m"]})") ==
          R"({"legend":{".":"grass","a":"mud","m":"moss"},"tiles":["a.m"]})");
}

TEST_CASE("edits of different parts of a list with no ids merge") {
    CHECK(merged_json(R"({"l": [1, 2, 3]})", R"({"l": [1, 2, 3, 4]})", R"({"l": [2, 3]})") == R"({"l":[2,3,4]})");
    CHECK(merged_json(R"({"l": [1]})", R"({"l": [1, 2]})", R"({"l": [1, 3]})") == R"({"l":[1,3,2]})");
}

TEST_CASE("a merge never moves an edit to another entry") {
    const std::string_view key = R"({"l": [{"id": "key", "n": 1, "x": 1}]})";
    const std::string_view bread = R"({"l": [{"id": "bread", "n": 1, "x": 1}]})";
    CHECK(merged_json(key, R"({"l": [{"id": "key", "n": 7, "x": 1}]})", bread) == "conflict at l[0]");
    CHECK(merged_json(key, R"({"l": [{"id": "pie", "n": 1, "x": 1}]})", bread) ==
          R"({"l":[{"id":"bread","n":1,"x":1},{"id":"pie","n":1,"x":1}]})");
    CHECK(merged_json(key, bread, R"({"l": [{"id": "key", "n": 1, "x": 1}, {"id": "bread"}]})") == "conflict at l[0]");
    CHECK(merged_json(key, bread, R"({"l": []})") == R"({"l":[{"id":"bread","n":1,"x":1}]})");
    CHECK(merged_json(key, "{}", R"({"l": [{"id": "key", "n": 1, "x": 1}, {"id": "pie"}]})") ==
          R"({"l":[{"id":"pie"}]})");

    const std::string_view no_ids = R"({"l": [{"i": "a"}, {"i": "b"}, {"i": "c"}]})";
    const std::string_view first_edited = R"({"l": [{"i": "a", "q": 5}, {"i": "b"}, {"i": "c"}]})";
    CHECK(merged_json(no_ids, R"({"l": [{"i": "b", "w": 2}, {"i": "c"}, {"i": "d"}]})", first_edited) ==
          "conflict at l");
    CHECK(merged_json(no_ids, R"({"l": [{"i": "a", "w": 2}, {"i": "b"}]})", first_edited) ==
          R"({"l":[{"i":"a","w":2,"q":5},{"i":"b"}]})");
    CHECK(merged_json(R"({"l": [1]})", R"({"l": [2, 3]})", R"({"l": [4, 5]})") == "conflict at l");
}

TEST_CASE("whatever two people do to entries with ids, a merge keeps each edit with its entry or reports a clash") {
    using Entries = std::vector<std::pair<std::uint64_t, std::uint64_t>>;
    Random random = Random::for_purpose(seed_of_edits(), "merges");
    const auto tree_of = [](const Entries& entries) {
        Node list = list_node();
        for (const auto& [id, value] : entries) {
            list.children.push_back(table_node({{"id", text_node(std::to_string(id))},
                                                {"x", integer_node(1)},
                                                {"value", text_node(std::to_string(value))}}));
        }
        return table_node({{"l", list}});
    };
    const auto value_in = [](const Node& tree, std::uint64_t id) {
        const auto entries = children_of(tree, "l");
        const auto has_id = [&](const Node& entry) { return text_of(entry, "id") == std::to_string(id); };
        REQUIRE(std::ranges::count_if(entries, has_id) <= 1);
        const auto found = std::ranges::find_if(entries, has_id);
        return found != entries.end() ? text_of(*found, "value") : "";
    };
    constexpr std::uint64_t ids = 5;
    const auto any_list = [&] {
        Entries entries;
        for (std::uint64_t id = 0; id < ids; ++id) {
            if (random.below(4) > 0) {
                entries.emplace(entries.begin() + std::ptrdiff_t(random.below(entries.size() + 1)), id,
                                random.below(2));
            }
        }
        return tree_of(entries);
    };
    for (int round = 0; round < 500; ++round) {
        const std::array trees{any_list(), any_list(), any_list()};
        const Merged merged = merge_trees(&trees.at(0), &trees.at(1), &trees.at(2));
        for (std::uint64_t id = 0; id < ids; ++id) {
            const std::string_view base = value_in(trees[0], id);
            const std::string_view yours = value_in(trees[1], id);
            const std::string_view theirs = value_in(trees[2], id);
            CAPTURE(tree_json(trees[0]), tree_json(trees[1]), tree_json(trees[2]), id);
            REQUIRE(value_in(*merged.tree, id) == (yours != base ? yours : theirs));
            const auto is_about_it = [&](const Clash& clash) {
                return clash.trail.size() > 1 && std::get<std::string>(clash.trail[1]) == std::to_string(id);
            };
            REQUIRE(std::ranges::any_of(merged.clashes, is_about_it) ==
                    (yours != base && theirs != base && yours != theirs));
        }
    }
}

TEST_CASE("painting merges with a change of width, and with tiles written the other way") {
    const std::string_view base = R"({"tiles": ["...", "..."]})";
    const std::string_view painted = R"({"tiles": ["...", ".T."]})";
    CHECK(merged_json(base, R"({"tiles": ["....", "...."]})", painted) == R"({"tiles":["....",".T.."]})");
    CHECK(merged_json(base, painted, R"({"tiles": ["..", ".."]})") == R"({"tiles":["..",".T"]})");
    CHECK(merged_json(base, painted, R"({"tiles": [".", "."]})") == "conflict at tiles[1]");
    CHECK(merged_json(base, painted, R"({"tiles": "R..\n...\n"})") == R"({"tiles":"R..\n.T.\n"})");
}

TEST_CASE("two edits merge unless they touch") {
    const std::string_view base =
        R"({"l": [{"id": "a", "x": 1, "y": 1}, {"id": "b", "x": 2}], "tiles": ["...", "..."]})";
    CHECK(merged_json(
              base,
              R"({"l": [{"id": "a", "x": 5, "y": 1}, {"id": "b", "x": 2}, {"id": "c"}], "tiles": ["#..", "..."]})",
              R"({"l": [{"id": "d"}, {"id": "a", "x": 1, "y": 6}], "tiles": ["..é", "..."], "name": "n"})") ==
          R"({"l":[{"id":"d"},{"id":"a","x":5,"y":6},{"id":"c"}],"tiles":["#.é","..."],"name":"n"})");
    CHECK(merged_json(base, R"({"l": [{"id": "a", "x": 5, "y": 1}]})", R"({"l": [{"id": "a", "x": 6, "y": 1}]})") ==
          "conflict at l[0].x");
    CHECK(merged_json(base, R"({"l": [{"id": "b", "x": 3}]})", R"({"l": []})") == "conflict at l[0]");
    CHECK(merged_json("{}", R"({"l": [{"id": "n", "x": 3}]})", R"({"l": [{"id": "n", "x": 4}]})") ==
          "conflict at l[0]");
    CHECK(merged_json(base, R"({"tiles": ["#..", "..."]})", R"({"tiles": ["~..", "..."]})") == "conflict at tiles[0]");
    CHECK(merged_json(base, R"({"tiles": ["#..", "..."]})", R"({"tiles": ["...", "...", "..."]})") ==
          "conflict at tiles");
}

TEST_CASE("a diagnostic is pinned to the value that it is about") {
    const Node yaml = *parse_or_fail(
        "f.yaml",
        "id: s\nspawns:\n  - { id: a, item: x }\n  - { id: b, item: y }\ndoors: [{ id: d }, { id: e, key: k }]\n");
    const auto pinned = [](const Node& tree, int line, const std::string& message) {
        const Pin pin = pin_diagnostic(tree, {.line = line, .message = message});
        return describe(pin.pointer) + " of " + pin.object;
    };
    CHECK(pinned(yaml, 4, R"(unknown item "y"; did you mean "b"?)") == "spawns[1].item of b");
    CHECK(pinned(yaml, 3, "the spawn is in a wall") == "spawns[0] of a");
    CHECK(pinned(yaml, 5, R"("key" must be an item)") == "doors[1].key of e");
    const Node toml = *parse_or_fail("f.toml", "[[spawn]]\nid = 'a'\n[[spawn]]\nid = 'b'\nmax = -1\n");
    CHECK(pinned(toml, 1, "something is missing") == "spawn[0] of a");
    CHECK(pinned(toml, 5, R"("max" must be at least 1)") == "spawn[1].max of b");
}

} // namespace wildkeep::authoring
