//! Each question that the screens ask, and the request that its answer makes.

use super::complete::{self, Completer, Vocabulary};
use super::prompt::{Prompt, Submission, has_options};
use super::view::SelectedItem;
use crate::command::verbs::campaign::Import;
use crate::command::verbs::character::{Hp, Xp};
use crate::command::verbs::dice::Roll;
use crate::command::verbs::gear::Add;
use crate::command::verbs::spells::{Spell, SpellAction};
use crate::command::verbs::trade::Pay;
use crate::command::verbs::treasure::Split;
use crate::command::{Command, CommandLine, Request, Subject, brief};
use crate::field::{Field, Style};
use crate::party::{Member, Party};
use crate::play::{Edit, Revision, SheetEdit};
use crate::rules::Role;
use crate::sheet::{Invalid, ItemId};

/// Asks for a command's words. They go through the grammar only if they have options in them.
fn words_for(
    title: &str,
    hint: &str,
    subject: Subject,
    command: impl Fn(Vec<String>) -> Command + 'static,
) -> Prompt {
    let name = command(Vec::new()).record().name;
    let read = move |text: &str, subject: &Subject, _: &Party| {
        if text.is_empty() {
            Submission::Nothing
        } else if has_options(text) {
            line(&format!("{name} {text}"), subject, None)
        } else {
            Request::new(command(vec![text.into()]), subject.clone()).into()
        }
    };
    Prompt::new(title, hint, subject, read)
        .completing(Completer::Arguments(name, Vocabulary::default()))
}

fn line(text: &str, subject: &Subject, selection: Option<ItemId>) -> Submission {
    match CommandLine::read(text) {
        Ok(CommandLine { character, command }) => {
            let subject = character.map_or(subject.clone(), Subject::Named);
            Request {
                selection,
                ..Request::new(command, subject)
            }
            .into()
        }
        Err(error) if !error.use_stderr() => Submission::Help(error.render().to_string()),
        Err(error) => Submission::Invalid(brief(&error)),
    }
}

/// The `:` prompt, where `@` is the selected item.
pub fn command(subject: Subject, selection: Option<ItemId>) -> Prompt {
    let read = move |text: &str, subject: &Subject, _: &Party| {
        if text.is_empty() {
            Submission::Nothing
        } else {
            line(text, subject, selection)
        }
    };
    let hint = "`help` lists the commands. Tab completes, Up recalls, @ is the selected item";
    Prompt::new(":", hint, subject, read).completing(Completer::Command(Vocabulary::default()))
}

pub fn find(subject: Subject) -> Prompt {
    Prompt::new(
        "Find",
        "Enter alone goes to the next match",
        subject,
        |_, _, _| Submission::Search,
    )
}

pub fn note(member: &Member, subject: Subject) -> Prompt {
    let file = member.file.clone();
    let edit = move |text: &str| Edit::Sheet(file.clone(), SheetEdit::AddNote(text.into()));
    Prompt::asking("Note", "A line for the end of the notes", subject, edit).taking_list()
}

pub fn import() -> Prompt {
    let hint = "A path to a sheet, or to Shadowdarklings, Kettlewright or Foundry OSE JSON";
    words_for("Import", hint, Subject::Vacant, |file| {
        Command::Import(Import {
            file,
            ..Import::default()
        })
    })
}

pub fn damage(subject: Subject) -> Prompt {
    let hint = "5 is damage, +5 heals, 7/9 sets HP and its maximum, max +1d8 adds to both";
    words_for("Damage", hint, subject, |change| {
        Command::Hp(Hp {
            change,
            is_damage: true,
        })
    })
}

pub fn pay(subject: Subject) -> Prompt {
    words_for(
        "Pay",
        "An amount, such as 12 gp 5 sp; then, if you like, to WHO and for REASON",
        subject,
        |amount| Command::Pay(Pay { amount }),
    )
}

pub fn xp(subject: Subject) -> Prompt {
    let hint = if matches!(subject, Subject::Chosen(_)) {
        "For this character"
    } else {
        "Dealt to the party by shares; 350 each gives that to every full share"
    };
    words_for("XP", hint, subject, |amount| {
        Command::Xp(Xp {
            amount,
            found: false,
        })
    })
}

pub fn roll(subject: Subject) -> Prompt {
    words_for(
        "Roll",
        "3d6+1, d20, d%, or an ability, a save or a skill",
        subject,
        |dice| Command::Roll(Roll { dice }),
    )
}

pub fn prepare(subject: Subject) -> Prompt {
    let command = |name| {
        Command::Spell(Spell {
            action: SpellAction::Add { name },
        })
    };
    words_for(
        "Prepare",
        "A spell, or several with commas",
        subject,
        command,
    )
    .taking_list()
}

pub fn add(member: &Member, subject: Subject) -> Prompt {
    let title = if matches!(subject, Subject::Selected(_)) {
        format!("Add to {}", member.sheet.name)
    } else {
        "Add".into()
    };
    let hint = "Such as: 3 torches, 50' rope, 20 gp to sack, idol (300 lb). Tab completes";
    words_for(&title, hint, subject, |gear| {
        Command::Add(Add {
            gear,
            ..Add::default()
        })
    })
    .listing_for(member.file.clone())
}

/// On a stash with coins, the prompt starts by offering to deal those.
pub fn split(selected: Option<&Member>, subject: Subject) -> Prompt {
    let has_coins = |it: &Member| !it.rules.purse(it.sheet.walk().map(|at| at.item)).is_empty();
    let hoard = selected.filter(|it| it.role() == Role::Stash && has_coins(it));
    let start = hoard
        .map(|stash| format!("from {}", stash.sheet.name))
        .unwrap_or_default();
    let command = |amount| {
        Command::Split(Split {
            amount,
            from: None,
            found: false,
        })
    };
    words_for(
        "Split",
        "New coins to deal: 1250, or 300 gp 40 sp. `from Ada` deals coins that Ada has",
        subject,
        command,
    )
    .starting_with(&start, true)
}

pub fn field(party: &Party, member: &Member, field: &Field, subject: Subject) -> Prompt {
    let before = field.value(member).unwrap_or_default();
    let asked = field.clone();
    let read = move |text: &str, subject: &Subject, party: &Party| {
        let member = match subject.required(party) {
            Ok(who) => &party.members[who],
            Err(refusal) => return Submission::Invalid(refusal.to_string()),
        };

        let edit = asked
            .parse(text, member)
            .map(|value| SheetEdit::Set(vec![(asked.clone(), value)]));
        submit(
            edit.map(|edit| Edit::Sheet(member.file.clone(), edit)),
            subject,
        )
    };
    let mut prompt = Prompt::new(field.label(), field.hint(), subject, read)
        .completing(Completer::Words(complete::choices(party, field.style())))
        .starting_with(&before, field.style() != Style::Text)
        .replacing(member, None);
    prompt.old_value = Some(before);
    prompt
}

fn submit(edit: Result<Edit, Invalid>, subject: &Subject) -> Submission {
    match edit {
        Ok(edit) => Request::new(edit, subject.clone()).into(),
        Err(cause) => Submission::Invalid(cause.to_string()),
    }
}

/// Asks for one property of an item. `fill` reads the answer into a revision.
pub fn revise(
    title: &str,
    hint: &str,
    it: &SelectedItem,
    subject: Subject,
    fill: fn(&mut Revision, &str) -> Result<(), Invalid>,
) -> Prompt {
    let (file, id) = (it.member.file.clone(), it.id());
    Prompt::new(title, hint, subject, move |text, subject, _| {
        let mut revision = Revision::default();
        let filled = fill(&mut revision, text);
        if text.is_empty() && filled.is_err() {
            return Submission::Nothing;
        }
        submit(
            filled.map(|()| Edit::Sheet(file.clone(), SheetEdit::Revise(id.into(), revision))),
            subject,
        )
    })
    .replacing(it.member, Some(id))
}

pub fn rename(it: &SelectedItem, subject: Subject) -> Prompt {
    let fill = |it: &mut Revision, text: &str| text.parse().map(|name| it.name = Some(name));
    revise("Name", "", it, subject, fill).starting_with(&it.at.item.name, false)
}

pub const SIZE_HINT: &str = "2 is two slots each, 0 none, /3 three to a slot, 60 lb a weight";
pub const RULING_HINT: &str = "End with `always` to make it the campaign's rule for that name";

/// The size in an answer, and whether it is to be a ruling.
pub fn without_always(answer: &str) -> (&str, bool) {
    match answer.rsplit_once(' ') {
        Some((size, last)) if last.eq_ignore_ascii_case("always") => {
            (size.trim_end_matches([' ', ',']), true)
        }
        _ => (answer, false),
    }
}

pub fn size(it: &SelectedItem, subject: Subject) -> Prompt {
    let hint = format!("{SIZE_HINT}; auto resets\n{RULING_HINT}");
    revise("Size", &hint, it, subject, |revision, answer| {
        let (text, is_ruling) = without_always(answer);
        revision.is_ruling = is_ruling;
        revision.resets_size = text.eq_ignore_ascii_case("auto");
        if !revision.resets_size {
            revision.sizing = text.parse()?;
        }
        Ok(())
    })
}
