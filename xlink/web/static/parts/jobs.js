// The strip under the masthead, which follows long work and can stop and resume it.

import { jobs, post, slow } from "../api.js";
import { counted, progress } from "../format.js";
import { html, render } from "../html.js";
import { refreshAll } from "../router.js";
import { closeButton, complain, outdate, remedyButton, tell } from "./actions.js";
import { linkButton } from "./controls.js";

const POLL = 500;
const IDLE = 4000; // milliseconds without a key or a click, after which a view may be redrawn
const shown = new Map(); // by id: the job as last seen
const own = new Map(); // by id, for the jobs of this tab: what `startJob` was told
let silence; // why the server cannot be asked
let timer;
let touched = 0;
let latest = 0;

export const isActive = (job) => job?.state === "waiting" || job?.state === "running";
const TITLES = {
  index: () => "Reading the documents",
  link: () => "Linking",
  learn: (subject) => `Learning “${subject}”`,
  screen: (subject) => `Screening ${subject}`,
};

/** `then` may have `done` and `failed`, for its end, and `again`, which tries anew after a failure. */
export async function startJob(route, body = {}, then = {}) {
  const job = await post(route, body);
  touched = 0;
  for (const old of shown.values()) {
    if (old.state === "done" || (old.kind === job.kind && !isActive(old))) shown.delete(old.id);
  }
  shown.set(job.id, { ...job, state: "waiting" });
  own.set(job.id, { ...then, isStopping: false });
  draw();
  poll();
}

export async function watchJobs(retries) {
  for (const type of ["keydown", "pointerdown"]) {
    document.querySelector("main").addEventListener(type, () => (touched = Date.now()));
  }
  addEventListener("slow", showWaiting);
  addEventListener("focus", poll);
  const last = (await poll())?.at(-1);
  const isUnfinished = last?.state === "stopped" || last?.state === "failed";
  if (!isUnfinished || sessionStorage.getItem("closed") === JSON.stringify(last)) return;
  own.set(last.id, { again: retries[last.kind] });
  draw(shown.set(last.id, last));
}

async function poll() {
  const turn = ++latest;
  clearTimeout(timer);
  const found = await jobs().catch((error) => error);
  if (turn !== latest) return;
  silence = found.message;
  if (!silence) {
    for (const id of shown.keys()) if (!found.some((job) => job.id === id)) shown.delete(id);
    for (const job of found) {
      const wasActive = isActive(shown.get(job.id));
      if (wasActive || isActive(job)) shown.set(job.id, job);
      if (wasActive && !isActive(job)) ended(job).catch(complain);
    }
  }
  draw();
  if (silence || [...shown.values()].some(isActive)) timer = setTimeout(poll, POLL);
  return silence ? [] : found;
}

function draw() {
  const rows = [...shown.values()].map((job) => (isActive(job) ? running(job) : outcome(job)));
  const silent = html`<div class="strip failed">${alerts([silence])}</div>`;
  render(silence ? silent : rows, document.querySelector("#jobs"));
}

export const alerts = (lines) =>
  html`<span role="alert">${lines.map((line) => line && html`<p>${line}</p>`)}</span>`;

/** `share` is false while it is not known. Without `stop`, the work is stopping already. */
export const progressStrip = (title, doing, share, stop) => html`<div class="strip active">
  <strong>${title}</strong><span>${doing}</span>
  <progress key=${share === false} aria-label=${title} ...${share !== false && { value: share }} />
  <button onClick=${stop}>${stop ? "Stop" : "Stopping…"}</button>
</div>`;

function running({ id, kind, subject, state, steps }) {
  const doing = state === "waiting" ? "Waiting its turn" : progress(steps) || "Working";
  const { done, total } = steps[0] ?? {};
  const stop = () => {
    draw(own.set(id, { ...own.get(id), isStopping: true }));
    post(`jobs/${id}/stop`, {}).catch(complain);
  };
  const share = total > 1 && done / total;
  return progressStrip(TITLES[kind](subject), doing, share, !own.get(id)?.isStopping && stop);
}

function outcome(job) {
  const { id, kind, subject, state, failure, warnings } = job;
  const close = () => {
    sessionStorage.setItem("closed", JSON.stringify(job)); // so that a reload does not bring it back
    draw(shown.delete(id));
  };
  const again =
    (failure && own.get(id)?.again) || (() => startJob(`jobs/${id}/resume`, {}, own.get(id)));
  const resume = () => again().catch(complain);
  const words = { stopped: "Stopped. What was finished is kept.", failed: failure?.plain }[state];
  return html`<div class="strip ${state}">
    <strong>${TITLES[kind](subject)}</strong>${alerts([words, ...warnings])}
    ${failure && remedyButton(failure, resume)}
    ${words && html`<button onClick=${resume}>${failure ? "Try again" : "Resume"}</button>`}
    ${closeButton("Close the notice", close)}
  </div>`;
}

async function ended(job) {
  own.get(job.id)?.[job.state]?.();
  if (job.state === "done" && !job.warnings.length) shown.delete(job.id);
  // A list must not change under the hands of somebody who is answering it.
  if (Date.now() - touched < IDLE || document.querySelector("dialog")) {
    outdate("The work has ended, and this view may be out of date.");
    dispatchEvent(new Event("project-changed"));
  } else {
    await refreshAll();
  }
  if (job.state !== "done") return;
  const [words, action] = summary(job);
  const warned = job.warnings.length ? `, with ${counted(job.warnings.length, "warning")}` : "";
  tell(`${words}${warned}.`, { action });
}

function summary({ kind, subject, result }) {
  if (kind === "learn") return [`Learned “${result.name}”: ${counted(result.phrases, "phrase")}`];
  if (kind === "screen") return [`Screened ${subject}: ${counted(result.hits, "hit")}`];
  const changes = ["added", "changed", "unchanged", "removed"]
    .filter((outcome) => result[outcome])
    .map((outcome) => `${counted(result[outcome], "document")} ${outcome}`);
  const words = [
    result.deleted && `${counted(result.deleted, "upload")} removed`,
    ...changes,
    result.skipped && `${counted(result.skipped, "file")} not read in full`,
    result.entities != null && `${counted(result.entities, "entity", "entities")} in all`,
  ].filter(Boolean);
  const onwards = result.skipped
    ? linkButton("See why", "documents", { tab: "unread" })
    : result.entities && linkButton("See them", "entities");
  return [words.join("; ") || "Nothing was new", onwards];
}

/** What an ordinary request is doing, once it has taken a while. */
function showWaiting() {
  const [request] = [...slow.values()].sort((a, b) => b.steps?.length - a.steps?.length);
  const why = "xlink may be fetching its language model, or waiting for other work to end";
  const vague = request?.seconds > 5 ? `Still working: ${why}` : "Working";
  const words = request?.steps ? `${progress(request.steps) || vague}…` : "xlink does not answer.";
  for (const place of document.querySelectorAll(".waiting")) place.textContent = request && words;
}
