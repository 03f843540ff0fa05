// One concept: checking it, teaching it, and applying it to the entities.

import { get, jobs, path, post } from "../api.js";
import { counted, number, typeName } from "../format.js";
import { html } from "../html.js";
import { act, button, edit, inTurn, tell } from "../parts/actions.js";
import { clues } from "../parts/clues.js";
import { draft, entityLink, facts, filterBox, heading, link } from "../parts/controls.js";
import { actions, pager, section, table, tabs } from "../parts/controls.js";
import { curve } from "../parts/curve.js";
import { dialog } from "../parts/dialog.js";
import { isActive, startJob } from "../parts/jobs.js";
import { phrases, saveAnswer } from "../parts/phrases.js";
import { linkAll } from "../parts/project.js";
import { badge, empty, failure, hint, notice } from "../parts/states.js";
import { address, go, refresh, refreshAll } from "../router.js";
import { seedFields, seedLines, seedsOf } from "./concepts.js";

const PAGE = 25;
const TABS = { check, doubts, accepted, effect, seeds, learning };

export async function concept({ name, tab, ...parameters }) {
  await inTurn(() => {});
  const found = await get(path`concepts/${name}`).catch(async (error) => {
    if (!(await jobs()).some((job) => job.subject === name && isActive(job))) throw error;
  });
  if (!found) return empty(`Learning “${name}”`, "It will appear here when that is done.");
  const shown = Object.hasOwn(TABS, tab ?? "") ? tab : "check";
  const type = found.name.toUpperCase();
  const [{ total }, status, content] = await Promise.all([
    get("entities", { type, limit: 0 }),
    get("status"),
    TABS[shown](found, parameters).catch(failure),
  ]);
  const isApplied = !status.unapplied_concepts.includes(found.name);
  const details = facts(
    counted(found.phrase_count, "phrase"),
    counted(found.mention_count, "mention"),
    isApplied
      ? link(counted(total, "entity", "entities"), "entities", { type })
      : "not applied to the entities as it stands",
  );
  const unlearned = `${counted(found.pending_answers, "answer")} not yet learned from`;
  const pending = html`<span class="pending">
    ${found.pending_answers && badge(`${unlearned}: the lists are as before`)}
  </span>`;
  const choices = [
    ["check", "Check a sample"],
    ["doubts", "Worth an answer"],
    ["accepted", "Accepted", found.phrase_count],
    ["effect", "Apply"],
    ["seeds", "Seeds and answers"],
    ["learning", "How it learned"],
  ];
  return [
    heading(
      found.name,
      [details, pending],
      edit("Learn again", () => learn(found), { class: "primary" }),
      edit("Delete", () => forget(found, total)),
    ),
    found.warnings.map((warning) => notice(warning)),
    found.unmatched_seeds.length &&
      notice(`These match nothing in the documents: ${found.unmatched_seeds.join(", ")}`),
    tabs("This concept", choices, shown, (tab) => address("concept", { name, tab })),
    content,
  ];
}

const draftsOf = (name) => ["examples", "others"].map((box) => draft(`${box} of ${name}`));

/** From the seeds as they stand in their boxes, saved or not. */
async function learn({ name, seeds: saved }) {
  const [drafts, lines] = [draftsOf(name), seedLines(saved)];
  const texts = () => drafts.map((own, place) => own.text(lines[place]));
  const sent = texts();
  const seeds = String(sent) === String(lines) ? undefined : seedsOf(...sent);
  const done = () => String(texts()) === String(sent) && drafts.forEach((own) => own.drop());
  await inTurn(() => {});
  const again = () => learn({ name, seeds: saved });
  await startJob("jobs/learn", { concept: name, seeds }, { done, again });
}

function forget({ name }, entities) {
  const what = `Its seeds and your answers go with it${entities ? ", and so do its entities" : ""}.`;
  const warning = html`<p>${what} This cannot be undone.</p>`;
  dialog(`Delete “${name}”?`, warning, "Delete", async (_, close) => {
    await post(path`concepts/${name}/forget`, {});
    draftsOf(name).forEach((own) => own.drop());
    close();
    go("concepts");
    tell(`Deleted “${name}”.`);
    dispatchEvent(new Event("project-changed"));
    if (entities) await linkAll();
  });
}

async function check({ name, mention_count: mentions }) {
  if (!mentions) return empty("It has found nothing", "Give it other examples as seeds.");
  // The sample stays as it is while it is answered. Only the second question is asked anew.
  const route = path`concepts/${name}/check`;
  const [sample, answered] = await Promise.all([get(route), get(route, { size: 30 })]);
  const verdict = html`<p class="estimate verdict" role="status">${estimate(answered)}</p>`;
  return [verdict, phrases(name, sample.phrases)];
}

function estimate({ size, right, wrong, precision, low, high }) {
  const share = (value) => `${Math.round(value * 100)}%`;
  const advice = "These were drawn at random. Answer them all to learn how much of it is right.";
  const range = () => `very likely ${share(low)} to ${share(high)}`;
  return precision === null
    ? html`<strong>${`${right + wrong} of ${size}`}</strong> mentions answered. ${advice}`
    : html`<strong>${share(precision)}</strong> of its mentions are right, by this sample; ${range()}.`;
}

async function doubts({ name }) {
  const found = await get(path`concepts/${name}/doubts`, { limit: 15 });
  if (!found.length) return empty("Nothing is in doubt");
  const more = html`<div class="pager">${button("Show the unanswered", refresh)}</div>`;
  return [phrases(name, found), more];
}

async function accepted(found, { query, offset }) {
  const { name } = found;
  const { total, items } = await get(path`concepts/${name}/phrases`, {
    query,
    offset,
    limit: PAGE,
  });
  const box = html`<input name="phrase" required aria-label="The phrase, as it is written" />`;
  const add = () =>
    dialog("Add a missed phrase", box, "Add and learn again", ({ phrase }) =>
      saveAnswer(name, phrase, true).then(() => learn(found)),
    );
  return [
    html`<div class="tools">${filterBox("Filter the phrases")}${edit("Add a missed phrase", add)}</div>`,
    total ? phrases(name, items) : empty("No phrases match"),
    pager(total, offset, PAGE),
  ];
}

/** Save an answer, and offer the way back to the `earlier` one. */
async function answer(name, phrase, accept, earlier, words) {
  const give = (value) => saveAnswer(name, phrase, value).then(refreshAll);
  await give(accept);
  tell(`${words} “${phrase}”.`, { action: button("Undo", () => give(earlier)) });
}

async function effect({ name, answers }, { offset }) {
  const { total, items } = await get(path`concepts/${name}/effects`, { offset, limit: PAGE }, {});
  const row = ({ phrase, mentions, entity: id, label, type, leaves }) => {
    const earlier = answers.some((own) => own.toLowerCase() === phrase.toLowerCase()) || null;
    const reject = () => answer(name, phrase, false, earlier, "Rejected");
    const owner = [leaves ? `no longer “${name}”: ` : "taken from ", entityLink({ id, label })];
    return html`<tr key="${phrase} ${id}">
      <td class="main">
        <${leaves ? "del" : "strong"}>${phrase}<//>
        ${id ? facts(owner, !leaves && typeName(type)) : facts("new")}
      </td>
      <td class="count wide">${counted(mentions, "mention")}</td>
      <td>${!leaves && edit("Reject", reject, { "aria-label": `Reject ${phrase}` })}</td>
    </tr>`;
  };
  return html`<div class="asking">
      <p>Linking would make these changes. Reject any phrase that is no “${name}”.</p>
      ${edit("Apply to the entities", () => linkAll(name), { class: "primary" })}
    </div>
    ${total ? table(items.map(row)) : empty("Nothing would change")}
    ${pager(total, offset, PAGE)}`;
}

async function seeds(found) {
  const { name, answers } = found;
  const given = (line) => {
    const phrase = line.replace(/^!/, "");
    const back = () => answer(name, phrase, null, phrase === line, "Took back your answer on");
    return html`<tr key=${phrase}>
      <td class="main">${phrase}</td><td>${phrase === line ? "accepted" : "rejected"}</td>
      <td class="count">${edit("Take back", back)}</td>
    </tr>`;
  };
  const onSubmit = (event) => {
    event.preventDefault();
    act(() => learn(found));
  };
  const lines = seedLines(found.seeds);
  return html`<div class="columns">
    <form class="seeds" onSubmit=${onSubmit}>
      ${seedFields(...draftsOf(name).map((own, place) => own.box(lines[place])))}
      ${actions(html`<button class="primary editing">Save and learn again</button>`)}
    </form>
    <section>${section(`Your answers: ${number(answers.length)}`)}${table(answers.map(given))}</section>
  </div>`;
}

async function learning(found) {
  const strongest = found.clues.slice(0, 12).sort((a, b) => b.weight - a.weight);
  return html`<div class="columns">
    <section class="panel">${section("Mentions accepted in each round")}${curve(found.cycles)}</section>
    <section class="panel">
      ${section("A phrase is likelier to belong if it…")}
      ${strongest.length ? clues(strongest) : hint("Nothing beyond the seeds.")}
    </section>
  </div>`;
}
