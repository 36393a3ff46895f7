// Patterns for the dialects that are converted to the spirv dialect: arith, math, index, complex,
// vector, memref, tensor, scf, cf, func, gpu and ub.
#include "mutators/mlir/pattern.h"
#include "mutators/mlir/requirements.h"

static const char *const binary[] = {
    "arith.`addi|subi|muli|divsi|divui|remsi|remui|andi|ori|xori|shli|shrsi|shrui|maxsi|maxui|"
    "minsi|minui|ceildivsi|floordivsi` %$I, %$I : $I",
    "arith.`addi|subi|muli|shli` %$I, %$I overflow<`nsw|nuw|nsw, nuw`> : $I",
    "arith.`andi|ori|xori` %$B, %$B : $B",
    "arith.`addf|subf|mulf|divf|remf|maximumf|minimumf|maxnumf|minnumf` %$F, %$F ~m : $F",
    "arith.negf %$F : $F",
    "%low, %high = arith.`mulsi_extended %$I, %$I : $I|mului_extended %$I, %$I : $I|"
    "addui_extended %$I, %$I : $I, $B`",
    "index.`add|sub|mul|divs|divu|rems|remu|maxs|maxu|mins|minu|shl|shrs|shru|and|or|xor|"
    "ceildivs|ceildivu|floordivs` %$x, %$x",
    "`index.sizeof|index.constant ~n|index.bool.constant true|ub.poison : $T`",
    NULL,
};

static const char *const compare[] = {
    "arith.cmpi `eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge`, `%$I, %$I : $I|%$B, %$B : $B|"
    "%$x, %$x : $x`",
    "arith.cmpf `false|oeq|ogt|oge|olt|ole|one|ord|ueq|ugt|uge|ult|ule|une|uno|true`, "
    "%$F, %$F ~m : $F",
    "index.cmp `eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge`(%$x, %$x)",
    "arith.select `%$b, %$T, %$T : $T|%$B, %$I, %$I : $B, $I`",
    NULL,
};

static const char *const cast[] = {
    "arith.`extsi|extui` `%$B : $B to $[i32$]|%$B : $B to $[i8$]|%$C : $C to $[i32$]|"
    "%$C : $C to $[i64$]`",
    "arith.trunci %$L : $L to `$B|$C|$[i32$]`",
    "arith.`sitofp|uitofp` `%$I : $I|%$B : $B` to $F",
    "arith.`fptosi|fptoui` %$F : $F to $I",
    "arith.`extf %$H : $H to $[f32$]|truncf %$D : $D to $H|truncf %$D ~{rounding} : $D to $H|"
    "bitcast %$L : $L to $D`",
    "`arith.index_cast|arith.index_castui|index.casts|index.castu` `%$x : $x to $i|%$i : $i to $x|"
    "%$b : i1 to $x|%$x : $x to i1`",
    NULL,
};

static const char *const call[] = {
    "func.func private @$s(%x: $T) -> $T { return %x : $T }\nfunc.call @$s(%$T) : ($T) -> $T",
    "func.func private @$s(%x: $R, %y: $T) { return }\nfunc.call @$s(%$R, %$T) : ($R, $T) -> ()",
    NULL,
};

static const char *const builtin[] = {
    "math.`absf|acos|acosh|asin|asinh|atan|atanh|ceil|cos|cosh|erf|exp|exp2|expm1|floor|log|log10|"
    "log1p|log2|round|roundeven|rsqrt|sin|sinh|sqrt|tan|tanh|isfinite|isinf|isnan` %$F : $F",
    "math.`atan2|powf|copysign` %$F, %$F : $F",
    "math.`fma %$F, %$F, %$F : $F|absi %$I : $I|ctlz %$I : $I|ctpop %$I : $I`",
    "complex.`create %$f, %$f|re %$Z|im %$Z|constant [1.0 : $f, -2.0 : $f]` : $Z",

    "gpu.`thread_id|block_id|block_dim|grid_dim|global_id` `x|y|z`",
    "gpu.`lane_id|subgroup_id : index|num_subgroups : index|subgroup_size : index|barrier`",
    "%width = arith.constant `32|16` : i32\n"
    "%moved, %valid = gpu.`shuffle xor|shuffle up|shuffle down|shuffle idx` %$u, %$w, %width : $u",
    "%moved, %valid = gpu.rotate %$u, ~z, `32|16` : $u",
    "gpu.subgroup_reduce `add|mul|minsi|minui|maxsi|maxui|and|or|xor` %$i `|uniform` : ($i) -> $i",
    "gpu.all_reduce `add|mul|minsi|maxui` %$i `|uniform` {} : ($i) -> $i",
    "gpu.subgroup_reduce `add|mul|minnumf|maxnumf|minimumf|maximumf` %$f "
    "`|uniform|cluster(size = 4)` : ($f) -> $f",
    "gpu.printf \"%d\\n\"`|, %$w : i32|, %$f, %$w : $f, i32`",
    "%tile = gpu.subgroup_mma_`constant_matrix %$h : $K|"
    "load_matrix %$G[%$x, %$x] {leadDimension = 16 : index} : $G -> $K`\n"
    "%next = gpu.subgroup_mma_elementwise `addf|subf|mulf|divf` %tile, %tile : ($K, $K) -> $K\n"
    "`|gpu.subgroup_mma_store_matrix %next, %$G[%$x, %$x] {leadDimension = 16 : index} : $K, $G`",
    NULL,
};

static const char *const address[] = {
    "memref.`cast %$R : $R to memref<?x$e$S>|"
    "extract_aligned_pointer_as_index %$R : $R -> index|"
    "memory_space_cast %$R : $R to memref<8x$e, #spirv.storage_class<Generic>>|"
    "reinterpret_cast %$R to offset: [%$x], sizes: [4], strides: [1] : $R to "
    "memref<4x$e, strided<[1], offset: ?>$S>`",
    NULL,
};

static const char *const composite[] = {
    "vector.`broadcast %$e : $e to $V|broadcast %$1 : $1 to $V|extract %$V[~k] : $e from $V|"
    "extract %$V[%$x] : $e from $V|extract %$V[-1] : $e from $V|extract %$1[0] : $e from $1|"
    "insert %$e, %$V[~k] : $e into $V|insert %$e, %$V[%$x] : $e into $V|"
    "insert %$e, %$1[0] : $e into $1`",
    "vector.shuffle `%$V, %$V [~k, $N] : $V, $V|%$1, %$V [0, 1, -1] : $1, $V|"
    "%$V, %$V [~k] : $V, $V`",
    "vector.from_elements `%$e : $1|%$e, %$e : $2|%$e, %$e, %$e, %$e : $4`",
    "vector.to_elements `%$1 : $1|%$V : $V`",
    "%table = arith.constant dense<`[1, 2, 3, 4]|7`> : tensor<4x$u>\n"
    "tensor.extract %table[%$x] : tensor<4x$u>",
    "arith.constant `dense<[[1, 2], [3, 4]]> : tensor<2x2x$u>|dense<1.5> : tensor<3x$f>|"
    "dense<true> : tensor<2xi1>`",
    NULL,
};

static const char *const vector[] = {
    "vector.reduction <`add|mul|minsi|minui|maxsi|maxui|and|or|xor`>, %$W`|, %$i` : $W into $i",
    "vector.reduction <`add|mul|minnumf|maxnumf|minimumf|maximumf`>, %$X`|, %$f` : $X into $f",
    "%products = arith.mulf %$X, %$X : $X\n"
    "vector.reduction <add>, %products`|, %$f` : $X into $f",
    "vector.`fma %$X, %$X, %$X : $X|step : vector<$Nxindex>|shape_cast %$1 : $1 to vector<1x1x$e>|"
    "interleave %$2, %$2 : $2 -> $4|interleave %$1, %$1 : $1 -> $2`",
    "%even, %odd = vector.deinterleave `%$4 : $4 -> $2|%$2 : $2 -> $1`",
    "%words = vector.broadcast %$w : i32 to vector<2xi32>\nvector.bitcast %words : vector<2xi32> "
    "to vector<`2xf32|4xf16|1xi64|8xi8`>",
    "vector.extract_strided_slice %$4 {offsets = [`0|2`], `sizes = [2], strides = [1]} : $4 to $2|"
    "sizes = [1], strides = [1]} : $4 to $1`",
    "vector.insert_strided_slice `%$2, %$4 ~{slice} : $2|%$1, %$4 ~{slice} : $1` into $4",
    "vector.`load %$R[%$x] : $R, $4|store %$4, %$R[%$x] : $R, $4|load %$R[%$x] : $R, $1|"
    "load %$R[%$x] {alignment = 16} : $R, $2`",
    NULL,
};

static const char *const memory[] = {
    "memref.`load %$R[%$x]|store %$e, %$R[%$x]` `|{nontemporal = true}|{alignment = 8}` : $R",
    "memref.`load %$Q[%$x, %$x]|store %$e, %$Q[%$x, %$x]` : $Q",
    "%cells = memref.alloca() : memref<`|4x`$e, #spirv.storage_class<Function>>",
    "%cells = memref.alloc() : $A\n`|memref.dealloc %cells : $A|memref.load %cells[%$x] : $A`",
    "memref.atomic_rmw `addi|andi|ori|maxs|maxu|mins|minu|assign` %$u, %$U[%$x] : ($u, $U) -> $u",
    NULL,
};

// The last block continues the code that was there, and its argument is the result.
static const char *const blocks[] = {
    "cf.cond_br %$b, ^arm, ^next(%$T : $T)\n^arm:\ncf.br ^next(%$T : $T)\n^next(%joined: $T):",
    "scf.if %$b {\nmemref.store %$e, %$R[%$x] : $R\n} `|else {\nmemref.load %$R[%$x] : $R\n}`",
    "scf.if %$b -> $T {\nscf.yield %$T : $T\n} else {\nscf.yield %$T : $T\n}",
    "scf.for %at = %$x to %$x step %$x {\nmemref.store %$e, %$R[%at] : $R\n}",
    "scf.for `|unsigned` %at = %$u to %$u step %$u iter_args(%carried = %$T) -> $T : $u {\n"
    "scf.yield `%carried|%$T` : $T\n}",
    "scf.while (%before = %$T) : ($T) -> $T {\nscf.condition(%$b) %before : $T\n"
    "} do {\n^body(%after: $T):\nscf.yield `%after|%$T` : $T\n}",
    "scf.index_switch %$x -> $T\ncase ~z {\nscf.yield %$T : $T\n}\ndefault {\nscf.yield %$T : "
    "$T\n}",
    NULL,
};

static const AttributePattern attributes[] = {
    {" builtin.module ", "spirv.target_env", "~{target}"},
    {" gpu.func ", "spirv.entry_point_abi",
     "#spirv.entry_point_abi<`|workgroup_size = [~z, 1, 1]|subgroup_size = 32|"
     "workgroup_size = [8, 2, 1], target_width = 16`>"},
    {0},
};

static const Rule rules[] = {
    {"target", "#spirv.target_env<~{requirements}, #spirv.resource_limits<`|subgroup_size = 16`>>"},
    {"requirements", SHADER_REQUIREMENTS},
    {"requirements", KERNEL_REQUIREMENTS},
    // Without the capabilities for other widths, the conversions emulate them.
    {"requirements", "#spirv.vce<v1.0, [`Shader|Shader|Kernel, Addresses`], "
                     "[SPV_KHR_storage_buffer_storage_class]>"},
    {"rounding", "`to_nearest_even|downward|upward|toward_zero`"},
    {"slice", "{offsets = [`0|2`], strides = [1]}"},
    {0},
};

const Dialect standard_dialects = {
    .letters =
        {
            ['b'] = "i1",
            ['w'] = "i32",
            ['x'] = "index",
            ['h'] = "f16",
            ['i'] = "i`4|8|16|32|32|32|64`",
            ['u'] = "i`8|16|32|32|64`",
            ['f'] = "`f16|f32|f32|f32|f64|bf16`",
            ['e'] = "`~i|~i|~f|~f|i1|index`", // an element of a vector or of memory
            ['B'] = "$[i1$]",
            ['C'] = "$[i`8|16`$]",
            ['L'] = "$[i64$]",
            ['H'] = "$[f16$]",
            ['D'] = "$[f64$]",
            ['I'] = "$[$i$]",
            ['F'] = "$[$f$]",
            ['Z'] = "complex<$f>",
            ['V'] = "vector<$Nx$e>",
            ['W'] = "vector<$Nx$i>",
            ['X'] = "vector<$Nx$f>",
            ['1'] = "vector<1x$e>",
            ['2'] = "vector<2x$e>",
            ['4'] = "vector<4x$e>",
            ['T'] = "`~e|~e|~e|i32|f32|vector<$Nx~e>`", // any type
            ['S'] = ("`||, ~a|, #spirv.storage_class<StorageBuffer>|"
                     ", #spirv.storage_class<CrossWorkgroup>|, #spirv.storage_class<Workgroup>`"),
            ['R'] = "memref<8x$e$S>",
            ['P'] = "$R",
            ['Q'] = "memref<`4x2x$e|?x2x$e|4x2x$e, strided<[4, 1], offset: 2>`$S>",
            ['U'] = "memref<8x$u$S>",
            ['A'] = "memref<4x$e, #spirv.storage_class<Workgroup>>",
            ['G'] = "memref<16x16xf16$S>",
            ['K'] = "!gpu.mma_matrix<16x16xf16, \"COp\">",
            ['m'] = "`||fastmath<fast>|fastmath<nnan>`",
        },
    .prefers_short_vectors = true,
    .rules = rules,
    .code = {[CODE_BINARY] = binary,
             [CODE_COMPARE] = compare,
             [CODE_CAST] = cast,
             [CODE_CALL] = call,
             [CODE_BUILTIN] = builtin,
             [CODE_ADDRESS] = address,
             [CODE_COMPOSITE] = composite,
             [CODE_MEMORY] = memory,
             [CODE_BLOCKS] = blocks,
             [CODE_VECTOR] = vector},
    .attributes = attributes,
    .constant = "arith.constant ~v : $T",
    .other = "ub.poison : $T",
    .plainest = "ub.poison : $T",
    .branch = "cf.br",
    .unreachable = "ub.unreachable",
};
