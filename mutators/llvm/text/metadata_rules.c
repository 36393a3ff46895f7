// Metadata, by its owner. Each kind keeps the shape that front ends give it: tools take that on
// trust, and the verifier does not check it. Numbers of decorations and modes are SPIR-V's.
#include "mutators/llvm/text/rules.h"

// clang-format off
#define NAMED(name, body) "$unless(" name ")$global(!" name " = !{$node(!{" body "})})"
#define DECORATIONS(list) "!spirv.Decorations !{" list "}"
#define MODE(operands) "$global(!spirv.ExecutionMode = !{$node(!{$kernel(), i32 " operands "})})"
#define HINT(name, operands) ", !{!\"llvm.loop." name "\"" operands "}"

const Rule metadata_rules[] = {
    // Tools that keep what they do not know must pass any name on.
    {"unknown", "!x.$word() !{i32 $count}"},

    {"of_kernel", "!$(reqd_work_group_size|work_group_size_hint|max_work_group_size) "
                  "!{i32 $count, i32 $count, i32 $count}|"
                  "!$(intel_reqd_sub_group_size|num_simd_work_items|scheduler_target_fmax_mhz) "
                  "!{i32 $power}|"
                  "!max_global_work_dim !{i32 $small}|!no_global_work_offset !{}|"
                  "!vec_type_hint !{$numbers undef, i32 $bit}|"
                  "!ip_interface !{$(!\"csr\"$(|, !\"wait_for_done_write\")|"
                  "!\"streaming\"$(|, !\"stall_free_return\"))}|"
                  "!MaximumRegisters !{$(i32 $power|!\"AutoINTEL\"|!{i32 $power})}|"
                  "!RegisterAllocMode !{i32 $small}"},
    {"of_kernel", "!kernel_arg_addr_space !{$each(i32 1|i32 0)}|"
                  "!kernel_arg_access_qual !{$each(!\"none\")}|"
                  "!kernel_arg_$(type|base_type) !{$each(!\"$(int|float4|uchar|struct S)*\"|"
                  "!\"$(int|uint|float|S)\")}|"
                  "!kernel_arg_type_qual !{$each(!\"$(|const|volatile|restrict|const volatile)\"|"
                  "!\"\")}|"
                  "!kernel_arg_name !{$each(!\"$identifier\")}|"
                  "!kernel_arg_buffer_location !{$each(i32 $($small|-1)|i32 -1)}|"
                  "!kernel_arg_runtime_aligned !{$each(i1 $boolean|i1 false)}|"
                  "!spirv.ParameterDecorations !{$each(!{$($pointer_argument|$argument|)}|"
                  "!{$($argument|)})}"},
    // Restrict, Volatile, Alignment, MaxByteOffset, BufferLocation and the memory-mapped interface.
    {"pointer_argument", "!{i32 $(19|21)}|!{i32 $(44|45|5921), i32 $power}|"
                         "!{i32 $(6177|6178|6179|6181), i32 $power}|!{i32 $(6180|6182), i32 $bit}|"
                         "$cache"},
    // Conduit, RegisterMap and Stable.
    {"argument", "!{i32 $(6175|6176|6183)}|$semantic"},
    {"semantic", "!{i32 5635, !\"$identifier\"}"},
    {"cache", "!{i32 $(6442|6443), i32 $bit, i32 $small}"},

    {"of_function", "!$(stall_enable|stall_free|pipeline_kernel) !{i32 $bit}|"
                    "!loop_fuse !{i32 $small, i32 $bit}|"
                    "!prefer_dsp !{i32 $small}$(| !propagate_dsp_preference !{i32 $bit})|"
                    "!$(initiation_interval|max_concurrency) !{i32 $count}|$unknown|"
                    DECORATIONS("$function_decoration") "|" DECORATIONS("$function_decoration")},
    // Stalls, pipelining, loop fusion, DSP use, and modes of floating point.
    {"function_decoration", "!{i32 $(5905|6151)}|!{i32 $(5917|5918), i32 $count}|!{i32 5919, i32 "
                            "$bit}|"
                            "!{i32 $(5907|5909), i32 $small, i32 $bit}|"
                            "!{i32 $(5822|5823|6080), i32 $(16|32|64), i32 $bit}|$semantic"},

    {"of_global", DECORATIONS("$global_decoration") "|" DECORATIONS("$memory") "|"
                  DECORATIONS("$global_decoration, $semantic") "|$unknown"},
    // HostAccess, InitMode and ImplementInRegisterMap, each by its new and its old number.
    {"global_decoration", "!{i32 $recent($(6188|6147)|6147), i32 $small, !\"$identifier\"}|"
                          "!{i32 $(6190|6148), i32 $bit}|!{i32 $(6191|6149), i32 $bit}|!{i32 21}"},
    // The memories of FPGAs.
    {"memory", "!{i32 $(5825|5830|5831|5833|5885)}|!{i32 5826, !\"$(MLAB|BLOCK_RAM|DEFAULT)\"}|"
               "!{i32 $(5827|5828|5829|5832|5835|5883|5884), i32 $power}|"
               "!{i32 5834, !\"$identifier\", !\"$(depth|width)\"}|$semantic"},
    {"of_local", DECORATIONS("$memory")},
    {"of_address", DECORATIONS("$cache") "|" DECORATIONS("!{i32 $(5899|5901)}") "|"
                   DECORATIONS("!{i32 $(5900|5902|6172), i32 $count}") "|"
                   "!llvm.index.group $index_group"},
    {"index_group", "$old(= distinct !{}|$node(distinct !{}))"},

    {"of_access", "!nontemporal !{i32 1}|$aliasing|$aliasing|"
                  "!tbaa $node($let(kind|!{!\"int\", !{!\"Simple C/C++ TBAA\"}, i64 0})!{$kind, "
                  "$kind, i64 0})|"
                  "!llvm.access.group $node(distinct !{})"},
    {"of_load", "$of_access|$of_access|!invariant.load !{}|"
                "!spirv.DecorationCacheControlINTEL !{!{i32 6442, i32 $bit, i32 $small, i32 0}}"},
    {"of_store", "$of_access|$of_access|"
                 "!spirv.DecorationCacheControlINTEL !{!{i32 6443, i32 $bit, i32 $small, i32 1}}"},
    {"aliasing", "$let(domain|$node(distinct !{$self$(|, !\"domain\")}))"
                 "$(!alias.scope $scopes|!noalias $scopes|!alias.scope $scopes, !noalias $scopes)"},
    {"scopes", "!{$list($($old(\"scope\"}|$alias_scope)|$alias_scope))}"},
    {"alias_scope", "$node(distinct !{$self, $domain$(, !\"scope\"|)})"},
    {"of_float", "!fpmath !{float $(1.0|2.5)}"},
    {"of_choice", "!prof !{!\"branch_weights\", i32 $count, i32 $count}|!unpredictable !{}"},
    {"of_shaders_choice", "!hlsl.controlflow.hint !{!\"hlsl.controlflow.hint\", i32 $(1|2)}"},

    {"of_loop", "!llvm.loop $node(distinct !{$self$($unrolling|$unrolling$hints|$hints|$hints)})"},
    // It tests first, last, or in the middle.
    {"hinted_loop",
     "$let(index_group|$node(distinct !{}))$global(define spir_func void @loop~(i32 %n) {\n"
     "entry:\n%array = alloca [8 x i32]\nbr label %head\n"
     "head:\n%i = phi i32 [0, %entry], [%next, %latch]\n%next = add i32 %i, 1\n"
     "%more = icmp slt i32 %i, %n\n$("
     "br i1 %more, label %latch, label %end\nlatch:\n$indexed br label %head|"
     "br label %latch\nlatch:\n$indexed br i1 %more, label %head, label %end|"
     "br label %test\ntest:\nbr i1 %more, label %latch, label %end\nlatch:\n$indexed br label %head)"
     ", $of_loop\nend:\nret void\n})call spir_func void @loop~(i32 $value(i32))"},
    {"indexed", "%at = getelementptr inbounds [8 x i32], [8 x i32]* %array, i32 0, i32 %i, "
                "!llvm.index.group $index_group\nstore i32 %i, i32* %at\n"},
    {"unrolling", HINT("unroll.$(disable|enable|full)", "") "|" HINT("unroll.count",
                  ", i32 $count")},
    {"hints", "$some(" HINT("mustprogress", "")
              "|$(" HINT("ivdep.enable", "") "|" HINT("ivdep.safelen", ", i32 $count") ")"
              "|" HINT("$(ii|max_concurrency|max_interleaving).count", ", i32 $count")
              "|" HINT("intel.$(speculated.iterations|max_reinvocation_delay).count",
              ", i32 $count")
              "|" HINT("intel.pipelining.enable", ", i32 $bit")
              "|$(" HINT("coalesce.enable", "") "|" HINT("coalesce.count", ", i32 $count") ")"
              "|" HINT("fusion.disable", "")
              "|" HINT("intel.loopcount_$(min|max|avg)", ", i64 $count")
              "|" HINT("parallel_access_indices", ", $index_group$(|, i32 $count)")
              "|" HINT("vectorize.width", ", i32 $power") ")"},

    {"of_module", NAMED("opencl.ocl.version", "$(i32 1, i32 2|i32 2, i32 0|i32 3, i32 0)") "|"
                  NAMED("opencl.spir.version", "$(i32 1, i32 2|i32 2, i32 0)") "|"
                  NAMED("opencl.used.extensions", "$list(!\"$extension\")") "|"
                  NAMED("opencl.used.optional.core.features", "$list(!\"cl_$(images|doubles)\")")
                  "|"
                  NAMED("opencl.compiler.options", "!\"-cl-fast-relaxed-math\"") "|"
                  NAMED("llvm.ident", "!\"$identifier\"") "|"
                  "$unless(opencl.enable.FP_CONTRACT)$global(!opencl.enable.FP_CONTRACT = !{})|"
                  NAMED("spirv.SourceExtension", "!\"$extension\"") "|"
                  NAMED("spirv.Extension", "!\"SPV_KHR_$(no_integer_wrap_decoration|float_controls|"
                        "linkonce_odr|expect_assume)\"") "|"
                  NAMED("spirv.Capability", "i32 $(7|8|9|10|11|22|38|39)") "|"
                  NAMED("spirv.Generator", "i16 6, i16 $count") "|"
                  "$unless(opencl.ocl.version)" NAMED("spirv.Source",
                  "i32 $(3|4|0), i32 $(100000|102000|200000)")},
    // ContractionOff and SubgroupsPerWorkgroup, Intel's sizes, and the modes of floating point.
    {"of_module", "$modes|$modes|$modes|$modes|$modes|$modes"},
    {"modes", "$unless(spirv.ExecutionMode)$some(" MODE("36, i32 $power") "|"
              MODE("$(5618|$recent(6417)), i32 $power") "|" MODE("$(4459|4460), $width") "|"
              MODE("$(4462|4463|5620|5621), $width") "|" MODE("$(5622|5623), $width") "|"
              "$(" MODE("31") "|" MODE("4461, $width") "|$recent($fast_math)))"},
    {"width", "i32 $(16|32|64)"},
    {"fast_math", "$some(" MODE("6028, half $flags") "|" MODE("6028, float $flags") "|"
                  MODE("6028, double $flags") ")"},
    {"flags", "poison, i32 $(0|1|3|15|65536|458752)"},
    {"extension", "cl_khr_$(fp16|fp64|subgroups|int64_base_atomics|int64_extended_atomics|"
                  "mipmap_image|gl_msaa_sharing|3d_image_writes|depth_images|"
                  "byte_addressable_store)"},
    {0},
};
// clang-format on
