// The assertion for broken invariants. It stays on in optimised builds: stopping beats saving a corrupt world.
#pragma once

namespace wildkeep {

[[noreturn]] void invariant_broken(const char* condition, const char* file, int line);

} // namespace wildkeep

#define WILDKEEP_ASSERT(condition)                                                                                     \
    ((condition) ? static_cast<void>(0) : ::wildkeep::invariant_broken(#condition, __FILE__, __LINE__))
