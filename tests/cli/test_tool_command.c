// `repro`, `reduce` and `regress --add` with a stock tool's own command line.
#include "tests/support/program.h"
#include "tests/support/tools.h"

#include <string.h>

static void enter_with_inputs(void) {
    enter_scratch();
    run(0, "cp '" SOURCE_DIR "'/tests/cli/command_lines/*.spvasm .");
}

TestSuite(tool_command, .init = enter_with_inputs, .fini = leave_scratch);

static json_t *result_of(int status, const char *arguments) {
    run(status, "spvhound repro --json %s >result.json", arguments);
    return first_of(read_json("result.json"), "results");
}

// Both forms must give the same result, which this returns.
static json_t *result_of_both(int status, const char *with_passes, const char *command) {
    json_t *expected = result_of(status, with_passes), *result = result_of(status, command);
    cr_expect(json_equal(result, expected), "`%s` differs from `%s`", command, with_passes);
    return result;
}

Test(tool_command, a_pass_takes_its_argument) {
    json_t *result =
        result_of_both(1,
                       "sampled-storage-image.spvasm --target opt --env vulkan1.1 "
                       "--passes=--convert-to-sampled-image=1:5",
                       "-- spirv-opt --target-env=vulkan1.1 --convert-to-sampled-image=1:5 "
                       "sampled-storage-image.spvasm -o out.spv");
    cr_expect_str_eq(field_text(result, "kind"), "invalid-output");
    expect_text(field_text(result, "title"), "after --convert-to-sampled-image");
    cr_expect_not(path_exists("out.spv"));
}

Test(tool_command, legalization_takes_a_module_from_before_it) {
    json_t *result =
        result_of_both(0, "before-legalization.spvasm --target opt --passes legalize-hlsl",
                       "-- spirv-opt --legalize-hlsl before-legalization.spvasm -o out.spv");
    cr_expect_str_eq(field_text(result, "verdict"), "accepted");
    result = result_of(0, "-- spirv-opt -O before-legalization.spvasm -o out.spv");
    cr_expect_str_eq(field_text(result, "verdict"), "invalid-input");
}

Test(tool_command, the_linker_takes_different_modules_and_a_path_picks_the_build) {
    Subject old = require_subject("link@2024.3");
    require_subject("link@2026.4");
    json_t *result = result_of_both(
        0, "link-a.spvasm --with link-b.spvasm --target link@2024.3 --passes ''",
        path_format("-- '%s/spirv-link' link-a.spvasm link-b.spvasm", old.build.bin_dir).text);
    expect_text(field_text(result, "message"), "Unresolved external reference");
    expect_text(run(1, "%s; %s", field_text(result, "prepare"),
                    field_text(json_object_get(result, "stock"), "command")),
                "Unresolved external reference");
    result = result_of_both(0, "link-a.spvasm --with link-b.spvasm --target link@2026.4",
                            "-- spirv-link-2026.4 link-a.spvasm link-b.spvasm -o out.spv");
    cr_expect_str_eq(field_text(result, "verdict"), "accepted");
}

Test(tool_command, no_pass_on_the_command_line_means_no_pass) {
    json_t *result = result_of(0, "-- spirv-opt --scalar-block-layout link-a.spvasm -o out.spv");
    expect_text(field_text(json_object_get(result, "stock"), "command"),
                "spirv-opt --scalar-block-layout input.spv");
    result = result_of(0, "link-a.spvasm --target opt --passes scalar-block-layout");
    expect_text(field_text(json_object_get(result, "stock"), "command"),
                "--scalar-block-layout -O input.spv");
}

Test(tool_command, what_cannot_run_is_named) {
    require_subject("opt@2023.1");
    static const char *const cases[][2] = {
        {"-- spirv-opt -Oconfig=passes.txt link-a.spvasm",
         "cannot run -Oconfig in process: it names a file"},
        {"link-a.spvasm --target opt --passes '-O --print-all'",
         "cannot run --print-all in process"},
        {"link-a.spvasm --target opt --passes '-O -o out.spv'", "cannot run -o in process"},
        {"-- spirv-opt --cpp link-a.spvasm", "opt has no pass or flag --cpp"},
        {"-- spirv-opt --loop-fusion=0 link-a.spvasm", "--loop-fusion cannot take '0'"},
        {"-- spirv-opt-2023.1 --preserve-interface link-a.spvasm",
         "opt@2023.1 lacks --preserve-interface"},
        {"-- spirv-opt-1999.1 -O link-a.spvasm", "opt@1999.1 is not installed"},
        {"-- spirv-opt -O link-a.spvasm link-b.spvasm", "takes one input"},
        {"-- spirv-link --twice link-a.spvasm", "no pass or flag --twice"},
        {"--target val -- spirv-opt -O link-a.spvasm", "is the target opt, not val"},
        {"--passes ccp -- spirv-opt -O link-a.spvasm", "do not go with a tool's command"},
        {"link-b.spvasm -- spirv-opt -O link-a.spvasm", "not both"},
        {"link-a.spvasm --with link-b.spvasm --target opt", "opt takes one input"},
        {"-- glslc -O shader.frag", "glslc is the stock program of no target"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_text(run(2, "spvhound repro %s", cases[i][0]), cases[i][1]);
}

Test(tool_command, two_dashes_still_stand_before_files) {
    run(0, "cp link-a.spvasm ./-a; cp link-a.spvasm spirv-val");
    expect_text(run(0, "spvhound repro --target val -- -a link-b.spvasm"), "-a on val@");
    expect_text(run(0, "spvhound repro --target val -- link-b.spvasm -a"), "-a on val@");
    expect_text(run(0, "spvhound repro --target dis -- spirv-val"), "spirv-val on dis@");
}

Test(tool_command, no_shell_reads_the_words) {
    run(0, "cp link-a.spvasm '$(touch owned)'");
    expect_text(run(0, "spvhound repro -- spirv-dis '$(touch owned)' -o '`touch owned`'"),
                "accepted");
    cr_expect_not(path_exists("owned"));
}

Test(tool_command, reduce_drops_the_flags_and_items_that_do_not_matter) {
    run(0, "spvhound reduce -o small.spvasm -- spirv-opt --target-env=vulkan1.1 --strip-debug "
           "--scalar-block-layout --convert-to-sampled-image '0:0 1:5 2:2' "
           "sampled-storage-image.spvasm -o out.spv");
    expect_text(run(0, "grep -o 'spvhound-settings.*' small.spvasm | sed 's/ env=[^ ]*//'"),
                "spvhound-settings: --convert-to-sampled-image=1:5\"");
    run(1, "spvhound repro small.spvasm --target opt");
}

Test(tool_command, regress_keeps_several_modules_as_one_text) {
    require_subject("link@2023.1");
    run(0, "spvhound regress corpus --add -- spirv-link-2023.1 --create-library link-a.spvasm "
           "link-b.spvasm");
    cr_expect_str_eq(run(0, "cat corpus/link/*.spvasm | grep -c OpMemoryModel"), "2\n");
    cr_expect_str_eq(run(0, "jq -r '.flags, .expected[\"2023.1\"].result' corpus/link/*.json"),
                     "--create-library\nrejected\n");
    run(0, "spvhound regress corpus");
}

Test(tool_command, options_says_what_is_taken_and_why_not_the_rest) {
    const char *text = run(0, "spvhound options opt");
    expect_text(text, " --convert-to-sampled-image");
    expect_text(text, "names a file or a plugin:\n    -Oconfig\n");
}

Test(tool_command, the_report_of_a_bundle_leads_to_its_fault) {
    require_subject("link@2023.1");
    // Its LinkOnceODR decoration outlives the Linkage capability.
    run(1, "mkdir seeds; spvhound repro --target link@2023.1 link-a.spvasm --with link-a.spvasm "
           "--save seeds/both.spv");
    run(0, "spvhound fuzz link@2023.1 --no-default-seeds --seeds seeds --runs 0 --reduce-time 0 -o "
           "out");
    json_t *finding =
        read_json(path_join(finding_of_kind("out", "invalid-output").text, "finding.json").text);
    expect_text(field_text(json_object_get(finding, "stock"), "command"), "module-2.spv");
    cr_expect_str_eq(field_text(json_object_get(finding, "stock"), "result"), "confirmed");
    cr_expect_str_eq(field_text(finding, "text_form"), "assembly");
    Path folder = finding_of_kind("out", "invalid-output");
    run(0,
        "mkdir pasted; jq -j .text %1$s/finding.json >pasted/input.spvasm; "
        "jq -r .prepare %1$s/finding.json >pasted/prepare.sh; (cd pasted; sh -e prepare.sh)",
        folder.text);
    expect_text(run(1, "spvhound repro pasted/input.spv --target link@2023.1"),
                field_text(finding, "id"));
}
