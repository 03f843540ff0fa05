// A concept's learning curve.

import { svg } from "../dom.js";
import { counted, number } from "../format.js";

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
    return svg(
      "g",
      svg("title", `${counted(cycle.accepted, "mention")}: ${change}`),
      svg("circle", { cx, cy, r: 4.5 }),
      (cycles.length - 1 - place) % every === 0 && [
        svg("text.value", { x: cx, y: cy - 12 }, number(cycle.accepted)),
        svg("text", { x: cx, y: HEIGHT + 20 }, cycle.number ? `round ${cycle.number}` : "seeds"),
      ],
    );
  };
  return svg(
    "svg.curve",
    {
      viewBox: `-30 -30 ${WIDTH + 60} ${HEIGHT + 58}`,
      role: "img",
      "aria-label": "Learning curve",
    },
    svg("polygon", { points: `${x(0)},${HEIGHT} ${points} ${x(cycles.length - 1)},${HEIGHT}` }),
    svg("line", { x1: 0, x2: WIDTH, y1: HEIGHT, y2: HEIGHT }),
    svg("polyline", { points }),
    cycles.map(stop),
  );
}
