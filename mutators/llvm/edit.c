#include "mutators/llvm/edit.h"

#include "base/memory.h"
#include "base/text.h"
#include "mutators/llvm/address_spaces.h"
#include "mutators/llvm/parse.h"
#include "mutators/llvm/restrictions.h"
#include "mutators/llvm/signatures.h"
#include "mutators/llvm/types.h"

#include <stdlib.h>
#include <string.h>

static void unload(IrEdit *edit) {
    if (!edit->context)
        return;
    LLVMDisposeBuilder(edit->builder);
    LLVMContextDispose(edit->context);
}

bool edit_reload(IrEdit *edit, Bytes text) {
    LLVMContextRef context = LLVMContextCreate();
    Error error;
    LLVMModuleRef module = llvm_parse(context, text, &error);
    if (!module) {
        LLVMContextDispose(context);
        return false;
    }
    unload(edit);
    edit->context = context;
    edit->module = module;
    edit->builder = LLVMCreateBuilderInContext(context);
    edit->point = NULL;
    // LLVM 15 has both kinds, and the input decides.
    edit->typed_pointers = LLVMPointerType(LLVMInt8TypeInContext(context), 0) !=
                           LLVMPointerType(LLVMInt32TypeInContext(context), 0);
    return true;
}

IrEdit *ir_open(Bytes input, Bytes donor, TripleKind triple, const Tokens *tokens, Random *random) {
    IrEdit *edit = memory_zeroed(1, sizeof *edit);
    *edit = (IrEdit){.random = random, .donor = donor, .tokens = tokens};
    if (!edit_reload(edit, input)) {
        free(edit);
        return NULL;
    }
    edit->triple = triple.flavour ? triple : triple_kind(LLVMGetTarget(edit->module));
    return edit;
}

bool ir_suits_triple(IrEdit *edit) {
    return !llvm_breaks_restrictions(edit->module, edit->triple);
}

// Strings are printed with their quotes and newlines escaped, so each line stands alone.
static size_t length_without_comment(const char *line) {
    size_t length = 0;
    for (bool quoted = false; line[length] && line[length] != '\n'; length++) {
        if (line[length] == ';' && !quoted)
            break;
        quoted ^= line[length] == '"';
    }
    while (length > 0 && line[length - 1] == ' ')
        length--;
    return length;
}

void ir_print(IrEdit *edit, Buffer *text) {
    char *printed = LLVMPrintModuleToString(edit->module);
    for (const char *line = printed; *line; line += *line == '\n') {
        size_t length = length_without_comment(line);
        if (length > 0 && !text_starts_with(line, "source_filename")) {
            buffer_append(text, line, length);
            buffer_append_text(text, "\n");
        }
        line = strchrnul(line, '\n');
    }
    LLVMDisposeMessage(printed);
}

void ir_close(IrEdit *edit) {
    while (edit->lists) {
        Values *list = edit->lists;
        edit->lists = list->older;
        free(list->items);
        free(list);
    }
    unload(edit);
    free(edit);
}

Values *edit_list(IrEdit *edit) {
    Values *list = memory_zeroed(1, sizeof *list);
    list->older = edit->lists;
    edit->lists = list;
    return list;
}

void values_add(Values *values, LLVMValueRef value) {
    ARRAY_PUSH(values->items, values->count, values->capacity, value);
}

LLVMValueRef edit_pick(IrEdit *edit, const Values *values, ValueFilter filter) {
    LLVMValueRef chosen = NULL;
    size_t seen = 0;
    for (size_t index = 0; index < values->count; index++)
        if ((!filter || filter(values->items[index])) && random_one_in(edit->random, ++seen))
            chosen = values->items[index];
    return chosen;
}

Values *edit_globals(IrEdit *edit) {
    Values *globals = edit_list(edit);
    LLVMModuleRef module = edit->module;
    for (LLVMValueRef each = LLVMGetFirstGlobal(module); each; each = LLVMGetNextGlobal(each))
        values_add(globals, each);
    for (LLVMValueRef each = LLVMGetFirstGlobalAlias(module); each;
         each = LLVMGetNextGlobalAlias(each))
        values_add(globals, each);
    for (LLVMValueRef each = LLVMGetFirstFunction(module); each; each = LLVMGetNextFunction(each))
        values_add(globals, each);
    return globals;
}

Values *edit_blocks(IrEdit *edit, LLVMValueRef function) {
    Values *blocks = edit_list(edit);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
        values_add(blocks, LLVMBasicBlockAsValue(block));
    return blocks;
}

Values *edit_instructions(IrEdit *edit, LLVMModuleRef module) {
    Values *instructions = edit_list(edit);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            for (LLVMValueRef each = LLVMGetFirstInstruction(block); each;
                 each = LLVMGetNextInstruction(each))
                values_add(instructions, each);
    return instructions;
}

LLVMValueRef edit_pick_instruction(IrEdit *edit, ValueFilter filter) {
    return edit_pick(edit, edit_instructions(edit, edit->module), filter);
}

void edit_move_to(IrEdit *edit, LLVMValueRef instruction) {
    edit->point = instruction;
    LLVMPositionBuilderBefore(edit->builder, instruction);
}

LLVMValueRef edit_move_to_any(IrEdit *edit, ValueFilter filter) {
    LLVMValueRef instruction = edit_pick_instruction(edit, filter);
    if (instruction)
        edit_move_to(edit, instruction);
    return instruction;
}

// A function's variables stay together at its start.
static bool is_place_for_code(LLVMValueRef instruction) {
    return is_ordinary_instruction(instruction) && !LLVMIsAAllocaInst(instruction);
}

bool edit_move_anywhere(IrEdit *edit) {
    return edit_move_to_any(edit, is_place_for_code) != NULL;
}

LLVMValueRef edit_function(const IrEdit *edit) {
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(edit->point));
}

bool is_ordinary_instruction(LLVMValueRef instruction) {
    return !LLVMIsAPHINode(instruction) && !LLVMIsALandingPadInst(instruction) &&
           !LLVMIsAFuncletPadInst(instruction) && !LLVMIsACatchSwitchInst(instruction);
}

bool is_call(LLVMValueRef instruction) {
    return LLVMIsACallInst(instruction) || LLVMIsAInvokeInst(instruction);
}

bool is_plain_function(LLVMValueRef value) {
    return LLVMIsAFunction(value) && LLVMGetIntrinsicID(value) == 0;
}

bool is_defined_function(LLVMValueRef value) {
    return LLVMIsAFunction(value) && !LLVMIsDeclaration(value);
}

bool is_used_as_value(LLVMValueRef value) {
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsACallInst(user) && LLVMGetOperandUse(user, LLVMGetNumArgOperands(user)) == use)
            continue;
        if (LLVMIsAGlobalVariable(user)
                ? is_addressable(user)
                : LLVMIsAInstruction(user) || (!LLVMIsAFunction(user) && is_used_as_value(user)))
            return true;
    }
    return false;
}

bool is_kernel(LLVMValueRef value) {
    return is_defined_function(value) && LLVMGetFunctionCallConv(value) == LLVMSPIRKERNELCallConv;
}

bool has_result(LLVMValueRef instruction) {
    return LLVMGetTypeKind(LLVMTypeOf(instruction)) != LLVMVoidTypeKind;
}

void replace_instruction(LLVMValueRef instruction, LLVMValueRef replacement) {
    if (replacement && has_result(instruction))
        LLVMReplaceAllUsesWith(instruction, replacement);
    LLVMInstructionEraseFromParent(instruction);
}

void rename_value(LLVMValueRef value, const char *name) {
    LLVMSetValueName2(value, name, strlen(name));
}

void pass_name(LLVMValueRef value, LLVMValueRef replacement) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    Buffer copy = {0};
    buffer_append(&copy, name, length);
    rename_value(value, "");
    LLVMSetValueName2(replacement, buffer_text(&copy), length);
    buffer_free(&copy);
}

bool is_for_tools_only(LLVMValueRef variable) {
    const char *section = LLVMGetSection(variable);
    return section && text_equal(section, "llvm.metadata");
}

// A shader's handle, or a member of its constant buffer.
static bool is_part_of_resource(LLVMValueRef variable) {
    return type_is_handle(LLVMGlobalGetValueType(variable)) ||
           LLVMGetPointerAddressSpace(LLVMTypeOf(variable)) == SPACE_UNIFORM;
}

bool is_addressable(LLVMValueRef global) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(global, &length);
    if (LLVMIsAGlobalVariable(global) && (is_for_tools_only(global) || is_part_of_resource(global)))
        return false;
    if (LLVMIsAFunction(global) && LLVMIsDeclaration(global) && is_named_like_builtin(global))
        return false;
    return length == 0 ||
           !(text_starts_with(name, "llvm.") || text_starts_with(name, "__spirv_BuiltIn"));
}

bool is_plain_variable(LLVMValueRef value) {
    return LLVMIsAGlobalVariable(value) && is_addressable(value);
}

LLVMValueRef function_metadata(LLVMValueRef function, const char *name) {
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    unsigned kind = LLVMGetMDKindIDInContext(context, name, (unsigned)strlen(name));
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
    LLVMValueRef node = NULL;
    for (unsigned index = 0; index < count; index++)
        if (LLVMValueMetadataEntriesGetKind(entries, index) == kind)
            node =
                LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, index));
    LLVMDisposeValueMetadataEntries(entries);
    return node;
}
