#include "bots/verifier.hpp"
#include "support/test.hpp"

#include <fmt/format.h>

namespace wildkeep::bench {

namespace {

using test::mentions;

std::string entry(int id, double x, double vx = 0) {
    return fmt::format(R"({{"id":{},"kind":"player","display_name":"p{}","x":{},"y":0,"vx":{},"vy":0,"level":0}})", id,
                       id, x, vx);
}

std::string frame(int tick, std::string_view fields) {
    return fmt::format(R"({{"type":"frame","tick":{}{}{}}})", tick, fields.empty() ? "" : ",", fields);
}

std::string entering(const std::vector<std::string>& entries) {
    return fmt::format(R"("enter":[{}])", fmt::join(entries, ","));
}

/// Players 1 and 2 stand 10 m apart, and 3 walks east from between them. Each has heard so, at tick 0.
struct TwoWitnesses {
    TwoWitnesses() {
        for (Witness* witness : {&one, &two}) {
            witness->hear(frame(0, entering({entry(1, 0), entry(2, 10), entry(3, 5, 3)})));
        }
        verifier.open();
    }

    [[nodiscard]] std::string faults(bool may_have_shed = false) const {
        return fmt::format("{}", fmt::join(verifier.verdict(may_have_shed).first, "\n"));
    }

    Verifier verifier;
    Witness& one = verifier.add_witness(1, protocol::Encoding::json);
    Witness& two = verifier.add_witness(2, protocol::Encoding::json);
};

} // namespace

TEST_CASE_METHOD(TwoWitnesses, "witnesses agree when one is told what the other works out") {
    one.hear(frame(30, R"("update":[{"id":3,"x":8,"y":0,"vx":3,"vy":0,"level":0}])"));
    two.hear(frame(30, ""));
    CHECK(faults().empty());
    CHECK(verifier.census().views == 2);
    CHECK(verifier.census().comparisons == 3);
}

TEST_CASE_METHOD(TwoWitnesses, "a position that is a centimetre out is a fault, unless the server shed load") {
    one.hear(frame(30, R"("update":[{"id":3,"x":8.01,"y":0,"vx":3,"vy":0,"level":0}])"));
    two.hear(frame(30, ""));
    CHECK_THAT(faults(), mentions("8.010"));
    CHECK(faults(true).empty());
}

TEST_CASE_METHOD(TwoWitnesses, "a turn that only one hears of is a fault") {
    one.hear(frame(30, R"("update":[{"id":3,"x":8,"y":0,"vx":-3,"vy":0,"level":0}])"));
    two.hear(frame(30, ""));
    CHECK_THAT(faults(), mentions("-3.00"));
}

TEST_CASE_METHOD(TwoWitnesses, "something within 32 m must be seen, and something further need not") {
    one.hear(frame(30, entering({entry(4, 42.1)})));
    two.hear(frame(30, ""));
    CHECK(faults().empty());

    one.hear(frame(45, entering({entry(5, 41.9)})));
    two.hear(frame(45, ""));
    CHECK_THAT(faults(), mentions("misses it from 31.9 m"));
}

TEST_CASE_METHOD(TwoWitnesses, "views of different ticks may differ in one round but not in two, even under load") {
    one.hear(frame(30, entering({entry(4, 11)})));
    two.hear(frame(31, ""));
    CHECK(faults().empty());

    one.hear(frame(45, ""));
    two.hear(frame(46, ""));
    CHECK_THAT(faults(), mentions("misses it"));
    CHECK_THAT(faults(true), mentions("misses it"));
}

TEST_CASE_METHOD(TwoWitnesses, "each breach of the protocol is a fault") {
    const auto [message, fault] = GENERATE(table<std::string, std::string>({
        {frame(30, entering({entry(4, 64.1)})), "64.1 m away"},
        {frame(30, entering({entry(3, 1)})), "second enter of 3"},
        {frame(30, R"("leave":[4])"), "leave of unknown 4"},
        {frame(30, R"("leave":[1])"), "does not see itself"},
        {frame(30, R"("update":[{"id":4,"x":1,"y":1}])"), "update of unknown 4"},
        {frame(30, R"("update":[{"id":3}])"), "malformed"},
        {frame(-1, ""), "the frame before"},
        {"{ not json", "malformed"},
        {"\x80\x03\x14", "unreadable frame"},
        {"\x80\x03", "not in the encoding"},
    }));
    one.hear(message);
    CHECK_THAT(faults(), mentions(fault));
}

} // namespace wildkeep::bench
