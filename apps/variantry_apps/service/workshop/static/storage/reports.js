// The reports of the user's latest playtests.

import { idsWith, load, save } from "./store.js";

const PREFIX = "report:";
export const MOST_REPORTS = 20;

/** The latest comes first. @returns {KeptReport[]} */
export const listReports = () =>
  idsWith(PREFIX)
    .flatMap((id) => load(PREFIX + id) ?? [])
    .sort((one, other) => other.finished - one.finished);

/** @param {KeptReport} report */
export function keepReport(report) {
  for (const old of listReports().slice(MOST_REPORTS - 1)) {
    localStorage.removeItem(PREFIX + old.finished);
  }
  save(PREFIX + report.finished, report);
}
