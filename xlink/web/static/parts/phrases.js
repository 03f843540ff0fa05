// Phrases to accept or reject. An answer changes its own row and moves no other.

import { get, path, post } from "../api.js";
import { counted } from "../format.js";
import { html, useLayoutEffect, useState } from "../html.js";
import { refresh } from "../router.js";
import { complain, inTurn, once, tell } from "./actions.js";
import { clues } from "./clues.js";
import { actions, facts, link, pager } from "./controls.js";
import { opening } from "./quotes.js";
import { fold, hint, later } from "./states.js";

const SENTENCES = 5;
// What an answer changes, other than the lists of phrases.
const ANSWERED = /^(status|concepts\/[^/]*( |\/why|\/check\?size))/;

export const saveAnswer = (concept, phrase, accept) =>
  inTurn(() => post(path`concepts/${concept}/answer`, { phrase, accept }));

export function phrases(concept, items) {
  const row = (phrase) => html`<${Phrase} key=${phrase.text} ...${{ concept, phrase }} />`;
  return html`<ul class="phrases">${items.map(row)}</ul>`;
}

function Phrase({ concept, phrase }) {
  const { text, count, accepted, sample } = phrase;
  const [answer, setAnswer] = useState(phrase.answer);
  useLayoutEffect(() => setAnswer(phrase.answer), [phrase]);
  const give = async (accept, earlier, isUndo) => {
    setAnswer(accept);
    try {
      await saveAnswer(concept, text, accept);
    } catch (error) {
      setAnswer(earlier);
      return complain(error);
    }
    refresh(ANSWERED);
    if (isUndo) return tell(`Took back your answer on “${text}”.`);
    const action = html`<button onClick=${once(() => give(earlier, accept, true))}>Undo</button>`;
    tell(`${accept ? "Accepted" : "Rejected"} “${text}”.`, { action });
  };
  const verdict = (label, accept, kind) => html`<button class=${kind} aria-label="${label} ${text}"
    aria-pressed=${answer === accept} onClick=${once(() => answer === accept || give(accept, answer))}
  >${label}</button>`;
  const all = async () => html`<${Sentences} concept=${concept} phrase=${text} />`;
  return html`<li>
    <div><h3>${text}</h3>${facts(counted(count, "time"), !accepted && "not accepted")}</div>
    <div>
      ${sentence(sample)}
      ${fold("Why?", () => reasons(concept, text))}
      ${accepted && fold("In its sentences", all)}
    </div>
    ${actions(verdict("Accept", true, "same"), verdict("Reject", false, "different"))}
  </li>`;
}

function sentence({ document: id, text, start, end, offset }) {
  const letters = [...text]; // offsets count code points
  const [before, own, after] = [[0, start], [start, end], [end]].map((span) =>
    letters.slice(...span).join(""),
  );
  const where =
    offset == null ? { near: opening(text), find: own } : { at: offset, end: offset + end - start };
  const source = link(id, "read", { id, ...where }, { class: "hint" });
  return html`<blockquote>${before}<mark>${own}</mark>${after} ${source}</blockquote>`;
}

function Sentences({ concept, phrase }) {
  const [offset, turn] = useState(0);
  return later(async () => {
    const asked = { phrase, offset, limit: SENTENCES };
    const { total, items } = await get(path`concepts/${concept}/sentences`, asked);
    return [items.map(sentence), pager(total, offset, SENTENCES, turn)];
  });
}

async function reasons(concept, phrase) {
  const found = await get(path`concepts/${concept}/why`, {}, { phrase });
  const { answer, accepted } = found.phrase;
  const weighed = `because the evidence speaks ${accepted ? "for" : "too little for"} it.`;
  const reason = found.reason
    .replace(/by its evidence, which scores.*/, weighed)
    .replace(/`(.+)`/, "“$1”");
  const yours = `You ${answer ? "accepted" : "rejected"} it, and your answer decides`;
  const pending = answer === accepted ? "." : " from the next learning on.";
  const unanswered = reason.includes("your answer")
    ? "You took your answer back. Learn again to judge it anew."
    : reason;
  return html`<p>${answer === null ? unanswered : yours + pending}</p>
    ${found.clues.length && [hint("What the documents say of it:"), clues(found.clues)]}`;
}
