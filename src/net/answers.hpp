// What an HTTP request leaves with its handler: the way back to its connection, and the room that its body takes.
// Both may outlive the server, on any thread.
#pragma once

#include "wildkeep/net/admission.hpp"
#include "wildkeep/net/http.hpp"
#include "wildkeep/net/limits.hpp"

#include <boost/asio/io_context.hpp>

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

namespace wildkeep::net {

class Answers : public std::enable_shared_from_this<Answers> {
public:
    /// Its bytes are given back when the last copy goes.
    using Room = std::shared_ptr<void>;

    explicit Answers(const Limits& limits)
        : most_for_one_(limits.upload_bytes), most_in_all_(limits.all_upload_bytes) {}

    /// Answers reach the net thread only between these two.
    void open(const boost::asio::io_context::executor_type& net_thread);
    void close();

    /// Null if there is none. Tokens are checked only later, so no one network may take all that there is.
    Room make_room(const ConnectionLimiter::Share& share, std::int64_t bytes);

    /// `send` runs once, on the net thread, unless the server has gone.
    HttpAnswer expect(Room room, std::function<void(const HttpResponse&)> send);

private:
    class Pending;

    void give_back(const ConnectionLimiter::Share& share, std::int64_t bytes);

    std::int64_t most_for_one_;
    std::int64_t most_in_all_;
    std::mutex mutex_;
    std::optional<boost::asio::io_context::executor_type> net_thread_;
    std::int64_t held_ = 0;
    std::map<ConnectionLimiter::Share, std::int64_t> held_by_network_;
};

} // namespace wildkeep::net
