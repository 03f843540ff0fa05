// Ties as a network, drawn by Cytoscape.js.

import { html, useLayoutEffect, useRef } from "../html.js";
import { relation } from "./passages.js";

const KINDS = {
  family: "--good",
  affiliation: "--accent",
  ownership: "--warn",
  "wrote to": "--soft",
};
const MOST_LABELLED = 25; // edges
const MARGIN = 55; // pixels around the ring, for the names
const ROOM = 60; // pixels of the ring for each name

/** A canvas knows nothing of CSS variables. */
function colour(variable) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(${variable})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** `pick` is given the place of an edge's tie, and `open` the id of a node. */
export async function network(ties, settings) {
  const { default: cytoscape } = await import("../vendor/cytoscape/cytoscape.esm.min.mjs");
  const key = (kind) =>
    html`<span class="key" style=${{ color: `var(${KINDS[kind]})` }}>${kind}</span>`;
  return html`<figure class="panel">
    <${Network} cytoscape=${cytoscape} ties=${ties} ...${settings} />
    <figcaption>
      ${[...new Set(ties.map(({ kind }) => kind))].map(key)}
      <span>Click a line for its quotations, or a dot to add its ties. Scroll to zoom.</span>
      <span>Dashed: former, unsure or not given as a fact.</span>
    </figcaption>
  </figure>`;
}

function Network({ cytoscape, ties, centre, opened, picked, pick, open }) {
  const [box, graph] = [useRef(), useRef()];
  const elements = elementsOf(ties, centre, opened);
  useLayoutEffect(() => {
    const container = box.current;
    const layout = ring(
      elements.nodes.map(({ data }) => data.id),
      centre,
      container,
    );
    const limits = { maxZoom: 1.2, minZoom: 0.2, autounselectify: true };
    const own = cytoscape({ container, elements, style: style(), layout, ...limits });
    if (opened.length) own.layout(springs(container)).run();
    // A name stands on the side of its dot that the lines leave free.
    const middle = own.$id(centre).position("y");
    own.nodes((node) => node.position("y") < middle - 1).addClass("upper");
    graph.current = own.on("resize", () => own.fit(undefined, 20)).fit(undefined, 20);
    return () => own.destroy();
  }, [JSON.stringify(elements)]);
  useLayoutEffect(() => {
    graph.current.edges().removeClass("picked").$id(`tie-${picked}`).addClass("picked");
    graph.current.off("tap");
    graph.current.on("tap", "edge", ({ target }) => pick(target.data("place")));
    graph.current.on("tap", "node", ({ target }) => open(target.id()));
  });
  return html`<div ref=${box} class="network" role="img" aria-label="The ties as a network" />`;
}

const labelOf = (tie) => (tie.unstated ? `${tie.unstated}: ${relation(tie)}` : relation(tie));

function elementsOf(ties, centre, opened) {
  const ends = ties.flatMap((t) => [
    [t.one, t.one_label],
    [t.other, t.other_label],
  ]);
  const nodes = [...new Map(ends)].map(([id, label]) => ({
    data: { id, label: label.split(/, | \(/)[0], size: id === centre ? 26 : 14 },
    classes: id === centre || opened.includes(id) ? "opened" : "",
  }));
  const edges = ties.map((tie, place) => ({
    data: {
      id: `tie-${place}`,
      source: tie.one,
      target: tie.other,
      place,
      label: ties.length > MOST_LABELLED || tie.kind === "wrote to" ? "" : labelOf(tie),
      colour: colour(KINDS[tie.kind] ?? "--soft"),
      width: Math.min(1.5 + Math.log2(tie.count), 6),
      line: tie.former || tie.doubtful || tie.unstated ? "dashed" : "solid",
    },
  }));
  return { nodes, edges };
}

/** The centre, with the others in a ring that fills the box, or a larger one if they need it. */
function ring(ids, centre, { clientWidth: width, clientHeight: height }) {
  const others = ids.filter((id) => id !== centre);
  const [across, down] = [width / 2 - MARGIN, height / 2 - MARGIN];
  const scale = Math.max((others.length * ROOM) / (2 * Math.PI * Math.min(across, down)), 1);
  const places = others.map((id, place) => {
    const angle = (2 * Math.PI * place) / others.length; // a level line is the easiest to read
    return [id, { x: Math.cos(angle) * across * scale, y: Math.sin(angle) * down * scale }];
  });
  return { name: "preset", positions: Object.fromEntries([[centre, { x: 0, y: 0 }], ...places]) };
}

/** For the ties of several entities. It is stretched to fill the box. */
const springs = ({ clientWidth: width, clientHeight: height }) => ({
  name: "cose",
  animate: false,
  nodeDimensionsIncludeLabels: true,
  nodeRepulsion: 150_000,
  idealEdgeLength: 45,
  transform: (_, { x, y }) => ({ x: x * Math.max(width / height, 1), y }),
});

function style() {
  const text = { label: "data(label)", "font-family": getComputedStyle(document.body).fontFamily };
  const backed = { "text-background-color": colour("--panel"), "text-background-opacity": 0.9 };
  const node = {
    ...text,
    ...backed,
    width: "data(size)",
    height: "data(size)",
    color: colour("--ink"),
    "background-color": colour("--soft"),
    "font-size": 13,
    "text-wrap": "wrap",
    "text-max-width": 80,
    "text-valign": "bottom",
    "text-margin-y": 3,
  };
  const edge = {
    ...text,
    ...backed,
    width: "data(width)",
    color: colour("--soft"),
    "font-size": 11,
    "text-rotation": "autorotate",
    "text-events": "yes",
    "curve-style": "bezier",
    "line-color": "data(colour)",
    "line-style": "data(line)",
    "target-arrow-color": "data(colour)",
    "target-arrow-shape": "triangle",
  };
  const picked = {
    "underlay-color": colour("--mark"),
    "underlay-opacity": 1,
    "underlay-padding": 7,
  };
  return [
    { selector: "node", style: node },
    { selector: ".opened", style: { "background-color": colour("--accent"), "font-weight": 700 } },
    { selector: ".upper", style: { "text-valign": "top", "text-margin-y": -3 } },
    { selector: "edge", style: edge },
    { selector: ".picked", style: picked },
  ];
}
