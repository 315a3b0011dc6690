// How a mobile fights, and the figures of an area effect: the parts of combat that templates and events hold.
#pragma once

#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/enum_names.hpp"
#include "wildkeep/core/geometry.hpp"

#include <optional>
#include <vector>

namespace wildkeep {

/// Whom an ability, or one step of it, is for.
enum class Aim : std::uint8_t { enemy, ally, self };

constexpr auto names_of(Aim /*aim*/) {
    return name_list({"enemy", "ally", "self"});
}

struct Tactics {
    enum class Role : std::uint8_t {
        melee,  ///< Closes in.
        ranged, ///< Comes only as near as its abilities need, and backs away.
        sentry, ///< Stays where it is.
    };

    std::vector<ContentId> abilities; ///< The first that is ready and fits is used.
    std::optional<Role> role;         ///< When empty, its tags decide.
    std::optional<bool> hostile;      ///< Whether it starts fights. When empty, a "monster" does.
    bool friendly = false;            ///< No player can hurt it.
    Length notice_range = 10 * metre;
    Length leash = 16 * metre; ///< How far from its home it follows a target.
};

/// A position or an offset with a height.
struct Vec3 {
    Length x = 0;
    Length y = 0;
    Length z = 0;

    [[nodiscard]] constexpr Vec flat() const { return {x, y}; }

    friend constexpr bool operator==(Vec3, Vec3) = default;
};

/// What an area effect covers, about its origin and facing.
struct AreaShape {
    enum class Shape : std::uint8_t { cone, arc, sphere, cylinder };
    friend constexpr auto names_of(Shape /*shape*/) { return name_list({"cone", "arc", "sphere", "cylinder"}); }

    Shape shape = Shape::sphere;
    Length range = 0;     ///< Nothing further from the origin is covered; the radius of a sphere or a cylinder.
    Yaw angle{};          ///< The whole opening of a cone or an arc.
    Length thickness = 0; ///< What a cone gains on each side, or how far an arc reaches in from its rim.
    Length height = 0;    ///< Above the origin, for all but a sphere.
};

} // namespace wildkeep
