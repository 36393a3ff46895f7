// The real tools on inputs with known faults.
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <string.h>

static Fault fault_of(const char *subject_name, const char *name) {
    Subject subject = require_subject(subject_name);
    Buffer input = load_input(path_format("corpus/regression/cases/%s.spvasm", name).text);
    Error error;
    Observer *observer = observer_open(&subject, false, &error);
    cr_assert(observer, "%s", error.text);
    const RunResult *result = observer_run(observer, buffer_bytes(&input), RUN_FULL);
    Fault fault = first_fault(result);
    cr_log_info("%s %s: %s: %s [%s]", subject_name, name, fault.id, fault.title, fault.signature);
    observer_close(observer);
    buffer_free(&input);
    return fault;
}

Test(known_faults, the_translators_three_assertions_are_three_findings) {
    const char *const subjects[] = {"spirv-to-llvm@14", "spirv-to-llvm@15"};
    for (size_t i = 0; i < 2; i++) {
        Fault on_bool = fault_of(subjects[i], "iadd-on-bool");
        Fault mixed = fault_of(subjects[i], "iadd-mixed-types");
        Fault callee = fault_of(subjects[i], "callee-is-constant");
        cr_expect(strstr(on_bool.title, "Invalid type for Binary instruction"));
        cr_expect(strstr(mixed.detail, "getValueType(Op1) == getValueType(Op2)"));
        cr_expect(strstr(callee.title, "hasLinkageType()"));
        cr_expect_str_neq(on_bool.id, mixed.id);
        cr_expect_str_neq(on_bool.id, callee.id);
        cr_expect_str_neq(mixed.id, callee.id);
    }
}

Test(known_faults, a_short_word_count_is_a_huge_allocation) {
    Fault fault = fault_of("spirv-to-llvm@15", "short-word-count");
    cr_expect_str_eq(fault.kind, "out-of-memory");
}

Test(known_faults, a_typeless_index_crashes_the_validator) {
    Fault crash = fault_of("val@2026.4", "raw-chain-typeless-index");
    Fault clean = fault_of("val@2026.4", "raw-chain-valid");
    cr_expect_str_eq(crash.kind, "signal");
    cr_expect(strstr(crash.title, "ValidateRawAccessChain"), "%s", crash.title);
    cr_expect_str_eq(clean.kind, "none");
}
