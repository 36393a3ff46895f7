// Exported tests are compiled or run, and must fail on the build at fault for the fault's reason.
#include "base/memory.h"
#include "harness/export/test_style.h"
#include "harness/targets/shared/gtest.h"
#include "tests/support/program.h"
#include "tests/support/tools.h"

#define FILES "'" SOURCE_DIR "/tests/cli/export'"
#define ENTRIES "\"$CASES\"/.."

TestSuite(export, .init = enter_scratch_for_speed, .fini = leave_scratch);

// The folder "bin", with the newest SPIRV-Tools and the translator 15 under their plain names.
static void link_programs(void) {
    require_subject("spirv-to-llvm@15");
    run(0,
        "mkdir bin; ln -s '%s'/spirv-* '%s'/glslangValidator bin; "
        "ln -s /usr/bin/llvm-spirv-15 bin/llvm-spirv; ln -s /usr/bin/llvm-as-15 bin/llvm-as",
        require_subject("val@2026.4").build.bin_dir, require_subject("glslang").build.bin_dir);
}

// For forms that no known fault needs. The input is exported as it is, to the file ID.cpp.
static void export_made_up(const char *target, Buffer input, const char *id) {
    Subject subject = require_subject(target);
    Error error;
    TestCase test = {.observer = observer_open(&subject, false, &error),
                     .input = input,
                     .sought = {.tool = target, .title = "a backslash: \\"}};
    TEXT_COPY(test.sought.id, id);
    test.result = observer_run(test.observer, buffer_bytes(&test.input), RUN_FULL);
    test.observation = &test.result->observation;
    test.fault = &test.sought;
    Buffer text = {0};
    cr_assert(test_style_of(subject.target)->write(&test, &text, &error));
    cr_assert(file_write(path_format("%s.cpp", id).text, buffer_bytes(&text), &error));
    buffer_free(&text);
    observer_close(test.observer);
    test_case_free(&test);
}

Test(export, a_gtest_case_fails_on_the_build_at_fault_and_passes_on_a_fixed_one) {
    enum { PASSES = 0, FAILS = 1, SEGFAULT = 139, ANY = -1 };
    static const struct {
        const char *arguments;
        int old, new;
        const char *complaint;
    } cases[] = {
        {"\"$CASES\"/null-matrix.spvasm --target opt@2023.1 --passes=--ccp", SEGFAULT, PASSES, ""},
        {"\"$CASES\"/negate-udiv.spvasm --target opt@2023.1 --passes "
         "'--simplify-instructions --preserve-bindings --scalar-block-layout' --env vulkan1.1",
         FAILS, PASSES, "renumbered == bad"},
        {ENTRIES "/opt/*-ded30e53d1a6.spv* --target opt@2023.1", FAILS, FAILS, "tools.Validate"},
        {ENTRIES "/link/*-59b8b957c3f6.spv* --target link@2023.1", FAILS, ANY, "OpCopyLogical"},
        {"\"$CASES\"/ptr-chain-float-element.spvasm --target val@2023.1 --passes "
         "'--relax-block-layout --max-struct-depth=9'",
         FAILS, PASSES, "(SPV_SUCCESS) != "},
        {"\"$CASES\"/raw-chain-typeless-index.spvasm --target val@2026.4", ANY, SEGFAULT, ""},
        {FILES "/../../oracles/inputs/id-bound-segfault.spv --target opt@2026.4 "
               "--passes=--upgrade-memory-model",
         ANY, SEGFAULT, ""},
        {FILES "/two-access-flags.spvasm --target dis@2026.4", ANY, FAILS, "Assemble(text, &again"},
    };
    Path libraries = path_parent(require_subject("opt@2026.4").build.library);
    Buffer awkward = {0};
    buffer_append_text(&awkward, "%1 = OpString \"\xc3\xa9\t\\\\ ?\?/ (x)\" ; \0017\r\n");
    export_made_up("as@2023.1", awkward, "a5");
    export_made_up(
        "val@2023.1",
        assemble("OpCapability Shader OpCapability Linkage OpMemoryModel Logical GLSL450"), "b6");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        run(0, "spvhound export %s >%zu.cpp", cases[i].arguments, i);
    run(0,
        "cat *.cpp | clang++ -xc++ -std=c++14 -Wall -Wextra -Werror -I" FILES " -c - -o all.o && "
        "libraries='-lSPIRV-Tools-link -lSPIRV-Tools-opt -lSPIRV-Tools -lgtest_main -lgtest' && "
        "clang++ all.o -o old $libraries && "
        "clang++ all.o -o new -L'%1$s' -Wl,-rpath,'%1$s' $libraries",
        libraries.text);
    expect_text(run(0, "./old --gtest_filter=*.Findinga5"), "[  PASSED  ] 1 test.");
    expect_text(run(1, "./old --gtest_filter=*.Findingb6"), "actual: 0 vs 0");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int is_new = 0; is_new < 2; is_new++) {
            int status = is_new ? cases[i].new : cases[i].old;
            if (status != ANY)
                expect_text(run(status,
                                "./%s --gtest_filter=*.$(grep -o 'Finding[0-9a-f]*' %zu.cpp); exit",
                                is_new ? "new" : "old", i),
                            status ? cases[i].complaint : "[  PASSED  ] 1 test.");
        }
    }
}

Test(export, environments_have_their_constants) {
    static const char *const names[][2] = {{"", "SPV_ENV_UNIVERSAL_1_6"},
                                           {"vulkan1.1spv1.4", "SPV_ENV_VULKAN_1_1_SPIRV_1_4"},
                                           {"opencl2.1embedded", "SPV_ENV_OPENCL_EMBEDDED_2_1"},
                                           {"opengl4.5", "SPV_ENV_OPENGL_4_5"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect_str_eq(gtest_environment(names[i][0]).text, names[i][1]);
}

// The log of a lit test that must fail in its last RUN line.
static const char *run_failing_lit_test(const char *file) {
    run(1, "/usr/lib/llvm-22/bin/lit -v %s >log", file);
    run(0,
        "last=$(sed '/END\\./q' %s | grep -n RUN: | tail -n 1 | cut -d: -f1); "
        "grep -q \"RUN: at line $last\\b\" log || { cat log; false; }",
        file);
    return run(0, "cat log");
}

Test(export, a_lit_test_fails_in_its_last_line_on_the_build_at_fault) {
    static const char *const cases[][3] = {
        {"awkward.ll --target llc@22", "t.ll", "Expected int scalar or vector"},
        {"\"$CASES\"/add-i1.ll --target llvm-to-spirv@15", "t.ll", "Assertion"},
        {"\"$CASES\"/iadd-on-bool.spvasm --target spirv-to-llvm@15", "t.spvasm",
         "not llvm-spirv -r"},
        {"\"$CASES\"/short-word-count.spvasm --target spirv-to-llvm@15", "t.spvasm", "bad_alloc"},
        {FILES "/dropped-level.spvasm --target spirv-to-llvm@15", "t.spvasm", "not FileCheck"},
        {"\"$CASES\"/invoke-missing-callee.mlir --target mlir-to-llvm@22", "t.mlir", "status: -11"},
        {ENTRIES "/spirv-to-mlir/*-abf2a76738bf.spv* --target spirv-to-mlir@22", "t.spvasm", "Lod"},
    };
    require_subject("llc@22");
    link_programs();
    run(0, "cp " FILES "/lit.cfg .; { cat \"$CASES\"/mul-i1.ll; echo '; XFAIL: *'; } >awkward.ll");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run(0, "spvhound export %s >%s", cases[i][0], cases[i][1]);
        expect_text(run_failing_lit_test(cases[i][1]), cases[i][2]);
    }
    // Any other output passes.
    run(0, "spvhound export %s | sed 's/OpTypeInt 32 0$/& 1/;T;/MISCOMPILED/!s/ 1$//' >t.spvasm",
        cases[4][0]);
    run(0, "/usr/lib/llvm-22/bin/lit -v t.spvasm");
}

Test(export, a_shader_has_its_options_in_its_name_and_commands_that_show_the_fault) {
    link_programs();
    run(0, "spvhound export \"$CASES\"/cross-empty-block.spvasm --target cross --passes "
           "'--vulkan-semantics --emit-line-directives' >shader");
    expect_text(run(0, "head -n 1 shader"), ".asm.nocompat.vk.line.noeliminate.comp\n");
    run(1, "grep 'does not show' shader");
    expect_text(run(2, "cp shader $(sed -n '1s|.*/||p' shader); PATH=$PWD/bin:$PATH; "
                       "sed -n '/^; These commands/,/^$/s/^; \\([a-z]\\)/\\1/p' shader | sh -e"),
                "unexpected RIGHT_BRACE");
    const char *text = run(
        0,
        "spvhound export \"$CASES\"/cross-fma.spvasm --target cross --passes '--es --version 310'");
    expect_text(text, ".asm.es.noeliminate.comp\n");
    expect_text(text, "right 14 (0x41600000), wrong 30");
    expect_text(run(0, "spvhound export " ENTRIES "/cross/*-a84befd89575.spv* --target cross"),
                "Under this name test_shaders.py does not show the fault");
}

Test(export, a_finding_goes_by_its_prefix_and_loses_its_settings) {
    require_subject("opt@2026.4");
    run(0, "mkdir none; spvhound fuzz opt@2026.4 --seeds " ENTRIES "/opt/*-ded30e53d1a6.spv* "
           "--no-default-seeds --runs 0 -j1 --reduce-time 0 --known none");
    expect_text(run(0, "spvhound export ded3 | tee test.cpp"), "{\"--strip-debug\"}");
    run(1, "grep spvhound-settings test.cpp");
    expect_text(run(2, "spvhound export ded3 --passes=--ccp"), "a test would not fail");
    expect_text(run(2, "sed -i 's/\"target\": \"opt\"/\"target\": \"mesa\"/' "
                       "spvhound-out/findings/*/finding.json; spvhound export ded3"),
                "mesa has no style of tests");
}

Test(export, a_suppressed_fault_says_so) {
    expect_text(run(2, "spvhound export '" SOURCE_DIR "/tests/harness/suppressions/"
                       "unhandled-bitcast/covered.spvasm' --target spirv-to-mlir"),
                "--no-suppress unhandled-bitcast exports it");
}

Test(export, a_difference_from_a_baseline_expects_what_the_baseline_does) {
    require_subject("val@2026.4");
    expect_text(run(0, "spvhound export \"$CASES\"/raw-chain-valid.spvasm --target val@2023.1 "
                       "--baseline 2026.4"),
                "EXPECT_EQ(SPV_SUCCESS, ValidateInstructions(");
}
