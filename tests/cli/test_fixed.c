// What proves that a finding is fixed, and what does not.
#include "tests/support/program.h"
#include "tests/support/tools.h"

#define ONLY_TRIAGE "--no-default-seeds --runs 0 -j1 --reduce-time 0 --known none --out out"
#define DEBIAN_ALONE "SPVHOUND_TOOLS=none "
// A crash of val from 2026.2 on, and one of opt up to 2023.1.
#define NEW_FAULT "--seeds \"$CASES/raw-chain-typeless-index.spvasm\" "
#define OLD_FAULT "--seeds old-fault.spv "

static void prepare(void) {
    enter_scratch_for_speed();
    run(0, "mkdir none; spvhound reduce \"$CASES/null-matrix.spvasm\" --target opt@2023.1 "
           "--passes=--ccp --time 0 -o old-fault.spv");
}

TestSuite(fixed, .init = prepare, .fini = leave_scratch);

static void expect_kept(const char *status, const char *build, const char *note) {
    json_t *finding = only_finding("out");
    cr_expect_str_eq(field_text(finding, "status"), status);
    cr_expect_str_eq(field_text(finding, "build"), build);
    cr_expect_str_empty(field_text(finding, "fixed_in"));
    if (*note)
        expect_text(field_text(finding, "check_note"), note);
    else
        cr_expect_str_empty(field_text(finding, "check_note"));
}

// The folder `tools`, with the real builds and a release whose library cannot be loaded.
static void install_broken_release(const char *version) {
    Subject real = require_subject("val@2026.4");
    run(0,
        "mkdir -p tools/spirv-tools-%1$s/lib; ln -s \"$(dirname '%2$s')\"/../../* tools; "
        "echo broken >tools/spirv-tools-%1$s/lib/%3$s",
        version, real.build.library, path_name(real.build.library));
}

Test(fixed, an_older_build_proves_nothing) {
    require_subject("val@2026.4");
    run(0, "spvhound fuzz val@2026.4 " NEW_FAULT ONLY_TRIAGE);
    run(0, "spvhound fuzz val@2023.1 --fail-on-new " ONLY_TRIAGE);
    expect_kept("known", "2026.4", "");
}

Test(fixed, an_older_build_that_has_the_fault_does_not_take_the_finding_over) {
    require_subject("val@2026.4");
    require_subject("val@2026.2");
    run(0, "spvhound fuzz val@2026.4 " NEW_FAULT ONLY_TRIAGE);
    run(0, "spvhound reduce out/findings/* -o smaller.spv");
    run(0, "spvhound fuzz val@2026.2 --seeds smaller.spv " ONLY_TRIAGE);
    expect_kept("known", "2026.4", "");
    cr_expect_eq(field_count(only_finding("out"), "hits"), 2);
}

Test(fixed, a_build_that_is_not_installed_leaves_the_status_and_says_so) {
    require_subject("val@2026.4");
    run(0, "spvhound fuzz val@2026.4 " NEW_FAULT ONLY_TRIAGE);
    for (const char *const *target = (const char *[]){"as", "val", NULL}; *target; target++) {
        expect_text(run(0, DEBIAN_ALONE "spvhound fuzz %s --fail-on-new " ONLY_TRIAGE, *target),
                    "val@2026.4 is not installed");
        expect_kept("known", "2026.4", "val@2026.4 is not installed");
    }
    expect_text(run(0, "spvhound merge merged out"), "val@2026.4 is not installed");
    run(0, "spvhound fuzz as " ONLY_TRIAGE);
    expect_kept("known", "2026.4", "");
}

Test(fixed, a_newer_build_proves_it_and_the_old_one_does_not_bring_it_back) {
    require_subject("opt@2026.4");
    run(0, "spvhound fuzz opt@2023.1 " OLD_FAULT ONLY_TRIAGE);
    static const char *const later_runs[] = {"opt@2026.4", "as", ("opt@2023.1 " OLD_FAULT), NULL};
    for (const char *const *arguments = later_runs; *arguments; arguments++) {
        run(0, "spvhound fuzz %s --fail-on-new " ONLY_TRIAGE, *arguments);
        cr_expect_str_eq(field_text(only_finding("out"), "status"), "fixed");
        cr_expect_str_eq(field_text(only_finding("out"), "fixed_in"), "2026.4");
    }
}

Test(fixed, a_users_build_of_unknown_age_proves_nothing_about_a_release) {
    require_subject("val@2026.4");
    run(0, "spvhound fuzz val@2026.4 " NEW_FAULT ONLY_TRIAGE);
    run(0, "spvhound fuzz val --lib %s " ONLY_TRIAGE, require_subject("val@2023.1").build.library);
    expect_kept("known", "2026.4", "may be older");
}

Test(fixed, a_build_without_assertions_proves_nothing_about_one) {
    require_subject("spirv-to-llvm@23");
    run(0, "spvhound fuzz spirv-to-llvm@15 --seeds \"$CASES/iadd-on-bool.spvasm\" " ONLY_TRIAGE);
    run(0, "spvhound fuzz spirv-to-llvm@23 " ONLY_TRIAGE);
    expect_kept("known", "15", "without assertions");
}

Test(fixed, the_same_release_proves_it_only_after_its_library_has_changed) {
    run(0, "spvhound fuzz opt@2023.1 " OLD_FAULT ONLY_TRIAGE);
    run(0, "spvhound repro \"$CASES/null-matrix.spvasm\" --target opt@2023.1 --save sound.spv; "
           "cp sound.spv out/findings/*/input.spv; spvhound fuzz opt@2023.1 " ONLY_TRIAGE);
    expect_kept("known", "2023.1", "has not changed");
    run(0, "sed -i 's/\"library_size\": /&1/' out/findings/*/finding.json; "
           "spvhound fuzz opt@2023.1 " ONLY_TRIAGE);
    cr_expect_str_eq(field_text(only_finding("out"), "fixed_in"), "2023.1");
}

Test(fixed, a_disagreement_needs_the_build_that_disagreed) {
    Subject newest = require_subject("val@2026.4"), older = require_subject("val@2024.3");
    run(0, "spvhound fuzz val@2026.4 --seeds \"$CASES\"/../val/*-c247c0a8bb98.spvasm "
           "--no-suppress all " ONLY_TRIAGE);
    cr_assert(field_is(json_object_get(only_finding("out"), "reference"), "build", "2024.3"));
    // The same library and a sound input stand for a later release that has the fix.
    run(0,
        "mkdir tools; ln -s \"$(dirname '%s')/..\" tools/spirv-tools-2099.1; "
        "cp old-fault.spv out/findings/*/input.spv; "
        "SPVHOUND_TOOLS=tools spvhound fuzz val " ONLY_TRIAGE,
        newest.build.library);
    expect_kept("known", "2026.4", "it needs val@2024.3");
    run(0,
        "ln -s \"$(dirname '%s')/..\" tools/spirv-tools-2024.3; "
        "SPVHOUND_TOOLS=tools spvhound fuzz val " ONLY_TRIAGE,
        older.build.library);
    cr_expect_str_eq(field_text(only_finding("out"), "fixed_in"), "2099.1");
}

Test(fixed, a_fault_that_only_a_newer_validator_sees_needs_that_validator) {
    require_subject("val@2026.4");
    run(0, "cp -L %s mine.so", require_subject("val@2023.1").build.library);
    // Vulkan wants the struct to be a Block, which neither 2023.1 nor spvhound's checker tests.
    run(0, "echo '; Version: 1.3\nOpCapability Shader OpMemoryModel Logical GLSL450 "
           "OpEntryPoint GLCompute %%main \"main\" OpExecutionMode %%main LocalSize 1 1 1 "
           "OpSourceExtension \"spvhound-settings: env=vulkan1.1\" "
           "%%void = OpTypeVoid %%type = OpTypeFunction %%void %%int = OpTypeInt 32 0 "
           "%%array = OpTypeRuntimeArray %%int %%struct = OpTypeStruct %%array "
           "%%main = OpFunction %%void None %%type %%entry = OpLabel OpReturn OpFunctionEnd' "
           ">seed.spvasm");
    run(0, "spvhound fuzz val --lib mine.so --seeds seed.spvasm " ONLY_TRIAGE);
    run(0, DEBIAN_ALONE "spvhound fuzz val --lib mine.so " ONLY_TRIAGE);
    expect_kept("known", "local", "it needs the validator of SPIRV-Tools 2026.4");
}

Test(fixed, a_helper_that_cannot_start_is_an_error_in_every_command) {
    run(0, "spvhound fuzz opt@2023.1 " OLD_FAULT ONLY_TRIAGE "; cp -r out/findings before; "
           "spvhound regress corpus --add out/findings/*");
    install_broken_release("2099.1");
    static const char *const commands[] = {("fuzz opt@2023.1 " ONLY_TRIAGE), "repro out/findings/*",
                                           "reduce out/findings/* -o small.spv",
                                           "regress corpus --target opt@2023.1", NULL};
    for (const char *const *command = commands; *command; command++)
        expect_text(run(2, "SPVHOUND_TOOLS=tools spvhound %s", *command),
                    "spirv-tools-2099.1/lib/");
    run(0, "diff -r before out/findings");

    // The assembler needs no helper, so this campaign does its own job.
    expect_text(run(0, "SPVHOUND_TOOLS=tools spvhound fuzz as@2023.1 " ONLY_TRIAGE),
                "val@2099.1 cannot start");
    expect_kept("known", "2023.1", "cannot start");
}

// The older validators start only when a module is accepted.
Test(fixed, so_is_one_that_fails_in_the_middle_of_a_run) {
    install_broken_release("2025.1");
    const char *spvhound = "SPVHOUND_TOOLS=tools spvhound";
    expect_text(run(2, "%s fuzz val@2026.4 --runs 2000 -j1 --seed 1 --out out", spvhound),
                "val@2025.1 cannot start");
    const char *text = run(2, "%s repro old-fault.spv --target val@2026.4", spvhound);
    expect_text(text, "accepted; not checked");
    expect_text(text, "could not be checked");
    expect_text(run(2, "%s reduce old-fault.spv --target val@2026.4 -o small.spv", spvhound),
                "could not be checked");
    expect_text(run(2, "mkdir bare; cp old-fault.spv bare; %s regress bare --target val", spvhound),
                "could not run");
    expect_text(run(2, "%s repro old-fault.spv --target val@2023.1 --all-builds", spvhound),
                "2025.1       not-run");
}

Test(fixed, a_limit_on_memory_fixes_nothing) {
    require_subject("link@2026.4");
    run(0, "spvhound fuzz link --seeds '%s'/corpus/regression/link " ONLY_TRIAGE, SOURCE_DIR);
    cr_assert_gt(count_of_status("out", "new"), 0);
    run(0, "for limit in 4000000 1000000 400000; do "
           "(ulimit -v $limit; spvhound fuzz link " ONLY_TRIAGE ") || test $? = 2; done; "
           "! grep -E '\"(fixed|flaky)\"' out/findings/*/finding.json");
}

Test(fixed, verbose_reaches_the_processes_that_triage) {
    require_subject("val@2026.4");
    install_broken_release("2025.1");
    const char *campaign = "SPVHOUND_TOOLS=tools spvhound fuzz val@2026.4 " NEW_FAULT ONLY_TRIAGE;
    expect_text(run(0, "%s --verbose 2>&1 >/dev/null", campaign), "spvhound: val@2025.1: ");
    cr_expect_str_empty(run(0, "%s 2>&1 >/dev/null", campaign));
}
