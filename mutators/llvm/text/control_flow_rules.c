// A function of nested statements, with the jumps out of them that a source language has. In a
// shader, each loop has a convergence token, by which the backend finds its exits.
#include "mutators/llvm/text/rules.h"

// clang-format off
#define FUNCTION(attributes, start)                                                                \
    "$let(break|done)$let(continue|done)$let(token|%token)"                                        \
    "$global(define $(|internal )spir_func i32 @flow~(i32 %n) " attributes "{\n"                   \
    "%x = alloca i32\n" start "store i32 0, i32* %x\n$compound$block br label %done\n"             \
    "done:\n%result = load i32, i32* %x\nret i32 %result\n})"                                      \
    "%r~ = call spir_func i32 @flow~(i32 $value(i32))\n$keep(i32|%r~)"
#define NAMED "$let(L|$fresh())"
#define TEST "%$L.x = load i32, i32* %x\n%$L.c = icmp $(slt|eq|ugt) i32 %$L.x, $(%n|$small)\n"
#define LOOP_SCOPE "$let(break|$L.end)$let(continue|$L.next)"

const Rule control_flow_rules[] = {
    {"in_kernel", "$let(comment_in_kernel|;)" FUNCTION("", "")},
    {"in_shader",
     "$let(comment_in_kernel|)"
     "$declare(llvm.experimental.convergence.entry|declare token "
     "@llvm.experimental.convergence.entry())"
     "$declare(llvm.experimental.convergence.loop|declare token "
     "@llvm.experimental.convergence.loop())"
     FUNCTION("convergent ", "%token = call token @llvm.experimental.convergence.entry()\n")},

    {"block", "$statement|$statement|$statement$statement"},
    {"statement", "$assignment|$jump|$jump|$compound|$compound"},
    {"assignment", NAMED "%$L.x = load i32, i32* %x\n%$L = $(add|mul) i32 %$L.x, $(%n|$count)\n"
                   "store i32 %$L, i32* %x\n"},
    {"jump", NAMED TEST "br i1 %$L.c, label %$L, label %$L.end\n$L:\n$(|$assignment)"
             "$(br label %$break|br label %$break|br label %$continue|ret i32 $small|br label "
             "%done)\n$L.end:\n"},
    {"compound", "$assignment|$choice|$choice|$loop|$loop|$switch"},
    {"choice", NAMED TEST "br i1 %$L.c, label %$L, label %$L.else\n$L:\n$block br label %$L.end\n"
               "$L.else:\n$(|$block)br label %$L.end\n$L.end:\n|"
               // a && b
               NAMED TEST "br i1 %$L.c, label %$L.and, label %$L.end\n$L.and:\n%$L.d = icmp ne i32 "
               "%n, 7\n"
               "br i1 %$L.d, label %$L, label %$L.end\n$L:\n$block br label %$L.end\n$L.end:\n"},
    {"loop", NAMED LOOP_SCOPE "br label %$L\n$L:\n$loop_token$let(token|%$L.token)$("
             TEST "br i1 %$L.c, label %$L.body, label %$L.end\n$L.body:\n$block br label %$L.next\n"
             "$L.next:\n$assignment br label %$L|"
             "$block br label %$L.next\n$L.next:\n" TEST "br i1 %$L.c, label %$L, label %$L.end)\n"
             "$L.end:\n"},
    {"loop_token", "$comment_in_kernel%$L.token = call token @llvm.experimental.convergence.loop() "
                   "[\"convergencectrl\"(token $token)]\n"},
    {"switch", NAMED "$let(break|$L.end)switch i32 %n, label %$L.$(end|other) [i32 0, label %$L.a "
               "i32 1, label %$L.$(a|b) i32 $(2|9), label %$L.b]\n$L.a:\n$block br label %$L.$(end|"
               "b)\n"
               "$L.b:\n$block br label %$L.$(end|other)\n$L.other:\nbr label %$L.end\n$L.end:\n"},
    {0},
};
// clang-format on
