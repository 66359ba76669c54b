//! Seeded soups for every family of rules on every kind of edges.

use anyhow::{Result, bail};
use gridgame_conformance::reference::Rule;
use gridgame_conformance::{Dice, Model};
use gridgame_core::World;

pub(super) struct Soup {
    /// The rule, without its suffix.
    rule: String,
    pub(super) header: String,
    pub(super) rle: String,
}

pub(super) fn all() -> Vec<Soup> {
    let mut dice = Dice::new(1);
    let mut soups = Vec::new();
    for family in Dice::FAMILIES {
        for (width, height, b0) in [(20, 20, false), (71, 13, false), (14, 14, true)] {
            let bounded = dice.all_edges(width, height).into_iter();
            let suffixes = bounded.map(|edges| edges.suffix(width, height));
            for suffix in suffixes.chain(vec![String::new(); 4]) {
                let rule = dice.rule(family, b0);
                soups.push(Soup::draw(&mut dice, width, height, rule, &suffix));
            }
        }
    }
    soups
}

impl Soup {
    fn draw(dice: &mut Dice, width: usize, height: usize, rule: String, suffix: &str) -> Self {
        // Often smaller than its grid, so that it has to be centred as Golly does it.
        let (width, height) = (width - dice.size(0..=3), height - dice.size(0..=3));
        let header = format!("x = {width}, y = {height}, rule = {rule}{suffix}");
        let position = match suffix {
            "" => {
                let (x, y, turn) = (dice.offset(999), dice.offset(999), dice.size(0..=3));
                format!("#CXRLE Pos={x},{y} Gen={turn}\n")
            }
            _ => String::new(),
        };
        let line = |row: &Vec<u8>| row.iter().map(|&cell| ['b', 'o'][cell as usize]).collect();
        let lines: Vec<String> = dice.rows(width, height, 45).iter().map(line).collect();
        Self { rle: format!("{position}{header}\n{}!\n", lines.join("$\n")), rule, header }
    }

    /// For B0 on a bounded grid, which Golly does not run literally.
    pub(super) fn hold_to_reference(&self, mut world: World) -> Result<()> {
        let mut model = Model::of(&world);
        model.set_rule(Rule::parse(&self.rule).expect("the reference reads what the dice write"));
        model.advance(37);
        world.advance(37)?;
        match model.difference(&world) {
            Some(difference) => bail!("against the reference: {difference}"),
            None => Ok(()),
        }
    }
}
