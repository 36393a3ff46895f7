#include "base/memory.h"
#include "tests/support/program.h"

TestSuite(usage, .init = enter_scratch, .fini = leave_scratch);

Test(usage, every_command_has_help) {
    static const char *const commands[] = {"targets",  "fuzz",    "repro", "reduce", "mutate",
                                           "coverage", "regress", "merge", "report", "build",
                                           "findings", "mark",    "export"};
    expect_text(run(0, "spvhound --version"), "spvhound " SPVHOUND_VERSION);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        expect_text(run(0, "spvhound --help"), commands[i]);
        expect_text(run(0, "spvhound %s --help", commands[i]),
                    path_format("usage: spvhound %s", commands[i]).text);
        expect_text(run(0, "spvhound %s --help", commands[i]), "-v, --verbose");
    }
}

Test(usage, mistakes_exit_with_2_name_their_cause_and_write_nothing) {
    static const char *const mistakes[][2] = {
        {"", "usage:"},
        {"frobnicate", "unknown command 'frobnicate'"},
        {"fuzz --tim 1s", "unknown option --tim"},
        {"fuzz --time", "--time needs a value"},
        {"fuzz val --time soon", "'soon' is not a duration"},
        {"fuzz val --time 1m5", "'1m5' is not a duration"},
        {"fuzz val --time 0", "more than 0"},
        {"fuzz val -j0", "--jobs: '0'"},
        {"fuzz val --runs -1", "--runs: '-1'"},
        {"fuzz validator", "unknown target 'validator'"},
        {"fuzz val@1999.1", "val@1999.1 is not installed"},
        {"fuzz val --seeds absent", "absent: cannot open"},
        {"fuzz val --known absent", "absent: no such folder"},
        {"fuzz --lib /etc/passwd", "/etc/passwd"},
        {"fuzz val --lib \"$UNRULY_LIB\"", "not a library for the target val"},
        {"repro", "needs FILE"},
        {"repro absent.spv", "absent.spv: cannot open"},
        {"repro .", "no finding.json"},
        {"repro \"$CASES/null-matrix.spvasm\" --env vulkan9", "unknown environment 'vulkan9'"},
        {"repro \"$CASES/null-matrix.spvasm\" --target opt --passes=--no-such", "--no-such"},
        {"repro \"$CASES/add-i1.ll\" --target val", "is LLVM IR, but the target reads SPIR-V"},
        {"reduce \"$CASES/null-matrix.spvasm\"", "needs -o"},
        {"reduce \"$CASES/null-matrix.spvasm\" --target val -o out.spv", "shows no fault"},
        {"mutate \"$CASES/null-matrix.spvasm\" --out m --only no-such", "no mutation 'no-such'"},
        {"coverage .", "needs --target"},
        {"merge out absent", "none of the shards"},
        {"report .", "not a campaign folder"},
        {"targets extra", "unexpected argument 'extra'"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        expect_text(run(2, "spvhound %s", mistakes[i][0]), mistakes[i][1]);
    cr_assert_str_empty(run(0, "ls"));
}

Test(usage, targets_lists_debians_builds_and_says_how_to_get_what_is_absent) {
    run(0, "spvhound targets --json >targets.json");
    json_t *target, *validator = NULL;
    size_t index;
    json_array_foreach (json_object_get(read_json("targets.json"), "targets"), index, target) {
        cr_expect(field_flag(target, "installed") || *field_text(target, "install_hint"));
        validator = field_is(target, "name", "val") ? target : validator;
    }
    cr_assert(path_exists(field_text(first_of(validator, "builds"), "library")));
    expect_text(run(0, "SPVHOUND_TOOLS=absent spvhound targets | grep '^val '"), "2023.1");
    expect_text(run(2, "SPVHOUND_TOOLS=absent spvhound fuzz val@2026.4"), "micromamba");
}

Test(usage, mutate_repeats_with_a_seed_and_keeps_to_one_mutation) {
    const char *command = "spvhound mutate \"$CASES/null-matrix.spvasm\" --count 20";
    run(0, "%s --seed 1 --out a; %s --seed 1 --out b; diff -r a b", command, command);
    run(1, "%s --seed 2 --out c; diff -r a c", command);
    run(0,
        "name=$(spvhound mutate --list --target val | awk 'NR == 1 {print $1}'); "
        "%s --seed 1 --only $name --out d; test $(ls d/*-$name.spv | wc -l) = 20",
        command);
}
