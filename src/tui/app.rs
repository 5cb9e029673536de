//! The state of the screens, and the way from a command to what they show next.

use std::path::PathBuf;

use ratatui::layout::Rect;

use super::keys::Keymap;
use super::picker::Picker;
use super::prompt::Prompt;
use super::view::{Cursor, SheetView, Target, listed_files};
use crate::campaign::Campaign;
use crate::command::{Answer, Command, ExportFormat, Request, Subject};
use crate::config::Config;
use crate::party::{FileName, Party, Survey};
use crate::play::{Refusal, Reply, balance};
use crate::report::{self, overview};
use crate::text::printable;

/// The party screen offers a balance unasked only while working one out costs next to nothing.
const MOST_ENTRIES_FOR_ADVICE: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Party,
    Sheet,
}

/// What the terminal's owner must do after an event.
#[derive(Debug, PartialEq)]
pub enum Flow {
    Continue,
    Quit,
    Suspend,
    Edit(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Done,
    Hint,
    Refusal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub tone: Tone,
    pub lines: Vec<String>,
}

impl Notice {
    pub fn new(tone: Tone, text: impl ToString) -> Self {
        Self { tone, lines: text.to_string().lines().map(String::from).collect() }
    }
}

impl From<&Reply> for Notice {
    fn from(reply: &Reply) -> Self {
        Self { tone: Tone::Done, lines: reply.lines().map(String::from).collect() }
    }
}

pub struct Pager {
    pub title: String,
    pub text: String,
    /// The first line shown. Drawing keeps it within the text.
    pub top: usize,
    /// What Enter does.
    pub confirms: Option<Command>,
}

pub enum Overlay {
    Prompt(Box<Prompt>),
    Picker(Picker),
    Pager(Pager),
}

/// What drawing leaves for the next event and the next frame.
#[derive(Default)]
pub struct Layout {
    pub targets: Vec<(Rect, Target)>,
    pub party_top: usize,
    pub pane_tops: Vec<usize>,
    pub facts_top: usize,
}

/// What holds for the whole party until something changes.
pub struct PartyView {
    pub survey: Survey,
    pub pace: Vec<String>,
    pub clock: Vec<String>,
    pub food: Option<String>,
    /// These are worked out when first drawn, as most frames need neither.
    pub advice: Option<Option<String>>,
    /// The end of the log, and how many events were asked for.
    pub recent: Option<(usize, String)>,
}

impl PartyView {
    fn of(party: &Party) -> Self {
        let survey = Survey::of(party);
        Self {
            pace: overview::pace(party, &survey),
            clock: overview::clock(party),
            food: overview::food(party),
            survey,
            advice: None,
            recent: None,
        }
    }

    /// What `balance` would do, where it would do something.
    pub fn advice(&mut self, party: &Party) -> Option<&str> {
        let work_out = || {
            let is_small =
                party.members.iter().flat_map(|member| member.sheet.walk()).nth(MOST_ENTRIES_FOR_ADVICE).is_none();
            let proposal = is_small.then(|| balance::propose(party))?;
            match &proposal.steps(party)[..] {
                [] => None,
                [step] => Some(format!("{step}, and {}", proposal.verdict)),
                steps => Some(format!("after {} hand-overs, {}", steps.len(), proposal.verdict)),
            }
        };
        self.advice.get_or_insert_with(work_out).as_deref()
    }
}

pub struct App {
    pub(super) campaign: Campaign,
    pub(super) keymap: Keymap,
    pub(super) is_ascii: bool,
    pub(super) has_color: bool,
    pub(super) screen: Screen,
    /// The member under the cursor, or whose sheet is open.
    pub(super) member: Option<FileName>,
    pub(super) cursor: Cursor,
    pub(super) party_view: PartyView,
    pub(super) sheet_view: Option<SheetView>,
    pub(super) overlay: Option<Overlay>,
    pub(super) notice: Option<Notice>,
    /// Why the folder cannot be read. It shows until the folder can be.
    pub(super) trouble: Option<String>,
    pub(super) layout: Layout,
    pub(super) typed_commands: Vec<String>,
    pub(super) last_search: String,
}

impl App {
    pub fn new(mut campaign: Campaign, subject: &Subject, config: &Config, has_color: bool) -> anyhow::Result<Self> {
        let keymap = Keymap::new(&config.keys)?;
        campaign.refresh()?;
        let party = campaign.party();
        let chosen = match subject {
            Subject::Chosen(file) => Some(file.clone()),
            _ => subject.stated(party)?.map(|who| party.members[who].file.clone()),
        };
        let first = listed_files(party).next().cloned();
        let mut app = Self {
            keymap,
            is_ascii: config.ascii,
            has_color,
            screen: if chosen.is_some() { Screen::Sheet } else { Screen::Party },
            member: None,
            cursor: Cursor::Gap(0),
            party_view: PartyView::of(party),
            sheet_view: None,
            overlay: first.is_none().then(|| Overlay::Picker(super::menus::welcome())),
            notice: None,
            trouble: None,
            layout: Layout::default(),
            typed_commands: Vec::new(),
            last_search: String::new(),
            campaign,
        };
        app.select_member(chosen.or(first));
        Ok(app)
    }

    pub(super) fn party(&self) -> &Party {
        self.campaign.party()
    }

    /// Whom a command given now is about.
    pub(super) fn subject(&self) -> Subject {
        match (self.member.clone(), self.screen) {
            (Some(file), Screen::Sheet) => Subject::Chosen(file),
            (Some(file), Screen::Party) => Subject::Selected(file),
            (None, _) => Subject::Vacant,
        }
    }

    pub(super) fn member_position(&self) -> Option<usize> {
        listed_files(self.party()).position(|file| Some(file) == self.member.as_ref())
    }

    pub(super) fn select_member(&mut self, file: Option<FileName>) {
        if self.member != file {
            self.member = file;
            self.rebuild_sheet();
            self.cursor = self.sheet_view.as_ref().map_or(Cursor::Gap(0), |view| view.cursor_at(0));
            (self.layout.pane_tops, self.layout.facts_top) = Default::default();
        }
    }

    fn rebuild_sheet(&mut self) {
        let who = self.member.as_ref().and_then(|file| self.party().position(file));
        self.sheet_view = who.map(|who| SheetView::of(self.party(), &self.party_view.survey, who));
    }

    /// Derives everything afresh. With `moves_on`, the cursor goes from something that is gone to its
    /// neighbor; a change from outside must never do that.
    fn rebuild(&mut self, moves_on: bool, member_position: Option<usize>) {
        let position = self.sheet_view.as_ref().and_then(|view| view.index(&self.cursor)).unwrap_or(0);
        self.party_view = PartyView::of(self.party());
        self.rebuild_sheet();
        if self.member_position().is_none() {
            if let Some(file) = self.member.as_ref().filter(|_| !moves_on) {
                self.notice = Some(Notice::new(Tone::Hint, Refusal::SheetGone(file.to_string())));
            }
            let neighbor =
                listed_files(self.party()).take(member_position.unwrap_or(0) + 1).last().filter(|_| moves_on).cloned();
            self.screen = Screen::Party;
            self.select_member(neighbor);
        } else if let Some(view) = &self.sheet_view {
            self.cursor = match (&self.cursor, view.index(&self.cursor)) {
                (Cursor::Item(_), Some(position)) => view.cursor_at(position),
                (Cursor::Item(_), None) if moves_on => view.cursor_at(position),
                (Cursor::Item(_), None) => Cursor::Gap(position),
                (Cursor::Field(_), None) => view.field_at(position),
                (cursor, _) => cursor.clone(),
            };
        }
    }

    /// Looks for changes from outside, and says whether the screen must be drawn again.
    pub fn tick(&mut self) -> bool {
        let edition = self.campaign.edition();
        let trouble = self.campaign.poll().err().map(|error| error.to_string());
        let has_changed = self.campaign.edition() != edition || trouble != self.trouble;
        self.trouble = trouble;
        if has_changed {
            // What it reported may no longer be so.
            self.notice = None;
            self.rebuild(false, None);
            self.refresh_overlay();
        }
        has_changed
    }

    /// Brings previews up to date.
    pub(super) fn refresh_overlay(&mut self) {
        match &mut self.overlay {
            Some(Overlay::Prompt(prompt)) => prompt.refresh(&self.campaign),
            Some(Overlay::Picker(picker)) => picker.refresh(&self.campaign),
            Some(Overlay::Pager(Pager { confirms: Some(_), .. })) => {
                self.overlay = None;
                self.run(Command::Balance { apply: false });
            }
            _ => {}
        }
    }

    pub(super) fn open(&mut self, overlay: impl Into<Overlay>) {
        self.overlay = Some(overlay.into());
        if !matches!(self.overlay, Some(Overlay::Pager(_))) {
            self.refresh_overlay();
        }
    }

    pub fn refuse(&mut self, cause: impl ToString) {
        self.notice = Some(Notice::new(Tone::Refusal, cause));
    }

    /// Runs a command on whatever is selected.
    pub(super) fn run(&mut self, command: Command) {
        self.send(Request::new(command, self.subject()));
    }

    pub(super) fn send(&mut self, request: Request) {
        if let Err(cause) = self.execute(request) {
            self.refuse(format_args!("{cause:#}"));
        }
    }

    /// The one way in which the screens change a sheet.
    pub(super) fn execute(&mut self, request: Request) -> anyhow::Result<()> {
        let moves_on = selects_a_neighbor(&request.command);
        let (position, title) = (self.member_position(), title_of(&request.command));
        let (edition, answer) = (self.campaign.edition(), self.campaign.run(request));
        if self.campaign.edition() != edition {
            self.rebuild(moves_on && answer.is_ok(), position);
        }
        self.present(answer?, title)
    }

    fn present(&mut self, answer: Answer, title: &str) -> anyhow::Result<()> {
        let pager = |text, top, confirms| Pager { title: title.into(), text, top, confirms };
        match &answer {
            Answer::Reply(reply) => {
                if let Some(file) = &reply.sheet {
                    self.select_member(Some(file.clone()));
                    // A mule or a hireling is made in passing; a character has a sheet to fill in.
                    let is_character = self.sheet_view.as_ref().is_some_and(|view| view.member.sheet.kind.is_none());
                    self.screen = if is_character { Screen::Sheet } else { self.screen };
                }
                if let Some((view, position)) =
                    self.sheet_view.as_ref().and_then(|view| Some((view, view.position(reply.item?)?)))
                {
                    self.cursor = view.cursor_at(position);
                }
                self.notice = Some(reply.into());
            }
            Answer::Sheet(who) => {
                self.select_member(Some(self.party().members[*who].file.clone()));
                self.screen = Screen::Sheet;
            }
            Answer::Party => self.screen = Screen::Party,
            Answer::Export(format, who) => {
                let name = who.map_or("party", |who| self.party().members[who].file.stem());
                let ending = match format {
                    ExportFormat::Text => "txt",
                    ExportFormat::Markdown => "md",
                    ExportFormat::Html => "html",
                };
                let text = report::text(&answer, self.party())? + "\n";
                let path = self.campaign.write_export(&format!("{name}.{ending}"), &printable(&text))?;
                self.notice = Some(Notice::new(Tone::Done, format_args!("Wrote {}", path.display())));
            }
            _ => match (&answer, report::text(&answer, self.party())?) {
                (Answer::Balance(proposal), text) if !proposal.hand_overs.is_empty() => {
                    self.open(pager(text, 0, Some(Command::Balance { apply: true })));
                }
                (Answer::Log(_), text) => self.open(pager(text, usize::MAX, None)),
                (_, text) if text.contains('\n') => self.open(pager(text, 0, None)),
                (_, text) => self.notice = Some(Notice::new(Tone::Done, text)),
            },
        }
        Ok(())
    }
}

/// Whether the cursor should go on to the next thing if this command takes its own away. A key that
/// is pressed again and again, to use or count down, must stop when the stack runs out.
fn selects_a_neighbor(command: &Command) -> bool {
    use Command::{Delete, Drop, Edit, Give, Move, Pickup, Redo, Remove, Sample, Undo};
    match command {
        Remove { item } => item.len() == 1,
        _ => matches!(
            command,
            Give { .. } | Move { .. } | Edit { .. } | Drop { .. } | Pickup { .. } | Delete | Undo | Redo | Sample
        ),
    }
}

fn title_of(command: &Command) -> &'static str {
    match command {
        Command::Balance { .. } => "Balance",
        Command::Log => "Log",
        Command::Check => "Faults",
        _ => "Rules",
    }
}

impl From<Prompt> for Overlay {
    fn from(prompt: Prompt) -> Self {
        Self::Prompt(Box::new(prompt))
    }
}

impl From<Picker> for Overlay {
    fn from(picker: Picker) -> Self {
        Self::Picker(picker)
    }
}

impl From<Pager> for Overlay {
    fn from(pager: Pager) -> Self {
        Self::Pager(pager)
    }
}
