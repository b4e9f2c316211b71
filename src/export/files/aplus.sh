#!/usr/bin/env bash
# A+ applies its own late penalty, so none is applied here.
set -uo pipefail
# These two are enough to post a grade.
unset REC SID
here="$(cd "$(dirname "$0")" && pwd)"
upload="${GRIDJUDGE_ROOT:-}/submission/user"
feedback="${GRIDJUDGE_ROOT:-}/feedback"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

# Until there is a grade, the submission is in the error state.
mkdir -p "$feedback"
chmod go-rwx "$feedback"
echo true >"$feedback/submission-set-error"
printf 0/1 >"$feedback/points"
echo '<p>It could not be graded. Please tell the course staff.</p>' \
    >"$feedback/out"

commit=
if [ -f "$upload/gitsource" ]; then
    address="$(head -n 1 "$upload/gitsource" | tr -d '\r')"
    upload="$work/clone"
    export GIT_ALLOW_PROTOCOL=https:http:ssh:git:file GIT_TERMINAL_PROMPT=0
    if ! timeout 120 git clone --quiet -- "$address" "$upload"; then
        echo '<p>The repository could not be cloned. Check its address, and
            that the course may read it.</p>' >"$feedback/out"
        exit 0
    fi
    commit="$(git -C "$upload" rev-parse --verify --quiet HEAD)"
fi

# Without Landlock a submission runs as `nobody`, who must not read the hidden
# tests. If this fails and they are open to all, gridjudge grades nothing.
chmod go-rwx "$here/assignment" 2>/dev/null

# The mount is read-only, and may have lost its permissions.
install -m 700 "$here/gridjudge" "$work/gridjudge"
"$work/gridjudge" grade "$here/assignment" "$upload" --format aplus \
    --budget 240 --no-late-penalty --else-as-nobody{{ flags }} \
    >"$work/result" || exit 0

{
    [ -z "$commit" ] || echo "<p>Graded at commit $commit.</p>"
    tail -n +2 "$work/result"
} >"$feedback/out" &&
    head -n 1 "$work/result" | tr -d '\n' >"$feedback/points" &&
    rm "$feedback/submission-set-error"
