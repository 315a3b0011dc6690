// What libFuzzer calls. One program holds every target, and WILDKEEP_FUZZ_TARGET names the one to run.
#include "fuzz/targets.hpp"

#include <cstdint>
#include <cstdlib>

namespace {

const wildkeep::fuzz::Target& chosen_target() {
    const char* name = std::getenv("WILDKEEP_FUZZ_TARGET");
    for (const wildkeep::fuzz::Target& target : wildkeep::fuzz::targets) {
        if (name != nullptr && target.name == name) {
            return target;
        }
    }
    throw std::invalid_argument("WILDKEEP_FUZZ_TARGET must name a folder of tests/fuzz/corpus");
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const wildkeep::fuzz::Target& target = chosen_target();
    target.run({reinterpret_cast<const char*>(data), size});
    return 0;
}
