//! The application in a page: what `web/main.js` calls.

#![allow(unreachable_pub, reason = "the page reaches them")]

use std::path::Path;

use eframe::{WebOptions, WebRunner};
use egui::{Event, Key, Modifiers};
use gridgame_core::{Engine, InstructionSet, Settings, yielding};
use gridgame_formats::{Document, Format, RuleFolders, write_universe};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::platform::{page, worker};
use crate::reading::every_state;
use crate::ui::{self, App};
use crate::{Command, Dialog};

/// Where settings, stamps and autosaves lie in the page's storage.
const FOLDER: &str = "/gridgame";

/// The application, once it runs.
#[wasm_bindgen]
#[expect(missing_debug_implementations, reason = "the runner has none")]
pub struct Application(WebRunner);

#[wasm_bindgen]
impl Application {
    /// Starts the editor or the compact player, which stores nothing.
    pub async fn start(canvas: HtmlCanvasElement, is_player: bool) -> Result<Self, JsValue> {
        std::panic::set_hook(Box::new(|panic| page::crash(&panic.to_string())));
        yielding::set_hook(worker::yield_if_due);
        let options = WebOptions {
            dithering: false,
            // Over a player, the wheel goes on scrolling the page around it.
            should_prevent_default: Box::new(move |event| match event {
                Event::MouseWheel { modifiers, .. } => !is_player || modifiers.command,
                _ => true,
            }),
            ..WebOptions::default()
        };
        let create: eframe::AppCreator = Box::new(move |creation| {
            let (context, settings) = (&creation.egui_ctx, Settings::default());
            Ok(Box::new(match is_player {
                true => App::player(context, settings),
                false => App::new(context, settings, Some(Path::new(FOLDER))),
            }))
        });
        let runner = WebRunner::new();
        runner.start(canvas, options, create).await?;
        Ok(Self(runner))
    }

    /// Brings back the tabs that earlier pages left, without asking. Returns whether there are any.
    pub fn restore(&self) -> bool {
        self.0.app_mut::<App>().is_some_and(|mut app| {
            let has_work = matches!(app.session().dialog(), Some(Dialog::Recover(_)));
            has_work.then(|| app.apply(Command::Restore)).is_some()
        })
    }

    /// Opens the address from its `#` on.
    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, link: String) {
        if let Some(mut app) = self.0.app_mut::<App>() {
            app.open_link(link);
        }
    }

    /// Stores what there is to store, as the page may go. Returns whether nothing would be lost.
    pub fn flush(&self) -> bool {
        self.0.app_mut::<App>().is_none_or(|mut app| app.flush())
    }
}

/// Whether the browser must leave a key alone, because an action has it.
#[wasm_bindgen(js_name = isShortcut)]
pub fn is_shortcut(key: &str, command: bool, shift: bool, alt: bool) -> bool {
    let modifiers = Modifiers { ctrl: command, command, shift, alt, mac_cmd: false };
    Key::from_name(key).is_some_and(|key| ui::is_shortcut(modifiers, key))
}

/// The answer to a puzzle as JSON, for the tests of this build's engines.
#[wasm_bindgen]
pub fn answer(puzzle: &str, engine: &str) -> Result<String, JsError> {
    let document = Document::parse(puzzle.as_bytes(), &every_state(RuleFolders::default()))?;
    let (mut universe, details) = document.into_universe()?;
    let engine =
        Engine::all().find(|it| it.name() == engine).ok_or(JsError::new("no such engine"))?;
    universe.set_settings(Settings::default().with_engine(engine))?;
    universe.advance(details.turns.clone().unwrap_or_default())?;
    let mut json = Vec::new();
    write_universe(&universe, &details, Format::Json, &mut json)?;
    Ok(String::from_utf8(json)?)
}

/// The name of the instruction set that this build's kernels use.
#[wasm_bindgen(js_name = instructionSet)]
pub fn instruction_set() -> String {
    InstructionSet::best().to_string()
}
