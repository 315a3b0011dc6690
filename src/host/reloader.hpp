// Loads the content again off the tick, and swaps it in whole or not at all.
#pragma once

#include "host/services.hpp"
#include "wildkeep/host/scripted_content.hpp"

namespace wildkeep::host {

class Reloader {
public:
    explicit Reloader(const Services& services) : services_(services) {}

    /// Answers once files read after this call are live and what they changed is saved, or with the diagnostics.
    void reload(Answer answer);

private:
    void load();
    void on_loaded(const ScriptedContent& loaded);
    void finish(const Result<std::string>& result);

    const Services& services_;
    std::vector<Answer> loading_;
    std::vector<Answer> waiting_; ///< Asked while a load was under way, which may have read the files too early.
};

} // namespace wildkeep::host
