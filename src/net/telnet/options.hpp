// Which telnet options the two ends have agreed on. A request is answered only if it changes something or is refused,
// and an answer never is (RFC 1143), so no client can start a loop.
#pragma once

#include "net/telnet/parser.hpp"

#include <bitset>
#include <utility>

namespace wildkeep::net::telnet {

class Options {
public:
    /// Offers and asks for all that the server makes use of, but for what would take a client out of line mode.
    void open(std::string& out);

    /// Says whether that has turned the option on.
    bool negotiate(Verb verb, Option option, std::string& out);

    [[nodiscard]] bool is_on(Option option) const { return ours_.on[std::to_underlying(option)]; }

    /// A client that is told that the server echoes shows nothing itself, which is how a password is hidden.
    void hide_input(bool hidden, std::string& out);

    /// Whether the client has asked the server to echo, as one in character mode does.
    [[nodiscard]] bool echo_is_wanted() const { return echo_wanted_; }

private:
    struct Side {
        Verb yes{};
        Verb no{};
        std::bitset<256> on;
        std::bitset<256> asked;
    };

    static bool settle(Side& side, Option option, bool wanted, bool supported, std::string& out);
    void negotiate_echo(bool wanted, std::string& out);

    Side ours_{Verb::will, Verb::wont};
    Side theirs_{Verb::please, Verb::dont};
    bool hidden_ = false;
    bool echo_wanted_ = false;
    int echo_answers_due_ = 0;
};

} // namespace wildkeep::net::telnet
