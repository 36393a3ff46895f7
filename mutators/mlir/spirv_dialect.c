// Patterns for the spirv dialect.
#include "base/text.h"
#include "mutators/mlir/spirv_tables.h"

static const char *const binary[] = {
    "spirv.`IAdd|ISub|IMul|SDiv|UDiv|SRem|SMod|UMod|BitwiseAnd|BitwiseOr|BitwiseXor` %$I, %$I : $I",
    "spirv.`FAdd|FSub|FMul|FDiv|FRem|FMod` %$F, %$F : $F",
    "spirv.Shift`LeftLogical|RightLogical|RightArithmetic` %$I, %$J : $I, $J",
    "spirv.Logical`And|Or|Equal|NotEqual` %$B, %$B : $B",
    "spirv.`SNegate %$I : $I|Not %$I : $I|FNegate %$F : $F|LogicalNot %$B : $B`",
    "spirv.`BitCount|BitReverse` %$I : $I",
    "spirv.BitField`Insert %$I,|SExtract|UExtract` %$I, %$j, %$w : $I, $j, i32",
    ("spirv.`IAddCarry|ISubBorrow|UMulExtended|SMulExtended` %$I, %$I : "
     "!spirv.struct<($I, $I)>"),
    "spirv.`Dot %$X, %$X : $X -> $f|VectorTimesScalar %$X, %$f : ($X, $f) -> $X`",
    NULL,
};

static const char *const compare[] = {
    "spirv.`IEqual|INotEqual|SLessThan|SLessThanEqual|ULessThan|ULessThanEqual|SGreaterThan|"
    "SGreaterThanEqual|UGreaterThan|UGreaterThanEqual` %$I, %$I : $I",
    "spirv.FOrd`Equal|NotEqual|LessThan|LessThanEqual|GreaterThan|GreaterThanEqual` %$F, %$F : $F",
    "spirv.FUnord`Equal|NotEqual|LessThan|LessThanEqual|GreaterThan|GreaterThanEqual` %$F, %$F : "
    "$F",
    "spirv.`Ordered|Unordered` %$F, %$F : $F",
    "spirv.`IsNan|IsInf|IsFinite` %$F : $F",
    "spirv.Select `%$b, %$I, %$I : i1, $I|%$B, %$F, %$F : $B, $F|%$b, %$P, %$P : i1, $P`",
    NULL,
};

static const char *const cast[] = {
    "spirv.`SConvert|UConvert` %$I : $I to $J",
    "spirv.`ConvertSToF|ConvertUToF` %$I : $I to $F",
    "spirv.`ConvertFToS|ConvertFToU` %$F : $F to $I",
    "spirv.FConvert %$F : $F to $[~f$]",
    "%address = spirv.ConvertPtrToU %$r : $r to i64\n"
    "`|spirv.ConvertUToPtr %address : i64 to $r`",
    "%any = spirv.PtrCastToGeneric %$W : $W to !spirv.ptr<$e, Generic>\n"
    "spirv.GenericCastToPtr`|Explicit` %any : !spirv.ptr<$e, Generic> to $W",
    "%single = spirv.Undef : $[f32$]\n`spirv.INTEL.RoundFToTF32 %single : $[f32$] to $[f32$]|"
    "%bits = spirv.INTEL.ConvertFToBF16 %single : $[f32$] to $[i16$]\n"
    "spirv.INTEL.ConvertBF16ToF %bits : $[i16$] to $[f32$]|"
    "spirv.FConvert %single : $[f32$] to $[bf16$]`",
    "spirv.Bitcast `%$w : i32 to f32|%$w : i32 to vector<2xf16>|%$P : $P to !spirv.ptr<~T, $S>`",
    NULL,
};

static const char *const call[] = {
    "spirv.func @$s(%x: $T) -> $T \"~c\" { spirv.ReturnValue %x : $T }\n"
    "spirv.FunctionCall @$s(%$T) : ($T) -> $T",
    "spirv.func @$s(%x: $P, %y: $T) \"~c\" { spirv.Return }\n"
    "spirv.FunctionCall @$s(%$P, %$T) : ($P, $T) -> ()",
    "spirv.func @$s(%x: !spirv.ptr<$e, PhysicalStorageBuffer> "
    "{spirv.decoration = #spirv.decoration<`Aliased|Restrict`>}) \"~c\" { spirv.Return }",
    "spirv.func @$s(%x: $e {spirv.decoration = #spirv.decoration<RelaxedPrecision>}) \"~c\" {\n"
    "`spirv.Return|spirv.Kill` }",
    "spirv.func @$s(%x: i32) \"None\" { spirv.EXT.EmitMeshTasks %x, %x, %x : i32, i32, i32 }",
    "spirv.func @$s($T) -> $I \"None\" attributes {linkage_attributes = "
    "#spirv.linkage_attributes<linkage_name = \"$s\", linkage_type = <Import>>}\n"
    "spirv.FunctionCall @$s(%$T) : ($T) -> $I",
    NULL,
};

static const char *const global[] = {
    "spirv.GlobalVariable @$s `|bind(~z, ~z)|built_in(\"WorkgroupId\")` : $P\n"
    "spirv.mlir.addressof @$s : $P",
    "spirv.SpecConstant @$s `|spec_id(~z)` = 1 : $i\nspirv.mlir.referenceof @$s : $i",
    "spirv.SpecConstant @$s `|spec_id(~z)` = ~{constant}",
    "spirv.GlobalVariable @$s `|bind(~z, ~z)` : !spirv.ptr<~{interface}, `~S|Input|Uniform|"
    "UniformConstant|PushConstant`>",
    "spirv.SpecConstant @$s.first = 1 : $i\n"
    "spirv.GlobalVariable @$s initializer(@$s.first) : $q\nspirv.mlir.addressof @$s : $q",
    "spirv.SpecConstant @$s.part = 1.0 : $f\n"
    "spirv.`SpecConstantComposite @$s (@$s.part, @$s.part, @$s.part) : $E\n"
    "spirv.mlir.referenceof @$s|EXT.SpecConstantCompositeReplicate @$s (@$s.part)` : $E",
    "%one = spirv.Constant 1 : $i\nspirv.SpecConstantOperation wraps "
    "\"spirv.`IAdd|ISub|IMul|UDiv|BitwiseOr|ShiftLeftLogical`\"(%one, %one) : ($i, $i) -> $i",
    "spirv.Constant `[1 : $i, ~z : $i] : !spirv.array<2 x $i>|"
    "dense<[[1, 2], [3, 4]]> : tensor<2x2x$i> : !spirv.array<2 x !spirv.array<2 x $i>>|"
    "dense<1.5> : tensor<3x$f> : !spirv.array<3 x $f>|"
    "[dense<1.0> : $3, dense<1.0> : $3] : !spirv.array<2 x $3>|"
    "dense<[1, 2]> : !spirv.arm.tensor<2xi32>|dense<0> : !spirv.arm.tensor<2x2xi8>`",
    "spirv.EXT.ConstantCompositeReplicate `[1 : $i] : vector<$Nx$i>|[2.0 : $f] : $E|"
    "[dense<1.0> : $3] : !spirv.array<2 x $3>|[true] : vector<2xi1>`",
    NULL,
};

#define ENTRY(model)                                                                               \
    "spirv.func @$s() \"None\" { spirv.Return }\nspirv.EntryPoint \"" model "\" @$s"
#define MODE "\nspirv.ExecutionMode @$s "

static const char *const declaration[] = {
    ENTRY("GLCompute") MODE "\"LocalSize\", ~z, 1, 1",
    ENTRY("Kernel") MODE "`\"ContractionOff\"|\"LocalSizeHint\", 1, ~z, 1|\"SubgroupSize\", 8`",
    ENTRY("Fragment") MODE "\"`OriginUpperLeft|EarlyFragmentTests|DepthReplacing`\"",
    "spirv.GlobalVariable @$s.in : !spirv.ptr<$T, `Input|Output`>\n" ENTRY("Vertex") ", @$s.in",
    "spirv.func @$s(%x: !spirv.ptr<!spirv.struct<($T)>, StorageBuffer> ~{binding}"
    "`|, %y: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 9), StorageBuffer>}`) "
    "\"None\" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<"
    "workgroup_size = [8, 1, 1]`|, subgroup_size = 32|, target_width = 16`>} { spirv.Return }",
    "spirv.GlobalVariable @$s.in bind(0, 0) : !spirv.ptr<$t, UniformConstant>\n"
    "spirv.GlobalVariable @$s.out bind(0, 1) : !spirv.ptr<$t, UniformConstant>\n"
    "`|spirv.ARM.GraphEntryPoint @$s, @$s.in, @$s.out`\nspirv.ARM.Graph @$s(%x: $t) -> $t {\n"
    "%fixed = spirv.ARM.GraphConstant {graph_constant_id = ~z : i32} : $t\n"
    "spirv.ARM.GraphOutputs `%x|%fixed` : $t }",
    NULL,
};

static const char *const address[] = {
    "%one = spirv.Constant 1 : $j\n"
    "spirv.AccessChain %$Q[%one] : $Q, $j -> !spirv.ptr<$M, $S>",
    "%one = spirv.Constant 1 : i32\n%inner = spirv.AccessChain %$D[%$j] : $D, $j -> $Q\n"
    "spirv.AccessChain %inner[%one] : $Q, i32 -> !spirv.ptr<$M, $S>",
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
    "spirv.Variable : !spirv.ptr<$T, Function>",
    "%first = spirv.Constant 1 : $i\nspirv.Variable init(%first) : !spirv.ptr<$i, Function>",
    "spirv.Load \"$S\" %$P ~m : $T",
    "spirv.Store \"$S\" %$P, %$T ~m : $T",
    "spirv.CopyMemory \"$S\" %$P, \"$S\" %$P `~m|[\"Aligned\", 4], [\"Aligned\", 8]` : $T",
    ("spirv.Atomic`And|IAdd|ISub|Or|SMax|SMin|UMax|UMin|Xor|Exchange` <~o> <~{semantics}> "
     "%$q, %$i : $q"),
    "spirv.AtomicI`Increment|Decrement` <~o> <~{semantics}> %$q : $q",
    "spirv.AtomicCompareExchange`|Weak` <~o> <~{semantics}> <None> %$q, %$i, %$i : $q",
    "spirv.EXT.AtomicFAdd <~o> <~{semantics}> %$r, %$f : $r",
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
    "spirv.mlir.selection {\nspirv.BranchConditional %$b, ^then, ^else\n"
    "^then:\nspirv.Store \"$S\" %$r, %$f : $f\nspirv.Branch ^end\n"
    "^else:\nspirv.Store \"$S\" %$r, %$f : $f\nspirv.Branch ^end\n^end:\nspirv.mlir.merge\n}",
    "spirv.mlir.selection {\nspirv.Switch %$i : $i, [\ndefault: ^end(%$T : $T),\n"
    "0: ^arm`|,\n1: ^arm|,\n2: ^end(%$T : $T)`\n]\n"
    "^arm:\nspirv.Branch ^end(%$T : $T)\n^end(%joined: $T):\nspirv.mlir.merge\n}",
    "spirv.mlir.loop -> $T {\nspirv.Branch ^header(%$T : $T)\n^header(%carried: $T):\n"
    "spirv.BranchConditional %$b, ^continue, ^end\n"
    "^continue:\nspirv.Branch ^header(%$T : $T)\n^end:\nspirv.mlir.merge %carried : $T\n}",
    "spirv.mlir.loop `|control(Unroll)` {\nspirv.Branch ^header(%$T : $T)\n^header(%carried: $T):\n"
    "spirv.BranchConditional %$b, ^body, ^end\n^body:\nspirv.Branch ^continue\n"
    "^continue:\nspirv.Branch ^header(%$T : $T)\n^end:\nspirv.mlir.merge\n}",
    NULL,
};

// A logical pointer may be neither loaded nor undefined.
static const char *origin(const char *type) {
    if (!text_starts_with(type, "!spirv.ptr<") || text_ends_with(type, " Generic>"))
        return NULL;
    return text_ends_with(type, " Function>")
               ? "spirv.Variable : $T"
               : "spirv.GlobalVariable @$s : $T\nspirv.mlir.addressof @$s : $T";
}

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
            ['H'] = "$[`f16|f32`$]",
            ['3'] = "vector<3x$f>",
            ['4'] = "vector<4xi32>",
            ['8'] = "vector<4xi8>",
            ['x'] = "!spirv.matrix<3 x $3>",
            ['E'] = "`$3|!spirv.array<3 x $f>|!spirv.struct<($f, $f, $f)>`",
            ['K'] = "!spirv.coopmatrix<8x16x$f, Subgroup, Matrix`A|B|Acc`>",
            ['G'] = ("!spirv.image<f32, Dim2D, `NoDepth|IsDepth`, NonArrayed, SingleSampled, "
                     "NeedSampler, Unknown>"),
            ['t'] = "~{tensor}",
            ['r'] = "!spirv.ptr<$f, $S>",
            ['W'] = "!spirv.ptr<$e, `Function|Workgroup|CrossWorkgroup`>",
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
            ['S'] = "`Function|Private|Workgroup|StorageBuffer|CrossWorkgroup|Output`",
            ['P'] = "!spirv.ptr<$T, $S>",
            ['Q'] = "!spirv.ptr<$A, $S>",
            ['D'] = "!spirv.ptr<$C, $S>",
            ['R'] = "!spirv.ptr<!spirv.`array<4 x $T>|rtarray<$T>`, $S>",
            ['q'] = "!spirv.ptr<$i, $S>",
            ['c'] = "`None|Inline|DontInline|Pure|Const`",
            ['m'] = "`|[\"Volatile\"]|[\"Aligned\", 4]`",
            ['o'] = "`Workgroup|Subgroup|Subgroup|Subgroup`", // subgroups alone are non-uniform
        },
    .prefers_short_vectors = true,
    .rules = spirv_rules,
    .code = {binary, compare, cast, call, spirv_builtins, global, address, composite, memory,
             blocks, spirv_matrices_and_images, declaration},
    .attributes = spirv_attributes,
    .constant = "spirv.Constant ~v : $T",
    .other = "spirv.Undef : $T",
    .loaded = "%slot = spirv.Variable : !spirv.ptr<$T, Function>\n"
              "spirv.Load \"Function\" %slot : $T",
    .stored = "%slot = spirv.Variable : !spirv.ptr<$T, Function>\n"
              "spirv.Store \"Function\" %slot, %$T : $T",
    .origin = origin,
    .plainest = "spirv.Undef : $T",
    .branch = "spirv.Branch",
    .unreachable = "spirv.Unreachable",
};
