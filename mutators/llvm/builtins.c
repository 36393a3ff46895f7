// Calls of OpenCL builtins, SPIR-V builtins and LLVM intrinsics, with the signatures they expect.
#include "base/memory.h"
#include "mutators/ir/choices.h"
#include "mutators/llvm/calls.h"
#include "mutators/llvm/mutations.h"

#include <string.h>

// Types are letters:
//   F, I  a float and an integer type of one shape, scalar or vector     f, e  their scalars
//   V     a vector of f        W  a vector of e      B, N  i1 and i32 in the shape of F
//   i, l  i32 and i64          b  i1                 v     void
//   P     a pointer to F       p  a pointer to f     q     a pointer to e
typedef struct {
    const char *types;
    const char *names;
} Family;

// The result, then the parameters.
static const Family builtins[] = {
    {"FF", "sin cos tan acos exp exp2 log log2 sqrt rsqrt cbrt fabs floor ceil rint round trunc "
           "erf degrees sign normalize native_sin half_exp __spirv_ocl_sqrt __spirv_ocl_fabs "
           "work_group_reduce_add work_group_scan_inclusive_min sub_group_reduce_max"},
    {"FFF", "pow atan2 fmin fmax fmod hypot copysign min max step cross nextafter native_divide "
            "__spirv_ocl_fmax __spirv_FMod"},
    {"FFf", "fmin fmax min max __spirv_VectorTimesScalar"},
    {"FFFF", "fma mad clamp mix smoothstep bitselect __spirv_ocl_fma"},
    {"FFff", "clamp"},
    {"fFF", "dot distance fast_distance __spirv_Dot"},
    {"fF", "length fast_length"},
    {"FFP", "fract modf sincos"},
    {"FFN", "ldexp pown rootn"},
    {"FFi", "ldexp sub_group_broadcast sub_group_shuffle intel_sub_group_shuffle"},
    {"NF", "isnan isinf isfinite isnormal signbit ilogb"},
    {"NFF", "isequal isgreater isless islessgreater isordered isunordered"},
    {"BF", "__spirv_IsNan __spirv_IsInf __spirv_SignBitSet"},
    {"bB", "__spirv_Any __spirv_All"},
    {"II", "abs clz ctz popcount work_group_reduce_min sub_group_scan_exclusive_add "
           "sub_group_non_uniform_reduce_mul __spirv_BitReverse __spirv_BitCount"},
    {"III", "add_sat sub_sat hadd rhadd mul_hi mul24 rotate abs_diff min max upsample "
            "__spirv_ocl_s_max __spirv_SMod"},
    {"IIII", "clamp mad_hi mad_sat mad24 select bitselect"},
    {"iI", "any all"},
    {"eWW", "dot __spirv_SDot __spirv_UDotKHR"},
    {"VVW", "shuffle"},
    {"VVVW", "shuffle2"},
    {"iF", "convert_int convert_int_sat convert_uint_rtz __spirv_ConvertFToS_Rint"},
    {"fe", "convert_float convert_float_rte convert_half __spirv_ConvertSToF_Rfloat"},
    {"eI", "convert_char_sat convert_long convert_ushort __spirv_SatConvertSToU_Ruint"},
    {"Vlp", "vload2 vload3 vload4 vload8 vload_half4 vloada_half2"},
    {"vVlp", "vstore2 vstore4 vstore16 vstore_half4 vstorea_half4_rte"},
    {"vPl", "prefetch"},
    {"li", "get_global_id get_local_id get_group_id get_global_size get_local_size "
           "get_num_groups get_global_offset __spirv_BuiltInGlobalInvocationId"},
    {"i", "get_work_dim get_sub_group_size get_sub_group_id get_sub_group_local_id "
          "sub_group_elect __spirv_BuiltInSubgroupSize"},
    {"l", "get_global_linear_id get_local_linear_id"},
    {"vi", "barrier work_group_barrier sub_group_barrier mem_fence read_mem_fence"},
    {"vii", "work_group_barrier __spirv_MemoryBarrier"},
    {"viii", "atomic_work_item_fence __spirv_ControlBarrier"},
    {"ii", "work_group_all work_group_any sub_group_all sub_group_non_uniform_any"},
    {"IIl", "work_group_broadcast"},
    {"IiiI", "__spirv_GroupIAdd __spirv_GroupSMin __spirv_GroupNonUniformIMul"},
    {"eq", "atomic_inc atomic_dec atom_inc atomic_load atomic_flag_test_and_set"},
    {"eqe", "atomic_add atomic_sub atomic_xchg atomic_min atomic_and atom_or atomic_fetch_add "
            "atomic_exchange"},
    {"fpf", "atomic_xchg atomic_fetch_add atomic_fetch_max"},
    {"vqe", "atomic_store atomic_init"},
    {"eqee", "atomic_cmpxchg"},
    {"bqqe", "atomic_compare_exchange_strong atomic_compare_exchange_weak"},
    {"eqeii", "atomic_fetch_add_explicit atomic_exchange_explicit"},
    {"eqiie", "__spirv_AtomicIAdd __spirv_AtomicExchange __spirv_AtomicUMax"},
    {"eqii", "__spirv_AtomicLoad __spirv_AtomicIIncrement"},
    {"eie", "__spirv_SpecConstant"},
    {"iq", "get_fence"},
};

// The overloaded types. Each name follows "llvm.".
static const Family intrinsics[] = {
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

typedef struct {
    IrEdit *edit;
    LLVMTypeRef real;
    LLVMTypeRef integer;
    unsigned lanes;
    unsigned address_space;
    LLVMTypeRef pointee; // of the last pointer
} Binding;

static Binding random_binding(IrEdit *edit) {
    Binding binding = {.edit = edit};
    binding.real = random_float_type(edit);
    binding.integer = binding.pointee = random_integer_type(edit);
    binding.lanes = random_lanes(edit);
    binding.address_space = choose_address_space(edit->random);
    return binding;
}

static LLVMTypeRef pointer_to(Binding *binding, LLVMTypeRef pointee) {
    binding->pointee = pointee;
    return LLVMPointerType(pointee, binding->address_space);
}

static LLVMTypeRef bound_type(Binding *binding, char letter) {
    IrEdit *edit = binding->edit;
    LLVMTypeRef scalar = strchr("FfVPp", letter)  ? binding->real
                         : strchr("IeWq", letter) ? binding->integer
                         : strchr("Bb", letter)   ? type_integer(edit, 1)
                         : strchr("Ni", letter)   ? type_integer(edit, 32)
                         : letter == 'l'          ? type_integer(edit, 64)
                                                  : LLVMVoidTypeInContext(edit->context);
    if (strchr("VW", letter))
        return LLVMVectorType(scalar, binding->lanes ? binding->lanes : 4);
    LLVMTypeRef type = strchr("FIBNP", letter) ? type_with_lanes(scalar, binding->lanes) : scalar;
    return strchr("Ppq", letter) ? pointer_to(binding, type) : type;
}

// Chooses one, evenly over the families, appends its name and fills in its types.
static unsigned choose_member(Binding *binding, const Family *family, Buffer *name,
                              LLVMTypeRef types[PARAMETERS_MAX]) {
    choose_part(binding->edit->random, bytes_of_text(family->names), ' ', name);
    unsigned count = 0;
    for (const char *letter = family->types; *letter; letter++)
        types[count++] = bound_type(binding, *letter);
    return count;
}

void choose_builtin_name(Random *random, Buffer *name) {
    choose_part(random, bytes_of_text(RANDOM_ITEM(random, builtins).names), ' ', name);
}

static bool call_function(IrEdit *edit, LLVMValueRef function) {
    LLVMValueRef call = build_call(edit, LLVMGlobalGetValueType(function), function);
    return call && use_value(edit, call);
}

bool insert_builtin(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    Binding binding = random_binding(edit);
    LLVMTypeRef types[PARAMETERS_MAX] = {0};
    Buffer name = {0};
    unsigned count = choose_member(&binding, &RANDOM_ITEM(edit->random, builtins), &name, types);
    LLVMTypeRef type = LLVMFunctionType(types[0], types + 1, count - 1, false);
    Buffer mangled = {0};
    mangle_name(edit, buffer_text(&name), type, binding.pointee, &mangled);
    LLVMValueRef function = declare_function(edit, buffer_text(&mangled), type);
    buffer_free(&name);
    buffer_free(&mangled);
    return call_function(edit, function);
}

bool insert_intrinsic(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    Binding binding = random_binding(edit);
    LLVMTypeRef types[PARAMETERS_MAX];
    Buffer name = {0};
    buffer_append_text(&name, "llvm.");
    // The first two families hold most of the names.
    size_t family =
        random_below(edit->random, random_one_in(edit->random, 2) ? 2 : COUNT_OF(intrinsics));
    unsigned count = choose_member(&binding, &intrinsics[family], &name, types);
    unsigned id = LLVMLookupIntrinsicID(buffer_text(&name), name.size);
    buffer_free(&name);
    // An older LLVM does not have them all.
    if (id == 0 || !LLVMIntrinsicIsOverloaded(id) != (count == 0))
        return false;
    return call_function(edit, LLVMGetIntrinsicDeclaration(edit->module, id, types, count));
}
