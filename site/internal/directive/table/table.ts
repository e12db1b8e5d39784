// Keeps computed tables up to date. A reader's input may change how many rows there are.

import { type TableScript, tableOf } from "../../../../charts/live";
import { causeOf, DASH, type Reading, resetBudget, type World } from "../../../../engine/runtime";
import { all, make, one, setText } from "../../../../templates/scripts/dom";
import { features } from "../../../../templates/scripts/page";
import { show } from "../../../../templates/scripts/values";

function update(figure: HTMLElement, script: TableScript, world: World): void {
  const body = one("tbody", figure) as HTMLTableSectionElement;
  const headers = all("th", figure);
  let rows: Reading[][];
  try {
    resetBudget();
    const table = tableOf(world, script);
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

features.push((page) => {
  for (const [figure, script] of page.blocks<TableScript>("table")) page.onUpdate.push(() => update(figure, script, page.world));
});
