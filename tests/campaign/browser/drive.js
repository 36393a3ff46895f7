// Uses the report as a reader would, and leaves what it saw in the page for test_report.c.
"use strict";
{
    const all = (selector) => [...document.querySelectorAll(selector)];
    const column = (index) =>
        all(`#findings tbody td:nth-child(${index})`).map((cell) => cell.textContent);
    const clickHeading = (title) =>
        all("#findings th button").find((b) => b.textContent === title).click();
    const type = (id, text) => {
        document.getElementById(id).value = text;
        document.getElementById(id).dispatchEvent(new Event("input", {bubbles : true}));
    };
    const seen = [];

    clickHeading("Kind");
    seen.push(`ascending=${column(5)}`);
    clickHeading("Kind");
    seen.push(`descending=${column(5)}`);

    document.getElementById("show-new").click();
    seen.push(`without-new=${column(2)}`);
    document.getElementById("show-new").click();

    type("finding-search", "ONERROR");
    seen.push(`searched=${column(5)}`);
    all("#findings tbody button")[0].click();
    const detail = document.querySelector("tr.detail").textContent;
    seen.push(`reproducer=${detail.includes("spvhound repro findings/")}`);
    seen.push(`markup-as-text=${detail.includes("\x3c/script>\x3cimg src=x onerror=alert(1)>")}`);
    seen.push(`images=${all("img").length}`);

    seen.push(`plotted=${document.querySelector("#plots polyline").points.length > 0}`);
    type("function-search", "spvhound_run");
    seen.push(`functions=${all("#functions tbody tr").length}`);
    seen.push(`mutations=${all("#mutations tbody tr").length > 10}`);
    const cells = all("#suppressions tbody td").map((cell) => cell.textContent);
    seen.push(`suppressed=${cells[0]},${cells[2]}`);
    all("#suppressions tbody button")[0].click();
    const example = document.querySelector("#suppressions tr.detail").textContent;
    seen.push(`example=${example.includes("spvhound repro suppressed/link.no-entry-point")}`);
    seen.push(`fetched=${performance.getEntriesByType("resource").length}`);
    document.body.replaceChildren(`${seen.join(";")};`);
}
