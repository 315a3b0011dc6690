#include "net/burst.hpp"

#include "net/wire.hpp"

#include <boost/asio/post.hpp>
#include <sys/socket.h>

#include <algorithm>

namespace wildkeep::net {

void Burst::add(Wire& wire, std::string_view bytes) {
    if (!bytes.empty()) {
        writes_.push_back({&wire, wire.socket().native_handle(), bytes_.size(), bytes.size()});
        bytes_ += bytes;
    }
}

std::size_t Burst::send() {
    write_all();
    std::size_t sent = 0;
    for (const Write& write : writes_) {
        sent += write.sent;
        if (write.sent < write.size) {
            write.wire->take_back(std::string_view{bytes_}.substr(write.start + write.sent, write.size - write.sent));
        }
    }
    writes_.clear();
    bytes_.clear();
    ++number_;
    return sent;
}

void Burst::write_all() {
    claimed_ = 0;
    const Clock::time_point alone_until = Clock::now() + time_alone_;
    while (Clock::now() < alone_until) {
        if (!write_some()) {
            return;
        }
    }
    let_helper_in(true);
    asio::post(helper_, [this] {
        const std::scoped_lock lock{helping_};
        while (helper_is_welcome_ && write_some()) {
        }
    });
    while (write_some()) {
    }
    let_helper_in(false); // Waits for its last writes, but not for a helper that has yet to get a core.
}

bool Burst::write_some() {
    constexpr std::size_t at_a_time = 16;
    const std::size_t first = claimed_.fetch_add(at_a_time);
    const std::size_t end = std::min(first + at_a_time, writes_.size());
    for (std::size_t i = first; i < end; ++i) {
        Write& write = writes_[i];
        // After an error the wire tries again, and so finds it out for itself.
        const ssize_t sent = ::send(write.descriptor, &bytes_[write.start], write.size, MSG_DONTWAIT | MSG_NOSIGNAL);
        write.sent = static_cast<std::size_t>(std::max<ssize_t>(sent, 0));
    }
    return end < writes_.size();
}

void Burst::let_helper_in(bool welcome) {
    const std::scoped_lock lock{helping_};
    helper_is_welcome_ = welcome;
}

} // namespace wildkeep::net
