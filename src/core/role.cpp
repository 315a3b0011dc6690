#include "wildkeep/core/role.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace wildkeep {

namespace {
constexpr std::array<std::string_view, 4> role_names{"player", "builder", "gm", "admin"};
}

std::string_view name_of(Role role) {
    return role_names.at(std::to_underlying(role));
}

std::optional<Role> role_named(std::string_view name) {
    const auto* found = std::ranges::find(role_names, name);
    if (found == role_names.end()) {
        return std::nullopt;
    }
    return static_cast<Role>(found - role_names.begin());
}

} // namespace wildkeep
