// A host on a store that the test can reach, for accounts and tokens that no request could make.
#pragma once

#include "support/game.hpp"
#include "wildkeep/storage/sqlite.hpp"

#include <deque>

namespace wildkeep::test {

class HostWithStore {
public:
    HostWithStore() {
        const Game quietens_the_log;
        restart();
    }

    /// As after a crash.
    void restart() {
        host.reset();
        executor = std::make_unique<InlineExecutor>();
        host = Host::start({.guests = true, .quick_passwords = true}, content::load_world(yard_world()).catalog, *store,
                           *executor)
                   .value();
    }

    void run(Ticks ticks) {
        for (; ticks > Ticks{}; --ticks) {
            for (const protocol::Delivery& delivery : host->tick()) {
                for (const std::string_view message : delivery.messages) {
                    clients_.at(std::to_underlying(delivery.connection) - 1).receive(std::string{message});
                }
            }
        }
    }

    Client& connect() {
        Client& client = clients_.emplace_back();
        client.connection = static_cast<ConnectionId>(clients_.size());
        host->connect(client.connection, {"127.0.0.1", true});
        return client;
    }

    Reply ask(Client& client, std::string_view request) {
        protocol::Request decoded = protocol::decode_request(request);
        decoded.id = protocol::RequestId{++last_request_};
        host->receive(client.connection, std::move(decoded));
        run(Ticks{10});
        return client.replies.at(last_request_);
    }

    /// The output, or the reason for a refusal.
    std::string console(const std::string& text) {
        const auto said = std::make_shared<std::string>();
        host->run_console_command("console", text, [said](const Result<std::string>& output) {
            *said = output ? *output : output.error().message;
        });
        run(Ticks{10});
        return *said;
    }

    std::unique_ptr<Store> store = sqlite::open_in_memory().value();
    std::unique_ptr<InlineExecutor> executor;
    std::unique_ptr<Host> host;

private:
    std::deque<Client> clients_;
    std::int64_t last_request_ = 0;
};

} // namespace wildkeep::test
