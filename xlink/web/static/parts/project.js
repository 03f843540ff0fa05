// How the project stands, and the notice when what is shown is behind it.

import { forget, get } from "../api.js";
import { counted } from "../format.js";
import { html, render } from "../html.js";
import { edit, outdate, strip } from "./actions.js";
import { link } from "./controls.js";
import { dialog } from "./dialog.js";
import { startJob } from "./jobs.js";
import { spendOptions } from "./options.js";
import { hint, notice } from "./states.js";

const OWN_TYPES = ["person", "org", "place"];
let latest = 0;

async function showArrears() {
  const turn = ++latest;
  const found = await Promise.all([get("status"), get("uploads", { limit: 0 })]).catch(() => {});
  if (found && turn === latest) render(arrears(...found), document.querySelector("#behind"));
}

function arrears(status, { waiting }) {
  const { documents, unlinked_documents: unlinked, lost_judgements: lost } = status;
  const offer = (words, label, action = linkAll) => strip(words, edit(label, action));
  if (waiting) return offer("Some added files have not been read yet.", "Read them", readWaiting);
  if (unlinked) {
    const what = `${counted(unlinked, "document")} added, changed or removed since linking`;
    return offer(`The results are behind the documents: ${what}.`, "Link now");
  }
  if (documents && unlinked === null) {
    return offer("Only the names searched for so far are listed.", "Find every name");
  }
  if (documents && status.unapplied_concepts.length) {
    const which = status.unapplied_concepts.map((name) => `“${name}”`).join(", ");
    return offer(`The entities are behind the changes to ${which}.`, "Link now");
  }
  const words = `${counted(lost, "judgement")} can no longer be placed in the documents.`;
  return lost ? strip(words, link("See which", "judgements")) : null;
}

/** Beside any "not found", which must not pass for an all-clear. */
export async function unreadNotice() {
  const { unread_files: unread } = await get("status");
  const which = link("See which, and why", "documents", { tab: "unread" });
  const what = counted(unread, "file was", "files were");
  return unread && notice(`${what} not read in full, and may hold more. `, which);
}

/** Why an answer about entities may be short; nothing, if every document is linked. */
export async function unlinkedNotice() {
  const { unlinked_documents: unlinked, documents } = await get("status");
  const which = unlinked ? counted(unlinked, "document is", "documents are") : "The documents are";
  const words = `${which} not linked yet, so names and ties may be missing. `;
  return documents && unlinked !== 0 && notice(words, edit("Link them", linkAll));
}

/** Linking applies every concept, so one that has never been applied is asked about first. */
async function unapplied() {
  const concepts = await get("concepts");
  if (!concepts.length) return [];
  const [types, status] = await Promise.all([get("types"), get("status")]);
  const isNew = (name) =>
    OWN_TYPES.includes(name)
      ? status.unapplied_concepts.includes(name)
      : !types[name.toUpperCase()];
  return concepts.filter(({ name, mention_count }) => mention_count && isNew(name));
}

/** `previewed` names a concept whose effects the user has before them. */
export async function linkAll(previewed) {
  forget(/^(concepts|types) /);
  const concepts = (await unapplied()).filter(({ name }) => name !== previewed);
  if (!concepts.length) return startJob("jobs/link");
  const about = ({ name, mention_count, warnings }) => html`<p>
      ${`Up to ${counted(mention_count, "mention")} will get the type “${name}”. `}
      ${link("See what would change", "concept", { name, tab: "effect" })}
    </p>
    ${warnings.map((warning) => notice(warning))}`;
  const content = [
    concepts.map(about),
    hint("Deleting a concept and linking again takes it back."),
  ];
  dialog("Linking applies new concepts", content, "Link", () => startJob("jobs/link"));
}

export async function startIndexing(body, then) {
  forget(/^(concepts|types) /);
  await startJob("jobs/index", { ...body, link: !(await unapplied()).length }, then);
}

/** Index the waiting uploads with the options of the form, to which a failure returns them. */
export async function readWaiting() {
  const [options, failed] = spendOptions();
  await startIndexing({ options }, { failed, again: readWaiting }).catch((error) => {
    failed();
    throw error;
  });
}

/** Another tab or a command may have changed things while this window was in the background. */
export function watchProject() {
  const recheck = () => showArrears(forget(/^(status|uploads)/));
  const state = () => {
    forget(/^(concepts |judgements)/);
    recheck();
    const asked = [get("status"), get("concepts"), get("judgements", { limit: 0 })];
    return Promise.all(asked).then(JSON.stringify, () => null);
  };
  let before;
  addEventListener("blur", () => (before = state()));
  addEventListener("focus", async () => {
    const [then, now] = [await before, before && (await state())];
    if (then && now && before && then !== now) outdate("The project has changed meanwhile.");
  });
  addEventListener("refreshed", () => document.hasFocus() && (before = null));
  addEventListener("project-changed", recheck);
  addEventListener("drawn", showArrears);
}
