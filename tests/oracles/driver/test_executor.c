// Lavapipe as a reference tool, on modules whose results are known.
#include "spirv/interpreter/comparison.h"
#include "tests/oracles/driver/fixture.h"

#define COPY "%x = OpLoad %uint %in OpStore %out %x"

static Observer *observer;
static const Observation *observation;
static Invocation prediction, result;

static void start(void) {
    Subject subject = require_subject("mesa");
    observer = open_observer(&subject);
    observation = idle_observation(observer);
}

static void finish(void) {
    invocation_free(&prediction);
    observer_close(observer);
}

TestSuite(executor, .init = start, .fini = finish);

static void predict(Buffer module, Words input) {
    Interpreter *interpreter = interpreter_create();
    interpreter_load(interpreter, buffer_bytes(&module));
    cr_assert(driver_predict(interpreter, interpreter_entry(interpreter, 0), input, &prediction));
    interpreter_free(interpreter);
}

// Frees the module. Returns "" if there is a result.
static const char *execute(Buffer module, Words input) {
    const char *obstacle =
        driver_run(observation, buffer_bytes(&module), input, &prediction, &result);
    buffer_free(&module);
    return obstacle ? obstacle : "";
}

Test(executor, the_result_is_the_driver_s_and_not_the_prediction) {
    Buffer copy = compute_shader("", "", COPY);
    predict(copy, WORDS(7));
    buffer_free(&copy);
    cr_assert_str_eq(execute(compute_shader("", "",
                                            "%x = OpLoad %uint %in %y = OpIMul %uint %x %x\n"
                                            "OpStore %out %y OpStore %in %zero"),
                             WORDS(7)),
                     "");
    Comparison comparison = invocation_compare(&prediction, &result);
    cr_assert_eq(comparison.difference_count, 2);
    cr_expect_eq(comparison.differences[0].wrong.bits, 49);
    cr_expect_eq(comparison.differences[1].port.index, 0, "a write that nobody predicted counts");
    cr_expect_eq(comparison.differences[1].right.bits, 7);
}

Test(executor, a_vertex_shader_runs_as_a_compute_shader) {
    Buffer module = assemble(
        "; Version: 1.4\nOpCapability Shader OpCapability Float64 OpMemoryModel Logical GLSL450\n"
        "OpEntryPoint Vertex %main \"main\" %pair %vertex %wide\n"
        "OpDecorate %pair Location 1 OpDecorate %wide Location 2\n"
        "OpDecorate %block Block OpMemberDecorate %block 0 BuiltIn Position\n"
        "OpMemberDecorate %block 1 BuiltIn PointSize\n"
        "%void = OpTypeVoid %procedure = OpTypeFunction %void %uint = OpTypeInt 32 0\n"
        "%float = OpTypeFloat 32 %double = OpTypeFloat 64 %float2 = OpTypeVector %float 2\n"
        "%float4 = OpTypeVector %float 4 %block = OpTypeStruct %float4 %float\n"
        "%in_float2 = OpTypePointer Input %float2 %out_block = OpTypePointer Output %block\n"
        "%out_float = OpTypePointer Output %float %out_double = OpTypePointer Output %double\n"
        "%one = OpConstant %uint 1 %pair = OpVariable %in_float2 Input\n"
        "%vertex = OpVariable %out_block Output %wide = OpVariable %out_double Output\n"
        "%main = OpFunction %void None %procedure %entry = OpLabel %both = OpLoad %float2 %pair\n"
        "%x = OpCompositeExtract %float %both 0 %y = OpCompositeExtract %float %both 1\n"
        "%product = OpFMul %float %x %y %size = OpAccessChain %out_float %vertex %one\n"
        "OpStore %size %product %long_y = OpFConvert %double %y OpStore %wide %long_y\n"
        "OpReturn OpFunctionEnd\n");
    Words input = WORDS(0, 0, 0, 0, 3, 5); // location 1 starts at the fifth word
    predict(module, input);
    cr_assert_str_eq(execute(module, input), "");
    cr_assert_eq(result.write_count, 2);
    for (const PortWrite *write = result.writes; write < result.writes + 2; write++) {
        cr_expect_eq(write->value.certainty, VALUE_EXACT);
        cr_expect_eq(number_real(write->value), write->port.kind == PORT_BUILTIN ? 15 : 5);
    }
}

Test(executor, a_shader_that_never_ends_has_no_result_and_the_next_one_runs) {
    require_subject("mesa@26.2"); // Debian's leaves a loop after 65,535 rounds
    const char *obstacle =
        execute(compute_shader("", "",
                               "OpBranch %head %head = OpLabel %x = OpLoad %uint %in Volatile\n"
                               "%y = OpIMul %uint %x %x OpStore %in %y Volatile\n"
                               "%ends = OpIEqual %bool %y %zero OpLoopMerge %exit %head None\n"
                               "OpBranchConditional %ends %exit %head %exit = OpLabel"),
                WORDS(1));
    cr_expect_str_eq(obstacle, "lavapipe itself fails while running the shader (timeout)");
    cr_assert_str_eq(execute(compute_shader("", "", COPY), WORDS(9)), "");
    cr_assert_eq(result.write_count, 1);
    cr_expect_eq(result.writes[0].value.bits, 9);
}

Test(executor, a_module_that_vulkan_forbids_is_not_run) {
    cr_expect_str_eq(execute(compute_shader("OpCapability Linkage", "", COPY), WORDS(1)),
                     "Vulkan does not allow the module");
}

Test(without_executor, a_target_opens_and_says_that_lavapipe_is_missing) {
    Subject subject = require_subject("opt");
    Target absent = target_mesa, target = *subject.target;
    absent.libraries[0] = "libvulkan_absent.so";
    target.helpers[1] = (HelperTool)LAVAPIPE_IF_INSTALLED;
    target.helpers[1].target = &absent;
    target.helpers[2] = (HelperTool){0};
    subject.target = &target;
    observer = open_observer(&subject);
    observation = idle_observation(observer);
    cr_expect_str_eq(execute(compute_shader("", "", COPY), WORDS(1)), "lavapipe is not installed");
    observer_close(observer);
}
