// The parts of a daemon, each made from the configuration.
#pragma once

#include "wildkeep/daemon/config.hpp"
#include "wildkeep/daemon/routes.hpp"
#include "wildkeep/net/server.hpp"
#include "wildkeep/replay/recorder.hpp"

#include <functional>
#include <memory>

namespace wildkeep::daemon {

/// Seeds the content folder if that is called for, and loads it. Logs every diagnostic.
Result<std::shared_ptr<const Catalog>> prepare_content(const Config& config);

Result<std::unique_ptr<Routes>> prepare_routes(const Config& config);

/// `repaired` is called on the store's thread once it has put something right in the data folder.
Result<std::unique_ptr<Store>> open_store(const Config& config, std::function<void()> repaired = {});

/// These are null if the configuration asks for none.
Result<std::unique_ptr<replay::Recorder>> start_recording(const Config& config);
std::unique_ptr<BackupSchedule> start_backups(const Config& config);

/// Names the certificate in the log, or warns that passwords will cross a network in the clear.
void log_exposure(const net::Server& server, const net::Security& security);

/// Reads the certificate again, whatever became of the content, since a renewal cannot wait for a builder. A bad one
/// becomes an error of `reload`, so that whoever asked for that hears of it.
void renew_certificate(net::Server& server, const net::Security& security, content::LoadResult& reload);

/// Takes the telnet ports, if there are any, and gives their URLs.
Result<std::vector<std::string>> open_telnet(net::Server& server, const Config& config);

} // namespace wildkeep::daemon
