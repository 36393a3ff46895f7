#include "base/memory.h"
#include "tests/support/program.h"

// It writes -(0x80000000 / x), where x is the first word.
static void copy_module(void) {
    enter_scratch();
    run(0, "cp \"$CASES\"/negate-sdiv-min.spvasm m.spvasm");
}

TestSuite(run, .init = copy_module, .fini = leave_scratch);

Test(run, each_form_of_a_module_prints_the_same_writes) {
    static const char *const files[] = {"m.spvasm", "m.spv", "windows.spvasm", "- <m.spv"};
    run(0, "spvhound repro m.spvasm --target val --save m.spv;"
           "(printf '\\xef\\xbb\\xbf'; sed 's/$/\\r/' m.spvasm) >windows.spvasm");
    for (size_t i = 0; i < COUNT_OF(files); i++)
        cr_expect_str_eq(run(0, "spvhound run %s --input '2, 0xffffffff'", files[i]),
                         "main (GLCompute), with --input 2,-1:\n"
                         "  set 0 binding 1 offset 0 = 1073741824 (0x40000000)\n");
    expect_text(run(0, "spvhound run m.spv --entry main"), "with --input 5,2,7,1,3,4,9,6,8:");
}

Test(run, json_has_each_write_with_its_place_and_bits) {
    run(0, "spvhound run m.spvasm --input -2 --json >out.json");
    json_t *document = read_json("out.json"), *entry = first_of(document, "entry_points");
    json_t *write = first_of(entry, "writes");
    cr_expect_str_eq(field_text(document, "input"), "-2");
    cr_expect_str_eq(field_text(entry, "model"), "GLCompute");
    cr_expect(field_flag(entry, "verdict"));
    cr_expect_str_eq(field_text(write, "port"), "buffer");
    cr_expect_eq(json_integer_value(json_object_get(write, "index")), 1);
    cr_expect_eq(json_integer_value(json_object_get(write, "value")), -1073741824);
    cr_expect_str_eq(field_text(write, "bits"), "0xc0000000");
    cr_expect_str_eq(field_text(write, "certainty"), "exact");
}

Test(run, the_status_tells_the_modules_fault_from_the_interpreters_limit) {
    const char *text = run(1, "spvhound run m.spvasm --input 0");
    expect_text(text, "offset 0 = undefined\n");
    expect_text(text, "no verdict: undefined arithmetic: a divisor may be zero, at OpSDiv");
    text = run(2, "spvhound run m.spvasm --steps 1 --json 2>&1 >out.json");
    expect_text(text, "m.spvasm: the interpreter could not run it to its end");
    json_t *entry = first_of(read_json("out.json"), "entry_points");
    cr_expect(json_is_false(json_object_get(entry, "verdict")));
    cr_expect_str_eq(field_text(entry, "cause"), "step-limit");
}

Test(run, a_bad_file_is_named_with_its_cause) {
    static const char *const files[][3] = {
        {"empty.spv", ":", "empty.spv: the file is empty"},
        {"typo.spvasm", "sed s/OpReturn/OpRetrun/ m.spvasm", "OpRetrun"},
        {"invalid.spvasm", "grep -v OpReturn m.spvasm", "invalid.spvasm: not a valid module"},
        {"kernel.ll", "echo 'define void @f() { ret void }'", "only SPIR-V can be run"},
        {"library.spvasm",
         "printf 'OpCapability Shader\\nOpCapability Linkage\\nOpMemoryModel Logical GLSL450\\n'",
         "library.spvasm: the module has no entry point"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_text(run(2, "(%s) >%s; spvhound run %s", files[i][1], files[i][0], files[i][0]),
                    files[i][2]);
    expect_text(run(2, "spvhound run absent.spv"), "absent.spv");
}

Test(run, a_bad_option_is_named_with_its_cause) {
    static const char *const options[][2] = {
        {"--input 1,ten", "--input: 'ten' is not a 32-bit word"},
        {"--input ''", "--input"},
        {"--input $(seq -s, 257)", "--input: it has more than 256 words"},
        {"--entry other", "m.spvasm: it has no entry point 'other'"},
        {"--steps 0", "--steps"},
    };
    for (size_t i = 0; i < COUNT_OF(options); i++)
        expect_text(run(2, "spvhound run m.spvasm %s", options[i][0]), options[i][1]);
}
