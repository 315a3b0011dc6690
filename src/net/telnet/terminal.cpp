#include "wildkeep/net/terminal.hpp"

#include "net/telnet/line_editor.hpp"
#include "net/telnet/options.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <map>

namespace wildkeep::net {

namespace {

/// How TLS, STUN and the other binary protocols start that a web page can make a browser speak.
bool starts_binary_protocol(char first) {
    return (first >= '\0' && first <= '\x02') || first == '\x16';
}

/// The start is enough, since a page can make its request line as long as it likes.
bool is_http_request_line(std::string_view line) {
    const std::string_view target = line.substr(std::min(line.find(' '), line.size()));
    return target.starts_with(" /") || target.starts_with(" * ") ||
           line.substr(std::min(line.rfind(' '), line.size())).starts_with(" HTTP/");
}

} // namespace

class Terminal::State {
public:
    State(std::size_t longest_line, std::string& out) : editor_(longest_line) { options_.open(out); }

    std::optional<Input> read(char byte, std::string& out) {
        if (foreign_ || (!std::exchange(has_read_, true) && starts_binary_protocol(byte))) {
            return turn_away();
        }
        const telnet::Token token = parser_.take(byte);
        std::string echo;
        std::optional<Input> input;
        if (token.kind == Kind::data && editor_.take(token.data, echo)) {
            input = finish_line(out);
        } else if (token.kind == Kind::command) {
            execute(token.verb, echo, out);
        } else if (token.kind == Kind::negotiation && options_.negotiate(token.verb, token.option, out)) {
            begin(token.option, out);
        } else if (token.kind == Kind::subnegotiation) {
            subnegotiate(token.option, token.payload, out);
        }
        if (!echo.empty() && echoes()) {
            write_echo(echo, out);
        }
        return input;
    }

    void show(const protocol::Passage& passage, std::string& out) {
        leave_prompt(out);
        typeset(passage, screen(), out);
    }

    void show(const protocol::Prompt& prompt, std::string& out) {
        leave_prompt(out);
        asking_ = prompt.kind;
        answered_ = false;
        options_.hide_input(asking_ == Asking::secret, out);
        typeset_inline(prompt.text, screen(), out);
        if (options_.is_on(Option::end_of_record)) {
            write_command(out, Verb::end_of_record);
        } else if (!options_.is_on(Option::suppress_go_ahead)) {
            write_command(out, Verb::go_ahead);
        }
        if (echoes()) {
            typeset_inline(editor_.line(), screen(), out);
        }
        mid_line_ = true;
    }

    void show(const protocol::Facts& facts, std::string& out) {
        std::string message = plain_text(facts.package + " " + facts.json);
        if (options_.is_on(Option::gmcp)) {
            write_subnegotiation(out, Option::gmcp, message);
        }
        if (!facts.passing) {
            facts_[facts.package] = std::move(message);
        }
    }

    void show(const protocol::Preferences& preferences, std::string& /*out*/) {
        chosen_ = {preferences.color ? preferences.color : chosen_.color,
                   preferences.links ? preferences.links : chosen_.links,
                   preferences.width ? preferences.width : chosen_.width};
    }

    void show(std::monostate /*nothing*/, std::string& /*out*/) {}

    void close(std::string& out) {
        leave_prompt(out);
        options_.hide_input(false, out);
    }

    [[nodiscard]] Window window() const { return window_; }

    [[nodiscard]] Screen screen() const {
        constexpr int narrowest = 20;
        const int width = chosen_.width.value_or(0) > 0 ? *chosen_.width : window_.columns;
        return {.width = width > 0 ? std::max(width, narrowest) : Screen{}.width,
                .color = chosen_.color.value_or(!dumb_),
                .mxp = options_.is_on(Option::mxp),
                .links = chosen_.links.value_or(true),
                .palette = has_palette_};
    }

private:
    using Asking = protocol::Prompt::Kind;
    using Kind = telnet::Token::Kind;
    using Option = telnet::Option;
    using Verb = telnet::Verb;

    std::optional<Input> turn_away() {
        return std::exchange(foreign_, true) ? std::nullopt : std::optional{Input{Input::Kind::foreign}};
    }

    /// What is typed between a question's answer and the next prompt may be a password.
    [[nodiscard]] bool echoes() const {
        return options_.echo_is_wanted() && asking_ != Asking::secret && !(asking_ == Asking::question && answered_);
    }

    void write_echo(std::string_view echo, std::string& out) {
        if (echo.starts_with('\b')) {
            out += echo;
        } else {
            typeset_inline(echo, screen(), out);
        }
        mid_line_ = true;
    }

    std::optional<Input> finish_line(std::string& out) {
        if (!std::exchange(has_line_, true) && is_http_request_line(editor_.line())) {
            return turn_away();
        }
        Input input = editor_.is_too_long() ? Input{Input::Kind::too_long} : Input{.text = std::string{editor_.line()}};
        editor_.start_again();
        if (mid_line_ && (options_.echo_is_wanted() || asking_ == Asking::secret)) {
            out += "\r\n"; // Otherwise the client has moved down by itself.
        }
        mid_line_ = false;
        answered_ = true;
        return input;
    }

    void leave_prompt(std::string& out) {
        if (std::exchange(mid_line_, false)) {
            // When the line is the server's to draw, it is wiped now and drawn again below.
            out += options_.echo_is_wanted() && screen().color ? "\r\x1b[K" : "\r\n";
        }
    }

    void execute(Verb verb, std::string& echo, std::string& out) {
        if (verb == Verb::erase_character) {
            editor_.erase_character(echo);
        } else if (verb == Verb::erase_line || verb == Verb::interrupt) {
            editor_.erase_line(echo);
        } else if (verb == Verb::are_you_there) {
            leave_prompt(out);
            out += "[yes]\r\n";
        }
    }

    void begin(Option option, std::string& out) {
        if (option == Option::terminal_type) {
            ask_terminal_type(out);
        } else if (option == Option::charset) {
            write_subnegotiation(out, option, "\x01;UTF-8"); // REQUEST (RFC 2066)
        } else if (option == Option::mxp) {
            write_subnegotiation(out, option, "");
            out += "\x1b[5z"; // Open mode, in which no tag that could do harm is obeyed.
        } else if (option == Option::gmcp) {
            // Each only once, or turning the option off and on would make a flood of a trickle.
            for (const auto& [package, message] : std::exchange(facts_, {})) {
                write_subnegotiation(out, option, message);
            }
        }
    }

    void ask_terminal_type(std::string& out) {
        constexpr int most_asked = 4;
        if (types_asked_ < most_asked) {
            ++types_asked_;
            write_subnegotiation(out, Option::terminal_type, "\x01"); // SEND (RFC 1091)
        }
    }

    /// A client gives another name each time that it is asked, and repeats its last. With MTTS those are the client,
    /// the terminal, and "MTTS" with a sum of what it can do.
    void take_terminal_type(std::string type, std::string& out) {
        constexpr std::string_view mtts = "mtts ";
        constexpr std::uint64_t ansi = 1;
        constexpr std::uint64_t palette = 8;
        if (const auto abilities = type.starts_with(mtts) ? parse_integer(type.substr(mtts.size())) : std::nullopt) {
            dumb_ = (static_cast<std::uint64_t>(*abilities) & ansi) == 0;
            has_palette_ = (static_cast<std::uint64_t>(*abilities) & palette) != 0;
        } else if (type != last_type_) {
            dumb_ = dumb_ || type == "dumb";
            last_type_ = std::move(type);
            ask_terminal_type(out);
        }
    }

    void subnegotiate(Option option, std::string_view payload, std::string& out) {
        const auto number_at = [&](std::size_t place) {
            return static_cast<unsigned char>(payload[place]) * 256 + static_cast<unsigned char>(payload[place + 1]);
        };
        if (option == Option::window_size && payload.size() == 4) {
            window_ = {number_at(0), number_at(2)};
        } else if (option == Option::terminal_type && types_asked_ > 0 && payload.starts_with('\0')) {
            take_terminal_type(lower_case(payload.substr(1)), out);
        } else if (option == Option::charset && options_.is_on(option) && payload.starts_with('\x01')) {
            write_subnegotiation(out, option, "\x03"); // REJECTED: the server's own request stands.
        } else if (option == Option::gmcp && options_.is_on(option) && lower_case(payload).starts_with("core.ping")) {
            write_subnegotiation(out, option, "Core.Ping");
        }
    }

    telnet::Parser parser_;
    telnet::Options options_;
    telnet::LineEditor editor_;
    Window window_;
    protocol::Preferences chosen_;
    std::map<std::string, std::string> facts_; ///< The last of each package, for a client that agrees to GMCP late.
    Asking asking_ = Asking::question;
    bool answered_ = false; ///< A line has come since the last prompt.
    bool mid_line_ = false; ///< The cursor is after a prompt or an echo.
    std::string last_type_;
    int types_asked_ = 0;
    bool dumb_ = false;
    bool has_palette_ = true;
    bool has_read_ = false;
    bool has_line_ = false;
    bool foreign_ = false;
};

Terminal::Terminal(std::size_t longest_line, std::string& out) : state_(std::make_unique<State>(longest_line, out)) {}

Terminal::~Terminal() = default;

std::optional<Terminal::Input> Terminal::read(std::string_view& bytes, std::string& out) {
    std::optional<Input> input;
    for (; !input && !bytes.empty(); bytes.remove_prefix(1)) {
        input = state_->read(bytes.front(), out);
    }
    return input;
}

void Terminal::show(const protocol::TerminalMessage& message, std::string& out) {
    std::visit([&](const auto& what) { state_->show(what, out); }, message);
}

void Terminal::close(std::string& out) {
    state_->close(out);
}

Terminal::Window Terminal::window() const {
    return state_->window();
}

Screen Terminal::screen() const {
    return state_->screen();
}

} // namespace wildkeep::net
