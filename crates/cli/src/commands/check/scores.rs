//! The scores of submissions: as a table, as CSV or as JSON Lines.

use std::io::{self, Write};

use gridgame_formats::printable;
use gridgame_judge::{Mistake, Verdict};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::report::{shortened, verdict};
use super::submission::Submission;
use crate::console::Console;
use crate::style::Tone;
use crate::words::counted;

/// What fits a table's last column.
const DETAIL_COLUMNS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Table,
    Csv,
    Json,
}

pub(super) struct Row {
    pub(super) solution: String,
    pub(super) verdict: Verdict,
    pub(super) passed: usize,
    pub(super) mistake: Option<Mistake>,
    /// One line on the first failure. It may quote the solution.
    pub(super) detail: String,
}

pub(super) struct Table<'a> {
    form: Form,
    /// The number of puzzles.
    total: usize,
    /// The columns that the longest name takes.
    name_width: usize,
    console: &'a Console<'a>,
}

impl<'a> Table<'a> {
    /// Writes the heading.
    pub(super) fn start(
        form: Form,
        submissions: &[Submission],
        total: usize,
        console: &'a Console,
    ) -> io::Result<Self> {
        let widths = submissions.iter().map(|submission| printable(&submission.name()).width());
        let table =
            Self { form, total, name_width: widths.fold("solution".len(), usize::max), console };
        match form {
            Form::Table => {
                table.write_line(["solution", "verdict", "passed", "why"], [Tone::Accent; 4])?;
            }
            Form::Csv => table
                .write_record(["solution", "verdict", "passed", "total", "mistake", "detail"])?,
            Form::Json => {}
        }
        Ok(table)
    }

    pub(super) fn add(&self, row: &Row) -> io::Result<()> {
        let Row { solution, passed, detail, .. } = row;
        let (verdict, mistake, total) =
            (row.verdict.name(), row.mistake.map(Mistake::name), self.total);
        match self.form {
            Form::Table => {
                let tone = if row.verdict == Verdict::Passed { Tone::Good } else { Tone::Bad };
                let why = shortened(mistake.unwrap_or(detail), DETAIL_COLUMNS);
                let cells = [&*printable(solution), verdict, &format!("{passed}/{total}"), &why];
                self.write_line(cells, [Tone::Plain, tone, Tone::Plain, Tone::Plain])
            }
            Form::Csv => {
                let [passed, total] = [passed, &total].map(usize::to_string);
                let [solution, detail] = [solution, detail].map(|text| spreadsheet_text(text));
                self.write_record([
                    &solution,
                    verdict,
                    &passed,
                    &total,
                    mistake.unwrap_or_default(),
                    &detail,
                ])
            }
            Form::Json => writeln!(
                self.console.stdout(),
                r#"{{"solution": {}, "verdict": "{verdict}", "passed": {passed}, "total": {total}, "mistake": {}}}"#,
                json!(solution),
                json!(mistake),
            ),
        }
    }

    pub(super) fn finish(self, passed: u64, all: u64) -> io::Result<()> {
        if self.form == Form::Table {
            writeln!(self.console.stdout())?;
            verdict(
                self.console,
                passed == all,
                format!("{passed} of {} passed", counted(all, "submission")),
            )?;
        }
        Ok(())
    }

    fn write_line(&self, cells: [&str; 4], tones: [Tone; 4]) -> io::Result<()> {
        let padding = " ".repeat(self.name_width - cells[0].width());
        let score_width = (2 * self.total.to_string().len() + 1).max("passed".len());
        let [name, verdict, score, why] =
            [0, 1, 2, 3].map(|at| self.console.palette().paint(tones[at], cells[at]));
        let line = format!("{name}{padding}  {verdict:13}  {score:>score_width$}  {why}");
        writeln!(self.console.stdout(), "{}", line.trim_end())
    }

    fn write_record(&self, cells: [&str; 6]) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(cells)?;
        self.console.stdout().write_all(&writer.into_inner().map_err(|error| error.into_error())?)
    }
}

/// Text that a spreadsheet takes for no formula, even one that splits cells at semicolons.
fn spreadsheet_text(text: &str) -> String {
    let text = shortened(text, 500);
    let guarded =
        |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        };
    text.split(';').map(guarded).collect::<Vec<_>>().join(";")
}
