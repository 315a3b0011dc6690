#include "net/tls.hpp"

#include "wildkeep/core/text.hpp"

#include <fmt/chrono.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include <ctime>

namespace wildkeep::net {

namespace {

namespace fs = std::filesystem;

/// Why OpenSSL's last call on this thread failed. It forgets that, or the next call would seem to fail too.
std::string take_tls_error() {
    const unsigned long error = ERR_peek_error();
    ERR_clear_error();
    if (ERR_SYSTEM_ERROR(error)) {
        return std::generic_category().message(ERR_GET_REASON(error));
    }
    const char* reason = ERR_reason_error_string(error);
    return reason != nullptr ? reason : "no reason given";
}

using OpenFile = std::unique_ptr<BIO, decltype(&BIO_free)>;

Result<OpenFile> open_pem(const fs::path& file, std::string_view what) {
    std::error_code error;
    // Opening a pipe would wait for ever.
    if (!fs::is_regular_file(file, error)) {
        return fail(Code::bad_request, "cannot read the TLS {} {}: {}", what, plain_text(file.string()),
                    error ? error.message() : "it is not a file");
    }
    OpenFile opened{BIO_new_file(file.c_str(), "r"), BIO_free};
    if (!opened) {
        return fail(Code::bad_request, "cannot read the TLS {} {}: {}", what, plain_text(file.string()),
                    take_tls_error());
    }
    return opened;
}

/// Without this OpenSSL would ask at the terminal.
int no_passphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* asked) {
    if (asked != nullptr) {
        *static_cast<bool*>(asked) = true;
    }
    return -1;
}

Result<> use_chain(SSL_CTX* context, const fs::path& file) {
    TRY(open_pem(file, "certificate"));
    if (SSL_CTX_use_certificate_chain_file(context, file.c_str()) != 1) {
        return fail(Code::bad_request, "{} holds no usable TLS certificate in PEM form ({})", plain_text(file.string()),
                    take_tls_error());
    }
    return {};
}

Result<> use_key(SSL_CTX* context, const Security& security) {
    const OpenFile opened = TRY(open_pem(security.key_file, "key"));
    const std::string name = plain_text(security.key_file.string());
    bool has_passphrase = false;
    const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key{
        PEM_read_bio_PrivateKey(opened.get(), nullptr, no_passphrase, &has_passphrase), EVP_PKEY_free};
    if (!key) {
        const std::string reason = take_tls_error();
        return has_passphrase
                   ? fail(Code::bad_request, "the TLS key {} has a passphrase; `openssl pkey` writes it without", name)
                   : fail(Code::bad_request, "{} holds no TLS private key in PEM form ({})", name, reason);
    }
    if (X509_check_private_key(SSL_CTX_get0_certificate(context), key.get()) != 1 ||
        SSL_CTX_use_PrivateKey(context, key.get()) != 1) {
        return fail(Code::bad_request, "the TLS key {} does not belong to the first certificate in {} ({})", name,
                    plain_text(security.certificate_file.string()), take_tls_error());
    }
    return {};
}

CertificateFacts facts_of(const X509* certificate) {
    std::array<char, 256> subject{};
    X509_NAME_oneline(X509_get_subject_name(certificate), subject.data(), subject.size());
    std::tm expires{};
    ASN1_TIME_to_tm(X509_get0_notAfter(certificate), &expires);
    // OpenSSL puts a slash before each part of the name, and a certificate need not have any.
    return {.subject = subject.front() == '/' ? plain_text(&subject[1]) : "a certificate with no subject",
            .expires = std::chrono::sys_seconds{std::chrono::seconds{timegm(&expires)}}};
}

void set_policy(SSL_CTX* context) {
    if (SSL_CTX_get_min_proto_version(context) < TLS1_2_VERSION) {
        SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    }
    SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20");
    // A second handshake would run on the net thread.
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_COMPRESSION);
    // Otherwise each idle connection keeps 34 KiB of buffers.
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    // Clients resume with tickets, which cost the server no memory.
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context, 1);
    SSL_CTX_set_default_passwd_cb(context, no_passphrase);
}

int read_pipe(BIO* bio, char* room, std::size_t size, std::size_t* filled) {
    std::string& incoming = static_cast<TlsSession::Pipe*>(BIO_get_data(bio))->incoming;
    BIO_clear_retry_flags(bio);
    *filled = incoming.copy(room, size);
    incoming.erase(0, *filled);
    if (*filled == 0) {
        BIO_set_retry_read(bio);
    } else if (incoming.empty()) {
        incoming.shrink_to_fit();
    }
    return *filled > 0 ? 1 : 0;
}

int write_pipe(BIO* bio, const char* bytes, std::size_t size, std::size_t* written) {
    static_cast<TlsSession::Pipe*>(BIO_get_data(bio))->outgoing->append(bytes, size);
    *written = size;
    return 1;
}

const BIO_METHOD* pipe_method() {
    static const BIO_METHOD* const method = [] {
        BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "strings");
        BIO_meth_set_read_ex(made, read_pipe);
        BIO_meth_set_write_ex(made, write_pipe);
        BIO_meth_set_ctrl(made, [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
        return made;
    }();
    return method;
}

} // namespace

std::string describe(const CertificateFacts& certificate) {
    const bool expired =
        certificate.expires < std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    return fmt::format("{}, which {} on {:%F}", certificate.subject, expired ? "EXPIRED" : "expires",
                       fmt::gmtime(static_cast<std::time_t>(certificate.expires.time_since_epoch().count())));
}

Result<Certificate> read_certificate(const Security& security) {
    if (security.certificate_file.empty() || security.key_file.empty()) {
        return fail(Code::bad_request, "TLS needs both a certificate and its key, which may be in one file");
    }
    ERR_clear_error();
    const std::shared_ptr<SSL_CTX> context{SSL_CTX_new(TLS_server_method()), SSL_CTX_free};
    if (!context) {
        return fail(Code::unavailable, "cannot set up TLS: {}", take_tls_error());
    }
    set_policy(context.get());
    TRY(use_chain(context.get(), security.certificate_file));
    TRY(use_key(context.get(), security));
    return Certificate{context, facts_of(SSL_CTX_get0_certificate(context.get()))};
}

std::unique_ptr<TlsSession> TlsSession::start(const Certificate& certificate) {
    std::unique_ptr<TlsSession> session{new TlsSession};
    session->ssl_ = SSL_new(certificate.context.get());
    BIO* bio = session->ssl_ != nullptr ? BIO_new(pipe_method()) : nullptr;
    if (bio == nullptr) {
        ERR_clear_error();
        return nullptr;
    }
    BIO_set_data(bio, &session->pipe_);
    BIO_set_init(bio, 1);
    SSL_set_bio(session->ssl_, bio, bio);
    SSL_set_accept_state(session->ssl_);
    return session;
}

TlsSession::~TlsSession() {
    SSL_free(ssl_);
}

Result<bool> TlsSession::shake_hands(std::string& out) {
    pipe_.outgoing = &out;
    ERR_clear_error();
    const int outcome = SSL_do_handshake(ssl_);
    if (outcome != 1 && SSL_get_error(ssl_, outcome) != SSL_ERROR_WANT_READ) {
        return fail(Code::bad_request, "{}", take_tls_error());
    }
    return outcome == 1;
}

bool TlsSession::has_input() const {
    return !pipe_.incoming.empty() || SSL_pending(ssl_) > 0;
}

std::optional<std::size_t> TlsSession::decrypt(std::span<char> room, std::string& out) {
    pipe_.outgoing = &out;
    std::size_t filled = 0;
    if (SSL_read_ex(ssl_, room.data(), room.size(), &filled) == 1) {
        return filled;
    }
    if (SSL_get_error(ssl_, 0) == SSL_ERROR_WANT_READ) {
        return 0;
    }
    ERR_clear_error();
    return std::nullopt;
}

bool TlsSession::encrypt(std::string_view bytes, std::string& out) {
    pipe_.outgoing = &out;
    std::size_t written = 0;
    if (bytes.empty() || SSL_write_ex(ssl_, bytes.data(), bytes.size(), &written) == 1) {
        return true;
    }
    ERR_clear_error();
    return false;
}

void TlsSession::finish(std::string& out) {
    pipe_.outgoing = &out;
    if ((SSL_get_shutdown(ssl_) & SSL_SENT_SHUTDOWN) == 0 && SSL_shutdown(ssl_) < 0) {
        ERR_clear_error();
    }
}

} // namespace wildkeep::net
