// A validator with planted faults. A module's first word picks one, and its second is the argument.
#include "spirv-tools/libspirv.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

#define OWN_FRAME __attribute__((noinline)) static

static volatile int sink;

__attribute__((always_inline)) static inline int cell_at(volatile int *cells, uint32_t index);

OWN_FRAME void read_past_end(uint32_t index) {
    volatile int *cells = calloc(2, sizeof *cells);
    sink = cell_at(cells, index); // planted: overflow
    free((void *)cells);
}

OWN_FRAME void add_too_much(uint32_t amount) {
    sink = INT_MAX;
    sink += (int)amount; // planted: undefined
}

OWN_FRAME int get_digit(uint32_t value) {
    assert(value < 10);
    return (int)value;
}

OWN_FRAME void insist(uint32_t value) {
    assert(value != 1 && "one is out");
    assert(value != 2 && "two is out");
    sink = get_digit(value);
}

OWN_FRAME void loop(uint32_t count) {
    for (volatile uint32_t round = 0; round < count; round++)
        sink = 0;
}

int spvValidateWithOptions(void *context, void *options, const Binary *binary, void *diagnostic) {
    static void (*const actions[])(uint32_t) = {read_past_end, add_too_much, insist, loop};
    if (binary->count == 2 && binary->words[0] < sizeof actions / sizeof *actions)
        actions[binary->words[0]](binary->words[1]);
    return -1;
}

bool spvParseTargetEnv(const char *name, int *environment) {
    *environment = 0;
    return true;
}

void *spvContextCreate(int environment) {
    return (void *)&sink;
}

void *spvValidatorOptionsCreate(void) {
    return (void *)&sink;
}

void spvDiagnosticDestroy(void *diagnostic) {}
void spvValidatorOptionsDestroy(void *options) {}
void spvValidatorOptionsSetUniversalLimit(void *options, int limit, uint32_t value) {}

// As if from the C++ library: a finding names the line that calls it.
#line 1 "/usr/include/c++/container.h"
static inline int cell_at(volatile int *cells, uint32_t index) {
    return cells[index];
}
