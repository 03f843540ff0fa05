"""The local page, its JSON API and the HTML report. They present `Corpus` and decide nothing."""
