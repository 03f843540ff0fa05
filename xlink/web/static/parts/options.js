// How files are read. The store keeps each file's options; the form holds those of the next drop.

import { html } from "../html.js";
import { redraw } from "../router.js";
import { menu } from "./controls.js";
import { field } from "./dialog.js";

const ORDERS = { "": "Ask if unclear", dmy: "Day first", mdy: "Month first" };
const KEY = `${location.pathname} options`;
let forms = 0; // a new one takes the place of one whose options are spent

const nextOptions = () => JSON.parse(sessionStorage.getItem(KEY)) ?? {};
const keep = (options) => sessionStorage.setItem(KEY, JSON.stringify(options));

/** Take the form's options, so that later files do not inherit them. Returns the way back. */
export function spendOptions() {
  const options = nextOptions();
  keep({});
  forms += Object.keys(options).length;
  redraw();
  return [options, () => Object.keys(nextOptions()).length || keep(options)];
}

export function optionFields(options) {
  const text = (name, placeholder) =>
    html`<input name=${name} placeholder=${placeholder} defaultValue=${options[name] ?? ""} />`;
  const prefix = html`<input type="checkbox" name="prefix_ids" defaultChecked=${!!options.prefix_ids} />`;
  return [
    ["text", "id", "date"].map((c) => field(`Column of the ${c}`, text(`${c}_column`, "guessed"))),
    field("Order of dates", menu({ name: "date_order" }, ORDERS, options.date_order)),
    field("Language of scans", text("ocr_language", "eng, deu, fra…")),
    field("Put the file’s name before ids", prefix),
  ];
}

export function optionsForm() {
  const onInput = ({ currentTarget: form }) =>
    keep(Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim())));
  const options = nextOptions();
  return html`<details class="options" open=${Object.keys(options).length > 0 || undefined}>
    <summary>Reading options</summary>
    <form key=${forms} onInput=${onInput} onSubmit=${(event) => event.preventDefault()}>
      ${optionFields(options)}
    </form>
    <p>They apply to the next files that you add or read again, and stay with those files.</p>
  </details>`;
}
