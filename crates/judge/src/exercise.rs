//! The exercise, as a problem package in Kattis's format. `exercise/` has the files that never change.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Puzzle;
use crate::error::{Error, Result};
use crate::puzzle::{MAX_CELLS, MAX_TURNS, to_judge_answer};
use crate::random::Dice;

macro_rules! files {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../exercise/", $name)))),*] };
}

const FILES: [(&str, &str); 11] = files![
    "problem.txt",
    "problem.yaml",
    "domjudge-problem.ini",
    "problem_statement/problem.en.tex",
    "attachments/solution.py",
    "attachments/solution.js",
    "attachments/Solution.java",
    "attachments/solution.cpp",
    "attachments/solution.rs",
    "input_validators/validate.py",
    "submissions/accepted/plain.py",
];

/// A statement, starter files, and puzzles with their answers.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// Each with the path of its files, less the extension.
    puzzles: Vec<(String, Puzzle)>,
}

impl Exercise {
    /// This many puzzles reach the limits and catch every classic mistake.
    pub const LEAST_PUZZLES: usize = 10;

    /// How many of the puzzles are samples, which the students see.
    pub const SAMPLES: usize = 2;

    /// The exercise with `count` puzzles, or with the least number. One seed gives one exercise.
    pub fn new(seed: u64, count: usize) -> Self {
        let mut dice = Dice(seed);
        let side = MAX_CELLS..=MAX_CELLS;
        let mut secret = vec![
            ("no-turns", dice.puzzle(4..=9, 4..=9, 0..=0)),
            ("empty-start", dice.empty(2)),
            ("dies-and-returns", dice.dying(3)),
            ("few-cells", dice.sparse()),
            ("few-turns", dice.lively(8..=12, 8..=12, 7)),
            ("one-row", dice.lively(side.clone(), 1..=1, 20)),
            ("one-column", dice.lively(1..=1, side, 21)),
            ("largest", dice.lively(40..=40, 25..=25, MAX_TURNS)),
        ];
        let more = (Self::LEAST_PUZZLES..count).map(|number| match number % 4 {
            0 => ("tiny", dice.puzzle(1..=3, 1..=3, 1..=5)),
            1 => ("long", dice.puzzle(4..=9, 4..=9, 100..=MAX_TURNS)),
            _ => ("random", dice.puzzle(5..=31, 5..=31, 1..=50)),
        });
        secret.extend(more);
        secret.sort_by_key(|(_, puzzle)| puzzle.work());

        let digits = secret.len().to_string().len().max(2);
        let samples = [2, 1]
            .into_iter()
            .zip(1..)
            .map(|(k, number)| (format!("data/sample/{number}"), Puzzle::example(k)));
        let secret = secret.into_iter().zip(1..).map(|((name, puzzle), number)| {
            (format!("data/secret/{number:0digits$}-{name}"), puzzle)
        });
        Self { puzzles: samples.chain(secret).collect() }
    }

    /// Writes all its files into `folder` or, if one of them exists or cannot be written, none.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let answers = Puzzle::answers(self.puzzles.iter().map(|(_, puzzle)| puzzle));
        let pairs = self.puzzles.iter().zip(answers).flat_map(|((name, puzzle), answer)| {
            [
                (format!("{name}.in"), puzzle.to_judge_input()),
                (format!("{name}.ans"), to_judge_answer(answer)),
            ]
        });
        let files = FILES.into_iter().map(|(name, content)| (name.to_owned(), content.to_owned()));
        let mut made = Vec::new();
        for (name, content) in files.chain(pairs) {
            let path = folder.join(name);
            if let Err(error) = create(&path, &content, &mut made) {
                for path in made.iter().rev() {
                    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
                }
                return Err(Error::io(format!("write {}", path.display()))(error));
            }
        }
        Ok(())
    }
}

/// Writes a new file, and adds it to `made` after the folders that had to be made for it.
fn create(path: &Path, content: &str, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let folders = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
    let missing: Vec<_> = folders.take_while(|folder| !folder.exists()).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        made.push(folder.to_owned());
    }
    let mut file = File::create_new(path)?;
    made.push(path.to_owned());
    // A checkout on Windows may have changed the line ends, and the format allows only these.
    file.write_all(content.replace("\r\n", "\n").as_bytes())
}

#[cfg(test)]
mod tests {
    use gridgame_conformance::Model;

    use super::*;
    use crate::mistake::Bug;

    fn secret(seed: u64, count: usize) -> Vec<Puzzle> {
        Exercise::new(seed, count)
            .puzzles
            .into_iter()
            .skip(Exercise::SAMPLES)
            .map(|(_, puzzle)| puzzle)
            .collect()
    }

    #[test]
    fn the_least_set_catches_every_classic_mistake() {
        for seed in 0..100 {
            let puzzles = secret(seed, 0);
            for bug in Bug::ALL {
                assert!(puzzles.iter().any(|puzzle| bug.shows_in(puzzle)), "seed {seed}: {bug:?}");
            }
        }
    }

    #[test]
    fn the_least_set_reaches_the_limits() {
        let puzzles = secret(1, 0);
        assert_eq!(puzzles.len() + Exercise::SAMPLES, Exercise::LEAST_PUZZLES);
        let has = |wanted: fn((usize, usize, u64)) -> bool| {
            puzzles
                .iter()
                .any(|puzzle| wanted((puzzle.grid.height(), puzzle.grid.width(), puzzle.turns)))
        };
        assert!(
            has(|size| matches!(size, (1, 1000, _))) && has(|size| matches!(size, (1000, 1, _)))
        );
        assert!(
            has(|size| matches!(size, (_, _, 0))) && has(|size| matches!(size, (25, 40, 1000)))
        );
    }

    #[test]
    fn the_answers_are_the_references() {
        let puzzles = secret(3, 300);
        assert_eq!(Puzzle::answers(&puzzles).count(), puzzles.len());
        for (puzzle, answer) in puzzles.iter().zip(Puzzle::answers(&puzzles)) {
            let mut model = Model::of(&puzzle.world_after(0));
            model.advance(puzzle.turns);
            let answer = to_judge_answer(answer);
            let row = |line: &str| line.split(' ').map(|cell| cell.parse().unwrap()).collect();
            assert_eq!(answer.lines().map(row).collect::<Vec<Vec<u8>>>(), model.rows());
        }
    }
}
