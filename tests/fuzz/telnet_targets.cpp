// What comes from a telnet client, and what goes back to it.
#include "fuzz/targets.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/net/terminal.hpp"

#include <algorithm>
#include <vector>

namespace wildkeep::fuzz {

namespace {

constexpr std::size_t longest_typed_line = 200;

struct Conversation {
    std::vector<net::Terminal::Input> inputs;
    std::string out;
    net::Screen screen;
};

/// Each line is answered with a prompt, and every third prompt is for a secret.
Conversation converse(std::string_view input, std::size_t piece_size) {
    Conversation talk;
    net::Terminal terminal{longest_typed_line, talk.out};
    for (std::size_t start = 0; start < input.size(); start += piece_size) {
        for (std::string_view piece = input.substr(start, piece_size); !piece.empty();) {
            if (std::optional<net::Terminal::Input> taken = terminal.read(piece, talk.out)) {
                talk.inputs.push_back(std::move(*taken));
                terminal.show(protocol::Prompt{"> ", static_cast<protocol::Prompt::Kind>(talk.inputs.size() % 3)},
                              talk.out);
            }
        }
    }
    talk.screen = terminal.screen();
    return talk;
}

void check_typesetting(std::string_view text, net::Screen screen) {
    screen.color = false;
    std::string out;
    net::typeset({Prose{}.add(text)}, screen, out);
    for (std::string_view rest = out; !rest.empty();) {
        std::string_view line = take_line(rest);
        expect(line.ends_with('\r'), "a line ends with CR LF");
        line.remove_suffix(1);
        expect(plain_text(line) == line, "text stays plain");
        expect(screen.mxp ? !line.contains('<') : net::display_width(line) <= screen.width,
               "a line fits the window, and has no tag");
    }
}

} // namespace

bool telnet(std::string_view input) {
    const Conversation whole = converse(input, input.size());
    const Conversation dripped = converse(input, 1);
    expect(whole.inputs == dripped.inputs && whole.out == dripped.out, "it does not matter where the input is cut");
    expect(whole.out.size() < 100 + 12 * input.size(), "a client gets little more than it sends");
    for (const net::Terminal::Input& taken : whole.inputs) {
        expect(taken.text.size() <= longest_typed_line, "a line is within the limit");
        expect(taken.text.find_first_of("\r\n\x1b\a\b") == std::string::npos, "a line has no controls");
        expect(taken.kind != net::Terminal::Input::Kind::foreign || whole.inputs.size() == 1,
               "another protocol gives no line");
    }
    check_typesetting(input, whole.screen);
    return !whole.inputs.empty() && whole.inputs.front().kind == net::Terminal::Input::Kind::line;
}

} // namespace wildkeep::fuzz
