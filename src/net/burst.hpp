// A tick's frames, gathered and then written in one go. The kernel's share of thousands of writes can fill a core, so
// when they take long a second thread makes some of them. It sees only descriptors and bytes, never a connection.
#pragma once

#include <boost/asio/thread_pool.hpp>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep::net {

class Wire;

/// Every call comes from the net thread.
class Burst {
public:
    /// The second thread joins in once `send` has taken `time_alone`.
    explicit Burst(std::chrono::milliseconds time_alone) : time_alone_(time_alone) {}

    /// Above 0, and another after each `send`.
    [[nodiscard]] std::uint64_t number() const { return number_; }

    [[nodiscard]] bool has_room_for(std::size_t size) const { return bytes_.size() + size <= most_bytes; }

    /// At most once for a wire, which must have nothing queued, and be neither written to nor closed until `send`.
    void add(Wire& wire, std::string_view bytes);

    /// Says how many bytes the kernel took. Each wire gets back what is left of its own.
    std::size_t send();

private:
    struct Write {
        Wire* wire = nullptr;
        int descriptor = -1;
        std::size_t start = 0;
        std::size_t size = 0;
        std::size_t sent = 0;
    };

    /// A reload sends everyone their terrain at once, and the room for that would be kept for good.
    static constexpr std::size_t most_bytes = std::size_t{4} * 1024 * 1024;

    void write_all();

    /// False once every write has been claimed by one thread or the other.
    bool write_some();

    void let_helper_in(bool welcome);

    std::chrono::milliseconds time_alone_;
    std::uint64_t number_ = 1;
    std::string bytes_;
    std::vector<Write> writes_;
    std::atomic<std::size_t> claimed_ = 0;
    std::mutex helping_; ///< The helper holds it for as long as it writes.
    bool helper_is_welcome_ = false;
    boost::asio::thread_pool helper_{1};
};

} // namespace wildkeep::net
