#include "campaign/run/affinity.h"

#include "base/log.h"

#include <errno.h>
#include <sched.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

// The claim is a name in the abstract socket namespace, which the kernel frees when its holders
// end. Nothing listens on it.
static int claim(int core) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int length =
        snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "spvhound-core-%d", core);
    int holder = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (holder < 0)
        return -1;
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + (size_t)length);
    if (bind(holder, (const struct sockaddr *)&address, size) == 0)
        return core;
    close(holder);
    return -1;
}

int affinity_claim_core(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return -1;
    // Containers cannot see each other's claims, so each starts where the kernel has put it.
    int first = sched_getcpu() < 0 ? 0 : sched_getcpu();
    for (int i = 0; i < CPU_SETSIZE; i++) {
        int core = (first + i) % CPU_SETSIZE;
        if (CPU_ISSET((size_t)core, &allowed) && claim(core) >= 0)
            return core;
    }
    return -1;
}

void affinity_bind(int core) {
    if (core < 0)
        return;
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET((size_t)core, &only);
    if (sched_setaffinity(0, sizeof only, &only) != 0)
        log_verbose("cannot bind a job to core %d: %s", core, strerror(errno));
}
