// The builtins and intrinsics that mutations call. signatures.h explains the letters.
#include "base/memory.h"
#include "mutators/llvm/address_spaces.h"
#include "mutators/llvm/signatures.h"

#define RELATIONS_OF_ONE "isnan isinf isfinite isnormal signbit"
#define RELATIONS_OF_TWO "isequal isgreater isless islessgreater isordered isunordered"
#define WORK_GROUP_FOLDS "work_group_reduce_add work_group_reduce_min work_group_scan_inclusive_min"
#define SUB_GROUP_SCALARS                                                                          \
    "sub_group_reduce_max sub_group_scan_exclusive_add sub_group_non_uniform_reduce_mul"
#define CONVERSIONS_TO_INT "convert_int convert_int_sat convert_uint convert_uint_rtz"
#define EXPLICIT_ATOMICS "atomic_fetch_add_explicit atomic_exchange_explicit"
#define COMPARING_ATOMICS "atomic_compare_exchange_strong atomic_compare_exchange_weak"
#define INTEGER_DOTS "__spirv_SDot __spirv_UDotKHR"

enum {
    FLOATS = TYPE_HALF | TYPE_FLOAT | TYPE_DOUBLE,
    INTEGERS = TYPE_I8 | TYPE_I16 | TYPE_I32 | TYPE_I64,
    WORDS = TYPE_I32 | TYPE_I64,
    POINTS = LANES_SCALAR | LANES(2) | LANES(3) | LANES(4),
    POWERS_OF_TWO = LANES(2) | LANES(4) | LANES(8) | LANES(16),
    VECTORS = POWERS_OF_TWO | LANES(3),
    SHARED = SPACE_BIT(GLOBAL) | SPACE_BIT(LOCAL) | SPACE_BIT(GENERIC),
};

// A name that is here must be here with all of its overloads, or real code would pass for a misuse
// of it. The overloads are those of OpenCL C with Khronos's and Intel's extensions.
const Family builtin_families[] = {
    {"FF",
     .names = "sin cos tan acos exp exp2 log log2 sqrt rsqrt cbrt fabs floor ceil rint round trunc "
              "erf degrees sign __spirv_ocl_sqrt __spirv_ocl_fabs"},
    {"FF", .names = "native_sin half_exp", .scalars = TYPE_FLOAT},
    {"FF", .names = "normalize", .lanes = POINTS},
    {"ff", .names = WORK_GROUP_FOLDS " " SUB_GROUP_SCALARS},
    {"ee", .names = WORK_GROUP_FOLDS, .scalars = WORDS},
    {"ee", .names = SUB_GROUP_SCALARS},
    {"FFF", .names =
                "pow atan2 fmin fmax fmod hypot copysign min max step nextafter __spirv_ocl_fmax "
                "__spirv_FMod"},
    {"FFF", .names = "native_divide", .scalars = TYPE_FLOAT},
    {"FFf", .names = "fmin fmax min max"},
    {"VVf", .names = "__spirv_VectorTimesScalar"},
    {"VVV", .names = "cross", .lanes = LANES(3) | LANES(4)},
    {"FfF", .names = "step"},
    {"FFFf", .names = "mix"},
    {"FffF", .names = "smoothstep"},
    {"FFFM", .names = "select"},
    {"FFFF", .names = "fma mad clamp mix smoothstep bitselect __spirv_ocl_fma"},
    {"FFff", .names = "clamp"},
    {"fFF", .names = "dot distance", .lanes = POINTS},
    {"fFF", .names = "fast_distance", .scalars = TYPE_HALF | TYPE_FLOAT, .lanes = POINTS},
    {"fVV", .names = "__spirv_Dot"},
    {"fF", .names = "length", .lanes = POINTS},
    {"fF", .names = "fast_length", .scalars = TYPE_HALF | TYPE_FLOAT, .lanes = POINTS},
    {"FFP", .names = "fract modf sincos"},
    {"FFN", .names = "ldexp pown rootn"},
    {"FFi", .names = "ldexp sub_group_broadcast"},
    {"IIi", .names = "sub_group_broadcast"},
    {"ffi", .names = "sub_group_shuffle intel_sub_group_shuffle"},
    {"eei", .names = "sub_group_shuffle intel_sub_group_shuffle"},
    {"VVi", .names = "intel_sub_group_shuffle", .scalars = TYPE_FLOAT},
    {"WWi", .names = "intel_sub_group_shuffle", .scalars = INTEGERS & ~TYPE_I64},
    {"NF", .names = "ilogb"},
    {"if", .names = RELATIONS_OF_ONE},
    {"MF", .names = RELATIONS_OF_ONE, .lanes = VECTORS},
    {"iff", .names = RELATIONS_OF_TWO},
    {"MFF", .names = RELATIONS_OF_TWO, .lanes = VECTORS},
    {"BF", .names = "__spirv_IsNan __spirv_IsInf __spirv_SignBitSet"},
    {"bC", .names = "__spirv_Any __spirv_All"},
    {"II", .names = "abs clz ctz popcount __spirv_BitReverse __spirv_BitCount"},
    {"III", .names = "add_sat sub_sat hadd rhadd mul_hi rotate abs_diff min max "
                     "__spirv_ocl_s_max __spirv_SMod"},
    {"IIe", .names = "min max"},
    {"IIII", .names = "clamp mad_hi mad_sat select bitselect"},
    {"IIee", .names = "clamp"},
    {"NNN", .names = "mul24"},
    {"NNNN", .names = "mad24"},
    {"iI", .names = "any all"},
    {"iWW", .names = "dot", .scalars = TYPE_I8, .lanes = LANES(4)},
    {"eWW", .names = INTEGER_DOTS},
    {"iWW", .names = INTEGER_DOTS, .scalars = TYPE_I8 | TYPE_I16},
    {"lWW", .names = INTEGER_DOTS},
    {"eiiu", .names = INTEGER_DOTS},
    {"VDM", .names = "shuffle", .lanes = POWERS_OF_TWO},
    {"WEW", .names = "shuffle", .lanes = POWERS_OF_TWO},
    {"VDDM", .names = "shuffle2", .lanes = POWERS_OF_TWO},
    {"WEEW", .names = "shuffle2", .lanes = POWERS_OF_TWO},
    {"if", .names = CONVERSIONS_TO_INT " __spirv_ConvertFToS_Rint"},
    {"ie", .names = CONVERSIONS_TO_INT " __spirv_SatConvertSToU_Ruint"},
    {"re", .names = "convert_float convert_float_rte __spirv_ConvertSToF_Rfloat"},
    {"rf", .names = "convert_float convert_float_rte"},
    {"Qzp", .names = "vload4", .spaces = SHARED | SPACE_BIT(FUNCTION) | SPACE_BIT(CONSTANT)},
    {"Rzq", .names = "vload4", .spaces = SHARED | SPACE_BIT(FUNCTION) | SPACE_BIT(CONSTANT)},
    {"vQzp", .names = "vstore4"},
    {"vRzq", .names = "vstore4"},
    {"vPz", .names = "prefetch", .spaces = SPACE_BIT(GLOBAL)},
    {"vJz", .names = "prefetch", .spaces = SPACE_BIT(GLOBAL)},
    // The tools convert these results to the width that the declaration has.
    {"ei",
     .names = "get_global_id get_local_id get_group_id get_global_size get_local_size "
              "get_num_groups get_global_offset",
     .scalars = WORDS},
    {"ex", .names = "__spirv_BuiltInGlobalInvocationId", .scalars = WORDS},
    {"e", .names = "get_global_linear_id get_local_linear_id", .scalars = WORDS},
    {"i", .names = "get_work_dim get_sub_group_size get_sub_group_id get_sub_group_local_id "
                   "sub_group_elect __spirv_BuiltInSubgroupSize"},
    {"vK", .names = "barrier work_group_barrier sub_group_barrier mem_fence read_mem_fence"},
    {"vKs", .names = "work_group_barrier sub_group_barrier"},
    {"vKOs", .names = "atomic_work_item_fence"},
    {"vSY", .names = "__spirv_MemoryBarrier"},
    {"vXSY", .names = "__spirv_ControlBarrier"},
    {"ii", .names = "work_group_all work_group_any sub_group_all sub_group_non_uniform_any"},
    {"IXGI", .names = "__spirv_GroupIAdd __spirv_GroupSMin"},
    {"IUGI", .names = "__spirv_GroupNonUniformIMul"},
    {"IUHIy", .names = "__spirv_GroupNonUniformIMul"},
    {"eq", .names = "atomic_inc atomic_dec", .scalars = TYPE_I32, .spaces = SHARED},
    {"eq", .names = "atom_inc atomic_load", .scalars = WORDS, .spaces = SHARED},
    {"bq", .names = "atomic_flag_test_and_set", .scalars = TYPE_I32, .spaces = SHARED},
    {"fp", .names = "atomic_load", .spaces = SHARED},
    {"eqe", .names = "atomic_add atomic_sub atomic_xchg atomic_min atomic_and", .scalars = TYPE_I32,
     .spaces = SHARED},
    {"eqe", .names = "atom_or atomic_fetch_add atomic_fetch_max atomic_exchange", .scalars = WORDS,
     .spaces = SHARED},
    {"fpf", .names = "atomic_xchg", .scalars = TYPE_FLOAT, .spaces = SHARED},
    {"fpf", .names = "atomic_fetch_add atomic_fetch_max atomic_exchange", .spaces = SHARED},
    {"vqe", .names = "atomic_store atomic_init", .scalars = WORDS, .spaces = SHARED},
    {"vpf", .names = "atomic_store atomic_init", .spaces = SHARED},
    {"eqee", .names = "atomic_cmpxchg", .scalars = TYPE_I32, .spaces = SHARED},
    {"bqqe", .names = COMPARING_ATOMICS, .scalars = WORDS, .spaces = SHARED},
    {"bppf", .names = COMPARING_ATOMICS, .scalars = FLOATS & ~TYPE_HALF, .spaces = SHARED},
    {"eqeO", .names = EXPLICIT_ATOMICS, .scalars = WORDS, .spaces = SHARED},
    {"fpfO", .names = EXPLICIT_ATOMICS, .spaces = SHARED},
    {"eqeOs", .names = EXPLICIT_ATOMICS, .scalars = WORDS, .spaces = SHARED},
    {"fpfOs", .names = EXPLICIT_ATOMICS, .spaces = SHARED},
    {"eqSYe", .names = "__spirv_AtomicIAdd __spirv_AtomicExchange __spirv_AtomicUMax",
     .scalars = WORDS, .spaces = SHARED | SPACE_BIT(FUNCTION)},
    {"fpSYf", .names = "__spirv_AtomicExchange", .spaces = SHARED | SPACE_BIT(FUNCTION)},
    {"eqSY", .names = "__spirv_AtomicIIncrement", .scalars = WORDS,
     .spaces = SHARED | SPACE_BIT(FUNCTION)},
    {"eqSA", .names = "__spirv_AtomicLoad", .scalars = WORDS,
     .spaces = SHARED | SPACE_BIT(FUNCTION)},
    {"fpSA", .names = "__spirv_AtomicLoad", .spaces = SHARED | SPACE_BIT(FUNCTION)},
    {"ene", .names = "__spirv_SpecConstant"},
    {"fnf", .names = "__spirv_SpecConstant"},
    {"bnb", .names = "__spirv_SpecConstant"},
    {"iq", .names = "get_fence", .scalars = TYPE_I8, .spaces = SPACE_BIT(GENERIC)},
};
const size_t builtin_family_count = COUNT_OF(builtin_families);

// The overloaded types. Each name follows "llvm.".
const Family intrinsic_families[] = {
    {"F", .names = "sqrt sin cos pow exp exp2 log log10 fabs floor ceil trunc rint nearbyint round "
                   "roundeven copysign minnum maxnum minimum maximum fma fmuladd canonicalize "
                   "arithmetic.fence tan atan2 sincos modf"},
    {"I", .names =
              "abs smin smax umin umax ctpop ctlz cttz bitreverse fshl fshr sadd.sat uadd.sat "
              "ssub.sat usub.sat sshl.sat sadd.with.overflow uadd.with.overflow usub.with.overflow "
              "smul.with.overflow umul.with.overflow expect is.constant"},
    {"N", .names = "bswap"},
    {"IF", .names = "fptosi.sat fptoui.sat"},
    {"NI", .names = "scmp ucmp"},
    {"Fi", .names = "powi"},
    {"FN", .names = "ldexp frexp"},
    {"W", .names = "vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.xor "
                   "vector.reduce.smax vector.reduce.umin"},
    {"V", .names = "vector.reduce.fadd vector.reduce.fmul vector.reduce.fmax spv.length"},
    {"Pql", .names = "memcpy memmove"},
    {"Pi", .names = "memset"},
    {"P", .names = "invariant.start prefetch launder.invariant.group"},
    {"lP", .names = "objectsize"},
    {"", .names = "assume trap debugtrap donothing sideeffect readcyclecounter"},
};
const size_t intrinsic_family_count = COUNT_OF(intrinsic_families);

// With the types that HLSL has for them.
const Family shader_intrinsic_families[] = {
    {"F", .names = "spv.frac spv.rsqrt spv.normalize spv.saturate spv.lerp spv.step spv.degrees",
     .scalars = TYPE_HALF | TYPE_FLOAT, .lanes = POINTS},
    {"F", .names = "spv.nclamp spv.wave.reduce.sum spv.wave.readlane spv.any spv.all",
     .lanes = POINTS},
    {"I", .names = "spv.sclamp spv.wave.reduce.sum spv.wave.readlane spv.any spv.all",
     .scalars = INTEGERS & ~TYPE_I8, .lanes = POINTS},
    {"W", .names = "spv.sdot spv.udot", .scalars = INTEGERS & ~TYPE_I8, .lanes = POINTS},
    {"V", .names = "spv.fdot", .lanes = POINTS},
    {"", .names = "spv.discard spv.wave.is.first.lane"},
};
const size_t shader_intrinsic_family_count = COUNT_OF(shader_intrinsic_families);
