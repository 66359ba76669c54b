//! The terminal, taken over whole.

use std::io::{self, Write};

use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use crate::console::Console;

/// The alternate screen. Dropping it restores the terminal.
pub(super) struct FullScreen<'a> {
    console: &'a Console<'a>,
    /// Whether keys can be read, which they cannot without a controlling terminal.
    pub(super) is_raw: bool,
}

impl<'a> FullScreen<'a> {
    pub(super) fn enter(console: &'a Console<'a>) -> io::Result<Self> {
        let is_raw = terminal::enable_raw_mode().is_ok();
        let screen = Self { console, is_raw };
        execute!(console.stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }
}

impl Drop for FullScreen<'_> {
    fn drop(&mut self) {
        let _ = execute!(self.console.stdout(), cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// Columns and rows.
pub(super) fn size() -> (u16, u16) {
    terminal_size::terminal_size_of(io::stdout())
        .map_or((80, 24), |(width, height)| (width.0, height.0))
}

/// Replaces the screen in one write, so that it does not flicker.
pub(super) fn show(console: &Console, lines: &[String], rows: u16) -> io::Result<()> {
    let mut frame = Vec::new();
    queue!(frame, terminal::BeginSynchronizedUpdate)?;
    for row in 0..rows {
        let line = lines.get(usize::from(row)).map_or("", String::as_str);
        queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
    }
    queue!(frame, terminal::EndSynchronizedUpdate)?;
    let mut out = console.stdout();
    out.write_all(&frame)?;
    out.flush()
}
