# The words of every finding, piece of evidence, note and cause of a zero.
# Each id is a variant of an enum in a `messages.rs`, and its variables are the
# variant's fields. Stored results name them, so keep both once released.
# A line break reads as a space. QUOTE shortens text and puts it in backticks.

## Counts, for use in other messages

cells = { $cells ->
    [one] { $cells } cell
   *[other] { $cells } cells
}
characters = { $characters ->
    [one] { $characters } character
   *[other] { $characters } characters
}
commits = { $commits ->
    [one] { $commits } commit
   *[other] { $commits } commits
}
games = { $games ->
    [one] { $games } game
   *[other] { $games } games
}
minutes = { $minutes ->
    [one] { $minutes } minute
   *[other] { $minutes } minutes
}
mistakes = { $mistakes ->
    [one] { $mistakes } mistake
   *[other] { $mistakes } mistakes
}
rows = { $rows ->
    [one] { $rows } row
   *[other] { $rows } rows
}
times = { $times ->
    [one] { $times } time
   *[other] { $times } times
}
warnings = { $warnings ->
    [one] { $warnings } warning
   *[other] { $warnings } warnings
}

## Files

assumed-encoding =
    { $file } is not Unicode, so it was read in the encoding { $encoding }
    (Western European). If its letters come out wrong, save it as UTF-8.

## Binairo

column-and-row = column { $column }, row { $row }
row = row { $number }
column = column { $number }
zeros = zeros
ones = ones
nothing = nothing
symbol-at = { $symbol } at { $place }
wrong-cell = { $place } shows { $shown } where { $due } belongs
wrong-board-size =
    The board is the wrong size: it has { $side } rows and columns, where
    { $due } are due.
wins-too-early = Said `You won!` with { cells } still empty.
misses-win =
    Asked for another move, although the board is full and the game is won.
quits-unasked = Quit on { QUOTE($line) }; only `q` as a move quits.
forbids-repeated-lines =
    { $fault } It seems to object that { $one } and { $other } are alike, but
    this course's game allows that.
wrong-message =
    Answered { QUOTE($line) } with `{ $said }`, but { $why }, so `{ $due }` is
    due.
bad-coordinate = a coordinate is not a number from 1 to 6
bad-symbol = what follows the coordinates is not exactly 0 or 1
accepts-malformed = Accepted { QUOTE($line) }, although { $why }.
column-comes-first =
    Row and column are swapped: `{ $typed }` went to { $place }. The first
    number is the column.
move-that = it { $why }
accepts-illegal = Accepted { $play }, which { $why }.
already-filled = is already filled
makes-three = makes three { $symbols } in { $line }
makes-four = makes four { $symbols } in { $line }, one more than allowed
cell-is-on-board = that cell is on the board
symbol-is-valid = that symbol is valid
move-is-legal =
    the move is legal: the { $symbols } then number { $in_row } in { $row } and
    { $in_column } in { $column }, of { $most } allowed, and no three are side
    by side
need-not-be-solvable = { $why }. A move need not leave the board solvable
refuses-move = Refused { $play } with `{ $said }`, although { $why }.
wrong-cell-after-move = After the move `{ $typed }`, { $difference }.
ignores-quit = Went on with the game after `q`.
seed-is-bad = it is on the list of bad seeds
wrong-length = it has { characters } and not { $due }
stray-character = { QUOTE($stray) } is not 0, 1 or a space
accepts-wrong-choice =
    Took { QUOTE($line) } as a choice at the menu. Anything but exactly R, r, I
    or i must repeat the question.
refuses-choice =
    Did not go on to `{ $prompt }` after { QUOTE($line) } at the menu.
skips-menu = Did not return to the menu after `{ $said }`.
accepts-bad-start = Started a game from { QUOTE($line) }, although { $why }.
refuses-good-seed =
    Refused the seed { $seed }, which is not on the list of bad seeds.
refuses-good-input =
    Refused a good input line. It has { $length } characters, and the first and
    last may be anything.
board-transposed =
    The starting board has its rows and columns swapped. The cells go in, and
    are printed, row by row.
wrong-random-board =
    Drew the wrong board for seed { $seed }: { $difference }. Draw once for each
    cell, row by row, from `default_random_engine` and
    `uniform_int_distribution(0, 7)`.
wrong-input-board = The board is not the one typed in: { $difference }.
after-refused-move =
    { $fault } This happens only after the refused move { QUOTE($line) }, which
    should leave nothing behind.
after-rejected-start =
    { $fault } This happens only after the rejected start { QUOTE($line) },
    which should leave nothing behind.
llvm-boards =
    The random boards are those of LLVM's libc++, the default on macOS. Built
    with g++, the same code draws the course's boards.
empty-choice-skipped =
    An empty line at the menu is skipped. The course's program asks again.

## Gomoku

row-and-column = row { $row }, column { $column }
horizontal = horizontal
vertical = vertical
diagonal = diagonal
five = { $player }'s { $way } five from { $from } to { $to }
accepts-wrong-side = Accepted { QUOTE($line) } as a side; 5 to 9 is due.
refuses-good-side = Refused { QUOTE($line) } as a side; 5 to 9 is fine.
wrong-start-board =
    The new board of { $height } rows and { $width } columns is wrong:
    { $difference }.
accepts-outside =
    Accepted { QUOTE($line) }, which is outside a board of { $height } rows and
    { $width } columns.
accepts-occupied = Accepted a move at { $place }, which is occupied.
refuses-free-cell =
    Refused a move at { $place }, although that cell is on the board and empty.
row-comes-first =
    Row and column are swapped: the move at { $place } went to { $went }. The
    first number is the row.
wrong-board-after-move = After the move at { $place }, { $difference }.
wrong-row-count = it has { rows }
wrong-row-length = row { $row } has { cells }
wrong-stone = { $place } shows { QUOTE($shown) } where `{ $due }` belongs
misses-draw =
    Asked for another move, although the board is full and the game is a draw.
names-wrong-way = Called { $five } { $named }.
draw-before-win =
    Called a draw on a full board, although the last move made { $five }.
misses-five = { $is_second ->
    [true] Did not announce { $five } as well.
   *[false] Did not announce { $five }.
}
false-win =
    Announced a { $way } win, but nobody has five side by side in a { $way }
    line. The last move made a run of { $run }.
draws-too-early = Called a draw with { cells } still empty.
wrong-player = { $has_won ->
    [true]
        Named the wrong player: the winner is { $stone } (player { $number }).
   *[false]
        Named the wrong player: it is the turn of { $stone } (player
        { $number }).
}
misreads-numbers =
    { $fault } This depends on how the numbers are typed. Read them as words:
    line breaks do not matter, and `+6` and `05` are numbers.
after-refusal =
    { $fault } This happens only after the refused { QUOTE($line) }, which
    should leave nothing behind.

## How a program ended

ended-with-status = exit status { $status }
illegal-instruction =
    an illegal instruction (SIGILL), often from a function that does not return
    its value
abort =
    an abort (SIGABRT), from an uncaught exception, a failed assertion or a
    damaged heap
bus-error = a bus error (SIGBUS), from a bad pointer
arithmetic-error = an arithmetic error (SIGFPE), such as a division by zero
killed = a kill signal (SIGKILL)
segmentation-fault =
    a segmentation fault (SIGSEGV), from a bad pointer or index, or endless
    recursion
closed-pipe = a write to a closed pipe (SIGPIPE)
terminated = a termination signal (SIGTERM)
other-signal = signal { $signal }

## Gaps in the sandbox

incomplete-sandbox = The sandbox is incomplete: { $gap }.
no-landlock =
    Landlock is missing, so a program can read and change your files. It needs
    Linux 5.13 with Landlock switched on
no-seccomp =
    seccomp is missing, so a program can use the network and signal your other
    programs. It needs Linux on x86-64 or Arm64
no-notification =
    seccomp notification is missing, so a program's processes are only counted
    now and then. It needs Linux 5.9

## Uploads that score 0

no-sources = { $is_cpp ->
    [true]
        there is no C++ source file in it{ $details }. Hand in the sources
        themselves
   *[false]
        there is no source file in it{ $details }. Hand in the sources
        themselves
}
windows-program = it is a compiled program for Windows. Hand in the sources
executable = it is a program, not its source code. Hand in the sources
broken-archive =
    the { $format } cannot be read: { $cause }. Make it again, without a
    password
escapes =
    the archive's entry `{ $entry }` points outside it. Make it again, of plain
    files
hand-in-less = Hand in only the solution's folder
too-many-files = it is over the limit of { $most } files. { hand-in-less }
too-much-source =
    it is over the limit of { $megabytes } MB of sources. { hand-in-less }
too-large-unpacked =
    it is over the limit of { $megabytes } MB unpacked. { hand-in-less }

## Why no source was found

added = { $before } ({ $detail })
holds-instead = it holds { $paths }
source-too-large = { $path } is over the limit of { $megabytes } MB
source-unreadable = { $path } cannot be read
not-plain-file = { $path } is not a plain file in the folder
link-or-submodule = { $path } is a link or a submodule

## Builds

compiler-warnings = The compiler gave { warnings }. The first: { $first }
fallback-flags =
    Built with `{ $used }`, since it does not build with `{ $first }`.
file-that-ran = The file that was run is { $file }.
empty-source = Does not build: { $file } is empty.
build-error = Does not build: { $error }
build-failed = Does not build; see the compiler's output.

## Sanitizers

leak = memory that is allocated here is never freed
undefined-behaviour = undefined behaviour: { $what }
aborts = the program aborts
named-fault = { $fault } ({ $name })
bad-pointer = a bad pointer is followed
use-after-free = memory is used after it was freed
double-free = memory is freed twice
wrong-delete = `new[]` needs `delete[]`, and `new` needs `delete`
stack-overflow = the stack runs out
bad-free = memory is freed that `new` did not give
out-of-bounds = an access goes outside its array or object
other-misuse = memory is misused

## The reference

dropped-inputs = { $inputs ->
    [one]
        Dropped 1 input on which the reference { $trouble }, such as { $place }.
   *[other]
        Dropped { $inputs } inputs on which the reference { $trouble }, such as
        { $place }.
}
unmet-prompt =
    No prompt has { QUOTE($prompt) } in it, so its values were not used.

## Findings in any game

spins =
    Spins: it kept the processor busy until its time ran out. Look for a loop
    that never ends.
sleeps =
    Sleeps: it used no processor time, and was not reading input, until its time
    ran out.
silent =
    Printed nothing more until its time ran out. It may be waiting for input
    that it should not need.
too-many-processes =
    Had { $most } processes or threads at once, and was stopped.
too-much-disk = Wrote more to files than a game may, and was stopped.
too-much-memory = Used more than { $megabytes } MB of memory, and was stopped.
endless-output =
    Prints without end, and was stopped at the output limit. Look for a loop
    that never ends.
crashed = Crashed { $when } with { $how }.
ended-early = Ended { $when }, with { $how }, before the game was over.
after-last-line = after the game's last line
after = after { QUOTE($line) }
before-input = before it read anything
at-start = at the start
goes-on =
    Did not end when the game was over: it went on to print { QUOTE($line) }.
wrong-order = Printed the right lines in the wrong order.
wrong-layout = Drew { QUOTE($given) } where the board has { QUOTE($due) }.
misspelt =
    Printed { QUOTE($given) } where { QUOTE($due) } is due. The text must match
    letter for letter.
missing-line = Did not print { QUOTE($line) }.
missing-line-of-board = Did not print { QUOTE($line) } in the board.
missing-board = Did not print the board.
blank-space = { $is_all ->
    [true] Only blank space differs: { $what } { $place }.
   *[false] Blank space differs: { $what } { $place }.
}
extra-blank = a tab or other blank character is extra
missing-space = a space is missing
extra-space = a space is extra
missing-break = a line break is missing
extra-break = a line break is extra
on-standard-error =
    Printed { QUOTE($line) } on standard error. All of the game's text belongs
    on standard output: `std::cout`, not `std::cerr`.
waits-for-input =
    Is waiting for input that it should not need: it has not yet printed
    { QUOTE($line) }.
extra-text = Printed { QUOTE($line) }, which is not due here.
wrong-answer =
    Printed { QUOTE($given) } after { QUOTE($typed) }, where { QUOTE($due) } is
    due.
wrong-opening = Printed { QUOTE($given) }, where { QUOTE($due) } is due.
fails-hidden-game = Fails a hidden game.

## Notes

dialect = { $difference }
crlf = Lines end in CRLF, as on Windows. They were read as if they ended in LF.
waits-for-key =
    The program waits for a key after the game ends. It could simply end.
exit-status =
    The program ends with exit status { $status } after a normal game; 0 is
    usual.
unsteady =
    A failure did not repeat when its game was played again. Look for an
    uninitialised variable, or a use of the clock.
stopped-on-time-outs =
    Stopped early, since game after game ran into a limit. Mend that and check
    again to play the rest.
stopped-on-slowness =
    Stopped early, since the games are slow to play. `gridjudge check
    --all-games` plays them all.
left-open =
    Left open by the course, so it costs nothing ({ $what }): { $difference }
may-be-refused =
    The sandbox may have refused it a file. For a program of your own, pass
    --allow-read PATH or --no-sandbox.
saved = Saved { $path }

## Reasons for a status

unusable-upload = The upload is unusable: { $why }.
no-deadline = There is no deadline.
nothing-to-check = There is nothing to check.
not-checked = It was not checked.
gate-not-passed = A gate was not passed.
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
    It passes no game at all, so a person decides what it earns here.
unplayed =
    The program is too slow, or hangs too often, to play every game: { games }
    went unplayed.
no-sanitizers =
    The sanitizers do not work here, or not with this solution; see `gridjudge
    doctor`.
ends-no-game = It plays no game to its end, where leaks would show.
alarm-in-hidden-game = In a hidden game, the sanitizers find a fault.
alarm-in-game = In game { $game }, { $fault }.
in-given-code = { $evidence } It happens in code that the student was given.
untestable = The tests of single functions do not link with this solution.
breaks-contract = { $name } ({ $points } points) { $how }.
calls-failed-function = { $evidence } It calls { $other }.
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
    { $evidence } The repository is around the upload, and may be yours.
step-without-commit = Step `{ $step }`: no commit message looks like it.
step-commits = Step `{ $step }`: { $commits }
has-file = It has { $path }.
no-source-file = It has no C++ source file.
empty-readme = { $path } is empty.
odd-readme = { $path } is neither a .txt nor a .pdf.
no-readme = It has no README.txt or README.pdf.
no-media = It has no picture or video file. For a GUI, look in the README.
own-statements =
    { $own } statements are the student's own and no repeats, of { $all } in
    all; { $due } are asked for without a GUI.

## Lateness

submitted = { $minutes ->
    [0] In time: submitted { $submitted }, due { $due }.
   *[other] { minutes } late: submitted { $submitted }, due { $due }.
}
zone-assumed =
    { $evidence } A time without a zone was read in this machine's; --time-zone
    names another.
may-be-extended =
    It came after the deadline, but the platform shows an extension or calls it
    early; give its `deadline` in a roster.
due-date-unclear =
    It came after its due date on the platform, but the course's deadline is
    later; give its `deadline` in a roster, or a mark.
late-by-unknown-time =
    It is marked late, but not by how much; give `submitted_at` in a roster, or
    a mark.
late-without-deadline =
    It is marked late, but there is no deadline; give --deadline, or a mark.
not-marked-late = The platform does not mark it late.
time-unknown =
    The time of submission is not known; give --submitted-at, or for a class
    `submitted_at` in a roster.
left-to-platform = The platform applies its own late penalty.

## Doubts

to-confirm = A person must confirm this: { $doubt }.
passed-again = it passed the same game when that was played again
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

## Source rules

in-macro = In the macro `{ $name }`: { $offence }
row-as-array = `{ $code }` uses a row as an array; follow `next` instead.
flat-array = `{ $code }` uses the heads as a flat 2D array.
maybe-row-as-array = `{ $code }` may use a row as an array.
array = `{ $name }` is an array.
array-in-class = `{ $name }` is an array in a class.
makes-array = `{ $name }` makes an array.
may-make-array = `{ $name }` may make an array.
serves-allowed = { $offence } Only functions that may make one call this.
comment-belongs-in-header =
    The comment of `{ $name }` belongs here, in the header.
no-comment = `{ $name }` has no comment.
exit = `{ $name }` ends the program. Return from `main` instead.
include = It includes { $path }.
long-line = { $columns } characters
sanitizer-evasion = `{ $word }` may switch the sanitizers off.
long-function = `{ $name }` is among the longest functions: { $lines } lines.
repetition = `{ $name }` is { $percent }% like `{ $other }`.
input-in-class = `{ $name }` reads input inside `{ $class }`.
bare-number = The bare number { $number } is used { times }.
short-name = `{ $name }` is a name of one letter.
dead-code = This looks like code that is commented out.
deep-nesting = This is nested { $levels } levels deep.
mixed-languages = { $is_comment ->
    [true]
        This comment looks { $rare }, like { $fewer } in all; { $more } look
        { $usual }.
   *[false]
        This name looks { $rare }, like { $fewer } in all; { $more } look
        { $usual }.
}
english = English
finnish = Finnish
enum-unused = Neither `{ $name }` nor its values are used.
enum-renamed = `{ $name }` is gone, but there is this enum.
enum-used-elsewhere = `{ $name }` is used, but perhaps not for the board.
no-class = There is no class `{ $name }`.
class-without-data =
    `{ $name }` has no data members, so it does not hold the board.
class-unused = `{ $name }` is never made into an object.
class-without-board = `{ $name }` has no member that looks like a board.
static-member = All objects share the static member `{ $name }`.
global = `{ $name }` is a global variable.
global-pointer =
    { global } The pointer can change; put `const` after the `*` too.
no-value = `{ $name }` is declared without a value.
member-without-value =
    The member `{ $name }` has no value, and no constructor gives it one.
no-header = The file does not start with a comment.
placeholder = The header still has the placeholder `{ $value }`.
header-unlabelled =
    The header has no label for: { $fields }. It may have that in `{ $line }`.
header-lacks = The header lacks: { $fields }.
no-description = The header does not describe the program.
header-after-includes = The header comes after the includes.
student-number = student number
user-id = user id
email = e-mail
author-name = name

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
    The group has different uploads, and nothing says which is the latest. In
    the roster, give each its `submitted_at`, or all members one `path`.
other-compiler =
    Shard { $shard } was built with another compiler than the first:
    { $compiler }.
