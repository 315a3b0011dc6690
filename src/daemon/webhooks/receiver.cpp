#include "daemon/webhooks/receiver.hpp"

#include "wildkeep/core/assert.hpp"

#include <curl/curl.h>
#include <fmt/ranges.h>
#include <sodium.h>

#include <array>

namespace wildkeep::daemon {

namespace {

constexpr long answer_seconds = 10;

/// Empty if the URL is malformed or lacks that part.
std::string part_of(const std::string& url, CURLUPart part) {
    const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed{curl_url(), curl_url_cleanup};
    char* text = nullptr;
    if (url.contains('\0') || curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK ||
        curl_url_get(parsed.get(), part, &text, 0) != CURLUE_OK) {
        return {};
    }
    return std::unique_ptr<char, void (*)(void*)>{text, curl_free}.get();
}

std::string signature_of(std::string_view body, std::string_view secret) {
    crypto_auth_hmacsha256_state state;
    std::array<unsigned char, crypto_auth_hmacsha256_BYTES> digest{};
    crypto_auth_hmacsha256_init(&state, reinterpret_cast<const unsigned char*>(secret.data()), secret.size());
    crypto_auth_hmacsha256_update(&state, reinterpret_cast<const unsigned char*>(body.data()), body.size());
    crypto_auth_hmacsha256_final(&state, digest.data());
    return fmt::format("sha256={:02x}", fmt::join(digest, ""));
}

std::size_t discard_answer(char* /*bytes*/, std::size_t size, std::size_t count, void* /*context*/) {
    return size * count;
}

int is_stopping(void* stop, curl_off_t /*to_get*/, curl_off_t /*got*/, curl_off_t /*to_send*/, curl_off_t /*sent*/) {
    return static_cast<const std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

} // namespace

Result<std::string> parse_webhook_url(const std::string& text) {
    if (const std::string scheme = part_of(text, CURLUPART_SCHEME); scheme != "http" && scheme != "https") {
        return fail(Code::bad_request,
                    "a webhook's url must be like https://example.com/events, or the same with http");
    }
    return text;
}

WebhookReceiver::WebhookReceiver(const Webhook& webhook, std::string secret)
    : secret_(std::move(secret)),
      host_(part_of(webhook.url, CURLUPART_HOST)),
      handle_(curl_easy_init(), curl_easy_cleanup) {
    CURL* curl = handle_.get();
    WILDKEEP_ASSERT(curl != nullptr);
    curl_easy_setopt(curl, CURLOPT_URL, webhook.url.c_str());
    // Only the configuration says where events go: not a redirect, and not the environment.
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 0L);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "wildkeep/" WILDKEEP_VERSION);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, answer_seconds);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, discard_answer);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_stopping);
    if (webhook.ca_file) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, webhook.ca_file->c_str());
    }
}

Result<> WebhookReceiver::post(const std::string& body, const std::stop_token& stop) {
    const std::string signature = "X-Wildkeep-Signature: " + signature_of(body, secret_);
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers{
        curl_slist_append(curl_slist_append(nullptr, "Content-Type: application/json"), signature.c_str()),
        curl_slist_free_all};
    CURL* curl = handle_.get();
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.c_str());
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &stop);
    if (const CURLcode result = curl_easy_perform(curl); result != CURLE_OK) {
        return fail(Code::unavailable, "{}", curl_easy_strerror(result));
    }
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    if (status / 100 != 2) {
        return fail(Code::unavailable, "it answered {}{}", status,
                    status / 100 == 3 ? ", and redirects are not followed" : "");
    }
    return {};
}

} // namespace wildkeep::daemon
