// Which groups the list shows. Each count says how many its own box lets through, given the rest.
"use strict";

const STATUSES = ["new", "known", "flaky", "fixed"];
const FILTER_KEYS = ["hide", "marked", "target", "rank", "valid", "search"];

/** @type {(group: Group) => number} */
const urgency = (group) => (group.marked ? STATUSES.length : 0) + STATUSES.indexOf(group.status);
const groupsByUrgency = [...campaign.groups].sort((a, b) => urgency(a) - urgency(b));
/** @type {Group[]} Those that pass all filters but the ones for statuses and marks. */
let matchingGroups = [];

/** @type {(finding: Row) => string} */
function searchedText(finding) {
    const {mark = {}, stock} = finding;
    return finding.searchedText ??= [
        finding.id, finding.aliases, subjectOf(finding), finding.tool, finding.at_fault,
        finding.kind, finding.title, finding.detail, finding.stack, finding.changed_functions,
        stock.command, mark.state, mark.url, mark.note, finding.text
    ].join("\n").toLowerCase();
}

/** @returns {Group[]} */
function matchGroups() {
    const words = viewValue("search").toLowerCase().split(/\s+/).filter(Boolean);
    const [target, rank] = [byId("finding-target").value, Number(byId("finding-rank").value)];
    const mustBeValid = byId("valid-only").checked;
    /** @type {(finding: Row) => boolean} */
    const matches = (finding) => (!target || subjectOf(finding) === target) &&
        (finding.input_valid || !mustBeValid) &&
        words.every((word) => searchedText(finding).includes(word));
    return groupsByUrgency.filter(
        ({members}) => (!rank || members[0].rank <= rank) && members.some(matches));
}

/** @type {(groups: Group[]) => Group[]} */
function withChosenStatus(groups) {
    const hidden = viewList("hide");
    return groups.filter((group) => !hidden.includes(group.status));
}

/** @type {(groups: Group[]) => Group[]} */
function withChosenMark(groups) {
    return viewValue("marked") ? groups : groups.filter((group) => !group.marked);
}

const wantedGroups = () => withChosenStatus(withChosenMark(matchingGroups));

function drawFilterCounts() {
    for (const status of STATUSES) {
        const groups = withChosenMark(matchingGroups).filter((group) => group.status === status);
        byId(`show-${status}`).checked = !viewList("hide").includes(status);
        byId(`count-${status}`).textContent = count(groups.length);
    }
    const marked = withChosenStatus(matchingGroups).filter((group) => group.marked);
    byId("count-marked").textContent = count(marked.length);
}

function showFilters() {
    const findings = campaign.groups.flatMap((group) => group.members);
    for (const subject of [...new Set(findings.map(subjectOf))].sort())
        byId("finding-target").append(new Option(subject));
    for (const status of STATUSES)
        byId(`show-${status}`).oninput = () => toggleInView("hide", status);
    byId("finding-filters").onsubmit = (event) => event.preventDefault();
    bindControl("show-marked", "marked");
    bindControl("finding-target", "target");
    bindControl("finding-rank", "rank");
    bindControl("valid-only", "valid");
    bindControl("finding-search", "search");
    watchView(["target", "rank", "valid", "search"], () => matchingGroups = matchGroups());
    watchView(FILTER_KEYS, drawFilterCounts);
}
