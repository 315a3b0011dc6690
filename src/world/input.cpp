#include "wildkeep/world/input.hpp"

namespace wildkeep {

const protocol::Declaration& about(const Action& action) {
    return *std::visit([](const auto& one) { return &one.about; }, action);
}

bool is_speech(const Action& action) {
    return std::visit(
        [](const auto& one) {
            if constexpr (requires { one.is_speech(); }) {
                return one.is_speech();
            } else {
                return false;
            }
        },
        action);
}

} // namespace wildkeep
