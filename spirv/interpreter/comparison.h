// Whether a transformed module did what its original did, on the same input.
#pragma once

#include "spirv/interpreter/invocation.h"

// In rising order of weight: a comparison has the highest that applies.
typedef enum {
    COMPARISON_NO_VERDICT, // the original has none, or the other met a limit of the interpreter
    COMPARISON_SAME,
    COMPARISON_NEWLY_UNDEFINED_VALUE,     // undefined or not written, where the original is exact
    COMPARISON_NEWLY_UNDEFINED_BEHAVIOUR, // the transformed invocation's `stop` says which
    COMPARISON_DIFFERENT,                 // both are exact somewhere, and differ
} ComparisonResult;

typedef struct {
    Port port;
    Number right, wrong;
} PortDifference;

enum { DIFFERENCES_MAX = 8 };

typedef struct {
    ComparisonResult result;
    size_t compared;         // scalars that were exact on both sides
    size_t difference_count; // of the result's kind; only the first DIFFERENCES_MAX are kept
    PortDifference differences[DIFFERENCES_MAX];
} Comparison;

Comparison invocation_compare(const Invocation *original, const Invocation *transformed);
// Whether both are exact and yet differ. The two zeros are equal.
bool numbers_differ(Number left, Number right);
// Such as "different".
const char *comparison_result_name(ComparisonResult result);
