// The commands on a driver, which has threads and no stock tool.
#include "tests/support/program.h"
#include "tests/support/tools.h"

#include <string.h>

#define CRASH "'" SOURCE_DIR "/tests/oracles/inputs/mesa-late-zero-lod.spvasm'"

TestSuite(mesa, .init = enter_scratch_for_speed, .fini = leave_scratch);

Test(mesa, a_campaign_outlives_a_crash_on_the_driver_s_thread_and_the_finding_replays) {
    require_subject("mesa@26.2");
    run(0, "mkdir seeds; cp " CRASH " '" SOURCE_DIR "/corpus/seeds/spirv/shader/minimal.spvasm' "
           "seeds; spvhound fuzz mesa@26.2 --no-default-seeds --seeds seeds --runs 10 -j1 "
           "--seed 1 --reduce-time 0 --out out");
    cr_expect_eq(field_count(read_json("out/summary.json"), "runs"), 10);
    Path finding = finding_of_kind("out", "signal");
    expect_text(run(1, "spvhound repro %s", finding.text), "SIGSEGV in the shader's machine code");
    expect_text(run(0, "cat %s/report.md", finding.text), "spvhound repro");
    run(0, "spvhound reduce %s -o small.spvasm && ! grep OpName small.spvasm", finding.text);
    run(1, "spvhound repro small.spvasm --target mesa@26.2");
    run(0, "spvhound regress --add %s kept && spvhound regress kept", finding.text);
}

Test(mesa, wrong_code_has_its_values_on_both_builds) {
    static const char *const builds[] = {"mesa@22.3", "mesa@26.2"};
    for (size_t i = 0; i < sizeof builds / sizeof *builds; i++) {
        require_subject(builds[i]);
        const char *text =
            run(1, "spvhound repro '%s/tests/oracles/inputs/mesa-short-uniform.spvasm' --target %s",
                SOURCE_DIR, builds[i]);
        expect_text(text, "Wrong code: memory access");
        expect_text(text, "binding 1 offset 0: right 5 (0x0005), wrong 0");
    }
}

Test(mesa, a_wrong_load_keeps_its_title_when_the_whole_block_is_loaded) {
    require_subject("mesa");
    run(0,
        "sed 's/^OpCapability Shader/& OpCapability Int16/; "
        "s/^%%value = .*/%%whole = OpLoad %%block %%uniforms\\n"
        "%%value = OpCompositeExtract %%short %%whole 0/' "
        "'%s/tests/oracles/inputs/mesa-short-uniform.spvasm' > whole.spvasm && "
        "grep -q OpCompositeExtract whole.spvasm",
        SOURCE_DIR);
    expect_text(run(1, "spvhound repro whole.spvasm --target mesa"), "Wrong code: memory access");
}

Test(mesa, repro_leaves_it_out_unless_it_is_named) {
    require_subject("mesa");
    const char *text = run(0, "spvhound repro " CRASH " || true");
    expect_text(text, " on val@");
    cr_expect_null(strstr(text, " on mesa@"));
}
