// The campaign, as campaign/report/page_data.c wrote it. All the scripts share one scope.
"use strict";

/** @typedef {Record<string, any>} Row  A JSON object; docs/formats.md has the fields. */
/**
 * @typedef {object} Group
 * @property {string} status
 * @property {number} hits
 * @property {boolean} marked      It has a mark that closes it
 * @property {boolean} exportable  `spvhound export` knows its target's style of tests
 * @property {Row[]} members       The leader first. Each has its `folder`, and `input_hex` unless
 *                                 its `text` is the input.
 */
/**
 * @typedef {object} Campaign
 * @property {string} program      The path of spvhound
 * @property {string} [folder]     Its path, if the page was written elsewhere
 * @property {boolean} unfinished  Its latest writer has not finished
 * @property {number} shard_count
 * @property {Row} summary
 * @property {Group[]} groups
 * @property {Row[]} suppressed
 * @property {Record<string, [string, number, number, number, number][]>} coverage
 *     For each subject, rows of a function's name, blocks reached, blocks, rules reached and rules
 */

/** @type {Campaign} */
const campaign = JSON.parse(document.getElementById("data")?.textContent ?? "");
/** @type {Row[]} */
const targets = campaign.summary.targets ?? [];

/** @type {(row: Row) => string} */
const subjectOf = (row) => `${row.target}@${row.build}`;
/** @type {(baseline: Row) => string} */
const baselineName = (baseline) => baseline.library || baseline.build;

/**
 * The path of a file in the campaign's folder. A page from a server cannot know where that is.
 * @type {(name: string) => string}
 */
function campaignPath(name) {
    if (campaign.folder) return `${campaign.folder}/${name}`;
    const pageFolder = new URL(".", location.href).pathname;
    return location.protocol === "file:" ? decodeURIComponent(pageFolder) + name : name;
}

/**
 * The lists that the targets have under `key` as one, with the `subject` in each row.
 * @type {(key: string) => Row[]}
 */
function rowsOfTargets(key) {
    return targets.flatMap((target) => {
        /** @type {Row[]} */
        const rows = target[key] ?? [];
        return rows.map((row) => ({...row, subject: subjectOf(target)}));
    });
}
