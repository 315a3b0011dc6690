// A small sound world for tests to change, and checks on what loading it reports.
#pragma once

#include "wildkeep/content/load.hpp"

#include <memory>
#include <string>
#include <string_view>

namespace wildkeep::test {

/// A 64 x 64 map "town", the items gold, bone and key, and the mobiles rat and wolf, with `changes` laid over it.
content::SourceFiles small_world(const content::SourceFiles& changes = {});

/// The catalog of small_world(changes), which must load with no diagnostics.
std::shared_ptr<const Catalog> load_sound(const content::SourceFiles& changes = {});

/// One to a line.
std::string listing(const content::Diagnostics& diagnostics);

/// Checks that there is exactly one diagnostic, which starts with `place`, such as "a.toml:3: error", and holds `part`.
void check_only(const content::Diagnostics& diagnostics, std::string_view place, std::string_view part);

/// A file with one mistake in it.
struct Mistake {
    std::string text;
    int line = 1;
    std::string part; ///< Of the message.
};

/// Checks that each mistake, as the file `path` in small_world(others), gives one error and no catalog.
void check_mistakes(const std::string& path, const std::vector<Mistake>& mistakes,
                    const content::SourceFiles& others = {});

} // namespace wildkeep::test
