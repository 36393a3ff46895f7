// What the campaign saw and did not report.
"use strict";

function showSuppressions() {
    showTable({
        id: "suppressions",
        columns: [
            textColumn("Suppression", "suppression", "bare"),
            textColumn("Target", "target"),
            numberColumn("Hits", "hits"),
            textColumn("Reason", "suppression_reason", "half"),
            {...textColumn("Example", "title", "half"), show: (example) => titleButton([example])},
        ],
        rows: () => [...campaign.suppressed].sort((a, b) => b.hits - a.hits),
        keys: ["open"],
        rowsAtFirst: 10,
        isOpen: (example) => isOpen([example]),
        detail: findingDetail,
    });
    const causes = rowsOfTargets("no_verdict").sort((a, b) => b.runs - a.runs);
    byId("no-verdict-part").hidden = !causes.length;
    showTable({
        id: "no-verdict",
        columns: [
            textColumn("Target", "subject", "bare"),
            numberColumn("Runs", "runs"),
            textColumn("Cause", "cause", "wide"),
        ],
        rows: () => causes,
        rowsAtFirst: 10,
    });
}
