//! The rows of a list that is not yet added, and the corrections to them.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::command::{ListRow, read_as_one, read_list};
use crate::party::{FileName, Member, Party, Who};
use crate::phrase::{Doubt, Skip};
use crate::play::{Event, NewItem, Refusal, add, position};
use crate::sheet::{Count, Item, ItemId, Label, Location, Name, Sizing};

const NOT_A_THING: &str = "That line adds nothing; put it back first";

/// The member whom a list is for.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    party: &'a Party,
    who: Who,
}

impl<'a> Owner<'a> {
    pub fn find(party: &'a Party, file: &FileName) -> Result<Self, Refusal> {
        let who = position(party, file)?;
        Ok(Self { party, who })
    }

    pub fn member(self) -> &'a Member {
        &self.party.members[self.who]
    }

    /// The events of adding these, whether or not there is room.
    pub fn placings(self, items: Vec<NewItem>) -> Vec<Event> {
        let added = add(&mut self.party.clone(), self.who, items);
        added.map(|reply| reply.events).unwrap_or_default()
    }
}

#[derive(Clone)]
pub struct Row {
    pub source: String,
    pub read: Result<NewItem, Skip>,
    pub is_left_out: bool,
    /// The kind of member that an animal or a vehicle could be.
    pub kind: Option<Label>,
}

impl From<ListRow> for Row {
    fn from(ListRow { source, read }: ListRow) -> Self {
        let mut kind = None;
        for doubt in read.iter().flat_map(|new| &new.doubts) {
            if let Doubt::Animal(label) = doubt {
                kind = Some(label.clone());
            }
        }
        Self {
            source,
            read,
            is_left_out: false,
            kind,
        }
    }
}

impl Row {
    /// What the row adds, if anything.
    pub fn kept(&self) -> Option<&NewItem> {
        if self.is_left_out {
            return None;
        }
        self.read.as_ref().ok()
    }

    pub fn entry(&self) -> Result<&NewItem> {
        self.read.as_ref().ok().context(NOT_A_THING)
    }

    fn entry_mut(&mut self) -> Result<&mut NewItem> {
        self.read.as_mut().ok().context(NOT_A_THING)
    }
}

/// At least one row.
#[derive(Clone)]
pub struct DraftList(Vec<Row>);

impl DraftList {
    pub fn read(owner: Owner, text: &str) -> Result<Self, Refusal> {
        let rows = read_list(owner.member(), text)?;
        if rows.is_empty() {
            return Err(Refusal::NothingToAdd);
        }
        Ok(Self(rows.into_iter().map(Row::from).collect()))
    }

    pub fn rows(&self) -> &[Row] {
        &self.0
    }

    pub fn first_doubt(&self) -> Option<usize> {
        let is_doubted = |row: &Row| row.kept().is_some_and(|new| !new.doubts.is_empty());
        self.0.iter().position(is_doubted)
    }

    /// What to add. The doubts have been seen, and a thing whose container is missing goes in the pack.
    pub fn items(&self, owner: Owner) -> Vec<NewItem> {
        let mut present: HashSet<_> = owner.member().sheet.walk().map(|at| at.item.id).collect();
        let mut items = Vec::new();
        for mut new in self.0.iter().filter_map(Row::kept).cloned() {
            new.doubts.clear();
            if matches!(new.location, Some(Location::In(id)) if !present.contains(&id)) {
                new.location = Some(Location::PACK);
            }
            if new.as_member.is_none() {
                collect_ids(&new.item, &mut present);
            }
            items.push(new);
        }
        items
    }

    pub fn resize(&mut self, at: usize, sizing: Sizing, is_ruling: bool) -> Result<()> {
        let new = self.0[at].entry_mut()?;
        sizing.apply(&mut new.item);
        new.is_ruling = is_ruling;
        new.doubts.clear();
        Ok(())
    }

    pub fn rename(&mut self, at: usize, name: Name) -> Result<()> {
        self.0[at].entry_mut()?.item.name = name;
        Ok(())
    }

    pub fn toggle_member(&mut self, at: usize) -> Result<()> {
        let row = &mut self.0[at];
        let kind = row
            .kind
            .clone()
            .context("Only an animal or a vehicle can be a member")?;
        let new = row.entry_mut()?;
        if new.as_member.take().is_none() {
            new.as_member = Some(kind);
        }
        Ok(())
    }

    pub fn toggle_held(&mut self, at: usize) -> Result<()> {
        let location = &mut self.0[at].entry_mut()?.location;
        *location = match location {
            Some(Location::HAND) => None,
            _ => Some(Location::HAND),
        };
        Ok(())
    }

    /// A line that was skipped comes back as a thing.
    pub fn toggle_left_out(&mut self, at: usize, owner: Owner) -> Result<()> {
        if self.0[at].read.is_ok() {
            self.0[at].is_left_out ^= true;
            return Ok(());
        }
        let source = self.0[at].source.clone();
        let read = match read_as_one(&self.reader(at, owner), &source) {
            Ok(ListRow { read: Ok(new), .. }) => new,
            Ok(_) | Err(_) => NewItem::new(Item::new(source.parse()?, Count::LEAST), None),
        };
        self.0[at] = ListRow {
            source,
            read: Ok(read),
        }
        .into();
        Ok(())
    }

    pub fn reword(&mut self, at: usize, text: &str, owner: Owner) -> Result<()> {
        if text == self.0[at].source {
            return Ok(());
        }
        let reader = self.reader(at, owner);
        let rows = read_list(&reader, text)?;
        ensure!(!rows.is_empty(), Refusal::NothingToAdd);
        self.replace(at..at + 1, rows, &reader);
        Ok(())
    }

    pub fn join(&mut self, at: usize, owner: Owner) -> Result<()> {
        let next = self.0.get(at + 1).context("There is no next row to join")?;
        let reader = self.reader(at, owner);
        let row = read_as_one(&reader, &format!("{}, {}", self.0[at].source, next.source))?;
        self.replace(at..at + 2, vec![row], &reader);
        Ok(())
    }

    pub fn split(&mut self, at: usize, owner: Owner) -> Result<()> {
        let (first, rest) = halves(&self.0[at].source)
            .context("There is no comma, `and`, `&` or `+` to split at; edit the words")?;
        let reader = self.reader(at, owner);
        let rows = vec![read_as_one(&reader, first)?, read_as_one(&reader, rest)?];
        self.replace(at..at + 1, rows, &reader);
        Ok(())
    }

    /// The owner with the containers that are listed above a row, so that its words can name them.
    fn reader(&self, at: usize, owner: Owner) -> Arc<Member> {
        let mut party = owner.party.clone();
        let (sheet, rules) = party.edit(owner.who);
        let above = self.0[..at].iter().filter_map(|row| row.read.as_ref().ok());
        let mut names = HashSet::new();
        let mut containers = Vec::new();
        for new in above.rev() {
            if rules.is_container(&new.item) && names.insert(new.item.name.key()) {
                containers.push(new.item.clone());
            }
        }
        sheet.items.retain(|item| !names.contains(item.name.key()));
        sheet.items.extend(containers);
        party.members[owner.who].clone()
    }

    /// Puts new readings in place of rows. They stay under the heading that the first was under,
    /// and take over what the rows held.
    fn replace(&mut self, range: Range<usize>, rows: Vec<ListRow>, reader: &Member) {
        let inherited = unspoken_location(&self.0[range.start], reader);
        let mut rows: Vec<Row> = rows.into_iter().map(Row::from).collect();
        for new in rows.iter_mut().filter_map(|row| row.read.as_mut().ok()) {
            new.location = new.location.or(inherited);
        }
        let things = || rows.iter().filter_map(Row::kept).map(|new| &new.item);
        let heir = things()
            .find(|item| reader.rules.is_container(item))
            .or(things().next());
        if let Some(heir) = heir {
            let mut gone = HashSet::new();
            for new in self.0[range.clone()]
                .iter()
                .filter_map(|row| row.read.as_ref().ok())
            {
                collect_ids(&new.item, &mut gone);
            }
            for new in self.0[range.end..]
                .iter_mut()
                .filter_map(|row| row.read.as_mut().ok())
            {
                if matches!(new.location, Some(Location::In(id)) if gone.contains(&id)) {
                    new.location = Some(Location::In(heir.id));
                }
            }
        }
        self.0.splice(range, rows);
    }
}

/// The place that a row has from the rest of the list, and not from its own words.
fn unspoken_location(row: &Row, reader: &Member) -> Option<Location> {
    if let Ok(ListRow {
        read: Ok(alone), ..
    }) = read_as_one(reader, &row.source)
        && alone.location.is_some()
    {
        return None;
    }
    row.read.as_ref().ok()?.location
}

fn collect_ids(item: &Item, ids: &mut HashSet<ItemId>) {
    ids.insert(item.id);
    for inner in &item.contents {
        collect_ids(inner, ids);
    }
}

/// The words on each side of the first link. One in brackets, in `1,000` or in `+1` is no link.
fn halves(text: &str) -> Option<(&str, &str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut depth = 0_usize;
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        let rest = match c {
            ',' if before.ends_with(is_digit) && after.starts_with(is_digit) => None,
            '+' if after.starts_with(is_digit) => None,
            ',' | '&' | '+' => Some(after_and(after.trim_start()).unwrap_or(after)),
            ' ' => after_and(after),
            _ => None,
        };
        if let Some(rest) = rest
            && depth == 0
            && !before.trim().is_empty()
            && !rest.trim().is_empty()
        {
            return Some((before.trim(), rest.trim()));
        }
    }
    None
}

fn after_and(text: &str) -> Option<&str> {
    let (word, rest) = text.split_at_checked("and ".len())?;
    if word.eq_ignore_ascii_case("and ") {
        Some(rest)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::halves;

    #[test]
    fn words_split_at_the_first_link_between_things() {
        for (text, wanted) in [
            ("flint and steel, rope", Some(("flint", "steel, rope"))),
            ("1,000 gp, and a ring", Some(("1,000 gp", "a ring"))),
            ("sword +1 + shield", Some(("sword +1", "shield"))),
            (
                "épée (old, bent) & cape",
                Some(("épée (old, bent)", "cape")),
            ),
            ("wand of sand,", None),
        ] {
            assert_eq!(halves(text), wanted, "{text}");
        }
    }
}
