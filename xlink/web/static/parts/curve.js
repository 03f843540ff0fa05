// A concept's learning curve.

import { counted, number } from "../format.js";
import { html } from "../html.js";

const [WIDTH, HEIGHT] = [480, 190];
const MOST_LABELS = 8;

export function curve(cycles) {
  const most = Math.max(1, ...cycles.map((cycle) => cycle.accepted));
  const x = (place) => (cycles.length > 1 ? (place / (cycles.length - 1)) * WIDTH : WIDTH / 2);
  const y = (count) => HEIGHT * (1 - count / most);
  const points = cycles.map((cycle, place) => `${x(place)},${y(cycle.accepted)}`).join(" ");
  const every = Math.ceil(cycles.length / MOST_LABELS);
  const stop = (cycle, place) => {
    const [cx, cy] = [x(place), y(cycle.accepted)];
    const change = `${number(cycle.new)} new, ${number(cycle.dropped)} dropped`;
    const labels = html`<text class="value" x=${cx} y=${cy - 12}>${number(cycle.accepted)}</text>
      <text x=${cx} y=${HEIGHT + 20}>${cycle.number ? `round ${cycle.number}` : "seeds"}</text>`;
    return html`<g>
      <title>${counted(cycle.accepted, "mention")}: ${change}</title>
      <circle cx=${cx} cy=${cy} r="4.5" />
      ${(cycles.length - 1 - place) % every === 0 && labels}
    </g>`;
  };
  const viewBox = `-30 -30 ${WIDTH + 60} ${HEIGHT + 58}`;
  return html`<svg class="curve" viewBox=${viewBox} role="img" aria-label="Learning curve">
    <polygon points="${x(0)},${HEIGHT} ${points} ${x(cycles.length - 1)},${HEIGHT}" />
    <line x1="0" x2=${WIDTH} y1=${HEIGHT} y2=${HEIGHT} />
    <polyline points=${points} />
    ${cycles.map(stop)}
  </svg>`;
}
