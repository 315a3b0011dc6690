// Preloaded into a daemon, to make its disk or its tick stick for as long as a file exists in the current folder.
#include <dlfcn.h>
#include <unistd.h>

#include <csignal>

namespace {

template <typename Function>
Function* when_gone(const char* file, const char* name) {
    while (access(file, F_OK) == 0) {
        usleep(10'000);
    }
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

} // namespace

extern "C" int fsync(int fd) {
    return when_gone<int(int)>("stall-disk", "fsync")(fd);
}

extern "C" int fdatasync(int fildes) {
    return when_gone<int(int)>("stall-disk", "fdatasync")(fildes);
}

// Each tick looks for signals, and nothing else does.
extern "C" int sigtimedwait(const sigset_t* set, siginfo_t* info, const timespec* timeout) {
    return when_gone<int(const sigset_t*, siginfo_t*, const timespec*)>("stall-tick", "sigtimedwait")(set, info,
                                                                                                      timeout);
}
