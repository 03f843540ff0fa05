// The review queue: the most useful open question, answered with one key.

import { get, post } from "../api.js";
import { counted, inPageWords, percent } from "../format.js";
import { html } from "../html.js";
import { button, edit, tell, undo } from "../parts/actions.js";
import { actions, facts, heading, link } from "../parts/controls.js";
import { evidence } from "../parts/evidence.js";
import { asked, pair, verdictButtons } from "../parts/pair.js";
import { unlinkedNotice } from "../parts/project.js";
import { empty, later } from "../parts/states.js";
import { change, refresh } from "../router.js";

const BATCH = 20;
const trail = []; // what was done here since the page was loaded: {key, judgement}

const keyOf = ({ one, other }) => JSON.stringify([one.reference, other.reference].sort());
const skipped = () => trail.filter((step) => !step.judgement);

export async function review({ name, why }) {
  const question = await next(name);
  const back = edit("Undo", stepBack, { key: "u", repeatable: true, disabled: !trail.length });
  if (!question) return finished(name, back);
  const key = keyOf(question);
  const decide = async (kind, body) => {
    const { number, description } = await post(kind, body);
    trail.push({ key, judgement: number });
    await refresh();
    tell(`Saved: ${description}.`);
  };
  const skip = () => trail.push({ key }) && refresh();
  const answered = trail.length - skipped().length;
  const details = facts(
    `Now ${question.joined ? "joined" : "kept apart"}`,
    `${percent(question.probability)} likely to be the same`,
    answered && `${answered} answered`,
    name && link("Review every name", "review"),
  );
  const names = [...new Set([question.one.name, question.other.name])];
  const title =
    names.length > 1 ? `Is ${names[0]} the same as ${names[1]}?` : `Is this the same ${names[0]}?`;
  return [
    heading(
      title,
      details,
      verdictButtons(question, decide, "sd"),
      button("Skip", skip, { key: "k" }),
      back,
    ),
    pair(question),
    reasons(question, Boolean(why)),
  ];
}

async function next(name) {
  const passed = new Set(skipped().map((step) => step.key));
  for (let offset = 0; ; offset += BATCH) {
    const questions = await get("questions", { offset, limit: BATCH }, { name });
    const found = questions.find((question) => !passed.has(keyOf(question)));
    if (found || !questions.length) return found;
  }
}

/** A step leaves the trail only once it is undone, here or elsewhere. */
async function stepBack() {
  const { judgement } = trail.at(-1);
  if (!judgement) return trail.pop() && refresh();
  await undo(judgement, () => trail.pop()).catch(async (error) => {
    if (error.status === 404 && trail.pop()) await refresh();
    throw error;
  });
}

/** Weighing a large entity again takes a while, so it waits until it is asked for. */
function reasons(question, isOpen) {
  const explained = async () => {
    const found = await get("explain", {}, asked(question));
    return html`<p>${inPageWords(found.reason)}</p>${evidence(found)}`;
  };
  const onToggle = ({ target }) => target.open === isOpen || change({ why: isOpen ? "" : 1 });
  return html`<details class="panel reasons" open=${isOpen} onToggle=${onToggle}>
    <summary aria-keyshortcuts="e">The evidence<kbd aria-hidden="true">E</kbd></summary>
    ${isOpen && later(explained, { key: keyOf(question) })}
  </details>`;
}

async function finished(name, back) {
  const count = skipped().length;
  const again = () => {
    trail.splice(0, trail.length, ...trail.filter((step) => step.judgement));
    return refresh();
  };
  return empty(
    name ? `No open questions about ${name}` : "No open questions",
    "A question appears where a link is weak, or where two entities were nearly joined.",
    !name && (await unlinkedNotice()),
    actions(
      count && button(`Return to ${counted(count, "skipped question")}`, again),
      trail.length && back,
    ),
  );
}
