// An opened finding. Each part is a list of elements, which is empty if there is nothing to show.
"use strict";

/** @type {Record<string, string>} */
const STOCK_RESULTS = {
    confirmed: "shows it too",
    differs: "did not show it",
    unavailable: "is not installed",
    unchecked: "was not tried",
};
/** @type {Record<string, string>} */
const TEXT_FILES = {
    assembly: "input.spvasm",
    hex: "input.hex"
};

/**
 * What the view may call a finding. One fault may be a finding and a suppression's example too.
 * @type {(finding: Row) => string[]}
 */
function openKeys({suppression, target, id, aliases = []}) {
    return suppression ? [`${target}.${suppression}`] : [id, ...aliases];
}

/**
 * A group is open if any of its findings is, so a saved address outlasts a change of leader.
 * @type {(findings: Row[]) => boolean}
 */
function isOpen(findings) {
    const open = viewList("open");
    return findings.flatMap(openKeys).some((key) => open.includes(key));
}

/**
 * The button that opens the first of the findings, and closes them all.
 * @type {(findings: Row[]) => HTMLElement}
 */
function titleButton(findings) {
    const keys = findings.flatMap(openKeys);
    const onclick = () => {
        const others = viewList("open").filter((key) => !keys.includes(key));
        changeView("open", (isOpen(findings) ? others : [...others, keys[0]]).join());
    };
    const ariaExpanded = String(isOpen(findings));
    const properties = {id: `open-${keys[0]}`, className: "title", ariaExpanded, onclick};
    return element("button", properties, findings[0].title);
}

/** @type {(id: string) => HTMLElement} */
function findingLink(id) {
    return element("a", {href: viewAddress({search: id, marked: "1", open: id})}, code(id));
}

/**
 * navigator.clipboard is absent from a page that CI serves over plain HTTP.
 * @type {(source: HTMLElement, what: string) => HTMLElement}
 */
function copyButton(source, what) {
    const button = element("button", {className: "copy", ariaLabel: `Copy: ${what}`}, "Copy");
    button.onclick = () => {
        getSelection()?.selectAllChildren(source);
        button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    };
    button.onblur = () => button.textContent = "Copy";
    return button;
}

/** @type {(name: string, contents: () => BlobPart) => HTMLElement} */
function saveButton(name, contents) {
    const onclick = () => {
        const file = new Blob([contents()], {type: "application/octet-stream"});
        element("a", {href: URL.createObjectURL(file), download: name}).click();
    };
    return element("button", {className: "save", onclick}, `Save ${name}`);
}

/** @type {(title: string, ...controls: HTMLElement[]) => HTMLElement} */
function partHeading(title, ...controls) {
    return element("div", {className: "heading"}, element("h4", {}, title), ...controls);
}

/** @type {(title: string, text?: string, style?: string) => HTMLElement[]} */
function textPart(title, text, style = "") {
    return text ? [partHeading(title), element("pre", {className: style}, text)] : [];
}

/** @type {(title: string, commands: string) => HTMLElement[]} */
function commandPart(title, commands) {
    const block = element("pre", {className: "wrapped commands"}, commands);
    return commands ? [partHeading(title, copyButton(block, title)), block] : [];
}

/** @type {(title: string, columns: Column[], rows?: Row[]) => HTMLElement[]} */
function tablePart(title, columns, rows) {
    return rows?.length ? [partHeading(title), plainTable(columns, rows)] : [];
}

/** @type {(mark: Row) => HTMLElement} */
function markDescription({state, url, duplicate_of, time, lapsed, note: remark}) {
    const description = element("span", {}, state);
    if (url)
        description.append(" as ", /^https?:\/\//.test(url) ? element("a", {href: url}, url) : url);
    if (duplicate_of) description.append(" of ", findingLink(duplicate_of));
    description.append(`, ${moment(time)}`);
    if (lapsed) description.append(". It was fixed and is back, so this mark no longer holds");
    if (remark) description.append(element("div", {className: "remark"}, remark));
    return description;
}

/** @type {(finding: Row) => string} */
function baselineDescription({on_baseline, baseline}) {
    const name = baselineName(baseline);
    if (on_baseline) return `${name} shows this too`;
    const result = [baseline.verdict, baseline.message].filter(Boolean).join(": ");
    return `${name} does not show this (${result})`;
}

/** @type {(finding: Row) => HTMLElement} */
function factsPart(finding) {
    const {stock, mark, baseline} = finding;
    const stockResult = stock.command ? `; the stock tool ${STOCK_RESULTS[stock.result]}` : "";
    const reduction = finding.reduced ? "reduced" : "not fully reduced";
    /** @type {[string, Content | undefined][]} */
    const facts = [
        ["Mark", mark && markDescription(mark)],
        ["Baseline", baseline && baselineDescription(finding)],
        ["Changed code", finding.changed_functions?.join(", ")],
        ["Tool", `${finding.tool}, ${finding.library || finding.build}`],
        ["At fault", finding.at_fault?.join(" or ")],
        ["Input", `${finding.input_valid ? "valid" : "invalid"}, ${reduction}`],
        ["Replay", finding.reproducibility + stockResult],
        ["Last check", finding.check_note],
        ["Fixed in", finding.fixed_in],
        ["Releases", finding.builds_conclusion],
        ["First seen", `${moment(finding.first_seen)}, by ${finding.mutation}`],
        ["Former ids", finding.aliases?.join(", ")],
    ];
    const list = element("dl");
    for (const [term, value] of facts) {
        if (value) list.append(element("dt", {}, term), element("dd", {}, value));
    }
    return list;
}

/** @type {(lines?: string) => HTMLElement[]} */
function wrongLinesPart(lines) {
    if (!lines?.startsWith("--- ")) return textPart("What the tool wrote", lines);
    /** @type {Record<string, string>} */
    const tags = {"+": "ins", "-": "del"};
    const marked = lines.split(/^/m).map((line) => element(tags[line[0]] ?? "span", {}, line));
    return [partHeading("The lines that differ"), element("pre", {}, ...marked)];
}

/** @type {(wrongCode?: Row) => HTMLElement[]} */
function wrongCodePart({input, values, second_opinion, lines} = {}) {
    const columns = [
        textColumn("Place", "place", "wide"),
        textColumn("Right", "right", "right"),
        textColumn("Wrong", "wrong", "wrong"),
    ];
    return [
        ...tablePart(`Values with the input ${input}`, columns, values),
        ...second_opinion?.remark ? [note(`Second opinion: ${second_opinion.remark}`)] : [],
        ...wrongLinesPart(lines),
    ];
}

/** @type {(finding: Row) => HTMLElement[]} */
function commandsPart(finding) {
    const {local_command, stand_in, stand_in_command} = finding.stock;
    return [
        ...commandPart("Reproduce it with the stock tool", onCopyOfInput(finding, local_command)),
        ...commandPart(
            `The stock tool of release ${stand_in} shows it too`,
            onCopyOfInput(finding, stand_in_command)),
        ...commandPart("Reproduce it with spvhound", spvhoundCommand("repro", finding)),
        ...commandPart(
            `For a bug report, with the programs of ${subjectOf(finding)} on PATH`,
            portableCommands(finding)),
    ];
}

/** @type {(finding: Row) => HTMLElement[]} */
function inputPart({input, input_hex, text, text_form, disassembly}) {
    /** @type {(hex: string) => Uint8Array} */
    const decode = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    const heading = partHeading("Input");
    if (input_hex !== undefined) heading.append(saveButton(input, () => decode(input_hex)));
    if (text_form === "none") return [heading, note("It is too large to show.")];
    const block = element("pre", {}, text);
    heading.append(
        saveButton(TEXT_FILES[text_form] ?? input, () => text), copyButton(block, "Input"));
    return [
        heading, block, ...textPart("Its disassembly, which does not assemble back", disassembly)
    ];
}

/** @type {(finding: Row) => HTMLElement[]} */
function findingDetail(finding) {
    const buildColumns = [
        textColumn("Build", "build"),
        textColumn("Result", "result"),
        textColumn("Detail", "detail", "wide"),
    ];
    return [
        factsPart(finding),
        ...textPart("Result", finding.detail, "wrapped"),
        ...wrongCodePart(finding.wrong_code),
        ...commandsPart(finding),
        ...inputPart(finding),
        ...textPart("Output", finding.stock.output || finding.output),
        ...textPart("Stack", finding.stack.join("\n")),
        ...tablePart("Builds", buildColumns, finding.builds),
    ];
}
