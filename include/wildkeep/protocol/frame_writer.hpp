// Writes frames in both encodings. docs/binary-protocol.md gives the bytes.
#pragma once

#include "wildkeep/protocol/frame.hpp"

#include <boost/container/small_vector.hpp>

#include <memory>

namespace wildkeep::protocol {

// The pieces of a frame. What many clients see is encoded once and then only copied.

std::string encode_entry(Encoding encoding, const EntityEntry& entry);
std::string encode_update(Encoding encoding, const EntityUpdate& update);

/// Gathers one connection's next frame. Most hold only a few updates, and those touch nothing outside this object.
class FrameWriter {
public:
    explicit FrameWriter(Encoding encoding = Encoding::json) : encoding_(encoding) {}

    [[nodiscard]] Encoding encoding() const { return encoding_; }

    void leave(EntityId id, std::uint32_t handle);
    void enter(std::string_view encoded) { add(rest().enter, encoded); }
    void event(std::string_view encoded) { add(rest().events, encoded); }

    /// Adds `count` events that have been joined as a list of this encoding joins them.
    void events(std::string_view joined, std::uint32_t count) {
        event(joined);
        rest_->events.count += count - 1;
    }
    void acknowledge(RequestId request);

    void show(const Personal& personal);

    void update(std::string_view encoded) {
        if (!updates_.empty() && encoding_ == Encoding::json) {
            updates_.push_back(',');
        }
        updates_.insert(updates_.end(), encoded.begin(), encoded.end());
    }

    [[nodiscard]] bool empty() const { return updates_.empty() && rest_ == nullptr; }

    /// Returns the frame, written over `room` to save an allocation, and starts the next.
    std::string finish(Tick tick, std::string room = {});

private:
    struct List {
        std::string bytes;
        std::uint32_t count = 0;
    };

    struct Rest {
        List leave;
        List enter;
        List events;
        std::string more; ///< Other fields, as the inside of a JSON object.
        bool ack_is_new = false;
    };

    Rest& rest();
    void add(List& list, std::string_view encoded) const;
    void write_json(Tick tick, const Rest& rest, std::string& out) const;
    void write_binary(Tick tick, const Rest& rest, std::string& out) const;

    Encoding encoding_;
    boost::container::small_vector<char, 72> updates_;
    Tick last_tick_;
    std::unique_ptr<Rest> rest_;
    std::unique_ptr<Rest> spare_; ///< Kept through a fight for its room, since each frame then has many events.
    std::optional<RequestId> ack_;
};

} // namespace wildkeep::protocol
