// Judges one input with the real tools, as `repro` does.
#pragma once

#include "harness/observe/stock.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <string.h>

#define expect_contains(text, part) cr_expect(strstr((text), (part)), "'%s' in: %s", (part), (text))
#define expect_no_finding(judged) cr_expect_str_eq((judged).fault.title, "")
// The finding has this kind, and the stock tools show it.
#define expect_finding(judged, expected_kind)                                                      \
    do {                                                                                           \
        cr_expect_str_eq((judged).fault.kind, (expected_kind));                                    \
        cr_expect_eq((judged).stock, STOCK_CONFIRMED);                                             \
    } while (0)

typedef struct {
    Verdict verdict;
    Validity validity;
    Fault fault;             // zero if there is none
    const char *suppression; // the name of the first that applied, or ""
    StockResult stock;       // whether the stock tools do the same
    ComparisonNote comparison;
} Judged;

// In the environment that the input names. It frees `input`.
Judged judge_input(const char *subject_name, Buffer input, const char *flags);

Buffer known_case(const char *file_name);
// A compute shader with common types and constants, then `declarations`, whose entry point
// holds `body`. `functions` follow it.
Buffer shader(const char *declarations, const char *body, const char *functions);
// A kernel "k" of SPIR-V 1.0. `preamble` holds further capabilities, and `declarations` may begin
// with decorations.
Buffer kernel(const char *preamble, const char *declarations, const char *body);
