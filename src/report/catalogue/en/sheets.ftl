# Sheets of exercises, and the students' kit.

## Finding an exercise in an upload

title-handed-in = A solution is handed in
    .failed = No solution was found
not-handed-in = Not handed in: there is no `{ $wanted }`.
may-be-unmatched =
    There is no `{ $wanted }`, but it may be among the files that no exercise
    uses: { $paths }.
    .advice =
        If it is, rename it. A teacher can add its name to
        `other_names` in the sheet instead.
several-match = More than one could be `{ $wanted }`: { $paths }.
    .advice = Keep only the one that is to count.
taken-for = `{ $path }` was taken for `{ $wanted }`.
may-be-meant = `{ $path }` may be the solution, and not `{ $taken }`.
may-be-for-another =
    `{ $taken }` passes no test, and may be meant for `{ $wanted }`.
in-exercise = { $exercise }: { $said }
deadline-not-used =
    Its own deadline does not count in a sheet, and the sheet has none.
    .advice = Give one under [rubric.late] in the sheet, or with --deadline.

## Reports

gate-costs-exercise = This is required, so it costs all the exercise's points.
whole-sheet = The whole sheet
score-of-missing = { $score }, not handed in
missing-word = MISSING
unclear-word = UNCLEAR
error-word = ERROR
was-not-judged = it could not be judged.
exercises-pass = { $exercises ->
    [one] { $passed } of { $exercises } exercise passed.
   *[other] { $passed } of { $exercises } exercises passed.
}
mend-first-in = Mend first in { $exercise }:
more-in-exercise = Add --exercise { $exercise } to see { $more } more.
page-not-handed-in = Not handed in
page-earned = From the exercises
page-kit =
    The commands on this page need the kit that your course gives out. Keep it
    in or beside the folder of your solution, and run them in that folder.
