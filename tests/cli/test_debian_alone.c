// A machine with Debian's packages and none of conda-forge's builds.
#include "tests/support/program.h"
#include "tests/support/tools.h"

#include <string.h>

#define CAMPAIGN "fuzz as val --runs 100 -j1 --seed 1 --reduce-time 0"

TestSuite(debian_alone, .init = enter_scratch_for_speed, .fini = leave_scratch);

static json_t *figures_of(const char *folder, size_t target) {
    json_t *summary = read_json(path_join(folder, "summary.json").text);
    return json_array_get(json_object_get(summary, "targets"), target);
}

Test(debian_alone, a_program_built_with_newer_tools_skips_and_counts_the_seeds_that_need_them) {
    require_subject("as@2026.4");
    const char *text = run(0, "mkdir none; SPVHOUND_TOOLS=none spvhound " CAMPAIGN " --out out");
    uint64_t skipped = field_count(figures_of("out", 0), "seeds_too_new");
    expect_text(text, path_format("were skipped: %1$u for as@2023.1, %1$u for val@2023.1.",
                                  (unsigned)skipped)
                          .text);
    cr_expect_gt(skipped, 0);
    run(0, "test %u -le $(find '%s/corpus/seeds' -path '*/recent/*' -type f | wc -l)",
        (unsigned)skipped, SOURCE_DIR);
    cr_expect_eq(field_count(read_json("out/summary.json"), "runs"), 200);
    run(0, "SPVHOUND_TOOLS=none spvhound mutate \"$CASES/null-matrix.spvasm\" --target as -o m");

    cr_expect_null(strstr(run(0, "spvhound " CAMPAIGN " --out newest"), "skipped"));
}

// A whole build takes minutes, so CMake only lists the seeds of one, and this build lends the
// files.
Test(debian_alone, a_program_built_without_them_has_no_seed_to_skip) {
    run(0,
        "mkdir none; export SPVHOUND_TOOLS=$PWD/none; cmake -S '%1$s' -B bare -G Ninja; "
        "mkdir -p prefix/lib; cp '%2$s/spvhound' prefix; cp -rs '%2$s/lib/spvhound' prefix/lib; "
        "find prefix/lib/spvhound/seeds/spirv -name '*.spv' -delete; "
        "ninja -C bare -t query seeds | grep -o 'lib/spvhound/seeds/spirv/.*' | sort -u | "
        "while read -r seed; do cp '%2$s'/$seed prefix/$seed; done; "
        "prefix/spvhound " CAMPAIGN " --out out",
        SOURCE_DIR, BINARY_DIR);
    for (size_t target = 0; target < 2; target++) {
        json_t *figures = figures_of("out", target);
        cr_expect(field_is(figures, "build", "2023.1"));
        cr_expect_eq(field_count(figures, "seeds_too_new"), 0);
        cr_expect_gt(field_count(figures, "seed_blocks"), 0);
    }
}
