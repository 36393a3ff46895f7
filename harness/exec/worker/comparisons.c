#include "harness/exec/worker/comparisons.h"

#include <string.h>

// Ordinary mutations come upon smaller constants by themselves.
enum { WIDE_CONSTANT_MIN = 1 << 16 };

static ComparisonMap *map;
static Bytes library;
static uint16_t log_positions[COMPARISON_SITES]; // stale unless the entry there names the site

void comparisons_attach(ComparisonMap *shared, Bytes image) {
    map = shared;
    library = image;
}

void comparisons_begin_run(void) {
    map->log_count = 0;
}

void comparisons_end_run(void) {
    for (size_t i = 0; i < comparison_log_count(map); i++) {
        uint32_t site = map->log[i].site % COMPARISON_SITES;
        uint8_t closeness = map->log[i].closeness;
        if (closeness > map->record[site] && map->record_count < COMPARISON_RECORDS_MAX) {
            map->record[site] = closeness;
            map->record_count++;
        } else if (!closeness || closeness != map->rearmed[site]) {
            continue;
        }
        map->rearmed[site] = 0;
        if (map->fresh_count < COMPARISON_RECORDS_MAX)
            map->fresh[map->fresh_count++] = comparison_feature(site, closeness);
    }
}

static size_t offset_of(const void *address) {
    return (uintptr_t)address - (uintptr_t)library.data;
}

static bool is_in_library(const void *address) {
    return offset_of(address) < library.size;
}

// The entry in which to note unequal operands. NULL if there is nothing to note.
static inline LoggedComparison *pass_site(const void *place, uint64_t detail, bool is_equal) {
    if (!is_in_library(place))
        return NULL;
    static const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    uint32_t site = (uint32_t)((offset_of(place) + detail * golden_ratio) * golden_ratio >>
                               (64 - COMPARISON_SITE_BITS));
    if (!comparison_is_open(map, site))
        return NULL;
    if (is_equal) {
        map->record[site] = CLOSENESS_EQUAL;
        return NULL;
    }
    size_t count = comparison_log_count(map), position = log_positions[site];
    if (position < count && map->log[position].site == site)
        return &map->log[position];
    if (count == COMPARISON_LOG_MAX)
        return NULL;
    log_positions[site] = (uint16_t)count;
    map->log_count = (uint32_t)count + 1;
    map->log[count].site = site;
    map->log[count].closeness = 0;
    return &map->log[count];
}

static uint8_t closeness_to(uint64_t constant, uint64_t value, unsigned size) {
    uint64_t all_ones = UINT64_MAX >> (64 - 8 * size);
    if (constant < WIDE_CONSTANT_MIN || all_ones - constant < WIDE_CONSTANT_MIN)
        return 0;
    // A 64-bit comparison of 32-bit numbers has its upper half for free.
    unsigned width = constant > UINT32_MAX ? 64 : 32;
    unsigned wrong = (unsigned)__builtin_popcountll(constant ^ value);
    return wrong < width / 2 ? (uint8_t)(width - wrong) : 0;
}

static void set_number(ComparedValue *value, uint64_t number, unsigned size) {
    value->size = (uint8_t)size;
    memcpy(value->bytes, &number, sizeof number);
}

typedef struct {
    uint64_t wanted;
    uint64_t seen;
    unsigned size;
    bool is_against_constant;
} Numbers;

// Of a site's comparisons in one run the closest is kept, and else the last.
static inline void note_numbers(const void *place, uint64_t detail, Numbers numbers) {
    LoggedComparison *entry = pass_site(place, detail, numbers.seen == numbers.wanted);
    if (!entry)
        return;
    uint8_t closeness =
        numbers.is_against_constant ? closeness_to(numbers.wanted, numbers.seen, numbers.size) : 0;
    if (closeness < entry->closeness)
        return;
    entry->closeness = closeness;
    entry->is_against_constant = numbers.is_against_constant;
    entry->operands.is_number = true;
    set_number(&entry->operands.seen, numbers.seen, numbers.size);
    set_number(&entry->operands.wanted, numbers.wanted, numbers.size);
}

// Instrumented code calls the hooks by name. The worker exports them, in place of libFuzzer.
#define HOOK(symbol, name, ...)                                                                    \
    void name(__VA_ARGS__) __asm__("__sanitizer_" symbol);                                         \
    void name(__VA_ARGS__)

#define NUMBER_HOOK(name, Type, is_against_constant)                                               \
    HOOK("cov_trace_" #name, on_##name, Type wanted, Type seen) {                                  \
        note_numbers(__builtin_return_address(0), 0,                                               \
                     (Numbers){wanted, seen, sizeof(Type), is_against_constant});                  \
    }
NUMBER_HOOK(cmp1, uint8_t, false)
NUMBER_HOOK(cmp2, uint16_t, false)
NUMBER_HOOK(cmp4, uint32_t, false)
NUMBER_HOOK(cmp8, uint64_t, false)
NUMBER_HOOK(const_cmp1, uint8_t, true)
NUMBER_HOOK(const_cmp2, uint16_t, true)
NUMBER_HOOK(const_cmp4, uint32_t, true)
NUMBER_HOOK(const_cmp8, uint64_t, true)

// The table holds the number of cases, their width in bits, and the cases in rising order. Only
// those next to the value count, since switches on an opcode are long. They lead on to the others.
HOOK("cov_trace_switch", on_switch, uint64_t value, const uint64_t *table) {
    const uint64_t *cases = table + 2;
    size_t count = table[0], low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (cases[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    unsigned size = table[1] > 32 ? 8 : 4;
    for (size_t i = low ? low - 1 : 0; i < count && i <= low + 1; i++)
        note_numbers(__builtin_return_address(0), i, (Numbers){cases[i], value, size, true});
}

typedef struct {
    const char *start;
    size_t limit;
    bool ends_at_nul;
} Span;

// By hand, since a sanitizer's functions would report a read that the tool never made.
static void set_bytes(ComparedValue *value, Span span) {
    const volatile char *source = span.start;
    for (value->size = 0; value->size < span.limit && value->size < OPERAND_SIZE_MAX;) {
        if (span.ends_at_nul && !source[value->size])
            break;
        value->bytes[value->size] = (uint8_t)source[value->size];
        value->size++;
    }
}

// A constant is the site if there is one, since the caller may be the C++ library.
static void note_spans(const void *caller, Span left, Span right, bool is_equal) {
    Span wanted = is_in_library(left.start) ? left : right;
    bool is_against_constant = is_in_library(wanted.start);
    LoggedComparison *entry = pass_site(is_against_constant ? wanted.start : caller, 0, is_equal);
    if (!entry)
        return;
    entry->is_against_constant = is_against_constant;
    entry->operands.is_number = false;
    set_bytes(&entry->operands.seen, wanted.start == left.start ? right : left);
    set_bytes(&entry->operands.wanted, wanted);
}

#define STRING_HOOK(name)                                                                          \
    HOOK("weak_hook_" #name, on_##name, void *caller, const char *left, const char *right,         \
         int order) {                                                                              \
        note_spans(caller, (Span){left, SIZE_MAX, true}, (Span){right, SIZE_MAX, true}, !order);   \
    }
STRING_HOOK(strcmp)
STRING_HOOK(strcasecmp)

#define BOUNDED_HOOK(name, ends_at_nul)                                                            \
    HOOK("weak_hook_" #name, on_##name, void *caller, const char *left, const char *right,         \
         size_t size, int order) {                                                                 \
        note_spans(caller, (Span){left, size, ends_at_nul}, (Span){right, size, ends_at_nul},      \
                   !order);                                                                        \
    }
BOUNDED_HOOK(strncmp, true)
BOUNDED_HOOK(strncasecmp, true)
BOUNDED_HOOK(memcmp, false)

#define SEARCH_HOOK(name)                                                                          \
    HOOK("weak_hook_" #name, on_##name, void *caller, const char *text, const char *part,          \
         const char *found) {                                                                      \
        note_spans(caller, (Span){text, SIZE_MAX, true}, (Span){part, SIZE_MAX, true}, found);     \
    }
SEARCH_HOOK(strstr)
SEARCH_HOOK(strcasestr)

HOOK("weak_hook_memmem", on_memmem, void *caller, const char *memory, size_t size, const char *part,
     size_t part_size, const void *found) {
    note_spans(caller, (Span){memory, size, false}, (Span){part, part_size, false}, found);
}
