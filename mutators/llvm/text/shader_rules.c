// What Clang writes for HLSL's resources and interface. Numbers are SPIR-V's.
#include "mutators/llvm/text/rules.h"

// clang-format off
// The set, the binding or the order of declaration, the size of an array of resources, the index
// in it, and the name.
#define BIND(handle)                                                                               \
    "%handle~ = $("                                                                                \
    "$call(" handle "|llvm.spv.resource.handlefrombinding|i32=$small|i32=$slot|i32=1|i32=0|"       \
    "ptr=$name)|"                                                                                  \
    "$call(" handle "|llvm.spv.resource.handlefrombinding|i32=$small|i32=$slot|i32=4|i32=$index|"  \
    "ptr=$name)|"                                                                                  \
    "$call(" handle "|llvm.spv.resource.handlefromimplicitbinding|i32=$slot|i32=0|i32=1|"          \
    "i32=0|ptr=$name))\n"
#define POINTER(space, handle, index)                                                              \
    "%at~ = $call(ptr addrspace(" space ")|llvm.spv.resource.getpointer|"                          \
    handle "=%handle~|i32=" index ")\n"
#define READ(type, pointer) "%r~ = load " type ", " pointer "\n$keep(" type "|%r~)"
#define WRITE(type, pointer) "store " type " $value(" type "), " pointer
#define DECORATED(decoration) ", !spirv.Decorations !{!{i32 " decoration "}}"

const Rule shader_rules[] = {
    {"word_type", "i32|float"},
    {"member", "$word_type|$word_type|<$(2|3|4) x $word_type>|$(i64|double|half|i16)"},
    {"slot", "$(1|2|3|4|5|6|7|8|9)$small$small"},
    {"index", "$small|$value(i32)"},
    // The backend tells resources apart by their names.
    {"name", "$string(0||$(input|output|table)~$fresh())"},

    {"resource", "$structured_buffer|$structured_buffer|$typed_buffer|$typed_buffer|$counter|"
                 "$constant_buffer|$constant_members|$push_constant"},
    {"structured_buffer",
     "$let(T|$member)$let(writes|$bit)$let(S|{$T, [2 x $T], $member})$("
     "$let(H|target(\"spirv.VulkanBuffer\", [0 x $T], 12, $writes))" BIND("$H")
     POINTER("11", "$H", "$index")
     READ("$T", "ptr addrspace(11) %at~") "|"
     "$let(H|target(\"spirv.VulkanBuffer\", [0 x $T], 12, 1))" BIND("$H")
     POINTER("11", "$H", "$index")
     WRITE("$T", "ptr addrspace(11) %at~") "|"
     "$let(H|target(\"spirv.VulkanBuffer\", [0 x $S], 12, 1))" BIND("$H")
     POINTER("11", "$H", "$index")
     "$(%in~ = getelementptr inbounds $S, ptr addrspace(11) %at~, i32 0, i32 $(0|1, i32 $bit)\n"
     "$(" READ("$T", "ptr addrspace(11) %in~") "|" WRITE("$T", "ptr addrspace(11) %in~") ")|"
     READ("$T", "ptr addrspace(11) %at~") "))"},
    // A buffer of texels, with a format or none.
    {"typed_buffer",
     "$($let(E|float)$let(I|Image)$let(format|$(0|1|3))|$let(E|i32)$let(I|Image)$let(format|$(0|30|"
     "33))|"
     "$let(E|i32)$let(I|SignedImage)$let(format|$(0|21|24)))$let(T|$($E|<4 x $E>|<2 x $E>))$("
     "$let(H|target(\"spirv.$I\", $E, 5, 2, 0, 0, 2, $format))" BIND("$H") "$("
     "$call(void|llvm.spv.resource.store.typedbuffer|$H=%handle~|i32|<4 x $E>)|"
     POINTER("11", "$H", "$index") WRITE("$T", "ptr addrspace(11) %at~") "|$texel)|"
     "$let(H|target(\"spirv.$I\", $E, 5, 2, 0, 0, 1, 0))" BIND("$H") "$texel)"},
    {"texel", "%r~ = $call($T|llvm.spv.resource.load.typedbuffer|$H=%handle~|i32)\n$keep($T|%r~)|"
              POINTER("11", "$H", "$index") READ("$T", "ptr addrspace(11) %at~")},
    {"counter", "$let(H|target(\"spirv.VulkanBuffer\", [0 x $member], 12, 1))"
                "$let(C|target(\"spirv.VulkanBuffer\", i32, 12, 1))" BIND("$H")
                "%counter~ = $call($C|llvm.spv.resource.counterhandlefromimplicitbinding|"
                "$H=%handle~|i32=$slot|i32=0)\n"
                "%r~ = $call(i32|llvm.spv.resource.updatecounter|$C=%counter~|i8=$(1|-1))\n"
                "$keep(i32|%r~)"},
    {"constant_buffer",
     "$let(T|$(<4 x $word_type>|<2 x double>))$let(U|$word_type)"
     "$let(H|target(\"spirv.VulkanBuffer\", <{$T, $U$(|, target(\"spirv.Padding\", 12), $T)}>, 2, "
     "0))"
     BIND("$H") "$(" POINTER("12", "$H", "0") READ("$T", "ptr addrspace(12) %at~") "|"
     POINTER("12", "$H", "1") READ("$U", "ptr addrspace(12) %at~") ")"},
    // A cbuffer's members are globals, which metadata ties to its handle.
    {"constant_members",
     "$let(T|$(<4 x $word_type>|[2 x <4 x float>]))$let(U|$word_type)$unless(hlsl.cbs)"
     "$let(H|target(\"spirv.VulkanBuffer\", <{$T, $U}>, 2, 0))"
     "$global(@cb~ = internal global $H poison)$global(@first~ = external hidden addrspace(12) "
     "global $T)"
     "$global(@second~ = external hidden addrspace(12) global $U)"
     "$global(!hlsl.cbs = !{$node(!{ptr @cb~, ptr addrspace(12) @first~, ptr addrspace(12) "
     "@second~})})"
     BIND("$H") "store $H %handle~, ptr @cb~\n"
     "$(" READ("$T", "ptr addrspace(12) @first~") "|" READ("$U", "ptr addrspace(12) @second~") ")"},
    {"push_constant",
     "$let(T|$member)$let(S|<{$T, $T}>)$unless(pushed)"
     "$global(@pushed = external hidden addrspace(13) externally_initialized global $S)"
     "%at~ = getelementptr inbounds $S, ptr addrspace(13) @pushed, i32 0, i32 $bit\n"
     READ("$T", "ptr addrspace(13) %at~")},

    {"idiom", "%r~ = $call(i32|llvm.spv.$(thread.id|group.id|thread.id.in.group|num.workgroups)|"
              "i32=$(0|1|2))\n$keep(i32|%r~)"},
    // Built-in inputs: NumWorkgroups, WorkgroupId, LocalInvocationId and GlobalInvocationId.
    {"idiom", "$unless(input)$global(@input = external hidden thread_local addrspace(7) "
              "externally_initialized constant <3 x i32>" DECORATED("11, i32 $(24|26|27|28)") ")"
              READ("<3 x i32>", "ptr addrspace(7) @input")},
    {"idiom", "$let(T|$member)$let(A|[$(4|64) x $T])"
              "$global(@shared~ = internal addrspace(3) global $A undef)"
              "%at~ = getelementptr inbounds $A, ptr addrspace(3) @shared~, i32 0, i32 $index\n"
              "$(" READ("$T", "ptr addrspace(3) %at~") "|" WRITE("$T", "ptr addrspace(3) %at~")
              ")"},
    // HLSL's library spells out distance and faceforward, and the backend puts them together again.
    {"idiom", "$let(E|$(float|half))$let(V|<$(2|3|4) x $E>)$let(a|$value($V))$("
              "%d~ = fsub $V $a, $value($V)\n%r~ = $call($E|llvm.spv.length|$V=%d~)\n$keep($E|%r~)|"
              "%d~ = $call($E|llvm.spv.fdot|$V|$V)\n%c~ = fcmp $(olt $E %d~, 0.0|ogt $E 0.0, %d~|"
              "ult $E %d~, 0.0)\n"
              "%n~ = $(fneg $V $a|fsub $V zeroinitializer, $a)\n%r~ = select i1 %c~, $V $a, $V "
              "%n~\n$keep($V|%r~))"},
    // An optimizer reads the first member or the first lanes through the address of the whole.
    {"idiom", "$let(E|$word_type)$let(A|$([4 x $E]|<4 x $E>|{<4 x $E>, i32}|{{$E}, i32}|[2 x <4 x "
              "$E>]))"
              "$let(T|$($E|<$(2|3|4) x $E>|$word_type))$let(a|$local($A))"
              "$(" READ("$T", "ptr $a") "|" WRITE("$T", "ptr $a") ")"},
    {"idiom", "$let(T|$({$member, $member}|[3 x $member]))"
              "$call(void|llvm.memcpy|ptr=$local($T)|ptr=$local($T)|i64=$(8|12|16)|i1=false)"},
    {"idiom", "$let(N|$(4|6|9|16))$let(V|<$N x $word_type>)$let(a|$value($V))"
              "%r~ = shufflevector $V $a, $V poison, <2 x i32> <i32 $small, i32 $small>"},
    {"idiom", "$let(T|target(\"spirv.Type\", $(target(\"spirv.Literal\", 32), "
              "target(\"spirv.Literal\", $bit), 21, 4, 32|float, "
              "target(\"spirv.IntegralConstant\", i32, 4), 28, 16, 32)))$let(a|$local($T))"
              READ("$T", "ptr $a")},
    {0},
};
// clang-format on
