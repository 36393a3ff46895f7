// Patterns for the llvm dialect.
#include "mutators/mlir/pattern.h"

static const char *const binary[] = {
    "llvm.`add|sub|mul|udiv|sdiv|urem|srem|shl|lshr|ashr|and|or|xor` %$I, %$I : $I",
    "llvm.`add|sub|mul|shl` %$I, %$I overflow<`nsw|nuw|nsw, nuw`> : $I",
    "llvm.`udiv exact|sdiv exact|lshr exact|ashr exact|or disjoint` %$I, %$I : $I",
    "llvm.`fadd|fsub|fmul|fdiv|frem` %$F, %$F `|{fastmathFlags = ~m}` : $F",
    "llvm.fneg %$F : $F",
    NULL,
};

static const char *const compare[] = {
    "llvm.icmp \"`eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge`\" `%$I, %$I : $I|%$P, %$P : $P`",
    "llvm.fcmp \"`_false|oeq|ogt|ole|one|ord|ueq|uge|ult|une|uno|_true`\" %$F, %$F : $F",
    "llvm.select `%$b, %$T, %$T : i1, $T|%$B, %$I, %$I : $B, $I|%$B, %$F, %$F : $B, $F`",
    NULL,
};

static const char *const cast[] = {
    ("%wide = llvm.`zext|sext|zext nneg` %$I : $I to $[i512$]\n"
     "llvm.trunc %wide `|overflow<nsw>` : $[i512$] to $J"),
    "llvm.`zext|sext` %$B : $B to $[i`8|24|32|64`$]",
    "llvm.`sitofp|uitofp` %$I : $I to $F",
    "llvm.`fptosi|fptoui` %$F : $F to $I",
    "llvm.`fpext %$H : $H|fptrunc %$D : $D` to $[f32$]",
    "llvm.bitcast `%$l : i64 to f64|%$l : i64 to vector<64xi1>|%$H : $H to $[i16$]|%$T : $T to $T`",
    "llvm.`ptrtoint %$P : $P to $i|inttoptr %$i : $i to $P|addrspacecast %$P : $P to $Q`",
    "llvm.freeze %$T : $T",
    NULL,
};

#define LANDING "^unwind:\n%pad = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>\n"

static const char *const call[] = {
    "llvm.func @$s($T, $I) -> $R\nllvm.call `|tail` @$s(%$T, %$I) : ($T, $I) -> $R",
    "llvm.func @$s(%x: $T) -> $T { llvm.return %x : $T }\nllvm.call @$s(%$T) : ($T) -> $T",
    "llvm.func @$s($P, ...)\n"
    "llvm.call @$s(%$P, %$T) vararg(!llvm.func<void ($P, ...)>) : ($P, $T) -> ()",
    "llvm.func @$s()\nllvm.call @$s() [\"`deopt|tag`\"(%$T : $T)] : () -> ()",
    "llvm.call %$P(%$T) : $P, ($T) -> `$R|()`",
    "llvm.func @$s($T) -> $R\n"
    "%result = llvm.invoke @$s(%$T) to ^next unwind ^unwind : ($T) -> $R\n" LANDING
    "`llvm.unreachable|llvm.resume %pad : !llvm.struct<(ptr, i32)>`\n^next:",
    "llvm.inline_asm `|has_side_effects` \"\", \"=r,r\" %$T : ($T) -> $R",
    NULL,
};

static const char *const builtin[] = {
    "llvm.intr.`sqrt|sin|cos|exp|log2|fabs|floor|round|roundeven|tanh`(%$F) : ($F) -> $F",
    "llvm.intr.`pow|copysign|maxnum|minimum|atan2`(%$F, %$F) : ($F, $F) -> $F",
    "llvm.intr.`fma|fmuladd`(%$F, %$F, %$F) : ($F, $F, $F) -> $F",
    "llvm.intr.`powi|ldexp`(%$F, %$i) : ($F, $i) -> $F",
    "llvm.intr.`lround|llround|lrint|llrint`(%$f) : ($f) -> $i",
    "llvm.intr.`ctpop|bitreverse|bswap`(%$I) : ($I) -> $I",
    "llvm.intr.`smax|umin|sadd.sat|usub.sat|sshl.sat`(%$I, %$I) : ($I, $I) -> $I",
    "llvm.intr.`fshl|fshr`(%$I, %$I, %$I) : ($I, $I, $I) -> $I",
    "llvm.intr.`scmp|ucmp`(%$I, %$I) : ($I, $I) -> $J",
    "\"llvm.intr.`ctlz|cttz`\"(%$I) <{is_zero_poison = `true|false`}> : ($I) -> $I",
    "\"llvm.intr.`sadd|usub|umul`.with.overflow\"(%$I, %$I) : ($I, $I) -> !llvm.struct<($I, $B)>",
    "\"llvm.intr.is.fpclass\"(%$F) <{bit = `0|3|1023` : i32}> : ($F) -> $B",
    "\"llvm.intr.vector.reduce.`add|mul|and|xor|smax|umin`\"(%$W) : ($W) -> $i",
    "llvm.intr.vector.reduce.`fmax|fminimum`(%$X) : ($X) -> $f",
    "\"llvm.intr.`memcpy|memmove`\"(%$P, %$Q, %$i) <{isVolatile = false}> : ($P, $Q, $i) -> ()",
    "\"llvm.intr.memset\"(%$P, %$c, %$i) <{isVolatile = true}> : ($P, i8, $i) -> ()",
    "llvm.intr.`vastart|vaend|stackrestore` %$P : $P",
    "llvm.intr.`assume %$b : i1|expect %$i, %$i : $i|stacksave : $P|ssa.copy %$T : $T|trap`",
    "llvm.intr.masked.load %$P, %$Y {alignment = `1|4|16` : i32} : ($P, $Y) -> $V",
    "llvm.intr.masked.store %$V, %$P, %$Y {alignment = `1|4` : i32} : $V, $Y into $P",
    "llvm.intr.`get.active.lane.mask %$i, %$i : $i, $i to $Y|stepvector : $W`",
    "llvm.intr.vector.extract %$V[0] : vector<1x$e> from $V",
    "llvm.call_intrinsic \"llvm.`fabs|sqrt|canonicalize|trunc`\"(%$F) : ($F) -> $F",
    "llvm.call_intrinsic \"llvm.`ctpop|abs|memset|assume|missing`\"(%$T) : ($T) -> `$T|()`",
    NULL,
};

#define ADDRESS "llvm.mlir.addressof @$s : $P"

static const char *const global[] = {
    "llvm.mlir.global ~L `|constant` @$s(~n : i64) {addr_space = $a : i32} : $i\n" ADDRESS,
    "llvm.mlir.global `external|extern_weak` @$s() {addr_space = $a : i32} : $T\n" ADDRESS,
    "llvm.mlir.global ~L constant @$s(\"`|text|a\\00`\") {addr_space = $a : i32}\n" ADDRESS,
    "llvm.mlir.global ~L @$s(dense<`0|1`> : `vector<$Nx$i>|tensor<$Nx$i>|tensor<2x$Nx$i>`) "
    "{addr_space = $a : i32} : `$W|!llvm.array<$N x $i>|!llvm.array<2 x array<$N x $i>>`\n" ADDRESS,
    "llvm.mlir.global ~L @$s() {addr_space = $a : i32} : $T {\n"
    "%value = llvm.mlir.`zero|undef|poison` : $T\nllvm.return %value : $T }\n" ADDRESS,
    "llvm.func @$s.f() { llvm.return }\nllvm.mlir.alias `external|private|weak` @$s : $T {\n"
    "%f = llvm.mlir.addressof @$s.f : !llvm.ptr\nllvm.return %f : !llvm.ptr }\n"
    "llvm.mlir.addressof @$s : !llvm.ptr",
    "llvm.func @$s($T)\nllvm.`mlir.addressof|dso_local_equivalent` @$s : !llvm.ptr",
    NULL,
};

static const char *const address[] = {
    "llvm.getelementptr ~h %$P[%$i] : ($P, $i) -> $P, $T",
    "llvm.getelementptr ~h %$P[`0|1|-1|65536`, 1] : ($P) -> $P, $A",
    "llvm.getelementptr ~h %$P[%$i, %$j, 1] : ($P, $i, $j) -> $P, !llvm.array<~z x $A>",
    "llvm.getelementptr %$P[0, `0|7|-1`] : ($P) -> $P, `$V|!llvm.array<~z x $T>`",
    "llvm.getelementptr ~h %$P[%$W] : ($P, $W) -> vector<$Nx$P>, $T",
    NULL,
};

static const char *const composite[] = {
    "llvm.extractelement %$V[%$j : $j] : $V",
    "llvm.insertelement %$e, %$V[%$j : $j] : $V",
    "llvm.shufflevector %$V, %$V [~k`|, ~k|, -1, $N|, ~k, ~k, ~k`] : $V",
    "llvm.extractvalue `%$A[1] : $A|%$C[0, 1] : $C|%$C[1] : $C`",
    "llvm.insertvalue `%$M, %$A[1] : $A|%$M, %$C[1, 1] : $C|%$A, %$C[0] : $C`",
    NULL,
};

static const char *const memory[] = {
    "llvm.alloca `|inalloca` %$i x $T : ($i) -> `!llvm.ptr|$P`",
    "llvm.load `|volatile` %$P `|invariant|{nontemporal}` : $P -> $T",
    "llvm.store `|volatile` %$T, %$P `|{alignment = 2 : i64}` : $T, $P",
    "llvm.load %$P atomic `acquire|monotonic|unordered` {alignment = 8 : i64} : $P -> `$u|$f|$Q`",
    "llvm.atomicrmw `xchg|add|nand|umax|min|uinc_wrap|usub_sat` %$P, %$u ~o : $P, $u",
    "llvm.atomicrmw `xchg|fadd|fsub|fmax|fminimum` %$P, %$f ~o : $P, $f",
    "llvm.cmpxchg `|weak|volatile` %$P, %$u, %$u ~o monotonic : $P, $u",
    "llvm.fence `|syncscope(\"agent\")` `acquire|release|seq_cst`",
    "llvm.va_arg %$P : ($P) -> $T",
    NULL,
};

// The last block continues the code that was there, and its argument is the result.
static const char *const blocks[] = {
    "llvm.cond_br %$b `|weights([1, 9])`, ^arm, ^next(%$T : $T)\n"
    "^arm:\nllvm.br ^next(%$T : $T)\n^next(%joined: $T):",
    "llvm.cond_br %$b, ^next(%$T : $T), ^next(%$T : $T)\n^next(%joined: $T):",
    "llvm.cond_br %$b, ^stop, ^next\n^stop:\nllvm.unreachable\n^next:",
    "llvm.switch %$i : $i, ^next(%$T : $T) [\n0: ^arm,\n1: `^arm|^next(%$T : $T)`\n]\n"
    "^arm:\nllvm.br ^next(%$T : $T)\n^next(%joined: $T):",
    "llvm.br ^loop(%$T : $T)\n^loop(%carried: $T):\n"
    "llvm.cond_br %$b, ^loop(%$T : $T), ^next(%carried : $T)\n^next(%joined: $T):",
    "llvm.indirectbr %$P : $P, [^next(%$T : $T)`|, ^next(%$T : $T)`]\n^next(%joined: $T):",
    NULL,
};

#define SYMBOLS " llvm.func llvm.mlir.global llvm.mlir.alias "
#define ACCESSES " llvm.load llvm.store llvm.atomicrmw llvm.cmpxchg "
#define PARAMETER "{llvm.`noundef|noalias|signext|zeroext|inreg|nonnull|returned|byval = ~T`}"

static const AttributePattern attributes[] = {
    {SYMBOLS, "linkage", "#llvm.linkage<`~L|~L|appending|common|available_externally`>"},
    {SYMBOLS, "visibility_", "`0|1|2` : i64"},
    {SYMBOLS, "unnamed_addr", "`0|1|2` : i64"},
    {SYMBOLS, "dso_local", "unit"},
    {" llvm.func llvm.mlir.global ", "section", "\"`|.data|llvm.metadata`\""},
    {" llvm.mlir.global ", "thread_local_", "unit"},
    {" llvm.mlir.global ", "externally_initialized", "unit"},
    {" llvm.mlir.global llvm.func llvm.alloca" ACCESSES, "alignment", "`1|2|8|64|4096|~n` : i64"},
    {" llvm.func llvm.call llvm.invoke ", "CConv",
     "#llvm.cconv<`ccc|fastcc|spir_funccc|spir_kernelcc`>"},
    {" llvm.func llvm.call llvm.invoke ", "arg_attrs", "[" PARAMETER "]"},
    {" llvm.func llvm.call llvm.invoke ", "res_attrs", "[" PARAMETER "]"},
    {" llvm.func llvm.call ", "convergent", "unit"},
    {" llvm.func llvm.call ", "no_inline", "unit"},
    {" llvm.func llvm.call ", "no_unwind", "unit"},
    {" llvm.func ", "passthrough",
     "[`\"cold\"|\"key\"|[\"key\", \"~n\"]|[\"alignstack\", \"8\"]`]"},
    {" llvm.func ", "reqd_work_group_size", "array<i32: 1, ~z, ~z>"},
    {" llvm.func ", "intel_reqd_sub_group_size", "~z : i32"},
    {" llvm.func ", "vec_type_hint", "#llvm.vec_type_hint<hint = ~T>"},
    {" llvm.func ", "function_entry_count", "~n : i64"},
    {" llvm.func ", "frame_pointer", "#llvm.framePointerKind<`none|all`>"},
    {" llvm.func ", "garbageCollector", "\"shadow-stack\""},
    {" llvm.call ", "TailCallKind", "#llvm.tailcallkind<`tail|musttail|notail`>"},
    {" llvm.call llvm.fadd llvm.fmul llvm.fcmp llvm.select ", "fastmathFlags", "~m"},
    {" llvm.call llvm.invoke llvm.switch ", "branch_weights", "array<i32: 1`|, 2|, 2, 3`>"},
    {" llvm.br llvm.cond_br ", "loop_annotation",
     "#llvm.loop_annotation<`mustProgress = true|unroll = <count = ~z : i32>|"
     "vectorize = <width = ~z : i32>|licm = <disable = true>|pipeline = <disable = false>`>"},
    {ACCESSES, "syncscope", "\"`singlethread|workgroup`\""},
    {ACCESSES "llvm.call ", "access_groups", "[#llvm.access_group<id = distinct[0]<>>]"},
    {ACCESSES "llvm.call ", "alias_scopes",
     "[#llvm.alias_scope<id = \"~s\", domain = <id = \"domain\">>]"},
    {" llvm.load ", "dereferenceable", "#llvm.dereferenceable<bytes = ~z>"},
    {" builtin.module ", "llvm.data_layout", "\"`e|E|e-p:32:32|e-i64:64-A5-G1|e-P2`\""},
    {0},
};

const Dialect llvm_dialect = {
    .letters =
        {
            ['b'] = "i1",
            ['c'] = "i8",
            ['l'] = "i64",
            ['i'] = "i~d",
            ['j'] = "i~d",
            ['u'] = "i`8|16|32|64|128`",
            ['f'] = "`f16|f32|f32|f64|bf16|f128|f80`",
            ['e'] = "`~i|~i|~f|~Q`", // an element of a vector
            ['B'] = "$[i1$]",
            ['I'] = "$[$i$]",
            ['J'] = "$[$j$]",
            ['F'] = "$[$f$]",
            ['H'] = "$[`f16|bf16`$]",
            ['D'] = "$[`f64|f128`$]",
            ['V'] = "vector<$Nx$e>",
            ['W'] = "vector<$Nx$i>",
            ['X'] = "vector<$Nx$f>",
            ['Y'] = "vector<$Nxi1>",
            ['P'] = "!llvm.ptr<$a>",
            ['Q'] = "!llvm.ptr<~a>",
            ['T'] = "`~e|~e|~e|i32|vector<$Nx~e>|vector<[$N]x~i>|~g|~g`", // any type
            ['R'] = "~T",
            ['M'] = "~T",
            ['g'] = "!llvm.`array<~z x ~T>|struct<(~T, ~T)>|struct<\"~s\", (~T)>|struct<()>`",
            // Its member 1 is $M.
            ['A'] = "!llvm.`array<3 x $M>|struct<(~T, $M)>|struct<packed (i8, $M, ~T)>`",
            ['C'] = "!llvm.array<2 x $A>",
            ['L'] = "`external|internal|private|weak|linkonce_odr`",
            ['h'] = "`|inbounds|nuw|nusw`",
            ['m'] = "#llvm.fastmath<`fast|nnan|ninf, nsz|contract`>",
            ['o'] = "`monotonic|acquire|acq_rel|seq_cst`",
        },
    .code = {binary, compare, cast, call, builtin, global, address, composite, memory, blocks},
    .attributes = attributes,
    .integer = "llvm.mlir.constant(`0 : $T|1 : $T|~n : i64`) : $T",
    .real = "llvm.mlir.constant(`0.0|-1.5|1.0e30` : $T) : $T",
    .integers = "llvm.mlir.constant(dense<`0|1`> : $T) : $T",
    .reals = "llvm.mlir.constant(dense<`0.0|2.5`> : $T) : $T",
    .other = "`llvm.mlir.zero|llvm.mlir.undef|llvm.mlir.poison` : $T",
    .loaded = "%one = llvm.mlir.constant(1 : i32) : i32\n"
              "%slot = llvm.alloca %one x $T : (i32) -> !llvm.ptr\n"
              "llvm.load %slot : !llvm.ptr -> $T",
    .plainest = "llvm.mlir.zero : $T",
    .branch = "llvm.br",
    .unreachable = "llvm.unreachable",
};
