// A concept's evidence, from the notation of seeds and of the paper into plain words.

import { weights } from "./bars.js";

const CLASSES = {
  NAME: "a name",
  NUMBER: "a number",
  NOUN: "a noun",
  ADJECTIVE: "an adjective",
  VERB: "a verb",
  "¶": "a sentence’s edge",
};
const SHAPES = [
  [/^Title$/, "a title"],
  [/^Word$/, "an ordinary word with a capital"],
  [/^[9.,]+$/, "a number"],
  [/9/, "a code with digits"],
  [/^X\.?$/, "a capital letter"],
  [/^[X.]+$/, "a word in capitals"],
  [/^Xx+$/, "a capitalised word"],
  [/^x+$/, "a word in lower case"],
  [/^[Xx]+-/, "a hyphenated word"],
  [/[Xx]/, "a word of mixed case"],
];

const shape = (code) => SHAPES.find(([pattern]) => pattern.test(code))?.[1] ?? `“${code}”`;

function words(text) {
  const parts = text
    .trim()
    .split(/ *(\b(?:NAME|NUMBER|NOUN|ADJECTIVE|VERB)\b|¶) */)
    .filter(Boolean);
  const spoken = (part) => (Object.hasOwn(CLASSES, part) ? CLASSES[part] : `“${part}”`);
  return parts.map(spoken).join(" + ") || CLASSES["¶"];
}

const FORMS = [
  [/^(.+) \(in the phrase(?:, \d+)?\)$/, (a) => `contains ${words(a)}`],
  [/^(.+) \((before|after), 1\)$/, (a, side) => `has ${words(a)} right ${side} it`],
  [/^(.+) \((before|after), (\d+)\)$/, (a, side, n) => `has ${words(a)} ${n} words ${side} it`],
  [/^(.+) \((before|after)\)$/, (a, side) => `has ${words(a)} shortly ${side} it`],
  [/^is short for \[(.+)\]$/, (a) => `is short for “${a}”`],
  [/^is (.+) of \[\* (.+)\]$/, (part, a) => `is ${part} of a name that ends in “${a}”`],
  [/^\[\*\] … (.+)$/, (a) => `is described as ${words(a)}`],
  [/^ *\[\*\] *$/, () => "stands alone"],
  [/^ *\[\*\] (.*)$/, (a) => `comes before ${words(a)}`],
  [/^(.*) \[\*\] *$/, (a) => `comes after ${words(a)}`],
  [/^(.*) \[\*\] (.*)$/, (a, b) => `stands between ${words(a)} and ${words(b)}`],
  [/^\[\* (.+)\]$/, (a) => `ends in “${a}”`],
  [/^\[(.+) \*\]$/, (a) => `begins with “${a}”`],
  [/^\[(.+)\]$/, (a) => `is the phrase “${a}”`],
  [/^(starts|ends) like (.+)$/, (verb, a) => `${verb} with ${shape(a)}`],
  [/^looks like (.+)$/, (a) => `is written as ${a.trim().split(/ +/).map(shape).join(", then ")}`],
  [/^(has the word|is followed by|is listed with) (.+)$/, (verb, a) => `${verb} “${a}”`],
  [/^(never|always) follows the$/, (how) => `${how} comes after “the”`],
];

export function plainly(text) {
  const [pattern, say] = FORMS.find(([pattern]) => pattern.test(text)) ?? [];
  return pattern ? say(...text.match(pattern).slice(1)) : text;
}

export const clues = (found) =>
  weights(
    found.map(({ text, weight }) => ({ label: plainly(text), weight })),
    "against",
    "in favour",
  );
