// One document, beside the entities on the page that is open.

import { fill, h } from "../dom.js";
import { number, typeName } from "../format.js";
import { heading } from "../parts/controls.js";
import { provenance } from "../parts/quotes.js";
import { reader } from "../parts/reader.js";
import { entityLink } from "../parts/table.js";
import { address, remember } from "../router.js";

export async function read(where) {
  const [top, cast] = [h("div"), h("aside.cast")];
  const shown = (sheet, at) => {
    const { document: about, entities } = sheet;
    if (cast.isConnected) remember({ at, end: "", page: "" });
    const followed = entities[where.entity];
    const back = followed && ["Following ", entityLink({ ...followed, id: where.entity })];
    fill(top, heading(about.title ?? about.id, provenance(about, back)));
    fill(cast, h("h2.section", "On this page"), present(sheet));
  };
  const pane = h("article.panel.reader", await reader(where, shown));
  return [top, h("div.library.alone", pane, cast)];
}

function present({ document: { id }, marks, entities }) {
  const named = Map.groupBy(
    marks.filter((mark) => mark.is_name),
    (mark) => mark.entity,
  );
  const row = ([entity, own]) => {
    const { label, type } = entities[entity];
    const href = address("read", { id, entity, at: own[0].start });
    const follow = {
      href,
      title: "Follow it through the document",
      "aria-label": `Follow ${label}`,
    };
    return h(
      "li",
      { "data-type": type },
      h("span", entityLink({ id: entity, label }), h("small", typeName(type))),
      h("a.button", follow, `${number(own.length)}×`),
    );
  };
  if (!named.size) return h("p.hint", "No known entity.");
  return h("ul", [...named].sort((a, b) => b[1].length - a[1].length).map(row));
}
