//! The row of tabs, which appears with the second one.

use egui::{Align2, Rect, Role, ScrollArea, Sense, TextStyle, Ui, Vec2, WidgetInfo, vec2};

use super::widgets::{self, Emphasis};
use super::{Scene, actions, icons};
use crate::command::Command;

const HEIGHT: f32 = 26.0;
const PADDING: f32 = 10.0;
const CLOSE_BUTTON: f32 = 20.0;
const TITLE_WIDTHS: [f32; 2] = [78.0, 190.0];

#[derive(Default)]
pub(super) struct TabBar {
    /// The tab that was last scrolled into view, how many there were, and the room for them.
    revealed: (usize, usize, f32),
}

impl TabBar {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let (session, front) = (scene.session, scene.session.front_tab());
        let room = ui.available_width() - widgets::ICON_BUTTON.x - 2.0;
        let longest = (room / session.tab_count() as f32 - 2.0 * PADDING - CLOSE_BUTTON)
            .clamp(TITLE_WIDTHS[0], TITLE_WIDTHS[1]);
        let layout = (front, session.tab_count(), room);
        let is_new = std::mem::replace(&mut self.revealed, layout) != layout;
        if session.awaits_other_tab() {
            ui.disable();
        }
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().interact_size.y = widgets::ICON_BUTTON.y;
        ui.horizontal(|ui| {
            ScrollArea::horizontal().max_width(room).show(ui, |ui| {
                for (index, (title, is_modified)) in session.tab_titles().enumerate() {
                    let title = format!("{}{title}", if is_modified { "*" } else { "" });
                    let rect = tab(ui, scene, index, &title, longest);
                    if is_new && index == front {
                        ui.scroll_to_rect(rect, None);
                    }
                }
            });
            widgets::icon_actions(ui, scene, &[(actions::NEW_TAB, icons::ZOOM_IN)]);
        });
    }
}

fn tab(ui: &mut Ui, scene: &mut Scene, index: usize, title: &str, longest: f32) -> Rect {
    let is_front = index == scene.session.front_tab();
    let colour = if is_front { scene.palette.text } else { scene.palette.faint };
    let text = widgets::truncated(ui, title, TextStyle::Button, colour, longest, 1);
    let text = ui.painter().layout_job(text);
    let size = vec2(text.size().x + 1.5 * PADDING + CLOSE_BUTTON, HEIGHT);
    let (rect, tab) = ui.allocate_exact_size(size, Sense::click());
    tab.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_front, title));
    widgets::ground(ui, &tab, Emphasis::chosen_if(is_front));
    let place =
        Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(PADDING, 0.0), text.size());
    let tab = if text.elided { tab.on_hover_text(title) } else { tab };
    ui.painter().galley(place.min, text, colour);

    let centre = rect.right_center() - vec2(HEIGHT / 2.0, 0.0);
    let button = Rect::from_center_size(centre, Vec2::splat(CLOSE_BUTTON));
    let close = ui.interact(button, tab.id.with("close"), Sense::click());
    close.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Close {title}")));
    widgets::ground(ui, &close, Emphasis::Plain);
    icons::CROSS.paint(ui.painter(), centre, scene.palette.faint);
    if close.clicked() || tab.middle_clicked() {
        scene.send(Command::CloseTab(index));
    } else if tab.clicked() {
        scene.send(Command::ShowTab(index));
    }
    rect
}
