#include "host/log.hpp"

#include "wildkeep/core/text.hpp"

#include <spdlog/spdlog.h>

#include <array>

namespace wildkeep::host {

void write_log(Severity severity, std::string_view text) {
    constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    const std::string line = plain_text(text);
    spdlog::default_logger_raw()->log(levels.at(std::to_underlying(severity)), spdlog::string_view_t{line});
}

} // namespace wildkeep::host
