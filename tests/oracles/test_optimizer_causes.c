// One fault of the optimizer has one id, whichever flags lead to it.
#include "base/memory.h"
#include "tests/oracles/judge.h"

static Fault invalid_output(const char *name, const char *flags) {
    Judged judged = judge_input(
        "opt@2026.4", load_input(path_format("tests/oracles/inputs/%s.spvasm", name).text), flags);
    expect_finding(judged, KIND_INVALID_OUTPUT);
    return judged.fault;
}

Test(optimizer_causes, the_tools_own_validation_blames_a_pass_by_its_flag) {
    static const struct {
        const char *input, *flag, *culprit;
    } cases[] = {
        {"half-phi", "--convert-relaxed-to-half", "--convert-relaxed-to-half"},
        {"float-in-kernel", "--relax-float-ops", "--relax-float-ops"},
        {"passed-image-element", "--fix-func-call-param", "--fix-func-call-param"},
        {"unrolled-short-counter", "--loop-unroll-partial=2", "--loop-unroll-partial"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fault checked = invalid_output(cases[i].input,
                                       path_format("%s --validate-after-all", cases[i].flag).text);
        cr_expect_str_eq(checked.culprit, cases[i].culprit);
        cr_expect_str_eq(checked.id, invalid_output(cases[i].input, cases[i].flag).id);
    }
}

Test(optimizer_causes, of_two_passes_with_one_name_it_blames_the_guilty_one) {
    static const char *const lists[] = {"--convert-relaxed-to-half --relax-float-ops",
                                        "--relax-float-ops --convert-relaxed-to-half"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        Path flags = path_format("%s --validate-after-all", lists[i]);
        cr_expect_str_eq(invalid_output("float-in-kernel", flags.text).culprit,
                         "--relax-float-ops");
    }
}

Test(optimizer_causes, both_inlining_passes_share_their_faults) {
    cr_expect_str_eq(invalid_output("declared-parameter", "--inline-entry-points-opaque").id,
                     invalid_output("declared-parameter", "--inline-entry-points-exhaustive").id);
}

Test(optimizer_causes, a_second_void_type_is_one_fault_in_any_pass) {
    cr_expect_str_eq(
        invalid_output("member-index-like-void", "--eliminate-dead-code-aggressive").id,
        invalid_output("member-index-like-void-local", "--scalar-replacement").id);
}

Test(optimizer_causes, two_wordings_of_one_rule_are_one_fault) {
    cr_expect_str_eq(invalid_output("peeled-buffer-pointer", "--loop-peeling").id,
                     invalid_output("peeled-variable-pointer", "--loop-peeling").id);
    cr_expect_str_eq(invalid_output("forward-pointer", "--convert-to-untyped").id,
                     invalid_output("forward-pointer-twice", "--convert-to-untyped").id);
}

Test(optimizer_causes, a_rule_of_several_wordings_has_a_signature_of_its_own) {
    static const char *const cases[][3] = {
        {"peeled-short-counter", "--loop-peeling", "operands differ in width"},
        {"read-only-argument", "--fix-func-call-param", "a store goes to what is read-only"},
        {"buffer-block-stride", "--convert-to-untyped", "a block breaks the layout rules"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_expect_str_eq(invalid_output(cases[i][0], cases[i][1]).signature,
                         path_format("%s: %s", cases[i][1], cases[i][2]).text);
}

Test(optimizer_causes, a_pass_of_a_recipe_that_has_no_flag_is_named) {
    Fault phi = invalid_output("interlock-phi", "--legalize-hlsl");
    expect_contains(phi.title, "after the placement of interlocks: OpPhi");
    cr_expect_str_eq(invalid_output("interlock-switch", "--legalize-hlsl").id, phi.id);
    cr_expect_str_eq(invalid_output("interlock-phi", "--legalize-hlsl --validate-after-all").id,
                     phi.id);
}

Test(optimizer_causes, a_pass_is_named_although_the_module_cannot_be_written_after_an_earlier_one) {
    Fault fault = invalid_output(
        "unwritable-between-passes",
        "--inline-entry-points-opaque --strip-debug --strip-nonsemantic --convert-relaxed-to-half");
    cr_expect_str_eq(fault.culprit, "--convert-relaxed-to-half");
}

Test(optimizer_causes, so_is_the_very_pass_that_makes_it_fit_to_be_written_again) {
    Fault fault =
        invalid_output("semantic-between-passes",
                       "--inline-entry-points-exhaustive --strip-debug --strip-nonsemantic");
    cr_expect_str_eq(fault.id, invalid_output("semantic-between-passes", "--strip-nonsemantic").id);
}

Test(optimizer_causes, the_old_id_of_a_set_is_one_fault_whichever_pass_uses_it) {
    Judged judged = judge_input("opt@2026.4", load_input("tests/oracles/inputs/stale-set.spv"),
                                "--ssa-rewrite --compact-ids --inline-entry-points-opaque");
    cr_expect_str_eq(judged.fault.signature,
                     "an instruction set keeps its old id after --compact-ids");
}

Test(optimizer_causes, a_line_that_the_linker_leaves_in_another_set_need_not_parse) {
    Judged judged =
        judge_input("link@2026.4", load_input("tests/oracles/inputs/link-no-line.spvasm"), "");
    expect_contains(judged.fault.title, "End of input reached");
    expect_contains(judged.fault.signature, "line instructions are not shifted");
}

Test(optimizer_causes, a_misuse_that_a_pass_only_shows_to_the_validator_ranks_low) {
    cr_expect_eq(
        invalid_output("block-match-texture-passed", "--inline-entry-points-exhaustive").rank,
        RANK_LOWEST);
    cr_expect_eq(invalid_output("element-of-block", "--ccp").rank, RANK_LOWEST);
}

Test(optimizer_causes, so_does_a_pass_that_is_not_meant_for_the_module) {
    cr_expect_eq(invalid_output("texel-buffer", "--convert-to-sampled-image=0:0").rank,
                 RANK_LOWEST);
    cr_expect_eq(invalid_output("uniform-in-kernel", "--graphics-robust-access").rank, RANK_LOWEST);
}

Test(optimizer_causes, so_does_a_misuse_of_amds_group_operations) {
    cr_expect_eq(invalid_output("amd-minimum-of-integer", "--amd-ext-to-khr").rank, RANK_LOWEST);
    cr_expect_eq(invalid_output("amd-partitioned-scan", "--amd-ext-to-khr").rank, RANK_LOWEST);
}

Test(optimizer_causes, so_does_a_type_that_is_declared_again_because_it_is_decorated) {
    cr_expect_eq(invalid_output("integer-in-group", "--simplify-instructions").rank, RANK_LOWEST);
    cr_expect_eq(invalid_output("decorated-vector", "--convert-relaxed-to-half").rank, RANK_LOWEST);
}

Test(optimizer_causes, a_lost_insertion_is_one_fault_wherever_its_value_goes) {
    Judged judged =
        judge_input("opt@2026.4", load_input("tests/oracles/inputs/insertion-to-variable.spvasm"),
                    "--eliminate-dead-inserts");
    cr_expect_str_eq(judged.fault.signature, "--eliminate-dead-inserts: OpCompositeInsert");
}
