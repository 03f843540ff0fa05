// The picture of how an entity's documents link.

import { counted, documentOf, score } from "../format.js";
import { html } from "../html.js";
import { layOut } from "./layout.js";

const [WIDTH, HEIGHT, MARGIN] = [600, 340, 30];
const WEAK = 0.9;

/** `pick` is given the place of a clicked edge. */
export function tree({ nodes, edges, method }, picked, pick) {
  // Where all are alike, as with a name that has one bearer, none is singled out.
  const flagged = !edges[0].judgement && edges[0].score < edges.at(-1).score;
  const isWeak = (edge, place) =>
    (flagged && !place) || (!edge.judgement && method === "auto" && edge.score < WEAK);
  const radii = nodes.map(({ size }) => radius(size, nodes.length));
  const lengths = edges.map((edge, place) => {
    const [from, to] = edge.ends;
    return [from, to, (isWeak(edge, place) ? 50 : 25) + radii[from] + radii[to]];
  });
  const points = layOut(nodes.length, lengths, WIDTH, HEIGHT);
  const line = (edge, place) => {
    const [[x1, y1], [x2, y2]] = edge.ends.map((end) => points[end]);
    const ends = { x1, y1, x2, y2 };
    const kind = edge.judgement ? "judged" : isWeak(edge, place) ? "weak" : "strong";
    return html`<g class="edge ${kind}" aria-current=${place === picked} onClick=${() => pick(place)}>
      <title>${strength(edge, method)}</title><line class="halo" ...${ends} /><line ...${ends} />
    </g>`;
  };
  const viewBox = [-MARGIN, -MARGIN, WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN].join(" ");
  const label = "The documents as dots, joined by their links";
  return html`<svg class="tree" viewBox=${viewBox} role="img" aria-label=${label}>
    ${edges.map(line)}
    ${nodes.map((node, place) => dot(node, points[place], radii[place]))}
    ${flagged && flag(edges[0].ends.map((end) => points[end]))}
  </svg>`;
}

const strength = (edge, method) => (edge.judgement ? "Judged" : score(edge.score, method));

function radius(size, count) {
  if (size > 1) return Math.min(8 + 1.5 * Math.log2(size), 22);
  return count > 40 ? 4.5 : 6.5;
}

function dot({ reference, title, size }, [cx, cy], r) {
  const name = [title, documentOf(reference)].filter(Boolean).join(" · ");
  return html`<g class="node">
    <title>${size > 1 ? counted(size, "more strongly linked document") : name}</title>
    <circle cx=${cx} cy=${cy} r=${r} />
    ${size > 1 && html`<text x=${cx} y=${cy}>${size}</text>`}
  </g>`;
}

/** The label stands beside the middle of its edge. */
function flag([[x1, y1], [x2, y2]]) {
  const steep = Math.abs(y2 - y1) > Math.abs(x2 - x1) / 2;
  const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
  const [anchor, side] = x > WIDTH - 60 || (x > 60 && x < WIDTH / 2) ? ["end", -1] : ["start", 1];
  const place = steep
    ? { x: x + 12 * side, y, "text-anchor": anchor }
    : { x, y: y - 18, "text-anchor": "middle" };
  return html`<text class="flag" ...${place}>weakest</text>`;
}
