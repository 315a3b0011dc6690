#include "wildkeep/script/stopped.hpp"

#include "script/rulebook.hpp"

#include <algorithm>

namespace wildkeep::script {

std::vector<ContentId> stopped_scripts(const Scripts& scripts) {
    std::vector<ContentId> ids;
    for (const Script& script : dynamic_cast<const Rulebook&>(scripts).scripts()) {
        if (script.stopped) {
            ids.push_back(script.id);
        }
    }
    return ids;
}

void stop_scripts(Scripts& scripts, std::span<const ContentId> ids) {
    for (Script& script : dynamic_cast<Rulebook&>(scripts).scripts()) {
        script.stopped = std::ranges::count(ids, script.id) > 0;
    }
}

} // namespace wildkeep::script
