// The instructions of SPIR-V's extensions, as the functions of SPIR-V friendly IR.
#include "mutators/llvm/builtins/family.h"

// Front ends give most of these more types than the table has.
#define OP(signature, name, ...)                                                                   \
    { signature, .names = "__spirv_" name, .is_partial = true, __VA_ARGS__ }
#define ANY .scalars = 0
#define RECENT .is_recent = true
#define DOTS "__spirv_{S,U,SU}Dot{,KHR}"
#define DOT(signature, set)                                                                        \
    { signature, .names = DOTS, .others = (set), .is_in_vulkan = true }
// The formats of the arguments and the result, and how to round.
#define FORMATS " literal literal bit rounding rounding"
#define BLOCK_2D "void power power power one "
#define SURFACE "char*1 int int int int2"
// Eight-bit and four-bit formats travel as integers.
#define SMALL(signature, name, ...)                                                                \
    { signature, .names = "__builtin_spirv_" name, .is_partial = true, __VA_ARGS__ }
#define SMALL_FLOATS(format, type)                                                                 \
    SMALL(type "n charn", "Convert{E4M3,E5M2}To" format "EXT", ANY),                               \
        SMALL("charn " type "n", "Convert" format "To{E4M3,E5M2}EXT", ANY),                        \
        SMALL("charn " type "n", "ClampConvert" format "To{E4M3,E5M2}INTEL", ANY),                 \
        SMALL("charn " type "n int", "{,Clamp}StochasticRound" format "To{E4M3,E5M2}INTEL", ANY),  \
        SMALL(type "8 int", "Convert{E2M1,Int4}To" format "INTEL", ANY),                           \
        SMALL(type "2 char", "ConvertE2M1To" format "{EXT,INTEL}", ANY),                           \
        SMALL("int " type "8",                                                                     \
              "{Convert" format "ToE2M1,Convert" format "ToInt4,ClampConvert" format               \
              "ToInt4}INTEL",                                                                      \
              ANY),                                                                                \
        SMALL("int " type "8 int",                                                                 \
              "{StochasticRound" format "ToE2M1,ClampStochasticRound" format "ToInt4}INTEL", ANY)

enum {
    MATRIX_TYPES = TYPE_CHAR | TYPE_SHORT | TYPE_INT | TYPE_HALF | TYPE_FLOAT,
    BLOCK_LANES = LANES_SCALAR | LANES(2) | LANES(4) | LANES(8),
};

const Family spirv_extension_families[] = {
    {"I Iv Iv", .names = DOTS, .is_in_vulkan = true},
    DOT("int Jv Jv", BYTES | SHORTS),
    DOT("long Jv Jv", INTEGERS),
    DOT("I int int packed", 0),
    OP("int Jv Jv int", "{S,U,SU}DotAccSat{,KHR}", .others = BYTES | SHORTS, .is_in_vulkan = true),
    OP("int int int int packed", "{S,U,SU}DotAccSat{,KHR}", .is_in_vulkan = true),
    OP("F F* scope semantics F", "AtomicF{Add,Min,Max}EXT", .is_in_vulkan = true),
    OP("In group scan In", "Group{IMul,BitwiseAnd,BitwiseOr,BitwiseXor}KHR", ANY),
    OP("Fn group scan Fn", "GroupFMulKHR", ANY),
    OP("bool group scan bool", "GroupLogical{And,Or,Xor}KHR", ANY),
    OP("Tn subgroup Tn uint", "GroupNonUniformRotateKHR", .is_in_vulkan = true),
    OP("Tn subgroup Tn uint power", "GroupNonUniformRotateKHR", .is_in_vulkan = true),
    OP("ulong clock_scope", "ReadClockKHR{,_Rulong}", .is_in_vulkan = true),
    OP("uint2 clock_scope", "ReadClockKHR_Ruint2", .is_in_vulkan = true),
    OP("Fn Fn Fn Fn", "FmaKHR", ANY),
    OP("Fn Fn", "ArithmeticFenceEXT", ANY),
    OP("void I", "AbortKHR", ANY),

    OP("matrix_c T*134 bit size", "CooperativeMatrixLoadKHR", .scalars = MATRIX_TYPES),
    OP("matrix_a T*134 bit size one", "CooperativeMatrixLoadKHR", .scalars = MATRIX_TYPES),
    OP("void T*134 matrix_c bit size", "CooperativeMatrixStoreKHR", .scalars = MATRIX_TYPES),
    OP("void T*134 matrix_b bit size one", "CooperativeMatrixStoreKHR", .scalars = MATRIX_TYPES),
    OP("matrix_c matrix_a matrix_b matrix_c", "CooperativeMatrixMulAddKHR",
       .scalars = MATRIX_TYPES),
    OP("matrix_c matrix_a matrix_b matrix_c literal", "CooperativeMatrixMulAddKHR",
       .scalars = MATRIX_TYPES & INTEGERS),
    OP("uint matrix_c", "CooperativeMatrixLengthKHR", .scalars = MATRIX_TYPES),
    OP("matrix_c T", "CompositeConstruct", .scalars = MATRIX_TYPES),
    OP("matrix_c matrix_c T", "MatrixTimesScalar", .scalars = MATRIX_TYPES),
    OP("matrix_c T*14 int int bit int int size", "CooperativeMatrixLoadCheckedINTEL",
       .scalars = MATRIX_TYPES),
    OP("void T*14 int int matrix_c bit int int size", "CooperativeMatrixStoreCheckedINTEL",
       .scalars = MATRIX_TYPES),
    OP("matrix_c int int int int T", "CooperativeMatrixConstructCheckedINTEL",
       .scalars = MATRIX_TYPES),
    OP("matrix_c T*14 int int bit size", "CooperativeMatrixLoadOffsetINTEL",
       .scalars = MATRIX_TYPES),
    OP("void T*14 int int matrix_c bit size", "CooperativeMatrixStoreOffsetINTEL",
       .scalars = MATRIX_TYPES),
    OP("void T*14 power power bit bit size", "CooperativeMatrixPrefetchINTEL",
       .scalars = MATRIX_TYPES),
    OP("int2 matrix_c int", "{Joint,Cooperative}MatrixGetElementCoordINTEL",
       .scalars = MATRIX_TYPES),

    OP("Tn Tn uint", "SubgroupShuffle{,Xor}INTEL", ANY),
    OP("Tn Tn Tn uint", "SubgroupShuffle{Up,Down}INTEL", ANY),
    OP("In I*1", "SubgroupBlockReadINTEL", .scalars = UNSIGNED, .lanes = BLOCK_LANES),
    OP("void I*1 In", "SubgroupBlockWriteINTEL", .scalars = UNSIGNED, .lanes = BLOCK_LANES),
    OP("uintn image_r int2", "SubgroupImageBlockReadINTEL", .lanes = BLOCK_LANES),
    OP("void image_w int2 uintn", "SubgroupImageBlockWriteINTEL", .lanes = BLOCK_LANES),
    OP("uintn image_r int2 power power", "SubgroupImageMediaBlockReadINTEL", .lanes = BLOCK_LANES),
    OP("void image_w int2 power power uintn", "SubgroupImageMediaBlockWriteINTEL",
       .lanes = BLOCK_LANES),
    OP("void char*1 power", "SubgroupBlockPrefetchINTEL", ANY),
    OP(BLOCK_2D SURFACE " char*0", "Subgroup2DBlockLoad{,Transform,Transpose}INTEL", ANY),
    OP(BLOCK_2D SURFACE, "Subgroup2DBlockPrefetchINTEL", ANY),
    OP(BLOCK_2D "char*0 " SURFACE, "Subgroup2DBlockStoreINTEL", ANY),
    OP("Tn power shortn int8 Tn", "SubgroupMatrixMultiplyAccumulateINTEL",
       .scalars = TYPE_INT | TYPE_FLOAT, .lanes = BLOCK_LANES),
    OP("Tn power shortn int8 Tn literal", "SubgroupMatrixMultiplyAccumulateINTEL",
       .scalars = TYPE_INT | TYPE_FLOAT, .lanes = BLOCK_LANES),
    OP("floatn power shortn int8 floatn uchar uchar literal",
       "SubgroupScaledMatrixMultiplyAccumulateINTEL", .lanes = BLOCK_LANES),
    OP("void group scope store_semantics", "ControlBarrierArriveINTEL", ANY),
    OP("void group scope load_semantics", "ControlBarrierWaitINTEL", ANY),
    OP("Tn Tn*1 bool Tn", "PredicatedLoadINTEL", ANY),
    OP("void Tn*1 Tn bool", "PredicatedStoreINTEL", ANY),
    OP("In In In In literal", "BitwiseFunctionINTEL", ANY),
    OP("ushortn floatn", "ConvertFToBF16INTEL", ANY),
    OP("floatn ushortn", "ConvertBF16ToFINTEL", ANY),
    OP("floatn floatn", "RoundFToTF32INTEL", ANY),
    OP("Fn Fn", "FSigmoidINTEL", .scalars = TYPE_HALF | TYPE_FLOAT | TYPE_BFLOAT),
    OP("image_ro size", "ConvertHandleToImageINTEL", .images = IMAGES_SAMPLED, RECENT),
    OP("sampled_image size", "ConvertHandleToSampledImageINTEL", .images = IMAGES_SAMPLED, RECENT),
    OP("sampler size", "ConvertHandleToSamplerINTEL", RECENT),

    OP("void pipe_r char*4 four four", "ReadPipeBlockingINTEL", ANY),
    OP("void pipe_w char*4 four four", "WritePipeBlockingINTEL", ANY),
    OP("task_sequence task literal bit literal literal", "TaskSequenceCreateINTEL", ANY),
    OP("void task_sequence", "TaskSequence{Async,Release}INTEL", ANY),
    OP("T task_sequence", "TaskSequenceGetINTEL", ANY),
    OP("I J const:bool literal literal rounding rounding",
       "Fixed{Sqrt,Recip,Rsqrt,Sin,Cos,SinCos,SinPi,CosPi,SinCosPi,Log,Exp}INTEL", ANY),
    OP("void sret:I*0 byval:J*0 const:bool literal literal rounding rounding",
       "Fixed{Sqrt,Sin,Exp}INTEL", ANY),
    OP("I J" FORMATS,
       "ArbitraryFloat{Cast,CastFromInt,CastToInt,Recip,RSqrt,Cbrt,Sqrt,Log,Log2,Log10,Log1p,Exp,"
       "Exp2,Exp10,Expm1}INTEL",
       ANY),
    OP("I J" FORMATS, "ArbitraryFloat{Sin,Cos,SinCos,ASin,ACos,ATan}{,Pi}INTEL", ANY),
    OP("void sret:I*0 byval:J*0" FORMATS, "ArbitraryFloat{Cast,Sqrt}INTEL", ANY),
    OP("I J literal J" FORMATS, "ArbitraryFloat{Add,Sub,Mul,Div,Hypot,ATan2,Pow,PowR,PowN}INTEL",
       ANY),
    OP("void sret:I*0 byval:J*0 literal byval:J*0" FORMATS, "ArbitraryFloat{Add,Pow}INTEL", ANY),
    OP("bool I literal J literal", "ArbitraryFloat{GT,GE,LT,LE,EQ}INTEL", ANY),

    SMALL_FLOATS("FP16", "half"),
    SMALL_FLOATS("BF16", "bfloat"),
    SMALL("char8 int", "Convert{E2M1,Int4}To{E4M3,E5M2}INTEL", ANY),
    SMALL("char8 int", "ConvertInt4ToInt8INTEL", ANY),
    {0},
};
