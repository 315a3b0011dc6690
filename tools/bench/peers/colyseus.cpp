// Bots for the Colyseus room in ../colyseus, which speak just enough of its protocol to join and steer.
#include "peers/peers.hpp"
#include "workloads/worlds.hpp"

#include <fmt/format.h>

#include <csignal>

namespace wildkeep::bench {

namespace {

constexpr Seconds colyseus_patience{120};

/// The first byte of a message.
enum class RoomCode : char { join = 10, data = 13, state = 14, patch = 15 };

/// Asks the matchmaker for a seat, and returns the path of its WebSocket.
std::string reserve_seat(const Endpoint& server) {
    const Descriptor socket = server.connect();
    const std::string request = fmt::format("POST /matchmake/join/field HTTP/1.0\r\nHost: {}\r\n"
                                            "Content-Type: application/json\r\nContent-Length: 2\r\n\r\n{{}}",
                                            server.name);
    send(socket.get(), request.data(), request.size(), MSG_NOSIGNAL);
    std::string response;
    std::array<char, 4096> chunk{};
    for (ssize_t size = 0; (size = recv(socket.get(), chunk.data(), chunk.size(), 0)) > 0;) {
        response.append(chunk.data(), size);
    }
    if (!response.starts_with("HTTP/1.1 200")) {
        throw std::runtime_error{"Colyseus gave no seat: " + response};
    }
    const Report seat = Report::parse(response.substr(response.find("\r\n\r\n")));
    const auto text = [&](const char* key) { return seat.at(key).get<std::string>(); };
    return fmt::format("/{}/{}?sessionId={}", text("processId"), text("roomId"), text("sessionId"));
}

class ColyseusBot final : public Bot {
public:
    ColyseusBot(const Endpoint& server, const std::string& seat, int number)
        : Bot(Link{server.connect(), server.name, seat, ""}), random_{mix_bits(number)} {}

    void heard(std::string_view message) override {
        const auto code = static_cast<RoomCode>(message.at(0));
        if (code == RoomCode::join) {
            link.send(message.substr(0, 1), Link::Opcode::binary);
        }
        joined = joined || code == RoomCode::state;
        frames += code == RoomCode::patch ? 1 : 0;
    }

    /// The message's type and then [dx, dy], in MessagePack.
    void act() override {
        const auto [dx, dy] = Heading::pick(random_);
        std::string message = fmt::format("{}\xa5steer\x92", std::to_underlying(RoomCode::data));
        for (const long part : {std::lround(dx * 1000), std::lround(dy * 1000)}) {
            message += {'\xd1', static_cast<char>(part >> 8), static_cast<char>(part)};
        }
        link.send(message, Link::Opcode::binary);
    }

private:
    Random random_;
};

} // namespace

Report run_colyseus(const PeerOptions& options) {
    allow_sockets(options.players);
    const Plain plain = field_for(options.players);
    Process server{{"env", "NODE_ENV=production", "node", options.colyseus / "server.mjs", std::to_string(plain.width),
                    std::to_string(plain.npcs), std::to_string(plain.drops)}};
    const Endpoint endpoint = Endpoint::resolve(server.await_line("listening on ", colyseus_patience));

    Swarm swarm;
    fmt::print(stderr, "{} bots are joining Colyseus\n", options.players);
    swarm.gather(options.players,
                 [&](int bot) { return std::make_unique<ColyseusBot>(endpoint, reserve_seat(endpoint), bot); });
    swarm.act_every(steering_period);
    Process witness{{"node", options.colyseus / "witness.mjs", endpoint.name}};
    witness.finish(colyseus_patience, swarm.running());
    spend(Seconds{options.warm_up}, swarm.running());

    Report report{{"workload", "colyseus"}, {"players", options.players}};
    int asked = 0;
    const auto since_last = [&] {
        server.signal(SIGUSR2);
        return Report::parse(
            server.await_line(fmt::format("figures {} ", ++asked), colyseus_patience, swarm.running()));
    };
    since_last();
    meter(report, swarm, &server, Seconds{options.seconds});
    report.update(since_last());

    const Report seen = Report::parse(witness.output());
    report["entities_within_32_m"] = seen.at("within_32_m");
    report["violations"] = seen.at("beyond_64_m");
    if (report["violations"] != 0) {
        report["first_violations"] = {"the witness saw something beyond 64 m"};
    }
    add_held(report);
    return report;
}

} // namespace wildkeep::bench
