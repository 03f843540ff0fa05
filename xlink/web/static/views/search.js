// Searching the text: ranked passages, perhaps only those that mention certain entities.

import { get, path } from "../api.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import { button } from "../parts/actions.js";
import { facts, filterBox, heading, listing } from "../parts/controls.js";
import { pickEntity } from "../parts/corrections.js";
import { passage } from "../parts/passages.js";
import { unreadNotice } from "../parts/project.js";
import { empty } from "../parts/states.js";
import { entityLink } from "../parts/table.js";
import { changed } from "../router.js";

const PAGE = 20;

export async function search({
  query = "",
  entity = "",
  since = "",
  until = "",
  source = "",
  offset,
}) {
  const ids = entity.split(" ").filter(Boolean);
  const list = listing({ query, since, until, source, offset }, PAGE, async (asked, pages) => {
    if (!asked.query.trim() && !ids.length) {
      return empty("Search the text", h("p", 'Type words, "a phrase" or the start of a word*.'));
    }
    const { documents, total, complete, items } = await get("search", { ...asked, entity: ids });
    if (!total) return empty("No passage matches", await unreadNotice());
    return [
      h(
        "p.hint.more",
        `${complete ? "" : "At least "}${counted(total, "passage")} in ${counted(documents, "document")}`,
        documents > total && "; repeated ones are shown once",
      ),
      h("div.hits", ...items.map((item) => passage(item, ids[0]))),
      pages(complete ? total : Math.max(total, asked.offset + PAGE + 1)),
    ];
  });
  const having = (all) => changed({ entity: all.join(" "), offset: "" });
  const chip = async (id) => {
    const { entity } = await get(path`entities/${id}`);
    const without = { href: having(ids.filter((own) => own !== id)), "aria-label": "Leave out" };
    return ["mentions ", entityLink(entity), " ", h("a", without, "×")];
  };
  const narrow = () => {
    const ask = "Only the passages that mention it, by any name or pronoun.";
    const add = (other) => location.assign(having([...ids, other.id]));
    pickEntity("Narrow to an entity", ask, "Narrow", {}, add, "");
  };
  const [chips] = await Promise.all([Promise.all(ids.map(chip)), list.drawn()]);
  return [
    heading("Search", facts(...chips), button("Narrow to an entity…", narrow)),
    h(
      "div.tools.wrapping",
      filterBox("Words in the text", query, (query) => list.change({ query })),
      period({ since, until }, list.change),
      filterBox("In files named", source, (source) => list.change({ source })),
    ),
    list.element,
  ];
}

/** Two boxes for dates, each a year, a month or a day. */
export const period = (values, change) =>
  Object.entries({ since: "From", until: "To" }).map(([name, label]) =>
    h("input.day", {
      value: values[name],
      placeholder: `${label} 2020-06`,
      "aria-label": `${label} date`,
      onchange: ({ target }) => change({ [name]: target.value.trim() }),
    }),
  );
