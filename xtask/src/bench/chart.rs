//! The bar chart of the bounded grids' rates.

use std::fmt::Write;

use anyhow::{Result, ensure};

use super::report::{Bar, rounded};

const WIDTH: usize = 760;
const HEADING: usize = 72;
const ROW: usize = 28;
const LABELS: usize = 300;
const LONGEST_BAR: f64 = 400.0;

pub(super) fn draw(bars: &[Bar]) -> Result<String> {
    ensure!(!bars.is_empty(), "the chart needs the groups life, rules and isotropic");
    let mut bars: Vec<_> = bars.iter().collect();
    bars.sort_by(|a, b| b.rate.total_cmp(&a.rate));
    let height = HEADING + ROW * bars.len() + 16;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="14" fill="#1f2328">
<title>Cell updates a second</title>
<rect width="100%" height="100%" rx="8" fill="#ffffff"/>
<text x="20" y="32" font-size="17" font-weight="bold">A random 4096 × 4096 grid on one core</text>
<text x="20" y="53" fill="#59636e">Billions of cell updates a second; longer is faster</text>
"##
    );
    for (row, bar) in bars.iter().enumerate() {
        let (top, length) = (HEADING + ROW * row, LONGEST_BAR * bar.rate / bars[0].rate);
        let (program, colour) = match bar.is_ours {
            true => ("gridgame, ", "#1f6feb"),
            false => ("", "#8c959f"),
        };
        writeln!(
            svg,
            r#"<g transform="translate({LABELS} {top})"><text x="-10" y="15" text-anchor="end">{program}{}</text><rect width="{:.1}" height="20" fill="{colour}"/><text x="{:.1}" y="15">{}</text></g>"#,
            bar.label,
            length.max(1.0),
            length + 8.0,
            rounded(bar.rate / 1e9)
        )?;
    }
    Ok(svg + "</svg>\n")
}
