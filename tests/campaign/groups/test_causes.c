#include "campaign/groups/group.h"
#include "tests/support/program.h"
#include "tests/support/tools.h"

TestSuite(causes, .init = enter_scratch, .fini = leave_scratch);

#define FUZZ "spvhound fuzz --no-default-seeds --runs 0 -j1 --known nothing "
#define PLANTED FUZZ "--lib " BINARY_DIR "/libplanted_faults.so --fail-on-new "
#define GROUP_CASES SOURCE_DIR "/tests/campaign/groups/cases/"

#define LIBRARY                                                                                    \
    "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n"                   \
    "OpDecorate %f LinkageAttributes \"f\" Import\n%void = OpTypeVoid\n%int = OpTypeInt 32 0\n"
#define DECLARATION                                                                                \
    "%type = OpTypeFunction %void\n%f = OpFunction %void None %type\nOpFunctionEnd\n"
#define DECLARATION_WITH_PARAMETER                                                                 \
    "%type = OpTypeFunction %void %int\n%f = OpFunction %void None %type\n"                        \
    "%p = OpFunctionParameter %int\nOpFunctionEnd\n"

static void write_seed(const char *path, const char *text) {
    Error error;
    cr_assert(folder_make("nothing", &error) && folder_make(path_parent(path).text, &error) &&
                  file_write(path, bytes_of_text(text), &error),
              "%s", error.text);
}

// The sizes of the groups, in their order.
static void expect_groups(const char *folder, const char *sizes) {
    GroupList groups = group_list_read(folder);
    Buffer seen = {0};
    FOR_EACH_GROUP (group, &groups)
        buffer_printf(&seen, "%s%zu", seen.size ? " " : "", group->count);
    cr_expect_str_eq(buffer_text(&seen), sizes, "%s: %s", buffer_text(&seen),
                     run(0, "head -qn1 %s/findings/*/report.md", folder));
    buffer_free(&seen);
    group_list_free(&groups);
}

Test(causes, two_faults_in_one_function_stay_apart_and_a_known_cause_is_no_news) {
    write_seed("plain/a.spvasm", LIBRARY DECLARATION);
    write_seed("parameter/a.spvasm", LIBRARY DECLARATION_WITH_PARAMETER);
    // It has the feature of the others too, and does not need it.
    write_seed("null/a.spvasm", LIBRARY "%zero = OpConstantNull %int\n" DECLARATION);
    run(1, PLANTED "--seeds plain --out out");
    expect_text(run(0, PLANTED "--seeds parameter --out out"),
                "Findings: 1 new, 1 known, 0 fixed, 0 flaky.\nGroups: 0 new, 1 known,");
    expect_groups("out", "2");
    expect_text(run(1, PLANTED "--seeds null --out out"), "Groups: 1 new, 1 known,");
    expect_groups("out", "1 2");
    const char *reports = run(0, "cat out/findings/*/report.md");
    expect_text(reports, "# custom: Assertion \"constants have values\" in spvhound\\_run, with a "
                         "null constant");
    expect_text(reports, "## Other findings with this cause");
    expect_text(reports, "- Same cause as: finding ");
}

Test(causes, shards_that_each_saw_one_symptom_merge_into_one_group_in_any_order) {
    write_seed("plain/a.spvasm", LIBRARY DECLARATION);
    write_seed("parameter/a.spvasm", LIBRARY DECLARATION_WITH_PARAMETER);
    run(1, PLANTED "--seeds plain --out one");
    run(1, PLANTED "--seeds parameter --out two");
    run(1, "spvhound merge a one two --fail-on-new");
    run(0, "spvhound merge b two && spvhound merge b one && diff -r a b");
    expect_groups("a", "2");
    cr_expect_eq(count_of_status("a", "new"), 2);
    cr_expect_eq(field_count(json_object_get(read_json("a/summary.json"), "group_counts"), "new"),
                 1);
    run(0, PLANTED "--seeds plain --out one");
    run(0, "spvhound merge c two one --fail-on-new");
}

Test(causes, the_optimizers_crashes_on_a_function_with_no_body_are_one_group_even_unreduced) {
    require_subject("opt@2026.4");
    run(0, "mkdir nothing; " FUZZ "opt@2026.4 --reduce-time 0 --out out --seeds " GROUP_CASES
           "no-body");
    expect_groups("out", "7");
}

Test(causes, one_fault_through_both_of_mlirs_targets_is_one_group) {
    require_subject("mlir-to-llvm@22");
    run(0, "mkdir nothing; " FUZZ "mlir-to-llvm@22 spirv-to-mlir@22 --reduce-time 0 --out out "
           "--seeds " GROUP_CASES "mlir-array");
    expect_groups("out", "2");
}

Test(causes, what_the_linker_and_the_optimizer_both_break_by_loading_is_one_group) {
    require_subject("link@2026.4");
    write_seed("seeds/a.spvasm",
               "OpCapability Shader\n%set = OpExtInstImport \"OpenCL.DebugInfo.100\"\n"
               "OpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main \"main\"\n"
               "OpSourceExtension \"spvhound-settings: --no-passes\"\n"
               "%file = OpString \"file\"\nOpName %scope \"scope\"\n%void = OpTypeVoid\n"
               "%type = OpTypeFunction %void\n%source = OpExtInst %void %set DebugSource %file\n"
               "%unit = OpExtInst %void %set DebugCompilationUnit 1 4 %source HLSL\n"
               "%main = OpFunction %void None %type\n%entry = OpLabel\n"
               "%scope = OpExtInst %void %set DebugScope %unit\nOpReturn\nOpFunctionEnd\n");
    run(0, FUZZ "link@2026.4 opt@2026.4 --reduce-time 5m --out out --seeds seeds");
    expect_groups("out", "2");
    expect_text(run(0, "cat out/findings/*/report.md"), "opt --no-passes alone shows the same");
}

// The seeds in each folder show two faults with one cause, and some have a third with another.
static void expect_joined(const char *subject, const char *folder, const char *sizes,
                          const char *evidence) {
    require_subject(subject);
    run(0, "mkdir -p nothing; " FUZZ "%s --reduce-time 5m --out %s --seeds " GROUP_CASES "%s",
        subject, folder, folder);
    expect_groups(folder, sizes);
    expect_text(run(0, "cat %s/findings/*/report.md", folder), evidence);
}

Test(causes, each_kind_of_evidence_joins_its_own_findings_of_the_optimizer) {
    expect_joined("opt@2026.4", "stale-analysis", "2",
                  "saved and loaded again after --compact-ids");
    expect_joined("opt@2026.4", "null-pointer", "2",
                  "a null pointer in what LoopFusion::Fuse calls");
    expect_joined("opt@2026.4", "null-field", "2",
                  "the same field of a null pointer in --eliminate-dead-members");
    expect_joined("opt@2026.4", "reworded-rule", "2", "breaks one rule in both");
    expect_joined("opt@2026.4", "crash-between-passes", "2",
                  "the earlier passes alone crash in the same way");
    expect_joined("opt@2026.4", "invalid-between-passes", "2",
                  "makes either module invalid in the same way");
    expect_joined("opt@2026.4", "mistyped-value", "5",
                  "on OpSwitch, --loop-unswitch leaves a value of the wrong type");
}

Test(causes, the_complaints_that_one_mistake_of_a_pass_draws_are_one_group) {
    expect_joined("opt@2026.4", "bad-index", "2", "writes an index that does not suit");
    expect_joined("opt@2026.4", "stray-interface", "2", "that only the interface may have");
    expect_joined("opt@2026.4", "undefined-id", "2", "uses an id that is not defined by then");
    expect_joined("opt@2026.4", "narrow-type", "2", "that allows a narrow type");
    expect_joined("opt@2026.4", "stray-sampled-image", "2", "for a user that may not take one");
    expect_joined("opt@2026.4", "wide-index", "2", "without a 64-bit index in a shader");
    expect_joined("mlir-to-llvm@22", "no-constant", "2", "that its users do not take for one");
    expect_joined("mlir-to-llvm@22", "long-rule", "2", "share their patterns");
    expect_joined("opt@2026.4", "lost-operation", "2", "removes an operation of the class");
    expect_joined("mlir-to-llvm@22", "mistyped-shuffle", "2", "on gpu.shuffle");
    expect_joined("opt@2026.4", "undefined-id-apart", "1 1", "--eliminate-dead-const");
}

Test(causes, what_one_pattern_of_mlir_leaves_unconverted_is_one_group_in_any_pass) {
    expect_joined("mlir-to-llvm@22", "unconverted-cast", "2", "on a cast of an index");
    expect_joined("mlir-to-llvm@22", "unconverted-element", "2", "on a load or a store");
}

Test(causes, the_complaints_that_one_mistake_of_a_whole_tool_draws_are_one_group) {
    expect_joined("spirv-to-llvm@23", "used-global", "2", "lists a global as used");
    expect_joined("cross@1.3.239", "constant-address", "2", "at a constant address");
    expect_joined("cross@1.3.239", "point-size", "2", "does not enable the extension");
    expect_joined("cross@1.3.239", "layer-or-viewport", "2", "a layer or a viewport index");
    expect_joined("cross@1.3.239", "no-rays", "2", "in a stage that has none");
    expect_joined("llc@22", "pointer-in-aggregate", "2", "than the member that holds it");
    expect_joined("llc@22", "mistyped-constituent", "2", "gives a part of a constant");
    expect_joined("mlir-to-llvm@22", "half-a-call", "2", "only one of a call and its callee");
}

Test(causes, the_complaints_that_one_mistake_on_a_construct_of_llvm_draws_are_one_group) {
    expect_joined("llvm-to-spirv@23", "mistyped-builtin", "4", "leaves a value of the wrong type");
    expect_joined("llvm-to-spirv@23", "misindexed", "3", "indexes another type");
    expect_joined("llvm-to-spirv@23", "shift-of-one-bit", "2", "without a shift of i1");
    expect_joined("llvm-to-spirv@23", "function-as-argument", "3", "without a function as an");
    expect_joined("llvm-to-spirv@23", "function-as-value", "2", "a function's id for a value");
    expect_joined("llc@22", "extended-truncation", "2", "without a zext of a trunc");
    expect_joined("llc@22", "builtin-family", "2", "llvm.vector.reduce");
    expect_joined("llc@22", "miscounted", "2", "with a wrong count of words");
    expect_joined("llc@22", "unstructured", "2", "breaks the rules of structured control flow");
    expect_joined("llc@22", "extracted-aggregate", "2", "without an aggregate that is extracted");
}

Test(causes, what_a_reader_of_spirv_overlooks_is_one_group) {
    expect_joined("cross@1.3.239", "initialized-output", "2", "without an initialized output");
    expect_joined("spirv-to-llvm@23", "lane-of-builtin", "2",
                  "without a variable index into a built-in");
    expect_joined("spirv-to-llvm@23", "decoration-group", "3", "no longer has a decoration group");
    expect_joined("spirv-to-mlir@22", "repeated-name", "2", "no longer has two ids with one name");
    expect_joined("cross@1.3.239", "padded-matrix", "2", "without a padded matrix");
    expect_joined("spirv-to-llvm@23", "group-logic", "2", "without a logical group operation");
    expect_joined("spirv-to-mlir@22", "copy-operands", "3", "no longer has memory operands");
}

Test(causes, one_mistake_that_shows_as_several_kinds_of_finding_is_one_group) {
    expect_joined("llc@22", "only-builtin", "4", "the only builtin that either input needs");
    expect_joined("mlir-to-llvm@22", "failed-allocator", "2", "the allocator fails under");
    expect_joined("opt@2026.4", "crash-after-loading", "3", "the last pass alone crashes");
    // The place of the crash depends on the heap, and this key does not.
    expect_text(run(0, "grep -l -e '--fix-storage-class | an untyped pointer' "
                       "crash-after-loading/findings/*/finding.json | wc -l"),
                "3\n");
}

Test(causes, what_both_variants_of_a_pass_miscompile_is_one_group) {
    expect_joined("opt@2026.4", "last-run-of-header", "2", "miscompiles a loop that does more");
}

Test(causes, an_operand_that_the_validator_never_checks_is_one_group) {
    expect_joined("val@2026.4", "unchecked-invoke", "2", "does not check the function");
}

Test(causes, a_crash_that_needs_an_empty_struct_says_so_and_stays_apart) {
    expect_joined("llc@22", "empty-struct-apart", "1 1", "with an empty struct");
}

Test(causes, what_mlirs_deserializer_overlooks_is_one_group_in_both_targets_that_run_it) {
    expect_joined("mlir-to-llvm@22", "constant-to-block", "2", "an OpSpecConstantOp in a phi");
    expect_joined("spirv-to-mlir@22", "constant-in-phi", "2", "an OpSpecConstantOp in a phi");
    run(0, "spvhound merge both constant-to-block constant-in-phi");
    expect_groups("both", "4");
}

Test(causes, crashes_at_several_depths_of_one_call_are_one_group) {
    expect_joined("llc@22", "failed-call", "2", "within one call of Constant::handleOperandChange");
    expect_joined("spirv-to-llvm@23", "failed-call-feature", "2",
                  "within one call of BuiltinCallHelper::getCallValue");
}

Test(causes, the_variants_of_one_construct_that_miss_the_same_check_are_one_group) {
    expect_joined("mlir-to-llvm@22", "null-in-variant", "3", "no operation but a load or a store");
    expect_joined("llc@22", "with-overflow", "2", "with.overflow");
    expect_joined("llc@22", "computed-scope", "4", "a memory order or scope that is no constant");
    expect_joined("llc@22", "handle-from-other-block", "2", "handle from another block");
    expect_joined("llc@22", "mistyped-reduction", "2", "on llvm.vector.reduce");
}

Test(causes, each_oversight_of_one_pass_is_a_group_of_its_own) {
    expect_joined("opt@2026.4", "pass-oversight", "3 2", "whose merge block branches on");
}

Test(causes, each_flaw_of_an_invalid_module_is_one_group_in_a_tool_that_checks_none) {
    expect_joined("spirv-to-llvm@23", "flaw", "2 2", "without a circular definition");
    expect_text(run(0, "head -qn1 flaw/findings/*/report.md"),
                "with a bad operand that is no value");
}

Test(causes, a_missing_operand_stays_apart_from_a_wrong_one_before_it) {
    expect_joined("spirv-to-llvm@23", "missing-operand", "2 1",
                  "an instruction that lacks an operand");
}

Test(causes, crashes_in_one_accessor_of_such_a_tool_are_one_group_whoever_calls_it) {
    expect_joined("spirv-to-llvm@23", "own-accessor", "1 2",
                  "getDIBuilder fetches an operand without a check");
}

Test(causes, a_programs_own_mangled_function_joins_nothing) {
    expect_joined("llvm-to-spirv@23", "own-function-apart", "1 1", "lastFuncParamType");
}

Test(causes, what_follows_from_one_narrow_doubt_is_one_group) {
    expect_joined("link@2026.4", "narrow-doubt", "2", "only some of its modules are shaders");
}

Test(causes, an_input_with_two_overlooked_features_joins_the_group_of_only_one) {
    expect_joined("cross@1.3.239", "block-as-value", "2 1", "without a block that is built");
}

Test(causes, the_validators_crashes_on_a_string_join_but_not_another_in_the_same_function) {
    expect_joined("val@2026.4", "string-as-value", "2 1", "in place of a value");
}

Test(causes, a_group_outlasts_an_update_whose_first_campaign_has_a_baseline) {
    expect_joined("val@2026.4", "string-as-value", "2 1", "in place of a value");
    run(0, "sed -i -E 's/(\"oracle_revision\": *)[0-9]+/\\11/' "
           "string-as-value/findings/*/finding.json");
    run(0,
        FUZZ "val@2026.4 --baseline 2026.4 --fail-on-new --out string-as-value --seeds " GROUP_CASES
             "string-as-value");
    expect_groups("string-as-value", "2 1");
    run(0, "grep -c '\"on_baseline\": true' string-as-value/findings/*/finding.json");
    run(1, "grep '\"unchecked\"' string-as-value/findings/*/finding.json");
}

Test(causes, a_crash_and_an_exception_on_one_invalid_instruction_in_one_function_join) {
    expect_joined("val@2026.4", "unchecked-operand", "2", "reads an invalid DebugSourceContinued");
}

Test(causes, what_the_linker_breaks_in_the_scopes_of_a_later_module_is_one_group) {
    // Without its scope, one of the three shows a suppressed fault.
    expect_joined("link@2026.4", "debug-scope", "3", "no longer has a DebugScope");
}

Test(causes, one_complaint_after_two_of_mlirs_passes_is_one_group) {
    expect_joined("mlir-to-llvm@22", "shared-pattern", "2", "share their patterns");
}

Test(causes, what_stops_llc_on_one_builtin_or_misleads_it_by_one_feature_is_one_group) {
    expect_joined("llc@22", "named-construct", "2", "both stop llc");
    expect_joined("llc@22", "builtin-variants", "2", "both stop llc");
    expect_joined("llc@22", "unnamed-function", "2", "a function without a name");
    expect_joined("llc@22", "function-address", "2", "without the address of a function");
    expect_joined("llc@22", "indirect-variadic", "2", "no longer has an indirect call with");
    expect_joined("llc@22", "shared-cases", "2", "no longer has a switch whose cases share");
}

Test(causes, one_feature_joins_neither_crashes_in_different_passes_nor_wrong_code) {
    expect_joined("llc@22", "address-apart", "1 1", "with the address of a function");
    // These two share their id, and offer no cause for a third to join.
    expect_joined("opt@2026.4", "null-component", "1", "with a null constant");
    run(1, "grep -q '\"causes\"' null-component/findings/*/finding.json");
}

Test(causes, the_intrinsics_by_which_any_shader_reaches_a_buffer_join_nothing) {
    expect_joined("llc@22", "resource-apart", "1 1", "llvm.spv.resource.handlefrombinding");
}

Test(causes, a_crash_on_a_misused_builtin_stays_apart_from_one_on_its_proper_use) {
    expect_joined("llc@22", "named-construct-misused", "1 1", "an undefined pointer or resource");
}

#define FUZZ_LLC "mkdir nothing; " FUZZ "llc@22 --reduce-time 5m --out out --seeds " GROUP_CASES

Test(causes, crashes_on_different_constructs_in_one_stripped_pass_stay_apart) {
    require_subject("llc@22");
    run(0, FUZZ_LLC "stripped-apart");
    expect_groups("out", "1 1");
    const char *keys = run(0, "grep -h '\"key\"' out/findings/*/finding.json");
    expect_text(keys, "SPIRV module analysis | crash on available_externally");
    expect_text(keys, "SPIRV module analysis | crash on __spirv_ConvertHandleToImageINTEL");
}

Test(causes, crashes_on_plain_loads_and_stores_in_one_stripped_pass_are_one_group) {
    require_subject("llc@22");
    run(0, FUZZ_LLC "stripped-together");
    expect_groups("out", "2");
    expect_text(run(0, "cat out/findings/*/report.md"), "pass' of a stripped library");
}
