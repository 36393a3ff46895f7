#include "spirv/interpreter/lane.h"
#include "tests/spirv/interpreter/snippets.h"

#include <criterion/criterion.h>
#include <math.h>

#define MATRIX "%m = OpCompositeConstruct %m2f32 [v2f32 1 2] [v2f32 3 4];"

Test(floats, every_half_survives_decoding_and_encoding) {
    for (uint64_t bits = 0; bits <= UINT16_MAX; bits++)
        if (!isnan(float_decode(bits, 16)))
            cr_assert_eq(float_encode(float_decode(bits, 16), 16), bits);
    cr_expect_eq(float_decode(0x3e00, 16), 1.5);
    cr_expect_eq(float_decode(0x0001, 16), 0x1p-24);
    cr_expect_eq(float_encode(2049, 16), 0x6800, "a tie goes to the even one");
    cr_expect_eq(float_encode(65520, 16), 0x7c00);
}

Test(floats, only_what_rounds_nothing_is_exact) {
    EXPECT_VALUES(ROW("%r = OpFAdd %v2f32 [v2f32 1.5 0.1] [v2f32 2.25 3]", "3.75 inexact"),
                  ROW("%r = OpFMul %v2f16 [v2f16 31 63] [v2f16 33 65]", "1023 inexact"),
                  ROW("%r = OpFSub %f64 [f64 1e12] [f64 0.5]", "999999999999.5"),
                  ROW("%r = OpFDiv %v3f32 [v3f32 3 6 1] [v3f32 -4 3 0]", "-0.75 inexact inexact"),
                  ROW("%r = OpFMod %v2f32 [v2f32 -5 6] [v2f32 4 3]", "3 inexact"),
                  ROW("%r = OpFRem %f32 [f32 -5] [f32 4]", "-1"),
                  ROW("%r = OpFNegate %v4f32 [v4f32 1e30 0x1p-130 0x1p128 0x1.8p128]",
                      "-1.00000002e+30 inexact inexact inexact"),
                  ROW("%r = OpConvertSToF %v2f32 [v2i32 -16777216 16777217]", "-16777216 inexact"),
                  ROW("%r = OpConvertUToF %f64 [u64 0xffffffffffffffff]", "inexact"),
                  ROW("%r = OpFConvert %v3f16 [v3f32 0.5 0.1 0x1p-20]", "0.5 inexact inexact"),
                  ROW("%r = OpQuantizeToF16 %v3f32 [v3f32 0.5 1e5 0x1p-20]", "0.5 inexact inexact"),
                  ROW("%r = OpConvertFToS %v3i8 [v3f32 -128.5 127.5 128]", "-128 127 undefined"),
                  ROW("%r = OpConvertFToU %v2u32 [v2f32 2.5 -1]", "2 undefined"));
}

Test(floats, what_another_order_would_round_is_inexact) {
    EXPECT_VALUES(
        ROW("%a = OpFSub %f32 [f32 4096] [f32 4096]; %r = OpFAdd %f32 %a [f32 0.5]", "0.5"),
        ROW("%a = OpFSub %f32 [f32 4096] [f32 4096]; %r = OpFAdd %f32 %a [f32 0x1p-14]", "inexact"),
        ROW("%a = OpFMul %f16 [f16 0] [f16 300]; %r = OpFMul %f16 %a [f16 300]", "inexact"),
        ROW("%v = OpVariable %pf32 Function; %a = OpFSub %f32 [f32 4096] [f32 4096];"
            "OpStore %v %a; %b = OpLoad %f32 %v; %r = OpFAdd %f32 %b [f32 0x1p-14]",
            "inexact"),
        ROW("%a = OpFAdd %v2f32 [v2f32 -4 -4] [v2f32 4 4];"
            "%r = OpFOrdLessThan %v2bool %a [v2f32 1e-10 0.1]",
            "inexact true"));
}

Test(floats, the_sign_of_a_zero_is_never_relied_on) {
    EXPECT_VALUES(
        ROW("%r = OpFOrdEqual %bool [f32 0] [f32 -0]", "true"),
        ROW("%a = OpBitcast %v2u32 [v2f32 0 2]; %r = OpShiftRightLogical %v2u32 %a [v2u32 30 30]",
            "inexact 1"),
        ROW("%r = OpBitcast %v2u32 [f64 -0]", "0 0"),
        ROW("%r = OpBitcast %u64 [v2f32 0 2]", "inexact"),
        KERNEL_ROW("%r = OpExtInst %v2f32 %std copysign [v2f32 2 2] [v2f32 -1 -0]", "-2 inexact"),
        KERNEL_ROW("%r = OpSignBitSet %v2bool [v2f32 -1 0]", "true inexact"));
}

Test(floats, comparisons) {
    EXPECT_VALUES(
        ROW("%r = OpFOrdGreaterThan %v3bool [v3f32 1 2 3] [v3f32 2 2 2]", "false false true"),
        ROW("%r = OpFUnordLessThanEqual %v3bool [v3f32 1 2 3] [v3f32 2 2 2]", "true true false"),
        ROW("%r = OpFUnordNotEqual %v2bool [v2f32 1 0x1.8p128] [v2f32 1 1]", "false inexact"),
        ROW("%r = OpIsInf %v2bool [v2f32 1 0x1p128]", "false inexact"));
}

Test(floats, matrices) {
    EXPECT_VALUES(
        ROW(MATRIX "%r = OpMatrixTimesVector %v2f32 %m [v2f32 1 10]", "31 42"),
        ROW(MATRIX "%r = OpVectorTimesMatrix %v2f32 [v2f32 1 10] %m", "21 43"),
        ROW(MATRIX "%r = OpMatrixTimesMatrix %m2f32 %m %m", "7 10 15 22"),
        ROW(MATRIX "%r = OpMatrixTimesScalar %m2f32 %m [f32 2]", "2 4 6 8"),
        ROW(MATRIX "%r = OpExtInst %f32 %std Determinant %m", "inexact"),
        {"%a = OpOuterProduct %wide [v2f32 1 2] [v3f32 1 10 100]; %r = OpTranspose %tall %a",
         "1 10 100 2 20 200",
         .globals = "%wide = OpTypeMatrix %v2f32 3; %tall = OpTypeMatrix %v3f32 2"},
        ROW("%r = OpDot %f32 [v2f32 1 2] [v2f32 3 4]", "11"));
}

Test(floats, an_inexact_value_is_still_computed) {
    Invocation invocation = {0};
    snippet_run(&(Snippet){.body = MATRIX "%r = OpExtInst %m2f32 %std MatrixInverse %m"},
                &invocation);
    const Number *lanes = invocation.trace[invocation.trace_count - 1].lanes;
    const double expected[] = {-2, 1, 1.5, -0.5};
    for (size_t i = 0; i < 4; i++)
        cr_expect_eq(number_real(lanes[i]), expected[i]);
    invocation_free(&invocation);
}

Test(floats, glsl_functions) {
    EXPECT_VALUES(
        ROW("%r = OpExtInst %v2f32 %std Round [v2f32 2.5 2.75]", "inexact 3"),
        ROW("%r = OpExtInst %v2f32 %std RoundEven [v2f32 2.5 -3.5]", "2 -4"),
        ROW("%r = OpExtInst %f32 %std Fract [f32 -1.25]", "0.75"),
        ROW("%r = OpExtInst %v2f32 %std FClamp [v2f32 9 9] [v2f32 1 3] [v2f32 2 2]", "2 undefined"),
        ROW("%r = OpExtInst %f32 %std FMix [f32 2] [f32 10] [f32 0.25]", "4"),
        ROW("%r = OpExtInst %v2f32 %std Step [v2f32 1 1] [v2f32 0.5 1]", "0 1"),
        ROW("%r = OpExtInst %f32 %std Sqrt [f32 4]", "inexact"),
        ROW("%r = OpExtInst %v3f32 %std Cross [v3f32 1 2 3] [v3f32 4 5 7]", "-1 5 -3"),
        ROW("%r = OpExtInst %v2f32 %std Reflect [v2f32 1 -1] [v2f32 0 1]", "1 1"),
        ROW("%r = OpExtInst %f32 %std FaceForward [f32 3] [f32 1] [f32 1]", "-3"),
        ROW("%r = OpExtInst %v2f32 %std Ldexp [v2f32 3 3] [v2i32 -2 -2000]", "0.75 inexact"),
        {"%r = OpExtInst %parts %std FrexpStruct [f32 0.1875]", "0.75 -2",
         .globals = "%parts = OpTypeStruct %f32 %i32"},
        ROW("%v = OpVariable %pf32 Function; %a = OpExtInst %f32 %std Modf [f32 -2.5] %v;"
            "%b = OpLoad %f32 %v; %r = OpCompositeConstruct %v2f32 %a %b",
            "-0.5 -2"),
        ROW("%r = OpExtInst %u32 %std PackHalf2x16 [v2f32 1 2]", "1073757184"),
        ROW("%r = OpExtInst %v2f32 %std UnpackHalf2x16 [u32 0x3e000001]", "inexact 1.5"),
        ROW("%r = OpExtInst %u32 %std PackSnorm2x16 [v2f32 -3 0]", "32769"),
        ROW("%r = OpExtInst %u32 %std PackUnorm2x16 [v2f32 0.5 0]", "inexact"),
        ROW("%r = OpExtInst %v2f32 %std UnpackUnorm2x16 [u32 7]", "inexact 0"));
}

Test(floats, opencl_functions) {
    EXPECT_VALUES(
        KERNEL_ROW("%r = OpExtInst %f32 %std round [f32 -2.5]", "-3"),
        KERNEL_ROW("%r = OpExtInst %v2f32 %std fdim [v2f32 5 1] [v2f32 2 2]", "3 0"),
        KERNEL_ROW("%r = OpExtInst %f32 %std mad %scalar [f32 3] [f32 1]", "7"),
        KERNEL_ROW("%r = OpExtInst %f32 %std mix [f32 1] [f32 2] [f32 3]", "inexact"),
        {"%r = OpConvertFToS %v2u8 [v2f32 -1.5 300]", "254 127", .is_kernel = true,
         .annotations = "OpDecorate %r SaturatedConversion; OpDecorate %r FPRoundingMode RTN"});
}
