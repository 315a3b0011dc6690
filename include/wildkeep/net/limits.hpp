// What one client, and all of them together, may cost the server.
#pragma once

#include <chrono>

namespace wildkeep::net {

struct Limits {
    int connections = 10'000;         ///< Of every kind together.
    int connections_per_address = 64; ///< Loopback is exempt. An IPv6 /64 counts as one address.
    int message_bytes = 16 * 1024;
    int waiting_requests = 512;               ///< A connection with this many is not read until the next tick.
    int input_bytes_per_second = 64 * 1024;   ///< A connection is read no faster, after eight seconds' worth at once.
    int output_queue_bytes = 4 * 1024 * 1024; ///< A client with more than this unsent is cut off.
    int send_buffer_bytes = 128 * 1024;       ///< What the kernel is asked to hold besides.
    int upload_bytes = 16 * 1024 * 1024;      ///< The body of a POST or PUT below /api/ with an Authorization header.
    int all_upload_bytes = 64 * 1024 * 1024;  ///< Of all such bodies that are being read or answered.

    std::chrono::milliseconds request_time = std::chrono::seconds{10};  ///< To send an HTTP request or a handshake.
    std::chrono::milliseconds response_time = std::chrono::seconds{60}; ///< To read an HTTP response.
    std::chrono::milliseconds upload_time = std::chrono::seconds{120};  ///< To send a body beyond `message_bytes`.
    std::chrono::milliseconds answer_time = std::chrono::seconds{120};  ///< For the handler to answer a request.
    std::chrono::milliseconds idle_time = std::chrono::seconds{60};     ///< Of silence; a ping goes out half-way.
    std::chrono::milliseconds close_time = std::chrono::seconds{2};     ///< To read the last messages.

    /// How long the net thread writes one batch before a second thread shares the rest.
    std::chrono::milliseconds lone_writing_time{3};
};

} // namespace wildkeep::net
