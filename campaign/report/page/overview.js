// The head of the page: what is new, and how the campaign went.
"use strict";

const RANK_WORTH_FILING = 2;

function describeRun() {
    const {summary, shard_count, unfinished} = campaign;
    if (!summary.finished)
        return "No campaign has run to its end in this folder, so it has no figures.";
    const shards = shard_count ? ` in ${countOf(shard_count, "shard")}` : "";
    const ending = unfinished || summary.interrupted ? "stopped" : "finished";
    return `${unfinished ? "The campaign before it: " : ""}${countOf(summary.runs, "run")} in ` +
        `${duration(summary.seconds)} by ${countOf(summary.jobs, "job")}${shards}, ` +
        `${ending} ${moment(summary.finished)}. spvhound ${summary.version}.`;
}

/** @returns {string[]} */
function describeProblems() {
    const {summary, shard_count, unfinished} = campaign;
    const problems = [...summary.problems ?? []];
    if (unfinished) {
        problems.unshift(
            "The latest campaign did not finish: it was killed, failed, or is still running. " +
            "Its findings may be unchecked and unreduced until it is resumed.");
    } else if (summary.interrupted) {
        problems.unshift(`${shard_count ? "At least one shard" : "The campaign"} was interrupted.`);
    }
    return problems;
}

/**
 * @type {(groups: Group[], label: string, filters: Record<string, string>, style?: string) =>
 *     Node}
 */
function tile(groups, label, filters, style = "") {
    const properties = {href: viewAddress(filters), className: groups.length ? style : ""};
    return element("a", properties, element("strong", {}, count(groups.length)), " ", label);
}

function showTiles() {
    /** @type {(status: string) => Group[]} */
    const having = (status) =>
        campaign.groups.filter((group) => group.status === status && !group.marked);
    /** @type {(status: string) => {hide: string}} */
    const only = (status) => ({hide: STATUSES.filter((other) => other !== status).join()});
    const worthFiling = having("new").filter((group) => leaderOf(group).rank <= RANK_WORTH_FILING);
    const rank = String(RANK_WORTH_FILING);
    byId("tiles").append(
        tile(worthFiling, "new, of rank 1 or 2", {...only("new"), rank}, "new"),
        tile(having("new"), "new in all", only("new")),
        tile(having("known"), "known", only("known")),
        tile(having("fixed"), "fixed", only("fixed"), "fixed"));
}

function showOverview() {
    byId("overview").textContent = describeRun();
    byId("problems").append(...describeProblems().map((text) => element("li", {}, text)));
    const baselines = new Set(targets.flatMap(({baseline}) => baseline ?? []).map(baselineName));
    byId("baseline").hidden = !baselines.size;
    byId("baseline-name").textContent = [...baselines].join(", ");
    const findings = campaign.groups.reduce((sum, group) => sum + group.members.length, 0);
    byId("finding-total").textContent =
        `${count(findings)} in ${countOf(campaign.groups.length, "group")}`;
    showTiles();
}
