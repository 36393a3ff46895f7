// Control flow, memory and ports.
#include "spirv/interpreter/inputs.h"
#include "tests/spirv/interpreter/snippets.h"

#include <criterion/criterion.h>

#define BRANCH_ON(condition)                                                                       \
    "OpSelectionMerge %end None; OpBranchConditional " condition " %end %end; %end = OpLabel"
#define ARRAY "%array = OpTypeArray %u32 [u32 2]; %parray = OpTypePointer Function %array"
#define OUT_OF_BOUNDS "undefined-behaviour: access out of bounds"
#define FRAGMENT(interface)                                                                        \
    "OpEntryPoint Fragment %main \"main\" " interface "; OpExecutionMode %main OriginUpperLeft"

Test(control, phis_read_before_any_is_written) {
    EXPECT_VALUES(
        ROW("OpBranch %head; %head = OpLabel;"
            "%a = OpPhi %u32 [u32 1] %entry %b %head; %b = OpPhi %u32 [u32 2] %entry %a %head;"
            "%again = OpPhi %bool [bool 1] %entry [bool 0] %head;"
            "OpLoopMerge %end %head None; OpBranchConditional %again %head %end;"
            "%end = OpLabel; %r = OpCompositeConstruct %v2u32 %a %b",
            "2 1"));
}

#define SWITCH(selector, cases)                                                                    \
    "OpSelectionMerge %end None; OpSwitch " selector " %end " cases " %hit;"                       \
    "%hit = OpLabel; OpBranch %end; %end = OpLabel; %r = OpPhi %bool [bool 0] %entry [bool 1] "    \
    "%hit"

Test(control, a_switch_compares_at_its_selectors_width) {
    EXPECT_VALUES(ROW(SWITCH("[i8 -2]", "-2"), "true"),
                  ROW(SWITCH("[u64 0x100000001]", "1"), "false"),
                  ROW(SWITCH("[u64 0x100000001]", "1 %end 0x100000001"), "true"));
}

Test(control, what_has_no_verdict) {
    EXPECT_VALUES(ROW(BRANCH_ON("[bool undef]"), "undefined-choice: branch"),
                  ROW("%a = OpFDiv %f32 [f32 1] [f32 3]; %c = OpIsNan %bool %a;" BRANCH_ON("%c"),
                      "inexact-choice: branch"),
                  ROW("OpUnreachable; %dead = OpLabel", "undefined-behaviour: unreachable code"),
                  KERNEL_ROW("OpBranch %loop; %loop = OpLabel; OpBranch %loop; %dead = OpLabel",
                             "step-limit"),
                  KERNEL_ROW("%r = OpExtInst %f32 %std nextafter %scalar %scalar", "unsupported"),
                  {"%r = OpFunctionCall %void %f", "unsupported: recursion", .is_kernel = true,
                   .globals = "%plain = OpTypeFunction %void",
                   .functions = "%f = OpFunction %void None %plain; %l = OpLabel;"
                                "%s = OpFunctionCall %void %f; OpReturn; OpFunctionEnd"});
}

#define INCREMENT(control)                                                                         \
    .globals = "%takes = OpTypeFunction %u32 %pu32 %pu32",                                         \
    .functions = "%f = OpFunction %u32 " control " %takes; %p = OpFunctionParameter %pu32;"        \
                 "%q = OpFunctionParameter %pu32; %l = OpLabel; %x = OpLoad %u32 %p;"              \
                 "%y = OpIAdd %u32 %x [u32 1]; OpStore %p %y; OpReturnValue %x; OpFunctionEnd"
#define CALL_TWICE(second)                                                                         \
    "%v = OpVariable %pu32 Function [u32 4]; %w = OpVariable %pu32 Function;"                      \
    "%a = OpFunctionCall %u32 %f %v " second "; %b = OpFunctionCall %u32 %f %v %w;"                \
    "%c = OpLoad %u32 %v; %r = OpCompositeConstruct %v3u32 %a %b %c"

Test(control, calls_pass_pointers_and_keep_their_promises) {
    EXPECT_VALUES(
        {CALL_TWICE("%w"), "4 5 6", INCREMENT("None")},
        {CALL_TWICE("%v"), "undefined-behaviour: a parameter aliases other memory",
         INCREMENT("None")},
        {CALL_TWICE("%v"), "4 5 6", INCREMENT("None"), .is_kernel = true},
        {CALL_TWICE("%w"), "4 4 4", INCREMENT("None"), .is_kernel = true,
         .annotations = "OpDecorate %p FuncParamAttr ByVal"},
        {CALL_TWICE("%w"), "undefined-behaviour: a side effect in a Pure or Const function",
         INCREMENT("Pure")},
        {"%r = OpFunctionCall %void %f",
         "undefined-behaviour: a side effect in a Pure or Const function", .entry = FRAGMENT(""),
         .functions =
             "%f = OpFunction %void Pure %signature; %l = OpLabel; OpKill; OpFunctionEnd"});
}

Test(memory, variables_start_undefined_and_bad_addresses_count_when_used) {
    EXPECT_VALUES({"%v = OpVariable %parray Function; %p = OpAccessChain %pu32 %v [u32 1];"
                   "OpStore %p [u32 9]; %r = OpLoad %array %v",
                   "undefined 9", .globals = ARRAY},
                  {"%v = OpVariable %parray Function; %p = OpAccessChain %pu32 %v [u32 2];"
                   "%r = OpCopyObject %u32 [u32 1]",
                   "1", .globals = ARRAY},
                  {"%v = OpVariable %parray Function; %i = OpSNegate %i32 [i32 1];"
                   "%p = OpAccessChain %pu32 %v %i; %r = OpLoad %u32 %p",
                   OUT_OF_BOUNDS, .globals = ARRAY},
                  {"%v = OpVariable %parray Function; %p = OpAccessChain %pu32 %v [u32 undef];"
                   "OpStore %p [u32 1]",
                   "undefined-choice: address", .globals = ARRAY},
                  {"%v = OpVariable %pu32 Function [u32 1]; %r = OpLoad %u32 %v", "inexact",
                   .annotations = "OpDecorate %v RelaxedPrecision"},
                  {"%v = OpFunctionCall %pu32 %f; %r = OpLoad %u32 %v",
                   "undefined-behaviour: access to a variable after its function returned",
                   .is_kernel = true, .globals = "%gives = OpTypeFunction %pu32",
                   .functions =
                       "%f = OpFunction %pu32 None %gives; %l = OpLabel;"
                       "%own = OpVariable %pu32 Function; OpReturnValue %own; OpFunctionEnd"});
}

static const Snippet BLOCK = {
    .annotations =
        "OpDecorate %block Block; OpDecorate %v DescriptorSet 0; OpDecorate %v Binding 0;"
        "OpMemberDecorate %block 0 Offset 8; OpMemberDecorate %block 0 RowMajor;"
        "OpMemberDecorate %block 0 MatrixStride 8; OpMemberDecorate %block 1 Offset 0;"
        "OpMemberDecorate %block 2 Offset 24; OpDecorate %tail ArrayStride 16",
    .globals =
        "%tail = OpTypeRuntimeArray %i32; %block = OpTypeStruct %m2f32 %u16 %tail;"
        "%pblock = OpTypePointer StorageBuffer %block; %v = OpVariable %pblock StorageBuffer;"
        "%pcolumn = OpTypePointer StorageBuffer %v2f32; %pint = OpTypePointer StorageBuffer %i32"};

static Snippet on_block(const char *body, const char *expected) {
    Snippet snippet = BLOCK;
    snippet.body = body;
    snippet.expected = expected;
    return snippet;
}

Test(memory, buffers_follow_their_layout) {
    EXPECT_VALUES(
        on_block("%p = OpAccessChain %pcolumn %v [u32 0] [u32 1]; %r = OpLoad %v2f32 %p", "5 7"),
        on_block("%r = OpArrayLength %u32 %v 2", "256"),
        on_block("%p = OpAccessChain %pint %v [u32 2] [u32 256]; %r = OpLoad %i32 %p",
                 OUT_OF_BOUNDS));
    EXPECT_WRITES(
        on_block("%p = OpAccessChain %pcolumn %v [u32 0] [u32 0]; OpStore %p [v2f32 1.5 undef]",
                 "set 0 binding 0 offset 8 = 1.5; set 0 binding 0 offset 16 = undefined"),
        on_block("%p = OpAccessChain %pint %v [u32 2] [u32 1];"
                 "%a = OpAtomicISub %i32 %p [u32 1] [u32 0] [i32 9];"
                 "%b = OpAtomicSMax %i32 %p [u32 1] [u32 0] [i32 -3]",
                 "set 0 binding 0 offset 40 = -3"));
}

Test(memory, a_driver_gets_the_bytes_that_a_run_reads) {
    Snippet snippet = on_block("", "");
    Buffer module = snippet_module(&snippet), bytes = {0};
    Interpreter *interpreter = interpreter_create();
    interpreter_load(interpreter, buffer_bytes(&module));
    cr_assert_eq(interpreter_resource_count(interpreter), 1);
    cr_expect(interpreter_resource(interpreter, 0)->is_storage_buffer);
    interpreter_initial_bytes(interpreter, 0, 0, WORDS(5, 2, 7), &bytes);
    cr_assert_eq(bytes.size, 24 + 16 * RUNTIME_ARRAY_LENGTH);
    const uint32_t expected[] = {5, 0, 0x40e00000, 0x40a00000, 0x40000000, 0x40e00000,
                                 5, 0, 0,          0,          2};
    cr_expect_arr_eq(bytes.data, expected, sizeof expected);
    interpreter_free(interpreter);
    buffer_free(&module);
    buffer_free(&bytes);
}

Test(memory, a_kernels_memory_is_bytes) {
    const char *bytes = "%bytes = OpTypePointer CrossWorkgroup %u8";
    EXPECT_VALUES(
        KERNEL_ROW("%r = OpExtInst %v2u32 %std vloadn [u64 1] %buffer 2", "7 5"),
        {"%b = OpBitcast %bytes %buffer; %p = OpPtrAccessChain %bytes %b [u32 1];"
         "OpStore %p [u8 1]; %r = OpLoad %u32 %buffer",
         "261", .globals = bytes, .is_kernel = true},
        {"%v = OpVariable %holder Function; %p = OpPtrAccessChain %global %buffer [u32 2];"
         "OpStore %v %p; %q = OpLoad %global %v; %r = OpLoad %u32 %q",
         "7", .globals = "%holder = OpTypePointer Function %global", .is_kernel = true},
        KERNEL_ROW("%v = OpVariable %pu64 Function; OpCopyMemorySized %v %buffer [u32 8];"
                   "%r = OpLoad %u64 %v",
                   "8589934597"),
        KERNEL_ROW("%r = OpConvertPtrToU %u64 %buffer", "inexact"),
        KERNEL_ROW("%p = OpPtrAccessChain %global %buffer [u32 0xffffffff]; %r = OpLoad %u32 %p",
                   OUT_OF_BOUNDS));
    EXPECT_WRITES({"%p = OpBitcast %ppadded %buffer; OpStore %p %value",
                   "parameter 0 offset 0 = 1; parameter 0 offset 8 = 2; parameter 0 offset 10 = 3; "
                   "parameter 0 offset 12 = 4; parameter 0 offset 16 = 5",
                   .globals = "%padded = OpTypeStruct %u8 %v3u16 %u8;"
                              "%ppadded = OpTypePointer CrossWorkgroup %padded;"
                              "%value = OpConstantComposite %padded [u8 1] [v3u16 2 3 4] [u8 5]",
                   .is_kernel = true});
}

#define READ_ONLY_MEMBER                                                                           \
    .annotations = "OpDecorate %block Block; OpMemberDecorate %block 0 Offset 0;"                  \
                   "OpMemberDecorate %block 0 NonWritable; OpDecorate %buffer DescriptorSet 0;"    \
                   "OpDecorate %buffer Binding 0",                                                 \
    .globals =                                                                                     \
        "%block = OpTypeStruct %u32; %pblock = OpTypePointer StorageBuffer %block;"                \
        "%buffer = OpVariable %pblock StorageBuffer; %local = OpTypePointer Function %block;"      \
        "%member = OpTypePointer StorageBuffer %u32"

Test(memory, a_member_is_read_only_in_its_buffer_alone) {
    EXPECT_VALUES(
        {"%p = OpAccessChain %member %buffer [u32 0]; OpStore %p [u32 1]",
         "undefined-behaviour: write to read-only memory", READ_ONLY_MEMBER},
        {"%v = OpVariable %local Function; OpCopyMemory %v %buffer; %r = OpLoad %block %v", "5",
         READ_ONLY_MEMBER});
}

#define STEP_FROM_FIRST_ROW(count)                                                                 \
    .body = "%v = OpVariable %prows Function %zeros; %p = OpAccessChain %pu32 %v [u32 0] [u32 0];" \
            "%q = OpPtrAccessChain %pu32 %p [u32 " count "]; %r = OpLoad %u32 %q",                 \
    .is_kernel = true,                                                                             \
    .globals =                                                                                     \
        ARRAY "; %rows = OpTypeArray %array [u32 2]; %prows = OpTypePointer Function %rows;"       \
              "%zeros = OpConstantNull %rows"

Test(memory, a_pointer_that_leaves_its_array_has_no_verdict) {
    EXPECT_VALUES({STEP_FROM_FIRST_ROW("1"), .expected = "0"},
                  {STEP_FROM_FIRST_ROW("2"), .expected = "inexact-choice: address"},
                  {STEP_FROM_FIRST_ROW("4"), .expected = OUT_OF_BOUNDS});
}

#define FLAGS                                                                                      \
    .is_kernel = true,                                                                             \
    .globals = "%record = OpTypeStruct %v4bool %u32;"                                              \
               "%precord = OpTypePointer Function %record; %zeros = OpConstantNull %record"

Test(memory, a_boolean_has_no_size_to_copy) {
    EXPECT_VALUES({"%a = OpVariable %precord Function %zeros; %b = OpVariable %precord Function;"
                   "OpCopyMemory %b %a; %c = OpLoad %record %b; %r = OpCompositeExtract %u32 %c 1",
                   "0", FLAGS},
                  {"%a = OpVariable %precord Function %zeros; OpCopyMemorySized %buffer %a [u32 1]",
                   "unsupported: the size of a Boolean", FLAGS},
                  {"%a = OpVariable %precord Function; %p = OpBitcast %pu32 %a;"
                   "OpCopyMemorySized %p %buffer [u32 1]",
                   "unsupported: the size of a Boolean", FLAGS});
}

Test(memory, a_copy_may_be_onto_itself_and_may_take_the_padding) {
    EXPECT_VALUES(
        KERNEL_ROW("OpCopyMemorySized %buffer %buffer [u32 8]; %r = OpLoad %u32 %buffer", "5"),
        KERNEL_ROW(
            "%p = OpPtrAccessChain %global %buffer [u32 1]; OpCopyMemorySized %p %buffer [u32 8]",
            "undefined-behaviour: a copy that overlaps its source"));
    EXPECT_WRITES(
        {"%p = OpBitcast %ppadded %buffer; OpCopyMemory %p %p",
         "parameter 0 offset 0 = 5; parameter 0 offset 1 = inexact; parameter 0 offset 2 = 0",
         .globals =
             "%padded = OpTypeStruct %u8 %u16; %ppadded = OpTypePointer CrossWorkgroup %padded",
         .is_kernel = true});
}

#define VARYINGS                                                                                   \
    .annotations = "OpDecorate %in Location 1; OpDecorate %in Component 1;"                        \
                   "OpDecorate %out Location 2",                                                   \
    .globals = "%pin = OpTypePointer Input %v2f32; %in = OpVariable %pin Input;"                   \
               "%pout = OpTypePointer Output %v2f32; %out = OpVariable %pout Output"
#define PASS_ON "%x = OpLoad %v2f32 %in; OpStore %out %x;"

Test(ports, stages_read_and_write_by_location) {
    EXPECT_WRITES({PASS_ON, "location 2 component 0 = 7; location 2 component 1 = 5", VARYINGS,
                   .entry = FRAGMENT("%in %out")},
                  {PASS_ON "OpKill; %dead = OpLabel", "discard = true", VARYINGS,
                   .entry = FRAGMENT("%in %out")},
                  {"OpDemoteToHelperInvocation;" PASS_ON, "discard = true", VARYINGS,
                   .entry = FRAGMENT("%in %out")},
                  {"%p = OpAccessChain %plane %out [u32 1] [u32 2]; OpStore %p [f64 3]",
                   "location 7 component 0 = 3", .entry = "OpEntryPoint Vertex %main \"main\" %out",
                   .annotations = "OpDecorate %out Location 4",
                   .globals =
                       "%wide = OpTypeArray %v3f64 [u32 2]; %pout = OpTypePointer Output %wide;"
                       "%plane = OpTypePointer Output %f64; %out = OpVariable %pout Output"});
}

Test(ports, each_emitted_vertex_has_its_outputs) {
    EXPECT_WRITES(
        {"%p = OpAccessChain %pone %in [u32 1]; %x = OpLoad %f32 %p; OpStore %out %x;"
         "OpEmitVertex; OpEmitVertex; OpEndPrimitive; OpStore %out %x",
         "effect 1 PointSize component 0 = 2; effect 1 on the primitive = OpEmitVertex; "
         "effect 2 on the primitive = OpEmitVertex; effect 3 on the primitive = OpEndPrimitive",
         .entry = "OpEntryPoint Geometry %main \"main\" %in %out; OpExecutionMode %main InputLines;"
                  "OpExecutionMode %main OutputPoints; OpExecutionMode %main OutputVertices 2",
         .annotations = "OpDecorate %in Location 1; OpDecorate %out BuiltIn PointSize",
         .globals = "%two = OpTypeArray %f32 [u32 2]; %pin = OpTypePointer Input %two;"
                    "%pone = OpTypePointer Input %f32; %in = OpVariable %pin Input;"
                    "%pout = OpTypePointer Output %f32; %out = OpVariable %pout Output"});
}

#define IMAGE(sampled)                                                                             \
    .annotations = "OpDecorate %v DescriptorSet 1; OpDecorate %v Binding 3",                       \
    .globals = "%image = OpTypeImage %u32 2D 0 0 0 " sampled " R32ui;"                             \
               "%pimage = OpTypePointer UniformConstant %image;"                                   \
               "%v = OpVariable %pimage UniformConstant"
#define FETCH_BOTH(first, second)                                                                  \
    "%i = OpLoad %image %v; %a = OpImageFetch %v4u32 %i " first ";"                                \
    "%b = OpImageFetch %v4u32 %i " second                                                          \
    "; %same = OpIEqual %v4bool %a %b; %r = OpAll %bool %same"
#define WRITE_TEXEL "%i = OpLoad %image %v; OpImageWrite %i [v2i32 1 2] [u32 9];"

Test(ports, images_are_opaque_functions_and_ordered_effects) {
    EXPECT_VALUES(
        {FETCH_BOTH("[v2i32 1 2]", "[v2i32 1 2] ConstOffset [v2i32 0 0]"), "true", IMAGE("1")},
        {FETCH_BOTH("[v2i32 1 2]", "[v2i32 2 1]"), "false", IMAGE("1")},
        {FETCH_BOTH("[v2i32 1 2]", "[v2i32 1 2]"), "inexact", IMAGE("1"), .is_portable = true},
        {WRITE_TEXEL "%r = OpImageRead %v2u32 %i [v2i32 1 2]", "inexact inexact", IMAGE("2")});
    EXPECT_WRITES({WRITE_TEXEL,
                   "effect 1 on the image at set 1 binding 3 = OpImageWrite; "
                   "effect 1 on the image at set 1 binding 3 operand 1 component 0 = 1; "
                   "effect 1 on the image at set 1 binding 3 operand 1 component 1 = 2; "
                   "effect 1 on the image at set 1 binding 3 operand 2 component 0 = 9",
                   IMAGE("2")});
}

#define COUNT_TEXEL                                                                                \
    "%p = OpImageTexelPointer %texel %v [v2i32 1 2] [u32 0];"                                      \
    "%r = OpAtomicIIncrement %u32 %p [u32 1] [u32 0]"

Test(ports, an_atomic_on_an_image_is_not_compared_through_glsl) {
    const char *texel = "%texel = OpTypePointer Image %u32";
    EXPECT_VALUES({COUNT_TEXEL, "inexact", IMAGE("2"), .functions = texel},
                  {COUNT_TEXEL, "unsupported: an atomic on an image", IMAGE("2"),
                   .functions = texel, .is_portable = true});
}

Test(ports, an_atomic_needs_a_defined_texel) {
    EXPECT_VALUES({"%p = OpImageTexelPointer %texel %v [v2i32 1 undef] [u32 0];"
                   "%r = OpAtomicIIncrement %u32 %p [u32 1] [u32 0]",
                   "undefined-choice: address", IMAGE("2"),
                   .functions = "%texel = OpTypePointer Image %u32"});
}

#define STAGE(capability, extension, model, interface)                                             \
    .capabilities = "OpCapability " capability "; OpExtension \"" extension "\"",                  \
    .entry = "OpEntryPoint " model " %main \"main\" " interface, .minor = 4
#define RAY_STAGE(model, storage)                                                                  \
    STAGE("RayTracingKHR", "SPV_KHR_ray_tracing", model, "%v"),                                    \
        .globals = "%pointer = OpTypePointer " storage " %u32; %v = OpVariable %pointer " storage
#define CALL_WITH_PAYLOAD "OpStore %v [u32 9]; OpExecuteCallableKHR [u32 3] %v; %r = OpLoad %u32 %v"

Test(ports, ray_shaders_hand_on_their_payloads) {
    EXPECT_WRITES({CALL_WITH_PAYLOAD,
                   "effect 1 on the ray = OpExecuteCallableKHR; "
                   "effect 1 on the ray operand 1 component 0 = 3; effect 1 on the ray operand 2 "
                   "component 0 = 9",
                   RAY_STAGE("RayGenerationKHR", "CallableDataKHR")},
                  {"OpStore %v [u32 9]; OpTerminateRayKHR; %dead = OpLabel",
                   "payload offset 0 = 9; effect 1 on the ray = OpTerminateRayKHR",
                   RAY_STAGE("AnyHitKHR", "IncomingRayPayloadKHR")});
    EXPECT_VALUES(
        {CALL_WITH_PAYLOAD, "2", RAY_STAGE("RayGenerationKHR", "CallableDataKHR")},
        {"%r = OpLoad %u32 %v", "undefined", RAY_STAGE("IntersectionKHR", "HitAttributeKHR")},
        {"", "unsupported: the execution model", RAY_STAGE("MissKHR", "IncomingRayPayloadKHR"),
         .is_portable = true});
}

Test(ports, a_mesh_has_outputs_for_each_vertex) {
    EXPECT_WRITES(
        {"OpSetMeshOutputsEXT [u32 2] [u32 1]; %p = OpAccessChain %pone %out [u32 1]; OpStore %p "
         "[f32 3]",
         "location 4 vertex 1 component 0 = 3; effect 1 on the primitive = OpSetMeshOutputsEXT; "
         "effect 1 on the primitive operand 1 component 0 = 2; effect 1 on the primitive operand 2 "
         "component 0 = 1",
         STAGE(
             "MeshShadingEXT", "SPV_EXT_mesh_shader", "MeshEXT",
             "%out; OpExecutionMode %main LocalSize 1 1 1; OpExecutionMode %main OutputPoints;"
             "OpExecutionMode %main OutputVertices 2; OpExecutionMode %main OutputPrimitivesEXT 1"),
         .annotations = "OpDecorate %out Location 4",
         .globals = "%two = OpTypeArray %f32 [u32 2]; %pout = OpTypePointer Output %two;"
                    "%pone = OpTypePointer Output %f32; %out = OpVariable %pout Output"});
}
