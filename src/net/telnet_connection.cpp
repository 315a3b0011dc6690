// One client of a telnet port. Each line that it types is a request, and the host decides what the line means.
#include "net/connection.hpp"
#include "net/connection_events.hpp"
#include "net/input_allowance.hpp"
#include "net/wire.hpp"
#include "wildkeep/net/terminal.hpp"

#include <netinet/tcp.h>
#include <spdlog/spdlog.h>

namespace wildkeep::net {

namespace {

/// A player may sit and read for an hour, and telnet has no ping that every client answers. So the kernel asks.
void probe_when_silent(Socket& socket, std::chrono::milliseconds idle_time) {
    constexpr int probes = 3;
    constexpr std::int64_t longest_wait = 32'767; // Linux takes no more.
    const auto half = static_cast<int>(std::clamp<std::int64_t>(idle_time / std::chrono::seconds{2}, 1, longest_wait));
    const auto set = [&](int level, int name, int value) {
        setsockopt(socket.native_handle(), level, name, &value, sizeof value);
    };
    set(SOL_SOCKET, SO_KEEPALIVE, 1);
    set(IPPROTO_TCP, TCP_KEEPIDLE, half);
    set(IPPROTO_TCP, TCP_KEEPINTVL, std::max(half / probes, 1));
    set(IPPROTO_TCP, TCP_KEEPCNT, probes);
    // The kernel sends no probes while output is unacknowledged, and would offer that for a quarter of an hour.
    set(IPPROTO_TCP, TCP_USER_TIMEOUT, static_cast<int>(idle_time.count()));
    set(SOL_SOCKET, SO_OOBINLINE, 1); // A client's Synch is urgent data, which would otherwise leave a hole.
}

/// Since the peer's kernel last sent anything, be it only the answer to a probe.
std::chrono::milliseconds silence_of(Socket& socket) {
    tcp_info info{};
    socklen_t size = sizeof info;
    getsockopt(socket.native_handle(), IPPROTO_TCP, TCP_INFO, &info, &size);
    return std::chrono::milliseconds{std::min(info.tcpi_last_ack_recv, info.tcpi_last_data_recv)};
}

class TelnetConnection final : public Connection, public std::enable_shared_from_this<TelnetConnection> {
public:
    TelnetConnection(AcceptedSocket accepted, Surroundings& surroundings)
        : surroundings_(&surroundings),
          limits_(&surroundings.limits),
          wire_(accepted, surroundings, [this] { flush(); }),
          events_(accepted, surroundings),
          peer_(std::move(accepted.peer)) {}

    void start(bool needs_tls) {
        if (needs_tls && !peer_.secure) {
            refuse(Refusal::tls, "This port speaks telnet over TLS. Turn TLS on in your client.");
            return;
        }
        probe_when_silent(wire_.socket(), idle_time());
        std::string& out = fresh_output();
        terminal_.emplace(limits_->message_bytes, out);
        events_.announce({.origin = peer_, .text = true});
        send(out);
        read_on();
    }

    void deliver(const protocol::Delivery& delivery) override {
        if (!is_listening()) {
            return;
        }
        std::string& out = fresh_output();
        for (const std::string_view message : delivery.messages) {
            terminal_->show(protocol::decode_for_text(message), out);
        }
        if (delivery.close) {
            terminal_->close(out);
            part();
        }
        send(out);
    }

    void resume_reading() override {
        if (std::exchange(paused_, false)) {
            read_on();
        }
    }

    void check_time(Clock::time_point now) override {
        if (stage_ == Stage::open && now >= deadline_) {
            // The kernel's own limit starts anew with the first output that goes unanswered.
            deadline_ = now + idle_time() - silence_of(wire_.socket());
        }
        if (stage_ == Stage::open && now < deadline_) {
            allowance_.refill(now);
            read_on();
        } else if (now >= deadline_) {
            end();
        }
    }

    void wind_down() override {
        if (is_listening()) {
            part();
            flush();
        }
    }

private:
    enum class Stage : std::uint8_t {
        open,
        finishing, ///< The client has no more to say, and may still read the answers.
        parting,   ///< Sending the last bytes.
        draining,  ///< Discarding input until it ends: closing with some unread would destroy what we sent.
        ended,
    };

    [[nodiscard]] bool is_listening() const { return stage_ == Stage::open || stage_ == Stage::finishing; }

    /// Probes go out after whole seconds, and the first must have time to be answered.
    [[nodiscard]] std::chrono::milliseconds idle_time() const {
        return std::max<std::chrono::milliseconds>(limits_->idle_time, std::chrono::seconds{2});
    }

    void enter(Stage stage) {
        stage_ = stage;
        deadline_ = Clock::now() + limits_->close_time;
    }

    void read_on() {
        if (!unread_.empty()) {
            pass_on();
        }
        if (stage_ != Stage::open || paused_ || allowance_.is_spent() || std::exchange(reading_, true)) {
            return;
        }
        wire_.async_read_some(asio::buffer(input_), [self = shared_from_this()](error_code error, std::size_t size) {
            self->on_bytes(error, size);
        });
    }

    void on_bytes(error_code error, std::size_t size) {
        reading_ = false;
        allowance_.spend(wire_.take_received());
        if (stage_ == Stage::draining) {
            drain();
        } else if (stage_ == Stage::open && error == asio::error::eof) {
            // A script's last lines still count, as in `printf 'guest\nlook\n' | nc -N`.
            surroundings_->inbox.add({events_.id(), protocol::Request{.op = protocol::Logout{}}});
            enter(Stage::finishing);
        } else if (stage_ == Stage::open && error) {
            spdlog::debug("{} left: {}", peer_.address, error.message());
            end();
        } else {
            unread_ = {input_.data(), size};
            read_on();
        }
    }

    void pass_on() {
        std::string& out = fresh_output();
        while (stage_ == Stage::open && !paused_ && !unread_.empty()) {
            std::optional<Terminal::Input> input = terminal_->read(unread_, out);
            if (input && input->kind == Terminal::Input::Kind::foreign) {
                refuse(Refusal::bad_request, "\r\nThis port speaks telnet. Connect with a MUD client.");
                return;
            }
            if (input) {
                paused_ = !events_.pass_on(request_of(std::move(*input)));
            }
        }
        send(out);
    }

    protocol::Request request_of(Terminal::Input input) {
        if (input.kind == Terminal::Input::Kind::line) {
            return {.op = protocol::Command{std::move(input.text)}};
        }
        surroundings_->tally.refuse(Refusal::too_large);
        return {.op = protocol::Malformed{fmt::format("A line may be {} bytes at most.", limits_->message_bytes)}};
    }

    void refuse(Refusal reason, std::string_view why) {
        surroundings_->tally.refuse(reason);
        part();
        send(fmt::format("{}\r\n", why));
    }

    std::string& fresh_output() {
        surroundings_->frames.clear();
        return surroundings_->frames;
    }

    void send(std::string_view bytes) {
        if (!bytes.empty()) {
            wire_.write(bytes);
        }
        flush();
    }

    /// Follows each write: waits for the kernel to take the rest, or goes on to the next stage.
    void flush() {
        if (stage_ == Stage::ended || stage_ == Stage::draining) {
            return;
        }
        if (stage_ == Stage::parting) {
            wire_.finish();
        }
        if (wire_.is_broken()) {
            end();
        } else if (std::cmp_greater(wire_.unsent(), limits_->output_queue_bytes)) {
            wire_.cut_off(peer_.address);
            end();
        } else if (wire_.unsent() > 0) {
            wire_.when_there_is_room([self = shared_from_this()] { self->flush(); });
        } else if (stage_ == Stage::parting) {
            wire_.stop_sending();
            enter(Stage::draining);
            if (!reading_) {
                drain();
            }
        }
    }

    void drain() {
        wire_.drain([self = shared_from_this()] { self->end(); });
    }

    void part() {
        events_.announce_end();
        enter(Stage::parting);
    }

    void end() {
        if (std::exchange(stage_, Stage::ended) != Stage::ended) {
            events_.end(wire_, shared_from_this());
        }
    }

    Stage stage_ = Stage::open;
    bool paused_ = false; ///< Until the tick has taken its requests.
    bool reading_ = false;
    Surroundings* surroundings_;
    const Limits* limits_;
    Wire wire_;
    std::optional<Terminal> terminal_;
    Clock::time_point deadline_;
    ConnectionEvents events_;
    Origin peer_;
    InputAllowance allowance_{limits_->input_bytes_per_second};
    std::array<char, 1024> input_{};
    std::string_view unread_; ///< What a pause has left of `input_`.
};

} // namespace

std::shared_ptr<Connection> start_telnet_connection(AcceptedSocket accepted, Surroundings& surroundings) {
    const bool needs_tls = accepted.port_kind == PortKind::telnet_tls;
    auto connection = std::make_shared<TelnetConnection>(std::move(accepted), surroundings);
    connection->start(needs_tls);
    return connection;
}

} // namespace wildkeep::net
