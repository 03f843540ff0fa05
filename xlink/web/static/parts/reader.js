// A document, a page at a time, with its entities marked. One of them may be followed through it.

import { get } from "../api.js";
import { counted, number, typeName } from "../format.js";
import { html, useLayoutEffect, useRef } from "../html.js";
import { address } from "../router.js";
import { scanned } from "./quotes.js";
import { additions, mentionTicks } from "./repairs.js";

const SOFT = "\0"; // stands for a line break that is shown as a space

/**
 * Opens at the offset `at`, on `page`, at the words `find` after the words `near`, or else at the
 * first name of `entity`. The stretch from `at` to `end` is shaded, and `marks` lists the starts
 * and ends of what is marked in it. `turn` is asked for `to`, the offset that the user goes on to.
 */
export async function reader({ id, entity, at, end, page, near, find, marks, to }, turn) {
  const sheet = await get("sheet", { id, entity, at: to || at, page, near, find: to ? "" : find });
  const edges = marks ? marks.split("-").map(Number) : (sheet.found ?? []);
  const hits = edges.flatMap((start, place) => (place % 2 ? [] : [[start, edges[place + 1]]]));
  const quoted = end ? [Number(at), Number(end)] : [0, 0];
  const target = Number(to || (sheet.found?.[0] ?? at ?? (page ? sheet.start : NaN)));
  const shown = { sheet, entity, target, quoted, hits, isTurned: Boolean(to) };
  const goTo = (offset) => turn({ to: String(offset) });
  const text = html`<${Sheet} ...${shown} goTo=${goTo} />`;
  return { ...shown, text };
}

function Sheet({ sheet, entity, target, quoted, hits, isTurned, goTo }) {
  const { followed, start } = sheet;
  const body = useRef();
  const letters = [...unwrapped(sheet.document.text)]; // offsets count code points
  const current = followed.findIndex((mark) => (target >= 0 ? mark.end > target : mark.is_name));
  useLayoutEffect(() => {
    const pane = body.current;
    const there = [...pane.querySelectorAll("[data-at]")].find((e) => e.dataset.at >= target);
    const mention = target === start ? null : (there ?? pane.querySelector("[aria-current=true]"));
    const element = (!isTurned && pane.querySelector(".quoted, .hit")) || mention;
    pane.scrollTop = element ? element.offsetTop - pane.clientHeight / 3 : 0;
  }, [sheet.document.id, start, target]);
  const visit = (step) => {
    const isAhead = followed[current]?.start >= start + letters.length;
    const place = step < 0 ? Math.max(current, 0) - 1 : current + (isAhead ? 0 : 1);
    goTo(followed.at(place % followed.length).start);
  };
  const { ticked, bar, toggle } = mentionTicks(sheet);
  const onClick = (event) => {
    const element = event.target.closest("[data-at]");
    if (!element || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (getSelection().isCollapsed) toggle(Number(element.dataset.at));
  };
  const onKeyDown = ({ key, target }) => {
    if (key === "Enter" && target === body.current && current >= 0) toggle(followed[current].start);
  };
  const names = followed.filter((mark) => mark.is_name).length;
  const others = followed.length - names;
  const marking = { entity, quoted, hits, ticked, current: followed[current] };
  return html`<div class="sheet">
    <div ref=${body} class="text" tabindex="0" data-key="text" ...${{ onClick, onKeyDown }}>
      ${highlighted(letters, sheet, marking)}
    </div>
    ${bar}
    <div class="legend">
      ${names && html`<mark>${counted(names, "name")}</mark>`}
      ${others && html`<mark class="reference">${counted(others, "other reference")}</mark>`}
      ${followed.length > 1 && step("Previous mention", "↑", () => visit(-1))}
      ${followed.length > 1 && step("Next mention", "↓", () => visit(1))}
      ${scanned(sheet)}
      <span class="apart actions">${additions(sheet, body)}</span>
      ${sheet.starts.length > 1 && leafing(sheet, goTo)}
    </div>
  </div>`;
}

const step = (label, sign, onClick, disabled = false) =>
  html`<button aria-label=${label} title=${label} ...${{ onClick, disabled }}>${sign}</button>`;

function leafing({ starts, number: own, page, page_starts: pages }, goTo) {
  const [unit, value, all] = page ? ["Page", page, pages] : ["Part", own, starts];
  const onChange = ({ target }) =>
    goTo(all[Math.min(Math.max(Math.round(target.value), 1), all.length) - 1]);
  return html`<span class="leafing">
    ${step("Previous page", "←", () => goTo(starts[own - 2]), own === 1)}
    ${unit}
    <input type="number" min="1" max=${all.length} aria-label=${unit} ...${{ value, onChange }} />
    of ${number(all.length)}
    ${step("Next page", "→", () => goTo(starts[own]), own === starts.length)}
  </span>`;
}

function highlighted(letters, sheet, { entity, quoted, hits, ticked, current }) {
  const { start, marks, pronouns, entities } = sheet;
  const end = start + letters.length;
  const edges = [...new Set([quoted, ...hits].flat())].sort((a, b) => a - b);
  const shaded = (first, last) => {
    const cuts = [first, ...edges.filter((edge) => first < edge && edge < last), last];
    return cuts.slice(1).map((b, place) => {
      const a = cuts[place];
      const holds = ([from, to]) => from <= a && b <= to && a < b;
      const kinds = [holds(quoted) && "quoted", hits.some(holds) && "hit"].filter(Boolean);
      const text = letters
        .slice(a - start, b - start)
        .join("")
        .replace(/ ?\0+/g, " ");
      return kinds.length ? html`<span class=${kinds.join(" ")}>${text}</span>` : text;
    });
  };
  const pieces = [];
  let done = start;
  const isPlain = (mark) => !mark.is_name && !(entity && mark.entity === entity);
  const prominent = marks.filter((mark) => !isPlain(mark));
  const isFree = (mark) => !prominent.some((own) => own.start < mark.end && mark.start < own.end);
  const plain = [...marks.filter(isPlain), ...pronouns.map(([start, end]) => ({ start, end }))];
  for (const mark of [...prominent, ...plain.filter(isFree)].sort((a, b) => a.start - b.start)) {
    const [a, b] = [Math.max(mark.start, done), Math.min(mark.end, end)];
    if (a >= b) continue;
    const { label = "Nobody’s", type } = entities[mark.entity] ?? {};
    const tag = isPlain(mark) ? "span" : mark.entity === entity ? "mark" : "a";
    const kind = mark.is_name ? "name" : tag === "span" ? "pronoun" : "reference";
    const attributes = {
      class: ticked.has(mark.start) ? `${kind} ticked` : kind,
      title: type ? `${label} · ${typeName(type)}` : label,
      "aria-current": tag === "mark" && mark.start === current?.start,
      "data-at": mark.start,
      "data-type": type,
    };
    // The list beside the text is the keyboard's way to these; a link cannot be selected if dragged.
    const named = { href: address("entity", { id: mark.entity }), draggable: false, tabindex: -1 };
    const element = html`<${tag} ...${attributes} ...${tag === "a" && named}>${shaded(a, b)}<//>`;
    pieces.push(shaded(done, a), element);
    done = b;
  }
  return [...pieces, shaded(done, end)];
}

/** Let hard-wrapped prose flow. Tables and paragraphs keep their breaks, and no offset moves. */
function unwrapped(text) {
  const paragraphs = text.match(/^.{140,}/gm) ?? []; // a few long lines may be headers or noise
  if (paragraphs.join("").length > text.length / 2) return text;
  return text.replace(/^(.+)(\r?\n)(?=([^\s>*•-])(.{0,12}))/gm, (whole, line, end, next, rest) => {
    const isTable = /\S {3}|\S\t/.test(line) || /^[\w-]*: /.test(rest);
    const isFull = line.length > 45 && line.length < 140;
    const runsOn = (isFull || /\p{Ll}/u.test(next)) && !isTable;
    return runsOn ? line + SOFT.repeat(end.length) : whole;
  });
}
