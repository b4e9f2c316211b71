# The words for what is found in a submission's files, as opposed to its runs.
# The rules at the top of runs.ftl hold here too.

## Uploads that score 0

no-sources = { $is_cpp ->
    [true]
        there is no C++ source file in it{ $details }. Hand in the sources
        themselves
   *[false]
        there is no source file in it{ $details }. Hand in the sources
        themselves
}
other-language =
    there is no { $language } source file of its own in it (it holds
    { $path }). Hand in the { $language } sources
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
library-check =
    a library function is given a bad index or an empty container ({ $what })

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
line-too-long = { long-line }, and the limit is { $most }.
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
function-too-long =
    `{ $name }` has { $lines } lines of code, and may have { $most }.
may-be-global = `{ $name }` may be a global variable.
long-own-part =
    `{ $name }` is among the longest functions: { $lines } lines of code, not
    counting those that were given.
repeated-inside =
    This is much like the code that starts at line { $first }. `{ $name }` has
    such code { times }; one function or loop could do the work.
public-board =
    `{ $board }` is public, so any code can change the board without asking
    `{ $class }`.
board-handed-out =
    `{ $name }` returns a reference or a pointer through which any code can
    change `{ $board }`.
logic-outside-class =
    `{ $name }` works on the board's cells itself. That could be a method of
    `{ $class }`.
stale-todo =
    This comment still says { $word }. If the work is done, the comment can go.
stale-given-todo =
    This { $word } came with the starter code. Code has since been written for
    it, so the comment can go.
board-of-other-type =
    `{ $board }` looks like the board, but is not declared to hold `{ $name }`.
board-outside-class =
    `{ $board }` looks like the board, but is outside `{ $class }`.
enum-only-in-given = `{ $name }` is used only in the code that was given.

## What a criterion forbids or requires

forbidden-call = It calls `{ $name }`, which is not allowed.
forbidden-import = It uses `{ $name }`, which is not allowed.
forbidden-construct = This is a use of `{ $name }`, which is not allowed.
forbidden-match = `{ $code }` is not allowed.
may-be-this = This may or may not count: { $offence }
missing-call = It never calls `{ $name }`, which is required.
missing-import = It does not import or include `{ $name }`, which is required.
missing-construct = It makes no use of `{ $name }`, which is required.
missing-match = Nothing in the code has the form that is required.
unless-this = Unless this counts: { $lack }
no-such-construct = { $language } has no `{ $name }`.
no-query = The criterion has no query for { $language }.
no-grammar =
    It is checked only in C, C++, Java and Python, and not with `build.run`.
