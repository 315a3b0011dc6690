// One client of the HTTP port, from its first request to the end of its WebSocket.
#include "net/connection.hpp"
#include "net/frames.hpp"
#include "net/wire.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <spdlog/spdlog.h>

#include <optional>

namespace wildkeep::net {

namespace {

namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;

using Request = http::request<http::string_body>;

constexpr std::uint32_t header_bytes = 32 * 1024; // Browsers send the cookies of every other service on the host.
constexpr std::string_view websocket_path = "/ws";

std::string head_of(const HttpResponse& response, bool keep_alive) {
    const std::string_view reason = http::obsolete_reason(http::int_to_status(response.status));
    std::string head = fmt::format("HTTP/1.1 {} {}\r\n"
                                   "Content-Type: {}\r\n"
                                   "Content-Length: {}\r\n"
                                   "X-Content-Type-Options: nosniff\r\n"
                                   "Connection: {}\r\n",
                                   response.status, reason, response.media_type, response.body.size(),
                                   keep_alive ? "keep-alive" : "close");
    for (const auto& [name, value] : response.headers) {
        head += fmt::format("{}: {}\r\n", name, value);
    }
    return head + "\r\n";
}

HttpResponse refusal(http::status status, std::string_view why) {
    return {.status = static_cast<unsigned>(status), .body = fmt::format("{}\n", why)};
}

enum class Offer : std::uint8_t { none, json, only_unknown };

Offer subprotocol_offer(const Request& request) {
    Offer offer = Offer::none;
    const auto [first, last] = request.equal_range(http::field::sec_websocket_protocol);
    for (auto field = first; field != last; ++field) {
        for (const std::string_view name : http::token_list{field->value()}) {
            if (name == protocol::json_subprotocol) {
                return Offer::json;
            }
            offer = Offer::only_unknown;
        }
    }
    return offer;
}

class WebConnection final : public Connection, public std::enable_shared_from_this<WebConnection> {
public:
    WebConnection(Socket socket, ConnectionId id, Origin origin, Surroundings& surroundings)
        : id_(id),
          origin_(std::move(origin)),
          surroundings_(&surroundings),
          limits_(&surroundings.limits),
          wire_(std::move(socket), [this] { flush(); }) {}

    void read_request() {
        enter(Stage::request, limits_->request_time);
        parser_ = std::make_unique<http::request_parser<http::string_body>>();
        parser_->header_limit(header_bytes);
        parser_->body_limit(limits_->message_bytes);
        http::async_read(wire_.socket(), buffer_, *parser_,
                         [self = shared_from_this()](error_code error, std::size_t) { self->on_request(error); });
    }

    void deliver(const protocol::Delivery& delivery) override {
        if (!can_send_frames()) {
            return;
        }
        for (const std::string& message : delivery.messages) {
            append_text_frame(wire_.queue(), message);
        }
        if (delivery.close) {
            begin_closing(CloseCode::normal, *delivery.close);
        }
        flush();
    }

    void resume_reading() override {
        if (std::exchange(paused_, false) && stage_ != Stage::ended) {
            heard_from_client();
            read_message();
        }
    }

    void check_time(Clock::time_point now) override {
        if (stage_ == Stage::open && paused_) {
            return; // The silence is ours.
        }
        if (now >= deadline_) {
            spdlog::debug("{} timed out", origin_.address);
            end();
        } else if (can_send_frames() && !pinged_ && now >= deadline_ - limits_->idle_time / 2) {
            pinged_ = true;
            append_ping_frame(wire_.queue());
            flush();
        }
    }

    void wind_down() override {
        if (can_send_frames()) {
            begin_closing(CloseCode::going_away, "shutdown");
            flush();
        } else if (stage_ == Stage::request || stage_ == Stage::response) {
            end();
        }
        deadline_ = std::min(deadline_, Clock::now() + limits_->close_time);
    }

private:
    enum class Stage : std::uint8_t {
        request,  ///< Reading an HTTP request.
        response, ///< Sending a response, with another request to follow.
        open,     ///< A WebSocket.
        closing,  ///< Our close frame is queued, and the client's is awaited.
        parting,  ///< Sending the last bytes.
        draining, ///< Discarding input until it ends: closing with some unread would destroy what we sent.
        ended,
    };

    void enter(Stage stage, std::chrono::milliseconds time_allowed) {
        stage_ = stage;
        deadline_ = Clock::now() + time_allowed;
    }

    void on_request(error_code error) {
        if (stage_ == Stage::ended) {
            return;
        }
        if (error) {
            refuse_unreadable(error);
            return;
        }
        const Request request = std::exchange(parser_, nullptr)->release();
        const std::optional<HttpRequest> target = parse_target(request.method_string(), request.target());
        if (target && target->path == websocket_path) {
            upgrade(request);
            return;
        }
        const HttpResponse response = target ? surroundings_->http->respond(*target)
                                             : refusal(http::status::bad_request, "That is not a well-formed path.");
        respond(response, request.keep_alive(), request.method() != http::verb::head);
    }

    void refuse_unreadable(error_code error) {
        if (error == http::error::header_limit) {
            respond(refusal(http::status::request_header_fields_too_large,
                            fmt::format("A request's header may be {} bytes at most.", header_bytes)));
        } else if (error == http::error::body_limit) {
            respond(refusal(http::status::payload_too_large,
                            fmt::format("A request's body may be {} bytes at most.", limits_->message_bytes)));
        } else if (parser_->got_some()) {
            respond(refusal(http::status::bad_request, fmt::format("That is not plain HTTP: {}.", error.message())));
        } else {
            end();
        }
    }

    void respond(const HttpResponse& response, bool keep_alive = false, bool with_body = true) {
        enter(keep_alive ? Stage::response : Stage::parting, limits_->response_time);
        wire_.queue() += head_of(response, keep_alive);
        if (with_body) {
            wire_.queue() += response.body;
        }
        flush();
    }

    void upgrade(const Request& request) {
        const Offer offer = subprotocol_offer(request);
        if (!websocket::is_upgrade(request)) {
            HttpResponse response = refusal(http::status::upgrade_required, "This is a WebSocket.");
            response.headers = {{"Upgrade", "websocket"}};
            respond(response, false, request.method() != http::verb::head);
        } else if (offer == Offer::only_unknown) {
            respond(refusal(http::status::bad_request,
                            fmt::format("Offer the subprotocol {}, or none.", protocol::json_subprotocol)));
        } else if (buffer_.size() > 0) {
            respond(refusal(http::status::bad_request, "Wait for the end of the handshake before sending."));
        } else {
            open_websocket(request, offer);
        }
    }

    void open_websocket(const Request& request, Offer offer) {
        websocket_.emplace(wire_);
        websocket_->read_message_max(limits_->message_bytes);
        websocket_->control_callback([this](websocket::frame_type, beast::string_view) { heard_from_client(); });
        websocket_->set_option(websocket::stream_base::decorator([offer](websocket::response_type& response) {
            response.set(http::field::server, "wildkeep");
            if (offer == Offer::json) {
                response.set(http::field::sec_websocket_protocol, protocol::json_subprotocol);
            }
        }));
        error_code error;
        websocket_->accept(request, error); // Only queues the answer, which is Beast's own refusal on an error.
        if (error || stage_ == Stage::ended) {
            part();
            return;
        }
        enter(Stage::open, limits_->idle_time);
        announced_ = true;
        surroundings_->inbox.add({id_, Opened{origin_}});
        read_message();
    }

    void read_message() {
        buffer_.clear();
        websocket_->async_read(buffer_,
                               [self = shared_from_this()](error_code error, std::size_t) { self->on_message(error); });
    }

    void on_message(error_code error) {
        if (error || stage_ == Stage::ended) {
            spdlog::debug("{} left: {}", origin_.address, error.message());
            part();
            return;
        }
        if (stage_ == Stage::open) {
            heard_from_client();
            paused_ = !surroundings_->inbox.add_request(id_, decode(), share_, limits_->waiting_requests);
        }
        if (!paused_) {
            read_message();
        }
    }

    [[nodiscard]] protocol::Request decode() const {
        if (!websocket_->got_text()) {
            return {.op = protocol::Malformed{"Send each request as JSON in a text message, not a binary one."}};
        }
        return protocol::decode_request({static_cast<const char*>(buffer_.data().data()), buffer_.size()});
    }

    void heard_from_client() {
        if (stage_ == Stage::open) {
            deadline_ = Clock::now() + limits_->idle_time;
            pinged_ = false;
        }
    }

    /// Beast may have queued a close frame of its own a moment before its read reports that.
    [[nodiscard]] bool can_send_frames() const { return stage_ == Stage::open && websocket_->is_open(); }

    void begin_closing(CloseCode code, std::string_view reason) {
        append_close_frame(wire_.queue(), code, reason);
        wire_.seal();
        enter(Stage::closing, limits_->close_time);
        resume_reading();
    }

    void flush() {
        if (stage_ == Stage::ended) {
            return;
        }
        if (!waiting_for_room_ && !wire_.send_some()) {
            end();
        } else if (announced_ && std::cmp_greater(wire_.unsent(), limits_->output_queue_bytes)) {
            cut_off();
        } else if (wire_.unsent() > 0) {
            wait_for_room();
        } else if (stage_ == Stage::response) {
            read_request();
        } else if (stage_ == Stage::parting) {
            error_code ignored;
            std::ignore = wire_.socket().shutdown(Socket::shutdown_send, ignored);
            enter(Stage::draining, limits_->close_time);
            drain();
        }
    }

    void wait_for_room() {
        if (std::exchange(waiting_for_room_, true)) {
            return;
        }
        wire_.socket().async_wait(Socket::wait_write, [self = shared_from_this()](error_code) {
            self->waiting_for_room_ = false;
            self->flush();
        });
    }

    void cut_off() {
        spdlog::warn("cut off {}: it left more than {} bytes unread", origin_.address, limits_->output_queue_bytes);
        // A reset frees the kernel's buffer now; an orderly close would go on offering it for minutes.
        error_code ignored;
        std::ignore = wire_.socket().set_option(Socket::linger{true, 0}, ignored);
        end();
    }

    void part() {
        if (stage_ != Stage::ended) {
            announce_end();
            enter(Stage::parting, limits_->close_time);
            flush();
        }
    }

    void drain() {
        constexpr std::size_t chunk = std::size_t{16} * 1024;
        buffer_.clear();
        wire_.socket().async_read_some(buffer_.prepare(chunk), [self = shared_from_this()](error_code error, auto) {
            if (error) {
                self->end();
            } else {
                self->drain();
            }
        });
    }

    void announce_end() {
        if (std::exchange(announced_, false)) {
            surroundings_->inbox.add({id_, Closed{}});
        }
    }

    void end() {
        if (std::exchange(stage_, Stage::ended) == Stage::ended) {
            return;
        }
        announce_end();
        beast_close_socket(wire_);
        asio::post(wire_.get_executor(),
                   [self = shared_from_this()] { self->surroundings_->forget(self->id_, self->origin_); });
    }

    ConnectionId id_;
    Origin origin_;
    Surroundings* surroundings_;
    const Limits* limits_;
    Wire wire_;
    beast::flat_buffer buffer_;
    std::unique_ptr<http::request_parser<http::string_body>> parser_;
    std::optional<websocket::stream<Wire&, false>> websocket_;

    Stage stage_ = Stage::request;
    Clock::time_point deadline_;
    Inbox::Share share_;
    bool announced_ = false; ///< The tick has been told Opened, and not yet Closed.
    bool paused_ = false;
    bool pinged_ = false;
    bool waiting_for_room_ = false;
};

} // namespace

std::shared_ptr<Connection> start_web_connection(Socket socket, ConnectionId id, Origin origin,
                                                 Surroundings& surroundings) {
    auto connection = std::make_shared<WebConnection>(std::move(socket), id, std::move(origin), surroundings);
    connection->read_request();
    return connection;
}

void turn_away(Socket& socket, const Failure& why) {
    const bool full = why.code == Code::unavailable;
    const HttpResponse response =
        refusal(full ? http::status::service_unavailable : http::status::too_many_requests, why.message);
    error_code ignored;
    socket.write_some(asio::buffer(head_of(response, false) + response.body), ignored);
}

} // namespace wildkeep::net
