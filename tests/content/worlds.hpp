// A small sound world for tests to change, and checks on what loading it reports.
#pragma once

#include "support/diagnostics.hpp"
#include "wildkeep/content/load.hpp"

#include <memory>
#include <string>
#include <string_view>

namespace wildkeep::test {

/// A 64 x 64 map "town", the items gold, bone and key, and the mobiles rat and wolf, with `changes` laid over it.
content::SourceFiles small_world(const content::SourceFiles& changes = {});

/// The catalog of small_world(changes), which must load with no diagnostics.
std::shared_ptr<const Catalog> load_sound(const content::SourceFiles& changes = {});

/// Checks that each mistake, as the file `path` in small_world(others), gives one error and no catalog.
void check_mistakes(const std::string& path, const std::vector<Mistake>& mistakes,
                    const content::SourceFiles& others = {});

} // namespace wildkeep::test
