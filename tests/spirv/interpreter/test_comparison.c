#include "base/memory.h"
#include "spirv/interpreter/comparison.h"
#include "tests/spirv/interpreter/snippets.h"

#include <criterion/criterion.h>

#define STORE(value) "OpStore %buffer " value ";"
#define STORE_FLOAT(value) "%bits = OpBitcast %u32 " value ";" STORE("%bits")
#define STORE_HALF(index, value)                                                                   \
    "%h" index " = OpBitcast %halves %buffer; %p" index " = OpPtrAccessChain %halves %h" index     \
    " [u32 " index "]; OpStore %p" index " [u16 " value "];"
#define THIRD "%third = OpFDiv %f32 [f32 1] [f32 3];"
#define DEAD_DIVISION "%q = OpUDiv %u32 [u32 1] [u32 0];"

// The buffer's first word starts as 5.
static Comparison compare(const char *original, const char *transformed) {
    const char *bodies[] = {original, transformed};
    Invocation invocations[2] = {0};
    for (size_t i = 0; i < 2; i++)
        snippet_run(&(Snippet){bodies[i], .globals = "%halves = OpTypePointer CrossWorkgroup %u16",
                               .is_kernel = true},
                    &invocations[i]);
    Comparison comparison = invocation_compare(&invocations[0], &invocations[1]);
    invocation_free(&invocations[0]);
    invocation_free(&invocations[1]);
    return comparison;
}

Test(comparison, only_what_is_defined_and_exact_counts) {
    static const char *const rows[][3] = {
        {STORE("[u32 1]"), STORE("[u32 2]"), "different"},
        {STORE("[u32 1]"), "", "different"},
        {"", STORE("[u32 1]"), "different"},
        {STORE("[u32 5]"), "", "same"},
        {"", STORE("[u32 5]"), "same"},
        {STORE("[u32 undef]"), STORE("[u32 2]"), "same"},
        {STORE("[u32 2]"), STORE("[u32 undef]"), "newly-undefined-value"},
        {STORE_FLOAT("[f32 -0]"), STORE("[u32 0]"), "same"},
        {STORE_FLOAT("[f32 0]"), STORE("[u32 0x80000000]"), "same"},
        {STORE_FLOAT("[f32 0]"), STORE("[u32 1]"), "different"},
        {STORE("[u32 0]"), STORE("[u32 0x80000000]"), "different"},
        {THIRD STORE_FLOAT("%third"), STORE("[u32 2]"), "same"},
        {STORE("[u32 2]"), THIRD STORE_FLOAT("%third"), "same"},
        {STORE("[u32 0x20001]"), STORE_HALF("0", "1") STORE_HALF("1", "2"), "same"},
        {STORE_HALF("1", "2"), STORE("[u32 0x20005]"), "same"},
        {STORE("[u32 0x20001]"), STORE_HALF("1", "2"), "different"},
        {STORE_HALF("1", "2"), STORE("[u32 0x20001]"), "different"},
        {DEAD_DIVISION STORE("[u32 1]"), STORE("[u32 2]"), "no-verdict"},
        {STORE("[u32 1]"), DEAD_DIVISION STORE("[u32 1]"), "same"},
        {STORE("[u32 1]"), DEAD_DIVISION STORE("%q"), "newly-undefined-value"},
        {"", "OpUnreachable; %dead = OpLabel", "newly-undefined-behaviour"},
        {"", "OpBranch %loop; %loop = OpLabel; OpBranch %loop; %dead = OpLabel", "no-verdict"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *result = comparison_result_name(compare(rows[i][0], rows[i][1]).result);
        cr_expect_str_eq(result, rows[i][2], "'%s' to '%s' is %s", rows[i][0], rows[i][1], result);
    }
}

Test(comparison, a_difference_has_its_port_and_both_values) {
    Comparison comparison = compare(STORE_HALF("2", "1") STORE_HALF("3", "8"),
                                    STORE_HALF("2", "1") STORE_HALF("3", "9"));
    cr_expect_eq(comparison.compared, 2);
    cr_assert_eq(comparison.difference_count, 1);
    const PortDifference *difference = comparison.differences;
    cr_expect_eq(difference->port.offset, 6);
    cr_expect_eq(difference->right.bits, 8);
    cr_expect_eq(difference->wrong.bits, 9);
}
