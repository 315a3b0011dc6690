// Why a request was refused: a code for programs and a sentence for people.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <expected>
#include <string>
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
    conflict,
};
constexpr auto names_of(Code /*code*/) {
    return name_list({"bad_request", "unauthorized", "forbidden", "not_found", "too_far", "pack_full", "unreachable",
                      "rate_limited", "unavailable", "name_taken", "locked", "conflict"});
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

/// Gives the value of a Result. If it is a failure, the function that this stands in returns that at once. Use it as a
/// whole statement or a whole initialiser. It is a statement expression, which GCC and Clang both have.
#define TRY(...)                                                                                                       \
    __extension__({                                                                                                    \
        auto try_result = (__VA_ARGS__);                                                                               \
        if (!try_result) {                                                                                             \
            return std::unexpected{std::move(try_result).error()};                                                     \
        }                                                                                                              \
        *std::move(try_result);                                                                                        \
    })
