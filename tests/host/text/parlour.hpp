// A host with no sockets, and text clients that talk to it through real terminals.
#pragma once

#include "support/game.hpp"
#include "wildkeep/net/terminal.hpp"

#include <deque>

namespace wildkeep::test {

inline constexpr std::string_view telnet_go_ahead = "\xff\xf9";

inline std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + part.size())) {
        ++count;
    }
    return count;
}

class Parlour {
public:
    struct Seat {
        ConnectionId id{};
        std::string screen; ///< All that has been sent to it since it was last read.
        net::Terminal terminal{Parlour::longest_line, screen};
        bool closed = false;

        std::string read() { return std::exchange(screen, {}); }
    };

    explicit Parlour(const SourceFiles& changes = {}, HostOptions options = {.guests = true})
        : game_(changes, std::move(options)) {}

    Host& host() { return game_->host(); }
    const World& world() { return game_.world(); }

    /// Stops at the first prompt, and leaves the greeting unread.
    Seat& connect(bool in_the_clear = false) {
        Seat& seat = seats_.emplace_back(ConnectionId{seats_.size() + 1});
        host().connect(seat.id, {.address = "127.0.0.1", .loopback = true, .text = true, .in_the_clear = in_the_clear});
        run_until(seat, telnet_go_ahead);
        return seat;
    }

    /// In the world with no colour, on a wide screen.
    Seat& enter(const std::string& name, Role role = Role::player) {
        host().add_account(name, "long password", role, [](const Result<std::string>& /*made*/) {});
        Seat& seat = connect();
        ask(seat, "color off");
        ask(seat, "width 500");
        REQUIRE_THAT(ask(seat, fmt::format("login {} long password", name)), mentions("hp> "));
        return seat;
    }

    void send(Seat& seat, std::string_view bytes) {
        while (!bytes.empty()) {
            if (std::optional<net::Terminal::Input> input = seat.terminal.read(bytes, seat.screen)) {
                host().receive(seat.id, {.op = protocol::Command{std::move(input->text)}});
            }
        }
    }

    /// Types a line, and gives what follows up to the next prompt.
    std::string ask(Seat& seat, std::string_view line) {
        seat.read();
        send(seat, fmt::format("{}\r\n", line));
        run_until(seat, telnet_go_ahead);
        return seat.read();
    }

    void run_until(const Seat& seat, std::string_view text) {
        for (Ticks waited{}; !seat.screen.contains(text) && !seat.closed && waited < 60s; ++waited) {
            run(Ticks{1});
        }
    }

    void run(Ticks ticks) {
        for (; ticks > Ticks{}; --ticks) {
            for (const protocol::Delivery& delivery : host().tick()) {
                Seat& seat = seats_.at(std::to_underlying(delivery.connection) - 1);
                for (const std::string_view message : delivery.messages) {
                    frames += message.contains(R"("type":"frame")") || message.contains(R"("type":"terrain")") ? 1 : 0;
                    seat.terminal.show(protocol::decode_for_text(message), seat.screen);
                }
                seat.closed = delivery.close.has_value();
            }
        }
    }

    int frames = 0;

private:
    static constexpr std::size_t longest_line = 2000;

    Game game_;
    std::deque<Seat> seats_;
};

} // namespace wildkeep::test
