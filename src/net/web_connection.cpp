// One client of the HTTP port, from its first request to the end of its WebSocket.
#include "net/connection.hpp"
#include "net/connection_events.hpp"
#include "net/frames.hpp"
#include "net/headers.hpp"
#include "net/input_allowance.hpp"
#include "net/wire.hpp"
#include "wildkeep/core/text.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <spdlog/spdlog.h>

#include <limits>
#include <optional>

namespace wildkeep::net {

namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

constexpr std::uint32_t header_bytes = 32 * 1024; // Browsers send the cookies of every other service on the host.
constexpr unsigned http_1_0 = 10;
constexpr std::string_view websocket_path = "/ws";
constexpr std::size_t long_message_bytes = 512; // Parsing the longest can take a millisecond.
constexpr std::size_t kept_input_bytes = 2048;  // Room for any usual request. A larger buffer is given back.
constexpr std::size_t upload_read_bytes = std::size_t{64} * 1024;

constexpr std::size_t longest_shown = 100; // Of a client's header, in a message.

/// Only a client that is no browser gets to read it.
std::string explain_refused_origin(const Request& request, const Origin& client) {
    return fmt::format(R"(Pages from the origin "{0}" may not connect. If this is no browser, send no Origin header, )"
                       R"(or set it to "{1}://{2}". Otherwise add "{0}" to allowed_origins in the server's settings.)",
                       plain_text(std::string_view{request[http::field::origin]}.substr(0, longest_shown)),
                       client.secure ? "wss" : "ws", plain_text(public_host_of(request).substr(0, longest_shown)));
}

class WebConnection final : public Connection, public std::enable_shared_from_this<WebConnection> {
public:
    WebConnection(AcceptedSocket accepted, Surroundings& surroundings)
        : surroundings_(&surroundings),
          limits_(&surroundings.limits),
          wire_(accepted, surroundings, [this] { flush(); }),
          events_(accepted, surroundings),
          peer_(std::move(accepted.peer)),
          client_address_(peer_.address) {}

    void start() {
        read_request();
        flush(); // The end of a TLS handshake may be waiting for room.
    }

    void read_request() {
        enter(Stage::request, limits_->request_time);
        wire_.take_received();
        read_header();
    }

    void read_header() {
        parser_ = std::make_unique<http::request_parser<http::string_body>>();
        parser_->header_limit(header_bytes);
        parser_->body_limit(std::numeric_limits<std::uint64_t>::max()); // Until the header says which limit applies.
        http::async_read_header(wire_, buffer_, *parser_,
                                [self = shared_from_this()](error_code error, std::size_t) { self->on_header(error); });
    }

    bool offer(const protocol::Delivery& delivery, Burst& burst) override {
        const bool is_first = std::exchange(last_burst_, burst.number()) != burst.number();
        return is_first && !delivery.close && stage_ == Stage::open && websocket_->is_open() &&
               wire_.write_in(burst, frames_of(delivery));
    }

    void deliver(const protocol::Delivery& delivery) override {
        if (stage_ != Stage::open) {
            return;
        }
        std::string& frames = frames_of(delivery);
        if (delivery.close) {
            begin_closing(frames, CloseCode::normal, *delivery.close);
        }
        send(frames);
    }

    void resume_reading() override {
        if (std::exchange(paused_, false)) {
            read_on();
        }
    }

    void check_time(Clock::time_point now) override {
        if (stage_ == Stage::open) {
            allowance_.spend(wire_.take_received());
            allowance_.refill(now);
            if (!allowance_.is_spent() && std::exchange(throttled_, false)) {
                read_on();
            }
            check_silence(now);
        } else if (stage_ == Stage::request && surroundings_->is_stalled(deadline_ - limits_->request_time, now)) {
            // Browsers keep a connection after its last response, in case they need it.
            if (!has_answered_ || parser_->got_some()) {
                surroundings_->tally.refuse(Refusal::timeout);
            }
            end();
        } else if (stage_ == Stage::answer && now >= deadline_) {
            respond(refusal(http::status::gateway_timeout, "The server has not finished that in time. It still may."));
        } else if (now >= deadline_) {
            if (stage_ == Stage::upload) {
                surroundings_->tally.refuse(Refusal::timeout);
            }
            end();
        }
    }

    void wind_down() override {
        if (stage_ == Stage::open) {
            std::string& frames = fresh_frames();
            begin_closing(frames, CloseCode::going_away, "shutdown");
            send(frames);
        } else if (stage_ == Stage::answer) {
            respond(refusal(http::status::service_unavailable, "The server is stopping."));
        } else if (stage_ == Stage::request || stage_ == Stage::upload || stage_ == Stage::response) {
            end();
        }
        deadline_ = std::min(deadline_, Clock::now() + limits_->close_time);
    }

private:
    enum class Stage : std::uint8_t {
        request,  ///< Reading an HTTP request.
        upload,   ///< Reading a large body.
        answer,   ///< The handler has the request.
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

    void check_silence(Clock::time_point now) {
        if (std::exchange(heard_, false) || paused_ || throttled_) { // While it is not read, the silence is ours.
            deadline_ = now + limits_->idle_time;
            pinged_ = false;
        } else if (now >= deadline_) {
            spdlog::debug("{} timed out", client_address_);
            end();
        } else if (!pinged_ && now >= deadline_ - limits_->idle_time / 2) {
            pinged_ = true;
            std::string& frames = fresh_frames();
            append_ping_frame(frames);
            send(frames);
        }
    }

    void on_header(error_code error) {
        if (error == http::error::bad_method && stage_ != Stage::ended && buffered().starts_with("\r\n")) {
            buffer_.consume(std::min(buffered().find_first_not_of("\r\n"), buffer_.size())); // RFC 9112, 2.2
            read_header();
            return;
        }
        if (error || stage_ == Stage::ended) {
            read_body(error);
            return;
        }
        Request& request = parser_->get();
        if (const std::optional<std::string_view> fault = fault_in(request)) {
            surroundings_->tally.refuse(Refusal::bad_request);
            respond(refusal(http::status::bad_request, *fault), false, request.method() != http::verb::head);
            return;
        }
        split_absolute_target(request);
        if (parser_->is_done()) {
            on_request();
            return;
        }
        body_limit_ =
            may_upload(request) ? std::max(limits_->upload_bytes, limits_->message_bytes) : limits_->message_bytes;
        const std::uint64_t size = parser_->content_length().value_or(body_limit_);
        if (std::cmp_greater(size, body_limit_)) {
            refuse_unreadable(http::error::body_limit);
            return;
        }
        if (std::cmp_greater(size, limits_->message_bytes) && !begin_upload(static_cast<std::int64_t>(size))) {
            return;
        }
        parser_->body_limit(body_limit_);
        if (request.version() > http_1_0 && beast::iequals(request[http::field::expect], "100-continue")) {
            wire_.write("HTTP/1.1 100 Continue\r\n\r\n");
            flush();
        }
        read_body({});
    }

    bool begin_upload(std::int64_t size) {
        room_ = surroundings_->answers->make_room(ConnectionLimiter::share_of(identify(parser_->get())), size);
        if (!room_) {
            surroundings_->tally.refuse(Refusal::too_large);
            HttpResponse response =
                refusal(http::status::payload_too_large, "Other large requests are under way. Try again shortly.");
            response.headers = {{"Retry-After", "5"}};
            respond(response);
            return false;
        }
        enter(Stage::upload, limits_->upload_time);
        buffer_.reserve(upload_read_bytes);
        return true;
    }

    void read_body(error_code error) {
        if (stage_ == Stage::ended) {
            return;
        }
        if (error) {
            room_.reset();
            refuse_unreadable(error);
            parser_.reset();
        } else if (parser_->is_done()) {
            on_request();
        } else {
            if (stage_ == Stage::upload) {
                wire_.take_received();
            }
            http::async_read_some(wire_, buffer_, *parser_,
                                  [self = shared_from_this()](error_code next, std::size_t) { self->read_body(next); });
        }
    }

    void on_request() {
        Answers::Room room = std::move(room_);
        if (room) {
            buffer_.shrink_to_fit();
        }
        Request request = std::exchange(parser_, nullptr)->release();
        const bool with_body = request.method() != http::verb::head;
        if (surroundings_->security.has_tls() && !peer_.secure) {
            surroundings_->tally.refuse(Refusal::tls);
            respond(
                refusal(http::status::bad_request, "This port speaks TLS. Use https://, or wss:// for a WebSocket."),
                false, with_body);
            return;
        }
        Origin client = identify(request);
        if (const Result<> counted = events_.count_as(client); !counted) {
            respond(surroundings_->no_room_for(client, counted.error()), false, with_body);
            return;
        }
        std::optional<HttpRequest> target = parse_target(request.method_string(), request.target());
        if (target && target->path == websocket_path) {
            upgrade(request, std::move(client));
            return;
        }
        if (request.method() == http::verb::options && request.target() == "*") {
            respond({}, request.keep_alive());
            return;
        }
        if (!target) {
            respond(refusal(http::status::bad_request, "That is not a well-formed path."), request.keep_alive(),
                    with_body);
            return;
        }
        client.loopback = client.loopback && is_own_host(request[http::field::host], surroundings_->own_names);
        target->origin = std::move(client);
        target->authorization = request[http::field::authorization];
        target->content_type = request[http::field::content_type];
        target->body = std::move(request.body());
        ask_handler(std::move(*target), std::move(room), request.keep_alive(), with_body);
    }

    void ask_handler(HttpRequest request, Answers::Room room, bool keep_alive, bool with_body) {
        enter(Stage::answer, limits_->answer_time);
        // Weak, since the last owner of a connection must be on the net thread.
        auto send_answer = [weak = weak_from_this(), keep_alive, with_body](const HttpResponse& response) {
            if (const auto self = weak.lock(); self && self->stage_ == Stage::answer) {
                self->respond(response, keep_alive, with_body);
            }
        };
        surroundings_->http->take(std::move(request),
                                  surroundings_->answers->expect(std::move(room), std::move(send_answer)));
    }

    /// For each request, since a proxy may use one connection for many clients.
    Origin identify(const Request& request) {
        const std::vector<AddressRange>& trusted = surroundings_->security.trusted_proxies;
        Origin client = client_of(peer_, proxy_headers_of(request), trusted);
        if (client.forwarded && !is_among(peer_, trusted)) {
            surroundings_->warnings.proxy.give(
                fmt::format("{} forwards requests but is not in trusted_proxies, so all its clients share the limits "
                            "of one address",
                            peer_.address));
        }
        client_address_ = client.address;
        return client;
    }

    void refuse_unreadable(error_code error) {
        if (error == http::error::header_limit) {
            refuse(Refusal::too_large, http::status::request_header_fields_too_large,
                   fmt::format("A request's header may be {} bytes at most.", header_bytes));
        } else if (error == http::error::body_limit) {
            refuse(Refusal::too_large, http::status::payload_too_large,
                   fmt::format("A request's body may be {} bytes at most.", body_limit_));
        } else if (parser_->got_some()) {
            refuse(Refusal::bad_request, http::status::bad_request,
                   fmt::format("That is not plain HTTP: {}.", error.message()));
        } else {
            end();
        }
    }

    void refuse(Refusal reason, http::status status, std::string_view why) {
        surroundings_->tally.refuse(reason);
        respond(refusal(status, why));
    }

    void respond(const HttpResponse& response, bool keep_alive = false, bool with_body = true) {
        enter(keep_alive ? Stage::response : Stage::parting, limits_->response_time);
        has_answered_ = true;
        std::string bytes = head_of(response, keep_alive);
        if (with_body) {
            bytes += response.body;
        }
        wire_.write(bytes);
        flush();
    }

    void upgrade(const Request& request, Origin client) {
        const Offer offer = subprotocol_offer(request);
        if (!websocket::is_upgrade(request)) {
            HttpResponse response = refusal(http::status::upgrade_required, "This is a WebSocket.");
            response.headers = {{"Upgrade", "websocket"}};
            respond(response, false, request.method() != http::verb::head);
        } else if (!check_page(request, client)) {
            refuse(Refusal::origin, http::status::forbidden, explain_refused_origin(request, client));
        } else if (offer == Offer::only_unknown) {
            refuse(Refusal::bad_request, http::status::bad_request,
                   fmt::format("Offer the subprotocol {} or {}, or none.", protocol::json_subprotocol,
                               protocol::binary_subprotocol));
        } else if (buffer_.size() > 0) {
            refuse(Refusal::bad_request, http::status::bad_request,
                   "Wait for the end of the handshake before sending.");
        } else {
            open_websocket(request, offer, std::move(client));
        }
    }

    /// A browser shows its page nothing of a refusal, so the log has to.
    bool check_page(const Request& request, const Origin& client) {
        const std::string_view page = request[http::field::origin];
        const std::string_view host = public_host_of(request);
        if (page.empty() || page_may_connect({page, host, is_own_host(host, surroundings_->own_names)}, client,
                                             surroundings_->security.allowed_origins)) {
            return true;
        }
        surroundings_->warnings.page.give(fmt::format(
            R"(refused a WebSocket from {} to the host "{}" for a page of "{}"; if that is yours, add it to allowed_origins)",
            client.address, plain_text(host.substr(0, longest_shown)), plain_text(page.substr(0, longest_shown))));
        return false;
    }

    void open_websocket(const Request& request, Offer offer, Origin client) {
        websocket_.emplace(wire_);
        websocket_->read_message_max(limits_->message_bytes);
        websocket_->control_callback([this](websocket::frame_type, beast::string_view) { heard_ = true; });
        websocket_->set_option(websocket::stream_base::decorator([offer](websocket::response_type& response) {
            response.set(http::field::server, "wildkeep");
            response.set(http::field::date, http_date());
            if (offer != Offer::none) {
                response.set(http::field::sec_websocket_protocol,
                             offer == Offer::json ? protocol::json_subprotocol : protocol::binary_subprotocol);
            }
        }));
        error_code error;
        websocket_->accept(request, error); // Only writes the answer, which is Beast's own refusal on an error.
        if (error) {
            surroundings_->tally.refuse(Refusal::bad_request);
        }
        if (error || stage_ == Stage::ended) {
            part();
            return;
        }
        enter(Stage::open, limits_->idle_time);
        events_.announce(
            {std::move(client), offer == Offer::binary ? protocol::Encoding::binary : protocol::Encoding::json});
        read_message();
    }

    void read_message() {
        buffer_.clear();
        if (buffer_.capacity() > kept_input_bytes) {
            buffer_.shrink_to_fit();
        }
        websocket_->async_read(buffer_,
                               [self = shared_from_this()](error_code error, std::size_t) { self->on_message(error); });
    }

    void on_message(error_code error) {
        if (error || stage_ == Stage::ended) {
            spdlog::debug("{} left: {}", client_address_, error.message());
            if (error == websocket::error::message_too_big || error == asio::error::message_size) {
                surroundings_->tally.refuse(Refusal::too_large);
            }
            part();
        } else if (buffer_.size() > long_message_bytes) {
            surroundings_->long_messages.add(wire_.get_executor(), [self = shared_from_this()] { self->pass_on(); });
        } else {
            pass_on();
        }
    }

    void pass_on() {
        if (stage_ == Stage::open) {
            heard_ = true;
            paused_ = !events_.pass_on(decode());
            allowance_.spend(wire_.take_received());
            throttled_ = allowance_.is_spent();
        }
        read_on();
    }

    /// For when no read is under way.
    void read_on() {
        if (!paused_ && !throttled_ && stage_ != Stage::ended) {
            heard_ = true;
            read_message();
        }
    }

    [[nodiscard]] protocol::Request decode() const {
        if (!websocket_->got_text()) {
            return {.op = protocol::Malformed{"Send each request as JSON in a text message, not a binary one."}};
        }
        return protocol::decode_request(buffered());
    }

    [[nodiscard]] std::string_view buffered() const {
        return {static_cast<const char*>(buffer_.data().data()), buffer_.size()};
    }

    std::string& fresh_frames() {
        surroundings_->frames.clear();
        return surroundings_->frames;
    }

    std::string& frames_of(const protocol::Delivery& delivery) {
        std::string& frames = fresh_frames();
        for (const std::string_view message : delivery.messages) {
            (protocol::is_binary(message) ? append_binary_frame : append_text_frame)(frames, message);
        }
        return frames;
    }

    void send(std::string_view frames) {
        // Beast may have written a close frame of its own a moment before its read reports that.
        if (websocket_->is_open()) {
            wire_.write(frames);
            flush();
        }
    }

    void begin_closing(std::string& frames, CloseCode code, std::string_view reason) {
        append_close_frame(frames, code, reason);
        wire_.seal();
        enter(Stage::closing, limits_->close_time);
        if (paused_ || throttled_) {
            paused_ = throttled_ = false;
            read_on();
        }
    }

    /// Follows each write: waits for the kernel to take the rest, or goes on to the next stage.
    void flush() {
        if (stage_ == Stage::ended) {
            return;
        }
        if (stage_ == Stage::parting) {
            wire_.finish();
        }
        if (wire_.is_broken()) {
            end();
        } else if (events_.is_announced() && std::cmp_greater(wire_.unsent(), limits_->output_queue_bytes)) {
            wire_.cut_off(client_address_);
            end();
        } else if (wire_.unsent() > 0) {
            wire_.when_there_is_room([self = shared_from_this()] { self->flush(); });
        } else if (stage_ == Stage::response) {
            read_request();
        } else if (stage_ == Stage::parting) {
            wire_.stop_sending();
            enter(Stage::draining, limits_->close_time);
            wire_.drain([self = shared_from_this()] { self->end(); });
        }
    }

    void part() {
        if (stage_ != Stage::ended) {
            events_.announce_end();
            enter(Stage::parting, limits_->close_time);
            flush();
        }
    }

    void end() {
        if (std::exchange(stage_, Stage::ended) != Stage::ended) {
            events_.end(wire_, shared_from_this());
        }
    }

    // What a delivery touches comes first, to lie in few cache lines.
    Stage stage_ = Stage::request;
    bool paused_ = false;    ///< Until the tick has taken its requests.
    bool throttled_ = false; ///< Until its allowance has grown back.
    bool heard_ = false;     ///< Since the last look at the time, which saves reading the clock for each message.
    bool pinged_ = false;
    bool has_answered_ = false;
    std::uint64_t last_burst_ = 0;
    Surroundings* surroundings_;
    const Limits* limits_;
    Wire wire_;
    std::optional<websocket::stream<Wire&, false>> websocket_;

    Clock::time_point deadline_;
    ConnectionEvents events_;
    Origin peer_;
    std::string client_address_; ///< For the log.
    InputAllowance allowance_{limits_->input_bytes_per_second};
    int body_limit_ = 0;
    Answers::Room room_; ///< For the body that is being read, if it is large.
    beast::flat_buffer buffer_;
    std::unique_ptr<http::request_parser<http::string_body>> parser_;
};

} // namespace

std::shared_ptr<Connection> start_web_connection(AcceptedSocket accepted, Surroundings& surroundings) {
    auto connection = std::make_shared<WebConnection>(std::move(accepted), surroundings);
    connection->start();
    return connection;
}

} // namespace wildkeep::net
