// The figures of each target: its runs, its coverage and the yield of its mutations.
"use strict";

const STANDARD_LIBRARY = /^(std::|__gnu_cxx::|__cxxabiv1::|operator (new|delete))/;
// In the order of the list. What the target entered and left unfinished says most about a campaign.
const FUNCTION_KINDS = ["", "never entered", "standard library"];

const chosenSubject = () => byId("subject").value;
/** @returns {Row | undefined} */
const chosenTarget = () => targets.find((target) => subjectOf(target) === chosenSubject());

function drawPlots() {
    const target = chosenTarget();
    byId("merged-note").hidden = !target || campaign.shard_count < 2;
    if (!target) {
        byId("plots").replaceChildren(note("The latest campaign has no figures for this target."));
        return;
    }
    // The table's own figures end the line, which a timeline from an earlier merge falls short of.
    const points = [...(target.combined_timeline ?? target.timeline ?? []).slice(0, -1), target];
    const keys = target.rule_count ? ["blocks", "rules"] : ["blocks"];
    byId("plots").replaceChildren(...keys.map((key) => plot(points, key)));
}

/** @returns {Row[]} */
function functionRows() {
    const search = viewValue("function").trim().toLowerCase();
    const rows = (campaign.coverage[chosenSubject()] ?? [])
                     .filter(([name]) => name.toLowerCase().includes(search))
                     .map(([name, blocks, block_count, rules, rule_count]) => ({
                              name,
                              blocks,
                              block_count,
                              rules,
                              rule_count,
                              unreached: block_count - blocks,
                              kind: STANDARD_LIBRARY.test(name) ? 2 : Number(!blocks),
                          }));
    /** @type {(row: Row) => number} */
    const rulesLeft = (row) => row.rule_count - row.rules;
    return rows.sort(
        (a, b) => a.kind - b.kind || rulesLeft(b) - rulesLeft(a) || b.unreached - a.unreached);
}

function showCoverage() {
    for (const name of new Set([...targets.map(subjectOf), ...Object.keys(campaign.coverage)]))
        byId("subject").append(new Option(name));
    bindControl("subject", "subject");
    bindControl("function-search", "function");
    watchView(["subject"], drawPlots);
    showTable({
        id: "functions",
        columns: [
            textColumn("Function", "name", "wide"),
            {title: "Note", style: "bare", value: (row) => FUNCTION_KINDS[row.kind]},
            fractionColumn("Blocks", "blocks", "block_count"),
            numberColumn("Not reached", "unreached"),
            fractionColumn("Rules", "rules", "rule_count"),
        ],
        rows: functionRows,
        keys: ["subject", "function"],
    });
}

function showMutations() {
    watchView(["subject"], () => byId("mutation-subject").textContent = chosenSubject());
    showTable({
        id: "mutations",
        columns: [
            textColumn("Mutation", "name", "wide"),
            {title: "Aim", value: (row) => (row.preserving ? "stay valid" : "break")},
            numberColumn("Tries", "tries"),
            numberColumn("Valid", "valid_share", percent),
            numberColumn("New coverage", "new_coverage"),
            numberColumn("Findings", "findings"),
        ],
        rows: () => [...chosenTarget()?.mutations ?? []].sort(
            (a, b) => b.new_coverage - a.new_coverage),
        keys: ["subject"],
    });
}

function showAim() {
    const functions = rowsOfTargets("aim").sort((a, b) => a.reached - b.reached);
    const entered = functions.filter((row) => row.reached).length;
    byId("aim-section").hidden = byId("aim-link").hidden = !targets.some((target) => target.aim);
    byId("aim-total").textContent = `${count(entered)} of ${count(functions.length)} entered`;
    showTable({
        id: "aim",
        columns: [
            textColumn("Function", "function", "wide"),
            textColumn("Target", "subject", "bare"),
            textColumn("Why", "why"),
            {title: "Entered", value: (row) => (row.reached ? "yes" : "no")},
            fractionColumn("Blocks", "blocks_reached", "blocks"),
        ],
        rows: () => functions,
    });
}

function showTargets() {
    showTable({
        id: "targets",
        columns: [
            {title: "Target", value: subjectOf, style: "wide"},
            numberColumn("Job time", "seconds", duration),
            numberColumn("CPU time", "cpu_seconds", duration),
            numberColumn("Runs", "runs"),
            numberColumn("Runs/s", "runs_per_second"),
            numberColumn("Valid", "valid_share", percent),
            numberColumn("Compared", "compared_runs"),
            fractionColumn("Blocks", "blocks", "block_count"),
            fractionColumn("Rules", "rules", "rule_count"),
            numberColumn("Corpus", "corpus_size"),
        ],
        rows: () => targets,
    });
    showAim();
    showCoverage();
    showMutations();
}
