// Projectiles, patterns and areas. Each is written where it is used, or once with an id.
#pragma once

#include "content/loading.hpp"
#include "wildkeep/catalog/abilities.hpp"

namespace wildkeep::content {

/// From 0 to a minute.
std::optional<Ticks> read_short_ticks(const Value& value);

std::optional<Length> read_effect_metres(const Value& value, double min, double max);

class AbilityParts {
public:
    explicit AbilityParts(ReferenceLog& log)
        : area_names_("area", log), projectile_names_("projectile", log), pattern_names_("pattern", log) {}

    /// For a file that could not be read, and may have defined any.
    void doubt_everything();

    /// The tables of [[area]], [[projectile]] and [[pattern]]. All areas come first, since projectiles name them.
    void define_area(const Value& table);
    void define_projectile(const Value& table);
    void define_pattern(const Value& table);

    /// From an id or a table. After an error they give a blank one.
    AreaDefinition area(const Value& value);
    ProjectileDefinition projectile(const Value& value);
    ShotPattern pattern(const Value& value);

private:
    ProjectileDefinition read_projectile(Fields& fields);

    Names area_names_;
    Names projectile_names_;
    Names pattern_names_;
    Definitions<AreaDefinition> areas_;
    Definitions<ProjectileDefinition> projectiles_;
    Definitions<ShotPattern> patterns_;
};

} // namespace wildkeep::content
