// One document: its text, beside its page as it looks or the entities on that page.

import { get, queryString } from "../api.js";
import { number, typeName } from "../format.js";
import { html } from "../html.js";
import { button, tell } from "../parts/actions.js";
import { entityLink, heading, link, section } from "../parts/controls.js";
import { cited, provenance } from "../parts/quotes.js";
import { reader } from "../parts/reader.js";
import { hint, later, notice } from "../parts/states.js";
import { change } from "../router.js";
import { notesOn } from "../parts/notes.js";

export async function read({ large, ...where }) {
  const shown = await reader(where, change);
  const { document: about, entities, page, ocr } = shown.sheet;
  // A file is compared with what was indexed, which is worth waiting for only if it has pages.
  const asked = get("original", { id: about.id }).catch(({ message }) => ({ message }));
  const isPictured = page && (await asked).pictured;
  const download = async () =>
    !(await asked).message &&
    html`<a class="button" download="" href="api/original/file${queryString({ id: about.id })}">
      Download the original
    </a>`;
  const missing = async () =>
    about.source && (await asked).message && notice((await asked).message);
  const followed = entities[where.entity];
  const back = followed && ["Following ", entityLink({ ...followed, id: where.entity })];
  return html`${heading(
    about.title ?? cited(about.id, about.source),
    provenance({ ...about, page, ocr }, back),
    isPictured &&
      button(large ? "Beside the text" : "Enlarge", () => change({ large: large ? "" : 1 })),
    button("Copy a citation", () => cite(about, page, asked)),
    later(download, { class: "quiet" }),
  )}
    ${later(missing, { class: "quiet" })}
    <div class="library ${isPictured ? "facing" : "alone"} ${large && isPictured ? "large" : ""}">
      <article class="panel reader">${shown.text}</article>
      ${isPictured && html`<div class="panel original" key=${page}>${picture(shown)}</div>`}
      <aside class="cast">${section("On this page")}${present(shown.sheet)}${await notesOn(about.id)}</aside>
    </div>`;
}

/** What comes before the # holds the secret, and so is not for passing on. */
async function cite({ id, title }, page, original) {
  const words = [title, (await original).name ?? id, page && `page ${page}`].filter(Boolean).join(", ");
  await navigator.clipboard.writeText(`${words} (xlink ${location.hash})`);
  tell("Copied. To come back here, put the part from # after the address that xlink serve prints.");
}

function picture({ sheet, quoted, hits }) {
  const {
    document: { id },
    page,
    followed,
  } = sheet;
  const [start, end = Infinity] = sheet.page_starts.slice(page - 1, page + 1);
  const isHere = ([from, to]) => from < end && start < to;
  const own = followed.filter((mark) => mark.is_name).map((mark) => [mark.start, mark.end]);
  const [shaded, names] = [[quoted], [...hits, ...own].slice(0, 200)].map((all) =>
    all.filter(isHere),
  );
  const spans = [...shaded, ...names].map((span) => span.join("-"));
  const marks = async () => {
    const { boxes, width, height } = await get("original/marks", { id, page, span: spans });
    const rects = boxes.flatMap((some, place) =>
      some.map(([x, y, right, bottom]) => {
        const kind = place < shaded.length ? "quoted" : "hit";
        return html`<rect class=${kind} x=${x} y=${y} width=${right - x} height=${bottom - y} />`;
      }),
    );
    const lost = "The words could not be placed on the picture. They may be in a note or a form.";
    return html`<svg key=${spans.join()} viewBox="0 0 ${width} ${height}" ref=${reveal}>${rects}</svg>
      ${spans.length && !rects.length && notice(lost)}`;
  };
  return html`<figure>
    <img src="api/original/picture${queryString({ id, page })}" alt="Page ${page} as it looks" />
    ${later(marks, { class: "marks quiet" })}
  </figure>`;
}

function reveal(marks) {
  const [first, pane] = [marks?.querySelector("rect"), marks?.closest(".original")];
  if (!first || !pane) return;
  const top = (element) => element.getBoundingClientRect().top;
  pane.scrollTop += top(first) - top(pane) - pane.clientHeight / 3;
}

function present({ document: { id }, marks, entities }) {
  const named = Map.groupBy(
    marks.filter((mark) => mark.is_name),
    (mark) => mark.entity,
  );
  const row = ([entity, own]) => {
    const { label, type } = entities[entity];
    const title = "Follow it through the document";
    const follow = { class: "button", title, "aria-label": `Follow ${label}` };
    return html`<li data-type=${type} key=${entity}>
      <span>${entityLink({ id: entity, label })}<small>${typeName(type)}</small></span>
      ${link(`${number(own.length)}×`, "read", { id, entity, at: own[0].start }, follow)}
    </li>`;
  };
  if (!named.size) return hint("No known entity.");
  return html`<ul>${[...named].sort((a, b) => b[1].length - a[1].length).map(row)}</ul>`;
}
