// An enum gets its names, in the order of its values, from a `names_of` function beside it.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <utility>

namespace wildkeep {

template <std::size_t Count>
constexpr auto name_list(const std::string_view (&names)[Count]) {
    return std::to_array(names);
}

template <typename Enum>
concept NamedEnum = requires { names_of(Enum{}); };

template <NamedEnum Enum>
inline constexpr auto enum_names = names_of(Enum{});

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
    return enum_names<Enum>.at(std::to_underlying(value));
}

template <NamedEnum Enum>
constexpr std::optional<Enum> enum_named(std::string_view name) {
    const auto found = std::ranges::find(enum_names<Enum>, name);
    return found != enum_names<Enum>.end() ? std::optional{static_cast<Enum>(found - enum_names<Enum>.begin())}
                                           : std::nullopt;
}

} // namespace wildkeep
