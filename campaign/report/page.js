// @ts-check
// Text from inputs and tools enters the page through element() alone, and so only as text nodes.
"use strict";

/** @typedef {Record<string, any>} Row */
/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | number} value  What it sorts by
 * @property {(row: Row) => string | Node} [show]
 * @property {string} [style]
 */

const STATUSES = [ "new", "known", "fixed", "flaky" ];
const ROWS_AT_ONCE = 100;

/** @type {(id: string) => HTMLInputElement} */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/**
 * @type {{summary: Row, findings: Row[], suppressed: Row[], coverage: Record<string, any[][]>,
 *     shard_count: number}}
 */
const data = JSON.parse(byId("data").textContent ?? "");
/** @type {Row[]} */
const targets = data.summary.targets ?? [];

/** @type {(tag: string, properties?: object, ...children: (string | Node)[]) => HTMLElement} */
function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
}

/** @type {(value: number) => string} */
const count = (value) => Math.round(value).toLocaleString("en-US");
/** @type {(share: number) => string} */
const percent = (share) => `${(100 * share).toFixed(0)}%`;
/** @type {(row: Row) => string} */
const subjectOf = (row) => `${row.target}@${row.build}`;
/** @type {(seconds: number) => string} */
function duration(seconds) {
    const [amount, unit] = seconds >= 7200  ? [ seconds / 3600, "h" ]
                           : seconds >= 180 ? [ seconds / 60, "min" ]
                                            : [ seconds, "s" ];
    return `${Number(amount.toFixed(1))} ${unit}`;
}

/** @type {(title: string, key: string, style?: string) => Column} */
const textColumn = (title, key, style) => ({title, style, value : (row) => String(row[key] ?? "")});
/** @type {(title: string, key: string, format?: (value: number) => string) => Column} */
const numberColumn = (title, key, format = count) => ({
    title,
    style : "number",
    value : (row) => Number(row[key] ?? 0),
    show : (row) => format(Number(row[key] ?? 0)),
});
/** @type {(title: string, key: string, totalKey: string) => Column} */
const fractionColumn = (title, key, totalKey) => ({
    ...numberColumn(title, key),
    show : (row) => (row[totalKey] ? `${count(row[key])} / ${count(row[totalKey])}` : ""),
});

/**
 * A sortable table in `place`. Returns the function that gives it its rows.
 * @type {(place: HTMLElement, columns: Column[], rowsAtFirst?: number) => (rows: Row[]) => void}
 */
function sortableTable(place, columns, rowsAtFirst = ROWS_AT_ONCE) {
    /** @type {Row[]} */
    let rows = [];
    /** @type {Column | null} */
    let sortedBy = null;
    let direction = 1;
    let limit = rowsAtFirst;

    /** @type {(column: Column) => HTMLElement} */
    function heading(column) {
        const onclick = () => {
            direction = sortedBy === column ? -direction : column.style === "number" ? -1 : 1;
            sortedBy = column;
            draw();
            place.querySelectorAll("button")[columns.indexOf(column)].focus();
        };
        const cell = element("th", {className : column.style ?? ""},
                             element("button", {onclick}, column.title));
        if (sortedBy === column)
            cell.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
        return cell;
    }

    function draw() {
        const key = sortedBy?.value;
        const sorted = key ? [...rows ].sort((a, b) => direction * (Number(key(a) > key(b)) -
                                                                    Number(key(a) < key(b))))
                           : rows;
        const lines = sorted.slice(0, limit).map(
            (row) => element("tr", {},
                             ...columns.map((column) => element(
                                                "td", {className : column.style ?? ""},
                                                column.show?.(row) ?? String(column.value(row))))));
        place.replaceChildren(element(
            "div", {className : "scroll"},
            element("table", {}, element("thead", {}, element("tr", {}, ...columns.map(heading))),
                    element("tbody", {}, ...lines))));
        const showMore = () => {
            limit *= 4;
            draw();
        };
        if (rows.length > limit)
            place.append(element("p", {className : "note"},
                                 `${count(limit)} of ${count(rows.length)} `,
                                 element("button", {onclick : showMore}, "Show more")));
        if (!rows.length)
            place.append(element("p", {className : "note"}, "None."));
    }

    return (given) => {
        rows = given;
        draw();
    };
}

/** @type {(finding: Row) => HTMLElement[]} */
function findingDetail(finding) {
    /** @type {(title: string, text?: string) => HTMLElement[]} */
    const block = (title, text) =>
        (text ? [ element("h4", {}, title), element("pre", {}, text) ] : []);
    const facts = [
        `${finding.tool}, ${finding.build}`,
        finding.at_fault && `at fault: ${finding.at_fault.join(" or ")}`,
        finding.reproducibility,
        `stock tool: ${finding.stock?.result}`,
        finding.reduced ? "reduced" : "not fully reduced",
        `first seen ${finding.first_seen}, by ${finding.mutation}`,
        finding.fixed_in && `no longer fails on ${finding.fixed_in}`,
        finding.aliases && `formerly ${finding.aliases.join(", ")}`,
    ];
    /** @type {Record<string, string>} */
    const inputNames = {assembly : "input.spvasm", hex : "input.hex"};
    const builds = (finding.builds ?? [])
                       .map((/** @type {Row} */ row) => `${String(row.build).padEnd(10)} ${
                                String(row.result).padEnd(18)} ${row.detail}`);
    const wrongCode = finding.wrong_code ?? {};
    const values = (wrongCode.values ?? [])
                       .map((/** @type {Row} */ row) =>
                                `${row.place}: right ${row.right}, wrong ${row.wrong}`);
    return [
        element("p", {className : "note"}, facts.filter(Boolean).join(" · ")),
        ...block("Neither shown again nor proved fixed", finding.check_note),
        ...block(inputNames[finding.text_form] ?? String(finding.input), finding.text),
        ...block("Disassembly, which does not assemble back", finding.disassembly),
        ...block("With the stock tool",
                 [ finding.prepare, finding.stock?.command ].filter(Boolean).join("\n")),
        ...block("With spvhound, in this folder", `spvhound repro ${finding.folder}`),
        ...block("Result", finding.detail),
        ...block(`Values with the input ${wrongCode.input}`, values.join("\n")),
        ...block("Second opinion", wrongCode.second_opinion?.remark),
        ...block("Lines that differ", wrongCode.lines),
        ...block("Output", finding.stock?.output || finding.output),
        ...block("Stack", (finding.stack ?? []).join("\n")),
        ...block("Builds", [...builds, finding.builds_conclusion ].filter(Boolean).join("\n")),
    ];
}

/** @type {(finding: Row) => HTMLElement} */
function titleButton(finding) {
    const button = element("button", {ariaExpanded : "false"}, String(finding.title));
    button.onclick = () => {
        const line = /** @type {HTMLTableRowElement} */ (button.closest("tr"));
        const opens = button.ariaExpanded === "false";
        button.ariaExpanded = String(opens);
        if (opens)
            line.after(
                element("tr", {className : "detail"},
                        element("td", {colSpan : line.cells.length}, ...findingDetail(finding))));
        else
            line.nextElementSibling?.remove();
    };
    return button;
}

function showFindings() {
    const fill = sortableTable(byId("findings"), [
        {...textColumn("Id", "id"), show : (row) => element("code", {}, String(row.id))},
        {
            ...textColumn("Status", "status"),
            show : (row) => element(
                "span", {className : STATUSES.find((status) => status === row.status) ?? ""},
                String(row.status)),
        },
        {title : "Rank", value : (row) => Number(row.rank)},
        {title : "Target", value : subjectOf},
        textColumn("Kind", "kind"),
        {title : "Input", value : (row) => (row.input_valid ? "valid" : "invalid")},
        numberColumn("Hits", "hits"),
        {...textColumn("Title", "title", "wide"), show : titleButton},
    ]);
    const undecided = data.findings.filter((finding) => finding.check_note).length;
    if (undecided)
        byId("undecided").textContent =
            `Neither shown again nor proved fixed: ${count(undecided)}. Such a finding keeps its ` +
            "status, and says why when it is opened.";
    for (const status of STATUSES)
        byId("status-filters")
            .append(element(
                "label", {className : status},
                element("input", {type : "checkbox", id : `show-${status}`, checked : true}),
                ` ${status} (${
                    data.findings.filter((finding) => finding.status === status).length})`));
    byId("finding-target")
        .append(new Option("all", ""), ...[...new Set(data.findings.map(subjectOf))].sort().map(
                                           (name) => new Option(name)));

    /** @type {(finding: Row) => boolean} */
    const isWanted = (finding) =>
        byId(`show-${finding.status}`)?.checked !== false &&
        [ "", subjectOf(finding) ].includes(byId("finding-target").value) &&
        (finding.input_valid || !byId("valid-only").checked) && [
            finding.id, finding.aliases, finding.title, finding.kind, finding.detail, finding.stack,
            finding.text
        ].join("\n").toLowerCase().includes(byId("finding-search").value.toLowerCase());
    const update = () => fill(data.findings.filter(isWanted));
    byId("finding-filters").oninput = update;
    byId("finding-filters").onsubmit = (event) => event.preventDefault();
    update();
}

function showSuppressions() {
    sortableTable(byId("suppressions"), [
        textColumn("Suppression", "suppression"),
        textColumn("Target", "target"),
        numberColumn("Hits", "hits"),
        textColumn("Reason", "suppression_reason", "half"),
        {...textColumn("Example", "title", "half"), show : titleButton},
    ])([...data.suppressed ].sort((a, b) => b.hits - a.hits));
    sortableTable(byId("no-verdict"),
                  [
                      textColumn("Target", "subject"), numberColumn("Runs", "runs"),
                      textColumn("Cause", "cause", "wide")
                  ],
                  20)(
        targets
            .flatMap(
                (target) =>
                    (target.no_verdict ??
                     []).map((/** @type {Row} */ row) => ({...row, subject : subjectOf(target)})))
            .sort((a, b) => b.runs - a.runs));
}

/** @type {(tag: string, attributes: object, ...children: (string | Node)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes))
        node.setAttribute(name, String(value));
    node.append(...children);
    return node;
}

/**
 * Round values from 0 to at least `most`, in steps of 1, 2 or 5 times a power of ten of `unit`.
 * @type {(most: number, unit?: number) => number[]}
 */
function ticks(most, unit = 1) {
    const rough = Math.max(most / unit / 5, 1);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = unit * power * ([ 1, 2, 5 ].find((factor) => factor * power >= rough) ?? 10);
    return Array.from({length : Math.max(Math.ceil(most / step), 1) + 1},
                      (_, index) => index * step);
}

/** @type {(timeline: Row[], key: string) => HTMLElement} */
function plot(timeline, key) {
    const [width, height, left, right, top, bottom] = [ 600, 240, 60, 28, 10, 26 ];
    const end = Math.max(...timeline.map((point) => point.seconds));
    const times = ticks(end, end >= 7200 ? 3600 : end >= 180 ? 60 : 1);
    const values = ticks(Math.max(...timeline.map((point) => point[key])));
    /** @type {(seconds: number) => number} */
    const x = (seconds) => left + ((width - left - right) * seconds) / times[times.length - 1];
    /** @type {(value: number) => number} */
    const y = (value) =>
        height - bottom - ((height - top - bottom) * value) / values[values.length - 1];
    const caption = `${key[0].toUpperCase()}${key.slice(1)} reached over time`;
    return element(
        "figure", {}, element("figcaption", {}, caption),
        shape("svg", {viewBox : `0 0 ${width} ${height}`, role : "img", "aria-label" : caption},
              ...values.flatMap(
                  (value) => [shape("line",
                                    {x1 : left, x2 : width - right, y1 : y(value), y2 : y(value)}),
                              shape("text", {x : left - 8, y : y(value) + 4, "text-anchor" : "end"},
                                    count(value)),
    ]),
              ...times.map((time) => shape("text",
                                           {x : x(time), y : height - 6, "text-anchor" : "middle"},
                                           duration(time))),
              shape("polyline", {
                  points : timeline.map((point) => `${x(point.seconds)},${y(point[key])}`).join(" ")
              })));
}

function showSubjects() {
    const fillFunctions = sortableTable(byId("functions"),
                                        [
                                            fractionColumn("Blocks", "blocks", "block_count"),
                                            numberColumn("Not reached", "unreached"),
                                            fractionColumn("Rules", "rules", "rule_count"),
                                            textColumn("Function", "name", "wide"),
                                        ],
                                        20);
    const fillMutations = sortableTable(byId("mutations"), [
        textColumn("Mutation", "name", "wide"),
        {title : "Aim", value : (row) => (row.preserving ? "stay valid" : "break")},
        numberColumn("Tries", "tries"),
        numberColumn("Valid", "valid_share", percent),
        numberColumn("New coverage", "new_coverage"),
        numberColumn("Findings", "findings"),
    ]);
    const names = new Set([...targets.map(subjectOf), ...Object.keys(data.coverage) ]);
    byId("subject").append(...[...names].map((name) => new Option(name)));

    const update = () => {
        const name = byId("subject").value;
        const target = targets.find((entry) => subjectOf(entry) === name);
        const plotted = !target?.timeline?.length ? []
                        : target.rule_count       ? [ "blocks", "rules" ]
                                                  : [ "blocks" ];
        byId("plots").replaceChildren(...plotted.map((key) => plot(target?.timeline, key)));
        const search = byId("function-search").value.toLowerCase();
        fillFunctions((data.coverage[name] ?? [])
                          .map(([ name, blocks, block_count, rules, rule_count ]) => ({
                                   name,
                                   blocks,
                                   block_count,
                                   rules,
                                   rule_count,
                                   unreached : block_count - blocks
                               }))
                          .filter((row) => row.name.toLowerCase().includes(search))
                          .sort((a, b) => b.unreached - a.unreached));
        byId("mutation-subject").textContent = name;
        fillMutations(
            [...(target?.mutations ?? []) ].sort((a, b) => b.new_coverage - a.new_coverage));
    };
    byId("subject").onchange = byId("function-search").oninput = update;
    update();
}

function showOverview() {
    const {summary} = data;
    byId("overview").textContent =
        summary.finished
            ? `${count(summary.runs)} runs in ${duration(summary.seconds)} by ${summary.jobs} ` +
                  `job${summary.jobs === 1 ? "" : "s"}${
                      data.shard_count ? ` in ${data.shard_count} shards` : ""}, ` +
                  `${summary.interrupted ? "interrupted" : "finished"} ${
                      summary.finished}. spvhound ${summary.version}.`
            : "No campaign has finished in this folder yet.";
    byId("problems").append(...(summary.problems ?? [
                            ]).map((/** @type {string} */ text) => element("li", {}, text)));
    sortableTable(byId("targets"), [
        {title : "Target", value : subjectOf, style : "wide"},
        numberColumn("Job time", "seconds", duration),
        numberColumn("Runs", "runs"),
        numberColumn("Runs/s", "runs_per_second"),
        numberColumn("Valid", "valid_share", percent),
        numberColumn("Compared", "compared_runs"),
        fractionColumn("Blocks", "blocks", "block_count"),
        fractionColumn("Rules", "rules", "rule_count"),
        numberColumn("Corpus", "corpus_size"),
    ])(targets);
}

showOverview();
showFindings();
showSuppressions();
showSubjects();
