#include "wildkeep/scenario/scenario.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace wildkeep::scenario {

namespace {

/// For text that is plain already, and so holds no control character but the line feed.
std::string xml_escaped(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        const bool is_markup = std::string_view{"<>&\"'"}.contains(letter);
        escaped += is_markup ? fmt::format("&#{};", int{letter}) : std::string{letter};
    }
    return escaped;
}

std::string test_case(const Verdict& verdict) {
    const std::string opening = fmt::format(R"(    <testcase name="{0}" classname="{1}" file="{1}" time="{2:.3f}")",
                                            xml_escaped(verdict.name), xml_escaped(verdict.file), verdict.seconds);
    if (verdict.kind == Verdict::Kind::passed) {
        return opening + "/>\n";
    }
    return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", opening,
                       verdict.kind == Verdict::Kind::failed ? "failure" : "error",
                       xml_escaped(verdict.detail.substr(0, verdict.detail.find('\n'))), xml_escaped(verdict.detail));
}

} // namespace

std::string junit_report(std::span<const Verdict> verdicts) {
    std::string cases;
    double seconds = 0;
    for (const Verdict& verdict : verdicts) {
        cases += test_case(verdict);
        seconds += verdict.seconds;
    }
    const std::string totals =
        fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", verdicts.size(),
                    std::ranges::count(verdicts, Verdict::Kind::failed, &Verdict::kind),
                    std::ranges::count(verdicts, Verdict::Kind::broken, &Verdict::kind), seconds);
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"wildkeep\" {0}>\n"
        "{1}  </testsuite>\n</testsuites>\n",
        totals, cases);
}

} // namespace wildkeep::scenario
