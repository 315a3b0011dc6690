#include "support/web_client.hpp"

#include "wildkeep/core/text.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <fmt/core.h>
#include <poll.h>

#include <stdexcept>

namespace wildkeep::test {

namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using beast::error_code;

/// Asio's blocking calls cannot time out, so this waits for the socket itself.
struct PatientSocket {
    using executor_type = tcp::socket::executor_type;

    tcp::socket socket;

    executor_type get_executor() { return socket.get_executor(); }

    void wait_for(short event) {
        constexpr int patience_ms = 60'000;
        pollfd watched{.fd = socket.native_handle(), .events = event};
        if (poll(&watched, 1, patience_ms) == 0) {
            throw std::runtime_error("the server did nothing for a minute");
        }
    }

    template <typename Buffers, typename... Error>
    std::size_t read_some(const Buffers& buffers, Error&... error) {
        wait_for(POLLIN);
        return socket.read_some(buffers, error...);
    }

    template <typename Buffers, typename... Error>
    std::size_t write_some(const Buffers& buffers, Error&... error) {
        wait_for(POLLOUT);
        return socket.write_some(buffers, error...);
    }

    friend void teardown(beast::role_type /*role*/, PatientSocket& patient, error_code& error) {
        std::ignore = patient.socket.close(error);
    }
};

HttpReply reply_from(const http::response<http::string_body>& response) {
    HttpReply reply{.status = response.result_int(), .body = response.body()};
    for (const auto& field : response) {
        reply.headers[lower_case(field.name_string())] = field.value();
    }
    return reply;
}

} // namespace

struct WebClient::Parts {
    asio::io_context io;
    PatientSocket stream{tcp::socket{io}};
    websocket::stream<PatientSocket&, false> websocket{stream};
    beast::flat_buffer buffer;
    int pings_seen = 0;

    bool write_message(std::string_view payload, bool text) {
        error_code error;
        websocket.text(text);
        websocket.write(asio::buffer(payload), error);
        return !error;
    }
};

WebClient::WebClient(std::uint16_t port, Family family) : parts_(std::make_unique<Parts>()) {
    tcp::socket& socket = parts_->stream.socket;
    socket.connect({asio::ip::make_address(family == Family::ipv4 ? "127.0.0.1" : "::1"), port});
    socket.set_option(tcp::no_delay{true});
    socket.non_blocking(true);
    parts_->websocket.control_callback([parts = parts_.get()](websocket::frame_type type, beast::string_view) {
        parts->pings_seen += type == websocket::frame_type::ping ? 1 : 0;
    });
}

WebClient::WebClient(WebClient&&) noexcept = default;
WebClient& WebClient::operator=(WebClient&&) noexcept = default;
WebClient::~WebClient() = default;

bool WebClient::send_bytes(std::string_view bytes) {
    error_code error;
    asio::write(parts_->stream, asio::buffer(bytes), error);
    return !error;
}

std::size_t WebClient::read_to_end() {
    std::string chunk(std::size_t{64} * 1024, '\0');
    std::size_t total = 0;
    for (error_code error; !error;) {
        total += parts_->stream.read_some(asio::buffer(chunk), error);
    }
    return total;
}

HttpReply WebClient::request(std::string_view method, std::string_view target) {
    send_bytes(fmt::format("{} {} HTTP/1.1\r\nHost: localhost\r\n\r\n", method, target));
    return read_reply(method != "HEAD");
}

HttpReply WebClient::read_reply(bool has_body) {
    http::response_parser<http::string_body> parser;
    parser.skip(!has_body);
    http::read(parts_->stream, parts_->buffer, parser);
    return reply_from(parser.get());
}

HttpReply WebClient::upgrade(std::string_view subprotocols) {
    parts_->websocket.set_option(websocket::stream_base::decorator([subprotocols](websocket::request_type& request) {
        if (!subprotocols.empty()) {
            request.set(http::field::sec_websocket_protocol, subprotocols);
        }
    }));
    websocket::response_type response;
    error_code error;
    parts_->websocket.handshake(response, "localhost", "/ws", error);
    if (error && error != websocket::error::upgrade_declined) {
        throw beast::system_error{error};
    }
    return reply_from(response);
}

bool WebClient::send(std::string_view text) {
    return parts_->write_message(text, true);
}

bool WebClient::send_binary(std::string_view bytes) {
    return parts_->write_message(bytes, false);
}

std::optional<std::string> WebClient::receive() {
    beast::flat_buffer message;
    error_code error;
    parts_->websocket.read(message, error);
    if (error) {
        return std::nullopt;
    }
    return std::string{static_cast<const char*>(message.data().data()), message.size()};
}

void WebClient::close() {
    parts_->websocket.close(websocket::close_code::normal);
}

int WebClient::close_code() const {
    return parts_->websocket.reason().code;
}

std::string WebClient::close_reason() const {
    return parts_->websocket.reason().reason.c_str();
}

int WebClient::pings_seen() const {
    return parts_->pings_seen;
}

HttpReply http_get(std::uint16_t port, std::string_view target) {
    return WebClient{port}.request("GET", target);
}

WebClient open_websocket(std::uint16_t port) {
    WebClient client{port};
    if (const HttpReply reply = client.upgrade(); reply.status != 101) {
        throw std::runtime_error(fmt::format("the handshake got status {}", reply.status));
    }
    return client;
}

} // namespace wildkeep::test
