// Which of the kept reports is on show, and whether it is about the rules in the editor.

import { byId, download, inputById, make } from "../../../component/static/support/dom.js";
import { _ } from "../../../component/static/support/language.js";
import { keepReport, listReports } from "../storage/reports.js";
import { dateText, fileStem } from "../support/words.js";
import { drawReport } from "./report.js";

/** @type {KeptReport | undefined} */
let shown;
/** What the page is about now. @type {Subject} */
let subject = { source: "", title: "", fingerprint: "" };

export function bindShelf() {
  byId("reports").onchange = () =>
    show(listReports().find(({ finished }) => `${finished}` === inputById("reports").value));
  byId("save-report").onclick = () =>
    shown && download(`${fileStem(shown.title)}-playtest.html`, shown.page);
}

/** Rules that have a report of their own get that one. @param {Subject} now */
export function showReportOn(now) {
  const before = subject;
  subject = now;
  if (now.source === before.source && now.fingerprint === before.fingerprint) return;
  const all = listReports();
  const own = all.find(({ fingerprint }) => fingerprint === now.fingerprint);
  const earlier = all.find(({ source }) => source === now.source);
  show(own ?? earlier ?? (now.parent && shown?.source === now.parent ? shown : undefined));
}

/** It is on show even if the browser cannot keep it. @param {KeptReport} report */
export function addReport(report) {
  try {
    keepReport(report);
  } finally {
    show(report);
  }
}

/** @param {KeptReport | undefined} report */
function show(report) {
  shown = report;
  const others = listReports().filter(({ finished }) => finished !== report?.finished);
  const all = [...others, ...(report ? [report] : [])].sort((a, b) => b.finished - a.finished);
  const choices = all.map(({ title, finished }) =>
    make("option", { value: `${finished}` }, `${title} · ${dateText(finished)}`),
  );
  const none = make("option", { value: "" }, _("Choose an earlier report"));
  byId("reports").replaceChildren(...(report ? choices : [none, ...choices]));
  inputById("reports").value = `${report?.finished ?? ""}`;
  byId("shelf").hidden = !all.length;
  byId("save-report").hidden = !report;
  byId("outdated").hidden = !report || report.fingerprint === subject.fingerprint;
  if (report) drawReport(report.findings);
  else byId("report").replaceChildren();
}
