// A document's text with one entity's chain highlighted.

import { get } from "../api.js";
import { choose, h } from "../dom.js";
import { counted } from "../format.js";

const CONTEXT = 1500; // characters that stay unfolded on each side of a mention
const UNFOLDED = 50_000; // and that one press unfolds
const SOFT = "\0"; // stands for a line break that is shown as a space

export async function reader(member) {
  const { text } = await get("document", { id: member.id });
  const body = h("div.text", { tabindex: 0 }, highlighted(unwrapped(text), member));
  const marks = [...body.querySelectorAll("mark")];
  let place = 0;
  const visit = (step) => {
    place = (place + step + marks.length) % marks.length;
    choose(marks, marks[place]);
    body.scrollTop = marks[place].offsetTop - body.clientHeight / 3;
  };
  new ResizeObserver((_, observer) => {
    observer.disconnect();
    visit(0);
  }).observe(body);
  const step = (label, sign, by) =>
    h("button", { "aria-label": label, title: label, onclick: () => visit(by) }, sign);
  const legend = h(
    "div.legend",
    h("mark", counted(member.mentions.length, "name")),
    member.references.length &&
      h("mark.reference", counted(member.references.length, "other reference")),
    marks.length > 1 && h("span", step("Previous mention", "↑", -1), step("Next mention", "↓", 1)),
  );
  return [body, legend];
}

function highlighted(text, member) {
  const names = member.mentions.map(({ start, end }) => [start, end, "mark"]);
  const references = member.references.map(([start, end]) => [start, end, "mark.reference"]);
  const unit = unitsOf(text);
  const piece = (from, to) => text.slice(from, to).replace(/ ?\0+/g, " ");
  const pieces = [];
  let done = 0;
  for (const [start, end, kind] of [...names, ...references].sort((a, b) => a[0] - b[0])) {
    if (unit(end) <= done) continue;
    const from = Math.max(unit(start), done);
    pieces.push(folded(piece(done, from)), h(kind, piece(from, unit(end))));
    done = unit(end);
  }
  return [...pieces, folded(piece(done))];
}

/** The server counts code points; a string here counts an emoji as two. */
function unitsOf(text) {
  const wide = [...text.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map((m, before) => m.index - before);
  return (point) => point + wide.findLastIndex((at) => at < point) + 1;
}

/** Let hard-wrapped prose flow. Tables and paragraphs keep their breaks, and no offset moves. */
function unwrapped(text) {
  if (/^.{120}/m.test(text)) return text;
  return text.replace(/^(.+)(\r?\n)(?=([^\s>*•-]))/gm, (whole, line, end, next) => {
    const runsOn = (line.length > 45 || /\p{Ll}/u.test(next)) && !/\S {3}|\S\t/.test(line);
    return runsOn ? line + SOFT.repeat(end.length) : whole;
  });
}

/** A long stretch without a mention shows only its ends. */
function folded(text, opening = CONTEXT) {
  const [from, to] = [opening, text.length - CONTEXT].map((at) => wholeWord(text, at));
  if (to - from < CONTEXT) return [text];
  const onclick = () => rest.replaceWith(...folded(text.slice(from), UNFOLDED));
  const more = h("button.fold", { onclick }, `${counted(to - from, "character")} more`);
  const rest = h("span", more, text.slice(to));
  return [text.slice(0, from), rest];
}

const wholeWord = (text, at) => at + Math.max(text.slice(at, at + 100).search(/\s/), 0);
