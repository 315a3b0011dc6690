#include "wildkeep/net/http.hpp"

#include "wildkeep/core/text.hpp"

#include <charconv>

namespace wildkeep::net {

std::optional<std::string> percent_decoded(std::string_view text) {
    std::string decoded;
    while (!text.empty()) {
        if (text.front() != '%') {
            decoded += text.front();
            text.remove_prefix(1);
            continue;
        }
        const std::string_view digits = text.substr(1, 2);
        unsigned char byte = 0;
        if (digits.size() < 2 || std::from_chars(digits.begin(), digits.end(), byte, 16).ptr != digits.end()) {
            return std::nullopt;
        }
        decoded += static_cast<char>(byte);
        text.remove_prefix(3);
    }
    return decoded;
}

std::string_view HttpRequest::bearer_token() const {
    constexpr std::string_view scheme = "bearer ";
    const std::string_view value = authorization;
    return lower_case(value.substr(0, scheme.size())) == scheme ? trimmed(value.substr(scheme.size())) : "";
}

std::optional<HttpRequest> parse_target(std::string_view method, std::string_view target) {
    const std::size_t mark = target.find('?');
    std::optional<std::string> path = percent_decoded(target.substr(0, mark));
    if (!path || !target.starts_with('/')) {
        return std::nullopt;
    }
    return HttpRequest{
        .method = std::string{method == "HEAD" ? "GET" : method},
        .path = std::move(*path),
        .query = std::string{mark == std::string_view::npos ? "" : target.substr(mark + 1)},
    };
}

} // namespace wildkeep::net
