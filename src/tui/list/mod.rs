//! A list of gear as a table that can be corrected before it is added.

mod draft;
mod lines;

use self::draft::{DraftList, Owner};
pub use self::lines::{ListLine, Mark};
use super::haul;
use super::notice::{Notice, Tone};
use super::prompt::{Prompt, Receiver, Submission};
use super::prompts::{RULING_HINT, SIZE_HINT, without_always};
use crate::command::verbs::treasure::Found;
use crate::command::{Request, Subject, with_receiver};
use crate::party::{FileName, Party};
use crate::play::{self, Edit, Event, PartyEdit, Refusal, SheetEdit, roster};
use crate::report::message::{self, SEPARATOR};
use crate::sheet::Name;
use crate::text::{excerpt, joined};

/// What can be done to one row.
#[derive(Clone, Copy, PartialEq)]
pub enum Correction {
    Ask(Question),
    Join,
    Split,
    LeaveOut,
    Member,
    Hold,
}

/// A correction that needs a typed answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Size,
    Words,
    Name,
}

pub struct ListTable {
    pub title: String,
    /// One for each row, as the answer being typed would leave them.
    pub lines: Vec<ListLine>,
    /// The change in load and speed that the whole list would make.
    pub outlook: Result<String, Refusal>,
    pub selected: usize,
    /// The first line shown. Drawing keeps the selection in view.
    pub top: usize,
    pub asking: Option<(Question, Prompt)>,
    /// The prompt that the list was typed at, with its text.
    pub origin: Prompt,
    file: FileName,
    /// The stash that a find is for, which may not have been made yet.
    place: Option<Name>,
    draft: DraftList,
}

impl ListTable {
    /// Reads the text of a prompt for gear. There is no table for text that lists nothing.
    pub fn of(origin: &Prompt, party: &Party) -> Option<Self> {
        let (mut staged, text) = (party.clone(), origin.text().trim());
        let (verb, list, file, place) = match origin.listed_for()? {
            Receiver::Sheet(file) => {
                let who = party.position(file)?;
                let (list, other) = with_receiver(text, &party.members[who], party);
                let file = party.members[other.unwrap_or(who)].file.clone();
                ("Add to", list, file, None)
            }
            Receiver::Find => {
                let (list, place) = Found::list_and_place(text);
                let place: Name = place.parse().ok()?;
                let who = roster::stash(&mut staged, &place).ok()?;
                (
                    "Found at",
                    list,
                    staged.members[who].file.clone(),
                    Some(place),
                )
            }
        };
        let owner = Owner::find(&staged, &file).ok()?;
        let draft = DraftList::read(owner, list).ok()?;
        let mut table = Self {
            title: format!("{verb} {}", owner.member().sheet.name),
            place,
            lines: Vec::new(),
            outlook: Ok(String::new()),
            selected: draft.first_doubt().unwrap_or(0),
            top: 0,
            asking: None,
            origin: origin.clone(),
            file,
            draft,
        };
        table.refresh(party);
        Some(table)
    }

    /// Whether the list should be looked over, and not added at once.
    pub fn needs_review(&self) -> bool {
        let is_too_much = matches!(
            self.outlook,
            Err(Refusal::OverLimit { .. } | Refusal::Crowded { .. })
        );
        let skips_some = self.draft.rows().iter().any(|row| row.read.is_err());
        self.origin.is_reviewed_whole()
            || self.place.is_some() && skips_some
            || self.draft.first_doubt().is_some()
            || is_too_much && self.lines.len() > 1
    }

    /// The party with the stash that a find would make.
    fn staged(&self, party: &Party) -> Party {
        let mut staged = party.clone();
        if let Some(place) = &self.place {
            // If it cannot be made, there is no owner to find, and that is refused.
            _ = roster::stash(&mut staged, place);
        }
        staged
    }

    /// Adds every row that is not left out, as one step.
    pub fn request(&self, party: &Party) -> Result<Request, Refusal> {
        let edit = self.edit(&self.draft, Owner::find(&self.staged(party), &self.file)?);
        let subject = match self.place {
            Some(_) => Subject::Unstated,
            None => Subject::Chosen(self.file.clone()),
        };
        Ok(Request::new(edit, subject))
    }

    fn edit(&self, draft: &DraftList, owner: Owner) -> Edit {
        match &self.place {
            Some(place) => Edit::Party(PartyEdit::Found(draft.items(owner), place.clone())),
            None => Edit::Sheet(self.file.clone(), SheetEdit::Add(draft.items(owner))),
        }
    }

    pub fn refresh(&mut self, party: &Party) {
        let staged = self.staged(party);
        let owner = match Owner::find(&staged, &self.file) {
            Ok(owner) => owner,
            Err(refusal) => {
                self.outlook = Err(refusal);
                return;
            }
        };
        let answered = self.answered(owner).ok();
        let draft = answered.as_ref().unwrap_or(&self.draft);
        let change = play::preview(self.edit(draft, owner), party);
        // A list that is too much still shows where each thing would go.
        let unchecked;
        let events: &[Event] = match &change {
            Ok(change) => &change.reply.events,
            Err(_) => {
                unchecked = owner.placings(draft.items(owner));
                &unchecked
            }
        };
        self.lines = lines::of(draft, owner.member(), events);
        self.outlook = change.map(|it| match haul::proposed(&it.reply.events) {
            Some(find) => haul::outline(find),
            None => joined(message::consequences(&it.reply.events), SEPARATOR),
        });
    }

    pub fn step(&mut self, steps: isize) {
        let last = self.lines.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(steps).min(last);
    }

    pub fn correct(&mut self, correction: Correction, party: &Party) -> anyhow::Result<()> {
        let staged = self.staged(party);
        let (owner, at) = (Owner::find(&staged, &self.file)?, self.selected);
        match correction {
            Correction::Ask(question) => self.ask(question)?,
            Correction::Join => self.draft.join(at, owner)?,
            Correction::Split => self.draft.split(at, owner)?,
            Correction::LeaveOut => self.draft.toggle_left_out(at, owner)?,
            Correction::Hold => self.draft.toggle_held(at)?,
            Correction::Member => self.draft.toggle_member(at)?,
        }
        Ok(())
    }

    fn ask(&mut self, question: Question) -> anyhow::Result<()> {
        let row = &self.draft.rows()[self.selected];
        let size_hint = format!("{SIZE_HINT}\n{RULING_HINT}");
        let (title, hint, start) = match question {
            Question::Size => {
                row.entry()?;
                ("Size", &*size_hint, "")
            }
            Question::Words => (
                "Words",
                "They are read again; a comma splits them",
                &*row.source,
            ),
            Question::Name => ("Name", "", &*row.entry()?.item.name),
        };
        let prompt = Prompt::new(title, hint, Subject::Vacant, |_, _, _| Submission::Nothing);
        self.asking = Some((question, prompt.starting_with(start, false)));
        Ok(())
    }

    /// The list as the answer typed so far would leave it.
    fn answered(&self, owner: Owner) -> anyhow::Result<DraftList> {
        let mut draft = self.draft.clone();
        if let Some((question, prompt)) = &self.asking
            && !prompt.text().trim().is_empty()
        {
            let (at, text) = (self.selected, prompt.text().trim());
            match question {
                Question::Size => {
                    let (size, is_ruling) = without_always(text);
                    draft.resize(at, size.parse()?, is_ruling)?
                }
                Question::Words => draft.reword(at, text, owner)?,
                Question::Name => draft.rename(at, text.parse()?)?,
            }
        }
        Ok(draft)
    }

    /// Takes the answer. One that is refused stays to be typed over.
    pub fn answer(&mut self, party: &Party) -> anyhow::Result<()> {
        self.draft = self.answered(Owner::find(&self.staged(party), &self.file)?)?;
        self.asking = None;
        Ok(())
    }

    pub fn is_on_animal(&self) -> bool {
        self.draft.rows()[self.selected].kind.is_some()
    }

    pub fn is_on_left_out(&self) -> bool {
        self.draft.rows()[self.selected].kept().is_none()
    }

    /// The question's hint, or the selected row's doubts, or else the words that it came from.
    pub fn notice(&self) -> Option<Notice> {
        if let Some((_, prompt)) = &self.asking {
            return Some(Notice::new(Tone::Hint, &prompt.hint));
        }
        let line = self.lines.get(self.selected)?;
        if !line.detail.is_empty() {
            return Some(Notice::new(Tone::Done, &line.detail));
        }
        let source = excerpt(&self.draft.rows()[self.selected].source);
        Some(Notice::new(Tone::Hint, format_args!("Read from: {source}")))
    }
}
