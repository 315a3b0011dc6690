// Why a request was refused: a code for programs and a sentence for people.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <utility>

#include "wildkeep/core/enum_names.hpp"

namespace wildkeep {

enum class Code : std::uint8_t {
    bad_request,
    unauthorized,
    forbidden,
    not_found,
    too_far,
    pack_full,
    unreachable,
    rate_limited,
    unavailable,
    name_taken,
    locked,
};
constexpr auto names_of(Code /*code*/) {
    return name_list({"bad_request", "unauthorized", "forbidden", "not_found", "too_far", "pack_full", "unreachable",
                      "rate_limited", "unavailable", "name_taken", "locked"});
}

struct Failure {
    Code code = Code::bad_request;
    std::string message;
};

template <typename T = void>
using Result = std::expected<T, Failure>;

template <typename... Args>
std::unexpected<Failure> fail(Code code, fmt::format_string<Args...> format, Args&&... args) {
    return std::unexpected{Failure{code, fmt::format(format, std::forward<Args>(args)...)}};
}

} // namespace wildkeep
