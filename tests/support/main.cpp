#define CATCH_CONFIG_RUNNER
#include "support/test.hpp"

#include <cstdlib>

int main(int argc, char** argv) {
    // Properties are seeded, so that a failure repeats. Set RC_PARAMS to explore with other seeds.
    setenv("RC_PARAMS", "seed=1", 0);
    return Catch::Session().run(argc, argv);
}
