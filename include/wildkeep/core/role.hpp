// What an account may do. Each role may do all that those before it may.
#pragma once

#include <cstdint>

#include "wildkeep/core/enum_names.hpp"

namespace wildkeep {

enum class Role : std::uint8_t { player, builder, gm, admin };
constexpr auto names_of(Role /*role*/) {
    return name_list({"player", "builder", "gm", "admin"});
}

} // namespace wildkeep
