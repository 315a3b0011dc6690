// What one tick has for one connection.
#pragma once

#include "wildkeep/core/ids.hpp"

#include <boost/container/small_vector.hpp>

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep::protocol {

/// A binary frame starts with a byte that no JSON text does.
inline bool is_binary(std::string_view message) {
    return !message.empty() && static_cast<unsigned char>(message.front()) >= 0x80;
}

/// Encoded messages, end to end. A tick's frame nearly always fits inside, so thousands of clients cost no allocations.
class Messages {
public:
    struct Iterator {
        const char* at = nullptr;

        std::string_view operator*() const {
            std::uint32_t size = 0;
            std::memcpy(&size, at, sizeof size);
            return {at + sizeof size, size};
        }
        void operator++() { at += sizeof(std::uint32_t) + (**this).size(); }
        friend bool operator==(Iterator, Iterator) = default;
    };

    Messages() = default;
    Messages(std::initializer_list<std::string_view> messages) { add_all(messages); }
    Messages(const std::vector<std::string>& messages) { add_all(messages); }

    void add(std::string_view message) {
        const auto size = static_cast<std::uint32_t>(message.size());
        const std::size_t end = bytes_.size();
        bytes_.resize(end + sizeof size + size, boost::container::default_init);
        std::memcpy(&bytes_[end], &size, sizeof size);
        message.copy(bytes_.data() + end + sizeof size, size);
    }

    template <typename Range>
    void add_all(const Range& messages) {
        for (const std::string_view message : messages) {
            add(message);
        }
    }

    void clear() { bytes_.clear(); }
    [[nodiscard]] bool empty() const { return bytes_.empty(); }
    /// In bytes, which is a little more than the messages' own.
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    [[nodiscard]] Iterator begin() const { return {bytes_.data()}; }
    [[nodiscard]] Iterator end() const { return {bytes_.data() + bytes_.size()}; }

private:
    boost::container::small_vector<char, 104> bytes_;
};

struct Delivery {
    ConnectionId connection{};
    Messages messages; ///< To be sent in this order.
    /// Close once they are sent, giving this short reason. The host has already forgotten the connection.
    std::optional<std::string> close;
};

} // namespace wildkeep::protocol
