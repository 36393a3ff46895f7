// The shell commands that the page offers for a finding.
"use strict";

/** @type {(word: string) => string} */
function shellQuote(word) {
    return /^[\w+=.,/:@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @type {(command: string, finding: Row, ...words: string[]) => string} */
function spvhoundCommand(command, finding, ...words) {
    const all = [campaign.program, command, campaignPath(finding.folder), ...words];
    return all.map(shellQuote).join(" ");
}

/**
 * The stock tools write their output into the working folder, so they get one of their own.
 * @type {(finding: Row, commands?: string) => string}
 */
function onCopyOfInput(finding, commands) {
    if (!commands) return "";
    const input = campaignPath(`${finding.folder}/${finding.input}`);
    const source = input.startsWith("/") ? shellQuote(input) : `"$OLDPWD"/${shellQuote(input)}`;
    return `cd "$(mktemp -d)" && cp ${source} .\n${commands}`;
}

/** @type {(finding: Row) => string} */
function portableCommands(finding) {
    const {prepare, stock: {command}} = finding;
    return command && [prepare, command].filter(Boolean).join("\n");
}
