// Patterns for the intrinsics of the llvm dialect, with the types that LLVM's reference gives them.
#include "mutators/mlir/llvm_tables.h"

#define FAST " `|{fastmathFlags = ~m}` "
#define ROUNDING "`tonearest|towardzero|upward|downward|dynamic|tonearestaway` "
#define EXCEPTIONS "`ignore|maytrap|strict` "
#define VOLATILE "isVolatile = `true|false`"
#define ALIGNED " {alignment = `1|4|16` : i32} "
#define COROUTINE                                                                                  \
    "%null = llvm.mlir.zero : $p\n%align = llvm.mlir.constant(0 : i32) : i32\n"                    \
    "%no = llvm.mlir.constant(false) : i1\n"                                                       \
    "%id = llvm.intr.coro.id %align, %null, %null, %null : (i32, $p, $p, $p) -> !llvm.token\n"     \
    "%frame = llvm.intr.coro.begin %id, %$p : (!llvm.token, $p) -> $p\n"

const char *const llvm_intrinsics[] = {
    "llvm.intr.`acos|asin|atan|cos|cosh|exp10|exp2|exp|fabs|ceil|floor|trunc|log10|log2|log|"
    "nearbyint|rint|roundeven|round|sin|sinh|sqrt|tan|tanh`(%$F)" FAST ": ($F) -> $F",
    "llvm.intr.`atan2|copysign|maxnum|maximum|minnum|minimum|pow`(%$F, %$F)" FAST
    ": ($F, $F) -> $F",
    "llvm.intr.`fma|fmuladd`(%$F, %$F, %$F) : ($F, $F, $F) -> $F",
    "llvm.intr.`powi|ldexp`(%$f, %$i) : ($f, $i) -> $f",
    "llvm.intr.`frexp(%$F) : ($F) -> !llvm.struct<($F, $I)>|"
    "sincos(%$F) : ($F) -> !llvm.struct<($F, $F)>`",
    "llvm.intr.`lround|llround|lrint|llrint`(%$f) : ($f) -> $i",
    "\"llvm.intr.is.fpclass\"(%$F) <{bit = `0|3|1023` : i32}> : ($F) -> $B",
    "llvm.intr.experimental.constrained.fpext %$H " EXCEPTIONS ": $H to $[f32$]",
    "llvm.intr.experimental.constrained.fptrunc %$D " ROUNDING EXCEPTIONS ": $D to $[f32$]",
    "llvm.intr.experimental.constrained.`sitofp|uitofp` %$I " ROUNDING EXCEPTIONS ": $I to $F",

    "llvm.intr.`ctpop|bitreverse`(%$I) : ($I) -> $I",
    "llvm.intr.bswap(%$w) : (i32) -> i32",
    "llvm.intr.`smax|smin|umax|umin|sadd.sat|uadd.sat|ssub.sat|usub.sat|sshl.sat|ushl.sat`"
    "(%$I, %$I) : ($I, $I) -> $I",
    "llvm.intr.`fshl|fshr`(%$I, %$I, %$I) : ($I, $I, $I) -> $I",
    "llvm.intr.`scmp|ucmp`(%$I, %$I) : ($I, $I) -> $[~u$]",
    "\"llvm.intr.`ctlz|cttz`\"(%$I) <{is_zero_poison = `true|false`}> : ($I) -> $I",
    "\"llvm.intr.abs\"(%$I) <{is_int_min_poison = `true|false`}> : ($I) -> $I",
    "\"llvm.intr.`sadd|uadd|ssub|usub|smul|umul`.with.overflow\"(%$I, %$I) : "
    "($I, $I) -> !llvm.struct<($I, $B)>",

    "\"llvm.intr.`memcpy|memmove`\"(%$P, %$Q, %$u) <{" VOLATILE
    "`|, arg_attrs = [{llvm.align = 4 : i64}, {llvm.nonnull}, {}]`}> : ($P, $Q, $u) -> ()",
    "\"llvm.intr.memset\"(%$P, %$c, %$u) <{" VOLATILE "}> : ($P, i8, $u) -> ()",
    "\"llvm.intr.`memcpy.inline\"(%$P, %$Q) ~{length} : ($P, $Q)|"
    "memset.inline\"(%$P, %$c) ~{length} : ($P, i8)` -> ()",
    "\"llvm.intr.prefetch\"(%$P) <{rw = `0|1` : i32, hint = `0|3` : i32, cache = 1 : i32}> : "
    "($P) -> ()",
    "%slot = llvm.alloca %$w x ~e : (i32) -> $p\n"
    "llvm.intr.lifetime.start %slot : $p\n`|llvm.intr.lifetime.end %slot : $p`",
    "%start = llvm.intr.invariant.start ~z, %$P : $P\n"
    "`|llvm.intr.invariant.end %start, ~z, %$P : $P`",
    "llvm.intr.`launder|strip`.invariant.group %$P : $P",
    "llvm.intr.ptrmask %$P, %$l : ($P, i64) -> $P",
    "llvm.mlir.global `external|internal` thread_local @$s(0 : i32) : i32\n"
    "%variable = llvm.mlir.addressof @$s : $p\n"
    "\"llvm.intr.threadlocal.address\"(%variable) : ($p) -> $p",
    "llvm.intr.`stackrestore %$P|stacksave|vaend %$P` : $P",
    "llvm.func @$s(%list: $p, %copy: $p, ...) {\nllvm.intr.vastart %list : $p\n"
    "`|llvm.intr.vacopy %list to %copy : $p, $p`\nllvm.return }",
    "llvm.intr.experimental.noalias.scope.decl ~{scope}",

    "llvm.intr.`expect %$i, %$i : $i|expect.with.probability %$i, %$i, 0.25 : $i|"
    "ssa.copy %$e : $e|trap|debugtrap|ubsantrap <{failureKind = ~z : i8}>`",
    "llvm.intr.assume %$b : i1",
    "%true = llvm.mlir.constant(true) : i1\n"
    "llvm.intr.assume %true [`\"nonnull\"(%$P : $P)|\"align\"(%$P, %$l : $P, i64)|\"cold\"()`] "
    ": i1",
    "\"llvm.intr.is.constant\"(%$e) : ($e) -> i1",
    "\"llvm.intr.annotation\"(%$u, %$p, %$p, %$w) : ($u, $p, $p, i32) -> $u",
    "\"llvm.intr.`var.annotation\"~{annotated} -> ()|ptr.annotation\"~{annotated} -> $P`",
    "llvm.intr.eh.typeid.for %$p : ($p) -> i32",

    "llvm.intr.coro.`size|align` : `i32|i64`",
    COROUTINE "`llvm.intr.coro.resume %frame : $p|"
              "llvm.intr.coro.free %id, %frame : (!llvm.token, $p) -> $p|"
              "llvm.intr.coro.promise %frame, %align, %no : ($p, i32, i1) -> $p`",
    COROUTINE "%saved = llvm.intr.coro.save %frame : ($p) -> !llvm.token\n"
              "llvm.intr.coro.suspend %saved, %no : i8\n%none = llvm.mlir.none : !llvm.token\n"
              "`|llvm.intr.coro.end %frame, %no, %none : ($p, i1, !llvm.token) -> i1`",

    "llvm.call_intrinsic \"llvm.`fabs|sqrt|canonicalize|trunc`\"(%$F)" FAST ": ($F) -> $F",
    "llvm.call_intrinsic \"llvm.`ctpop|abs|memset|assume|missing`\"(%$T) : ($T) -> `$T|()`",
    "llvm.call_intrinsic \"llvm.ctpop\"(%$w) : (i32 {llvm.noundef}) -> (i32 {llvm.noundef})",
    "llvm.call_intrinsic \"llvm.`donothing|sideeffect`\"() `|[\"tag\"(%$w : i32)]` : () -> ()",
    NULL,
};

// The mask and the explicit length that predicate an operation.
#define MASK "%$Y, %$w)"
#define MASK_TYPES "$Y, i32) -> "
#define VP_CAST(names, from, to)                                                                   \
    "%from = llvm.mlir.undef : vector<$Nx" from ">\n\"llvm.intr.vp." names "\"(%from, " MASK       \
    " : (vector<$Nx" from ">, " MASK_TYPES "vector<$Nx" to ">"

const char *const llvm_vector_intrinsics[] = {
    "\"llvm.intr.vector.reduce.`add|and|mul|or|smax|smin|umax|umin|xor`\"(%$W) : ($W) -> $i",
    "llvm.intr.vector.reduce.`fmax|fmaximum|fmin|fminimum`(%$X) : ($X) -> $f",
    "\"llvm.intr.vector.reduce.`fadd|fmul`\"(%$f, %$X) <{fastmathFlags = ~m}> : ($f, $X) -> $f",
    "llvm.intr.`get.active.lane.mask %$i, %$i : $i, $i to $Y|stepvector : vector<$Nx~u>`",
    "\"llvm.intr.vscale\"() : () -> $u",
    "llvm.intr.vector.`extract %$W[0] : vector<1x$i> from $W|insert %$X, %$X[0] : $X into $X`",
    "%both = \"llvm.intr.vector.interleave2\"(%$q, %$q) : ($q, $q) -> vector<8x$f>\n"
    "`|\"llvm.intr.vector.deinterleave2\"(%both) : (vector<8x$f>) -> !llvm.struct<($q, $q)>`",

    "llvm.intr.masked.load %$P, %$Y, %$V" ALIGNED ": ($P, $Y, $V) -> $V",
    "llvm.intr.masked.load %$P, %$Y {alignment = 4 : i32, nontemporal} : ($P, $Y) -> $V",
    "llvm.intr.masked.store %$V, %$P, %$Y" ALIGNED ": $V, $Y into $P",
    "llvm.intr.masked.gather %$Z, %$Y" ALIGNED ": ($Z, $Y) -> $V",
    "llvm.intr.masked.gather %$Z, %$Y, %$V" ALIGNED ": ($Z, $Y, $V) -> $V",
    "llvm.intr.masked.scatter %$V, %$Z, %$Y" ALIGNED ": $V, $Y into $Z",
    "\"llvm.intr.masked.`expandload\"(%$p, %$Y, %$V) : ($p, $Y, $V) -> $V|"
    "compressstore\"(%$V, %$p, %$Y) : ($V, $p, $Y) -> ()`",

    "llvm.intr.matrix.transpose %$q {rows = 2 : i32, columns = 2 : i32} : $q into $q",
    "llvm.intr.matrix.multiply %$q, %$q {lhs_rows = 2 : i32, lhs_columns = 2 : i32, "
    "rhs_columns = 2 : i32} : ($q, $q) -> $q",
    "%stride = llvm.mlir.constant(`2|8` : i64) : i64\nllvm.intr.matrix.column.major."
    "`load %$p, <stride = %stride> ~{shape} : $q from|"
    "store %$q, %$p, <stride = %stride> ~{shape} : $q to` $p stride i64",

    "\"llvm.intr.vp.`add|sub|mul|sdiv|udiv|srem|urem|ashr|lshr|shl|and|or|xor|smax|smin|umax|umin`"
    "\"(%$W, %$W, " MASK " : ($W, $W, " MASK_TYPES "$W",
    "\"llvm.intr.vp.`fadd|fsub|fmul|fdiv|frem`\"(%$X, %$X, " MASK " : ($X, $X, " MASK_TYPES "$X",
    "\"llvm.intr.vp.`fma|fmuladd`\"(%$X, %$X, %$X, " MASK " : ($X, $X, $X, " MASK_TYPES "$X",
    "\"llvm.intr.vp.fneg\"(%$X, " MASK " : ($X, " MASK_TYPES "$X",
    "\"llvm.intr.vp.`merge|select`\"(%$Y, %$V, %$V, %$w) : ($Y, $V, $V, i32) -> $V",
    "\"llvm.intr.vp.reduce.`add|and|mul|or|smax|smin|umax|umin|xor`\"(%$i, %$W, " MASK
    " : ($i, $W, " MASK_TYPES "$i",
    "\"llvm.intr.vp.reduce.`fadd|fmax|fmin|fmul`\"(%$f, %$X, " MASK " : ($f, $X, " MASK_TYPES "$f",
    "\"llvm.intr.vp.load\"(%$P, " MASK " : ($P, " MASK_TYPES "$V",
    "\"llvm.intr.vp.store\"(%$V, %$P, " MASK " : ($V, $P, " MASK_TYPES "()",
    "\"llvm.intr.experimental.vp.strided.load\"(%$P, %$u, " MASK " : ($P, $u, " MASK_TYPES "$V",
    "\"llvm.intr.experimental.vp.strided.store\"(%$V, %$P, %$u, " MASK " : ($V, $P, $u, " MASK_TYPES
    "()",
    VP_CAST("`sext|zext`", "i1", "~u"),
    VP_CAST("trunc", "$u", "i1"),
    VP_CAST("`sitofp|uitofp`", "$i", "$f"),
    VP_CAST("`fptosi|fptoui`", "$f", "$i"),
    VP_CAST("fpext", "f16", "f64"),
    VP_CAST("fptrunc", "f64", "f32"),
    VP_CAST("inttoptr", "$i", "$P"),
    VP_CAST("ptrtoint", "$P", "$i"),
    NULL,
};
