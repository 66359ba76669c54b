//! `gridgame-gui [OPTIONS] [FILE]`

// A release build for Windows opens no console beside its window.
#![cfg_attr(all(windows, not(debug_assertions)), windows_subsystem = "windows")]

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use gridgame_core::Settings;
use gridgame_formats::is_link;
use gridgame_gui::{App, Command, Source};

/// Names the window for the desktop entry, and the folder for settings and autosaves.
const ID: &str = "gridgame";

/// The Grid Game and other cellular automata, in a window
#[derive(Parser)]
#[command(name = "gridgame-gui", version, after_help = "F1 lists the keys.")]
struct Arguments {
    /// A puzzle, table or pattern in any format that gridgame reads, or a link
    file: Option<PathBuf>,
    /// Look for rule files in this folder too; may be repeated
    #[arg(long, value_name = "DIR")]
    rule_folder: Vec<PathBuf>,
    /// Keep the marks of a History pattern, as the window always does
    #[arg(long = "all-states")]
    _all_states: bool,
}

/// The exit statuses, as the command line has them.
const USAGE: u8 = 2;
const FAILURE: u8 = 3;

fn main() -> ExitCode {
    // With any handler, a save beyond `ulimit -f` fails as on a full disk, and the work stays open.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err((status, cause)) => {
            eprintln!("error: {cause}");
            status.into()
        }
    }
}

fn run() -> Result<(), (u8, String)> {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        Err(help) => return help.print().map_err(|error| (FAILURE, error.to_string())),
    };
    let settings = Settings::from_env().map_err(|error| (USAGE, error.to_string()))?;
    show_window(arguments, settings).map_err(|error| (FAILURE, explain(&error)))
}

fn show_window(
    Arguments { file, rule_folder, .. }: Arguments,
    settings: Settings,
) -> eframe::Result {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../assets/gridgame.png"));
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(ID)
        .with_title("gridgame")
        .with_icon(icon.unwrap_or_default())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([640.0, 440.0]);
    let options = eframe::NativeOptions {
        viewport,
        dithering: false,
        // The default menu's Cmd+Q ends the process at once, with no question about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    eframe::run_native(
        ID,
        options,
        Box::new(|creation| {
            let mut app =
                App::new(&creation.egui_ctx, settings, eframe::storage_dir(ID).as_deref());
            app.use_system_file_dialogs();
            for folder in rule_folder {
                app.add_rule_folder(folder);
            }
            if let Some(path) = file {
                match path.to_str().filter(|text| is_link(text) && !path.exists()) {
                    Some(link) => app.open_link(link.into()),
                    None => app.apply(Command::Open(Source::File(path))),
                }
            }
            Ok(Box::new(app))
        }),
    )
}

/// One line, without the source locations that the window libraries put in their errors.
fn explain(error: &eframe::Error) -> String {
    let message = error.to_string().replace('\n', " ");
    let cause = message
        .rsplit_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*message, |(_, cause)| cause);
    match error {
        eframe::Error::WinitEventLoop(_) => format!(
            "no display to open a window on ({}); `gridgame` works without one",
            cause.trim_end_matches('.')
        ),
        _ => format!("cannot open a window with OpenGL: {cause}"),
    }
}
