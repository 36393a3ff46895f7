#include "tests/support/program.h"
#include "tests/support/tools.h"

TestSuite(regress, .init = enter_scratch, .fini = leave_scratch);

static void add_matrix_entry(void) {
    run(0, "spvhound regress corpus --add \"$CASES/null-matrix.spvasm\" --target opt@2023.1 "
           "--passes=--ccp");
}

// Rewrites the entry with these passes and this expectation, and one for a build that is absent.
static const char *check_with(int status, const char *flags, const char *expectation) {
    return run(
        status,
        "echo '{\"format\": 1, \"target\": \"opt\", \"input\": \"'$(cd corpus/opt; ls *.spvasm)'\","
        "\"flags\": \"%s\", \"expected\": {\"2023.1\": %s, \"1999.1\": {\"result\": "
        "\"accepted\"}}}' "
        ">corpus/opt/*.json; spvhound regress corpus --junit junit.xml",
        flags, expectation);
}

Test(regress, an_entry_keeps_text_and_tells_the_five_results_apart) {
    add_matrix_entry();
    run(0, "grep OpConstantNull corpus/opt/*.spvasm");
    expect_text(run(0, "spvhound regress corpus --target opt@2023.1"),
                "1 known faults that still fail");

    const char *accepted = "{\"result\": \"accepted\"}",
               *crash = "{\"result\": \"signal\", \"id\": \"0\"}";
    expect_text(check_with(0, "-O", accepted), "1 as expected, 0 known faults that still fail, 0 "
                                               "newly fixed, 0 regressed, 1 not installed");
    expect_text(check_with(1, "-O", crash), "1 newly fixed");
    expect_text(check_with(1, "--ccp", crash), "1 regressed");
    expect_text(check_with(1, "--ccp", accepted), "expected accepted, got signal");
    expect_text(run(0, "cat junit.xml"), "tests=\"2\" failures=\"1\" errors=\"0\" skipped=\"1\"");
    run(0,
        "spvhound regress corpus --update; spvhound regress corpus; grep 1999.1 corpus/opt/*.json");
}

Test(regress, a_finding_becomes_an_entry_that_checks_a_library) {
    run(0, "UNRULY=crash spvhound fuzz --lib \"$UNRULY_LIB\" --runs 200 -j1 --seed 1 --out out");
    Path finding = finding_of_kind("out", "assertion");
    run(0, "UNRULY=crash spvhound regress corpus --add %s", finding.text);
    expect_text(run(2, "UNRULY=crash spvhound regress corpus --add %s", finding.text),
                "exists already");
    const char *check = "spvhound regress corpus --lib \"$UNRULY_LIB\" --junit junit.xml";
    run(0, "UNRULY=crash %s", check);
    const char *xml = run(0, "cat junit.xml");
    expect_text(xml, "&#60;/script&#62;");
    run(1, "grep '<img' junit.xml");
    expect_text(run(1, "%s", check), "1 newly fixed");
    expect_text(run(2, "spvhound regress corpus"), "none of its builds is installed");
}

Test(regress, none_of_a_bare_folders_inputs_may_crash) {
    run(0, "mkdir -p bare/nested; echo notes >bare/README; cp \"$CASES/iadd-on-bool.spvasm\" "
           "bare/nested");
    expect_text(run(0, "spvhound regress bare --target val"), "1 as expected");
    expect_text(
        run(1, "spvhound regress bare --lib /usr/lib/x86_64-linux-gnu/libLLVMSPIRVLib.so.15"),
        "expected no crash, got assertion");
}

Test(regress, what_cannot_be_checked_is_never_a_pass) {
    expect_text(run(2, "spvhound regress absent"), "absent: no such folder");
    expect_text(run(2, "mkdir corpus; spvhound regress corpus"), "nothing to run");
    expect_text(run(2, "echo notes >corpus/README; spvhound regress corpus"), "nothing to run");
    add_matrix_entry();
    expect_text(run(2, "spvhound regress corpus --target val"), "nothing to run");
    const char *entry = "\"format\": 1, \"input\": \"any.spv\", \"expected\": {}, \"target\":";
    expect_text(run(2, "echo '{%s \"Opt\"}' >corpus/typo.json; spvhound regress corpus", entry),
                "'Opt', is none of");
    expect_text(run(2, "echo '{%s \"opt\"}' >corpus/typo.json; spvhound regress corpus", entry),
                "expects nothing");
    expect_text(run(2, "rm corpus/typo.json corpus/opt/*.spvasm; spvhound regress corpus"),
                "cannot open");
    expect_text(run(2, "echo '{' >corpus/opt/*.json; spvhound regress corpus"), ".json: line 2");
    expect_text(run(2, "echo '{\"format\": 2}' >corpus/opt/*.json; spvhound regress corpus"),
                "newer spvhound");
}

Test(regress, the_shipped_corpus_passes_with_debians_builds_alone) {
    expect_text(run(0, "SPVHOUND_TOOLS=absent spvhound regress --target val"),
                "it needs SPIRV-Tools");
}

// An entry for an invalid module, which says that this build fails on it in this way.
static const char *check_invalid_module(int status, const char *target, const char *build,
                                        const char *kind) {
    return run(status,
               "cp \"$CASES/iadd-on-bool.spvasm\" in.spvasm; echo '{\"format\": 1, \"target\": "
               "\"%s\", \"input\": \"in.spvasm\", \"expected\": {\"%s\": {\"result\": \"%s\", "
               "\"id\": \"1\"}}}' >entry.json; spvhound regress .",
               target, build, kind);
}

Test(regress, a_fault_that_could_not_have_shown_is_not_newly_fixed) {
    expect_text(check_invalid_module(0, "opt", "2023.1", "signal"), "now counts as invalid");
    require_subject("spirv-to-llvm@23");
    expect_text(check_invalid_module(2, "spirv-to-llvm", "23", "assertion"),
                "it needs a build with assertions");
}

Test(regress, nor_is_a_disagreement_with_a_build_that_is_gone) {
    Subject newest = require_subject("val@2026.4");
    require_subject("val@2024.3");
    run(0, "spvhound regress corpus --add \"$CASES\"/../val/*-c247c0a8bb98.spvasm --target val "
           "--no-suppress all; echo 'OpCapability Shader' >corpus/val/*.spvasm");
    expect_text(run(2,
                    "mkdir tools; ln -s \"$(dirname '%s')/..\" tools/spirv-tools-2026.4; "
                    "SPVHOUND_TOOLS=tools spvhound regress corpus --target val@2026.4",
                    newest.build.library),
                "it needs SPIRV-Tools 2024.3");
}
