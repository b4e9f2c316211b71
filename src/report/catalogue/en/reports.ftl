# The words around the findings, in a terminal and on a student's page.

## Verdicts

cases = { $cases ->
    [one] { $cases } test
   *[other] { $cases } tests
}
lines = { $lines ->
    [one] { $lines } line
   *[other] { $lines } lines
}
stopped-early = { $is_complete ->
    [true] { "" }
   *[false] { " (stopped early)" }
}
pass-word = PASS
fail-word = FAIL
none-failed = { cases } run, none failed{ stopped-early }.
not-built = it does not build.
to-mend = { $things ->
    [one] 1 thing to mend; { $failed } of { cases } failed{ stopped-early }.
   *[other]
        { $things } things to mend; { $failed } of { cases }
        failed{ stopped-early }.
}
note-word = note:
not-judged-because = Not graded, through no fault of the submission:
no-score = There is no score. Please tell the course staff.
not-decided-here = Not decided here, and so far it costs nothing.
summary-not-judged = not judged
summary-passed = passed
summary-failed = failed
same-cause = Same cause as { $case }: { $cause }

## A finding

to-repeat = { $cause }, in { cases }. To repeat one:
empty-line = an empty line
empty-text = (empty)
no-text = (nothing)
just-enter = (just Enter)
more-lines = (+{ lines })
more-text = (+more)
typed-first = Typed first:
lines-as-expected = ({ lines } as expected)
first-difference = first difference
arguments-label = Arguments
file-label = File { $name }
calls-label = Calls
input-label = Input
unended-input-label = Input, with no line end at its end

# These five have room for nine letters.
printed-label = Printed
expected-label = Expected
got-label = Got
stderr-label = Stderr
place-label = At

## A grade

score = { $points } of { $max } points
provisional-score = { score }, until a person has looked
mend-first = Mend first:
status-pass = pass
status-fail = fail
status-review = review
status-skipped = skipped
minus = −{ $points }
up-to = up to { minus }
no-cost = no cost
not-met = Not met: { $title }
more-in-html = And { $more } more.
    .advice = --format html shows them.
feedback-on = Feedback on { $assignment }
where-points-went = Where the points went
comments-on-code = Comments on the code
what-goes-wrong = What goes wrong
awaits-person = A person has yet to look at: { $titles }.
nothing-handed-in = Nothing was handed in.

## Only on the page

page-title = Feedback
page-for = { feedback-on } for { $name }
page-missing = No submission
page-not-judged = Not judged
page-no-fault = This is no fault of the submission.
page-staff-know = The course staff have been told why.
page-provisional = Provisional: a person has yet to look at some criteria.
page-pass = Pass
page-fail = Fail
page-played = Run: { cases }.
page-commit = Graded at commit `{ $commit }`.
page-full-points = Full points
page-points = { $points }
page-score = Score
page-criteria = Criteria
page-by-person = Decided by a person.
page-nothing-found = No fault was found.
page-awaited = A person has yet to look at this.
page-notes = Notes
page-board = The board
page-first = First
page-back = Back
page-next = Next
page-step = Step { $step } of { $steps }
page-typed = Typed
page-expected = Expected
page-got = Got
page-stderr = On standard error
page-repeat = To repeat it:
