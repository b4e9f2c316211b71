#!/bin/sh
# Ends with 0 if the solution passes, 1 if it fails, 2 if it was not judged.
cd "$(dirname "$0")/.." && chmod u+x .gridjudge/gridjudge || exit 2
exec .gridjudge/gridjudge check .gridjudge/assignment . \
    --format {{ "gitlab" if is_gitlab else "github" }}{{ flags }}
{%- if is_gitlab %} >gridjudge.xml{% endif %}
