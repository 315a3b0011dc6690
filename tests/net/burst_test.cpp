#include "net/rig.hpp"
#include "wildkeep/core/random.hpp"

namespace wildkeep::net {
namespace {

struct Addressee {
    WebClient client;
    ConnectionId id{};
    std::vector<std::string> due;
    bool closed = false;
};

std::vector<Addressee> gather_addressees(Rig& rig, int count, bool with_tls) {
    std::vector<Addressee> addressees;
    for (int i = 0; i < count; ++i) {
        WebClient client{rig.port};
        if (with_tls) {
            REQUIRE(client.start_tls());
        }
        REQUIRE(client.upgrade().status == 101);
        addressees.push_back({std::move(client), rig.expect<Opened>().first});
    }
    return addressees;
}

/// Some get several deliveries, some more than their socket holds, and a few are closed.
std::vector<protocol::Delivery> random_batch(std::vector<Addressee>& addressees, Random& random) {
    std::vector<protocol::Delivery> batch(addressees.size() * 2);
    for (protocol::Delivery& delivery : batch) {
        Addressee& addressee = addressees[random.below(addressees.size())];
        delivery.connection = addressee.id;
        for (std::uint64_t left = random.below(3); left > 0; --left) {
            const std::size_t size = random.below(200) == 0 ? 300'000 : random.below(200);
            const std::string message = std::to_string(random.next()) + std::string(size, '.');
            delivery.messages.add(message);
            if (!addressee.closed) {
                addressee.due.push_back(message);
            }
        }
        if (random.below(100) == 0) {
            delivery.close = "kicked";
            addressee.closed = true;
        }
    }
    return batch;
}

TEST_CASE("each client gets its own messages in order, whether one thread writes a batch or two") {
    const std::chrono::milliseconds time_alone = GENERATE(0ms, 60'000ms);
    const bool with_tls = GENERATE(false, true);
    CAPTURE(time_alone, with_tls);
    const Keys keys;
    Rig rig{{.send_buffer_bytes = 8192, .close_time = 60s, .lone_writing_time = time_alone},
            with_tls ? keys.security : Security{}};
    std::vector<Addressee> addressees = gather_addressees(rig, 200, with_tls);
    Random random{30};

    for (int round = 0; round < 6; ++round) {
        std::vector<protocol::Delivery> first = random_batch(addressees, random);
        std::vector<protocol::Delivery> second = random_batch(addressees, random);
        addressees.pop_back(); // It hangs up with messages on their way.
        rig.server->send(std::move(first));
        rig.server->send(std::move(second));

        for (Addressee& addressee : addressees) {
            for (const std::string& message : std::exchange(addressee.due, {})) {
                REQUIRE((addressee.client.receive() == message));
            }
            if (addressee.closed) {
                REQUIRE_FALSE(addressee.client.receive());
                REQUIRE(addressee.client.close_reason() == "kicked");
            }
        }
        std::erase_if(addressees, [](const Addressee& addressee) { return addressee.closed; });
    }
    CHECK(eventually([&] { return rig.server->counters().websockets == addressees.size(); }));
}

TEST_CASE("a batch of more than a burst holds arrives whole, and every byte is counted") {
    constexpr int clients = 40;
    constexpr std::size_t frame_header_bytes = 10;
    Rig rig{{.lone_writing_time = 0ms}};
    std::vector<Addressee> addressees = gather_addressees(rig, clients, false);
    const std::uint64_t before = rig.server->counters().bytes_out;

    const std::string message(200'000, 'x');
    std::vector<protocol::Delivery> batch(clients);
    std::ranges::transform(addressees, batch.begin(),
                           [&](const Addressee& addressee) { return protocol::Delivery{addressee.id, {message}}; });
    rig.server->send(std::move(batch));
    for (Addressee& addressee : addressees) {
        CHECK((addressee.client.receive() == message));
    }
    const std::uint64_t wanted = before + clients * (frame_header_bytes + message.size());
    CHECK(eventually([&] { return rig.server->counters().bytes_out == wanted; }));
}

} // namespace
} // namespace wildkeep::net
