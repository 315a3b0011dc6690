// Gets what has been returned to players who are away into their records, so that it does not wait in the world.
#pragma once

#include "host/auth/authenticator.hpp"

#include <map>

namespace wildkeep::host {

class LostAndFoundDelivery {
public:
    LostAndFoundDelivery(const Services& services, Authenticator& authenticator)
        : services_(services), authenticator_(authenticator) {}

    /// Once a tick.
    void tick();

private:
    void deliver(EntityId character);

    const Services& services_;
    Authenticator& authenticator_;
    int under_way_ = 0;
    std::map<EntityId, Tick> busy_until_; ///< Those that are being read, or could not be.
};

} // namespace wildkeep::host
