// Corrections that are made in a document's text: to its mentions, and from a selected passage.

import { get } from "../api.js";
import { html } from "../html.js";
import { redraw } from "../router.js";
import { button, edit, judge, seen } from "./actions.js";
import { entityLink, menu } from "./controls.js";
import { pickEntity, selection, typeMenu } from "./corrections.js";
import { dialog, field } from "./dialog.js";
import { writeNote } from "./notes.js";
import { literal } from "./quotes.js";
import { later } from "./states.js";

const KINDS = {
  affiliation: "Work or membership: a person, then an organisation",
  family: "Family",
  ownership: "Ownership: the owner, then what is owned",
  staff: "Staff: a person, then the one they work for",
  met: "Met",
  "reported to": "Reported to",
  paid: "Paid",
  "wrote to": "Wrote to",
};

const entityOf = (sheet, id) => sheet.entities[id] && { id, ...sheet.entities[id] };

/** The sheet's entities, with those in `span` first. */
function cast(sheet, { start, end }) {
  const inside = sheet.marks.filter((mark) => mark.start < end && start < mark.end);
  const ids = new Set([...inside, ...sheet.marks].map((mark) => mark.entity));
  return [...ids].map((id) => entityOf(sheet, id));
}

/** The mentions and pronouns that are ticked in a document, and the bar that gives them away. */
export function mentionTicks(sheet) {
  const { id, digest } = sheet.document;
  const { ticked, toggle, clear } = selection(`${id} ${digest}`);
  const bar = async () => {
    // Each is looked up again, so that it is shown and judged as it is now, on whichever page.
    const all = await Promise.all(
      [...ticked].map(async (at) => {
        const isHere = sheet.starts.findLast((start) => start <= at) === sheet.start;
        const home = isHere ? sheet : await get("sheet", { id, at });
        const mark = home.marks.find(({ start }) => start === at);
        const end = mark?.end ?? home.pronouns.find(([start]) => start === at)?.[1] ?? at + 20;
        const text = [...home.document.text].slice(at - home.start, end - home.start).join("");
        return { at, text, mark, owner: mark && entityOf(home, mark.entity) };
      }),
    );
    const give = (entity, close) => {
      const shown = [sheet.document, entity, ...all.map(({ mark }) => mark)].filter(Boolean);
      const mentions = all.map(({ at }) => `${id}@${at}`);
      const body = { mentions, entity: entity?.id, seen: seen(...shown) };
      return judge("assign", body, () => [close?.(), clear()]);
    };
    const { owner } = all[0] ?? {};
    const isShared = all.every((one) => one.owner?.id === owner?.id);
    const words = all.map(({ text }) => `“${text}”`).join(", ");
    const fits = ({ type }) => type === (owner?.type ?? "PERSON");
    const near = cast(sheet, {}).sort((a, b) => fits(b) - fits(a));
    const others = { id: isShared && owner?.id, name: "", near };
    const choose = () => pickEntity("Give to", `Who is meant by ${words}?`, "Give", others, give);
    const whose = isShared && [" · ", owner ? entityLink(owner) : "nobody’s"];
    return html`<span><strong>${words}</strong>${whose}</span>
      ${edit("Give to…", choose, { class: "primary" })}
      ${edit("Give to nobody", () => give(null))}
      ${button("Clear", () => redraw(clear()))}`;
  };
  return { ticked, toggle, bar: ticked.size && later(bar, { class: "ticks" }) };
}

/** The buttons that add what was missed. `body` refers to the element with the text. */
export function additions(sheet, body) {
  const save = (kind, values, entities, close) =>
    judge(kind, { ...values, seen: seen(sheet.document, ...entities) }, close);
  const start = (open) => () => open(sheet, selected(sheet, body.current), save);
  const addNote = ({ document: { id, title } }, span) =>
    span ? writeNote(span.passage, `“${span.words.slice(0, 200)}”`) : writeNote(id, title ?? id);
  return [
    edit("Add a note", start(addNote), { title: "On the selected passage" }),
    edit("Mark a missed name", start(markMissed)),
    edit("Add a tie", start(addTie), { title: "From the selected passage" }),
    edit("Add an event", start(addEvent), { title: "From the selected passage" }),
  ];
}

/** The selection, in the document's offsets. White space, not shown as stored, is skipped. */
function selected({ document: { id, text }, start: first }, body) {
  const selection = getSelection();
  const range = selection.rangeCount && selection.getRangeAt(0);
  if (!range || !body.contains(range.startContainer)) return null;
  const isSolid = (letter) => !/[\s\0]/.test(letter);
  const count = (node, offset) => {
    const before = new Range();
    before.setStart(body, 0);
    before.setEnd(node, offset);
    return [...String(before)].filter(isSolid).length;
  };
  const letters = [...text]; // offsets count code points
  const from = count(range.startContainer, range.startOffset);
  const to = count(range.endContainer, range.endOffset);
  const places = letters.flatMap((one, place) => (isSolid(one) ? [place] : [])).slice(from, to);
  if (!places.length) return null;
  const [start, end] = [first + places[0], first + places.at(-1) + 1];
  const words = letters.slice(start - first, end - first).join("");
  return { start, end, words: words.replace(/\s+/g, " "), passage: `${id}@${start}-${end}` };
}

/** The name is the selected text, or is typed. Of several occurrences the nearest is meant. */
async function markMissed({ document: { id, text }, start, marks }, span, save) {
  const submit = ({ name, type }, close) => {
    const pattern = name.trim().split(/\s+/).map(literal).join("\\s+");
    const whole = new RegExp(`(?<![\\p{L}\\p{N}])${pattern}(?![\\p{L}\\p{N}])`, "giu");
    const spans = [...text.matchAll(whole)].map(({ 0: found, index }) => {
      const at = start + [...text.slice(0, index)].length;
      const isTaken = marks.some((mark) => mark.is_name && mark.start <= at && at < mark.end);
      const distance = span ? Math.abs(at - span.start) : Number(isTaken);
      return { start: at, end: at + [...found].length, distance };
    });
    const [best] = spans.sort((a, b) => a.distance - b.distance);
    if (!best) throw new Error(`“${name}” is not on this page. Write it as it stands there.`);
    return save("mark", { document: id, start: best.start, end: best.end, type }, [], close);
  };
  const name = html`<input name="name" defaultValue=${span?.words} required maxlength="200" />`;
  const content = [
    field("The name, as it stands on this page", name),
    field("What it is", await typeMenu("PERSON", { other: false })),
  ];
  dialog("Mark a missed name", content, "Mark", submit);
}

/** A menu of the page's entities for each name. Those in the passage are chosen, in their order. */
function entityMenus(sheet, span, ...names) {
  if (!span) throw new Error("First select the passage that says so.");
  const entities = cast(sheet, span);
  if (entities.length < names.length) throw new Error("First mark the names that it is about.");
  const labels = Object.fromEntries(entities.map(({ id, label }) => [id, label]));
  return names.map((name, place) => menu({ name }, labels, entities[place].id));
}

function addTie(sheet, span, save) {
  const [one, other] = entityMenus(sheet, span, "one", "other");
  const role = html`<input name="role" maxlength="100" placeholder="director, sister, owner" />`;
  const content = [
    html`<blockquote class="selected">${span.words}</blockquote>`,
    field("Who", one),
    field("is the", role),
    field("of", other),
    field("Kind of tie", menu({ name: "kind" }, KINDS)),
    html`<label class="actions"><input type="checkbox" name="former" />It has ended</label>`,
  ];
  dialog("Add a tie", content, "Add", (values, close) => {
    const ends = [values.one, values.other].map((id) => entityOf(sheet, id));
    return save("tie", { ...values, former: !!values.former, passage: span.passage }, ends, close);
  });
}

function addEvent(sheet, span, save) {
  const [entity] = entityMenus(sheet, span, "entity");
  const content = [
    html`<blockquote class="selected">${span.words}</blockquote>`,
    field("In the timeline of", entity),
    field("When", html`<input name="date" required />`, "As 2017, 2017-06 or 2017-06-17"),
  ];
  dialog("Add an event", content, "Add", (values, close) =>
    save("event", { ...values, passage: span.passage }, [entityOf(sheet, values.entity)], close),
  );
}
