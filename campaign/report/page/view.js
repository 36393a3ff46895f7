// The view is what the reader has chosen, sorted and opened. It is kept in the page's address and
// nowhere else, so a reload, Back and a shared link all show what the controls say.
"use strict";

/** @type {{keys: string[], draw: () => void, drawnFor?: string}[]} */
const viewWatchers = [];
let view = new URLSearchParams();
let lastTypedKey = "";

/** @type {(key: string) => string} */
const viewValue = (key) => view.get(key) ?? "";
/** @type {(key: string) => string[]} */
const viewList = (key) => viewValue(key).split(",").filter(Boolean);

/** @type {(parameters: URLSearchParams | Record<string, string>) => string} */
function viewAddress(parameters) {
    return `#${new URLSearchParams(parameters)}`.replaceAll("%2C", ",").replaceAll("%40", "@");
}

function drawView() {
    view = new URLSearchParams(location.hash.slice(1));
    const focused = document.activeElement?.id;
    for (const watcher of viewWatchers) {
        const values = JSON.stringify(watcher.keys.map(viewValue));
        if (values !== watcher.drawnFor) watcher.draw();
        watcher.drawnFor = values;
    }
    if (focused) document.getElementById(focused)?.focus({preventScroll: true});
}

/**
 * Has `draw` called at the start, and whenever one of the keys changes.
 * @type {(keys: string[], draw: () => void) => void}
 */
function watchView(keys, draw) {
    viewWatchers.push({keys, draw});
}

/**
 * A run of keystrokes in one field is one step for Back.
 * @type {(key: string, value: string, isTyped?: boolean) => void}
 */
function changeView(key, value, isTyped = false) {
    const parameters = new URLSearchParams(view);
    if (value)
        parameters.set(key, value);
    else
        parameters.delete(key);
    const step = isTyped && key === lastTypedKey ? "replaceState" : "pushState";
    history[step](null, "", viewAddress(parameters));
    lastTypedKey = isTyped ? key : "";
    drawView();
}

/** @type {(key: string, item: string) => void} */
function toggleInView(key, item) {
    const items = viewList(key);
    const others = items.filter((each) => each !== item);
    changeView(key, (items.includes(item) ? others : [...others, item]).join());
}

/**
 * Ties a text field, a select or a checkbox to a key.
 * @type {(id: string, key: string) => void}
 */
function bindControl(id, key) {
    const control = byId(id);
    if (control.type === "checkbox") {
        control.oninput = () => changeView(key, control.checked ? "1" : "");
        watchView([key], () => control.checked = Boolean(viewValue(key)));
        return;
    }
    control.oninput = () => changeView(key, control.value, control.type === "search");
    watchView([key], () => {
        // An address may name a choice that the page no longer has.
        control.value = viewValue(key);
        if (control instanceof HTMLSelectElement && control.selectedIndex < 0)
            control.selectedIndex = 0;
    });
}

function startView() {
    addEventListener("popstate", () => {
        lastTypedKey = "";
        drawView();
    });
    // Following these links would replace the view in the address.
    for (const link of document.querySelectorAll("a.jump")) {
        link.addEventListener("click", (event) => {
            event.preventDefault();
            const section = byId(link.getAttribute("href")?.slice(1) ?? "");
            section.focus({preventScroll: true});
            section.scrollIntoView();
        });
    }
    drawView();
    document.querySelector("[aria-expanded=true]")?.scrollIntoView();
}
