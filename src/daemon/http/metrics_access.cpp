#include "wildkeep/daemon/routes.hpp"

#include "wildkeep/core/text.hpp"

#include <sodium.h>

#include <algorithm>
#include <fstream>

namespace wildkeep::daemon {

namespace {

constexpr std::size_t shortest_token = 16;
constexpr std::size_t longest_token = 512;

bool bears_token(std::string_view authorization, std::string_view token) {
    constexpr std::string_view scheme = "bearer ";
    if (token.empty() || lower_case(authorization.substr(0, scheme.size())) != scheme) {
        return false;
    }
    const std::string_view given = trimmed(authorization.substr(scheme.size()));
    return given.size() == token.size() && sodium_memcmp(given.data(), token.data(), token.size()) == 0;
}

} // namespace

bool MetricsAccess::admits(const net::HttpRequest& request) const {
    const net::Origin& origin = request.origin;
    // A proxy that is not trusted lends its own address to the whole world.
    const bool listed = (!origin.forwarded || origin.vouched) &&
                        std::ranges::any_of(allowed, [&](const auto& range) { return range.contains(origin.address); });
    return origin.loopback || listed || bears_token(request.authorization, token);
}

Result<std::string> read_metrics_token(const std::filesystem::path& file) {
    std::ifstream in{file, std::ios::binary};
    std::string bytes(2 * longest_token, '\0');
    in.read(bytes.data(), std::ssize(bytes));
    if (!in.is_open() || in.bad()) {
        return fail(Code::not_found, "cannot read the metrics token from {}: {}", file.string(),
                    std::generic_category().message(errno));
    }
    const std::string_view token = trimmed(std::string_view{bytes}.substr(0, in.gcount()));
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
