// Phrases to accept or reject. An answer changes its own row and moves no other.

import { get, path, post } from "../api.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import { address } from "../router.js";
import { complain, once, tell } from "./actions.js";
import { clues } from "./clues.js";
import { facts, pager } from "./controls.js";
import { load } from "./states.js";

const SENTENCES = 5;
let saving = Promise.resolve();

/** Answers are sent in turn, so that none is dropped or overtaken while another is on its way. */
export function saveAnswer(concept, phrase, accept) {
  const send = () => post(path`concepts/${concept}/answer`, { phrase, accept });
  return (saving = saving.then(send, send));
}

export const answersSaved = () => saving.catch(() => {});

/** `answered` is given the concept after each answer. */
export const phrases = (concept, items, answered) =>
  h(
    "ul.phrases",
    items.map((item) => row(concept, item, answered)),
  );

function row(concept, { text, count, accepted, answer, sample }, answered) {
  const verdict = (label, accept, kind) => {
    const onclick = once(() => answer === accept || give(accept));
    return h(`button.${kind}`, { onclick, "aria-label": `${label} ${text}` }, label);
  };
  const buttons = [verdict("Accept", true, "same"), verdict("Reject", false, "different")];
  const press = (now) => {
    answer = now;
    buttons.forEach((button, place) => (button.ariaPressed = String(now === !place)));
  };
  const give = async (accept, isUndo) => {
    const earlier = answer;
    press(accept);
    try {
      answered(await saveAnswer(concept, text, accept));
    } catch (error) {
      press(earlier);
      return complain(error);
    }
    why.reload();
    if (isUndo) return tell(`Took back your answer on “${text}”.`);
    const action = h("button", { onclick: once(() => give(earlier, true)) }, "Undo");
    tell(`${accept ? "Accepted" : "Rejected"} “${text}”.`, { action });
  };
  const why = fold("Why?", () => reasons(concept, text));
  press(answer);
  return h(
    "li",
    h("div", h("h3", text), facts(counted(count, "time"), !accepted && "not accepted")),
    h(
      "div",
      sentence(sample),
      why,
      accepted && fold("In its sentences", (body) => sentences(concept, text, body)),
    ),
    h("div.actions", buttons),
  );
}

function fold(title, content) {
  const body = h("div");
  const reload = () => details.open && load(body, content(body));
  const details = h("details", { ontoggle: reload }, h("summary", title), body);
  return Object.assign(details, { reload });
}

function sentence({ document: id, text, start, end, offset }) {
  const letters = [...text]; // offsets count code points
  const [before, own, after] = [[0, start], [start, end], [end]].map((span) =>
    letters.slice(...span).join(""),
  );
  const where = offset == null ? {} : { at: offset, end: offset + end - start };
  const link = h("a.hint", { href: address("read", { id, ...where }) }, id);
  return h(
    "blockquote",
    { title: id },
    before,
    h("mark", own),
    after,
    offset != null && [" ", link],
  );
}

async function sentences(concept, phrase, body, offset = 0) {
  const asked = { phrase, offset, limit: SENTENCES };
  const { total, items } = await get(path`concepts/${concept}/sentences`, asked);
  const turn = (to) => load(body, sentences(concept, phrase, body, to));
  return [items.map(sentence), pager(total, offset, SENTENCES, turn)];
}

async function reasons(concept, text) {
  const found = await post(path`concepts/${concept}/why`, { phrase: text });
  const { answer, accepted } = found.phrase;
  const reason = found.reason
    .replace(
      /by its evidence, which scores.*/,
      `because the evidence speaks ${accepted ? "for" : "too little for"} it.`,
    )
    .replace(/`(.+)`/, "“$1”");
  const yours = `You ${answer ? "accepted" : "rejected"} it, and your answer decides`;
  const pending = answer === accepted ? "." : " from the next learning on.";
  const wasAnswered = reason.includes("your answer");
  const unanswered = wasAnswered
    ? "You took your answer back. Learn again to judge it anew."
    : reason;
  return [
    h("p", answer === null ? unanswered : yours + pending),
    found.clues.length && [h("p.hint", "What the documents say of it:"), clues(found.clues)],
  ];
}
