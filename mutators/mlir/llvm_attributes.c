// Patterns for the attributes of the llvm dialect's operations.
#include "mutators/mlir/llvm_tables.h"

#define FUNCTION " llvm.func "
#define GLOBAL " llvm.mlir.global "
#define SYMBOLS " llvm.func llvm.mlir.global llvm.mlir.alias llvm.mlir.ifunc "
#define CALLS " llvm.func llvm.call "
#define ACCESSES " llvm.load llvm.store llvm.atomicrmw llvm.cmpxchg "
#define ALIASING ACCESSES "llvm.call llvm.intr.memcpy llvm.intr.memmove llvm.intr.memset "
#define MODULE " builtin.module "
#define DENORMALS "\"`ieee|preserve-sign|positive-zero,ieee|dynamic`\""

const AttributePattern llvm_attributes[] = {
    {SYMBOLS, "linkage", "#llvm.linkage<`~L|~L|appending|common|available_externally`>"},
    {SYMBOLS, "visibility_", "`0|1|2` : i64"},
    {SYMBOLS, "unnamed_addr", "`0|1|2` : i64"},
    {SYMBOLS, "dso_local", "unit"},
    {FUNCTION GLOBAL, "section", "\"`|.data|llvm.metadata`\""},
    {GLOBAL "llvm.mlir.alias ", "thread_local_", "unit"},
    {GLOBAL, "externally_initialized", "unit"},
    {GLOBAL, "dbg_exprs", "[~{global-expression}`|, ~{global-expression}`]"},
    {GLOBAL, "target_specific_attrs", "[`\"key\"|[\"bss-section\", \"~s\"]`]"},
    {FUNCTION GLOBAL "llvm.alloca" ACCESSES, "alignment", "`1|2|8|64|4096|4294967296` : i64"},

    {CALLS "llvm.invoke ", "CConv",
     "#llvm.cconv<`ccc|fastcc|coldcc|preserve_mostcc|swiftcc|tailcc|spir_funccc`>"},
    {FUNCTION, "CConv", "#llvm.cconv<spir_kernelcc>"},
    {CALLS, "convergent no_inline always_inline inline_hint no_unwind will_return", "unit"},
    {CALLS, "memory_effects",
     "#llvm.memory_effects<other = ~{effect}, argMem = ~{effect}, inaccessibleMem = ~{effect}, "
     "errnoMem = ~{effect}, targetMem0 = none, targetMem1 = none>"},
    {FUNCTION,
     "optimize_none arm_streaming arm_locally_streaming arm_streaming_compatible arm_new_za "
     "arm_in_za arm_out_za arm_inout_za arm_preserves_za",
     "unit"},
    {FUNCTION, "no_infs_fp_math no_nans_fp_math no_signed_zeros_fp_math", "`true|false`"},
    {FUNCTION, "denormal_fp_math denormal_fp_math_f32", DENORMALS},
    {FUNCTION, "fp_contract", "\"`fast|off`\""},
    {FUNCTION, "target_cpu tune_cpu instrument_function_entry instrument_function_exit", "\"~s\""},
    {FUNCTION, "reciprocal_estimates", "\"`all|none|divf`\""},
    {FUNCTION, "prefer_vector_width", "\"`128|512`\""},
    {FUNCTION, "target_features", "#llvm.target_features<[`|\"+sve\"|\"+avx\", \"-fma\"`]>"},
    {FUNCTION, "vscale_range", "#llvm.vscale_range<minRange = 1 : i32, maxRange = `2|16` : i32>"},
    {FUNCTION, "uwtable_kind", "#llvm.uwtableKind<`none|sync|async`>"},
    {FUNCTION, "passthrough",
     "[`\"cold\"|\"noreturn\"|\"nofree\"|\"key\"|[\"key\", \"~n\"]|[\"alignstack\", \"8\"]|"
     "\"alignstack\"|[\"cold\", \"1\"]`]"},
    {FUNCTION, "reqd_work_group_size work_group_size_hint", "array<i32: 1, ~z, ~z>"},
    {FUNCTION, "intel_reqd_sub_group_size", "~z : i32"},
    {FUNCTION, "vec_type_hint", "#llvm.vec_type_hint<hint = ~T`|, is_signed = true`>"},
    {FUNCTION, "function_entry_count", "~n : i64"},
    {FUNCTION, "frame_pointer", "#llvm.framePointerKind<`none|all|reserved`>"},
    {FUNCTION, "garbageCollector", "\"shadow-stack\""},

    {" llvm.call ", "TailCallKind", "#llvm.tailcallkind<`tail|musttail|notail`>"},
    {" llvm.call llvm.fadd llvm.fmul llvm.fcmp llvm.fneg llvm.select ", "fastmathFlags", "~m"},
    {" llvm.call llvm.invoke llvm.switch ", "branch_weights", "array<i32: 1`|, 2|, 2, 3`>"},
    {" llvm.br llvm.cond_br ", "loop_annotation", "#llvm.loop_annotation~{loop}"},
    {ACCESSES, "syncscope", "\"`singlethread|workgroup`\""},
    {ACCESSES "llvm.fence ", "llvm.mmra", "`~{relaxation}|[~{relaxation}, ~{relaxation}]`"},
    {ALIASING, "access_groups", "[~{group}`|, #llvm.access_group<id = distinct[8]<>>`]"},
    {ALIASING, "alias_scopes noalias_scopes", "[~{scope}`|, ~{scope}`]"},
    {ALIASING, "tbaa", "[~{tbaa-tag}`|||, ~{tbaa-tag}`]"},
    {" llvm.load llvm.store ", "nontemporal invariantGroup volatile_", "unit"},
    {" llvm.load llvm.inttoptr ", "dereferenceable",
     "#llvm.dereferenceable<bytes = ~z`|, mayBeNull = true`>"},

    {MODULE, "llvm.data_layout", "\"`e|E|e-p:32:32|e-i64:64-A5-G1`\""},
    {MODULE, "dlti.dl_spec",
     "#dlti.dl_spec<~{layout}`|, ~{layout}|, ~{layout}, ~{layout}, ~{layout}`>"},
    {MODULE, "llvm.target_triple", "\"`spirv64|spir|x86_64-linux-gnu|x86_64-windows-msvc`\""},
    {MODULE, "llvm.ident llvm.commandline", "\"~s\""},
    {MODULE, "llvm.module_asm llvm.dependent_libraries", "[\"~s\"`|, \"~s\"`]"},
    {0},
};
