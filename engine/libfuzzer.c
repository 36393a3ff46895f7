#include "engine/libfuzzer.h"

#include "base/memory.h"
#include "base/text.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef int (*FuzzCallback)(const uint8_t *data, size_t size);
int LLVMFuzzerRunDriver(int *count, char ***arguments, FuzzCallback callback);
void register_counters(uint8_t *start, uint8_t *end) __asm__("__sanitizer_cov_8bit_counters_init");
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t max_size, unsigned seed);

// libFuzzer makes a feature of each counter and each of these values.
static const uint8_t BUCKETS[] = {1, 2, 3, 4, 8, 16, 32, 128};
// It also clears and scans every counter in every run, so it is shown them a region at a time.
enum { REGION_SIZE = 128, FEATURES_PER_REGION = REGION_SIZE * COUNT_OF(BUCKETS) };
static _Alignas(REGION_SIZE) uint8_t counters[256 * REGION_SIZE];

// libFuzzer's callbacks take no context, and it can run only once in a process.
static struct {
    FuzzHooks hooks;
    size_t feature_count;
    bool has_mutant;
    int standard_error; // put aside while libFuzzer starts
} loop;

static void raise_new_feature(void) {
    size_t feature = loop.feature_count++;
    if (feature >= sizeof counters * COUNT_OF(BUCKETS))
        return;
    uint8_t *counter = &counters[feature / COUNT_OF(BUCKETS)];
    if (feature % FEATURES_PER_REGION == 0)
        register_counters(counter, counter + REGION_SIZE);
    *counter = BUCKETS[feature % COUNT_OF(BUCKETS)];
}

static size_t make_mutant(Bytes offered, Bytes donor, uint8_t *out, size_t max_size) {
    if (loop.standard_error >= 0) {
        dup2(loop.standard_error, STDERR_FILENO);
        close(loop.standard_error);
        loop.standard_error = -1;
    }
    Bytes mutant = loop.hooks.mutate(loop.hooks.context, offered, donor);
    if (!mutant.size || mutant.size > max_size)
        return 0;
    memcpy(out, mutant.data, mutant.size);
    loop.has_mutant = true;
    return mutant.size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    (void)seed;
    return make_mutant((Bytes){data, size}, (Bytes){0}, data, max_size);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t max_size, unsigned seed) {
    (void)seed;
    return make_mutant((Bytes){data, size}, (Bytes){other, other_size}, out, max_size);
}

static int run_input(const uint8_t *data, size_t size) {
    // libFuzzer starts with a newline of its own, and gives up unless that is of interest.
    bool joins = loop.has_mutant ? loop.hooks.run(loop.hooks.context, (Bytes){data, size})
                                 : size && !loop.feature_count;
    loop.has_mutant = false;
    if (joins)
        raise_new_feature();
    return 0;
}

void libfuzzer_loop(FuzzHooks hooks, uint32_t seed, size_t max_size) {
    char flags[512];
    // The worker has the limits and the handlers. Every synthetic feature is as rare as any other,
    // so the entropic schedule would learn nothing. Releases that lack -handle_trap ignore it.
    TEXT_FORMAT(flags,
                "spvhound -seed=%u -max_len=%zu -len_control=0 -entropic=0 -reduce_inputs=0 "
                "-verbosity=0 -reload=0 -print_funcs=0 -timeout=0 -rss_limit_mb=0 -detect_leaks=0 "
                "-report_slow_units=1000000 -handle_segv=0 -handle_bus=0 -handle_abrt=0 "
                "-handle_ill=0 -handle_fpe=0 -handle_int=0 -handle_term=0 -handle_xfsz=0 "
                "-handle_usr1=0 -handle_usr2=0 -handle_trap=0",
                seed ? seed : 1, max_size);
    TextList arguments = {0};
    text_list_split(&arguments, flags, " ");
    loop.hooks = hooks;
    loop.standard_error = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int silence = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(silence, STDERR_FILENO);
    close(silence);
    int count = (int)arguments.count;
    LLVMFuzzerRunDriver(&count, &arguments.items, run_input);
    _exit(2);
}

void libfuzzer_mutate_bytes(Buffer *input, size_t max_size) {
    size_t size = input->size;
    max_size = size > max_size ? size : max_size;
    buffer_resize(input, max_size);
    buffer_resize(input, LLVMFuzzerMutate(input->data, size, max_size));
}
