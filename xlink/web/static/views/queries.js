// Many queries at once, as a table.

import { download, get } from "../api.js";
import { number } from "../format.js";
import { html } from "../html.js";
import { button } from "../parts/actions.js";
import { actions, draft, facts, heading, link, table } from "../parts/controls.js";
import { field } from "../parts/dialog.js";
import { unreadNotice } from "../parts/project.js";
import { failure } from "../parts/states.js";
import { change } from "../router.js";

export async function queries({ run }) {
  const typed = draft("queries");
  const asked = () => ({ queries: typed.text("").split(/\r?\n/) });
  const row = ({ query, documents, total, repeats }) => html`<tr key=${query}>
    <td class="main">${link(query, "search", { query })}</td>
    <td class="count">${number(documents)}</td><td class="count">${number(total + repeats)}</td>
  </tr>`;
  const head = html`<tr><th>Query</th><th class="count">Documents</th><th class="count">Passages</th></tr>`;
  const counts = async () => [table((await get("search/each", {}, asked())).map(row), head), await unreadNotice()];
  return [
    heading("Many queries", facts("Paste them, one on each line.")),
    field("Queries", html`<textarea rows="8" ...${typed.box("")} />`),
    actions(
      button("Count the hits", () => change({ run: 1 })),
      button("Save every hit as CSV", () => download("search/each/csv", asked(), "hits.csv")),
    ),
    run && (await counts().catch(failure)),
  ];
}
