// What Wildkeep is compared with, under the same bots and the same meter.
#pragma once

#include "workloads/report.hpp"

#include <filesystem>

namespace wildkeep::bench {

struct PeerOptions {
    int players = 300;
    double seconds = 10;
    double warm_up = 3;

    double frames_per_second = 9000; ///< send: to all the sockets together.
    int frame_bytes = 50;            ///< With the WebSocket header.

    std::filesystem::path colyseus = "tools/bench/colyseus";
};

Report run_colyseus(const PeerOptions& options);
Report run_send_floor(const PeerOptions& options);

} // namespace wildkeep::bench
