// Calls of OpenCL builtins, SPIR-V builtins and LLVM intrinsics, with the signatures they expect.
#include "mutators/llvm/calls.h"

#include "base/text.h"
#include "mutators/llvm/builtins/catalog.h"
#include "mutators/llvm/builtins/handles.h"
#include "mutators/llvm/builtins/operands.h"
#include "mutators/llvm/mutations.h"

#include <string.h>

enum { CALLS_MAX = 4 };

// An overload, with its types chosen.
typedef struct {
    const Overload *overload;
    const Word *words; // the result, then the parameters
    unsigned count;
    LLVMTypeRef types[SIGNATURE_WORDS_MAX];
    LLVMTypeRef pointees[SIGNATURE_WORDS_MAX];
    Buffer parameters; // mangled
} Builtin;

// False if this LLVM lacks one of the types. The caller frees `parameters`.
static bool bind_builtin(IrEdit *edit, const Overload *overload, Binding binding,
                         Builtin *builtin) {
    const Signature *signature = overload->signature;
    *builtin = (Builtin){overload, signature->words, .count = signature->word_count};
    binding.is_spirv = text_starts_with(overload->name, "__spirv_");
    for (unsigned index = 0; index < builtin->count; index++) {
        BoundWord bound = word_bind(edit, &builtin->words[index], &binding, &builtin->parameters);
        if (!bound.type)
            return false;
        builtin->types[index] = bound.type;
        builtin->pointees[index] = bound.pointee;
        if (index == 0 || builtin->words[index].mark == MARK_SRET)
            buffer_resize(&builtin->parameters, 0);
    }
    return true;
}

static Binding usual_binding(IrEdit *edit, const Overload *overload) {
    return binding_draw(edit, overload->freedom, overload->signature->family->images);
}

// NULL if the name is taken: a result's type is no part of it.
static LLVMValueRef declare_builtin(IrEdit *edit, Builtin *builtin) {
    const char *name = builtin->overload->name;
    Buffer symbol = {0};
    if (builtin->overload->signature->family->is_unmangled)
        buffer_append_text(&symbol, name);
    else
        buffer_printf(&symbol, "_Z%zu%s%s", strlen(name), name,
                      builtin->parameters.size ? buffer_text(&builtin->parameters) : "v");
    LLVMTypeRef type =
        LLVMFunctionType(builtin->types[0], builtin->types + 1, builtin->count - 1, false);
    LLVMValueRef function = LLVMGetNamedFunction(edit->module, buffer_text(&symbol));
    if (!function)
        function = declare_function(edit, buffer_text(&symbol), type);
    buffer_free(&symbol);
    return LLVMGlobalGetValueType(function) == type ? function : NULL;
}

// A handle cannot be made from other values, so one that is missing comes to a new function.
static void provide_handles(IrEdit *edit, const Builtin *builtin) {
    LLVMTypeRef parameters[SIGNATURE_WORDS_MAX];
    unsigned count = 0;
    bool lacks_handle = false, suits_kernel = true;
    for (unsigned index = 1; index < builtin->count; index++) {
        const Word *word = &builtin->words[index];
        if (word->operand || word->mark != MARK_NONE)
            continue;
        parameters[count++] = builtin->types[index];
        bool is_handle = word->handle && !word->spaces;
        lacks_handle |= is_handle && !available_of_type(edit, builtin->types[index])->count;
        suits_kernel &= is_handle ? handle_suits_kernel(word->handle)
                                  : !word->spaces && type_bits(builtin->types[index]) > 1;
    }
    if (!lacks_handle)
        return;
    LLVMValueRef function = define_empty_function(edit, "f", parameters, count);
    if (suits_kernel && random_one_in(edit->random, 2))
        LLVMSetFunctionCallConv(function, LLVMSPIRKERNELCallConv);
    edit_move_to(edit, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
}

static LLVMValueRef make_argument(IrEdit *edit, const Builtin *builtin, unsigned index) {
    const Word *word = &builtin->words[index];
    LLVMTypeRef type = builtin->types[index];
    if (word->operand)
        return operand_make(edit, word->operand, type);
    if (word->mark == MARK_CONST)
        return type_is_float(type) ? LLVMConstReal(type, random_below(edit->random, 4))
                                   : LLVMConstInt(type, random_below(edit->random, 2), false);
    if (mark_attribute(word->mark) || word->base == BASE_NDRANGE)
        return new_local(edit, builtin->pointees[index]);
    if (word->handle && !word->spaces)
        return edit_pick(edit, available_of_type(edit, type), NULL);
    return word->spaces ? variable_of_type(edit, type) : value_of_type(edit, type);
}

static void mark_indirect_arguments(IrEdit *edit, const Builtin *builtin, LLVMValueRef call) {
    for (unsigned index = 1; index < builtin->count; index++) {
        unsigned kind = mark_attribute(builtin->words[index].mark);
        if (!kind)
            continue;
        LLVMAttributeRef attribute =
            LLVMCreateTypeAttribute(edit->context, kind, builtin->pointees[index]);
        LLVMAddAttributeAtIndex(LLVMGetCalledValue(call), index, attribute);
        LLVMAddCallSiteAttribute(call, index, attribute);
    }
}

static bool call_builtin(IrEdit *edit, const Overload *overload) {
    Builtin builtin;
    LLVMValueRef function = bind_builtin(edit, overload, usual_binding(edit, overload), &builtin)
                                ? declare_builtin(edit, &builtin)
                                : NULL;
    buffer_free(&builtin.parameters);
    if (!function)
        return false;
    provide_handles(edit, &builtin);
    LLVMValueRef arguments[SIGNATURE_WORDS_MAX];
    for (unsigned index = 1; index < builtin.count; index++)
        arguments[index] = make_argument(edit, &builtin, index);
    LLVMValueRef call = LLVMBuildCall2(edit->builder, LLVMGlobalGetValueType(function), function,
                                       arguments + 1, builtin.count - 1, "");
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
    mark_indirect_arguments(edit, &builtin, call);
    return builtin.words[0].handle || use_value(edit, call);
}

// Vulkan has rules of its own for memory and its scopes, so a shader gets no builtin that has
// those.
static bool suits_module(const IrEdit *edit, const Overload *overload) {
    const Family *family = overload->signature->family;
    if (family->is_recent && !has_target_types())
        return false;
    return !edit_is_shader(edit) ||
           (family->is_in_vulkan && !TEXT_CONTAINS_ANY(family->signature, "scope", "*"));
}

// One or a few, so that a slow tool gets through the tables too.
static unsigned call_count(IrEdit *edit) {
    return random_one_in(edit->random, 2) ? 1 : 1 + random_below(edit->random, CALLS_MAX);
}

bool insert_builtin(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    const Overload *overload = NULL;
    do
        overload = catalog_draw(edit, CATALOG_BUILTINS, NULL);
    while (!suits_module(edit, overload));
    bool applied = call_builtin(edit, overload);
    for (unsigned count = call_count(edit); applied && count > 1; count--) {
        overload = catalog_draw(edit, CATALOG_BUILTINS, overload);
        if (suits_module(edit, overload))
            applied = call_builtin(edit, overload);
    }
    return applied;
}

static bool call_function(IrEdit *edit, LLVMValueRef function) {
    LLVMValueRef call =
        function ? build_call(edit, LLVMGlobalGetValueType(function), function) : NULL;
    return call && use_value(edit, call);
}

// The builtin's signature, with a struct in place of each parameter. Such a function is the
// program's own, whatever its name.
bool callee_builtin_name(IrEdit *edit) {
    const Overload *overload = catalog_draw(edit, CATALOG_BUILTINS, NULL);
    if (edit_is_shader(edit) || text_starts_with(overload->name, "__") || !edit_move_anywhere(edit))
        return false;
    Builtin builtin;
    bool applies = bind_builtin(edit, overload, usual_binding(edit, overload), &builtin) &&
                   builtin.count > 1 && !builtin.words[0].handle;
    LLVMTypeRef own = LLVMStructCreateNamed(edit->context, "struct.S");
    LLVMStructSetBody(own, (LLVMTypeRef[]){random_float_type(edit), random_integer_type(edit)}, 2,
                      false);
    bool by_pointer = edit->typed_pointers && random_one_in(edit->random, 2);
    buffer_resize(&builtin.parameters, 0);
    for (unsigned index = 1; index < builtin.count; index++) {
        builtin.types[index] = by_pointer ? LLVMPointerType(own, 0) : own;
        buffer_append_text(&builtin.parameters, by_pointer ? "P1S" : "1S");
    }
    applies = applies && call_function(edit, declare_builtin(edit, &builtin));
    buffer_free(&builtin.parameters);
    return applies;
}

// LLVM's own intrinsics take types that OpenCL lacks.
static Binding intrinsic_binding(IrEdit *edit, const Overload *overload) {
    Binding binding = usual_binding(edit, overload);
    if (overload->signature->family->scalars)
        return binding;
    binding.types[0] =
        type_is_float(binding.types[0]) ? random_float_type(edit) : random_integer_type(edit);
    if (binding.lanes[0])
        binding.lanes[0] = random_vector_length(edit);
    return binding;
}

static bool call_intrinsic(IrEdit *edit, const Overload *overload) {
    Buffer name = {0};
    buffer_printf(&name, "llvm.%s", overload->name);
    unsigned id = LLVMLookupIntrinsicID(buffer_text(&name), name.size);
    buffer_free(&name);
    Builtin builtin;
    bind_builtin(edit, overload, intrinsic_binding(edit, overload), &builtin);
    buffer_free(&builtin.parameters);
    // An older LLVM does not have them all.
    return id != 0 && !LLVMIntrinsicIsOverloaded(id) == (builtin.count == 0) &&
           call_function(
               edit, LLVMGetIntrinsicDeclaration(edit->module, id, builtin.types, builtin.count));
}

bool insert_intrinsic(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    CatalogName catalog =
        edit_is_shader(edit) ? CATALOG_SHADER_INTRINSICS : CATALOG_KERNEL_INTRINSICS;
    if (!random_percent(edit->random, edit_is_shader(edit) ? 65 : 4))
        catalog = CATALOG_INTRINSICS;
    return call_intrinsic(edit, catalog_draw(edit, catalog, NULL));
}
