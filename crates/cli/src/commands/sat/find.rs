//! `gridgame find`.

use std::num::NonZeroU64;

use clap::Args;
use gridgame_core::Counts;
use gridgame_core::study::{self, BoxSymmetry};
use gridgame_formats::{Details, Format};

use super::search::{SearchArgs, conclude, write_dimacs};
use crate::arguments::{WorldArgs, values};
use crate::commands::examples;
use crate::console::Console;
use crate::error::{Result, Status};

/// Find a still life, an oscillator or a spaceship to order
///
/// It lives on the open plane, is not empty and has exactly the period P, and its turns 0 to P - 1
/// all fit in the box. Results that differ only in phase or place count as one. If it is proved that
/// there is none, the exit status is 1.
#[derive(Args, Debug)]
#[command(after_help = examples(&[
    ("A glider", "gridgame find --size 4x4 --period 4 --move 1,1"),
    ("The smallest ship at half the speed of light", "gridgame find --size 7x5 --period 4 --move 2,0 --fewest"),
    ("All still lifes that fit, the smallest first", "gridgame find --size 4x4 --period 1 --fewest -n all"),
    ("An oscillator of the Grid Game", "gridgame find --size 8x8 --period 4 --alive 3,5 --symmetry flip-x"),
]))]
#[command(mut_arg("to", |flag| flag.help("The format to write [default: by the extension of -o, else rle]")))]
pub(in crate::commands) struct Find {
    /// The box
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: (usize, usize),

    /// The least number of turns after which it is back; 1 for a still life
    #[arg(short, long, value_name = "P", value_parser = values::positive_number, allow_negative_numbers = true)]
    period: NonZeroU64,

    /// How far it moves in a period, to the right and downwards
    #[arg(long = "move", value_name = "DX,DY", default_value = "0,0", value_parser = values::offset, allow_hyphen_values = true)]
    displacement: (i64, i64),

    /// Any two-state rule on the nearest cells: B36/S23, B2-a/S12, B2/S34H, MAP... [default: life]
    #[arg(short, long)]
    rule: Option<String>,

    /// The neighbour counts whose rule is alive, such as 3,5
    #[arg(long, value_name = "COUNTS", value_parser = values::counts, conflicts_with = "rule")]
    alive: Option<Counts>,

    /// What every turn must have, about the middle of the box; flip-x mirrors left and right
    #[arg(long, value_name = "NAME", default_value = "none", ignore_case = true, value_parser = values::one_of(BoxSymmetry::ALL.to_vec(), BoxSymmetry::name))]
    symmetry: BoxSymmetry,

    #[command(flatten)]
    search: SearchArgs,

    /// The memory for the solver, such as 512M or 2G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    max_memory: Option<u64>,
}

impl Find {
    pub(super) fn execute(mut self, console: &Console) -> Result<Status> {
        let Self { rule, alive, max_memory, .. } = self;
        let flags = WorldArgs { rule, alive, max_memory, ..WorldArgs::default() };
        let find = study::Find::new(flags.plain_rule("find")?, self.size, self.period.get())
            .with_displacement(self.displacement)
            .with_symmetry(self.symmetry)
            .with_settings(flags.settings()?);
        let output = self.search.output.open(console)?;
        if self.search.dimacs {
            return write_dimacs(&|observer| find.to_dimacs(observer), output, console);
        }
        let mut details = Details::default();
        details.turns = Some(self.period.get().into());
        let conclusion = self.search.write_results(
            &|goal, each, observer| find.run(goal, each, observer),
            (Format::Rle, &details),
            output,
            console,
        )?;
        conclude(&conclusion, console)
    }
}
