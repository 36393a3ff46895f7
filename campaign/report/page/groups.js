// The list of findings, with a row for each group.
"use strict";

/** @type {(group: Row) => Row} */
const leaderOf = (group) => group.members[0];
/** @type {(status: string) => HTMLElement} */
const statusBadge = (status) => badge(STATUSES.includes(status) ? status : "", status);

/** @type {(group: Row) => HTMLElement} */
function groupTitle(group) {
    const leader = leaderOf(group);
    const {mark} = leader;
    const tags = element("div", {className: "tags"}, code(leader.id));
    if (group.members.length > 1)
        tags.append(element("b", {}, countOf(group.members.length, "finding")));
    if (!leader.input_valid) tags.append(element("span", {}, "invalid input"));
    if (group.marked) tags.append(badge("marked", mark.state));
    if (mark?.lapsed) tags.append(badge("new", "back after a fix"));
    if (leader.on_baseline === false) tags.append(badge("new", "not on the baseline"));
    if (leader.on_baseline) tags.append(element("span", {}, "on the baseline too"));
    if (leader.check_note) tags.append(badge("flaky", "not seen again"));
    return element("div", {}, titleButton(group.members), tags);
}

/** @type {(member: Row) => HTMLElement} */
function memberItem(member) {
    const tags = element(
        "div", {className: "tags"}, code(member.id), element("span", {}, subjectOf(member)),
        element("span", {}, `rank ${member.rank}`), statusBadge(member.status));
    const item = element("li", {}, titleButton([member]), tags, note(member.group_evidence));
    if (isOpen([member])) item.append(...findingDetail(member));
    return item;
}

/** @type {(group: Row) => HTMLElement[]} */
function groupDetail({members: [leader, ...others], marked, exportable}) {
    const parts = [
        ...findingDetail(leader),
        ...exportable ? commandPart("Make a test of it", spvhoundCommand("export", leader)) : [],
        ...commandPart(
            marked ? "Open it again" : "Mark it as wont-fix, or else: filed URL, duplicate ID",
            spvhoundCommand("mark", leader, marked ? "open" : "wont-fix")),
    ];
    if (others.length) {
        parts.push(
            partHeading(`${countOf(others.length, "other finding")} with this cause`),
            element("ul", {className: "members"}, ...others.map(memberItem)));
    }
    return parts;
}

function showGroups() {
    showFilters();
    showTable({
        id: "findings",
        columns: [
            {
                title: "Status",
                style: "bare",
                value: (group) => STATUSES.indexOf(group.status),
                show: (group) => statusBadge(group.status),
            },
            {title: "Rank", value: (group) => leaderOf(group).rank},
            {
                title: "Title",
                style: "wide",
                value: (group) => leaderOf(group).title,
                show: groupTitle
            },
            {title: "Target", style: "bare", value: (group) => subjectOf(leaderOf(group))},
            {title: "Kind", style: "bare", value: (group) => leaderOf(group).kind},
            numberColumn("Hits", "hits"),
        ],
        rows: wantedGroups,
        keys: [...FILTER_KEYS, "open"],
        rowsAtFirst: 50,
        isOpen: (group) => isOpen(group.members),
        detail: groupDetail,
    });
}
