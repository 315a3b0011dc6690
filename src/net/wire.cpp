#include "net/wire.hpp"

namespace wildkeep::net {

Wire::Wire(AcceptedSocket& accepted, Surroundings& surroundings, std::function<void()> wrote)
    : socket_(std::move(accepted.socket)),
      tls_(std::move(accepted.tls)),
      surroundings_(&surroundings),
      wrote_(std::move(wrote)) {
    send_or_queue(accepted.unsent);
}

void Wire::write(std::string_view bytes) {
    send_or_queue(encrypt(bytes));
}

bool Wire::write_in(Burst& burst, std::string_view bytes) {
    if (broken_ || !queue_.empty() || !burst.has_room_for(bytes.size())) {
        return false;
    }
    burst.add(*this, encrypt(bytes));
    return true;
}

void Wire::take_back(std::string_view rest) {
    send_or_queue(rest);
    wrote_();
}

void Wire::send_queued() {
    sent_ += send(std::string_view{queue_}.substr(sent_));
    // Dropping the sent part only once it is the larger one keeps a slow reader's cost linear.
    if (sent_ >= unsent()) {
        queue_.erase(0, std::exchange(sent_, 0));
    }
    if (queue_.empty()) {
        queue_.shrink_to_fit();
    }
}

void Wire::finish() {
    if (tls_) {
        std::string farewell;
        tls_->finish(farewell);
        send_or_queue(farewell);
    }
}

void Wire::cut_off(std::string_view client) {
    surroundings_->tally.cut_off.add();
    surroundings_->warnings.cut_off.give(
        fmt::format("cut off {}: it left more than {} bytes unread", client, surroundings_->limits.output_queue_bytes));
    // A reset frees the kernel's buffer now; an orderly close would go on offering it for minutes.
    error_code ignored;
    std::ignore = socket_.set_option(Socket::linger{true, 0}, ignored);
}

void Wire::stop_sending() {
    error_code ignored;
    std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
}

void Wire::drain(std::function<void()> then) {
    socket_.async_read_some(asio::buffer(surroundings_->input),
                            [this, then = std::move(then)](error_code error, std::size_t size) mutable {
                                surroundings_->tally.bytes_in.add(size);
                                if (error) {
                                    then();
                                } else {
                                    drain(std::move(then));
                                }
                            });
}

std::optional<std::size_t> Wire::decrypt(std::span<char> room) {
    std::string answer;
    const std::optional<std::size_t> size = tls_->decrypt(room, answer);
    if (!answer.empty()) {
        send_or_queue(answer);
        wrote_();
    }
    return size;
}

std::string_view Wire::encrypt(std::string_view bytes) {
    if (!tls_) {
        return bytes;
    }
    std::string& records = surroundings_->records;
    records.clear();
    broken_ = broken_ || !tls_->encrypt(bytes, records);
    return records;
}

void Wire::send_or_queue(std::string_view bytes) {
    if (queue_.empty()) {
        bytes.remove_prefix(send(bytes));
    }
    if (!bytes.empty()) {
        queue_ += bytes;
    }
}

std::size_t Wire::send(std::string_view bytes) {
    if (bytes.empty()) {
        return 0;
    }
    error_code error;
    const std::size_t size = socket_.write_some(asio::buffer(bytes), error);
    broken_ = broken_ || (error && error != asio::error::would_block);
    surroundings_->tally.bytes_out.add(size);
    return size;
}

} // namespace wildkeep::net
