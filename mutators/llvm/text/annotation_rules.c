// The annotate attribute of variables, fields and functions, and the grammars of its strings.
#include "mutators/llvm/text/rules.h"

// clang-format off
#define TEXT(pattern) "$string($space|, section \"llvm.metadata\"|" pattern ")"
// The string, then the file and the line that it is on, then its arguments.
#define OPERANDS(pattern) "$pointer=" TEXT(pattern) "|$pointer=$file|i32=$count|$pointer=$arguments"

const Rule annotation_rules[] = {
    // Older intrinsics take their strings in the private address space only.
    {"annotation", "$let(space|$recent(1|0))$let(pointer|i8 addrspace($space)*)$let(T|$data)"
                   "$($of_variable|$of_variable|$of_field|$of_field|$of_global|$of_global|"
                   "$of_value)"},
    {"file", "null|" TEXT("a.cpp")},
    {"arguments", "null|null|$global(@.args~ = private unnamed_addr addrspace($space) constant "
                  "{i32, i1} "
                  "$({i32 $count, i1 $boolean}|zeroinitializer), section \"llvm.metadata\")"
                  "bitcast ({i32, i1} addrspace($space)* @.args~ to $pointer)"},

    {"of_variable", "%bytes~ = bitcast $T* $local($T) to i8*\n"
                    "$call(void|llvm.var.annotation|i8*=%bytes~|" OPERANDS("$of_memory") ")"},
    {"of_field", "$let(S|{$T, $scalar})"
                 "%field~ = getelementptr inbounds $S, $S* $local($S), i32 0, i32 0\n"
                 "%bytes~ = bitcast $T* %field~ to i8*\n"
                 "%marked~ = $call(i8*|llvm.ptr.annotation|i8*=%bytes~|"
                 OPERANDS("$($of_memory|$of_access)") ")\n"
                 "%typed~ = bitcast i8* %marked~ to $T*\n"
                 "$(store $T $value($T), $T* %typed~|%read~ = load $T, $T* %typed~)"},
    {"of_value", "$let(I|$integer)%same~ = $call($I|llvm.annotation|$I|$pointer="
                 TEXT("$(__builtin_intel_fpga_reg|$identifier)") "|$pointer=$file|i32=$count)\n"
                 "$keep($I|%same~)"},
    {"of_global", "$let(entry|{$pointer, $pointer, $pointer, i32, $pointer})"
                  "$unless(llvm.global.annotations)"
                  "$global(@llvm.global.annotations = appending global [1 x $entry] [$entry "
                  "{$pointer $annotated, $pointer $file, i32 $count, $pointer null}], "
                  "section \"llvm.metadata\")"},
    {"annotated", "$global(@marked~ = addrspace(1) global $T zeroinitializer)"
                  "$recent(bitcast|addrspacecast) ($T addrspace(1)* @marked~ to $pointer), "
                  "$pointer " TEXT("$of_memory")},

    // Intel's FPGA attributes, by name or by the number of their decoration.
    {"of_memory", "$identifier|{$word()$(|:$count)}|{register:1}|{5825}|"
                  "{memory:$kind}$some({sizeinfo:4}|{pump:$(1|2)}|{numbanks:$power}|"
                  "{bankwidth:$power}|"
                  "{private_copies:$count}|{max_replicates:$count}|{$(simple|true)_dual_port:1}|"
                  "{merge:key:$(depth|width)}|{bank_bits:$(2|3,4|2,1,0)}|{force_pow2_depth:$bit}|"
                  "{$(stride|word)_size:$power})|"
                  "{5826:\"$kind\"}$some({$(5830|5831)}|{$(5827|5828|5829|5832):\"$power\"}|"
                  "{$(5833|5885)}|"
                  "{5834:\"key\",\"width\"}|{5835:$(2|3,4)}|{5836:$bit}|{$(5883|5884):$power}|"
                  "{5635:\"$identifier\"}|{5826:\"MLAB\"})"},
    {"kind", "DEFAULT|MLAB|BLOCK_RAM"},
    {"of_access", "{params:$(1|2|3|4|8|15)}{cache-size:$power}|__builtin_intel_fpga_reg|"
                  "$some({5899}|{5900:$power}|{5901}|{5902:$bit}|{5921:\"$small\"})|"
                  "{6172:\"$small\"}$(|{6173:$small,1,$small})|"
                  "{$(6442|6443):$bit,$small}"},
    {0},
};
// clang-format on
