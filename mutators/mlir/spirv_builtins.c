// Patterns for the spirv dialect's extended instructions, groups, matrices and images.
#include "mutators/mlir/spirv_tables.h"

#define SCAN " <~o> <`Reduce|InclusiveScan|ExclusiveScan`> "
#define CLUSTERED(type)                                                                            \
    "` <~o> <Reduce> %" type " : " type "| <~o> <ExclusiveScan> %" type " : " type                 \
    "| <~o> <ClusteredReduce> %" type " cluster_size(%four) : " type ", i32` -> " type
#define FOUR "%four = spirv.Constant 4 : i32\n"

const char *const spirv_builtins[] = {
    "spirv.GL.`Ceil|FAbs|FSign|Floor|Fract|InverseSqrt|Normalize|RoundEven|Round|Sqrt` %$F : $F",
    "spirv.GL.`Acos|Acosh|Asin|Asinh|Atan|Atanh|Cos|Cosh|Exp2|Exp|Log2|Log|Sin|Sinh|Tan|Tanh` "
    "%$H : $H",
    "spirv.CL.`acos|acosh|asin|asinh|atan|atanh|ceil|cos|cosh|erf|exp|fabs|floor|log|rint|round|"
    "rsqrt|sin|sinh|sqrt|tan|tanh` %$F : $F",
    "spirv.`GL.FMax|GL.FMin|GL.Reflect|CL.atan2|CL.fmax|CL.fmin|CL.pow` %$F, %$F : $F",
    "spirv.GL.`Pow %$H, %$H : $H|Cross %$3, %$3 : $3|Length %$F : $F -> $f|"
    "Distance %$F, %$F : $F, $F -> $f|Ldexp %$F : $F, %$I : $I -> $F|"
    "FMix %$F : $F, %$F : $F, %$F : $F -> $F|"
    "FrexpStruct %$F : $F -> !spirv.struct<($F, $[i32$])>`",
    "spirv.`GL.Fma|GL.FClamp|CL.fma|CL.mix` %$F, %$F, %$F : $F",
    "spirv.`GL.SAbs|GL.SSign|GL.FindILsb|CL.s_abs` %$I : $I",
    "spirv.GL.Find`S|U`Msb %$w : i32",
    "spirv.`GL.SMax|GL.SMin|GL.UMax|GL.UMin|CL.s_max|CL.s_min|CL.u_max|CL.u_min` %$I, %$I : $I",
    "spirv.GL.`SClamp|UClamp` %$I, %$I, %$I : $I",
    "%lanes = spirv.GL.UnpackHalf2x16 %$w : i32 -> vector<2xf32>\n"
    "`|spirv.GL.PackHalf2x16 %lanes : vector<2xf32> -> i32`",
    "%lanes = spirv.GL.UnpackSnorm4x8 %$w : i32 -> vector<4xf32>\n"
    "`|spirv.GL.PackSnorm4x8 %lanes : vector<4xf32> -> i32`",
    "%format = spirv.Undef : !spirv.ptr<i8, UniformConstant>\nspirv.CL.printf %format "
    "`: !spirv.ptr<i8, UniformConstant>|%$e : !spirv.ptr<i8, UniformConstant>, $e` -> i32",

    "spirv.`ControlBarrier <~o>,|MemoryBarrier` <~o>, <~{semantics}>",
    "spirv.INTEL.ControlBarrier`Arrive|Wait` <~o> <~o> <~{semantics}>",
    "spirv.`KHR.AssumeTrue %$b|EmitVertex|EndPrimitive|EXT.SetMeshOutputs %$w, %$w : i32, i32`",

    "spirv.`GroupIAdd|KHR.GroupIMul|GroupSMax|GroupSMin|GroupUMax|GroupUMin`" SCAN "%$I : $I",
    "spirv.`GroupFAdd|GroupFMax|GroupFMin|KHR.GroupFMul`" SCAN "%$F : $F",
    FOUR "spirv.GroupNonUniform`BitwiseAnd|BitwiseOr|BitwiseXor|IAdd|IMul|SMax|SMin|UMax|"
         "UMin`" CLUSTERED("$I"),
    FOUR "spirv.GroupNonUniform`FAdd|FMax|FMin|FMul`" CLUSTERED("$F"),
    FOUR "spirv.GroupNonUniformLogical`And|Or|Xor`" CLUSTERED("$B"),
    FOUR "spirv.Group`Broadcast|NonUniformBroadcast|NonUniformShuffle|NonUniformShuffleXor|"
         "NonUniformShuffleUp|NonUniformShuffleDown` <~o> %$F, %four : $F, i32",
    FOUR "spirv.GroupNonUniformRotateKHR <~o> %$F, %$w`: $F, i32|"
         ", cluster_size(%four) : $F, i32, i32` -> $F",
    "%across = spirv.Constant `0|1|2` : i32\n"
    "spirv.GroupNonUniformQuadSwap <Subgroup> %$F %across : $F, i32",
    "spirv.GroupNonUniform`Elect <~o> :|All <Subgroup> %$b :|Any <Subgroup> %$b :|"
    "AllEqual <Subgroup> %$F : $F,` i1",
    "spirv.`GroupNonUniformBallot <~o>|KHR.SubgroupBallot` %$b : $4",
    "spirv.GroupNonUniformBallot`FindLSB <~o> %$4 : $4,|FindMSB <~o> %$4 : $4,|"
    "BitCount <Subgroup> <Reduce> %$4 : $4 ->` i32",
    "spirv.INTEL.SubgroupBlock`Read %$q : $q -> $i|Write \"$S\" %$q, %$i : $i`",
    NULL,
};

#define TILE(use) "!spirv.coopmatrix<8x8x$f, Subgroup, Matrix" use ">"
#define UNDEFINED(name, type) "%" name " = spirv.Undef : " type "\n"
#define LAYOUT "<`RowMajor|ColumnMajor`>`|, <Volatile>|, <Aligned>, 16`"
#define SAMPLED "!spirv.sampled_image<$G>"
#define STORAGE "!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>"
#define TEXEL "vector<4xf32>"
#define TEXELS                                                                                     \
    UNDEFINED("image", SAMPLED) UNDEFINED("at", "vector<2xf32>") UNDEFINED("level", "f32")

const char *const spirv_matrices_and_images[] = {
    UNDEFINED("m", "$x") "spirv.`Transpose %m : $x -> $x|MatrixTimesScalar %m, %$f : $x, $f|"
                         "MatrixTimesMatrix %m, %m : $x, $x -> $x|"
                         "MatrixTimesVector %m, %$3 : $x, $3 -> $3|"
                         "VectorTimesMatrix %$3, %m : $3, $x -> $3|"
                         "CompositeExtract %m[1 : i32] : $x`",
    "spirv.`S|U|SU`Dot` %$w, %$w, <PackedVectorFormat4x8Bit> : i32| %$8, %$8 : $8|"
    "AccSat %$8, %$8, %$w : $8|AccSat %$w, %$w, %$w, <PackedVectorFormat4x8Bit> : i32` -> i32",

    "spirv.KHR.CooperativeMatrixLength : $K",
    "spirv.KHR.CooperativeMatrixLoad %$r, %$w, " LAYOUT " : $r, i32 -> $K",
    "spirv.KHR.CooperativeMatrixStore %$r, %$K, %$w, " LAYOUT " : $r, $K, i32",
    UNDEFINED("a", TILE("A")) UNDEFINED("b", TILE("B"))
        UNDEFINED("c", TILE("Acc")) "spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : " TILE(
            "A") ", " TILE("B") " -> " TILE("Acc"),
    "spirv.`FAdd %$K, %$K : $K|FNegate %$K : $K|MatrixTimesScalar %$K, %$f : $K, $f|"
    "CompositeConstruct %$f : ($f) -> $K|CompositeExtract %$K[0 : i32] : $K|"
    "Constant dense<1.0> : $K`",

    TEXELS "spirv.ImageSample`ImplicitLod %image, %at : " SAMPLED ", vector<2xf32>|"
           "ImplicitLod %image, %at [\"Bias\"], %level : " SAMPLED ", vector<2xf32>, f32|"
           "ExplicitLod %image, %at [\"Lod\"], %level : " SAMPLED ", vector<2xf32>, f32|"
           "ExplicitLod %image, %at [\"Grad\"], %at, %at : " SAMPLED
           ", vector<2xf32>, vector<2xf32>, vector<2xf32>` -> " TEXEL,
    TEXELS "spirv.ImageDrefGather %image, %at, %level : " SAMPLED ", vector<2xf32>, f32 -> " TEXEL,
    TEXELS UNDEFINED("far", TEXEL) "spirv.ImageSampleProjDrefImplicitLod %image, %far, %level "
                                   ": " SAMPLED ", " TEXEL ", f32 -> f32",
    UNDEFINED("both", SAMPLED) UNDEFINED(
        "at", "vector<2xi32>") "%image = spirv.Image %both : " SAMPLED "\n"
                               "`|spirv.ImageFetch %image, %at : $G, vector<2xi32> -> " TEXEL "`",
    UNDEFINED("image", STORAGE) UNDEFINED("at", "vector<2xi32>") UNDEFINED(
        "texel", TEXEL) "spirv.Image`Read %image, %at : " STORAGE ", vector<2xi32> -> " TEXEL "|"
                        "Write %image, %at, %texel : " STORAGE ", vector<2xi32>, " TEXEL "|"
                        "QuerySize %image : " STORAGE " -> vector<2xi32>`",
    NULL,
};
