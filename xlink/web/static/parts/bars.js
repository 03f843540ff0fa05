// Charts made of bars: documents over time, and what each piece of evidence weighs.

import { h, svg } from "../dom.js";
import { counted, date, signed } from "../format.js";

const DAY = 86_400_000;

export function timeline(line) {
  if (!line || line.counts.length < 2) return null;
  const most = Math.max(...line.counts, 3); // so that one document is a small bar
  const bar = (count, place) => {
    const first = new Date(Date.parse(line.start) + place * line.days * DAY).toISOString();
    const period = line.days > 1 ? `in the ${line.days} days from` : "on";
    const height = Math.max(count / most, 0.1);
    const shape = { x: place + 0.1, y: 1 - height, width: 0.8, height };
    const label = `${counted(count, "document")} ${period} ${date(first.slice(0, 10))}`;
    return count && svg("rect", shape, svg("title", label));
  };
  const frame = { viewBox: `0 0 ${line.counts.length} 1`, preserveAspectRatio: "none" };
  return h(
    "figure.timeline",
    svg(
      "svg",
      { ...frame, role: "img", "aria-label": "Documents over time" },
      line.counts.map(bar),
    ),
    h("figcaption", h("span", date(line.start)), h("span", date(line.end))),
  );
}

/** Rows of {label, weight, detail}, drawn to either side of zero. */
export function weights(rows, against, inFavour) {
  const reach = (sign) => Math.max(0, ...rows.map(({ weight }) => weight * sign));
  const span = reach(1) + reach(-1) || 1;
  const share = (value) => `${(value / span) * 100}%`;
  const row = ({ label, weight, detail }) => {
    const style = {
      marginLeft: share(reach(-1) + Math.min(weight, 0)),
      width: share(Math.abs(weight)),
    };
    const zero = h("b", { style: { left: share(reach(-1)) } });
    return h(
      "tr",
      h("th", { scope: "row" }, label, detail && h("small", detail)),
      h("td.scale", h("div", zero, h(weight < 0 ? "i.against" : "i.for", { style }))),
      h("td", signed(weight)),
    );
  };
  const key = h(
    "caption",
    reach(-1) && h("span.against", against),
    reach(1) && h("span.for", inFavour),
  );
  return h("table.weights", key, h("tbody", rows.map(row)));
}
