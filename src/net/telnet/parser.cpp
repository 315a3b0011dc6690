#include "net/telnet/parser.hpp"

namespace wildkeep::net::telnet {

Token Parser::take(char byte) {
    const auto verb = static_cast<Verb>(byte);
    switch (state_) {
    case State::data:
        if (verb != Verb::escape) {
            return {.kind = Token::Kind::data, .data = byte};
        }
        state_ = State::command;
        break;
    case State::command:
        return take_command(byte);
    case State::negotiation:
        state_ = State::data;
        return {.kind = Token::Kind::negotiation, .verb = verb_, .option = static_cast<Option>(byte)};
    case State::option:
        option_ = static_cast<Option>(byte);
        payload_.clear();
        state_ = State::payload;
        break;
    case State::payload:
        if (verb == Verb::escape) {
            state_ = State::payload_command;
        } else {
            keep(byte);
        }
        break;
    case State::payload_command:
        if (verb == Verb::end_subnegotiation) {
            state_ = State::data;
            return {.kind = payload_.size() > longest_payload ? Token::Kind::none : Token::Kind::subnegotiation,
                    .option = option_,
                    .payload = payload_};
        }
        if (verb != Verb::escape) {
            // Some clients forget to double a 255 in their window's size.
            if (option_ != Option::window_size || payload_.size() > 2) {
                return take_command(byte);
            }
            keep(static_cast<char>(Verb::escape));
        }
        keep(byte);
        state_ = State::payload;
        break;
    }
    return {};
}

Token Parser::take_command(char byte) {
    verb_ = static_cast<Verb>(byte);
    state_ = State::data;
    if (verb_ == Verb::escape) {
        return {.kind = Token::Kind::data, .data = byte};
    }
    if (verb_ < Verb::subnegotiation) {
        return {.kind = Token::Kind::command, .verb = verb_};
    }
    state_ = verb_ == Verb::subnegotiation ? State::option : State::negotiation;
    return {};
}

void Parser::keep(char byte) {
    if (payload_.size() <= longest_payload) {
        payload_ += byte;
    }
}

void write_command(std::string& out, Verb verb) {
    out += static_cast<char>(Verb::escape);
    out += static_cast<char>(verb);
}

void write_negotiation(std::string& out, Verb verb, Option option) {
    write_command(out, verb);
    out += static_cast<char>(option);
}

void write_subnegotiation(std::string& out, Option option, std::string_view payload) {
    write_negotiation(out, Verb::subnegotiation, option);
    for (const char byte : payload) {
        out.append(static_cast<Verb>(byte) == Verb::escape ? 2 : 1, byte);
    }
    write_command(out, Verb::end_subnegotiation);
}

} // namespace wildkeep::net::telnet
