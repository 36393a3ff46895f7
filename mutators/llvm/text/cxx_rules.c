// What compilers of SYCL and C++ for OpenCL write. A translator parses the Itanium mangling of a
// declaration's name to learn what its pointers point to. $() parts a rule from the letters after.
#include "mutators/llvm/text/rules.h"

// clang-format off
#define HALF "%\"class.sycl::_V1::half\""
#define WITH_HALF(declaration, body)                                                               \
    "$global(" HALF " = type {half})$global(declare spir_func " declaration ")"                    \
    "$global(define spir_func void @lane~(<4 x half> %v, i64 %i) {\n%h = alloca " HALF "\n"        \
    body "\nret void\n})"
#define EXTRACT "void @_Z28__spirv_VectorExtractDynamicIN4sycl3_V14halfEET_Dv4_DF16_m("            \
                HALF "* sret(" HALF ") %h, <4 x half> %v, i64 %i)"
#define INSERT "<4 x half> @_Z27__spirv_VectorInsertDynamicIN4sycl3_V14halfEEDv4_DF16_S3_T_m("     \
               "<4 x half> %v, " HALF "* byval(" HALF ") %h, i64 %i)"

const Rule cxx_rules[] = {
    {"cxx_call", "$plain|$plain|$instance|$instance|$instance|$instance|$instance|"
                 "$recent($sycl_half|$plain)"},
    {"sycl_half", WITH_HALF(EXTRACT, "call spir_func " EXTRACT) "|"
                  WITH_HALF(INSERT, "%r = call spir_func " INSERT)},

    // $parameter as a type, and $unknown as a value, are a template's parameter if there is one.
    {"plain", "$let(parameter|i)$let(unknown|Li0E)$let(head|$function)"
              "$let(first|$pointee)$with_arguments"},
    {"instance", "$let(parameter|f)$let(unknown|Li0E)$let(given|$arguments)"
                 "$let(parameter|T_)$let(unknown|T_)"
                 "$let(head|$(6launchI$given$()E|N$scope$()4foldI$given$()EE)$result)"
                 "$let(first|$pointee)$with_arguments"},
    {"with_arguments",
     "$let(space|$(1|3|4|4))$let(pointer|i8 addrspace($space)*)"
     "$let(symbol|_Z$head$(P|P|P|R|O)U3AS$space$(||K|V|VK)$first)$("
     "$call(void|$symbol|$pointer)|$call(void|$symbol$(i|j|$class)|$pointer|i32)|"
     "$call(void|$symbol$()Dv4_f|$pointer|<4 x float>)|"
     "$call(void|$symbol$()PU3AS$space$type|$pointer|$pointer))"},
    {"function", "4work|L4work|N$scope$member$()E|$operator|St4copy|4workB5cxx11|"
                 "ZN$scope$()3runEvE4step"},
    {"member", "3get|$operator|4workB3abi"},
    {"operator", "pl|ix|cl|aS|eq|ls|nw|dl|li2_k"},
    {"scope", "4sycl3_V1|4sycl3_V16detail|5__spv|St3__1|12_GLOBAL__N_1|$scope$template|"
              "$scope$()Ut_"},
    {"result", "v|$parameter|DT$expression$()E|NSt9enable_ifIX$expression$()EvE4typeE"},

    {"pointee", "$number_type|Dv$(2|3|4|8|16)_$number_type|$type|$type|P$(|U3AS1)$pointee"},
    {"number_type", "i|j|c|a|h|s|t|l|m|x|y|f|d|b|Dh|DF$(16|32|64)_|DF16b|D$(B|U)$(4|13|128)_"},
    {"type", "$number_type|$parameter|$class|$class|$(P|R|O|K|PK|PU3AS4)$type|A$(4|16|)_$type|"
             "PF$(v|$type)$type$(||z)E|$rare_type"},
    {"rare_type", "$(v|w|n|o|e|g|Dn|Di|Ds|Du|Cf|u6__bf16)|M$class$(i|FvvE|KFivRE)|PDoFvvE|"
                  "A$expression$()_$type|Dv_$expression$()_f|DB$unknown$()_|DT$expression$()E|"
                  "Dp$parameter|U13block_pointerFvvE|U7_Atomici|T$(s|u|e)4item|$(Ss|Si|So|SaIcE)"},
    {"class", "4item|$template|N$scope$(4half|5Scope4Flag|$template)E|St5arrayI$type$()Lm4EE|"
              "Z4mainE$(4Step|UlvE_|Ul$type$()E0_|UlTy$parameter$()E_|4Step_1)|"
              "$(14ocl_image2d_ro|11ocl_sampler|9ocl_event|13__spirv_Event|9ndrange_t)"},
    {"template", "$(3vec|2id|8accessor)I$arguments$()E"},
    {"arguments", "$type|$type$argument|$argument|$argument$argument$argument"},
    {"argument", "$type|$type|$literal|$literal|X$expression$()E|J$(|$argument$argument)E|"
                 "Tn$(i|m)$literal"},
    {"literal", "L$(i|j|l|m|c|s)$(|n)$count$()E|Lb$bit$()E|LN$scope$()4modeE$count$()E|"
                "$(Lf3f800000E|Ld4000000000000000E|LDnE|L_Z4stepvE|LA4_KcE)"},
    {"expression", "$literal|$unknown|fp$(|0)_|$(pl|mi|ml|eq|ne|lt|aa|oo|ls|cm|ix|aS)$expression"
                   "$expression|$(nt|ng|de|ad|co|pp_|mm|sz|az|nx|sp)$expression|$(st|at)$type|"
                   "sr$(3std|3std4sameI$type$()E)E5value|sr4itemE4size|"
                   "cl$(3getE|3getI$type$()E$expression$()E|$expression$()E)|$rare_expression"},
    {"rare_expression", "$(sc|rc|cc|dc|cv)$type$expression|cv$type$()_$expression$()E|"
                        "qu$expression$expression$expression|$(dt|pt)$expression$(4size|onpl|"
                        "dn4item)|sZ$(T_|fp_)|tl$class$(|di1x)$expression$()E|il$expression$()E|"
                        "f$(l|r)$(aa|pl)$expression|$(|gs)nw_$type$(E|piE)|dl$expression"},
    {0},
};
// clang-format on
