#include "mutators/llvm/signatures.h"

#include "base/memory.h"
#include "base/text.h"
#include "mutators/llvm/calls.h"

#include <stdlib.h>
#include <string.h>

#define RELATIONS_OF_ONE "isnan isinf isfinite isnormal signbit"
#define RELATIONS_OF_TWO "isequal isgreater isless islessgreater isordered isunordered"
#define GROUP_FOLDS                                                                                \
    "work_group_reduce_add work_group_reduce_min work_group_scan_inclusive_min "                   \
    "sub_group_reduce_max sub_group_scan_exclusive_add sub_group_non_uniform_reduce_mul"
#define GROUP_MOVES "sub_group_broadcast sub_group_shuffle intel_sub_group_shuffle"
#define CONVERSIONS_TO_INT "convert_int convert_int_sat convert_uint convert_uint_rtz"
#define EXPLICIT_ATOMICS "atomic_fetch_add_explicit atomic_exchange_explicit"
#define COMPARING_ATOMICS "atomic_compare_exchange_strong atomic_compare_exchange_weak"

// The result, then the parameters. A name that is here must be here with all of its overloads, or
// real code would pass for a misuse of it.
const Family builtin_families[] = {
    {"FF", "sin cos tan acos exp exp2 log log2 sqrt rsqrt cbrt fabs floor ceil rint round trunc "
           "erf degrees sign normalize native_sin half_exp __spirv_ocl_sqrt __spirv_ocl_fabs"},
    {"ff", GROUP_FOLDS},
    {"ee", GROUP_FOLDS},
    {"FFF", "pow atan2 fmin fmax fmod hypot copysign min max step nextafter native_divide "
            "__spirv_ocl_fmax __spirv_FMod"},
    {"FFf", "fmin fmax min max"},
    {"VVf", "__spirv_VectorTimesScalar"},
    {"VVV", "cross"},
    {"FfF", "step"},
    {"FFFf", "mix"},
    {"FffF", "smoothstep"},
    {"FFFM", "select"},
    {"FFFF", "fma mad clamp mix smoothstep bitselect __spirv_ocl_fma"},
    {"FFff", "clamp"},
    {"fFF", "dot distance fast_distance"},
    {"fVV", "__spirv_Dot"},
    {"fF", "length fast_length"},
    {"FFP", "fract modf sincos"},
    {"FFN", "ldexp pown rootn"},
    {"FFi", "ldexp " GROUP_MOVES},
    {"IIi", GROUP_MOVES},
    {"NF", "ilogb " RELATIONS_OF_ONE},
    {"MF", RELATIONS_OF_ONE},
    {"NFF", RELATIONS_OF_TWO},
    {"MFF", RELATIONS_OF_TWO},
    {"BF", "__spirv_IsNan __spirv_IsInf __spirv_SignBitSet"},
    {"bC", "__spirv_Any __spirv_All"},
    {"II", "abs clz ctz popcount __spirv_BitReverse __spirv_BitCount"},
    {"III", "add_sat sub_sat hadd rhadd mul_hi rotate abs_diff min max "
            "__spirv_ocl_s_max __spirv_SMod"},
    {"IIe", "min max"},
    {"IIII", "clamp mad_hi mad_sat select bitselect"},
    {"IIee", "clamp"},
    {"NNN", "mul24"},
    {"NNNN", "mad24"},
    {"iI", "any all"},
    {"iWW", "dot"},
    {"eWW", "__spirv_SDot __spirv_UDotKHR"},
    {"VDM", "shuffle"},
    {"WEW", "shuffle"},
    {"VDDM", "shuffle2"},
    {"WEEW", "shuffle2"},
    {"if", CONVERSIONS_TO_INT " __spirv_ConvertFToS_Rint"},
    {"ie", CONVERSIONS_TO_INT " __spirv_SatConvertSToU_Ruint"},
    {"re", "convert_float convert_float_rte __spirv_ConvertSToF_Rfloat"},
    {"rf", "convert_float convert_float_rte"},
    {"Qlp", "vload4"},
    {"Rlq", "vload4"},
    {"vQlp", "vstore4"},
    {"vRlq", "vstore4"},
    {"vPl", "prefetch"},
    {"li", "get_global_id get_local_id get_group_id get_global_size get_local_size "
           "get_num_groups get_global_offset __spirv_BuiltInGlobalInvocationId"},
    {"i", "get_work_dim get_sub_group_size get_sub_group_id get_sub_group_local_id "
          "sub_group_elect __spirv_BuiltInSubgroupSize"},
    {"l", "get_global_linear_id get_local_linear_id"},
    {"vi", "barrier work_group_barrier sub_group_barrier mem_fence read_mem_fence"},
    {"vii", "work_group_barrier sub_group_barrier __spirv_MemoryBarrier"},
    {"viii", "atomic_work_item_fence __spirv_ControlBarrier"},
    {"ii", "work_group_all work_group_any sub_group_all sub_group_non_uniform_any"},
    {"IiiI", "__spirv_GroupIAdd __spirv_GroupSMin __spirv_GroupNonUniformIMul"},
    {"eq", "atomic_inc atomic_dec atom_inc atomic_load"},
    {"bq", "atomic_flag_test_and_set"},
    {"fp", "atomic_load"},
    {"eqe", "atomic_add atomic_sub atomic_xchg atomic_min atomic_and atom_or atomic_fetch_add "
            "atomic_fetch_max atomic_exchange"},
    {"fpf", "atomic_xchg atomic_fetch_add atomic_fetch_max atomic_exchange"},
    {"vqe", "atomic_store atomic_init"},
    {"vpf", "atomic_store atomic_init"},
    {"eqee", "atomic_cmpxchg"},
    {"bqqe", COMPARING_ATOMICS},
    {"bppf", COMPARING_ATOMICS},
    {"eqei", EXPLICIT_ATOMICS},
    {"fpfi", EXPLICIT_ATOMICS},
    {"eqeii", EXPLICIT_ATOMICS},
    {"fpfii", EXPLICIT_ATOMICS},
    {"eqiie", "__spirv_AtomicIAdd __spirv_AtomicExchange __spirv_AtomicUMax"},
    {"eqii", "__spirv_AtomicLoad __spirv_AtomicIIncrement"},
    {"eie", "__spirv_SpecConstant"},
    {"iq", "get_fence"},
};
const size_t builtin_family_count = COUNT_OF(builtin_families);

// The overloaded types. Each name follows "llvm.".
const Family intrinsic_families[] = {
    {"F", "sqrt sin cos pow exp exp2 log log10 fabs floor ceil trunc rint nearbyint round "
          "roundeven copysign minnum maxnum minimum maximum fma fmuladd canonicalize "
          "arithmetic.fence tan atan2 sincos modf spv.frac spv.rsqrt spv.normalize spv.saturate "
          "spv.lerp spv.step spv.degrees spv.nclamp"},
    {"I", "abs smin smax umin umax ctpop ctlz cttz bitreverse fshl fshr sadd.sat uadd.sat "
          "ssub.sat usub.sat sshl.sat sadd.with.overflow uadd.with.overflow usub.with.overflow "
          "smul.with.overflow umul.with.overflow expect is.constant spv.sclamp "
          "spv.wave.reduce.sum spv.wave.readlane spv.any spv.all"},
    {"N", "bswap"},
    {"IF", "fptosi.sat fptoui.sat"},
    {"NI", "scmp ucmp"},
    {"Fi", "powi"},
    {"FN", "ldexp frexp"},
    {"W", "vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.xor "
          "vector.reduce.smax vector.reduce.umin spv.sdot spv.udot"},
    {"V", "vector.reduce.fadd vector.reduce.fmul vector.reduce.fmax spv.fdot spv.length"},
    {"Pql", "memcpy memmove"},
    {"Pi", "memset"},
    {"P", "invariant.start prefetch launder.invariant.group"},
    {"lP", "objectsize"},
    {"", "assume trap debugtrap donothing sideeffect readcyclecounter spv.discard "
         "spv.wave.is.first.lane"},
};
const size_t intrinsic_family_count = COUNT_OF(intrinsic_families);

#define REAL_LETTERS "FfVDQPp"
#define INTEGER_LETTERS "IeWERq"
#define POINTER_LETTERS "Ppq"
#define ANY_LENGTH_LETTERS "DE"

static LLVMTypeRef bound_scalar(const Binding *binding, char letter) {
    LLVMContextRef context = LLVMGetTypeContext(binding->real);
    if (strchr(REAL_LETTERS, letter))
        return binding->real;
    if (strchr(INTEGER_LETTERS, letter))
        return binding->integer;
    if (letter == 'M')
        return LLVMIntTypeInContext(context, type_bits(binding->real));
    if (letter == 'r')
        return LLVMFloatTypeInContext(context);
    if (letter == 'v')
        return LLVMVoidTypeInContext(context);
    return LLVMIntTypeInContext(context, letter == 'l' ? 64 : strchr("Ni", letter) ? 32 : 1);
}

LLVMTypeRef bound_type(Binding *binding, char letter) {
    LLVMTypeRef type = bound_scalar(binding, letter);
    if (strchr("QR", letter))
        return LLVMVectorType(type, 4);
    if (strchr("VWC" ANY_LENGTH_LETTERS, letter))
        return LLVMVectorType(type, binding->lanes ? binding->lanes : 4);
    if (strchr("FIBNMP", letter))
        type = type_with_lanes(type, binding->lanes);
    if (!strchr(POINTER_LETTERS, letter))
        return type;
    binding->pointee = type;
    return LLVMPointerType(type, binding->address_space);
}

static bool fits(Binding *binding, char letter, LLVMTypeRef type) {
    if (strchr(POINTER_LETTERS, letter))
        return LLVMGetTypeKind(type) == LLVMPointerTypeKind;
    if (strchr(ANY_LENGTH_LETTERS, letter))
        return type_lanes(type) && type_scalar(type) == bound_scalar(binding, letter);
    return type == bound_type(binding, letter);
}

static bool is_listed(const char *names, Bytes name) {
    for (const char *member = names; *member; member += *member == ' ') {
        size_t length = strcspn(member, " ");
        if (bytes_equal(name, (Bytes){(const uint8_t *)member, length}))
            return true;
        member += length;
    }
    return false;
}

static bool allows_lanes(Bytes name, const char *letters, unsigned lanes) {
    if (is_listed("cross", name))
        return lanes == 3 || lanes == 4;
    if (is_listed("dot distance fast_distance length fast_length normalize", name) && lanes > 4)
        return false;
    if (lanes == 0)
        return letters[0] != 'M'; // a scalar's relations give int
    return lanes == 2 || lanes == 4 || lanes == 8 || lanes == 16 ||
           (lanes == 3 && !is_listed("shuffle shuffle2", name));
}

static bool has_opencl_scalars(const Binding *binding) {
    LLVMTypeKind real = LLVMGetTypeKind(binding->real);
    unsigned bits = type_bits(binding->integer);
    return (real == LLVMHalfTypeKind || real == LLVMFloatTypeKind || real == LLVMDoubleTypeKind) &&
           (bits == 8 || bits == 16 || bits == 32 || bits == 64);
}

// Reads the binding off the types, and checks that it gives them back.
static bool has_signature(Bytes name, const LLVMTypeRef *types, const char *letters) {
    LLVMContextRef context = LLVMGetTypeContext(types[0]);
    Binding binding = {.real = LLVMFloatTypeInContext(context),
                       .integer = LLVMInt32TypeInContext(context)};
    for (size_t index = 0; letters[index]; index++) {
        LLVMTypeRef scalar = type_scalar(types[index]);
        if (strchr(REAL_LETTERS, letters[index]) && type_is_float(scalar))
            binding.real = scalar;
        if (strchr(INTEGER_LETTERS, letters[index]) && type_is_integer(scalar) &&
            type_bits(scalar) > 1)
            binding.integer = scalar;
        if (type_lanes(types[index]))
            binding.lanes = type_lanes(types[index]);
    }
    for (size_t index = 0; letters[index]; index++)
        if (!fits(&binding, letters[index], types[index]))
            return false;
    return has_opencl_scalars(&binding) && allows_lanes(name, letters, binding.lanes);
}

static Bytes plain_name(LLVMValueRef function) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(function, &length);
    if (length > 0 && text_starts_with(name, "_Z")) {
        char *start = NULL;
        size_t stated = strtoul(name + strlen("_Z"), &start, 10);
        return (Bytes){(const uint8_t *)start, strnlen(start, stated)};
    }
    return (Bytes){(const uint8_t *)name, length};
}

bool is_named_like_builtin(LLVMValueRef function) {
    Bytes name = plain_name(function);
    for (size_t index = 0; index < builtin_family_count; index++)
        if (is_listed(builtin_families[index].names, name))
            return true;
    return false;
}

bool is_false_builtin(LLVMValueRef function) {
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    LLVMTypeRef types[PARAMETERS_MAX] = {LLVMGetReturnType(type)};
    size_t count = 1 + LLVMCountParamTypes(type);
    bool may_fit = count <= PARAMETERS_MAX && LLVMIsDeclaration(function);
    if (may_fit)
        LLVMGetParamTypes(type, types + 1);
    Bytes name = plain_name(function);
    bool is_named = false;
    for (size_t index = 0; index < builtin_family_count; index++) {
        const Family *family = &builtin_families[index];
        if (!is_listed(family->names, name))
            continue;
        is_named = true;
        if (may_fit && strlen(family->types) == count && has_signature(name, types, family->types))
            return false;
    }
    return is_named;
}
