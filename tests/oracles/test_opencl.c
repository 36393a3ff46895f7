// The rules of the OpenCL environment that the validator, told of no environment, does not have.
#include "base/memory.h"
#include "harness/targets/spirv_to_llvm/opencl.h"
#include "tests/oracles/judge.h"

// A kernel in which "$" stands once for what OpenCL allows, and once for what it forbids.
typedef struct {
    const char *allowed, *forbidden, *text;
} Rule;

#define TYPES                                                                                      \
    "%void = OpTypeVoid %procedure = OpTypeFunction %void %uint = OpTypeInt 32 0 "                 \
    "%short = OpTypeInt 16 0 %long = OpTypeInt 64 0 %float = OpTypeFloat 32 "                      \
    "%uint2 = OpTypeVector %uint 2 %float4 = OpTypeVector %float 4 %zero = OpConstant %uint 0 "    \
    "%device = OpConstant %uint 1 %workgroup = OpConstant %uint 2 %at = OpConstantNull %uint2 "
#define KERNEL(capabilities, decorations, declarations, body)                                      \
    "; Version: 1.3\nOpCapability Addresses OpCapability Kernel OpCapability Int16 "               \
    "OpCapability Int64 OpCapability ImageBasic " capabilities " OpMemoryModel Physical64 OpenCL " \
    "OpEntryPoint Kernel %main \"k\" " decorations " " TYPES declarations                          \
    " %main = OpFunction %void None %procedure %entry = OpLabel " body " OpReturn OpFunctionEnd"
#define IMAGE(operands, body)                                                                      \
    KERNEL("", "", "%image = OpTypeImage " operands " %picture = OpUndef %image", body)
#define BUILTIN(name, storage, type)                                                               \
    KERNEL("", "OpDecorate %builtin BuiltIn " name,                                                \
           "%pointer = OpTypePointer " storage " " type                                            \
           " %builtin = OpVariable %pointer " storage,                                             \
           "")
#define ATOMIC(storage, type)                                                                      \
    KERNEL("", "",                                                                                 \
           "%pointer = OpTypePointer " storage " " type                                            \
           " %counter = OpVariable %pointer " storage,                                             \
           "%count = OpAtomicLoad " type " %counter %device %zero")

static const Rule RULES[] = {
    {"Linkage", "Geometry", KERNEL("OpCapability $", "", "", "")},
    {"%void", "%float", IMAGE("$ 2D 0 0 0 0 Unknown ReadOnly", "")},
    {"2D 1 0 0 0", "3D 1 0 0 0", IMAGE("%void $ Unknown ReadOnly", "")},
    {"2D 0 1 0 0", "3D 0 1 0 0", IMAGE("%void $ Unknown ReadOnly", "")},
    {"2D 0 0 1 0", "3D 0 0 1 0", IMAGE("%void $ Unknown ReadOnly", "")},
    {"2D 0 0 0 0", "2D 0 0 0 1", IMAGE("%void $ Unknown ReadOnly", "")},
    {"ReadOnly", "", IMAGE("%void 2D 0 0 0 0 Unknown $", "")},
    {"%float4", "%float",
     IMAGE("%void 2D 0 0 0 0 Unknown ReadOnly", "%texel = OpImageRead $ %picture %at")},
    {"%float", "%float4",
     IMAGE("%void 2D 1 0 0 0 Unknown ReadOnly", "%texel = OpImageRead $ %picture %at")},
    {"", "ConstOffset %at",
     IMAGE("%void 2D 0 0 0 0 Unknown ReadOnly", "%texel = OpImageRead %float4 %picture %at $")},
    {"", "ConstOffset %at",
     IMAGE("%void 2D 0 0 0 0 Unknown WriteOnly",
           "%texel = OpUndef %float4 OpImageWrite %picture %at %texel $")},
    {"%uint", "%short", ATOMIC("CrossWorkgroup", "$")},
    {"Workgroup", "Image", ATOMIC("$", "%uint")},
    {"%workgroup", "%device", KERNEL("", "", "", "OpControlBarrier $ %workgroup %zero")},
    {"Input", "CrossWorkgroup", BUILTIN("WorkDim", "$", "%uint")},
    {"%long", "%uint", BUILTIN("GlobalLinearId", "Input", "$")},
};

static bool is_allowed_with(const char *text, const char *filling) {
    Buffer filled = {0};
    for (; *text; text++)
        if (*text == '$')
            buffer_append_text(&filled, filling);
        else
            buffer_printf(&filled, "%c", *text);
    Buffer binary = assemble(buffer_text(&filled));
    const Outcome *check = validate(buffer_bytes(&binary), "");
    cr_expect_eq(check->verdict, VERDICT_ACCEPTED, "%s: %s", filling, check->message);
    Module module = {0};
    module_parse(&module, buffer_bytes(&binary));
    bool is_allowed = opencl_allows(&module);
    module_free(&module);
    buffer_free(&binary);
    buffer_free(&filled);
    return is_allowed;
}

Test(opencl, each_rule_tells_two_valid_kernels_apart) {
    for (const Rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++) {
        cr_expect(is_allowed_with(rule->text, rule->allowed), "rule %td", rule - RULES);
        cr_expect_not(is_allowed_with(rule->text, rule->forbidden), "rule %td", rule - RULES);
    }
}

Test(opencl, allows_what_the_translator_makes_of_opencl_c) {
    TextList seeds = shipped_seeds("spirv/kernel");
    size_t compiled = 0;
    for (size_t i = 0; i < seeds.count; i++) {
        Buffer binary = load_input(seeds.items[i]);
        Module module = {0};
        module_parse(&module, buffer_bytes(&binary));
        if (text_ends_with(seeds.items[i], ".cl.spv")) {
            cr_expect(opencl_allows(&module), "%s", seeds.items[i]);
            compiled++;
        }
        module_free(&module);
        buffer_free(&binary);
    }
    cr_expect_geq(compiled, 5);
    text_list_free(&seeds);
}
