#include "base/memory.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>

static Module module;

static void release(void) {
    module_free(&module);
}

TestSuite(operands, .fini = release);

static void parse(const char *declarations, const char *last) {
    Buffer text = {0};
    buffer_printf(&text, "; SPIR-V\n; Version: 1.3\n%s\n%s\n", declarations, last);
    Buffer binary = assemble(buffer_text(&text));
    module_parse(&module, buffer_bytes(&binary));
    buffer_free(&binary);
    buffer_free(&text);
}

static char letter_for(const Operand *operand) {
    if (operand_is_id(operand))
        return operand->kind == KIND_IdResult ? 'r' : 'i';
    return grammar_kinds[operand->kind].category == CATEGORY_LITERAL ? 'l' : 'e';
}

Test(operands, each_word_is_a_result_an_id_a_literal_or_an_enumerant) {
    static const char declarations[] = "%glsl = OpExtInstImport \"GLSL.std.450\"\n"
                                       "%cl = OpExtInstImport \"OpenCL.std\"\n"
                                       "%int = OpTypeInt 32 0\n%long = OpTypeInt 64 0\n"
                                       "%narrow = OpUndef %int\n%wide = OpUndef %long";
    static const char *const cases[][2] = {
        {"%c = OpConstant %long 5", "irll"},
        {"OpEntryPoint Vertex %f \"main\" %a %b", "eillii"},
        {"OpDecorate %a LinkageAttributes \"f\" Import", "iele"},
        {"OpDecorateId %a AlignmentId %b", "iei"},
        {"OpSwitch %narrow %a 1 %b 2 %c", "iilili"},
        {"OpSwitch %wide %a 1 %b 2 %c", "iillilli"},
        {"OpStore %a %b Aligned|MakePointerAvailable 4 %c", "iieli"},
        {"OpCopyMemory %a %b Aligned 4 Aligned 8", "iielel"},
        {"%x = OpImageSampleExplicitLod %int %a %b Grad|Offset %c %d %e", "iriieiii"},
        {"%x = OpExtInst %int %glsl UMin %a %b", "irilii"},
        {"%x = OpExtInst %int %cl vloadn %a %b 4", "iriliil"},
        {"%x = OpSpecConstantOp %int CompositeExtract %a 1 2", "irlill"},
        {"OpGroupMemberDecorate %a %b 0 %c 1", "iilil"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        parse(declarations, cases[i][0]);
        char letters[16] = {0};
        FOR_EACH_OPERAND (operand, &module, module.last)
            memset(letters + operand.index, letter_for(&operand), operand.words);
        cr_expect_str_eq(letters, cases[i][1], "%s: %s", cases[i][0], letters);
    }
}

Test(operands, an_instruction_lacks_only_an_operand_that_it_requires) {
    static const char declarations[] =
        "%glsl = OpExtInstImport \"GLSL.std.450\"\n%int = OpTypeInt 32 0";
    static const struct {
        const char *text;
        bool needs_last;
    } cases[] = {
        {"%a = OpIAdd %int %b %c", true},     {"%a = OpExtInst %int %glsl UMin %b %c", true},
        {"OpDecorate %int Location 1", true}, {"OpStore %a %b Aligned 4", true},
        {"OpStore %a %b Volatile", false},    {"%a = OpAccessChain %int %b %c", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        parse(declarations, cases[i].text);
        cr_expect_not(instruction_lacks_operand(&module, module.last), "%s", cases[i].text);
        module.last->count--;
        cr_expect_eq(instruction_lacks_operand(&module, module.last), cases[i].needs_last, "%s",
                     cases[i].text);
    }
}

Test(operands, replacing_an_id_leaves_equal_literals_alone) {
    parse("%1 = OpTypeInt 32 1", "%2 = OpConstant %1 1");
    cr_assert_eq(module_replace_uses(&module, 1, 9), 1);
    cr_assert_eq(instruction_type(module.last), 9);
    cr_assert_eq(instruction_operand(module.last, 2), 1);
    cr_assert_eq(instruction_result(module.first), 1);
}

Test(operands, types_tell_their_shape_and_cycles_are_not_plain_data) {
    parse("%1 = OpTypeFloat 16\n%2 = OpTypeVector %1 3\n%3 = OpTypeStruct %1 %2",
          "%4 = OpTypeStruct %1 %4");
    Shape shape = type_shape(&module, 2);
    cr_assert(shape.scalar == SCALAR_FLOAT && shape.width == 16 && shape.lanes == 3);
    cr_assert_eq(type_member(&module, 3, 1), 2);
    cr_assert_eq(type_member(&module, 3, 2), 0);
    cr_assert(type_is_plain_data(&module, 3));
    cr_assert_not(type_is_plain_data(&module, 4));
}

Test(operands, a_capability_brings_those_that_it_implies) {
    parse("OpCapability Geometry", "");
    cr_assert(module_has_capability(&module, SpvCapabilityMatrix));
    cr_assert_not(module_has_capability(&module, SpvCapabilityKernel));
}

Test(grammar, every_name_and_value_finds_its_own_entry) {
    cr_assert_geq(grammar_opcodes.count, 650);
    for (size_t i = 0; i < grammar_opcodes.count; i++) {
        const GrammarEntry *entry = &grammar_opcodes.entries[i];
        cr_assert_eq(grammar_opcode_named(entry->name), entry, "%s", entry->name);
    }
    for (OperandKind kind = 0; kind < grammar_kind_count; kind++) {
        const GrammarTable *table = &grammar_kinds[kind].enumerants;
        for (size_t i = 0; i < table->count; i++)
            cr_assert_eq(grammar_enumerant_named(kind, table->entries[i].name), &table->entries[i]);
    }
    cr_assert_eq(grammar_opcode_value("OpSDotKHR"), SpvOpSDot, "an alias");
    cr_assert_eq(grammar_opcode_value("OpNoSuchThing"), GRAMMAR_ABSENT);
}

Test(grammar, only_non_semantic_sets_are_found_at_any_revision) {
    cr_assert_not_null(grammar_set_named("GLSL.std.450"));
    cr_assert_null(grammar_set_named("GLSL.std.451"));
    cr_assert_not_null(grammar_set_named("NonSemantic.ClspvReflection.77"));
}
