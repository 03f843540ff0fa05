// Talking to the server. A failure becomes an Error with a message for the user.

export const get = (route, query) => send(route, query).then((answer) => answer.json());
export const post = (route, body, query) =>
  send(route, query, body).then((answer) => answer.json());

/** path`entities/${id}` escapes each value. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

export function queryString(values = {}) {
  const given = Object.entries(values).filter(([, value]) => value || value === 0);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

export async function download(route, body, fileName) {
  const href = URL.createObjectURL(await (await send(route, {}, body)).blob());
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function send(route, query, body) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const answer = await fetch(`api/${route}${queryString(query)}`, options).catch(() => {
    throw new Error("The server does not answer. Start it again with: xlink serve");
  });
  if (answer.ok) return answer;
  const failure = await answer.json().catch(() => ({}));
  const message = failure.error ?? "xlink failed. The terminal that runs it shows the details.";
  throw Object.assign(new Error(message), { status: answer.status });
}
