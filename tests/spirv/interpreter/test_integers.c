#include "tests/spirv/interpreter/snippets.h"

#include <criterion/criterion.h>

#define BAD_DIVISOR "undefined-arithmetic: a divisor may be zero"

Test(integers, arithmetic_wraps_at_each_width) {
    EXPECT_VALUES(ROW("%r = OpIAdd %v2u8 [v2u8 200 1] [v2u8 100 2]", "44 3"),
                  ROW("%r = OpISub %u16 [u16 1] [u16 2]", "65535"),
                  ROW("%r = OpIMul %i32 [i32 0x40000000] [i32 6]", "-2147483648"),
                  ROW("%r = OpSNegate %i64 [i64 -9223372036854775808]", "-9223372036854775808"),
                  ROW("%r = OpSDiv %v2i32 [v2i32 -7 7] [v2i32 2 -2]", "-3 -3"),
                  ROW("%r = OpSDiv %u8 [u8 250] [u8 3]", "254"),
                  ROW("%r = OpUDiv %u8 [u8 250] [u8 3]", "83"),
                  ROW("%r = OpSRem %v2i32 [v2i32 -7 7] [v2i32 3 -3]", "-1 1"),
                  ROW("%r = OpSMod %v3i32 [v3i32 -7 7 0] [v3i32 3 -3 -2]", "2 -2 0"),
                  ROW("%r = OpSLessThan %v2bool [v2u8 128 1] [v2u8 1 128]", "true false"),
                  ROW("%r = OpUGreaterThanEqual %v2bool [v2i32 -1 1] [v2i32 1 2]", "true false"),
                  ROW("%r = OpSConvert %u32 [u8 249]", "4294967289"),
                  ROW("%r = OpUConvert %u32 [i8 -7]", "249"),
                  ROW("%r = OpBitcast %v2u16 [u32 0x00020001]", "1 2"),
                  ROW("%r = OpAll %bool [v2bool 1 0]", "false"),
                  ROW("%r = OpAny %bool [v2bool 0 1]", "true"));
}

Test(integers, carries_and_high_halves) {
    const char *pair = "%pair = OpTypeStruct %u64 %u64";
    EXPECT_VALUES(
        {"%r = OpIAddCarry %pair [u64 0xffffffffffffffff] [u64 3]", "2 1", .globals = pair},
        {"%r = OpISubBorrow %pair [u64 2] [u64 3]", "18446744073709551615 1", .globals = pair},
        {"%r = OpUMulExtended %pair [u64 0x8000000000000001] [u64 6]", "6 3", .globals = pair},
        {"%r = OpSMulExtended %pair [u64 0xffffffffffffffff] [u64 0xfffffffffffffffe]", "2 0",
         .globals = pair});
}

Test(integers, shifts_and_fields_are_undefined_past_the_width) {
    EXPECT_VALUES(
        ROW("%r = OpShiftLeftLogical %v2u8 [v2u8 3 3] [v2u32 7 8]", "128 undefined"),
        ROW("%r = OpShiftRightArithmetic %v2i32 [v2i32 -8 -8] [v2i32 2 -1]", "-2 undefined"),
        ROW("%r = OpShiftRightLogical %i32 [i32 -1] [u8 28]", "15"),
        ROW("%r = OpBitFieldInsert %u32 [u32 0xff] [u32 2] [u32 4] [u32 2]", "239"),
        ROW("%r = OpBitFieldSExtract %i32 [i32 0x60] [u32 4] [u32 3]", "-2"),
        ROW("%r = OpBitFieldUExtract %u32 [u32 7] [u32 32] [u32 0]", "0"),
        ROW("%r = OpBitFieldUExtract %u32 [u32 7] [u32 30] [u32 3]", "undefined"),
        ROW("%r = OpBitReverse %u32 [u32 6]", "1610612736"),
        ROW("%r = OpBitCount %u32 [i32 -2]", "31"));
}

Test(integers, undefined_lanes_stay_apart) {
    EXPECT_VALUES(
        ROW("%r = OpIAdd %v2i32 [v2i32 1 undef] [v2i32 2 2]", "3 undefined"),
        ROW("%r = OpSelect %v3i32 [v3bool 1 0 undef] [v3i32 1 undef 1] [v3i32 undef 2 1]",
            "1 2 undefined"),
        ROW("%r = OpVectorShuffle %v3u32 [v2u32 1 2] [v2u32 3 4] 3 0xffffffff 0", "4 undefined 1"),
        ROW("%r = OpBitcast %v4u16 [v2u32 undef 1]", "undefined undefined 1 0"),
        ROW("%r = OpVectorInsertDynamic %v2u32 [v2u32 undef 2] [u32 9] [u8 0]", "9 2"));
}

Test(integers, undefined_arithmetic_has_no_verdict) {
    EXPECT_VALUES(
        ROW("%r = OpUDiv %u32 [u32 1] [u32 0]", BAD_DIVISOR),
        ROW("%r = OpSMod %v2i32 [v2i32 1 1] [v2i32 1 undef]", BAD_DIVISOR),
        ROW("%r = OpSRem %i8 [i8 -128] [i8 -1]",
            "undefined-arithmetic: a signed division may overflow"),
        ROW("%r = OpVectorExtractDynamic %u32 [v2u32 1 2] [u32 2]",
            "undefined-arithmetic: a vector's index may be out of bounds"),
        {"%r = OpIAdd %i32 [i32 0x7fffffff] [i32 1]",
         "undefined-arithmetic: an operation that must not wrap may do so",
         .annotations = "OpDecorate %r NoSignedWrap"},
        {"%r = OpExtInst %i32 %std SAbs [i32 -2147483648]",
         "undefined-arithmetic: an operation that must not wrap may do so",
         .annotations = "OpDecorate %r NoSignedWrap"},
        {"%r = OpIAdd %i32 [i32 -1] [i32 1]", "0", .annotations = "OpDecorate %r NoSignedWrap"},
        {"%r = OpSMod %v2i32 [v2i32 -7 7] [v2i32 3 3]", "inexact 1", .is_portable = true},
        {"%r = OpIAdd %i32 [i32 1] [i32 1]", "inexact",
         .annotations = "OpDecorate %r RelaxedPrecision"});
}

Test(integers, specialization_constants_keep_their_defaults) {
    EXPECT_VALUES({"%r = OpCopyObject %array %zeros", "0 0 0",
                   .globals = "%two = OpSpecConstant %u32 2;"
                              "%three = OpSpecConstantOp %u32 IAdd %two [u32 1];"
                              "%array = OpTypeArray %u8 %three; %zeros = OpConstantNull %array"});
}

Test(integers, glsl_functions_go_by_the_instruction_and_not_the_type) {
    EXPECT_VALUES(ROW("%r = OpExtInst %u32 %std SMin [u32 0xffffffff] [u32 1]", "4294967295"),
                  ROW("%r = OpExtInst %i32 %std UMax [i32 -1] [i32 1]", "-1"),
                  ROW("%r = OpExtInst %v2i32 %std SClamp [v2i32 -9 0] [v2i32 -2 2] [v2i32 4 1]",
                      "-2 undefined"),
                  ROW("%r = OpExtInst %v3i32 %std SSign [v3i32 -9 0 9]", "-1 0 1"),
                  ROW("%r = OpExtInst %v3i32 %std FindSMsb [v3i32 -1 -9 9]", "-1 3 3"),
                  ROW("%r = OpExtInst %v2i32 %std FindUMsb [v2i32 0 -1]", "-1 31"),
                  ROW("%r = OpExtInst %v2i32 %std FindILsb [v2i32 0 12]", "-1 2"));
}

Test(integers, opencl_functions) {
    EXPECT_VALUES(
        KERNEL_ROW("%r = OpExtInst %v2u8 %std clz [v2u8 0 16]", "8 3"),
        KERNEL_ROW("%r = OpExtInst %v2u8 %std ctz [v2u8 0 16]", "8 4"),
        KERNEL_ROW("%r = OpExtInst %u8 %std s_add_sat [u8 100] [u8 100]", "127"),
        KERNEL_ROW("%r = OpExtInst %u8 %std u_sub_sat [u8 1] [u8 2]", "0"),
        KERNEL_ROW("%r = OpExtInst %u8 %std s_abs_diff [u8 128] [u8 127]", "255"),
        KERNEL_ROW("%r = OpExtInst %u8 %std u_rhadd [u8 255] [u8 254]", "255"),
        KERNEL_ROW("%r = OpExtInst %u8 %std s_mad_hi [u8 254] [u8 3] [u8 5]", "4"),
        KERNEL_ROW("%r = OpExtInst %u64 %std u_mad_sat [u64 0xffffffffffffffff]"
                   " [u64 0xffffffffffffffff] [u64 1]",
                   "18446744073709551615"),
        KERNEL_ROW("%r = OpExtInst %v2u32 %std u_mul24 [v2u32 3 0x1000000] [v2u32 4 1]",
                   "12 inexact"),
        KERNEL_ROW("%r = OpExtInst %u8 %std rotate [u8 0x81] [u8 9]", "3"),
        KERNEL_ROW("%r = OpExtInst %u16 %std u_upsample [u8 1] [u8 2]", "258"),
        KERNEL_ROW("%r = OpExtInst %v2u8 %std select [v2u8 1 2] [v2u8 3 4] [v2u8 1 128]", "1 4"),
        KERNEL_ROW("%r = OpExtInst %u8 %std bitselect [u8 0x0f] [u8 0xf0] [u8 0x3c]", "51"),
        KERNEL_ROW("%r = OpExtInst %v2u8 %std shuffle2 [v2u8 1 2] [v2u8 3 4] [v2u8 7 0]", "4 1"),
        KERNEL_ROW("%r = OpSatConvertSToU %v2u8 [v2u32 0xffffffff 300]", "0 255"));
}

Test(integers, the_invocation_is_alone_in_its_subgroup) {
    EXPECT_VALUES(ROW("%r = OpGroupNonUniformIAdd %u32 [u32 3] Reduce [u32 9]", "9"),
                  ROW("%r = OpGroupNonUniformSMax %i8 [u32 3] ExclusiveScan [i8 9]", "-128"),
                  ROW("%r = OpGroupNonUniformShuffle %u32 [u32 3] [u32 9] [u32 0]", "9"),
                  ROW("%r = OpGroupNonUniformShuffleXor %u32 [u32 3] [u32 9] [u32 1]", "inexact"));
}
