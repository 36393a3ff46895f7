// spvhound-worker TARGET LIBRARY VERSION [SHIM]: loads one tool and forks the children that run it.
// It is plain C, so that the tool brings the C++ library that it was built with.
#include "base/process.h"
#include "harness/exec/worker/probes.h"
#include "harness/exec/worker/serve.h"
#include "harness/exec/worker/traps.h"

#include <dlfcn.h>
#include <link.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>

static int publish_module(struct dl_phdr_info *module, size_t size, void *context) {
    (void)size;
    Channel *channel = context;
    if (channel->module_count == CHANNEL_MODULES_MAX)
        return 1;
    LoadedModule *entry = &channel->modules[channel->module_count++];
    *entry = (LoadedModule){.base = module->dlpi_addr, .start = UINT64_MAX};
    TEXT_COPY(entry->path, module->dlpi_name);
    for (size_t i = 0; i < module->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &module->dlpi_phdr[i];
        uint64_t start = module->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        if (segment->p_type != PT_LOAD)
            continue;
        entry->start = start < entry->start ? start : entry->start;
        entry->end = end > entry->end ? end : entry->end;
    }
    return 0;
}

static bool load(const Target *target, ToolLibrary *library, const char *shim, Error *error) {
    library->handle = dlopen(library->path, RTLD_NOW | RTLD_GLOBAL);
    if (!library->handle)
        return fail(error, "%s", dlerror());
    // Lazily, since a shim may name functions that only other builds have.
    if (shim)
        library->shim_handle = dlopen(shim, RTLD_LAZY | RTLD_GLOBAL);
    if (shim && !library->shim_handle)
        return fail(error, "%s", dlerror());
    return target->open(library, error) && probes_install(library->handle, error);
}

static void answer_for_dead_child(Channel *channel, int status) {
    if (channel->started == channel->answered)
        return;
    if (channel->end.ending == ENDING_UNKNOWN) {
        channel->end.ending = WIFSIGNALED(status) ? ENDING_SIGNAL : ENDING_EXIT;
        channel->end.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    }
    channel_post(&channel->answered, channel->started);
}

int main(int argc, char **argv) {
    Channel *channel =
        mmap(NULL, sizeof *channel, PROT_READ | PROT_WRITE, MAP_SHARED, CHANNEL_DESCRIPTOR, 0);
    const Target *target = NULL;
    for (size_t i = 0; argc >= 4 && i < target_count; i++)
        if (text_equal(target_table[i]->name, argv[1]))
            target = target_table[i];
    if (channel == MAP_FAILED || !target) {
        fputs("spvhound-worker is started by spvhound, and is of no use by itself\n", stderr);
        _exit(2);
    }
    // A scheduler signals every process of a job. spvhound stops its workers itself.
    signal(SIGTERM, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);

    static ToolLibrary library;
    library = (ToolLibrary){.path = argv[2], .version = argv[3]};
    channel->loaded = load(target, &library, argv[4], &channel->load_error);
    traps_install(channel);
    dl_iterate_phdr(publish_module, channel);
    channel->started = channel->requested;
    channel_post(&channel->answered, channel->requested);

    while (channel->loaded) {
        serve_await_request(channel);
        probes_synchronize();
        pid_t child = process_fork();
        if (child == 0)
            serve(target, channel);
        if (child < 0)
            break;
        answer_for_dead_child(channel, process_wait(child));
    }
    _exit(2); // library destructors would run into breakpoints
}
