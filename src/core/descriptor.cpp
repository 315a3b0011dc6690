#include "wildkeep/core/descriptor.hpp"

#include <unistd.h>

namespace wildkeep {

Descriptor::~Descriptor() {
    if (is_open()) {
        close(number_);
    }
}

} // namespace wildkeep
