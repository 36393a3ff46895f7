// Attributes, linkage and metadata.
#include "base/memory.h"
#include "base/text.h"
#include "mutators/ir/choices.h"
#include "mutators/llvm/mutations.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

enum { METADATA_OPERANDS_MAX = 8 };

// Adds one of these attributes, or removes it if it is there. False if this LLVM lacks it.
static bool toggle_attribute(IrEdit *edit, LLVMValueRef function, LLVMAttributeIndex place,
                             const char *names, LLVMTypeRef pointee) {
    Buffer name = {0};
    choose_part(edit->random, bytes_of_text(names), ' ', &name);
    unsigned kind = LLVMGetEnumAttributeKindForName(buffer_text(&name), name.size);
    bool has_size = strstr("align dereferenceable", buffer_text(&name)) != NULL;
    buffer_free(&name);
    if (kind == 0)
        return false;
    uint64_t size = has_size ? 1U << random_below(edit->random, 8) : 0;
    if (LLVMGetEnumAttributeAtIndex(function, place, kind))
        LLVMRemoveEnumAttributeAtIndex(function, place, kind);
    else
        LLVMAddAttributeAtIndex(function, place,
                                pointee ? LLVMCreateTypeAttribute(edit->context, kind, pointee)
                                        : LLVMCreateEnumAttribute(edit->context, kind, size));
    return true;
}

bool change_attribute(IrEdit *edit) {
    LLVMValueRef function = edit_pick(edit, edit_globals(edit), is_plain_function);
    if (!function)
        return false;
    unsigned count = LLVMCountParams(function);
    unsigned parameter = random_below(edit->random, count + 1);
    if (parameter == count)
        return toggle_attribute(edit, function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                "alwaysinline noinline convergent nounwind noreturn norecurse cold "
                                "inlinehint optsize willreturn nobuiltin strictfp",
                                NULL);
    LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, parameter));
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMPointerTypeKind && random_one_in(edit->random, 3)) {
        LLVMTypeRef pointee = edit->typed_pointers ? LLVMGetElementType(type) : random_type(edit);
        return toggle_attribute(edit, function, parameter + 1, "byval byval sret byref", pointee);
    }
    const char *names = kind == LLVMPointerTypeKind
                            ? "noalias readonly writeonly readnone nonnull align dereferenceable"
                        : kind == LLVMIntegerTypeKind ? "zeroext signext noundef"
                                                      : "noundef inreg";
    return toggle_attribute(edit, function, parameter + 1, names, NULL);
}

bool change_linkage(IrEdit *edit) {
    static const LLVMLinkage linkages[] = {
        LLVMExternalLinkage, LLVMInternalLinkage,    LLVMPrivateLinkage,
        LLVMWeakAnyLinkage,  LLVMLinkOnceODRLinkage, LLVMAvailableExternallyLinkage,
    };
    static const LLVMCallConv conventions[] = {LLVMCCallConv, LLVMFastCallConv,
                                               LLVMSPIRFUNCCallConv, LLVMSPIRKERNELCallConv};
    Random *random = edit->random;
    LLVMValueRef global = edit_pick(edit, edit_globals(edit), is_addressable);
    if (!global)
        return false;
    if (!LLVMIsDeclaration(global) && random_one_in(random, 2))
        LLVMSetLinkage(global, RANDOM_ITEM(random, linkages));
    else if (LLVMIsAFunction(global))
        LLVMSetFunctionCallConv(global, RANDOM_ITEM(random, conventions));
    else if (!LLVMIsAGlobalVariable(global))
        return false;
    else if (random_one_in(random, 2))
        LLVMSetGlobalConstant(global, !LLVMIsGlobalConstant(global));
    else
        LLVMSetAlignment(global, 1U << random_below(random, 10));
    return true;
}

typedef enum { ON_MODULE, ON_FUNCTION, ON_ACCESS, ON_BRANCH } Holder;

// Each kind keeps the shape that front ends give it: tools take that on trust, and the verifier
// does not check it. Operands are letters: 0 and 1 are themselves, i is a small i32, n is 1 to 3,
// u an undef of some type, and s one of the strings. After a *, the letter repeats for each
// parameter of the function.
static const struct {
    Holder holder;
    const char *names;
    const char *operands;
    const char *strings;
} metadata_kinds[] = {
    {ON_MODULE, "opencl.ocl.version opencl.spir.version", "n0", ""},
    {ON_MODULE, "opencl.used.extensions", "s", "cl_khr_fp16 cl_khr_subgroups cl_khr_fp64"},
    {ON_MODULE, "opencl.used.optional.core.features", "s", "cl_images cl_doubles"},
    {ON_MODULE, "opencl.enable.FP_CONTRACT", "", ""},
    {ON_FUNCTION, "reqd_work_group_size work_group_size_hint max_work_group_size", "nnn", ""},
    {ON_FUNCTION, "intel_reqd_sub_group_size num_simd_work_items max_global_work_dim", "n", ""},
    {ON_FUNCTION, "vec_type_hint", "u1", ""},
    {ON_FUNCTION, "kernel_arg_addr_space", "*i", ""},
    {ON_FUNCTION, "kernel_arg_access_qual", "*s", "none read_only write_only read_write"},
    {ON_FUNCTION, "kernel_arg_type kernel_arg_base_type", "*s", "int float4* uint* image2d_t S"},
    {ON_FUNCTION, "kernel_arg_type_qual", "*s", " const volatile restrict pipe"},
    {ON_FUNCTION, "kernel_arg_name", "*s", "a b count"},
    {ON_ACCESS, "nontemporal", "1", ""},
    {ON_BRANCH, "llvm.loop", "s", "llvm.loop.unroll.disable llvm.loop.unroll.enable"},
    {ON_BRANCH, "llvm.loop", "si", "llvm.loop.unroll.count llvm.loop.ii.count"},
};

static LLVMMetadataRef metadata_operand(IrEdit *edit, char letter, const char *strings) {
    if (letter == 's') {
        Buffer text = {0};
        choose_part(edit->random, bytes_of_text(strings), ' ', &text);
        LLVMMetadataRef string =
            LLVMMDStringInContext2(edit->context, buffer_text(&text), text.size);
        buffer_free(&text);
        return string;
    }
    if (letter == 'u') {
        LLVMTypeRef scalar = random_scalar_type(edit);
        return LLVMValueAsMetadata(LLVMGetUndef(type_with_lanes(scalar, random_lanes(edit))));
    }
    unsigned number = letter == 'i'   ? random_below(edit->random, 5)
                      : letter == 'n' ? 1 + random_below(edit->random, 3)
                                      : letter == '1';
    return LLVMValueAsMetadata(LLVMConstInt(type_integer(edit, 32), number, false));
}

// A loop's node starts with itself.
static LLVMMetadataRef loop_node(IrEdit *edit, LLVMMetadataRef hint) {
    LLVMMetadataRef operands[] = {LLVMTemporaryMDNode(edit->context, NULL, 0), hint};
    LLVMMetadataRef node = LLVMMDNodeInContext2(edit->context, operands, 2);
    LLVMMetadataReplaceAllUsesWith(operands[0], node);
    return node;
}

static bool is_access(LLVMValueRef instruction) {
    return LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction);
}

static bool is_branch(LLVMValueRef instruction) {
    return LLVMIsABranchInst(instruction) != NULL;
}

static void attach(IrEdit *edit, Holder holder, LLVMValueRef owner, const char *name,
                   LLVMMetadataRef node) {
    LLVMContextRef context = edit->context;
    unsigned kind = LLVMGetMDKindIDInContext(context, name, (unsigned)strlen(name));
    if (holder == ON_MODULE)
        LLVMAddNamedMetadataOperand(edit->module, name, LLVMMetadataAsValue(context, node));
    else if (holder == ON_FUNCTION)
        LLVMGlobalSetMetadata(owner, kind, node);
    else
        LLVMSetMetadata(
            owner, kind,
            LLVMMetadataAsValue(context, holder == ON_BRANCH ? loop_node(edit, node) : node));
}

bool change_metadata(IrEdit *edit) {
    size_t choice = random_below(edit->random, COUNT_OF(metadata_kinds));
    Holder holder = metadata_kinds[choice].holder;
    LLVMValueRef owner = holder == ON_ACCESS ? edit_pick_instruction(edit, is_access)
                         : holder == ON_BRANCH
                             ? edit_pick_instruction(edit, is_branch)
                             : edit_pick(edit, edit_globals(edit), is_defined_function);
    bool is_of_opencl = holder == ON_MODULE || holder == ON_FUNCTION;
    if (!owner || (is_of_opencl && edit_is_shader(edit)))
        return false;
    const char *letters = metadata_kinds[choice].operands;
    bool repeats = letters[0] == '*';
    size_t count = repeats ? LLVMCountParams(owner) : strlen(letters);
    if (count > METADATA_OPERANDS_MAX)
        return false;
    LLVMMetadataRef operands[METADATA_OPERANDS_MAX];
    for (size_t index = 0; index < count; index++)
        operands[index] =
            metadata_operand(edit, letters[repeats ? 1 : index], metadata_kinds[choice].strings);
    Buffer name = {0};
    choose_part(edit->random, bytes_of_text(metadata_kinds[choice].names), ' ', &name);
    // A module has one version of its language.
    bool conflicts = text_ends_with(buffer_text(&name), ".version") &&
                     LLVMGetNamedMetadataNumOperands(edit->module, buffer_text(&name)) > 0;
    if (!conflicts)
        attach(edit, holder, owner, buffer_text(&name),
               LLVMMDNodeInContext2(edit->context, operands, count));
    buffer_free(&name);
    return !conflicts;
}
