#include "wildkeep/core/folder_names.hpp"

#include <algorithm>

namespace wildkeep {

std::vector<std::string> names_in(const std::filesystem::path& folder, std::error_code* error) {
    std::error_code ignored;
    std::error_code& failure = error != nullptr ? *error : ignored;
    std::vector<std::string> names;
    for (std::filesystem::directory_iterator entry{folder, failure}; !failure && entry != end(entry);
         entry.increment(failure)) {
        names.push_back(entry->path().filename());
    }
    std::ranges::sort(names);
    return names;
}

} // namespace wildkeep
