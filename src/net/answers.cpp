#include "net/answers.hpp"

#include <boost/asio/post.hpp>

#include <utility>

namespace wildkeep::net {

class Answers::Pending {
public:
    Pending(std::shared_ptr<Answers> home, Room room, std::function<void(const HttpResponse&)> send)
        : home_(std::move(home)), room_(std::move(room)), send_(std::move(send)) {}
    Pending(const Pending&) = delete;
    Pending& operator=(const Pending&) = delete;

    ~Pending() {
        if (send_) {
            give({.status = 503, .body = "The server could not answer that. It may be stopping.\n"});
        }
    }

    void give(HttpResponse response) {
        room_.reset();
        const std::scoped_lock lock{home_->mutex_};
        if (send_ && home_->net_thread_) {
            boost::asio::post(*home_->net_thread_,
                              [send = std::exchange(send_, nullptr), given = std::move(response)] { send(given); });
        }
    }

private:
    std::shared_ptr<Answers> home_;
    Room room_;
    std::function<void(const HttpResponse&)> send_;
};

void Answers::open(const boost::asio::io_context::executor_type& net_thread) {
    const std::scoped_lock lock{mutex_};
    net_thread_ = net_thread;
}

void Answers::close() {
    const std::scoped_lock lock{mutex_};
    net_thread_.reset();
}

Answers::Room Answers::make_room(const ConnectionLimiter::Share& share, std::int64_t bytes) {
    {
        const std::scoped_lock lock{mutex_};
        const auto found = held_by_network_.find(share);
        const std::int64_t from_there = share.empty() || found == held_by_network_.end() ? 0 : found->second;
        if (held_ + bytes > most_in_all_ || from_there + bytes > most_for_one_) {
            return nullptr;
        }
        held_ += bytes;
        held_by_network_[share] += bytes;
    }
    return {this, [self = shared_from_this(), share, bytes](void*) { self->give_back(share, bytes); }};
}

void Answers::give_back(const ConnectionLimiter::Share& share, std::int64_t bytes) {
    const std::scoped_lock lock{mutex_};
    held_ -= bytes;
    held_by_network_[share] -= bytes;
    if (held_by_network_[share] == 0) {
        held_by_network_.erase(share);
    }
}

HttpAnswer Answers::expect(Room room, std::function<void(const HttpResponse&)> send) {
    return [pending = std::make_unique<Pending>(shared_from_this(), std::move(room), std::move(send))](
               HttpResponse response) { pending->give(std::move(response)); };
}

} // namespace wildkeep::net
