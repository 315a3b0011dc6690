// Splits a telnet stream (RFC 854 and 855) into data and commands, a byte at a time, so that it cannot matter where
// the network cuts it.
//
// This is not libtelnet because that starts to inflate its input when a client says so, agreed or not, and what comes
// out of that has passed no limit.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wildkeep::net::telnet {

enum class Verb : std::uint8_t {
    end_of_record = 239,
    end_subnegotiation = 240,
    interrupt = 244,
    are_you_there = 246,
    erase_character = 247,
    erase_line = 248,
    go_ahead = 249,
    subnegotiation = 250,
    will = 251,
    wont = 252,
    please = 253, ///< DO
    dont = 254,
    escape = 255, ///< IAC
};

enum class Option : std::uint8_t {
    binary = 0,
    echo = 1,
    suppress_go_ahead = 3,
    terminal_type = 24,
    end_of_record = 25,
    window_size = 31,
    charset = 42,
    mxp = 91,
    gmcp = 201,
};

struct Token {
    enum class Kind : std::uint8_t { none, data, command, negotiation, subnegotiation };

    Kind kind = Kind::none;
    char data = 0;
    Verb verb{};
    Option option{};
    std::string_view payload; ///< Good until the next byte.
};

class Parser {
public:
    /// A longer subnegotiation is passed over. None that the server reads comes near it.
    static constexpr std::size_t longest_payload = 1024;

    Token take(char byte);

private:
    enum class State : std::uint8_t { data, command, negotiation, option, payload, payload_command };

    Token take_command(char byte);
    void keep(char byte);

    State state_ = State::data;
    Verb verb_{};
    Option option_{};
    std::string payload_;
};

void write_command(std::string& out, Verb verb);
void write_negotiation(std::string& out, Verb verb, Option option);
void write_subnegotiation(std::string& out, Option option, std::string_view payload);

} // namespace wildkeep::net::telnet
