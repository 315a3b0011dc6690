#include "wildkeep/replay/wall_time.hpp"

#include <array>
#include <ctime>

namespace wildkeep::replay {

namespace {

std::tm local_parts(WallTime time) {
    const std::time_t seconds = std::chrono::floor<std::chrono::seconds>(time.time_since_epoch()).count();
    std::tm parts{};
    ::tzset();
    ::localtime_r(&seconds, &parts);
    return parts;
}

WallTime from_local_parts(std::tm& parts) {
    parts.tm_isdst = -1;
    return WallTime{std::chrono::seconds{std::mktime(&parts)}};
}

} // namespace

std::string describe(WallTime time) {
    const std::tm parts = local_parts(time);
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S %Z", &parts)};
}

std::optional<WallTime> parse_wall_time(std::string_view text, WallTime latest) {
    const std::string terminated{text};
    for (const std::string_view format :
         {"%H:%M", "%H:%M:%S", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S"}) {
        std::tm given = local_parts(latest);
        given.tm_sec = 0;
        if (::strptime(terminated.c_str(), std::string{format}.c_str(), &given) != terminated.c_str() + text.size()) {
            continue;
        }
        std::tm parts = given;
        const WallTime time = from_local_parts(parts);
        if (format.starts_with("%H") && time > latest) {
            --given.tm_mday;
            return from_local_parts(given);
        }
        // mktime takes 31 February for a day in March.
        return parts.tm_mon == given.tm_mon ? std::optional{time} : std::nullopt;
    }
    return std::nullopt;
}

} // namespace wildkeep::replay
