#include "base/memory.h"
#include "harness/options/vary.h"
#include "tests/harness/llvm_options/comparison.h"

#include <criterion/criterion.h>
#include <string.h>

Test(translator, writes_the_stock_tools_spirv_under_drawn_flags) {
    cr_expect_gt(expect_stock_equals_on_seeds("llvm-to-spirv@14", "llvm/kernel", 3, 3), 5);
    cr_expect_gt(expect_stock_equals_on_seeds("llvm-to-spirv@15", "llvm/kernel", 2, 3), 5);
}

Test(translator, writes_the_stock_tools_bitcode_under_drawn_flags) {
    cr_expect_gt(expect_stock_equals_on_seeds("spirv-to-llvm@14", "spirv/kernel", 4, 2), 5);
    cr_expect_gt(expect_stock_equals_on_seeds("spirv-to-llvm@15", "spirv/kernel", 3, 2), 5);
}

Test(translator, a_version_limit_asserts_in_15_and_is_an_error_in_23) {
    Buffer input = load_input("tests/harness/llvm_options/inputs/max-version.ll");
    Tool older = tool_open("llvm-to-spirv@15");
    Settings settings = settings_of(&older, "--spirv-max-version=1.1 --spirv-ext=+all");
    Fault fault = first_fault(expect_stock_equals(&older, buffer_bytes(&input), &settings));
    cr_expect(strstr(fault.title, "setSPIRVVersion"), "%s", fault.title);
    tool_close(&older);
    Tool newer = tool_open("llvm-to-spirv@23");
    const Outcome *outcome =
        run_with(&newer, buffer_bytes(&input), settings.flags)->observation.tool;
    cr_expect(strstr(outcome->message, "at most 1.1"), "%s", outcome->message);
    tool_close(&newer);
    buffer_free(&input);
}

static const char KERNEL[] = "target triple = \"spir64-unknown-unknown\"\n"
                             "@shared = linkonce_odr addrspace(1) global i32 0\n"
                             "declare float @llvm.fmuladd.f32(float, float, float)\n"
                             "define spir_kernel void @k(float %x) #0 {\n"
                             "  %slot = alloca float\n"
                             "  %y = call float @llvm.fmuladd.f32(float %x, float %x, float %x)\n"
                             "  store float %y, float* %slot\n"
                             "  ret void\n"
                             "}\n"
                             "attributes #0 = { \"own-attribute\" }\n";

static bool writes(Tool *tool, const char *flags, const char *text) {
    const Outcome *outcome = run_with(tool, bytes_of_text(KERNEL), flags)->observation.tool;
    cr_assert_eq(outcome->verdict, VERDICT_ACCEPTED, "%s: %s", flags, outcome->message);
    Buffer assembly = disassemble(outcome->output);
    bool found = strstr(buffer_text(&assembly), text);
    buffer_free(&assembly);
    return found;
}

Test(translator, an_input_has_every_extension_and_a_command_line_has_none) {
    static const char *const subjects[] = {"llvm-to-spirv@14", "llvm-to-spirv@15",
                                           "llvm-to-spirv@23"};
    static const char extension[] = "SPV_KHR_linkonce_odr";
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        Tool tool = tool_open(subjects[i]);
        cr_expect(writes(&tool, "", extension));
        cr_expect(writes(&tool, "--spirv-fp-contract=off", extension));
        cr_expect(writes(&tool, "--spirv-ext=+SPV_KHR_linkonce_odr", extension));
        cr_expect_not(writes(&tool, "--spirv-ext=+all,-SPV_KHR_linkonce_odr", extension));
        Settings plain = settings_of_command("llvm-spirv a.bc -o a.spv", "llvm-to-spirv");
        cr_expect_not(writes(&tool, plain.flags, extension));
        const Outcome *unknown =
            run_with(&tool, bytes_of_text(KERNEL), "--spirv-ext=+SPV_none")->observation.tool;
        cr_expect_str_eq(unknown->message, "this build lacks the extension SPV_none");
        tool_close(&tool);
    }
}

// It has no stock program to compare with, so each of these shows that a field is in its place.
Test(translator, the_options_of_release_23_take_effect_in_the_writer) {
    static const char *const effects[][2] = {
        {"--spirv-fp-contract=off", "ContractionOff"},
        {"--spirv-preserve-auxdata", "own-attribute"},
        {"--spirv-ext-inst=none", "OpFMul"},
        {"--spirv-replace-fmuladd-with-ocl-mad=false", "OpFMul"},
    };
    Tool tool = tool_open("llvm-to-spirv@23");
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        Path flags = path_format("--no-spirv-ext %s", effects[i][0]);
        cr_expect_not(writes(&tool, "--no-spirv-ext", effects[i][1]), "%s", effects[i][1]);
        cr_expect(writes(&tool, flags.text, effects[i][1]), "%s", flags.text);
    }
    cr_expect(writes(&tool, "--spirv-ext-inst=OpenCL.std", " mad "));
    cr_expect(writes(&tool, "--no-spirv-ext", "OpStore"));
    cr_expect_not(writes(&tool, "--no-spirv-ext --spirv-mem2reg", "OpStore"));
    tool_close(&tool);
}

static Buffer kernel_module(void) {
    return assemble("; Version: 1.1\n"
                    "OpCapability Addresses\n"
                    "OpCapability Kernel\n"
                    "OpCapability Int64\n"
                    "OpCapability Linkage\n"
                    "OpMemoryModel Physical64 OpenCL\n"
                    "OpEntryPoint Kernel %k \"k\" %id\n"
                    "OpDecorate %id BuiltIn GlobalLinearId\n"
                    "OpDecorate %id LinkageAttributes \"__spirv_BuiltInGlobalLinearId\" Import\n"
                    "OpDecorate %step SpecId 3\n"
                    "%void = OpTypeVoid\n"
                    "%ulong = OpTypeInt 64 0\n"
                    "%step = OpSpecConstant %ulong 1\n"
                    "%input = OpTypePointer Input %ulong\n"
                    "%global = OpTypePointer CrossWorkgroup %ulong\n"
                    "%signature = OpTypeFunction %void %global\n"
                    "%id = OpVariable %input Input\n"
                    "%k = OpFunction %void None %signature\n"
                    "%out = OpFunctionParameter %global\n"
                    "%entry = OpLabel\n"
                    "%index = OpLoad %ulong %id\n"
                    "%sum = OpIAdd %ulong %index %step\n"
                    "OpStore %out %sum\n"
                    "OpReturn\n"
                    "OpFunctionEnd\n");
}

Test(translator, the_options_of_release_23_take_effect_in_the_reader) {
    static const char *const flags[] = {
        "--spirv-target-env=CL2.0",      "--spirv-gen-kernel-arg-name-md",
        "--spec-const=3:i64:9",          "--spirv-addrspace-map=1:7",
        "--spirv-builtin-format=global", "--spirv-function-program-addrspace=4",
    };
    Tool tool = tool_open("spirv-to-llvm@23");
    Buffer module = kernel_module(), plain = {0};
    Bytes input = buffer_bytes(&module);
    buffer_assign(&plain,
                  run_with(&tool, input, "--spirv-target-env=SPV-IR")->observation.tool->output);
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        Path both = path_format("--spirv-target-env=SPV-IR %s", flags[i]);
        const Outcome *outcome = run_with(&tool, input, both.text)->observation.tool;
        cr_expect_eq(outcome->verdict, VERDICT_ACCEPTED, "%s: %s", flags[i], outcome->message);
        cr_expect_not(bytes_equal(outcome->output, buffer_bytes(&plain)), "%s", flags[i]);
    }
    buffer_free(&module);
    buffer_free(&plain);
    tool_close(&tool);
}

Test(translator, flags_that_the_stock_tool_refuses_are_no_finding) {
    static const char *const flags[] = {"--spec-const=4:i64:9", "--spec-const=3:i32:9",
                                        "--spirv-max-version=1.6"};
    Tool tool = tool_open("spirv-to-llvm@15");
    Buffer module = kernel_module();
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        Settings settings = settings_of(&tool, flags[i]);
        const RunResult *result = expect_stock_equals(&tool, buffer_bytes(&module), &settings);
        cr_expect_neq(result->observation.tool->verdict, VERDICT_ACCEPTED, "%s", flags[i]);
        cr_expect_eq(result->faults.count, 0, "%s", flags[i]);
    }
    Settings suitable = settings_of(&tool, "--spec-const '3:i64:9 3:f64:2.5'");
    expect_stock_equals(&tool, buffer_bytes(&module), &suitable);
    buffer_free(&module);
    tool_close(&tool);
}

Test(translator, a_global_option_does_not_outlast_its_run) {
    Tool tool = tool_open("llvm-to-spirv@14");
    Bytes input = bytes_of_text("target triple = \"spir64-unknown-unknown\"\ndeclare void @f(ptr)");
    Settings opaque = settings_of(&tool, "-opaque-pointers"), plain = {0};
    cr_expect_neq(
        observer_run_with(tool.observer, input, &opaque, RUN_QUICK)->observation.tool->verdict,
        VERDICT_GATED);
    cr_expect_eq(
        observer_run_with(tool.observer, input, &plain, RUN_QUICK)->observation.tool->verdict,
        VERDICT_GATED);
    tool_close(&tool);
}

// The library knows an extension by its place in a list, and release 15 inserted two.
Test(translator, an_extension_flag_reaches_the_extension_that_it_names) {
    static const char *const cases[][2] = {
        {"spirv-to-llvm@14", "SPV_EXT_shader_atomic_float_add"},
        {"spirv-to-llvm@14", "SPV_INTEL_global_variable_decorations"},
        {"spirv-to-llvm@15", "SPV_KHR_subgroup_rotate"},
        {"spirv-to-llvm@15", "SPV_INTEL_complex_float_mul_div"},
        {"spirv-to-llvm@23", "SPV_EXT_shader_atomic_float16_add"},
        {"spirv-to-llvm@23", "SPV_EXT_long_vector"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Tool tool = tool_open(cases[i][0]);
        Buffer module =
            assemble(path_format("; Version: 1.0\nOpCapability Addresses\nOpCapability "
                                 "Kernel\nOpCapability Linkage\n"
                                 "OpExtension \"%s\"\nOpMemoryModel Physical64 OpenCL\n",
                                 cases[i][1])
                         .text);
        for (int allows = 0; allows <= 1; allows++) {
            Path flags =
                path_format(allows ? "--spirv-ext=-all,+%s" : "--spirv-ext=-%s", cases[i][1]);
            const RunResult *result = run_with(&tool, buffer_bytes(&module), flags.text);
            cr_expect_eq(result->observation.tool->verdict,
                         allows ? VERDICT_ACCEPTED : VERDICT_REJECTED, "%s: %s", cases[i][0],
                         flags.text);
            cr_expect_eq(result->faults.count, 0, "%s: %s", cases[i][0], flags.text);
        }
        buffer_free(&module);
        tool_close(&tool);
    }
}

static unsigned draws_of_option(const char *input, const char *option) {
    Subject subject = require_subject("spirv-to-llvm@23");
    Random random = {1};
    unsigned count = 0;
    for (int round = 0; round < 200; round++) {
        Settings settings = {0};
        options_vary(&subject, bytes_of_text(input), &random, &settings);
        count += strstr(settings.flags, option) != NULL;
    }
    return count;
}

Test(translator, draws_an_option_more_often_if_the_input_gives_it_an_occasion) {
    cr_expect_gt(draws_of_option("SPV_INTEL_function_variants", "--fnvar-spec-enable"), 70);
    cr_expect_lt(draws_of_option("SPV_KHR_expect_assume", "--fnvar-spec-enable"), 30);
}
