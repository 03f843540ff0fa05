// Talking to the server. A failure becomes an Error with a message for the user.

import { inPageWords } from "./format.js";

const PATIENCE = 700; // milliseconds before, and between, asking how far a request is
const SILENCE = 20_000; // milliseconds, after which the server counts as not answering

const answers = new Map();
let logIn;

/** `ask` has the user log in. The request that was refused is then sent again. */
export const whenRefused = (ask) => (logIn = ask);

// Browsers offer randomUUID only on loopback and over HTTPS.
export const randomName = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A question, perhaps with a `body`. Its answer is kept until `forget`, so views can ask freely. */
export function get(route, query, body) {
  const key = `${route}${queryString(query)} ${JSON.stringify(body) ?? ""}`;
  if (!answers.has(key)) {
    const answer = send(route, query, body && json(body)).then((sent) => sent.json());
    answers.set(key, answer);
    answer.catch(() => answers.get(key) === answer && answers.delete(key));
  }
  return answers.get(key);
}

/** Drop the kept answers whose routes match. */
export function forget(pattern = /^/) {
  for (const key of answers.keys()) if (pattern.test(key)) answers.delete(key);
}

export const post = (route, body, query) =>
  send(route, query, json(body)).then((answer) => answer.json());

/** Asked afresh each time. */
export const jobs = () =>
  send("jobs", {}, { signal: AbortSignal.timeout(SILENCE) }).then((answer) => answer.json());

export function upload(route, query, file, signal) {
  const headers = { "Content-Type": "application/octet-stream" };
  return send(route, query, { method: "POST", headers, body: file, signal }).then((a) => a.json());
}

/** path`entities/${id}` escapes each value. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

export function queryString(values = {}) {
  const given = Object.entries(values)
    .flatMap(([name, value]) => [value].flat().map((one) => [name, one]))
    .filter(([, value]) => value || value === 0);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

export async function download(route, body, fileName) {
  const content = await (await send(route, {}, json(body))).blob();
  // Without a type, no browser adds an ending of its own to the name.
  const href = URL.createObjectURL(content.slice(0, content.size, "application/octet-stream"));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The requests that are taking long, each with its steps. The event "slow" tells of a change. */
export const slow = new Map();

const json = (body) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

async function send(route, query, options = {}) {
  const name = randomName();
  const headers = { ...options.headers, "Xlink-Request": name };
  const unfollow = options.signal ? null : follow(name);
  const answer = await fetch(`api/${route}${queryString(query)}`, { ...options, headers })
    .catch(() => null)
    .finally(unfollow);
  // A proxy says 502 for a server that is gone.
  if (!answer || answer.status === 502)
    throw new Error("xlink does not answer. Start it again (xlink serve), and open the address that it prints.");
  if (answer.ok) return answer;
  if (answer.status === 401 && route !== "login") {
    await logIn();
    return send(route, query, { ...options, signal: undefined });
  }
  const { plain, error, ...remedy } = await answer.json().catch(() => ({}));
  const message = plain || error || "xlink failed. The window in which it was started shows why.";
  throw Object.assign(new Error(inPageWords(message)), remedy, { status: answer.status });
}

function follow(name) {
  const began = Date.now();
  const ask = async () => {
    const { steps } = await fetch(`api/progress/${name}`, { signal: AbortSignal.timeout(SILENCE) })
      .then((answer) => answer.json())
      .catch(() => ({}));
    if (!timer) return;
    slow.set(name, { steps, seconds: (Date.now() - began) / 1000 });
    dispatchEvent(new Event("slow"));
    timer = setTimeout(ask, PATIENCE);
  };
  let timer = setTimeout(ask, PATIENCE);
  return () => {
    timer = clearTimeout(timer);
    if (slow.delete(name)) dispatchEvent(new Event("slow"));
  };
}
