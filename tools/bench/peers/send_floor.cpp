// The least that any server pays: a thread that does nothing but `send` ready-made frames, in 30 bursts a second.
#include "peers/peers.hpp"
#include "system/scratch.hpp"
#include "wildkeep/core/tick.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netinet/tcp.h>
#include <pthread.h>

#include <thread>

namespace wildkeep::bench {

namespace {

class Reader final : public Bot {
public:
    using Bot::Bot;

    void opened() override { joined = true; }
    void heard(std::string_view /*message*/) override { ++frames; }
};

/// Returns the socket and where it listens.
std::pair<Descriptor, Endpoint> listen_on_loopback() {
    Descriptor listener{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(listener.get(), generic, size) != 0 || listen(listener.get(), SOMAXCONN) != 0 ||
        getsockname(listener.get(), generic, &size) != 0) {
        throw_errno("cannot listen on loopback");
    }
    return {std::move(listener), Endpoint::resolve(fmt::format("127.0.0.1:{}", ntohs(address.sin_port)))};
}

Descriptor accept_reader(const Descriptor& listener) {
    constexpr std::string_view upgraded = "HTTP/1.1 101 Switching Protocols\r\n\r\n";
    Descriptor accepted{accept4(listener.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)};
    const int on = 1;
    if (setsockopt(accepted.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0 ||
        send(accepted.get(), upgraded.data(), upgraded.size(), MSG_NOSIGNAL) < 0) {
        throw_errno("cannot accept a reader");
    }
    return accepted;
}

std::string frame_of(std::size_t size) {
    const bool is_short = size < 128;
    const std::size_t payload = size - (is_short ? 2 : 4);
    std::string frame{'\x82', static_cast<char>(is_short ? payload : 126)};
    if (!is_short) {
        frame += {static_cast<char>(payload >> 8U), static_cast<char>(payload)};
    }
    frame.resize(size);
    return frame;
}

void send_frames(const std::stop_token& stop, const std::vector<Descriptor>& sockets, const PeerOptions& options) {
    const std::string frame = frame_of(options.frame_bytes);
    const Clock::time_point began = Clock::now();
    std::size_t sent = 0;
    for (Ticks elapsed{1}; !stop.stop_requested(); ++elapsed) {
        std::this_thread::sleep_until(began + elapsed);
        const auto due = static_cast<std::size_t>(options.frames_per_second * Seconds{elapsed}.count());
        for (; sent < due; ++sent) {
            send(sockets[sent % sockets.size()].get(), frame.data(), frame.size(), MSG_NOSIGNAL);
        }
    }
}

} // namespace

Report run_send_floor(const PeerOptions& options) {
    allow_sockets(2 * options.players);
    const std::pair<Descriptor, Endpoint> listener = listen_on_loopback();
    std::vector<Descriptor> sockets;
    Swarm swarm;
    swarm.gather(options.players, [&](int) {
        auto reader = std::make_unique<Reader>(Link{listener.second.connect(), listener.second.name, "/", ""});
        sockets.push_back(accept_reader(listener.first));
        return reader;
    });

    std::jthread sender{send_frames, std::cref(sockets), std::cref(options)};
    clockid_t clock{};
    pthread_getcpuclockid(sender.native_handle(), &clock);
    spend(Seconds{options.warm_up}, swarm.running());

    Report report{{"workload", "send"}, {"players", options.players}};
    const Seconds before = cpu_time(clock);
    meter(report, swarm, nullptr, Seconds{options.seconds});
    const double load = (cpu_time(clock) - before).count() * 1000 / report["seconds"].get<double>();
    report["server_cpu_ms_per_s"] = load;
    report["microseconds_per_send"] = load * 1000 / report["frames_per_s"].get<double>();
    return report;
}

} // namespace wildkeep::bench
