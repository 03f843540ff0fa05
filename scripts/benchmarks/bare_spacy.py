"""The baselines that a person would write with spaCy.

python -m scripts.benchmarks.bare_spacy ner PATH...       only the entity recogniser
python -m scripts.benchmarks.bare_spacy script PATH...    the whole pipeline, then scikit-learn
"""

import os
import sys

from scripts.benchmarks.bare import texts

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in xlink's workers


def analysed(paths: list[str], **options):
    import spacy

    from xlink.annotating.models.spacy_models import location

    nlp = spacy.load(location("en_core_web_sm"), **options)
    return nlp.pipe((text for _, text in texts(paths)), n_process=os.cpu_count(), batch_size=32)


def ner(paths: list[str]) -> None:
    print(sum(len(doc.ents) for doc in analysed(paths, enable=["ner"])))


def script(paths: list[str]) -> None:
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.feature_extraction.text import TfidfVectorizer

    summaries = [
        " ".join(name.sent.text for name in doc.ents if "Smith" in name.text)
        for doc in analysed(paths)
        if "John Smith" in doc.text
    ]
    vectors = TfidfVectorizer().fit_transform(summaries).toarray()
    print(AgglomerativeClustering(None, distance_threshold=1.3).fit_predict(vectors))


if __name__ == "__main__":
    {"ner": ner, "script": script}[sys.argv[1]](sys.argv[2:])
