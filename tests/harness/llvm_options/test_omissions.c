// The tables of LLVM's programs end in a row that leaves out everything else.
#include "harness/options/help.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>

Test(omissions, no_option_that_names_spirv_is_left_out_as_unrelated) {
    static const char *const subjects[] = {"llvm-to-spirv@14", "spirv-to-llvm@15", "llc@22",
                                           "mlir-to-llvm@22", "spirv-to-mlir@22"};
    for (size_t s = 0; s < sizeof subjects / sizeof *subjects; s++) {
        Subject subject = require_subject(subjects[s]);
        const OptionTable *table = subject.target->options;
        HelpComparison comparison;
        Error error;
        cr_assert(help_compare(&subject, &comparison, &error), "%s", error.text);
        cr_expect_gt(comparison.omitted.count, 100);
        for (char **name = comparison.omitted.items; *name; name++)
            if (TEXT_CONTAINS_ANY(*name, "spirv", "spv"))
                cr_expect_str_neq(option_omission(table, *name), option_omission(table, "--other"),
                                  "%s: %s", subjects[s], *name);
        help_comparison_free(&comparison);
    }
}
