// Calls of OpenCL builtins, SPIR-V builtins and LLVM intrinsics, with the signatures they expect.
#include "base/text.h"
#include "mutators/ir/choices.h"
#include "mutators/llvm/address_spaces.h"
#include "mutators/llvm/calls.h"
#include "mutators/llvm/mutations.h"
#include "mutators/llvm/signatures.h"

#include <string.h>

// LLVM's own intrinsics take any type.
static Binding random_binding(IrEdit *edit) {
    Binding binding = {0};
    binding.real = random_float_type(edit);
    binding.integer = binding.pointee = random_integer_type(edit);
    binding.lanes = random_lanes(edit);
    binding.address_space = random_space(edit);
    return binding;
}

// Appends the name of one member, and fills in its types.
static unsigned choose_member(Random *random, Binding *binding, const Family *family, Buffer *name,
                              LLVMTypeRef types[PARAMETERS_MAX]) {
    choose_part(random, bytes_of_text(family->names), ' ', name);
    unsigned count = 0;
    for (const char *letter = family->types; *letter; letter++)
        types[count++] = bound_type(binding, *letter);
    return count;
}

typedef struct {
    const Family *family;
    Binding binding;
    Buffer name;
    LLVMTypeRef types[PARAMETERS_MAX]; // the result, then the parameters
    unsigned count;
} Builtin;

// Vulkan has rules of its own for scopes and semantics, so a shader gets no builtin that takes one.
static Builtin random_builtin(IrEdit *edit) {
    const Family *family = NULL;
    do
        family = &builtin_families[random_below(edit->random, builtin_family_count)];
    while (edit_is_shader(edit) &&
           (!strstr(family->names, "__spirv_") || strpbrk(family->types, "SX")));
    Builtin builtin = {.family = family, .binding = random_family_binding(edit, family)};
    builtin.count =
        choose_member(edit->random, &builtin.binding, family, &builtin.name, builtin.types);
    return builtin;
}

static LLVMValueRef declare_builtin(IrEdit *edit, Builtin *builtin) {
    LLVMTypeRef type =
        LLVMFunctionType(builtin->types[0], builtin->types + 1, builtin->count - 1, false);
    Buffer mangled = {0};
    mangle_name(edit, buffer_text(&builtin->name), type, builtin->binding.pointee, &mangled);
    LLVMValueRef function = declare_function(edit, buffer_text(&mangled), type);
    buffer_free(&mangled);
    return function;
}

static bool call_function(IrEdit *edit, LLVMValueRef function) {
    LLVMValueRef call = build_call(edit, LLVMGlobalGetValueType(function), function);
    return call && use_value(edit, call);
}

bool insert_builtin(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    Builtin builtin = random_builtin(edit);
    LLVMValueRef function = declare_builtin(edit, &builtin);
    buffer_free(&builtin.name);
    LLVMValueRef call = build_call(edit, LLVMGlobalGetValueType(function), function);
    const char *letters = builtin.family->types;
    for (unsigned index = 1; index < builtin.count; index++)
        if (takes_constant(letters, index))
            LLVMSetOperand(call, index - 1,
                           random_builtin_constant(edit, letters[index], builtin.types[index]));
    return use_value(edit, call);
}

// The builtin's signature, with a struct in place of each parameter. Such a function is the
// program's own, whatever its name.
bool callee_builtin_name(IrEdit *edit) {
    if (edit_is_shader(edit) || !edit_move_anywhere(edit))
        return false;
    Builtin builtin = random_builtin(edit);
    LLVMTypeRef own = LLVMStructCreateNamed(edit->context, "struct.S");
    LLVMStructSetBody(own, (LLVMTypeRef[]){builtin.binding.real, builtin.binding.integer}, 2,
                      false);
    builtin.binding.pointee = own;
    bool by_pointer = edit->typed_pointers && random_one_in(edit->random, 2);
    for (unsigned index = 1; index < builtin.count; index++)
        builtin.types[index] = by_pointer ? LLVMPointerType(own, 0) : own;
    bool applies = builtin.count > 1 && !text_starts_with(buffer_text(&builtin.name), "__") &&
                   call_function(edit, declare_builtin(edit, &builtin));
    buffer_free(&builtin.name);
    return applies;
}

bool insert_intrinsic(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    Random *random = edit->random;
    bool is_of_shaders = edit_is_shader(edit) && random_one_in(random, 2);
    // The first two of LLVM's families hold most of its names.
    const Family *family =
        is_of_shaders
            ? &shader_intrinsic_families[random_below(random, shader_intrinsic_family_count)]
            : &intrinsic_families[random_below(
                  random, random_one_in(random, 2) ? 2 : intrinsic_family_count)];
    Binding binding = is_of_shaders ? random_family_binding(edit, family) : random_binding(edit);
    LLVMTypeRef types[PARAMETERS_MAX];
    Buffer name = {0};
    buffer_append_text(&name, "llvm.");
    unsigned count = choose_member(random, &binding, family, &name, types);
    unsigned id = LLVMLookupIntrinsicID(buffer_text(&name), name.size);
    buffer_free(&name);
    // An older LLVM does not have them all.
    if (id == 0 || !LLVMIntrinsicIsOverloaded(id) != (count == 0))
        return false;
    return call_function(edit, LLVMGetIntrinsicDeclaration(edit->module, id, types, count));
}
