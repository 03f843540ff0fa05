// One entity: its heading and corrections, above one of its tabs.

import { get, path } from "../api.js";
import { counted, dates, typeName } from "../format.js";
import { edit, reportButtons } from "../parts/actions.js";
import { timeline } from "../parts/bars.js";
import { actions, facts, heading, link, linkButton, tabs } from "../parts/controls.js";
import { dismiss, mergeWith, rename, retype } from "../parts/corrections.js";
import { empty, failure, notice } from "../parts/states.js";
import { doubtful } from "../parts/table.js";
import { address } from "../router.js";
import { dossier, moments } from "./dossier.js";
import { links } from "./links.js";
import { memberships } from "./memberships.js";
import { noteButton } from "../parts/notes.js";
import { ties } from "./ties.js";

const TABS = { documents: memberships, profile: dossier, ties, timeline: moments, links };

export async function entity({ id, tab, ...parameters }) {
  const card = await get(path`entities/${id}`).catch((error) => {
    if (!/ is gone: /.test(error.message)) throw error;
  });
  if (!card) return gone();
  const { entity, stale_documents: stale } = card;
  const shown = Object.hasOwn(TABS, tab ?? "") ? tab : "documents";
  const choices = [
    ["documents", "Documents", entity.document_count - stale],
    ["profile", "Dossier"],
    ["ties", "Ties"],
    ["timeline", "Timeline"],
    ["links", "Why one entity?"],
  ];
  const details = facts(
    typeName(entity.type),
    counted(entity.mention_count, "mention"),
    dates(entity),
    doubtful(entity),
    link("Others of this name", "name", { name: entity.name }),
    link("Search its passages", "search", { entity: entity.id }),
  );
  return [
    heading(
      entity.label,
      details,
      noteButton(entity.id, entity.label),
      edit("Rename", () => rename(entity)),
      edit("Merge with…", () => mergeWith(entity)),
      edit("Change type", () => retype([entity])),
      edit("Not a name", () => dismiss([entity])),
      reportButtons({ entity: entity.id }, entity.label, card.has_pages),
    ),
    stale && notice(`Left out: ${counted(stale, "document")} changed or removed since linking.`),
    timeline(card.timeline),
    tabs("This entity", choices, shown, (tab) => address("entity", { id: entity.id, tab })),
    await TABS[shown](entity, parameters).catch(failure),
  ];
}

const gone = () =>
  empty(
    "This entity has no mentions left",
    "They were all rejected, dismissed or removed. A judgement can be taken back.",
    actions(linkButton("All entities", ""), linkButton("See the log", "judgements")),
  );
