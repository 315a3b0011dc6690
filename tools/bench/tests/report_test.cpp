#include "support/test.hpp"
#include "workloads/report.hpp"

namespace wildkeep::bench {

TEST_CASE("a run holds only at 30 Hz, with nothing shed, dropped, refused or wrong") {
    Report report{{"tick_hz", 30}, {"shedding", 0}, {"dropped_clients", 0}, {"refusals", 0}, {"violations", 0}};
    add_held(report);
    CHECK(report["held"].get<bool>());

    const std::string key =
        GENERATE("tick_hz", "shedding", "dropped_clients", "refusals", "missed_turns", "violations");
    report[key] = 1;
    add_held(report);
    CHECK_FALSE(report["held"].get<bool>());
    CHECK(report.contains("not_held_because"));
}

TEST_CASE("a wrong world gives exit status 1") {
    CHECK(print_report({{"violations", 0}}, true) == 0);
    CHECK(print_report({{"violations", 1}, {"first_violations", Report::array({"made up by a test"})}}, true) == 1);
}

} // namespace wildkeep::bench
