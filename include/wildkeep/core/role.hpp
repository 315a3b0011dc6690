// What an account may do. Each role may do all that those before it may.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace wildkeep {

enum class Role : std::uint8_t { player, builder, gm, admin };

std::string_view name_of(Role role);
std::optional<Role> role_named(std::string_view name);

} // namespace wildkeep
