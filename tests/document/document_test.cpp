#include "support/diagnostics.hpp"
#include "support/test.hpp"
#include "wildkeep/document/reader.hpp"
#include "wildkeep/document/text_file.hpp"

namespace wildkeep::document {
namespace {

using namespace std::string_literals;
using test::Mistake;

Node parsed(const std::string& name, std::string_view bytes) {
    Diagnostics diagnostics;
    std::optional<Node> root = parse_document(bytes, Report{name, diagnostics});
    INFO(describe_all(diagnostics));
    REQUIRE(diagnostics.empty());
    return std::move(*root);
}

void check_refused(const std::string& name, const std::vector<Mistake>& mistakes) {
    for (const Mistake& mistake : mistakes) {
        INFO(mistake.text.substr(0, 200));
        Diagnostics diagnostics;
        parse_document(mistake.text, Report{name, diagnostics});
        test::check_only(diagnostics, fmt::format("{}:{}: error", name, mistake.line), mistake.part);
    }
}

/// Every key, line and value of a tree.
std::string outline(const Node& node) {
    std::string text = fmt::format("{}@{}={}", node.key, node.line, node.text);
    for (const Node& child : node.children) {
        text += fmt::format("({})", outline(child));
    }
    return text;
}

std::string repeated(std::string_view part, std::size_t times) {
    std::string text;
    for (std::size_t count = 0; count < times; ++count) {
        text += part;
    }
    return text;
}

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
    }
    return bytes;
}

TEST_CASE("The three formats give one tree, with real lines") {
    const std::string expected = "@1=(name@1=Zoë)(size@2=3)(list@3=(@4=true)(@5=1.5))";
    CHECK(outline(parsed("a.toml", "name = 'Zoë'\nsize = 3\nlist = [\n true,\n 1.5]")) == expected);
    CHECK(outline(parsed("a.YML", "name: Zoë\nsize: 3\nlist:\n - true\n - 1.5")) == expected);
    CHECK(outline(parsed("a.json", "{\"name\": \"Zoë\",\n\"size\": 3\n,\"list\": [\ntrue, // note\n1.5\n]}")) ==
          expected);
}

TEST_CASE("Every common encoding and line ending gives the same tree") {
    const std::string expected = outline(parsed("a.yaml", "name: Zoë 🐀\nsize: 3\n"));
    const std::vector<std::string> variants{
        "\xef\xbb\xbfname: Zoë 🐀\r\nsize: 3\r\n",
        "name: Zoë 🐀\rsize: 3\r",
        "name: Zoë 🐀\nsize: 3",
        utf16(u"\ufeffname: Zoë 🐀\r\nsize: 3", false),
        utf16(u"\ufeffname: Zoë 🐀\nsize: 3\n", true),

    };
    for (const std::string& bytes : variants) {
        CHECK(outline(parsed("a.yaml", bytes)) == expected);
    }
}

TEST_CASE("Bytes that are not text are refused with the cause") {
    check_refused("a.toml", {{"a = 1\r\nname = 'Zo\xeb'", 2, "is not UTF-8; the file may be in another encoding"},
                             {"a = 1\nb = '\0'"s, 2, "control character 0x00"},
                             {utf16(u"a = 1\n", false), 1, "UTF-16 with no byte order mark"},
                             {"a = 1\n\x1a", 2, "control character 0x1A"},
                             {utf16(u"\ufeffa = 1\n", false) + "b", 2, "is not UTF-16LE"},
                             {std::string(max_file_size + 1, ' '), 1, "limit of 16 MiB"}});
    check_refused("a.ini", {{"a = 1", 1, "must end in .toml"}});
}

TEST_CASE("A file with no values is an empty table") {
    for (const auto& [name, text] : {std::pair{"a.yaml", "# note\n"}, {"a.toml", ""}, {"a.json", " \n"}}) {
        CHECK(parsed(name, text).kind == Node::Kind::table);
    }
}

TEST_CASE("YAML scalars follow version 1.2 and keep their spelling") {
    const Node root = parsed("a.yaml", "---\na: 010\nb: no\ny: 0x1F\nd: '5'\n~: 1e3\nf: nan\n---\n");
    CHECK(root.find("a")->integer == 10);
    CHECK(root.find("a")->text == "010");
    CHECK(root.find("b")->kind == Node::Kind::string);
    CHECK(root.find("y")->integer == 31);
    CHECK(root.find("d")->kind == Node::Kind::string);
    CHECK(root.find("~")->number == 1000);
    CHECK(root.find("f")->kind == Node::Kind::string);
}

TEST_CASE("A merge key brings what the table lacks, and earlier sources win") {
    const Node root = parsed("a.yaml", "a: &a {x: 1, y: 1}\nb: &b {<<: *a, y: 2, z: 2}\nc:\n  x: 3\n  <<: [*b, *a]\n");
    CHECK(outline(*root.find("c")) == "c@3=(x@4=3)(y@2=2)(z@2=2)");
}

TEST_CASE("A quoted YAML string may still span lines") {
    CHECK(parsed("a.yaml", "a: \"one\n  two\"\nb: 'it''s'\n").find("a")->text == "one two");
}

TEST_CASE("Every escape in YAML gives UTF-8") {
    const Node root = parsed("a.yaml", R"("a\_b": ["à\_…\N", "\xa0\xe9\L\U0001F600", '\_'])");
    REQUIRE(root.find("a\u00a0b") != nullptr);
    const std::vector<Node>& texts = root.find("a\u00a0b")->children;
    CHECK(texts.at(0).text == "à\u00a0…\xc2\x85");
    CHECK(texts.at(1).text == "\u00a0é\u2028\U0001F600");
    CHECK(texts.at(2).text == "\\_");
}

TEST_CASE("Punctuation that breaks YAML comes with advice on quoting it") {
    check_refused("a.yaml", {{"a: 1\nb: { name: Who goes there? }\n", 2, "text with a ? needs quotes"},
                             {"a: [Sword [old]]\n", 1, "one of : # [ ] { } needs quotes"},
                             {"a: { name: Note: this }\n", 1, "one of : # [ ] { } needs quotes"},
                             {"a: 1\nb: Note: this\n", 2, "text with a colon needs quotes"},
                             {"a: [Old] sword\n", 1, "quotes round all of it"},
                             {"a: @home\n", 1, "such as @ or %, needs quotes"},
                             {"a: *sigh*\n", 1, "starts with * needs quotes"},
                             {R"(a: "C:\dir")", 1, "write a backslash twice"},
                             {R"(a: "\ud83d\ude00")", 1, "write the character itself"}});
}

TEST_CASE("YAML that would be misread is refused") {
    check_refused("a.yaml", {{"a: 1\nb: 2\na: 3\n", 3, "duplicate key \"a\"; it is also on line 1"},
                             {"a: 1\nb: \"open\nc: 2\n", 2, "never closed"},
                             {"a: 1\nb: 'open", 2, "never closed"},
                             {"a: \"open\nb: 2\nc: \"word\"\n", 1, "never closed"},
                             {"a:\n  - \"....\n  - \"#..#\"\n", 2, "never closed"},
                             {"a:\n  - {b: \"x, c: 1}\n  - {b: \"y\", c: 1}\n", 2, "never closed"},
                             {"a: 1\n---\nb: 2\n", 3, "second document"},
                             {"a:\n  - !gems\n", 2, "put it in quotes"},
                             {"a:\u00a01\nb: 2\n", 2, "no-break space"},
                             {"a:\n\tb: 1\n", 2, "spaces, not tabs"},
                             {"a: {<<: 3}\n", 1, "merge key"},
                             {"a: 1\nb: { text: Why? Because., c: 1 }\n", 2, "text with a ? needs quotes"},
                             {"? [a]\n: 1\n", 1, "key must be plain text"},
                             {"a: &a [1, *a]\n", 1, "loop"}});
}

TEST_CASE("Aliases may not expand without limit") {
    std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
    for (int depth = 1; depth < 9; ++depth) {
        bomb += fmt::format("a{0}: &a{0} [{1}x]\n", depth, repeated(fmt::format("*a{}, ", depth - 1), 10));
    }
    std::string tower = "a0: &a0 [x]\n";
    for (int depth = 1; depth < 100; ++depth) {
        tower += fmt::format("a{0}: &a{0} [*a{1}]\n", depth, depth - 1);
    }
    const std::string wide = fmt::format("a: &a {}\nb: [{}]", repeated("x", 100'000), repeated("*a, ", 200));
    check_refused("a.yaml", {{bomb, 6, "aliases expand"}, {tower, 64, "nested deeper"}, {wide, 2, "aliases expand"}});
}

TEST_CASE("Deep nesting is refused by name in every format") {
    const std::string brackets = repeated("[", 100'000);
    const std::string dotted = repeated("a.", 100'000);
    const std::string limit = "deeper than the limit of 64";
    check_refused("a.yaml", {{"a: " + brackets, 1, limit}, {repeated("- ", 1000) + "x", 1, limit}});
    check_refused("a.json", {{brackets, 1, limit}});
    check_refused("a.toml", {{"a = " + brackets, 1, limit},
                             {"x = 1\n" + dotted + "a = 1", 2, limit},
                             {"[" + dotted + "a]", 1, limit},
                             {"x = {" + repeated("'a' . ", 100'000) + "a = 1}", 1, limit}});
    CHECK(parsed("a.toml", fmt::format("a = '{0}' # {0}\nb = [{1}]", dotted, repeated("1.5, ", 99))).children.size() ==
          2);
}

TEST_CASE("A TOML file with too much in it is refused before it is parsed") {
    check_refused("a.toml", {{"a = [" + repeated("1,", max_values + 1), 1, "limit of 1000000 values"},
                             {repeated("[[a]]\nb.c = 1\n", 50'001), 100'001, "table headers and dotted keys"}});
}

TEST_CASE("Syntax errors in TOML and JSON name the line and the likely cause") {
    check_refused("a.toml", {{"a = 1\na = 2", 2, "redefine"},
                             {"a = 1\nb = 1,5", 2, "decimal point"},
                             {"a = 'open\nb = 'x'", 1, "never closed"},
                             {"a = 1\nb = “x”", 2, "straight quotes"},
                             {"a = 1\n[\nb = 2", 2, "table's name"},
                             {"a = 1\n<<<<<<< ours\n", 2, "merge conflict"}});
    check_refused("a.json", {{"{\n\"a\": 1,\n\"a\": 2}", 3, "duplicate key"},
                             {"{\n\"a\": 1,5\n}", 2, "decimal point"},
                             {"{\n\"a\": NaN}", 2, "invalid JSON"},
                             {"{\"a\": 1}\n{}", 2, "invalid JSON"}});
}

Diagnostics read_settings(const std::string& text) {
    Diagnostics diagnostics;
    const Report report{"a.yaml", diagnostics};
    const Node root = parsed("a.yaml", text);
    Fields fields{Value{root, report}};
    std::ignore = fields.require("width").integer(1, 9);
    std::ignore = fields["ratio"].number(0, 1);
    std::ignore = fields["open"].flag();
    std::ignore = fields["mode"].choice({"land", "water"});
    fields.finish();
    return diagnostics;
}

TEST_CASE("A reader reports each mistake once") {
    const std::vector<Mistake> mistakes{
        {"open: true\n", 1, "missing \"width\""},
        {"open: true\nwidht: 3", 2, "unknown key \"widht\"; did you mean \"width\"?"},
        {"width: 3\nzzz: 1", 2, "the keys here are width, ratio, open, mode"},
        {"width: 2.5", 1, "whole number from 1 to 9, not 2.5"},
        {"width: 10", 1, "from 1 to 9, not 10"},
        {"width: '3'", 1, "without quotes"},
        {"width: 3\nratio: .nan", 2, "not .nan"},
        {"width: 3\nratio: -.inf", 2, "not -.inf"},
        {"width: 3\nratio: 0,5", 2, "decimal point"},
        {"{width: 3, ratio: 0,5}", 1, "decimal point"},
        {"width: 3\nopen: maybe", 2, "true or false"},
        {"width: 3\nmode: watr", 2, "did you mean \"water\"?"},
        {"width\u200b: 3\nwidth: 3", 1, "width<zero-width space>"},
        {"- width", 1, "the file must be a table"},
    };
    for (const Mistake& mistake : mistakes) {
        test::check_only(read_settings(mistake.text), fmt::format("a.yaml:{}: error", mistake.line), mistake.part);
    }
}

TEST_CASE("A reader takes 1 for 1.0, 1.0 for 1, and a whole number as an id") {
    Diagnostics diagnostics;
    const Report report{"a.toml", diagnostics};
    const Node root = parsed("a.toml", "whole = 4\nreal = 4.0\nword = 'no'");
    const Value table{root, report};
    CHECK(table.peek("whole").number(0, 9) == 4.0);
    CHECK(table.peek("real").integer(0, 9) == 4);
    CHECK(table.peek("whole").id() == "4");
    CHECK(table.peek("real").id() == "4");
    CHECK(table.peek("word").flag() == false);
    CHECK(diagnostics.empty());
}

TEST_CASE("A diagnostic cannot steer a terminal") {
    CHECK(describe({.file = "a\x1b[2J.toml", .line = 3, .message = "x\ny"}) == "a [2J.toml:3: error: x y");
}

} // namespace
} // namespace wildkeep::document
