#include "support/web_client.hpp"

#include "wildkeep/core/text.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <fmt/core.h>
#include <linux/filter.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <poll.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <stdexcept>

namespace wildkeep::test {

namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using beast::error_code;

using Tls = std::unique_ptr<SSL, decltype(&SSL_free)>;

/// It reads and writes memory, so that writing to a server that has gone raises no signal.
Tls new_tls_client(TlsVersion version) {
    const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context{SSL_CTX_new(TLS_client_method()), SSL_CTX_free};
    const int number = TLS1_1_VERSION + std::to_underlying(version);
    SSL_CTX_set_security_level(context.get(), 0);
    SSL_CTX_set_min_proto_version(context.get(), number);
    SSL_CTX_set_max_proto_version(context.get(), number);
    Tls tls{SSL_new(context.get()), SSL_free};
    SSL_set_bio(tls.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    SSL_set_connect_state(tls.get());
    return tls;
}

std::string take_records(SSL* tls) {
    std::string records(BIO_ctrl_pending(SSL_get_wbio(tls)), '\0');
    BIO_read(SSL_get_wbio(tls), records.data(), static_cast<int>(records.size()));
    return records;
}

/// Asio's blocking calls cannot time out, so this waits for the socket itself.
struct PatientSocket {
    using executor_type = tcp::socket::executor_type;

    tcp::socket socket;
    Tls tls{nullptr, SSL_free};

    executor_type get_executor() { return socket.get_executor(); }

    void wait_for(short event) {
        constexpr int patience_ms = 60'000;
        pollfd watched{.fd = socket.native_handle(), .events = event};
        if (poll(&watched, 1, patience_ms) == 0) {
            throw std::runtime_error("the server did nothing for a minute");
        }
    }

    /// Repeats an OpenSSL call, and carries its records, until it works or fails.
    error_code drive_tls(const std::function<int()>& call) {
        error_code error;
        while (!error) {
            ERR_clear_error();
            const int outcome = SSL_get_error(tls.get(), call());
            for (std::string records = take_records(tls.get()); !records.empty() && !error;) {
                wait_for(POLLOUT);
                records.erase(0, socket.write_some(asio::buffer(records), error));
            }
            if (outcome != SSL_ERROR_WANT_READ) {
                return outcome == SSL_ERROR_NONE ? error : asio::error::eof;
            }
            std::array<char, 4096> input{};
            wait_for(POLLIN);
            BIO_write(SSL_get_rbio(tls.get()), input.data(),
                      static_cast<int>(socket.read_some(asio::buffer(input), error)));
        }
        return error;
    }

    template <typename Buffers>
    std::size_t read_some(const Buffers& buffers, error_code& error) {
        if (!tls) {
            wait_for(POLLIN);
            return socket.read_some(buffers, error);
        }
        std::string text(asio::buffer_size(buffers), '\0');
        std::size_t size = 0;
        error = drive_tls([&] { return SSL_read_ex(tls.get(), text.data(), text.size(), &size); });
        return asio::buffer_copy(buffers, asio::buffer(text, size));
    }

    template <typename Buffers>
    std::size_t write_some(const Buffers& buffers, error_code& error) {
        if (!tls) {
            wait_for(POLLOUT);
            return socket.write_some(buffers, error);
        }
        const std::string text = beast::buffers_to_string(buffers);
        std::size_t size = 0;
        error = drive_tls([&] { return SSL_write_ex(tls.get(), text.data(), text.size(), &size); });
        return size;
    }

    // Beast asks for these two, and calls only the ones above.
    template <typename Buffers>
    std::size_t read_some(const Buffers& buffers);
    template <typename Buffers>
    std::size_t write_some(const Buffers& buffers);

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
    std::atomic<int> pings_seen = 0;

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

std::optional<std::string> WebClient::start_tls(TlsVersion version) {
    parts_->stream.tls = new_tls_client(version);
    SSL* tls = parts_->stream.tls.get();
    if (parts_->stream.drive_tls([tls] { return SSL_do_handshake(tls); })) {
        return std::nullopt;
    }
    std::array<char, 256> name{};
    X509_NAME_get_text_by_NID(X509_get_subject_name(SSL_get0_peer_certificate(tls)), NID_commonName, name.data(),
                              name.size());
    return name.data();
}

bool WebClient::send_bytes(std::string_view bytes) {
    error_code error;
    asio::write(parts_->stream, asio::buffer(bytes), error);
    return !error;
}

void WebClient::stop_sending() {
    parts_->stream.socket.shutdown(tcp::socket::shutdown_send);
}

void WebClient::vanish() {
    sock_filter drop_all{.code = BPF_RET | BPF_K, .k = 0};
    const sock_fprog filter{.len = 1, .filter = &drop_all};
    if (setsockopt(parts_->stream.socket.native_handle(), SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter) != 0) {
        throw std::runtime_error("cannot filter the socket");
    }
}

std::string WebClient::read_through(std::string_view wanted) {
    std::string text;
    for (error_code error; !error && !text.ends_with(wanted);) {
        char byte = 0;
        if (parts_->stream.read_some(asio::buffer(&byte, 1), error) == 1) {
            text += byte;
        }
    }
    return text;
}

std::size_t WebClient::read_to_end() {
    std::string chunk(std::size_t{64} * 1024, '\0');
    std::size_t total = 0;
    for (error_code error; !error;) {
        total += parts_->stream.read_some(asio::buffer(chunk), error);
    }
    return total;
}

HttpReply WebClient::request(std::string_view method, std::string_view target, const Headers& headers,
                             std::string_view body) {
    std::string head = fmt::format("{} {} HTTP/1.1\r\n", method, target);
    for (const auto& [name, value] : headers) {
        head += fmt::format("{}: {}\r\n", name, value);
    }
    if (!body.empty()) {
        head += fmt::format("Content-Length: {}\r\n", body.size());
    }
    const bool has_host = std::ranges::any_of(headers, [](const auto& header) { return header.first == "Host"; });
    send_bytes(head + (has_host ? "\r\n" : "Host: localhost\r\n\r\n") + std::string{body});
    return read_reply(method != "HEAD");
}

HttpReply WebClient::read_reply(bool has_body) {
    http::response_parser<http::string_body> parser;
    parser.skip(!has_body);
    http::read(parts_->stream, parts_->buffer, parser);
    return reply_from(parser.get());
}

HttpReply WebClient::upgrade(std::string_view subprotocols, const Headers& headers) {
    parts_->websocket.set_option(
        websocket::stream_base::decorator([subprotocols, headers](websocket::request_type& request) {
            for (const auto& [name, value] : headers) {
                request.set(name, value);
            }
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

void write_certificate(const std::filesystem::path& certificate, const std::filesystem::path& key,
                       const std::string& name) {
    const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> pair{EVP_EC_gen("P-256"), EVP_PKEY_free};
    const std::unique_ptr<X509, decltype(&X509_free)> made{X509_new(), X509_free};
    X509_NAME* subject = X509_get_subject_name(made.get());
    X509_NAME_add_entry_by_txt(subject, "CN", MBSTRING_UTF8, reinterpret_cast<const unsigned char*>(name.c_str()), -1,
                               -1, 0);
    X509_set_issuer_name(made.get(), subject);
    X509_gmtime_adj(X509_getm_notBefore(made.get()), 0);
    X509_time_adj_ex(X509_getm_notAfter(made.get()), 1, 0, nullptr);
    X509_set_pubkey(made.get(), pair.get());
    X509_sign(made.get(), pair.get(), EVP_sha256());

    using File = std::unique_ptr<BIO, decltype(&BIO_free)>;
    const File certificate_file{BIO_new_file(certificate.c_str(), "w"), BIO_free};
    const File key_file{BIO_new_file(key.c_str(), "w"), BIO_free};
    if (!certificate_file || !key_file || PEM_write_bio_X509(certificate_file.get(), made.get()) != 1 ||
        PEM_write_bio_PrivateKey(key_file.get(), pair.get(), nullptr, nullptr, 0, nullptr, nullptr) != 1) {
        throw std::runtime_error("cannot write " + certificate.string());
    }
}

std::string tls_hello() {
    const Tls tls = new_tls_client(TlsVersion::v1_3);
    SSL_do_handshake(tls.get());
    return take_records(tls.get());
}

} // namespace wildkeep::test
