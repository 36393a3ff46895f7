// A line plot of coverage against CPU time.
"use strict";

/** @type {(tag: string, attributes: object, ...children: Content[]) => SVGElement} */
function shape(tag, attributes, ...children) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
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
    const step = unit * power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    const length = Math.max(Math.ceil(most / step), 1) + 1;
    return Array.from({length}, (_, index) => index * step);
}

/**
 * `key` names the count that is plotted. The last point gets a dot, so a single one shows too.
 * @type {(points: Row[], key: string) => HTMLElement}
 */
function plot(points, key) {
    const [width, height, left, right, top, bottom] = [480, 220, 56, 26, 10, 26];
    const last = points[points.length - 1];
    const unit = timeUnit(last.cpu_seconds);
    const times = ticks(last.cpu_seconds, unit[0]);
    const values = ticks(Math.max(...points.map((point) => point[key])));
    /** @type {(seconds: number) => number} */
    const x = (seconds) => left + (width - left - right) * seconds / Math.max(...times);
    /** @type {(value: number) => number} */
    const y = (value) => height - bottom - (height - top - bottom) * value / Math.max(...values);

    const caption = `${count(last[key])} ${key} reached in ${duration(last.cpu_seconds)} of CPU`;
    const svg = shape("svg", {viewBox: `0 0 ${width} ${height}`, role: "img"});
    svg.ariaLabel = caption;
    for (const value of values) {
        svg.append(
            shape("line", {x1: left, x2: width - right, y1: y(value), y2: y(value)}),
            shape("text", {x: left - 8, y: y(value) + 4, class: "value"}, count(value)));
    }
    for (const time of times)
        svg.append(shape("text", {x: x(time), y: height - 6, class: "time"}, duration(time, unit)));
    svg.append(
        shape("polyline", {points: points.map((point) => [x(point.cpu_seconds), y(point[key])])}),
        shape("circle", {cx: x(last.cpu_seconds), cy: y(last[key]), r: 4}));
    return element("figure", {}, element("figcaption", {}, caption), svg);
}
