// The log of judgements, any of which can be taken back.

import { get } from "../api.js";
import { h } from "../dom.js";
import { button, undo } from "../parts/actions.js";
import { facts, heading, pager } from "../parts/controls.js";
import { empty } from "../parts/states.js";
import { address, changed } from "../router.js";

const PAGE = 50;
const clock = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export async function judgements({ offset = 0 }) {
  const { total, items } = await get("judgements", { offset, limit: PAGE });
  if (!total) {
    const start = h("a.button.primary", { href: address("review") }, "Start reviewing");
    return empty(
      "No judgements yet",
      h("p", "Your corrections are kept here, and xlink never overrides them."),
      start,
    );
  }
  const head = h(
    "tr",
    h("th", "No."),
    h("th", "Judgement"),
    h("th.wide", "Kind"),
    h("th.wide", "When"),
    h("td"),
  );
  return [
    heading(
      "Judgements",
      facts("They outlast new documents and relinking. Any can be taken back."),
    ),
    h("table.list", h("thead", head), h("tbody", items.map(row))),
    pager(total, Number(offset), PAGE, (offset) => location.assign(changed({ offset }))),
  ];
}

function row({ number, kind, time, description, undone }) {
  const back = button("Undo", () => undo(number), { "aria-label": `Undo judgement ${number}` });
  return h(
    "tr",
    h("td", String(number)),
    h("td.main", h(undone ? "del" : "span", description)),
    h("td.wide", kind),
    h("td.wide", clock.format(new Date(time))),
    h("td.count", undone ? "undone" : kind !== "undo" && back),
  );
}
