// The LLVM IR and MLIR targets on inputs with known results, checked against the stock tools.
#include "base/memory.h"
#include "base/process.h"
#include "harness/input/binary_ir.h"
#include "harness/input/input.h"
#include "tests/support/ir_fixture.h"

#include <criterion/criterion.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Verdict verdict;
    Fault fault; // of the kind "none" if there is none
    bool is_output_invalid;
} Result;

static Result judge_input(const char *subject, Bytes input) {
    IrFixture fixture = ir_fixture_open(subject);
    const RunResult *run_result = observer_run(fixture.observer, input, RUN_FULL);
    Result result = {run_result->observation.tool->verdict, first_fault(run_result),
                     run_result->faults.count || run_result->suppressed.count};
    expect_stock_agrees(&fixture, run_result, input);
    ir_fixture_close(&fixture);
    return result;
}

__attribute__((format(printf, 2, 3))) static Result judge_text(const char *subject,
                                                               const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    cr_assert_geq(vasprintf(&text, format, arguments), 0);
    va_end(arguments);
    Result result = judge_input(subject, bytes_of_text(text));
    free(text);
    return result;
}

static Result judge_case(const char *subject, const char *name) {
    Buffer input = load_case(name);
    Result result = judge_input(subject, buffer_bytes(&input));
    buffer_free(&input);
    return result;
}

static void expect_fault(const Result *result, const char *kind, const char *text) {
    cr_expect_str_eq(result->fault.kind, kind);
    cr_expect(strstr(result->fault.detail, text), "%s", result->fault.detail);
}

static void expect_refusal(const char *subject, const char *text, Verdict verdict) {
    Result result = judge_input(subject, bytes_of_text(text));
    cr_expect_str_eq(verdict_name(result.verdict), verdict_name(verdict), "%s: %s", subject, text);
    cr_expect_str_eq(result.fault.kind, "none");
}

static const char INVALID_BINARY[] = "Invalid type for Binary instruction";

Test(cases, arithmetic_on_i1_asserts_in_the_translator) {
    Result older = judge_case("llvm-to-spirv@14", "add-i1.ll");
    Result newer = judge_case("llvm-to-spirv@15", "add-i1.ll");
    expect_fault(&older, "assertion", INVALID_BINARY);
    cr_expect_str_eq(older.fault.id, newer.fault.id);
}

Test(cases, an_overload_of_dot_asserts_in_the_translator) {
    Result result = judge_case("llvm-to-spirv@14", "dot-overload.ll");
    expect_fault(&result, "assertion", INVALID_BINARY);
}

Test(cases, bitcode_gives_the_same_finding_as_text) {
    Subject subject = require_subject("llvm-to-spirv@14");
    Path folder;
    Error error;
    cr_assert(folder_make_temporary(&folder, &error), "%s", error.text);
    Path path = path_join(folder.text, "add-i1.bc");
    TextList command = {0};
    cr_assert(command_start(&command, &subject.build, "llvm-as", ""));
    command_add_files(&command, SOURCE_DIR "/corpus/regression/cases/add-i1.ll", path.text);
    ProcessResult assembled = process_run(&command, &(ProcessLimits){.cpu_seconds = 10});
    cr_assert_eq(assembled.exit_code, 0, "%s", buffer_text(&assembled.output));
    Buffer bitcode = load_input(path.text);
    folder_remove(folder.text);

    cr_assert(is_llvm_bitcode(buffer_bytes(&bitcode)));
    Result result = judge_input("llvm-to-spirv@14", buffer_bytes(&bitcode));
    expect_fault(&result, "assertion", INVALID_BINARY);
    buffer_free(&bitcode);
    buffer_free(&assembled.output);
    text_list_free(&command);
}

Test(cases, llc_multiplies_booleans) {
    Result result = judge_case("llc@22", "mul-i1.ll");
    expect_fault(&result, "invalid-output", "IMul");
}

Test(cases, llc_emits_the_same_module_whatever_its_process_ran_before) {
    IrFixture used = ir_fixture_open("llc@22"), fresh = ir_fixture_open("llc@22");
    TextList seeds = shipped_seeds("llvm/kernel");
    cr_assert_gt(seeds.count, 5);
    for (size_t i = 0; i < 2 * seeds.count; i++) {
        Buffer input = load_input(seeds.items[i % seeds.count]);
        const Outcome *later =
            observer_run(used.observer, buffer_bytes(&input), RUN_QUICK)->observation.tool;
        const Outcome *first =
            observer_run(fresh.observer, buffer_bytes(&input), RUN_FULL)->observation.tool;
        cr_expect(later->verdict == VERDICT_TIMEOUT || bytes_equal(later->output, first->output),
                  "%s", seeds.items[i % seeds.count]);
        buffer_free(&input);
    }
    text_list_free(&seeds);
    ir_fixture_close(&used);
    ir_fixture_close(&fresh);
}

// Takes a function's name, and the type of its result and both parameters.
#define BINARY_CALL                                                                                \
    "declare spir_func %2$s @%1$s(%2$s, %2$s)\n"                                                   \
    "define spir_func %2$s @f(%2$s %%x) {\n"                                                       \
    "  %%y = call spir_func %2$s @%1$s(%2$s %%x, %2$s %%x)\n"                                      \
    "  ret %2$s %%y\n"                                                                             \
    "}\n"

Test(cases, invalid_output_from_a_builtin_of_the_wrong_type_is_no_finding) {
    static const char *const calls[][2] = {
        {"_Z6rotateff", "float"}, {"_Z5atan2ii", "i32"}, {"_Z5crossDv2_fS_", "<2 x float>"}};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        Result result = judge_text("llc@22", BINARY_CALL, calls[i][0], calls[i][1]);
        cr_expect(result.is_output_invalid, "%s", calls[i][0]);
        cr_expect_str_eq(result.fault.kind, "none");
    }
}

Test(cases, a_crash_on_a_builtin_of_the_wrong_type_ranks_like_one_on_invalid_input) {
    Result result =
        judge_input("llc@22", bytes_of_text("declare spir_func i32 @_Z10atomic_andj(i32)\n"
                                            "define spir_kernel void @k() {\n"
                                            "  call spir_func i32 @_Z10atomic_andj(i32 0)\n"
                                            "  ret void\n"
                                            "}\n"));
    expect_fault(&result, "signal", "only shares its name with a builtin");
    cr_expect_eq(result.fault.rank, 3);
    cr_expect_eq(judge_case("llvm-to-spirv@14", "add-i1.ll").fault.rank, 1);
}

#define FUNCTION_WITH_BODY                                                                         \
    "declare spir_func void @g(i32)\n"                                                             \
    "define spir_func void @f(i1 %%bit, ptr %%out, ptr addrspace(2) %%fixed) {\n"                  \
    "%s\nret void\n}\n"

Test(cases, booleans_where_integers_are_due_are_one_finding) {
    Result product = judge_case("llc@22", "mul-i1.ll");
    Result index = judge_text("llc@22", FUNCTION_WITH_BODY,
                              "%x = insertelement <2 x i32> zeroinitializer, i32 1, i1 %bit\n"
                              "store <2 x i32> %x, ptr %out");
    Result other =
        judge_text("llc@22", FUNCTION_WITH_BODY, "store <5 x i32> zeroinitializer, ptr %out");
    expect_fault(&index, "invalid-output", "Index");
    expect_fault(&other, "invalid-output", "components");
    cr_expect_str_eq(index.fault.id, product.fault.id);
    cr_expect_str_neq(other.fault.id, product.fault.id);
}

Test(cases, real_overloads_raise_no_doubt) {
    IrFixture fixture = ir_fixture_open("llvm-to-spirv@14");
    Bytes input =
        bytes_of_text("target triple = \"spir64-unknown-unknown\"\n"
                      "declare <2 x float> @_Z7shuffleDv4_fDv2_j(<4 x float>, <2 x i32>)\n"
                      "declare <2 x i64> @_Z5isnanDv2_d(<2 x double>)\n"
                      "declare <4 x i8> @_Z6vload4mPKc(i64, i8*)\n"
                      "declare <3 x half> @_Z4stepDhDv3_Dh(half, <3 x half>)\n");
    const Outcome *tool = observer_run(fixture.observer, input, RUN_FULL)->observation.tool;
    cr_expect_eq(tool->verdict, VERDICT_ACCEPTED);
    cr_expect_str_empty(tool->doubt);
    ir_fixture_close(&fixture);
}

Test(cases, ir_that_asks_for_what_spirv_forbids_is_no_finding) {
    static const char *const bodies[] = {"call spir_func void @g()", "call spir_func void null()",
                                         "store i32 0, ptr addrspace(2) %fixed"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        Result result = judge_text("llc@22", FUNCTION_WITH_BODY, bodies[i]);
        cr_expect(result.is_output_invalid, "%s", bodies[i]);
        cr_expect_str_eq(result.fault.kind, "none");
    }
}

Test(cases, an_index_that_a_pass_of_mlir_shows_to_be_out_of_range_has_the_lowest_rank) {
    Result result =
        judge_input("mlir-to-llvm@22",
                    bytes_of_text("// spvhound-settings: --convert-vector-to-spirv\n"
                                  "func.func @f(%lanes: vector<4xi32>) -> i32 {\n"
                                  "  %past = arith.constant 63 : index\n"
                                  "  %0 = vector.extract %lanes[%past] : i32 from vector<4xi32>\n"
                                  "  return %0 : i32\n}\n"));
    expect_fault(&result, "invalid-output", "out of bounds");
    cr_expect_eq(result.fault.rank, RANK_LOWEST);
}

Test(cases, an_invoke_of_a_missing_callee_crashes_and_a_call_does_not) {
    Result invoke = judge_case("mlir-to-llvm@22", "invoke-missing-callee.mlir");
    expect_fault(&invoke, "signal", "SIGSEGV at address 0x10");
    Result call = judge_case("mlir-to-llvm@22", "call-missing-callee.mlir");
    cr_expect_eq(call.verdict, VERDICT_GATED);
    cr_expect_str_eq(call.fault.kind, "none");
}

Test(cases, mlir_emits_ir_that_fails_its_verifier) {
    Result result =
        judge_input("mlir-to-llvm@22", bytes_of_text("llvm.func @f(%x: i8) {\n"
                                                     "  llvm.intr.bswap(%x) : (i8) -> i8\n"
                                                     "  llvm.return\n"
                                                     "}\n"));
    expect_fault(&result, "invalid-output", "bswap");
}

#define LOWERED_OPERATION                                                                          \
    "// spvhound-settings: --convert-spirv-to-llvm\n"                                              \
    "spirv.module Logical GLSL450 {\n"                                                             \
    "  spirv.func @f() \"None\" {\n"                                                               \
    "    %%x = spirv.Undef : ui16\n"                                                               \
    "    %s : ui16\n"                                                                              \
    "    spirv.Return\n"                                                                           \
    "  }\n"                                                                                        \
    "}\n"

Test(cases, types_that_lowering_leaves_unconverted_are_one_finding) {
    Result group =
        judge_text("mlir-to-llvm@22", LOWERED_OPERATION, "spirv.GroupSMin <Workgroup> <Reduce> %x");
    expect_fault(&group, "invalid-output", "convert-spirv-to-llvm");
    Result comparison = judge_text("mlir-to-llvm@22", LOWERED_OPERATION,
                                   "%y = spirv.Constant 0 : ui16\nspirv.UGreaterThan %x, %y");
    cr_expect_str_eq(comparison.fault.id, group.fault.id);
}

Test(refusals, invalid_ir_never_reaches_the_tool) {
    static const char *const subjects[] = {"llvm-to-spirv@14", "llc@22"};
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        expect_refusal(subjects[i], "define nonsense", VERDICT_GATED);
        expect_refusal(subjects[i], "define i1 @f() {\n%x = add i1 %x, true\nret i1 %x\n}",
                       VERDICT_GATED);
    }
}

Test(refusals, a_declared_lack_of_support_is_no_finding) {
    expect_refusal("llvm-to-spirv@14", "@g = global i7 1\n@f = global <5 x float> zeroinitializer",
                   VERDICT_REJECTED);
    expect_refusal("llc@22", "define void @f(ptr %g) {\ncall void asm \"\", \"\"()\nret void\n}",
                   VERDICT_UNSUPPORTED);
    expect_refusal("mlir-to-llvm@22",
                   "llvm.func @f() {\n"
                   "  llvm.call_intrinsic \"llvm.none\"() : () -> ()\n"
                   "  llvm.return\n"
                   "}\n",
                   VERDICT_UNSUPPORTED);
}

Test(spirv_to_mlir, a_named_struct_comes_back_as_valid_spirv) {
    Buffer module = assemble("; Version: 1.0\n"
                             "OpCapability Shader\n"
                             "OpCapability Linkage\n"
                             "OpMemoryModel Logical GLSL450\n"
                             "OpName %struct \"Named\"\n"
                             "OpMemberDecorate %struct 0 BuiltIn PointSize\n"
                             "OpDecorate %struct Block\n"
                             "%float = OpTypeFloat 32\n"
                             "%struct = OpTypeStruct %float\n"
                             "%pointer = OpTypePointer Output %struct\n"
                             "%variable = OpVariable %pointer Output\n");
    IrFixture fixture = ir_fixture_open("spirv-to-mlir@22");
    const RunResult *result = observer_run(fixture.observer, buffer_bytes(&module), RUN_FULL);
    cr_expect(result->observation.tool->output.size && !result->faults.count &&
                  !result->suppressed.count,
              "%s", result->observation.tool->message);
    expect_stock_agrees(&fixture, result, buffer_bytes(&module));
    ir_fixture_close(&fixture);
    buffer_free(&module);
}

static Result judge_use_of_coroutine_end(const char *use) {
    return judge_text("mlir-to-llvm@22",
                      "llvm.func @f(%%frame: !llvm.ptr) -> i1 {\n"
                      "%%no = llvm.mlir.constant(false) : i1\n"
                      "%%none = llvm.mlir.none : !llvm.token\n"
                      "%%end = llvm.intr.coro.end %%frame, %%no, %%none\n"
                      "    : (!llvm.ptr, i1, !llvm.token) -> i1\n%s\n}\n",
                      use);
}

Test(cases, the_uses_of_a_result_that_an_intrinsic_lacks_are_one_finding) {
    Result branch = judge_use_of_coroutine_end(
        "llvm.cond_br %end, ^a, ^b\n^a:\nllvm.return %no : i1\n^b:\nllvm.unreachable");
    Result call = judge_use_of_coroutine_end("llvm.call %frame(%end) : !llvm.ptr, (i1) -> ()\n"
                                             "llvm.return %no : i1");
    cr_expect_str_eq(branch.fault.kind, "invalid-output");
    cr_expect_str_eq(branch.fault.id, call.fault.id);
}
