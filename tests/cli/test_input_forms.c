#include "base/memory.h"
#include "tests/support/program.h"
#include "tests/support/tools.h"

static void make_clean_files(void) {
    enter_scratch();
    run(0, "cp \"$CASES/null-matrix.spvasm\" clean.spvasm; "
           "spvhound repro clean.spvasm --target val --save clean.spv");
}

TestSuite(input_forms, .init = make_clean_files, .fini = leave_scratch);

Test(input_forms, each_form_gives_the_tool_the_same_bytes) {
    static const char *const forms[][2] = {
        {"crash-0a1b", "cat clean.spv"},
        {"WITH SPACE.SPV", "cat clean.spv"},
        {"big-endian.spv", "perl -0777 -ne 'print pack \"N*\", unpack \"V*\", $_' clean.spv"},
        {"crlf.spvasm", "sed 's/$/\\r/' clean.spvasm"},
        {"bom.SPVASM", "printf '\\xef\\xbb\\xbf'; cat clean.spvasm"},
        {"utf16.spvasm", "iconv -t UTF-16 clean.spvasm"},
        {"assembly.txt", "cat clean.spvasm"},
        {"bytes.hex", "od -An -v -tx1 clean.spv"},
        {"words.hex", "od -An -v -tx4 clean.spv | sed -E 's/ / 0x/g'"},
        {"array.h", "echo 'const uint32_t shader[] = { // words'; "
                    "od -An -v -tx4 clean.spv | sed -E 's/ ([0-9a-f]+)/ 0x\\1u,/g'; echo '};'"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        run(0, "(%s) >'%s'; spvhound repro '%s' --target val --save got.spv; cmp got.spv clean.spv",
            forms[i][1], forms[i][0], forms[i][0]);
    run(0, "spvhound repro - --target val --save got.spv <clean.spvasm; cmp got.spv clean.spv");
    run(0, "cat clean.spv | spvhound repro - --target val --save got.spv; cmp got.spv clean.spv");
}

Test(input_forms, assembly_without_a_header_runs_and_says_which_version_it_got) {
    const char *text = run(1, "grep -v '^;' clean.spvasm >bare.spvasm; "
                              "spvhound repro bare.spvasm --target opt@2023.1 --passes=--ccp");
    expect_text(text, "assembled as SPIR-V 1.");
    expect_text(text, "SIGSEGV");
}

Test(input_forms, a_truncated_module_is_still_run) {
    static const int sizes[] = {4, 20, 50, 101};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        expect_text(
            run(0, "head -c %d clean.spv >cut.spv; spvhound repro cut.spv --target val", sizes[i]),
            "rejected");
}

Test(input_forms, what_cannot_be_read_is_named_with_its_cause) {
    static const char *const files[][3] = {
        {"empty.spv", ":", "empty.spv: the file is empty"},
        {"notes.md", "echo Some notes", "notes.md: not SPIR-V"},
        {"image.png", "printf '\\x89PNG\\0\\0\\0\\0'", "image.png: a binary file"},
        {"typo.spvasm", "sed s/OpReturn/OpRetrun/ clean.spvasm", "OpRetrun"},
        {"huge.spv", "truncate -s 65M huge.spv", "huge.spv: larger than the limit of 64 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_text(run(2, "(%s) >>%s; spvhound repro %s --target val", files[i][1], files[i][0],
                        files[i][0]),
                    files[i][2]);
}

Test(input_forms, a_huge_id_bound_in_a_small_file_is_ordinary_input) {
    run(0,
        "(head -c 12 clean.spv; printf '\\xff\\xff\\xff\\xff'; tail -c +17 clean.spv) >bound.spv; "
        "spvhound mutate bound.spv --out mutants --count 200 --seed 1");
    expect_text(run(0, "spvhound repro bound.spv --target val"), "rejected");
}

Test(input_forms, seed_folders_nest_skip_unrelated_files_and_cut_nothing) {
    run(0, "mkdir -p 'my seeds/deep/er'; cp clean.spvasm 'my seeds/deep/er'; echo hello >'my "
           "seeds/README'; "
           "(cat clean.spv; perl -e 'print pack(\"V\", 0x10000) x 300000') >'my "
           "seeds/deep/large.spv'");
    expect_text(run(0, "spvhound fuzz val --seeds 'my seeds' --no-default-seeds --runs 20 -j1 "
                       "--seed 1 --out out"),
                "2 seeds, 1 other files skipped");
    run(0, "for file in out/corpus/val/*; do cmp -s $file my*/deep/large.spv && exit; done; false");
    expect_text(run(2, "mkdir none; spvhound fuzz val --seeds none"), "none: no seeds");
}

Test(input_forms, an_entry_whose_ir_an_editor_saved_again_still_shows_its_fault) {
    require_subject("llvm-to-spirv@15");
    expect_text(
        run(0, "mkdir corpus; cp \"$CASES/add-i1.json\" corpus; "
               "(printf '\\xef\\xbb\\xbf'; sed 's/$/\\r/' \"$CASES/add-i1.ll\") >corpus/add-i1.ll; "
               "spvhound regress corpus --target llvm-to-spirv@15"),
        "1 known faults that still fail");
}
