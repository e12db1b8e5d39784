// Keeps computed tables up to date. A reader's input may change how many rows there are.

import { tableOf } from "../../charts/live";
import { causeOf, DASH, type Reading, resetBudget } from "../../engine/runtime";
import { all, make, one, setText } from "./dom";
import { onUpdate, page, show, state } from "./page";

function update(figure: HTMLElement): void {
  const script = page.tables[+(figure.dataset.table ?? 0)];
  const body = one<HTMLTableSectionElement>("tbody", figure);
  if (!script || !body) return;
  const headers = all("th", figure);
  let rows: Reading[][];
  try {
    resetBudget();
    const table = tableOf(state.world, script);
    rows = table.rows;
    for (const [i, label] of table.labels.entries()) setText(headers[i].firstElementChild ?? headers[i], label);
  } catch (error) {
    const cause = causeOf(error);
    rows = [...body.rows].map(() => headers.map(() => ({ text: DASH, cause })));
  }
  while (body.rows.length > rows.length) body.deleteRow(-1);
  for (const [i, readings] of rows.entries()) {
    if (!body.rows[i]) body.insertRow().append(...headers.map((header) => make("td", header.className)));
    for (const [j, reading] of readings.entries()) show(body.rows[i].cells[j], reading);
  }
}

onUpdate(() => {
  for (const figure of all("[data-table]")) update(figure);
});
