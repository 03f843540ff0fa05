name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: Elasticsearch ${{ matrix.elasticsearch }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        elasticsearch: ["8.19.9", "9.1.3"]
    env:
      XLINK_TEST_IMAGE: docker.elastic.co/elasticsearch/elasticsearch:${{ matrix.elasticsearch }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run
