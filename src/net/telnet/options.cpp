#include "net/telnet/options.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::net::telnet {

namespace {

constexpr std::array offered_options{Option::end_of_record, Option::charset, Option::mxp, Option::gmcp};
constexpr std::array requested_options{Option::window_size, Option::terminal_type};
constexpr std::array tolerated_options{Option::binary, Option::suppress_go_ahead};

} // namespace

void Options::open(std::string& out) {
    const auto propose = [&](Side& side, Option option) {
        side.asked.set(std::to_underlying(option));
        write_negotiation(out, side.yes, option);
    };
    for (const Option option : requested_options) {
        propose(theirs_, option);
    }
    for (const Option option : offered_options) {
        propose(ours_, option);
    }
}

bool Options::negotiate(Verb verb, Option option, std::string& out) {
    const bool tolerated = std::ranges::count(tolerated_options, option) > 0;
    if (verb == Verb::will || verb == Verb::wont) {
        return settle(theirs_, option, verb == Verb::will,
                      tolerated || std::ranges::count(requested_options, option) > 0, out);
    }
    if (option == Option::echo) {
        negotiate_echo(verb == Verb::please, out);
        return false;
    }
    return settle(ours_, option, verb == Verb::please, tolerated || std::ranges::count(offered_options, option) > 0,
                  out);
}

bool Options::settle(Side& side, Option option, bool wanted, bool supported, std::string& out) {
    const std::size_t number = std::to_underlying(option);
    const bool is_answer = side.asked[number];
    side.asked.reset(number);
    if (wanted == side.on[number]) {
        return false;
    }
    side.on[number] = wanted && supported;
    if (!is_answer) {
        write_negotiation(out, side.on[number] ? side.yes : side.no, option);
    }
    return side.on[number];
}

/// Answers are counted, not awaited: a client that leaves one out must still have its next password hidden.
void Options::negotiate_echo(bool wanted, std::string& out) {
    if (echo_answers_due_ > 0) {
        --echo_answers_due_;
    } else if (wanted != (echo_wanted_ || hidden_)) {
        echo_wanted_ = wanted;
        hidden_ = false;
        write_negotiation(out, wanted ? Verb::will : Verb::wont, Option::echo);
    }
}

void Options::hide_input(bool hidden, std::string& out) {
    if (std::exchange(hidden_, hidden) != hidden && !echo_wanted_) {
        ++echo_answers_due_;
        write_negotiation(out, hidden ? Verb::will : Verb::wont, Option::echo);
    }
}

} // namespace wildkeep::net::telnet
