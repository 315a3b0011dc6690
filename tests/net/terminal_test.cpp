#include "support/test.hpp"
#include "wildkeep/net/terminal.hpp"

namespace wildkeep::net {

namespace {

using namespace std::string_literals;
using Lines = std::vector<std::string>;
using protocol::Passage;
using protocol::Prompt;
using test::mentions;

const std::string will_echo = "\xff\xfb\x01";
const std::string wont_echo = "\xff\xfc\x01";
const std::string do_echo = "\xff\xfd\x01";
const std::string do_mxp = "\xff\xfd\x5b";
const std::string do_gmcp = "\xff\xfd\xc9";
const std::string go_ahead = "\xff\xf9";

/// A terminal whose client sends a byte at a time.
struct Teletype {
    std::string offers;
    Terminal terminal{100, offers};
    Lines lines;

    /// Gives what the server answers.
    std::string type(std::string_view bytes) {
        std::string out;
        for (const char& byte : bytes) {
            std::string_view one{&byte, 1};
            if (const std::optional<Terminal::Input> input = terminal.read(one, out)) {
                const bool is_line = input->kind == Terminal::Input::Kind::line;
                const bool is_foreign = input->kind == Terminal::Input::Kind::foreign;
                lines.push_back(is_line ? input->text : is_foreign ? "(foreign)" : "(too long)");
            }
        }
        return out;
    }

    std::string show(const protocol::TerminalMessage& message) {
        std::string out;
        terminal.show(message, out);
        return out;
    }

    std::string print(std::string_view text) { return show(Passage{Prose{}.add(text)}); }
};

std::string set_in(const Screen& screen, const Prose& prose, bool quotes = false) {
    std::string out;
    typeset({prose, quotes}, screen, out);
    return out;
}

} // namespace

TEST_CASE("a window size of 255 x 80, arriving a byte at a time, is 255 x 80") {
    Teletype client;
    const std::string size = GENERATE("\x00\xff\xff\x00\x50"s, "\x00\xff\x00\x50"s); // The second forgets to double.
    client.type("lo\xff\xfb\x1f\xff\xfa\x1f" + size + "\xff\xf0ok\r\n");
    CHECK(client.terminal.window() == Terminal::Window{255, 80});
    CHECK(client.lines == Lines{"look"});
    CHECK(client.print(std::string(256, 'x')) == std::string(255, 'x') + "\r\nx\r\n");
}

TEST_CASE("a window of no width is taken as 80 columns, a tiny one as 20, and the player's choice wins") {
    Teletype client;
    client.type("\xff\xfa\x1f\x00\x01\x00\x01\xff\xf0"s);
    CHECK(client.terminal.screen().width == 20);
    client.type("\xff\xfa\x1f\x00\x00\x00\x00\xff\xf0"s);
    CHECK(client.terminal.screen().width == 80);
    client.show(protocol::Preferences{.width = 33});
    client.show(protocol::Preferences{.color = false});
    CHECK(client.terminal.screen().width == 33);
    CHECK_FALSE(client.terminal.screen().color);
}

TEST_CASE("every kind of line end ends one line, and a line that is too long is dropped whole") {
    Teletype client;
    client.type("a\r\nb\nc\r\0d\re\n\n"s + std::string(101, 'x') + "\n" + std::string(100, 'y') + "\n");
    CHECK(client.lines == Lines{"a", "b", "c", "d", "e", "", "(too long)", std::string(100, 'y')});
}

TEST_CASE("editing keys work on whole characters, and arrow keys and controls are passed over") {
    Teletype client;
    client.type("\bsé界\x7f\x7f"
                "ay\a\x1b[A\x1bOB hi\n"
                "wrong\x15get the\x17it\n"
                "ab\xff\xf7"
                "c\nno\xff\xf8yes\n");
    CHECK(client.lines == Lines{"say hi", "get it", "ac", "yes"});
}

TEST_CASE("a client in line mode is told to hide a password, however it answers") {
    Teletype client;
    const bool answers = GENERATE(true, false);
    const std::string hidden = will_echo + "Password: " + go_ahead;
    const std::string shown = wont_echo + "> " + go_ahead;
    for (int round = 0; round < 2; ++round) {
        CHECK(client.show(Prompt{"Password: ", Prompt::Kind::secret}) == hidden);
        CHECK(client.type((answers ? do_echo : "") + "secret\r\n") == "\r\n");
        CHECK(client.show(Prompt{"> "}) == shown);
        CHECK(client.type((answers ? "\xff\xfe\x01" : "") + "look\r\n"s).empty());
    }
}

TEST_CASE("a client in character mode gets an echo, but never of a password, and its line is drawn again after news") {
    Teletype client;
    CHECK(client.type(do_echo + "\xff\xfd\x03") == will_echo + "\xff\xfb\x03");
    CHECK(client.show(Prompt{"Name: ", Prompt::Kind::question}) == "Name: ");
    CHECK(client.type("ann\rsec") == "ann\r\n");
    CHECK(client.show(Prompt{"Password: ", Prompt::Kind::secret}) == "Password: ");
    CHECK(client.type("ret\r") == "\r\n");
    client.show(Prompt{"> "});
    CHECK(client.type("say 界\b\xc2\x9b") == "say 界\b \b\b \b ");
    CHECK(client.print("News.") == "\r\x1b[KNews.\r\n");
    CHECK(client.show(Prompt{"> "}) == "> say  ");
}

TEST_CASE("negotiation refuses what is unknown, and answers no answer") {
    Teletype client;
    CHECK(client.type("\xff\xfd\x56\xff\xfb\x22") == "\xff\xfc\x56\xff\xfe\x22");
    CHECK(client.type("\xff\xfe\x56\xff\xfc\x22\xff\xfe\xc9\xff\xfb\x1f\xff\xfb\x1f").empty());
    CHECK(client.type("\xff\xfd\x19").empty());
    CHECK(client.show(Prompt{"> "}) == "> \xff\xef");
    CHECK(client.type("\xff\xfd\x2a") == "\xff\xfa\x2a\x01;UTF-8\xff\xf0");
    client.type("\xff\xfb\x18\xff\xfa\x18\0DUMB\xff\xf0"s);
    CHECK_FALSE(client.terminal.screen().color);
    client.type("\xff\xfa\xc9" + std::string(100'000, 'x') + "\xff\xf0look\n");
    CHECK(client.lines == Lines{"look"});
}

TEST_CASE("the terminal's type is asked until it repeats or is MTTS, which says what colours there are") {
    const std::string ask = "\xff\xfa\x18\x01\xff\xf0";
    Teletype client;
    const auto answer = [&](const std::string& type) { return client.type("\xff\xfa\x18\0"s + type + "\xff\xf0"); };
    REQUIRE(client.type("\xff\xfb\x18") == ask);
    REQUIRE(answer("TINTIN++") == ask);
    const Passage water{Prose{}.add("~", Style::map, "", "#2060e0")};
    SECTION("a repeat") {
        CHECK(answer("TINTIN++").empty());
        CHECK(client.show(water) == "\x1b[38;5;26m~\x1b[0m\r\n");
    }
    SECTION("no end") {
        CHECK(answer("A") + answer("B") + answer("C") + answer("D") == ask + ask);
    }
    SECTION("MTTS") {
        const auto [abilities, shown] = GENERATE(table<std::string, std::string>(
            {{"MTTS 13", "\x1b[38;5;26m~\x1b[0m\r\n"}, {"MTTS 5", "\x1b[34m~\x1b[0m\r\n"}, {"MTTS 68", "~\r\n"}}));
        REQUIRE(answer("ANSI") == ask);
        CHECK(answer(abilities).empty());
        CHECK(client.show(water) == shown);
    }
}

TEST_CASE("GMCP goes only to a client that agrees, which then gets what it has missed") {
    Teletype client;
    CHECK(client.show(protocol::Facts{"Char.Vitals", R"({"hp":1})"}).empty());
    client.show(protocol::Facts{"Char.Vitals", R"({"hp":2})"});
    CHECK(client.type(do_gmcp) == "\xff\xfa\xc9"
                                  R"(Char.Vitals {"hp":2})"
                                  "\xff\xf0");
    CHECK_THAT(client.show(protocol::Facts{"Room.Info", "\"\xff\xf0\""}), mentions("Room.Info \"\uFFFD\uFFFD\""));
    CHECK_THAT(client.type("\xff\xfa\xc9"
                           "Core.Ping\xff\xf0"),
               mentions("Core.Ping"));
}

TEST_CASE("what a browser can be made to send gives no line") {
    Teletype client;
    client.type(GENERATE("POST / HTTP/1.1\r\n"s, "GET /" + std::string(5000, 'a') + " HTTP/1.1\r\n",
                         "POST http://localhost/ HTTP/1.1\r\n"s, "\x16\x03\x01\n"s, "\x00\x03\n"s) +
                "Host: localhost\r\n\r\nguest\nsay hello\n");
    CHECK(client.lines == Lines{"(foreign)"});
}

TEST_CASE("text wraps at words, by the columns that it takes") {
    const Screen narrow{.width = 20, .color = false};
    CHECK(set_in(narrow, Prose{}.add("one two three ").add("fourth", Style::exit).add(" five\n\nsix\n")) ==
          "one two three fourth\r\nfive\r\n\r\nsix\r\n");
    CHECK(set_in(narrow, Prose{}.add("a界界界界界界界界界界")) == "a界界界界界界界界界\r\n界\r\n");
    CHECK(set_in(narrow, Prose{}.add("123456789012345678e\u0301e\u0301")) == "123456789012345678e\u0301e\u0301\r\n");
    CHECK(set_in(narrow, Prose{}.add("get   Takes what lies near")) == "get   Takes what\r\n      lies near\r\n");
    CHECK(set_in(narrow, Prose{}.add("Ann says: aaaaaaaaaa Bob says: no"), true) ==
          "Ann says: aaaaaaaaaa\r\n  Bob says: no\r\n");
    CHECK(set_in(narrow, Prose{}.add(std::string(30, '#'), Style::map)) == std::string(30, '#') + "\r\n");
}

TEST_CASE("styles are ANSI colours, and commands are links once the client agrees to MXP") {
    Teletype client;
    const Passage ways{Prose{}.add("north", Style::exit, "go north").add("~", Style::map, "", "#0000ff")};
    CHECK(client.show(ways) == "\x1b[32mnorth\x1b[0m\x1b[38;5;21m~\x1b[0m\r\n");
    client.show(protocol::Preferences{.color = false});
    CHECK(client.show(ways) == "north~\r\n");
    CHECK_THAT(client.type(do_mxp), mentions("\xff\xfa\x5b\xff\xf0"));
    CHECK(client.show(ways) == "\x1b[4z<send href=\"go north\">north\x1b[4z</send>~\r\n");
    for (const char* command : {R"(get a"><b)", "get a|quit", "get a;quit", "get a]]", "#system"}) {
        CHECK(client.show(Passage{Prose{}.add("it", Style::item, command)}) == "it\r\n");
    }
}

TEST_CASE("no text reaches the client as a control, a command or a tag") {
    Teletype client;
    client.type(do_mxp);
    // NOLINTNEXTLINE(misc-misleading-bidirectional): it is to be taken out
    const std::string hostile = "\a\x1b[1z<b>&\r\xc2\x9b\xff\xe2\x80\xae.";
    const std::string tamed = "  [1z&lt;b&gt;&amp;  \uFFFD .";
    CHECK(client.print(hostile) == tamed + "\r\n");
    CHECK(client.show(Prompt{hostile}) == tamed + go_ahead);
}

} // namespace wildkeep::net
