// Loads the content again off the tick, and swaps it in whole or not at all.
#pragma once

#include "host/services.hpp"
#include "wildkeep/script/scripted_content.hpp"

#include <deque>

namespace wildkeep::host {

class Reloader {
public:
    enum class Force : bool { no, yes };

    /// Content that is not on disk yet. Its functions run on JobQueue::content.
    class Edit {
    public:
        virtual ~Edit() = default;

        virtual Result<ScriptedContent> load() = 0;

        /// Known once it has loaded.
        [[nodiscard]] virtual bool forced() const = 0;

        /// Comes after every check and before the swap, so no saved state is ever newer than the files.
        virtual Result<> write() = 0;

        /// For when the swap is refused after all.
        virtual Result<> take_back() = 0;
    };

    explicit Reloader(const Services& services) : services_(services) {}

    /// Answers once files read after this call are live and what they changed is saved. Fails with the diagnostics,
    /// or unless forced with the players' items that it would strand.
    void reload(Force force, Answer answer);

    /// The same for an edit, which has its turn alone: the next loads what this one has left.
    void reload(std::shared_ptr<Edit> edit, Answer answer);

    /// Fails with the players' items that `proposal` would strand, as a reload of it would. It changes nothing.
    void check_stranding(std::shared_ptr<const Catalog> proposal, Answer answer);

    /// For each character on its way to storage, since a scan of the database may have passed it already.
    void note_departed(const Character& character);

private:
    struct Attempt;

    struct Request {
        std::shared_ptr<Edit> edit;
        bool forced = false;
        std::vector<Answer> answers;
        std::shared_ptr<const Catalog> proposal; ///< Only to be checked.
    };

    void load();
    void on_loaded();
    void scan_from(EntityId after);
    void judge();
    void write_then_apply();
    void apply();
    void finish(const Result<std::string>& result);

    const Services& services_;
    std::shared_ptr<Attempt> attempt_;
    std::vector<Answer> loading_;
    std::deque<Request> waiting_; ///< Asked while a load was under way, which may have read the files too early.
};

} // namespace wildkeep::host
