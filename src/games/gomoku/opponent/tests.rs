use rand::seq::IteratorRandom;

use super::*;
use crate::games::gomoku::rules::Ending;

/// The same search however busy the machine is.
fn choose(game: &Game, level: Level) -> Choice {
    choose_until(game, level, 1, &|| false).unwrap()
}

/// A game with X to move, from a picture with as many of each stone.
fn pictured(picture: &str) -> Game {
    let rows = &picture.split(' ').collect::<Vec<_>>();
    let shape = Shape { height: rows.len(), width: rows[0].len() };
    let stones = |symbol| {
        shape
            .cells()
            .filter(move |it| rows[it.row].as_bytes()[it.column] == symbol)
    };
    assert_eq!(stones(b'X').count(), stones(b'O').count());
    let mut game = Game::new(shape);
    for (x, o) in stones(b'X').zip(stones(b'O')) {
        game.place(x).and_then(|()| game.place(o)).unwrap();
    }
    game
}

fn fives(game: &Game, player: Player) -> Vec<Cell> {
    game.board
        .empty_cells()
        .filter(|&it| !game.board.wins(it, player).is_empty())
        .collect()
}

/// Each position of some games that are played at random.
fn random_positions(games: usize) -> Vec<Game> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut positions = Vec::new();
    for _ in 0..games {
        let mut game = Game::new(Shape {
            height: rng.random_range(5..=15),
            width: rng.random_range(5..=15),
        });
        while game.ending.is_none() {
            positions.push(game.clone());
            game.place(game.board.empty_cells().choose(&mut rng).unwrap())
                .unwrap();
        }
    }
    positions
}

#[test]
fn above_the_lowest_level_a_win_is_taken_and_a_five_blocked() {
    let (mut wins, mut blocks) = (0, 0);
    for game in random_positions(40) {
        let [own, other] =
            [game.to_move(), game.to_move().other()].map(|it| fives(&game, it));
        let (due, tally) = if own.is_empty() {
            (other, &mut blocks)
        } else {
            (own, &mut wins)
        };
        if !due.is_empty() {
            *tally += 1;
            assert!(due.contains(&choose(&game, Level::Medium).cell));
            assert!(due.contains(&choose(&game, Level::Hard).cell));
        }
    }
    assert!(wins > 50 && blocks > 50, "{wins} {blocks}");
}

#[test]
fn the_patterns_agree_with_the_rules_on_what_wins() {
    for game in random_positions(10) {
        let order: Vec<Cell> = game.board.shape().cells().collect();
        let mut position = Position::new(&game.board, &order);
        let tried = position.free_points().next().unwrap();
        position.place(tried, Player::O);
        position.take_back(tried, Player::O);
        for player in Player::BOTH {
            let seen: Vec<Cell> = position
                .making(player, Threat::Five)
                .map(Point::cell)
                .collect();
            assert_eq!(seen, fives(&game, player));
        }
    }
}

/// Answers each four by the rules alone, and returns how many it took to win.
fn fours_to_win(mut game: Game) -> usize {
    let attacker = game.to_move();
    let mut fours = 0;
    loop {
        game.place(choose(&game, Level::Hard).cell).unwrap();
        if game.ending.is_some() {
            return fours;
        }
        assert_eq!(fives(&game, attacker.other()), []);
        fours += 1;
        game.place(fives(&game, attacker)[0]).unwrap();
    }
}

#[test]
fn a_win_by_fours_is_as_long_as_it_is_said_to_be() {
    let mut longest = 0;
    for game in random_positions(25) {
        let order: Vec<Cell> = game.board.shape().cells().collect();
        let mut search =
            Search::new(Position::new(&game.board, &order), &|| false);
        let is_calm =
            Player::BOTH.iter().all(|&it| fives(&game, it).is_empty());
        if is_calm && let Some((_, fours)) = search.win_by_fours(game.to_move())
        {
            assert_eq!(fours_to_win(game), fours);
            longest = longest.max(fours);
        }
    }
    assert!(longest >= 5, "{longest}");
}

#[test]
fn fours_come_before_answering_an_open_three() {
    let answer = |fifth_row| {
        let picture = format!(
            "OXXX..... ....X.... ....X.... ....X.... {fifth_row} ......... \
             ......... ..OOO.... ........O"
        );
        choose(&pictured(&picture), Level::Hard)
    };
    assert_eq!(answer("....O....").purpose, Purpose::Defend);
    assert_eq!(answer("........O").purpose, Purpose::Fours(1));
}

#[test]
fn each_level_beats_the_one_below_with_either_colour() {
    for levels in [[Level::Medium, Level::Easy], [Level::Hard, Level::Medium]] {
        for stronger in Player::BOTH {
            let mut game = Game::new(Shape::square(15));
            while game.ending.is_none() {
                let level = levels[usize::from(game.to_move() != stronger)];
                game.place(choose(&game, level).cell).unwrap();
            }
            let Some(Ending::Win { player, .. }) = game.ending else {
                panic!("{levels:?} drew")
            };
            assert_eq!(player, stronger, "{levels:?}");
        }
    }
}

#[test]
fn with_no_time_at_all_it_still_plays_to_the_end() {
    for side in [5, 15] {
        let mut game = Game::new(Shape::square(side));
        while let Some(choice) = choose_until(&game, Level::Hard, 1, &|| true) {
            game.place(choice.cell).unwrap();
        }
        assert!(game.ending.is_some());
    }
}
