// Text from inputs and tools enters the page through element() alone, and so only as text nodes.
"use strict";

/** @typedef {string | Node} Content */

/** @type {(id: string) => HTMLInputElement} */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {(tag: string, properties?: object, ...children: Content[]) => HTMLElement} */
function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
}

/** @type {(...children: Content[]) => HTMLElement} */
const note = (...children) => element("p", {className: "note"}, ...children);
/** @type {(text: string) => HTMLElement} */
const code = (text) => element("code", {}, text);
/** @type {(style: string, content: Content) => HTMLElement} */
const badge = (style, content) => element("span", {className: `badge ${style}`}, content);

/** @type {(value: number) => string} */
const count = (value) => Math.round(value).toLocaleString("en-US");
/** @type {(amount: number, noun: string) => string} */
const countOf = (amount, noun) => `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
/** @type {(share: number) => string} */
const percent = (share) => `${(100 * share).toFixed(0)}%`;
/** @type {(time: string) => string} */
const moment = (time) => String(time).replace("T", " ").replace(/:\d\dZ$/, " UTC");

/** @type {(seconds: number) => [number, string]} */
function timeUnit(seconds) {
    if (seconds >= 7200) return [3600, "h"];
    return seconds >= 180 ? [60, "min"] : [1, "s"];
}

/** @type {(seconds: number, unit?: [number, string]) => string} */
function duration(seconds, [length, name] = timeUnit(seconds)) {
    return `${Number((seconds / length).toFixed(1))} ${name}`;
}
