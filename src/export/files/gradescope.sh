#!/usr/bin/env bash
# With no results file, Gradescope shows an error and not a zero.
set -euo pipefail
top="${GRIDJUDGE_ROOT:-}/autograder"
results="$top/results/results.json"

mkdir -p "$top/results"
rm -f "$results"
chmod go-rwx "$top/source" "$top/results" "$top/submission_metadata.json"
chmod u+x "$top/source/gridjudge"

# Gradescope scores 0 after its own limit, which is ten minutes by default.
timeout 570 "$top/source/gridjudge" grade "$top/source/assignment" \
    "$top/submission" --format gradescope --jobs 1 --budget 240 \
    --metadata "$top/submission_metadata.json" --else-as-nobody{{ flags }} \
    >"$results.part"
mv "$results.part" "$results"
