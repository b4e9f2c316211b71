# The words for what is found by running a program.
#
# Each id is a variant of an enum in a `messages.rs`, and its variables are the
# variant's fields. Stored results name them, so keep both once released.
# A line break reads as a space. QUOTE shortens text and puts it in backticks,
# and COMMA gives points a decimal comma. `.advice` is for the course's staff,
# and is left out of what is handed to students.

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
    [one] { $games } test
   *[other] { $games } tests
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
    [one] once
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
nothing-recombined =
    No tests could be generated, so only the transcripts are run. These are
    of format 1; record one anew to have its values varied.
nothing-generated =
    No tests could be generated from the examples, so only the recorded ones
    are run. `gridjudge coverage` shows what they leave out.
second-opinions = { $solutions ->
    [one] One solution in `solutions` is at odds with the generated tests.
   *[other]
        { $solutions } solutions in `solutions` are at odds with the generated
        tests.
    } `gridjudge coverage` shows how.
skips-by-position =
    `reference.skip` has { QUOTE($old) }, which names a test by its position,
    and that may pass to another. Write { QUOTE($new) } in its place.
skips-nothing =
    `reference.skip` has { QUOTE($name) }, but no generated test has that name.
    `gridjudge cases` lists those that are run.

## Findings in any assignment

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
too-much-disk = Wrote more to files than is allowed, and was stopped.
too-much-memory = Used more than { $megabytes } MB of memory, and was stopped.
endless-output =
    Prints without end, and was stopped at the output limit. Look for a loop
    that never ends.
crashed = Crashed { $when } with { $how }.
ended-early = Ended { $when }, with { $how }, when it should have gone on.
after-last-line = after the last line
after = after { QUOTE($line) }
before-input = before it read anything
at-start = at the start
goes-on =
    Did not end when it should have: it went on to print { QUOTE($line) }.
wrong-order = Printed the right lines in the wrong order.
wrong-layout = Drew { QUOTE($given) } where the board has { QUOTE($due) }.
misspelt =
    Printed { QUOTE($given) } where { QUOTE($due) } is expected. The text must
    match letter for letter.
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
    Printed { QUOTE($line) } on standard error. That belongs on standard
    output.
waits-for-input =
    Is waiting for input that it should not need: it has not yet printed
    { QUOTE($line) }.
extra-text = Printed { QUOTE($line) }, which is not expected here.
wrong-answer =
    Printed { QUOTE($given) } after { QUOTE($typed) }, where { QUOTE($due) } is
    expected.
wrong-opening = Printed { QUOTE($given) }, where { QUOTE($due) } is expected.
fails-hidden-game = Fails a hidden test.
fails-without-example = Fails the test { $name }.
in-this-test = in this test
exception = an uncaught { $name }
exception-at = an uncaught { $name } at { $file }:{ $line }
wrong-output = Printed { QUOTE($given) }, where { QUOTE($due) } is expected.
other-than = Printed something else where { QUOTE($due) } is expected.
checker-refuses =
    The answer is not right. More than one may be, and one of them is shown.
checker-says = The answer is not right: { $reason }
crashes-with-any-seed = Crashes in this test, whatever numbers it draws.
draws-nothing =
    Does the same in every run, though it should draw random numbers. This is a
    run in which other numbers should come up.
never-prints =
    Never prints a line like { QUOTE($line) }, whatever numbers it draws. It
    may draw other numbers than those shown here.
never-due =
    Prints a line like { QUOTE($line) }, which is not expected whatever numbers
    are drawn. It may draw other numbers than those shown here.
file-not-written = Did not write the file { QUOTE($file) }.
wrong-file = The file { QUOTE($file) } does not hold what is expected.
wrong-stderr = What it printed on standard error is not what is expected.
wrong-status = Ended with exit status { $given }, where { $due } is expected.
failure-expected =
    Ended with exit status 0, which means success. Any other status is expected
    here.

## Findings in calls and unit tests

wrong-result = { $call } returned { $given }, where { $due } is expected.
no-result = { $call } returned nothing, where { $due } is expected.
prints-result = { $call } printed { $due }, which it should have returned.
no-exception = { $call } raised no exception, where { $due } is expected.
wrong-exception = { $call } raised { $given }, where { $due } is expected.
call-crashed = { $call } crashed with { $how }.
call-ended-program = { $call } ended the whole program, with { $how }.
in-call = { $call }: { $what }
wrong-reading = { $given ->
    [one] { $call } read 1 line of input, where it should read { $due }.
   *[other]
        { $call } read { $given } lines of input, where it should read { $due }.
}
changed-argument =
    { $call } changed { $argument } to { $given }, where it should stay as it
    was.
wrong-change =
    { $call } left { $argument } as { $given }, where { $due } is expected.
no-change =
    { $call } left { $argument } as it was, where { $due } is expected.
argument-number = its argument { $number }
missing-function = { $wanted } is missing.
wrong-signature = Found { $found }, where { $wanted } is wanted.
unit-test-fails = { $test } fails: { $text }

## Notes

dialect = { $difference }
crlf = Lines end in CRLF, as on Windows. They were read as if they ended in LF.
waits-for-key =
    The program waits for a key before it ends. It could simply end.
exit-status =
    The program ends with exit status { $status } after a normal run; 0 is
    usual.
unsteady =
    A failure did not repeat when it was tried again. Look for something that
    differs from run to run, such as the clock or random numbers.
draws-otherwise =
    In { games }, the output is not the expected one, but the program may only
    draw its random numbers in another way. That is no failure, and no pass
    either: a person decides.
left-to-chance =
    In { games }, the program may only draw its random numbers in another way
    than the teacher's, so a person decides whether it is right.
pinned-clock =
    In a test shown here, the clock starts at { $moment } (UTC), and random
    numbers are the same in every run.
unset-variable =
    A variable is read before it is given a value. A test that fails here passes
    if that variable happens to be 0, as it may be on your machine.
unseen-blank-space =
    Blank space differs at the end of a line, a prompt or the output. It cannot
    be seen, and costs nothing.
standard-output-is =
    To write on standard output, use `{ $right }`, not `{ $wrong }`.
may-be-why = This may be why it fails: { $reason }.
last-place =
    In { games }, a decimal was one off in its last place. That can come from
    rounding, and costs nothing.
stopped-on-time-outs =
    Stopped early, since run after run reached a limit. Mend that and check
    again to try the rest.
stopped-on-slowness =
    Stopped early, since the program is slow.
    .advice = `gridjudge check --all-games` goes on to the end.
left-open =
    Left open by the course, so it costs nothing ({ $what }): { $difference }
may-be-refused = The sandbox may have refused it a file.
    .advice = For a program of your own, pass --allow-read PATH or --no-sandbox.
saved = Saved { $path }
