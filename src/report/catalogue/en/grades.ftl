# The words for criteria, and for how they come to their points.

## Reasons for a status

unusable-upload = The upload is unusable: { $why }.
no-deadline = There is no deadline.
nothing-to-check = There is nothing to check.
not-checked = It was not checked.
gate-not-passed = A gate was not passed.
nothing-left-to-lose = No points are left to lose.
does-not-build = It does not build.
only-for-c = It is checked only in C and C++.
and-more = And { $more } more.
hard-to-parse = { $evidence } It depends on an `#if`, or is hard to parse.
uncertain = { $evidence } (uncertain, so not charged)
explained-by = Not charged again: it is explained by { $other }.
charged-under-transcripts = Not charged again: { mistakes } under transcripts.
fails-transcript = { $finding } It fails { $name }.
fails-share = It fails { $failed } of { games }.
passes-no-game =
    It passes no test at all, so a person decides what it earns here.
rest-of-share =
    Of what that costs, { $points } is charged under transcripts, and only the
    rest here.
gives-one-answer =
    Beyond the recorded tests it gets at most one kind of answer right, so a
    person decides what it earns here.
no-such-test-run = No test of this kind was run.
unplayed =
    The program is too slow, or hangs too often, to be given every test:
    { games } went untried.
no-sanitizers = The sanitizers do not work here, or not with this solution.
    .advice = See `gridjudge doctor`.
ends-no-game = It runs no test to its end, where leaks would show.
alarm-in-hidden-game = In a hidden test, the sanitizers find a fault.
alarm-in-game = In test { $game }, { $fault }.
in-given-code = { $evidence } It happens in code that the student was given.
untestable = The tests of single functions do not link with this solution.
breaks-contract = { $name } ({ $points } points) { $how }.
fails-call = { $function } ({ $points } points): { $finding }
may-be-unreached = The program may have stopped before { $function } was called.
follows-call = { $evidence } The fault may be in { $other }, which came before.
calls-failed-function = { $evidence } It calls { $other }.
while-trying = { $how } { $during }
crashes-while-trying = crashes { $during }, with { $how }
function-exits = ends the program instead of returning
function-crashes = crashes{ $during }, with { $how }
function-allocates = allocates without end
function-hangs = never returns
no-history = The upload has no git history.
unreadable-history = The git history cannot be read: { $cause }
untracked = The repository around the upload does not track it.
commit-count = The solution's folder has { commits }; { $due } are asked for.
shallow = { $evidence } The history is cut short, as in a shallow clone.
may-be-renamed = { $evidence } It may have more under an earlier name.
may-be-teachers =
    { $evidence } The repository is around the upload, and may be another's.
step-without-commit = Step `{ $step }`: no commit message looks like it.
step-commits = Step `{ $step }`: { $commits }
has-file = It has { $path }.
no-source-file = It has no C++ source file.
empty-readme = { $path } is empty.
odd-readme = { $path } is neither a .txt nor a .pdf.
no-readme = It has no README.txt or README.pdf.
no-media = It has no picture or video file.
    .advice = For a GUI, look in the README.
own-statements =
    { $own } statements are the student's own and no repeats, of { $all } in
    all; { $due } are asked for without a GUI.

## Lateness

submitted = { $minutes ->
    [0] In time: submitted { $submitted }, due { $due }.
   *[other] { minutes } late: submitted { $submitted }, due { $due }.
}
zone-assumed =
    { $evidence } A time without a zone was read in this machine's.
    .advice = --time-zone names another.
may-be-extended =
    It came after the deadline, but the platform shows an extension or calls it
    early.
    .advice = Give its `deadline` in a roster.
due-date-unclear =
    It came after its due date on the platform, but the course's deadline is
    later.
    .advice = Give its `deadline` in a roster, or a mark.
late-by-unknown-time = It is marked late, but not by how much.
    .advice = Give `submitted_at` in a roster, or a mark.
late-without-deadline = It is marked late, but there is no deadline.
    .advice = Give --deadline, or a mark.
not-marked-late = The platform does not mark it late.
time-unknown = The time of submission is not known.
    .advice = Give --submitted-at, or for a class `submitted_at` in a roster.
left-to-platform = The platform applies its own late penalty.

## Doubts

to-confirm = A person must confirm this: { $doubt }.
passed-again = it passed the same test when that was run again
disputed-test =
    the test { $name } may be what is wrong, as other programs that are
    otherwise right may fail it too
sandbox-refused = the sandbox may have refused it something
missing-locale = it asks for a locale that this machine lacks
missing-module = it imports a module that it lacks, or that this machine does
data-left-out = { $path } is too large or unreadable, and was left out
data-out-of-reach =
    it names { $path }, which is outside the folder that it runs in
missing-file =
    it could not read a file, which it may find on its author's machine
unopened-archive = { $path } was not opened, and may hold the real solution
unknown-encoding = the encoding of { $path } had to be assumed
error-in-provided = the first error is in the provided { $path }
other-program =
    { $used } was judged, but { $other } may be the one that was meant
file-in-the-way =
    { $path } was handed in, and a test that expects no such file passes
    without it
may-need-newer =
    it may need a later { $language } than this machine's { $version }
build-refused = the sandbox may have refused its build something

## Remarks in a class

draft = It is a draft, which was never submitted.
no-readable-commit =
    The clone has no commit that can be read, so its files were graded.
uncommitted-changes = Changes that were not committed were not graded.
graded-by-person = It was graded by a person.
chosen-attempt = Attempt { $number } of { $of } was graded.
later-fail-gate = { $choice } What came after it does not pass the gate.
later-were-late = { $choice } What came after it missed the deadline.
later-fail-or-late =
    { $choice } What came after it missed the deadline, or does not pass the
    gate.
unknown-order =
    The group has different uploads, and nothing says which is the latest.
    .advice =
        In the roster, give each its `submitted_at`, or all members one `path`.
incomplete-attempt = The attempt that was graded lacks files of an earlier one.
    .advice = Give the `path` to grade in a roster.
code-in-text-box =
    The file that was graded fails, and the platform's text box seems to have
    code in it too.
    .advice = Give the file to grade as `path` in a roster.
undated-attempts = There are several attempts, and their times cannot be read.
    .advice = Give the `path` to grade in a roster.
other-compiler =
    Shard { $shard } was built with another compiler than the first:
    { $compiler }.

## How a deduction comes about

each-costs = That is { $times } × { $each } = { $total }.
found-costs = What was found costs { $points }.
person-took-off = A person took off { $points }.
other-mistakes-cost = The mistakes that no person has priced cost { $points }.
comments-cost = The comments on the code cost { $points }.
cap-of-criterion = This criterion can cost at most { $most }.
cap-of-part =
    The part `{ $part }` can cost at most { $most } in all, and { $left } of
    that was left.
no-points-left = The score cannot go below 0, so this costs only { $left }.
gate-costs-all = This is required, so it costs every point.
gate-took-all =
    It costs nothing more, since a required criterion has taken every point.
never-costs = This criterion costs no points.

## Titles. `.failed` takes a title's place once the criterion is not met.

title-builds = It compiles and links
    .failed = It does not compile and link
title-no-warnings = It compiles without warnings
    .failed = The compiler gives warnings
title-transcripts = It passes the handout's games
    .failed = It fails some of the handout's games
title-behaviour = It plays every game correctly
    .failed = It plays some games wrongly
title-unit-tests = It passes the unit tests
    .failed = It fails some of the unit tests
title-functions = Each function keeps its contract
    .failed = Some functions do not work as specified
title-no-leaks = Nothing is left allocated
    .failed = Memory is left allocated
title-memory-safe = The sanitizers stay quiet
    .failed = Memory is misused
title-uses-enum = The board is stored as the given enum
    .failed = The board is not stored as the given enum
title-uses-class = The given class holds the board
    .failed = The given class does not hold the board
title-no-globals = No global variables
    .failed = It has global variables
title-no-exit = No call of exit
    .failed = It calls exit
title-no-includes = Only the given header is included
    .failed = It includes more than the given header
title-no-arrays = No arrays but the board's
    .failed = It has arrays that are not allowed
title-no-2d-access = No access as a 2D array
    .failed = It uses the board as a 2D array
title-line-length = No line is too long
    .failed = Some lines are too long
title-function-length = No function is too long
    .failed = Some functions are too long
title-demands = It keeps to the rules for its code
    .failed = It breaks the rules for its code
title-header-comment = Each file names its author
    .failed = A header comment is missing or incomplete
title-function-comments = Each function has a comment
    .failed = Some functions have no comment
title-initialised = Every variable gets a value
    .failed = Some variables get no value
title-design = Sensible structure, no repetition
    .failed = Faults of structure, or repetition
title-magic-numbers = Named constants, not bare numbers
    .failed = Bare numbers in place of named constants
title-one-language = One language in comments, one in names
    .failed = Mixed languages in comments or names
title-readability = Naming, layout and current comments
    .failed = Faults in naming, layout or comments
title-commits = Enough commits
    .failed = Too few commits
title-commit-steps = Clear commits for the required steps
    .failed = Unclear or missing commits for the required steps
title-late = It came by the deadline
    .failed = It came late
title-bonus-sources = The sources are included
    .failed = The sources are missing
title-bonus-readme = A README is included
    .failed = The README is missing
title-bonus-size = Enough statements of one's own
    .failed = Too few statements of one's own
title-bonus-media = Screenshots or a video, for a GUI
    .failed = No screenshots or video
title-own = A criterion of the course's own
    .failed = A person took points off
it-builds = It builds
    .failed = It does not build
passes-recorded-tests = It passes the recorded tests
    .failed = It fails some of the recorded tests
passes-generated-tests = It passes the generated tests
    .failed = It fails some of the generated tests
passes-tests = It passes the tests
    .failed = It fails some of the tests
uses = It uses { $required }
does-not-use = It does not use { $forbidden }
uses-and-not = It uses { $required }, and not { $forbidden }
all-of = { $others } and { $last }
any-of = { $others } or { $last }
