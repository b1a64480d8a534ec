//! A ruleset from outside the crate gets the packed search and checkpoints.

use nimbra::bitboard::{Geometry, Word};
use nimbra::packed::{PackedForm, Stones};
use nimbra::{
    Board, Checkpoint, Game, Kernel, Player, Position, Ruleset, RulesetError, Settings, Solver,
    Square,
};

/// A piece slides exactly `reach` squares in a line, and blocks the square that it left.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Slide {
    reach: usize,
    /// The reach in the packed form, if there is one.
    packed: Option<usize>,
}

impl Ruleset for Slide {
    type Position = Board;

    fn name(&self) -> &str {
        "slide"
    }

    fn write(&self, board: &Board) -> String {
        board.to_string()
    }

    fn moves(&self, board: &Board, player: Player) -> Vec<Board> {
        let piece = Square::piece(player);
        let slide = |from: (usize, usize), (down, right)| {
            let to = (0..self.reach).try_fold(from, |(row, column), _| {
                let next = (
                    row.checked_add_signed(down)?,
                    column.checked_add_signed(right)?,
                );
                (board.get(next)? == Square::Free).then_some(next)
            })?;
            let mut option = board.clone();
            (option[from], option[to]) = (Square::Blocked, piece);
            Some(option)
        };
        (board.places().filter(|&at| board[at] == piece))
            .flat_map(|from| [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|step| slide(from, step)))
            .flatten()
            .collect()
    }

    fn kernel(&self) -> Option<Kernel> {
        Some(Kernel::packed::<Packed>())
    }
}

#[derive(Clone, Copy)]
struct Packed(Geometry, usize);

impl PackedForm for Packed {
    type Ruleset = Slide;

    fn pack(ruleset: &Slide, board: &Board) -> Option<(Packed, Stones)> {
        let (geometry, stones) = Stones::of(board)?;
        Some((Packed(geometry, ruleset.packed?), stones))
    }

    fn unpack(self, stones: Stones) -> Board {
        stones.board(self.0)
    }

    fn layout(self) -> u16 {
        self.0.stride() as u16
    }

    fn moves(self, stones: Stones, player: Player, mut each: impl FnMut(Stones)) {
        let (own, other) = stones.sides(player);
        for from in own.members() {
            for step in self.0.steps() {
                let to = (0..self.1).fold(from, |at, _| step.forth(at) & stones.free);
                if to != 0 {
                    each(Stones::new(
                        stones.free ^ to,
                        player,
                        own ^ from ^ to,
                        other,
                    ));
                }
            }
        }
    }
}

fn slide(reach: usize, packed: Option<usize>, board: &str) -> Position {
    Position::read(Slide { reach, packed }, board).unwrap()
}

fn solver() -> Solver {
    let mut settings = Settings::default();
    settings.threads = 1;
    Solver::with_settings(settings)
}

#[test]
fn rulesets_of_one_type_have_their_own_tables_and_the_plain_values() {
    let solver = solver();
    let values = |reach| {
        ["x...|....|..o.", "x..|...|...|#.o", "x....o.."].map(|board| {
            let [packed, plain] = [Some(reach), None].map(|it| slide(reach, it, board).into());
            assert_eq!(solver.value(&packed), solver.value(&plain), "{plain}");
            solver.value(&packed)
        })
    };
    assert_ne!(values(1), values(2));
}

#[test]
fn the_solver_uses_the_packed_form_and_the_checker_tests_it() {
    let (right, wrong) = (slide(1, Some(1), "x..."), slide(1, Some(2), "x..."));
    assert_eq!(right.check_ruleset(100), Ok(4));
    assert!(matches!(
        wrong.check_ruleset(100),
        Err(RulesetError::Packed(_))
    ));
    let values = [right, wrong].map(|it| solver().value(&it.into()).to_string());
    assert_eq!(values, ["3", "1"]);
}

#[test]
fn a_checkpoint_saves_the_work_and_belongs_to_the_rules() {
    let (folder, board) = (
        tempfile::tempdir().unwrap(),
        "x....|.....|.....|.....|....o",
    );
    let path = folder.path().join("slide");
    let game = Game::from(slide(1, Some(1), board));
    let run = || {
        let solver = solver();
        let checkpoint = Checkpoint::open(&path, &game, false, &solver).unwrap();
        let verdict = solver.solve(&game, Player::Left);
        checkpoint.save(&solver).unwrap();
        (verdict, solver.progress().nodes)
    };
    let ((verdict, nodes), (again, fewer)) = (run(), run());
    assert_eq!(again, verdict);
    assert!(fewer < nodes / 2, "{fewer} nodes after {nodes}");
    let other = slide(2, Some(2), board).into();
    let error = Checkpoint::open(&path, &other, false, &solver()).unwrap_err();
    assert!(error.to_string().contains("other rules"), "{error}");
}
