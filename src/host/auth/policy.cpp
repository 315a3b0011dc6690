// Who is let in: maintenance mode, closed registration, and whether players have passwords.
#include "host/auth/authenticator.hpp"
#include "host/log.hpp"

namespace wildkeep::host {

namespace {

constexpr std::string_view maintenance_setting = "maintenance";
constexpr std::string_view registration_setting = "registration_closed";

} // namespace

Result<> Authenticator::load_policy() {
    const std::optional<std::string> maintenance = TRY(services_.store.setting(maintenance_setting));
    const std::optional<std::string> closed = TRY(services_.store.setting(registration_setting));
    policy_ = {maintenance, closed.has_value()};
    if (policy_.maintenance) {
        log(Severity::warning, "Maintenance mode is on, so only staff can enter until .maintenance off");
    }
    if (policy_.registration_closed) {
        log(Severity::warning, "Registration is closed until .registration open");
    }
    return {};
}

void Authenticator::set_maintenance(std::optional<std::string> reason, Saved then) {
    const auto save = [&store = services_.store, reason] { return store.set_setting(maintenance_setting, reason); };
    off_tick(services_.executor, JobQueue::storage, save,
             [this, reason = std::move(reason), then = std::move(then)](const Result<>& saved) mutable {
                 if (saved) {
                     policy_.maintenance = reason;
                 }
                 for (auto& [id, session] : services_.sessions.all()) {
                     const Result<> allowed = check_maintenance(session.role);
                     if (!allowed && session.account != AccountId::none) {
                         services_.sessions.end(session, protocol::Closing::maintenance, allowed.error().message);
                     }
                 }
                 then(saved);
             });
}

void Authenticator::close_registration(bool closed, Saved then) {
    services_.with_store(
        [closed](Store& store) {
            return store.set_setting(registration_setting, closed ? std::optional<std::string>{"yes"} : std::nullopt);
        },
        [this, closed, then = std::move(then)](const Result<>& saved) mutable {
            if (saved) {
                policy_.registration_closed = closed;
            }
            then(saved);
        });
}

Result<> Authenticator::check_maintenance(Role role) const {
    if (policy_.maintenance && role == Role::player) {
        return refuse(*services_.world.catalog, Code::unavailable, "maintenance", ending_with(*policy_.maintenance));
    }
    return {};
}

Result<> Authenticator::check_passwords_are_on(Role role) const {
    if (!services_.options.passwords && role == Role::player) {
        return refuse(*services_.world.catalog, Code::forbidden, "no_passwords");
    }
    return {};
}

Result<> Authenticator::check_newcomers_welcome(bool by_configuration) const {
    if (!by_configuration || policy_.registration_closed) {
        return refuse(*services_.world.catalog, Code::forbidden, "no_registration");
    }
    return check_maintenance(Role::player);
}

} // namespace wildkeep::host
