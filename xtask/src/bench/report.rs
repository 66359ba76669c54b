//! The figures, and their Markdown tables.

use std::fmt;

/// Those of the table of open-plane times.
pub(super) const TIME_COLUMNS: [&str; 12] = [
    "Pattern",
    "Turns",
    "Population",
    "`auto`",
    "`sparse`",
    "`hashlife`",
    "Golly HashLife",
    "Golly QuickLife",
    "lifelib",
    "gol_engines HashLife",
    "gol_engines StreamLife",
    "Fastest peer / `auto`",
];

#[derive(Clone, Copy)]
pub(super) enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// The figure is there for comparison.
    None,
}

/// What a figure counts.
#[derive(Clone, Copy)]
pub(super) enum Unit<'a> {
    /// A share of something, shown in per cent.
    Share(&'a str),
    /// A multiple of something.
    Times(&'a str),
    Plain(&'a str),
}

impl Unit<'_> {
    fn amount(self, figure: f64) -> String {
        match self {
            Self::Share(_) => format!("{}%", rounded(100.0 * figure)),
            Self::Times(_) => format!("{}x", rounded(figure)),
            Self::Plain(unit) => format!("{} {unit}", rounded(figure)),
        }
    }

    fn in_full(self, figure: f64) -> String {
        match self {
            Self::Share(whole) => format!("{} of {whole}", self.amount(figure)),
            Self::Times(other) => format!("{} {other}", self.amount(figure)),
            Self::Plain(_) => self.amount(figure),
        }
    }
}

/// One bar of the chart.
pub(super) struct Bar {
    pub(super) label: String,
    /// Cell updates a second.
    pub(super) rate: f64,
    pub(super) is_ours: bool,
}

#[derive(Default)]
pub(super) struct Report {
    targets: Vec<String>,
    times: Vec<String>,
    pub(super) bars: Vec<Bar>,
}

impl Report {
    /// Adds a row to the table of targets. `measured` is what the figure was worked out from.
    pub(super) fn add(&mut self, work: &str, measured: &str, figure: (f64, Unit), target: Target) {
        let (figure, unit) = figure;
        if figure.is_nan() {
            return self.add_row(&[work, measured, "", "", ""]);
        }
        let met = |is_met| if is_met { "yes" } else { "**no**" };
        let (target, met) = match target {
            Target::AtLeast(least) => (unit.amount(least), met(figure >= least)),
            Target::AtMost(most) => (format!("at most {}", unit.amount(most)), met(figure <= most)),
            Target::None => (String::new(), ""),
        };
        self.add_row(&[work, measured, &unit.in_full(figure), &target, met]);
    }

    /// Adds a rate of cell updates as a share of the gate `limit`.
    pub(super) fn add_share(&mut self, work: &str, (rate, limit): (f64, f64), target: Target) {
        let mut measured = billions(rate);
        if limit.is_finite() {
            measured += &format!(", limit {}", rounded(limit / 1e9));
        }
        self.add(work, &measured, (rate / limit, Unit::Share("the gate limit")), target);
    }

    fn add_row(&mut self, cells: &[&str; 5]) {
        let row = table_row(cells);
        eprintln!("{row}");
        self.targets.push(row);
    }

    /// Adds a row to the table of open-plane times.
    pub(super) fn add_times(&mut self, cells: &[String]) {
        let row = table_row(cells);
        eprintln!("{row}");
        self.times.push(row);
    }

    pub(super) fn add_bar(&mut self, label: &str, rate: f64, is_ours: bool) {
        self.bars.push(Bar { label: label.to_owned(), rate, is_ours });
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let targets = ["Work", "Measured", "Figure", "Target", "Met"];
        write_table(f, &targets, &self.targets)?;
        write_table(f, &TIME_COLUMNS, &self.times)
    }
}

fn write_table(f: &mut fmt::Formatter<'_>, columns: &[&str], rows: &[String]) -> fmt::Result {
    if rows.is_empty() {
        return Ok(());
    }
    let (head, rule) = (table_row(columns), "|---".repeat(columns.len()));
    writeln!(f, "{head}\n{rule}|\n{}\n", rows.join("\n"))
}

fn table_row(cells: &[impl AsRef<str>]) -> String {
    let cells: Vec<_> = cells.iter().map(AsRef::as_ref).collect();
    format!("| {} |", cells.join(" | "))
}

/// Three significant digits, or all that are before the point.
pub(super) fn rounded(figure: f64) -> f64 {
    let scale = 10f64.powf((2.0 - figure.log10().floor()).clamp(0.0, 9.0));
    (figure * scale).round() / scale
}

/// A rate of cell updates, in 10^9 a second.
pub(super) fn billions(rate: f64) -> String {
    format!("{} G cells/s", rounded(rate / 1e9))
}

pub(super) fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{} µs", rounded(seconds * 1e6)),
        ..1.0 => format!("{} ms", rounded(seconds * 1e3)),
        _ => format!("{} s", rounded(seconds)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_judged_before_rounding() {
        let mut report = Report::default();
        report.add("a", "", (0.49996, Unit::Share("all")), Target::AtLeast(0.5));
        report.add("b", "", (3.456, Unit::Plain("bits")), Target::AtMost(3.5));
        let rows = [
            "| a |  | 50% of all | 50% | **no** |",
            "| b |  | 3.46 bits | at most 3.5 bits | yes |",
        ];
        assert_eq!(report.targets, rows);
    }
}
