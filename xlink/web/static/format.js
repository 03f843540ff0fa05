const TYPES = { PERSON: "Person", ORG: "Organisation", PLACE: "Place", OTHER: "Other" };
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export const number = (value) => value.toLocaleString("en");
export const typeName = (type) => TYPES[type] ?? type.toLowerCase();
export const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;

export const counted = (count, singular, plural = `${singular}s`) =>
  `${number(count)} ${count === 1 ? singular : plural}`;

/** An estimate is never shown as a certainty. */
export function percent(share) {
  if (share > 0.99) return ">99%";
  return share < 0.01 ? "<1%" : `${Math.round(share * 100)}%`;
}

export const score = (value, method) => (method === "paper" ? value.toFixed(2) : percent(value));

/** 1996, 1996-01 or 1996-01-14, in words. */
export function date(iso) {
  if (!iso) return "";
  const [year, month, day] = iso.split("-").map(Number);
  return [day, MONTHS[month - 1], year].filter(Boolean).join(" ");
}

/** An entity's first and last dates; across years, the months are enough. */
export function dates({ first_date, last_date }) {
  const length = first_date?.slice(0, 4) === last_date?.slice(0, 4) ? 10 : 7;
  const [first, last] = [first_date, last_date].map((iso) => date(iso?.slice(0, length)));
  if (first === last) return first;
  const year = ` ${last.slice(-4)}`;
  return `${first.endsWith(year) ? first.slice(0, -year.length) : first} – ${last}`;
}

export const documentOf = (reference) => reference.replace(/@\d+$/, "");

/** The library gives an entity's id after its label, and a type as its code. */
export const inPageWords = (text) =>
  text
    .replace(/ \(e[0-9a-f]{12}\)/g, "")
    .replace(/(?<=\btype |\bis an? |\bas )(PERSON|ORG|PLACE|OTHER)\b/g, typeName);

export function size(bytes) {
  const [unit, divisor] = bytes >= 1e9 ? ["GB", 1e9] : bytes >= 1e6 ? ["MB", 1e6] : ["kB", 1e3];
  return `${number(Math.ceil(bytes / divisor))} ${unit}`;
}

const STEPS = {
  Tagging: "Finding the words and names",
  "Reading names": "Following each name through its document",
  "Listing names": "Sorting the names",
  "Linking names": "Telling who is who",
  Linking: "Comparing the bearers of a name",
  Embedding: "Reading passages for their sense",
  "Indexing files": "Reading files",
  Reading: "Reading the documents that hold the name",
};

/** The steps of some work, the outermost first, in words. */
export const progress = (steps) =>
  steps
    .map(({ doing, done, total }) => {
      const extent = total > 1 ? `: ${number(done)} of ${number(total)}` : "";
      return (STEPS[doing] ?? doing) + (total == null && done ? `: ${number(done)}` : extent);
    })
    .join(" · ");
