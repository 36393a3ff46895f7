// Patterns for the llvm dialect.
#include "mutators/mlir/llvm_tables.h"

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
    "llvm.fcmp \"`_false|oeq|ogt|oge|olt|ole|one|ord|ueq|ugt|uge|ult|ule|une|uno|_true`\" "
    "%$F, %$F : $F",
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
    "llvm.mlir.constant(~n : `i64|index`) : $i",
    NULL,
};

#define LANDING "^unwind:\n%pad = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>\n"

static const char *const call[] = {
    "llvm.func @$s($T, $I) -> $R\nllvm.call `|tail` @$s(%$T, %$I) : ($T, $I) -> $R",
    "llvm.func @$s(%x: $T) -> $T { llvm.return %x : $T }\nllvm.call @$s(%$T) : ($T) -> $T",
    "llvm.func @$s($P, ...)\n"
    "llvm.call @$s(%$P, %$T) vararg(!llvm.func<void ($P, ...)>) : ($P, $T) -> ()",
    "llvm.func @$s()\nllvm.call @$s() [\"`deopt|tag`\"(%$T : $T)] : () -> ()",
    "llvm.func @$s(~{handle}, $T) -> ~{handle}",
    "llvm.call %$P(%$T) : $P, ($T) -> `$R|()`",
    "llvm.func @$s($T) -> $R\n"
    "%result = llvm.invoke @$s(%$T) to ^next unwind ^unwind : ($T) -> $R\n" LANDING
    "`llvm.unreachable|llvm.resume %pad : !llvm.struct<(ptr, i32)>`\n^next:",
    "llvm.inline_asm `|has_side_effects` \"\", \"=r,r\" %$T : ($T) -> $R",
    "llvm.inline_asm `|is_align_stack` `|tail_call_kind = <tail>` `|asm_dialect = intel` "
    "operand_attrs = [{elementtype = ~e}] \"nop\", \"*m\" %$P : ($P) -> ()",
    "llvm.func @$s(%out: $p {llvm.sret = ~e}, %chain: $p {llvm.nest}) { llvm.return }",
    "llvm.func @$s(%x: $e {llvm.returned}, %y: i32 {llvm.allocalign}) -> $e { llvm.return %x : $e "
    "}",
    "%null = llvm.mlir.zero : $p\n%none = llvm.mlir.zero : !llvm.array<1 x ptr>\n"
    "llvm.invoke %$p(%$T) to ^next unwind ^unwind : $p, ($T) -> ()\n^unwind:\n"
    "%pad = llvm.landingpad `(catch %null : $p)|(filter %none : !llvm.array<1 x ptr>)` "
    ": !llvm.struct<(ptr, i32)>\n"
    "llvm.unreachable\n^next:",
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
    "llvm.mlir.global ~L `|constant` @$s~{initializer}\nllvm.mlir.addressof @$s : $p",
    "llvm.mlir.global ~L @$s.to(0 : i64) : i64\nllvm.mlir.global ~L @$s() : $O {\n"
    "%to = llvm.mlir.addressof @$s.to : $p\n%at = llvm.getelementptr %to[~z] : ($p) -> $p, i8\n"
    "%number = llvm.ptrtoint %to : $p to i64\n%none = llvm.mlir.`undef|zero` : $O\n"
    "%some = llvm.insertvalue %at, %none[0] : $O\n"
    "%all = llvm.insertvalue %number, %some[1, ~k] : $O\nllvm.return %all : $O }",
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
    "llvm.load %$P atomic `acquire|monotonic|unordered` {alignment = 8 : i64} : $P -> `$u|$E|$Q`",
    "llvm.store %$u, %$P atomic `release|seq_cst|unordered` {alignment = 8 : i64} : $u, $P",
    ("llvm.atomicrmw `xchg|add|sub|_and|nand|_or|_xor|max|min|umax|umin|uinc_wrap|udec_wrap|"
     "usub_cond|usub_sat` %$P, %$u ~o : $P, $u"),
    "llvm.atomicrmw `xchg|fadd|fsub|fmax|fmin|fmaximum|fminimum` %$P, %$E ~o : $P, $E",
    "llvm.cmpxchg `|weak|volatile` %$P, %$u, %$u ~o monotonic : $P, $u",
    "llvm.fence `|syncscope(\"agent\")` `acquire|release|acq_rel|seq_cst`",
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

#define DEFINED "llvm.func @$s() { llvm.return }\n"

static const char *const declaration[] = {
    "llvm.comdat @$s.all { llvm.comdat_selector @$s "
    "`any|exactmatch|largest|nodeduplicate|samesize` }"
    "\n`llvm.func @$s() comdat(@$s.all::@$s) { llvm.return }|"
    "llvm.mlir.global weak @$s(0 : i32) comdat(@$s.all::@$s) : i32`",
    DEFINED "llvm.mlir.global_`ctors ctors|dtors dtors` = [@$s], priorities = [~z : i32], "
            "data = [`#llvm.zero|@$s`]",
    "llvm.mlir.global_`ctors ctors|dtors dtors` = [], priorities = [], data = []",
    DEFINED "llvm.module_flags [~{module-flag}]",
    "llvm.linker_options [\"-l~s\"`|, \"~s\"`]",
    DEFINED "llvm.func @$s.pick() -> $p {\n%chosen = llvm.mlir.addressof @$s : $p\n"
            "llvm.return %chosen : $p }\n"
            "llvm.mlir.ifunc `external|internal|weak` @$s.any : !llvm.func<void ()>, $p @$s.pick\n"
            "`|llvm.call @$s.any() : () -> ()|llvm.mlir.addressof @$s.any : $p`",
    "llvm.func @$s() -> $p {\n%label = llvm.blockaddress <function = @$s, tag = <id = 1>> : $p\n"
    "`llvm.br ^taken|llvm.indirectbr %label : $p, [^taken]`\n"
    "^taken:\nllvm.blocktag <id = 1>\nllvm.return %label : $p }",
    NULL,
};

const Dialect llvm_dialect = {
    .letters =
        {
            ['b'] = "i1",
            ['c'] = "i8",
            ['l'] = "i64",
            ['w'] = "i32",
            ['p'] = "!llvm.ptr",
            ['i'] = "i~d",
            ['j'] = "i~d",
            ['u'] = "i`8|16|32|64`",
            ['f'] = "`f16|f32|f32|f64|bf16|f128|f80`",
            ['E'] = "`f16|f32|f64|bf16`", // an atomic's size is a power of two
            ['e'] = "`~i|~i|~f|~Q`",      // an element of a vector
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
            ['Z'] = "vector<$Nx$P>",
            ['q'] = "vector<4x$f>",
            ['O'] = "!llvm.struct<(ptr, array<$N x i64>)>",
            ['t'] = "~{tbaa-scalar}",
            ['U'] = "~{unit}",
            ['P'] = "!llvm.ptr<$a>",
            ['Q'] = "!llvm.ptr<~a>",
            ['T'] = "`~e|~e|~e|i32|vector<$Nx~e>|vector<[$N]x~i>|~g|~g`", // any type
            ['R'] = "~T",
            ['M'] = "~T",
            ['g'] = "!llvm.`array<~z x ~T>|struct<(~T, ~T)>|struct<\"~s\", (~T)>|struct<()>`",
            // Its member 1 is $M.
            ['A'] = "!llvm.`array<3 x $M>|struct<(~T, $M)>|struct<packed (i8, $M, ~T)>`",
            ['C'] = "!llvm.array<2 x $A>",
            ['L'] = "`external|internal|private|weak|weak_odr|linkonce|linkonce_odr`",
            ['h'] = "`|inbounds|nuw|nusw`",
            ['m'] = "#llvm.fastmath<`fast|nnan|ninf, nsz|contract|arcp|afn|reassoc`>",
            ['o'] = "`monotonic|acquire|acq_rel|seq_cst`",
        },
    .rules = llvm_metadata,
    .code = {binary, compare, cast, call, llvm_intrinsics, global, address, composite, memory,
             blocks, llvm_vector_intrinsics, declaration},
    .attributes = llvm_attributes,
    .constant = "llvm.mlir.constant(~v : $T) : $T",
    .other = "`llvm.mlir.zero|llvm.mlir.undef|llvm.mlir.poison` : $T",
    .loaded = "%one = llvm.mlir.constant(1 : i32) : i32\n"
              "%slot = llvm.alloca %one x $T : (i32) -> !llvm.ptr\n"
              "llvm.load %slot : !llvm.ptr -> $T",
    .plainest = "llvm.mlir.zero : $T",
    .branch = "llvm.br",
    .unreachable = "llvm.unreachable",
};
