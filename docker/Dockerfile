# From the repository's root: docker build -f docker/Dockerfile -t xlink .
FROM python:3.12-slim

COPY . /src
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr \
    && rm -rf /var/lib/apt/lists/* \
    && pip install --no-cache-dir "/src[all]" \
    && for model in en_core_web_sm en_core_web_lg xx_ent_wiki_sm de_core_news_md \
        es_core_news_md fr_core_news_md pt_core_news_md; do \
        python -m spacy download $model || exit 1; done \
    && python -m spacy download en_core_web_lg \
    && python -m spacy download xx_ent_wiki_sm \
    && useradd --create-home xlink \
    && install -d -o xlink /data

USER xlink
WORKDIR /data
ENTRYPOINT ["xlink"]
CMD ["--help"]
