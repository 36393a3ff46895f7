// What a user gets to read about wrong code.
#include "tests/support/program.h"
#include "tests/support/tools.h"

static void enter(void) {
    enter_scratch();
    require_subject("opt@2026.4");
    require_subject("mesa");
}

TestSuite(wrong_code_reports, .init = enter, .fini = leave_scratch);

#define DIVISION "\"$CASES\"/negate-sdiv-min.spvasm"
#define SIMPLIFY " --target opt@2026.4 --passes=--simplify-instructions"

static json_t *evidence_of(const char *arguments) {
    run(1, "spvhound repro --json %s >result.json", arguments);
    return json_object_get(first_of(read_json("result.json"), "results"), "wrong_code");
}

static const char *opinion_in(json_t *evidence, const char *field) {
    return field_text(json_object_get(evidence, "second_opinion"), field);
}

Test(wrong_code_reports, repro_gives_the_input_the_values_the_lines_and_a_second_opinion) {
    const char *text =
        run(1, "spvhound repro \"$CASES\"/smax-on-unsigned.spvasm --target opt@2026.4 --passes=-O");
    expect_text(text, "With the input 5,2,7,1,3,4,9,6,8:\n    set 0 binding 1 offset 0: "
                      "right 4 (0x00000004), wrong 2147483648 (0x80000000)\n");
    expect_text(text, "Second opinion: lavapipe confirms it");
    expect_text(text, "OpStore %18 %uint_2147483648");

    json_t *evidence = evidence_of(DIVISION SIMPLIFY);
    json_t *value = first_of(evidence, "values");
    cr_expect_str_eq(field_text(evidence, "input"), "5,2,7,1,3,4,9,6,8");
    cr_expect_str_eq(field_text(value, "place"), "set 0 binding 1 offset 0");
    expect_text(field_text(value, "right"), "429496729 (");
    expect_text(field_text(value, "wrong"), "-429496729 (");
    expect_text(field_text(evidence, "lines"), "OpSNegate");
    cr_expect_str_eq(opinion_in(evidence, "result"), "confirms");
}

Test(wrong_code_reports, a_module_that_lavapipe_cannot_run_is_still_a_finding) {
    run(0, "grep -v DescriptorSet %s >loose.spvasm", DIVISION);
    json_t *evidence = evidence_of("loose.spvasm" SIMPLIFY);
    cr_expect_str_eq(opinion_in(evidence, "result"), "none");
    expect_text(opinion_in(evidence, "remark"), "Vulkan does not allow the module");
}

Test(wrong_code_reports, a_kernel_has_no_second_opinion) {
    require_subject("spirv-to-llvm@23");
    json_t *evidence =
        evidence_of("\"$CASES\"/../spirv-to-llvm/*-47f7c82e5895.spvasm --target spirv-to-llvm@23");
    expect_text(opinion_in(evidence, "remark"), "lavapipe runs no kernels");
}

Test(wrong_code_reports, a_campaign_reduces_it_to_a_defined_module_that_lavapipe_runs) {
    // The fault is followed by thirty additions, which hide its value.
    run(1,
        "mkdir seeds; awk '/^OpStore/ { print \"%%v0 = OpCopyObject %%w %%r\";"
        " for (i = 1; i <= 30; i++) print \"%%v\" i \" = OpIAdd %%w %%v\" i - 1 \" %%x\";"
        " $3 = \"%%v30\" } { print }' %s >long.spvasm;"
        "spvhound repro long.spvasm --target opt@2026.4 --save seeds/long.spv",
        DIVISION);
    run(0, "mkdir none; spvhound fuzz opt@2026.4 --no-default-seeds --seeds seeds --known none "
           "--runs 1 --jobs 1 --seed 1 --reduce-time 10m --out out");
    Path folder = finding_of_kind("out", "wrong-code");
    const char *report = run(0, "cat %s/report.md", folder.text);
    expect_text(report, "| place | right | wrong |");
    expect_text(report, "Second opinion: lavapipe confirms it");
    expect_text(report, "```diff");
    expect_text(report, "OpSNegate");
    run(1, "grep OpIAdd %s/report.md", folder.text);
    json_t *finding = read_json(path_join(folder.text, "finding.json").text);
    cr_expect(field_flag(finding, "reduced"));
    // The status would be 1 after undefined behaviour.
    run(0, "spvhound run %s/input.spv --input %s", folder.text,
        field_text(json_object_get(finding, "wrong_code"), "input"));
}
