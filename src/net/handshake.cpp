// A TLS handshake. Its signature takes as long as a hundred clients' frames, so the net thread only carries the bytes
// and another does the work.
#include "net/connection.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <spdlog/spdlog.h>

namespace wildkeep::net {

namespace {

class Handshake final : public Connection, public std::enable_shared_from_this<Handshake> {
public:
    Handshake(AcceptedSocket accepted, Certificate certificate, asio::thread_pool& worker, Surroundings& surroundings)
        : entrant_(std::move(accepted)),
          certificate_(std::move(certificate)),
          worker_(&worker),
          surroundings_(&surroundings) {}

    /// Leaves the byte unread, since plain HTTP is read from its start in order to be answered.
    void await_first_byte() {
        entrant_.socket.async_receive(asio::buffer(&first_byte_, 1), Socket::message_peek,
                                      [self = shared_from_this()](error_code error, std::size_t) {
                                          constexpr char handshake_record = 0x16;
                                          if (error || self->ended_) {
                                              self->end();
                                          } else if (self->first_byte_ == handshake_record) {
                                              self->read();
                                          } else {
                                              self->hand_over();
                                          }
                                      });
    }

    void deliver(const protocol::Delivery& /*delivery*/) override {}
    void resume_reading() override {}
    void wind_down() override { end(); }

    void check_time(Clock::time_point now) override {
        if (!ended_ && surroundings_->is_stalled(began_, now)) {
            surroundings_->tally.refuse(Refusal::timeout);
            end();
        }
    }

private:
    void read() {
        error_code error;
        const std::size_t size = entrant_.socket.read_some(asio::buffer(surroundings_->input), error);
        if (error == asio::error::would_block) {
            entrant_.socket.async_wait(Socket::wait_read, [self = shared_from_this()](error_code) { self->read(); });
        } else if (error) {
            give_up(error.message());
        } else {
            surroundings_->tally.bytes_in.add(size);
            work_on({surroundings_->input.data(), size});
        }
    }

    /// The session and `unsent` are the worker's until it answers.
    void work_on(std::string bytes) {
        // Tracking keeps the net thread's loop running until then, also when the server is stopping.
        auto home = asio::require(entrant_.socket.get_executor(), asio::execution::outstanding_work.tracked);
        asio::post(*worker_, [self = shared_from_this(), home, input = std::move(bytes)]() mutable {
            Result<bool> done = self->ended_ ? false : self->advance(input);
            asio::post(home, [back = std::move(self), outcome = std::move(done)] { back->answer(outcome); });
        });
    }

    Result<bool> advance(std::string_view input) {
        if (!entrant_.tls) {
            entrant_.tls = TlsSession::start(certificate_);
        }
        if (!entrant_.tls) {
            return fail(Code::unavailable, "out of memory");
        }
        entrant_.tls->feed(input);
        return entrant_.tls->shake_hands(entrant_.unsent);
    }

    void answer(const Result<bool>& done) {
        if (ended_) {
            return;
        }
        if (done && *done) {
            entrant_.peer.secure = true;
            hand_over();
            return;
        }
        // After a failure, this is the alert that tells the client why.
        asio::async_write(entrant_.socket, asio::buffer(entrant_.unsent),
                          [self = shared_from_this(), done](error_code error, std::size_t size) {
                              self->surroundings_->tally.bytes_out.add(size);
                              self->entrant_.unsent.clear();
                              if (done && !error) {
                                  self->read();
                              } else {
                                  self->give_up(done ? error.message() : done.error().message);
                              }
                          });
    }

    void hand_over() {
        const ConnectionId id = entrant_.id;
        surroundings_->replace(id, start_connection(std::move(entrant_), *surroundings_));
    }

    void give_up(std::string_view why) {
        if (!ended_) {
            spdlog::debug("the TLS handshake of {} failed: {}", entrant_.peer.address, why);
            surroundings_->tally.refuse(Refusal::tls);
            end();
        }
    }

    void end() {
        if (ended_.exchange(true)) {
            return;
        }
        error_code ignored;
        std::ignore = entrant_.socket.close(ignored);
        asio::post(entrant_.socket.get_executor(), [self = shared_from_this()] {
            self->surroundings_->forget(self->entrant_.id, self->entrant_.share);
        });
    }

    AcceptedSocket entrant_;
    Certificate certificate_;
    asio::thread_pool* worker_;
    Surroundings* surroundings_;
    Clock::time_point began_ = Clock::now();
    char first_byte_ = 0;
    std::atomic<bool> ended_ = false;
};

} // namespace

std::shared_ptr<Connection> start_handshake(AcceptedSocket accepted, Certificate certificate, asio::thread_pool& worker,
                                            Surroundings& surroundings) {
    auto handshake = std::make_shared<Handshake>(std::move(accepted), std::move(certificate), worker, surroundings);
    handshake->await_first_byte();
    return handshake;
}

} // namespace wildkeep::net
