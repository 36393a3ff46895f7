#include "harness/exec/launch.h"

#include "base/process.h"
#include "harness/builds/resources.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/resource.h>

// The worker's handlers take the signals and the stacks, so a sanitizer only reports and aborts.
static const char SANITIZER_OPTIONS[] =
    "abort_on_error=1:halt_on_error=1:symbolize=0:detect_leaks=0:detect_odr_violation=0:"
    "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:handle_abort=0:use_sigaltstack=0:"
    "max_allocation_size_mb=3072:quarantine_size_mb=16:malloc_context_size=8";

// A sanitizer's runtime must be the first library of a process.
static void preload_sanitizer(const Library *library) {
    const char *runtime = library_needs(library, "asan");
    if (runtime && !text_starts_with(runtime, "libclang_rt")) {
        setenv("LD_PRELOAD", runtime, 1);
        return;
    }
    if (!runtime && !library_imports_prefix(library, "__asan_") &&
        (!library_imports_prefix(library, "__ubsan_") || library_needs(library, "ubsan")))
        return;
    // The library names the version of ASan that it was compiled for only by a symbol, which has
    // not changed since clang 4; the newest runtime has every function of the older ones.
    glob_t found;
    if (glob("/usr/lib/llvm-*/lib/clang/*/lib/linux/libclang_rt.asan-x86_64.so", 0, NULL, &found) ==
        0)
        setenv("LD_PRELOAD", found.gl_pathv[found.gl_pathc - 1], 1);
    else if (runtime)
        setenv("LD_PRELOAD", runtime, 1);
    globfree(&found);
}

static void prepare_environment(const Subject *subject, const Library *library) {
    setenv("LD_LIBRARY_PATH", build_search_path(&subject->build).text, 1);
    setenv("ASAN_OPTIONS", SANITIZER_OPTIONS, 1);
    setenv("UBSAN_OPTIONS", SANITIZER_OPTIONS, 1);
    preload_sanitizer(library);
    Error ignored; // most builds have no adapter
    Library *adapter = library_open(subject->build.adapter, &ignored);
    if (adapter)
        preload_sanitizer(adapter);
    library_close(adapter);
}

// Tools iterate over sets of pointers, so coverage repeats only if addresses do. With `perturb`,
// glibc fills the blocks that it frees and allocates, unless they pass through its cache.
static void choose_heap(unsigned variant) {
    static const char *const tunables[HEAP_VARIANTS] = {
        "glibc.malloc.tcache_count=0:glibc.malloc.perturb=165", "",
        "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0",
        "glibc.malloc.tcache_count=0:glibc.malloc.perturb=255"};
    if (variant)
        setenv("GLIBC_TUNABLES", tunables[variant - 1], 1);
    else
        personality(ADDR_NO_RANDOMIZE);
}

static void place_descriptors(WorkerDescriptors descriptors) {
    enum { ABOVE_ALL_PLACES = 16 };
    int channel = fcntl(descriptors.channel, F_DUPFD_CLOEXEC, ABOVE_ALL_PLACES);
    int coverage = fcntl(descriptors.coverage, F_DUPFD_CLOEXEC, ABOVE_ALL_PLACES);
    dup2(descriptors.log, STDOUT_FILENO);
    dup2(descriptors.log, STDERR_FILENO);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(channel, CHANNEL_DESCRIPTOR);
    // Without coverage the place is still filled, or a file that the tool opens would take it.
    dup2(coverage >= 0 ? coverage : STDIN_FILENO, COVERAGE_DESCRIPTOR);
}

pid_t launch_worker(const Subject *subject, const Library *library, WorkerDescriptors descriptors) {
    pid_t child = process_fork();
    if (child != 0)
        return child;
    setpgid(0, 0);
    place_descriptors(descriptors);
    prepare_environment(subject, library);
    choose_heap(subject->heap_variant);
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = WORKER_STACK_SIZE;
    setrlimit(RLIMIT_STACK, &stack);

    Path worker = resource_path("spvhound-worker"), shim = subject_shim(subject);
    execl(worker.text, worker.text, subject->target->name, subject->build.library,
          subject->build.version, shim.text[0] ? shim.text : NULL, NULL);
    dprintf(STDERR_FILENO, "%s: %s\n", worker.text, strerror(errno));
    _exit(2);
}
