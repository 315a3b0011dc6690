#include "replay/codec.hpp"

namespace wildkeep::replay {

std::uint64_t Unpacker::number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        require(!rest_.empty(), "it ends too soon");
        require(shift < 64, "a number is too long");
        const auto byte = static_cast<unsigned char>(rest_.front());
        rest_.remove_prefix(1);
        value |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80U) {
            return value;
        }
    }
}

/// Whatever is counted takes at least a byte each.
std::uint64_t Unpacker::count() {
    const std::uint64_t value = number();
    require(value <= rest_.size(), "it ends too soon");
    return value;
}

std::string_view Unpacker::text() {
    const std::size_t size = count();
    const std::string_view value = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return value;
}

void Unpacker::get_motions(Motions& motions) {
    for (std::uint64_t left = count(); left > 0; --left) {
        auto* actor = entities->find<Actor>(read<EntityId>());
        require(actor != nullptr, "a motion has no actor");
        motions.start(*actor) = read<Motion>();
    }
}

} // namespace wildkeep::replay
