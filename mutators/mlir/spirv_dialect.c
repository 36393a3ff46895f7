// Patterns for the spirv dialect.
#include "mutators/mlir/pattern.h"

static const char *const binary[] = {
    "spirv.`IAdd|ISub|IMul|SDiv|UDiv|SRem|SMod|UMod|BitwiseAnd|BitwiseOr|BitwiseXor` %$I, %$I : $I",
    "spirv.`FAdd|FSub|FMul|FDiv|FRem|FMod` %$F, %$F : $F",
    "spirv.Shift`LeftLogical|RightLogical|RightArithmetic` %$I, %$J : $I, $J",
    "spirv.Logical`And|Or|Equal|NotEqual` %$B, %$B : $B",
    "spirv.`SNegate %$I : $I|Not %$I : $I|FNegate %$F : $F|LogicalNot %$B : $B`",
    "spirv.`BitCount|BitReverse` %$I : $I",
    "spirv.BitField`Insert %$I,|SExtract|UExtract` %$I, %$j, %$w : $I, $j, i32",
    "spirv.`IAddCarry|ISubBorrow|UMulExtended` %$I, %$I : !spirv.struct<($I, $I)>",
    "spirv.`Dot %$X, %$X : $X -> $f|VectorTimesScalar %$X, %$f : ($X, $f) -> $X`",
    NULL,
};

static const char *const compare[] = {
    "spirv.`IEqual|INotEqual|SLessThan|ULessThanEqual|SGreaterThan|UGreaterThan` %$I, %$I : $I",
    "spirv.F`Ord|Unord``Equal|NotEqual|LessThan|GreaterThanEqual` %$F, %$F : $F",
    "spirv.`IsNan|IsInf` %$F : $F",
    "spirv.Select `%$b, %$I, %$I : i1, $I|%$B, %$F, %$F : $B, $F|%$b, %$P, %$P : i1, $P`",
    NULL,
};

static const char *const cast[] = {
    "spirv.`SConvert|UConvert` %$I : $I to $J",
    "spirv.`ConvertSToF|ConvertUToF` %$I : $I to $F",
    "spirv.`ConvertFToS|ConvertFToU` %$F : $F to $I",
    "spirv.FConvert %$F : $F to $[~f$]",
    "spirv.Bitcast `%$w : i32 to f32|%$w : i32 to vector<2xf16>|%$P : $P to !spirv.ptr<~T, $S>`",
    NULL,
};

static const char *const call[] = {
    "spirv.func @$s(%x: $T) -> $T \"~c\" { spirv.ReturnValue %x : $T }\n"
    "spirv.FunctionCall @$s(%$T) : ($T) -> $T",
    "spirv.func @$s(%x: $P, %y: $T) \"~c\" { spirv.Return }\n"
    "spirv.FunctionCall @$s(%$P, %$T) : ($P, $T) -> ()",
    "spirv.func @$s($T) -> $I \"None\" attributes {linkage_attributes = "
    "#spirv.linkage_attributes<linkage_name = \"$s\", linkage_type = <Import>>}\n"
    "spirv.FunctionCall @$s(%$T) : ($T) -> $I",
    NULL,
};

static const char *const builtin[] = {
    "spirv.GL.`FAbs|Ceil|Floor|Sqrt|InverseSqrt|Sin|Cos|Tan|Tanh|Exp|Log` %$F : $F",
    "spirv.`GL.FMax|GL.FMin|CL.fmax|CL.pow` %$F, %$F : $F",
    "spirv.`GL.SMax|GL.SMin|GL.UMax|CL.s_max|CL.u_min` %$I, %$I : $I",
    "spirv.`GL.Fma|GL.FClamp|CL.fma` %$F, %$F, %$F : $F",
    "spirv.`ControlBarrier <~o>,|MemoryBarrier` <~o>, <`None|Acquire|WorkgroupMemory`>",
    "spirv.Group`IAdd|SMin|UMax` <~o> <`Reduce|InclusiveScan|ExclusiveScan`> %$I : $I",
    "spirv.Group`FAdd|FMin|FMax` <~o> <Reduce> %$F : $F",
    "spirv.GroupNonUniform`IAdd|IMul|SMax|BitwiseXor` <~o> <Reduce> %$I : $I -> $I",
    "spirv.GroupNonUniform`FAdd|FMul|FMin` <~o> <`Reduce|ExclusiveScan`> %$F : $F -> $F",
    "spirv.GroupNonUniformLogical`And|Or|Xor` <~o> <Reduce> %$B : $B -> $B",
    NULL,
};

static const char *const global[] = {
    "spirv.GlobalVariable @$s `|bind(~z, ~z)|built_in(\"WorkgroupId\")` : $P\n"
    "spirv.mlir.addressof @$s : $P",
    "spirv.SpecConstant @$s `|spec_id(~z)` = 1 : $i\nspirv.mlir.referenceof @$s : $i",
    NULL,
};

static const char *const address[] = {
    "%one = spirv.Constant 1 : $j\n"
    "spirv.AccessChain %$Q[%one] : $Q, $j -> !spirv.ptr<$M, $S>",
    "spirv.AccessChain %$R[%$j] : $R, $j -> $P",
    "spirv.`PtrAccessChain|InBoundsPtrAccessChain` %$P[%$j] : $P, $j -> $P",
    NULL,
};

static const char *const composite[] = {
    "spirv.CompositeExtract `%$A[1 : i32] : $A|%$V[~k : i32] : $V|%$C[0 : i32, 1 : i32] : $C`",
    "spirv.CompositeInsert `%$M, %$A[1 : i32] : $M into $A|%$e, %$V[~k : i32] : $e into $V`",
    "spirv.CompositeConstruct `%$e, %$e : ($e, $e) -> vector<2x$e>|%$A, %$A : ($A, $A) -> $C`",
    "spirv.Vector`ExtractDynamic|InsertDynamic %$e,` %$V[%$j] : $V, $j",
    "spirv.VectorShuffle [~k : i32, `~k|$N|-1` : i32] %$V, %$V : $V, $V -> vector<2x$e>",
    NULL,
};

static const char *const memory[] = {
    "spirv.Variable `|init(%$T)` : !spirv.ptr<$T, Function>",
    "spirv.Load \"$S\" %$P ~m : $T",
    "spirv.Store \"$S\" %$P, %$T ~m : $T",
    "spirv.CopyMemory \"$S\" %$P, \"$S\" %$P : $T",
    "spirv.Atomic`IAdd|And|UMax|Exchange` <~o> <None> %$q, %$i : $q",
    NULL,
};

// The last block continues the code that was there, and its argument is the result.
static const char *const blocks[] = {
    "spirv.BranchConditional %$b `|[1, 9]`, ^arm, ^next(%$T : $T)\n"
    "^arm:\nspirv.Branch ^next(%$T : $T)\n^next(%joined: $T):",
    "spirv.mlir.selection `|control(Flatten)` {\nspirv.BranchConditional %$b, ^then, `^else|^end`\n"
    "^then:\nspirv.Store \"$S\" %$P, %$T : $T\nspirv.Branch ^end\n"
    "^else:\n`spirv.Branch ^end|spirv.Unreachable`\n^end:\nspirv.mlir.merge\n}",
    "spirv.mlir.selection -> $T {\nspirv.BranchConditional %$b, ^then, ^end(%$T : $T)\n"
    "^then:\nspirv.Branch ^end(%$T : $T)\n^end(%joined: $T):\nspirv.mlir.merge %joined : $T\n}",
    "spirv.mlir.loop `|control(Unroll)` {\nspirv.Branch ^header(%$T : $T)\n^header(%carried: $T):\n"
    "spirv.BranchConditional %$b, ^body, ^end\n^body:\nspirv.Branch ^continue\n"
    "^continue:\nspirv.Branch ^header(%$T : $T)\n^end:\nspirv.mlir.merge\n}",
    NULL,
};

static const AttributePattern attributes[] = {
    {" spirv.func ", "function_control", "#spirv.function_control<~c>"},
    {" spirv.func spirv.GlobalVariable ", "linkage_attributes",
     "#spirv.linkage_attributes<linkage_name = \"~s\", linkage_type = <`Export|LinkOnceODR`>>"},
    {" spirv.GlobalVariable ", "binding", "~z : i32"},
    {" spirv.GlobalVariable ", "descriptor_set", "~z : i32"},
    {" spirv.GlobalVariable ", "location", "~z : i32"},
    {" spirv.Load spirv.Store ", "memory_access", "#spirv.memory_access<`Volatile|Nontemporal`>"},
    {" spirv.IAdd spirv.IMul spirv.ISub ", "no_signed_wrap", "unit"},
    {0},
};

const Dialect spirv_dialect = {
    .letters =
        {
            ['b'] = "i1",
            ['w'] = "i32",
            ['i'] = "`i|i|i|si|ui``8|16|32|32|64`",
            ['j'] = "~i",
            ['f'] = "`f16|f32|f32|f64`",
            ['e'] = "`~i|~i|~f|~f|i1`", // an element of a vector
            ['B'] = "$[i1$]",
            ['I'] = "$[$i$]",
            ['J'] = "$[$j$]",
            ['F'] = "$[$f$]",
            ['V'] = "vector<$Nx$e>",
            ['X'] = "vector<$Nx$f>",
            ['T'] = "`~e|~e|~e|i32|vector<3x~e>|vector<4x~e>|~g|~g`", // any type
            ['M'] = "~T",
            ['g'] = ("!spirv.`array<2 x ~T>|array<4 x f32, stride=~y>|struct<(~T, ~T)>|"
                     "struct<(i32 [0], ~e [~y])>|matrix<2 x vector<3x~f>>|ptr<~T, ~S>`"),
            ['y'] = "`4|8|16`",
            // Its member 1 is $M.
            ['A'] = "!spirv.`array<3 x $M>|struct<(~T, $M)>|struct<(i32 [0], $M [16])>`",
            ['C'] = "!spirv.array<2 x $A>",
            ['S'] = "`Function|Private|Workgroup|StorageBuffer|CrossWorkgroup|Input|Output`",
            ['P'] = "!spirv.ptr<$T, $S>",
            ['Q'] = "!spirv.ptr<$A, $S>",
            ['R'] = "!spirv.ptr<!spirv.`array<4 x $T>|rtarray<$T>`, $S>",
            ['q'] = "!spirv.ptr<$i, $S>",
            ['c'] = "`None|Inline|DontInline|Pure|Const`",
            ['m'] = "`|[\"Volatile\"]|[\"Aligned\", 4]`",
            ['o'] = "`Workgroup|Subgroup`",
        },
    .code = {binary, compare, cast, call, builtin, global, address, composite, memory, blocks},
    .attributes = attributes,
    .integer = "spirv.Constant `0|1` : $T",
    .real = "spirv.Constant `0.0|-1.5` : $T",
    .integers = "spirv.Constant dense<`0|1`> : $T",
    .reals = "spirv.Constant dense<`0.0|2.5`> : $T",
    .other = "spirv.Undef : $T",
    .loaded = "%slot = spirv.Variable : !spirv.ptr<$T, Function>\n"
              "spirv.Load \"Function\" %slot : $T",
    .plainest = "spirv.Undef : $T",
    .branch = "spirv.Branch",
    .unreachable = "spirv.Unreachable",
};
