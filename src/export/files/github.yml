name: gridjudge
on: [push, pull_request, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
{%- if java %}
      - uses: actions/setup-java@v5
        if: hashFiles('**/*.java') != ''
        with:
          distribution: temurin
          java-version: "{{ java }}"
{%- endif %}
      - run: sh .gridjudge/run.sh
