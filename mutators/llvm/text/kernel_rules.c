// What front ends write in kernels, and takes more than one call with ordinary arguments.
// $size is the type of size_t.
#include "mutators/llvm/text/rules.h"

// clang-format off
#define CONSTRAINED(result, name, operands)                                                        \
    "%r~ = $call(" result "|llvm.experimental.constrained." name "|" operands                      \
    "|metadata=!\"fpexcept.$(strict|ignore|maytrap)\") strictfp\n$keep(" result "|%r~)"
#define ROUNDED(result, name, operands) CONSTRAINED(result, name, operands "|metadata=$rounding")
#define BUILTIN_VARIABLE(names, type)                                                              \
    "$let(name|__spirv_BuiltIn$(" names "))$unless($name)"                                         \
    "$global(@$name = external addrspace($in) constant " type ")"
#define CONSTRUCTORS(name)                                                                         \
    "$let(entry|{i32, void ()*, i8*})$unless(" name ")"                                            \
    "$global(define spir_kernel void @start~() {\nret void\n})"                                    \
    "$global(@" name " = appending global [1 x $entry] [$entry {i32 65535, void ()* @start~, "     \
    "i8* null}])"

const Rule kernel_rules[] = {
    {"idiom", "$let(F|$real)$constrained|$let(F|$real)$constrained|$let(F|$reals)$accurate|"
              "$intrinsic|"
              "$intrinsic|$intrinsic|$stack|$printing|$let(in|$(1|7))$builtin_variable|$assembly|"
              "$special_global|$odd_vector|$recent($channel_test|$stack)"},

    {"constrained", ROUNDED("$F", "$(fadd|fsub|fmul|fdiv|frem)", "$F|$F") "|"
                    ROUNDED("$F", "$(fma|fmuladd)", "$F|$F|$F") "|" ROUNDED("$F", "sqrt", "$F") "|"
                    ROUNDED("$F", "$(sitofp|uitofp)", "$integer") "|"
                    ROUNDED("half", "fptrunc", "$(float|double)") "|"
                    CONSTRAINED("double", "fpext", "$(half|float)") "|"
                    CONSTRAINED("i32", "$(fptosi|fptoui)", "$F") "|"
                    CONSTRAINED("i1", "$(fcmp|fcmps)", "$F|$F|metadata=!\"$(o|u)$(eq|gt|ge|lt|le|"
                    "ne)\"")},
    {"rounding", "!\"round.$(tonearest|towardzero|upward|downward|dynamic|tonearestaway)\""},
    // Intel's compiler asks for an accuracy with these.
    {"accurate", "%r~ = $($call($F|llvm.fpbuiltin.$(sin|cos|tan|sinh|cosh|tanh|asin|acos|atan|"
                 "asinh|acosh|"
                 "atanh|exp|exp2|exp10|expm1|log|log2|log10|log1p|sqrt|rsqrt|erf|erfc)~|$F)|"
                 "$call($F|llvm.fpbuiltin.$(fadd|fsub|fmul|fdiv|frem|atan2|pow|hypot)~|$F|$F))"
                 "$(| \"fpbuiltin-max-error\"=\"2.5\")\n$keep($F|%r~)"},

    {"intrinsic", "$let(N|$lanes)$let(F|$real)$("
                  "%r~ = $call(i1|llvm.is.fpclass|$F|i32=$class)\n$keep(i1|%r~)|"
                  "%r~ = $call(<$N x i1>|llvm.is.fpclass|<$N x $F>|i32=$class)\n$keep(<$N x i1>|"
                  "%r~))"},
    {"class", "0|1023|1|2|3|4|8|16|32|64|96|128|144|256|264|504|512|$(516|519|7|60|207|1016|480)"},
    {"intrinsic", "$let(N|$lanes)$let(T|$scalar)$let(V|<$N x $T>)$let(P|<$N x $T addrspace($(1|"
                  "4))*>)$("
                  "%r~ = $call($V|llvm.masked.gather|$P|i32=4|<$N x i1>|$V)\n$keep($V|%r~)|"
                  "$call(void|llvm.masked.scatter|$V|$P|i32=4|<$N x i1>))"},
    {"intrinsic", "$let(T|$data)$let(P|i8 addrspace($(1|3|4))*)$let(length|$(0|1|4|7|16|64))$("
                  "$call(void|llvm.memset|$P|i8=$(0|$count|$value(i8))|i64=$($length|$value(i64))|"
                  "i1=$boolean)|"
                  "$call(void|llvm.mem$(cpy|move)|$P|i8 addrspace($(1|2|4))*|i32=$length|"
                  "i1=$boolean)|"
                  "%to~ = bitcast $T* $local($T) to i8*\n%from~ = bitcast $T* $local($T) to i8*\n"
                  "$call(void|llvm.mem$(cpy|move)|i8* align $(1|4)=%to~|i8* align $(1|4)=%from~|"
                  "i64=1|i1=$boolean))"},
    {"intrinsic", "$let(I|$(i2|i4|i7|i24))$let(sign|$(s|u))%r~ = $call($I|llvm.fpto$sign$()i.sat|"
                  "$real)\n"
                  "%wide~ = $(s|z)ext $I %r~ to i32\n$keep(i32|%wide~)"},
    {"intrinsic", "$let(I|$(i2|i4|<$lanes x $(i2|i4|$integer)>))%r~ = $call($I|llvm.bitreverse|"
                  "$I)\n$keep($I|%r~)"},
    {"intrinsic", "$call(void|llvm.experimental.noalias.scope.decl|metadata=$node(!{"
                  "$node(distinct !{$self, $node(distinct !{$self}), !\"scope\"})}))|"
                  "$call(void|llvm.assume|i1=true) [\"align\"(i8* $value(i8*), i64 $power)]"},

    {"stack", "$let(T|$data)$let(a|$local($T))%bytes~ = bitcast $T* $a to i8*\n"
              "$call(void|llvm.lifetime.start|i64=$(-1|4)|i8*=$recent($a|%bytes~))\nstore $T "
              "$value($T), $T* $a\n"
              "$call(void|llvm.lifetime.end|i64=-1|i8*=$recent($a|%bytes~))|"
              "$let(T|$numbers)%top~ = $call(i8*|llvm.stacksave)\n%array~ = alloca $T, i64 "
              "$value(i64)\n"
              "store $T $value($T), $T* %array~\n$call(void|llvm.stackrestore|i8*=%top~)"},

    {"printing", "$let(name|$(printf|_Z6printfPU3AS2Kcz|_Z18__spirv_ocl_printfPU3AS2Kcz))"
                 "$declare($name|declare spir_func i32 @$name(i8 addrspace(2)*, ...))"
                 "%n~ = call spir_func i32 (i8 addrspace(2)*, ...) @$name(i8 addrspace(2)* "
                 "$($string(2||done)|$string(2||%d %f), i32 $value(i32), double $value(double)|"
                 "$string(2||%v4hld), <4 x i32> $value(<4 x i32>)|"
                 "$string(2||%s), i8 addrspace(2)* $string(2||$identifier)))"},

    {"builtin_variable",
     BUILTIN_VARIABLE("GlobalInvocationId|LocalInvocationId|WorkgroupId|WorkgroupSize|"
     "NumWorkgroups|"
                      "GlobalSize|GlobalOffset|EnqueuedWorkgroupSize", "<3 x $size>")
     "$(%all~ = load <3 x $size>, <3 x $size> addrspace($in)* @$name\n"
     "%r~ = extractelement <3 x $size> %all~, i32 $(0|1|2)|"
     "%at~ = getelementptr <3 x $size>, <3 x $size> addrspace($in)* @$name, i32 0, i32 $(0|1|2)\n"
     "%r~ = load $size, $size addrspace($in)* %at~)\n$keep($size|%r~)|"
     BUILTIN_VARIABLE("WorkDim|SubgroupSize|SubgroupMaxSize|NumSubgroups|SubgroupId|"
                      "SubgroupLocalInvocationId", "i32")
     "%r~ = load i32, i32 addrspace($in)* @$name\n$keep(i32|%r~)"},

    // The last two of OpenCL's channel types are those of an extension.
    {"channel_test",
     "$let(image|target(\"spirv.Image\", void, 1, 0, 0, 0, 0, 0, 0))"
     "$let(query|_Z27get_image_channel_data_type14ocl_image2d_ro)"
     "$let(channel|$(4306|4318|4323|4324))$declare($query|declare spir_func i32 @$query($image))"
     "$global(define spir_kernel void @test~($image %image) {\n"
     "%type = call spir_func i32 @$query($image %image)\n"
     "$(%same = icmp eq i32 %type, $channel\nbr i1 %same, label %end, label %other|"
     "switch i32 %type, label %other [i32 $channel, label %end])\n"
     "other:\nbr label %end\nend:\nret void\n})"},

    {"assembly", "call void asm $(|sideeffect )\"$(|nop)\", \"\"()|"
                 "$let(T|$numbers)%r~ = call $T asm $(|sideeffect )\"mov\", \"=r,r,i\"($T "
                 "$value($T), i32 $count)\n"
                 "$keep($T|%r~)|"
                 "%r~ = call {i32, float} asm \"split\", \"=r,=r,r\"(i64 $value(i64))\n$keep({i32, "
                 "float}|%r~)"},

    {"special_global", CONSTRUCTORS("llvm.global_ctors") "|" CONSTRUCTORS("llvm.global_dtors") "|"
                       "$let(name|llvm.$(|compiler.)used)$unless($name)"
                       "$global(@kept~ = internal addrspace(1) global i8 0)"
                       "$global(@$name = appending addrspace(1) global [1 x i8 addrspace(4)*] [i8 "
                       "addrspace(4)* "
                       "addrspacecast (i8 addrspace(1)* @kept~ to i8 addrspace(4)*)], section "
                       "\"llvm.metadata\")|"
                       "$let(T|$data)$global(@table~ = internal constant $T $constant($T))"
                       "%r~ = load $T, $T* @table~\n$keep($T|%r~)|"
                       "$global(@pipe~ = addrspace(1) global {i32, i32, i32} zeroinitializer, "
                       "!io_pipe_id !{i32 $small})|"
                       "$let(T|$numbers)$global(@register~ = internal global $T undef #9000)"
                       "$global(attributes #9000 = {\"VCGlobalVariable\" $(|\"VCVolatile\" )$(|"
                       "\"VCByteOffset\"=\"$power\")})"},

    // An optimizer merges loads into vectors of lengths that SPIR-V lacks.
    {"odd_vector", "$let(P|addrspace($(1|4))*)$let(V|<$(6|12|32) x $scalar>)"
                   "%cast~ = bitcast <3 x i64> $P $value(<3 x i64> $P) to $V $P\n%all~ = load $V, "
                   "$V $P %cast~\n"
                   "%r~ = extractelement $V %all~, i32 $small|"
                   "$let(from|$value(<3 x i64>))%all~ = bitcast <3 x i64> $from to <6 x i32>\n"
                   "%r~ = extractelement <6 x i32> %all~, i32 $(0|1|4|5)\n$keep(i32|%r~)"},

    {"atomic", "$let(I|$(i32|i32|i64))$let(F|$(float|double|half))$let(P|addrspace($(1|3|4))*)"
               "$let(V|$(|||volatile ))$atomic_access"},
    {"atomic_access",
     "%r~ = atomicrmw $V$(xchg|add|sub|and|nand|or|xor|max|min|umax|umin|$recent($(uinc_wrap|"
     "udec_wrap))) "
     "$I $P $value($I $P), $I $value($I) $scope $order\n$keep($I|%r~)|"
     "%r~ = atomicrmw $V$(xchg|fadd|fsub|$recent($(fmax|fmin))) $F $P $value($F $P), $F $value($F) "
     "$scope $order\n"
     "$keep($F|%r~)|"
     "%pair~ = cmpxchg $(|weak )$V$I $P $value($I $P), $I $value($I), $I $value($I) $scope $order "
     "$load_order\n"
     "$(%r~ = extractvalue {$I, i1} %pair~, 1\n$keep(i1|%r~)|$keep({$I, i1}|%pair~))|"
     "$let(T|$($I|$F))%r~ = load atomic $V$T, $T $P $value($T $P) $scope $load_order, align 8\n"
     "$keep($T|%r~)|"
     "$let(T|$($I|$F))store atomic $V$T $value($T), $T $P $value($T $P) $scope $(unordered|"
     "monotonic|release|seq_cst), align 8|"
     "fence $scope $(acquire|release|acq_rel|seq_cst)"},
    {"scope", "|syncscope(\"$(singlethread|subgroup|workgroup|device|all_svm_devices|work_item|"
              "$word())\")"},
    {"order", "monotonic|acquire|release|acq_rel|seq_cst"},
    {"load_order", "monotonic|acquire|seq_cst"},

    // The address of an element, and what linkers can compute from one.
    {"constant_expression",
     "$let(T|$scalar)$let(space|addrspace($(1|2)))$let(A|[4 x {$T, $T}])"
     "$global(@array~ = $space constant $A $constant($A))$("
     "$keep($T $space*|$element)|$keep(i64|$offset)|"
     "$global(@pointer~ = addrspace(1) global $T $space* $element)|"
     "$global(@mixed~ = addrspace(1) global {i64, [1 x i8 $space*]} {i64 $offset, [1 x i8 $space*] "
     "[i8 $space* $bytes]})|"
     "$keep(<2 x i64>|<i64 $offset, i64 $count>)|$keep({i8 $space*, i64}|{i8 $space* $bytes, i64 "
     "$offset})|"
     "%r~ = load $T, $T $space* $element\n$keep($T|%r~))"},
    {"element", "getelementptr $(|inbounds )($A, $A $space* @array~, i64 0, i64 $small, i32 $bit)"},
    {"bytes", "bitcast ($T $space* $element to i8 $space*)|inttoptr (i64 $offset to i8 $space*)|"
              "getelementptr (i8, i8 $space* bitcast ($A $space* @array~ to i8 $space*), i64 "
              "$count)"},
    {"offset", "ptrtoint ($T $space* $element to i64)|$(add|sub|xor) (i64 $offset, i64 $($count|"
               "$offset))"},
    {0},
};
// clang-format on
