#include "wildkeep/daemon/routes.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <sodium.h>

#include <algorithm>

namespace wildkeep::daemon {

namespace {

constexpr std::size_t shortest_token = 16;
constexpr std::size_t longest_token = 512;

bool is_the_token(std::string_view given, std::string_view token) {
    return !token.empty() && given.size() == token.size() &&
           sodium_memcmp(given.data(), token.data(), token.size()) == 0;
}

} // namespace

bool MetricsAccess::admits(const net::HttpRequest& request) const {
    const net::Origin& origin = request.origin;
    // A proxy that is not trusted lends its own address to the whole world.
    const bool listed = (!origin.forwarded || origin.vouched) &&
                        std::ranges::any_of(allowed, [&](const auto& range) { return range.contains(origin.address); });
    return origin.loopback || listed || is_the_token(request.bearer_token(), token);
}

Result<std::string> read_metrics_token(const std::filesystem::path& file) {
    document::Diagnostics found;
    const std::optional<std::string> text = document::read_text_file(file, {file.string(), found});
    if (!text) {
        return fail(Code::not_found, "cannot read the metrics token from {}: {}", file.string(), found.front().message);
    }
    const std::string_view token = trimmed(*text);
    if (token.size() < shortest_token || token.size() > longest_token ||
        !std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; })) {
        return fail(Code::bad_request,
                    "{} must hold the metrics token alone: {} to {} ASCII characters with no spaces, as from "
                    "`openssl rand -hex 24`",
                    file.string(), shortest_token, longest_token);
    }
    return std::string{token};
}

} // namespace wildkeep::daemon
