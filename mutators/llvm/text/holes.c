#include "mutators/llvm/text/holes.h"

#include "base/text.h"
#include "mutators/llvm/calls.h"

#include <string.h>

#define HOLE "spvhound.hole"

void hole_in_code(IrEdit *edit) {
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(edit->context), NULL, 0, false);
    LLVMBuildCall2(edit->builder, type, LLVMAddFunction(edit->module, HOLE, type), NULL, 0, "");
}

void hole_in_metadata(IrEdit *edit, LLVMValueRef owner) {
    unsigned kind = LLVMGetMDKindIDInContext(edit->context, HOLE, strlen(HOLE));
    LLVMMetadataRef empty = LLVMMDNodeInContext2(edit->context, NULL, 0);
    if (LLVMIsAInstruction(owner))
        LLVMSetMetadata(owner, kind, LLVMMetadataAsValue(edit->context, empty));
    else
        LLVMGlobalSetMetadata(owner, kind, empty);
}

void hole_in_attributes(IrEdit *edit, LLVMValueRef owner, LLVMAttributeIndex place) {
    (is_call(owner) ? LLVMAddCallSiteAttribute : LLVMAddAttributeAtIndex)(
        owner, place, LLVMCreateStringAttribute(edit->context, HOLE, strlen(HOLE), "", 0));
}

// An input that uses the hole's name itself can hide it. The hole is then empty, and not filled.
static Hole find(Expansion *expansion, const char *text) {
    const char *module = expansion_print(expansion), *found = strstr(module, text);
    expansion->failed |= !found;
    return found ? (Hole){found, found + strlen(text)} : (Hole){module, module};
}

Hole code_hole(Expansion *expansion) {
    Hole declaration = find(expansion, "declare void @" HOLE "()\n");
    expansion_replace(expansion, declaration.start, (size_t)(declaration.end - declaration.start),
                      "");
    return find(expansion, "call void @" HOLE "()");
}

Hole metadata_hole(Expansion *expansion) {
    Hole hole = find(expansion, "!" HOLE " !");
    hole.end += strspn(hole.end, "0123456789");
    return hole;
}

Hole attribute_hole(Expansion *expansion) {
    return find(expansion, "\"" HOLE "\"");
}

void hole_fill(Expansion *expansion, Hole hole, const char *pattern) {
    Buffer text = {0};
    pattern_expand(expansion, bytes_of_text(pattern), &text);
    expansion_replace(expansion, hole.start, (size_t)(hole.end - hole.start), buffer_text(&text));
    buffer_free(&text);
}

Bytes line_at(const char *text) {
    return (Bytes){(const uint8_t *)text, strcspn(text, "\n")};
}
