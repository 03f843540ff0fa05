import { complain } from "./parts/actions.js";
import { watchDrops } from "./parts/dropping.js";
import { watchJobs } from "./parts/jobs.js";
import { readWaiting, watchProject } from "./parts/project.js";
import { startSearch } from "./parts/search.js";
import { startSession } from "./parts/session.js";
import { failure } from "./parts/states.js";
import { start } from "./router.js";
import { compare } from "./views/compare.js";
import { concept } from "./views/concept.js";
import { concepts } from "./views/concepts.js";
import { documents } from "./views/documents.js";
import { duplicates } from "./views/duplicates.js";
import { entities } from "./views/entities.js";
import { entity } from "./views/entity.js";
import { judgements } from "./views/judgements.js";
import { name } from "./views/name.js";
import { notes } from "./views/notes.js";
import { queries } from "./views/queries.js";
import { read } from "./views/read.js";
import { review } from "./views/review.js";
import { screening, takeLists } from "./views/screening.js";
import { search } from "./views/search.js";
import { chains } from "./views/ties.js";

const views = {
  entities,
  name,
  entity,
  compare,
  duplicates,
  search,
  queries,
  notes,
  chains,
  screening,
  documents,
  read,
  review,
  judgements,
  concepts,
  concept,
};
startSession();
start({ views, failure, complain });
startSearch();
watchProject();
watchJobs({ index: readWaiting });
watchDrops({ screening: takeLists });

// A key presses the button that declares it. One that is held down presses it only once.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("button"))
    event.preventDefault();
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (modified || event.target.closest("input:not([type=checkbox]), select, textarea, dialog"))
    return;
  if (event.key === "/") {
    event.preventDefault();
    document.querySelector("#search").select();
  } else if (!event.repeat) {
    const key = CSS.escape(event.key.toLowerCase());
    document.querySelector(`main[aria-busy=false] [aria-keyshortcuts="${key}"]`)?.click();
  }
});
