# The words for the mistakes in the two built-in games.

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

## What the courses leave open

open-blank-line-in-a-move = blank line in a move
open-extra-space-in-a-move = extra space in a move
open-line-break-in-a-move = line break in a move
open-coordinate-03 = coordinate 03
open-coordinate-plus-3 = coordinate +3
open-coordinate-above-2147483647 = coordinate above 2147483647
open-wrong-coordinate-and-symbol = wrong coordinate and symbol
open-wrong-symbol-on-a-filled-cell = wrong symbol on a filled cell
open-crlf-line-end = CRLF line end
open-quit-with-q = quit with Q
open-quit-with-a-word = quit with a word
open-space-around-a-menu-answer = space around a menu answer
open-space-around-a-seed = space around a seed
open-empty-seed = empty seed
open-negative-seed = negative seed
open-non-numeric-seed = non-numeric seed
open-seed-above-2147483647 = seed above 2147483647
open-start-that-breaks-a-rule = start that breaks a rule
open-input-wrong-in-two-ways = input wrong in two ways
open-full-input-board = full input board
open-unsolvable-input-board = unsolvable input board
open-curly-quotes = curly quotes
open-six-in-a-line = six in a line
open-side-that-is-no-number = side that is no number
open-move-that-is-no-number = move that is no number
open-number-above-2147483647 = number above 2147483647

## Gomoku's tests of single functions

test-allocates = allocates without end
test-frees-twice = frees the same memory twice
test-no-heads = does not return a new[] array of `height` heads
test-short-row = makes a row too short
test-shared-cell = does not make each cell with its own `new Cell`
test-filled-cell = makes a cell that is not '.'
test-open-row = does not end a row in nullptr after `width` cells
test-returns = returns { $given }
test-returns-other = returns '{ $given }' instead of '{ $due }'
test-changes-board = changes the board
test-misplaces = does not put the symbol in that cell alone
test-refuses-and-changes = changes the board though it refuses
test-keeps-heads = does not free the array of heads
test-keeps-cells = does not free every cell
test-for-shape = for height { $height } and width { $width }
test-for-move = for { $symbol } at { $row } { $column } on this board
test-on-board = on this board
