// Charts made of bars: documents over time, and what each piece of evidence weighs.

import { counted, date, signed } from "../format.js";
import { html } from "../html.js";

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
    return count && html`<rect ...${shape}><title>${label}</title></rect>`;
  };
  const frame = { viewBox: `0 0 ${line.counts.length} 1`, preserveAspectRatio: "none" };
  return html`<figure class="timeline">
    <svg ...${frame} role="img" aria-label="Documents over time">${line.counts.map(bar)}</svg>
    <figcaption><span>${date(line.start)}</span><span>${date(line.end)}</span></figcaption>
  </figure>`;
}

/** Rows of {label, weight, detail}, drawn to either side of zero. */
export function weights(rows, against, inFavour) {
  const reach = (sign) => Math.max(0, ...rows.map(({ weight }) => weight * sign));
  const span = reach(1) + reach(-1) || 1;
  const share = (value) => `${(value / span) * 100}%`;
  const row = ({ label, weight, detail }) => {
    const marginLeft = share(reach(-1) + Math.min(weight, 0));
    const style = { marginLeft, width: share(Math.abs(weight)) };
    const bar = html`<i class=${weight < 0 ? "against" : "for"} style=${style} />`;
    return html`<tr>
      <th scope="row">${label}${detail && html`<small>${detail}</small>`}</th>
      <td class="scale"><div><b style=${{ left: share(reach(-1)) }} />${bar}</div></td>
      <td>${signed(weight)}</td>
    </tr>`;
  };
  return html`<table class="weights">
    <caption>
      ${reach(-1) && html`<span class="against">${against}</span>`}
      ${reach(1) && html`<span class="for">${inFavour}</span>`}
    </caption>
    <tbody>${rows.map(row)}</tbody>
  </table>`;
}
