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
{%- for release in releases %}
{{ release.github_step }}
{%- endfor %}
      - run: sh .gridjudge/run.sh
