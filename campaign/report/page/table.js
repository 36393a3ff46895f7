// Tables. One that can be sorted draws a few of its rows at a time, however many it has.
"use strict";

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | number} value  What it sorts by
 * @property {(row: Row) => Content} [show]
 * @property {string} [style]
 */
/**
 * @typedef {object} Table
 * @property {string} id         Of its place in the page
 * @property {Column[]} columns
 * @property {() => Row[]} rows  In the order that they have until the reader sorts them
 * @property {string[]} [keys]   Of the view, on which the rows depend
 * @property {number} [rowsAtFirst]
 * @property {(row: Row) => boolean} [isOpen]
 * @property {(row: Row) => Content[]} [detail]  Of an open row
 */

/** @type {(title: string, key: string, style?: string) => Column} */
const textColumn = (title, key, style) => ({title, style, value: (row) => String(row[key] ?? "")});
/** @type {(title: string, key: string, format?: (value: number) => string) => Column} */
const numberColumn = (title, key, format = count) => ({
    title,
    style: "number",
    value: (row) => Number(row[key] ?? 0),
    show: (row) => format(Number(row[key] ?? 0)),
});
/** @type {(title: string, key: string, totalKey: string) => Column} */
const fractionColumn = (title, key, totalKey) => ({
    ...numberColumn(title, key),
    show: (row) => (row[totalKey] ? `${count(row[key])} / ${count(row[totalKey])}` : ""),
});

/** @type {(columns: Column[], row: Row) => HTMLElement} */
function tableLine(columns, row) {
    const line = element("tr");
    for (const {title, style = "", value, show} of columns) {
        const cell = element("td", {className: style}, show?.(row) ?? String(value(row)));
        cell.dataset.label = title;  // shown on a narrow screen, which has no columns
        line.append(cell);
    }
    return line;
}

/** @type {(headings: HTMLElement[], lines: HTMLElement[]) => HTMLElement} */
function tableOf(headings, lines) {
    const head = element("thead", {}, element("tr", {}, ...headings));
    return element("table", {}, head, element("tbody", {}, ...lines));
}

/** @type {(columns: Column[], rows: Row[]) => HTMLElement} */
function plainTable(columns, rows) {
    const headings = columns.map(({title, style = ""}) => element("th", {className: style}, title));
    const table = tableOf(headings, rows.map((row) => tableLine(columns, row)));
    table.className = "plain";
    return table;
}

/**
 * The view holds the title of the sorted column, after a "-" if it descends.
 * @type {(table: Table, column: Column, index: number) => HTMLElement}
 */
function sortingHeading(table, {title, style = ""}, index) {
    const key = `${table.id}-sort`;
    const [ascends, descends] = [viewValue(key) === title, viewValue(key) === `-${title}`];
    const next = ascends || (!descends && style === "number") ? `-${title}` : title;
    const button =
        element("button", {id: `${key}-${index}`, onclick: () => changeView(key, next)}, title);
    const cell = element("th", {className: style}, button);
    if (ascends || descends) cell.setAttribute("aria-sort", ascends ? "ascending" : "descending");
    return cell;
}

/** @type {(table: Table) => Row[]} */
function sortedRows(table) {
    const order = viewValue(`${table.id}-sort`);
    const value = table.columns.find(({title}) => title === order.replace(/^-/, ""))?.value;
    if (!value) return table.rows();
    const direction = order.startsWith("-") ? -1 : 1;
    return table.rows()
        .map((row) => ({row, key: value(row)}))
        .sort((a, b) => direction * (Number(a.key > b.key) - Number(a.key < b.key)))
        .map(({row}) => row);
}

/** @type {(table: Table, row: Row) => HTMLElement[]} */
function rowLines({columns, isOpen, detail}, row) {
    const line = tableLine(columns, row);
    if (!detail || !isOpen?.(row)) return [line];
    line.className = "open";
    const cell = element("td", {colSpan: columns.length}, ...detail(row));
    return [line, element("tr", {className: "detail"}, cell)];
}

/** @type {(table: Table) => void} */
function drawTable(table) {
    const {id, columns, rowsAtFirst = 20} = table;
    const rows = sortedRows(table);
    const limit = Number(viewValue(`${id}-rows`)) || rowsAtFirst;
    const shown = rows.filter((row, index) => index < limit || table.isOpen?.(row));
    const headings = columns.map((column, index) => sortingHeading(table, column, index));
    byId(id).replaceChildren(
        rows.length ? tableOf(headings, shown.flatMap((row) => rowLines(table, row))) :
                      note("None."));
    if (shown.length < rows.length) {
        const onclick = () => changeView(`${id}-rows`, String(limit + 2 * rowsAtFirst));
        const more = element("button", {id: `${id}-more`, onclick}, "Show more");
        byId(id).append(note(`${count(shown.length)} of ${count(rows.length)} `, more));
    }
}

/** @type {(table: Table) => void} */
function showTable(table) {
    const keys = [`${table.id}-sort`, `${table.id}-rows`, ...table.keys ?? []];
    watchView(keys, () => drawTable(table));
}
