// The client's side of the binary protocol, for tests and bots.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/protocol/frame.hpp"

#include <map>

namespace wildkeep::protocol {

/// One for each connection, which must be given every binary frame in turn.
class BinaryReader {
public:
    /// The text that a JSON client would have had. Fails on a frame that breaks the protocol, after which the reader is
    /// of no more use. A message that is not binary is returned as it is.
    Result<std::string> to_json(std::string_view message);

private:
    class Bytes;

    struct Known {
        EntityUpdate state;
        std::int64_t tick = 0;
    };

    void read_frame(Bytes& bytes, std::string& out);
    std::string read_entry(Bytes& bytes);
    std::string read_update(Bytes& bytes);
    Known& known(std::uint64_t handle);

    std::map<std::uint64_t, Known> known_; ///< By handle.
    std::int64_t tick_ = 0;
    std::optional<RequestId> ack_;
};

} // namespace wildkeep::protocol
