//! Reads a typed list, and finds the places and containers that it names.

use std::collections::HashMap;

use super::find::around;
use super::finder::Finder;
use crate::party::{Member, Party, Who};
use crate::phrase::{self, Line, Skip, Unreadable, Wanted};
use crate::play::{NewItem, Refusal};
use crate::rules::{Role, RuleSet, tag};
use crate::sheet::{Invalid, Item, ItemId, Location, MOST_ENTRIES, NameKey, Place, Sizing};

/// Every row of `text`. An entry that names no place of its own goes to `closing`.
pub fn list_rows(
    finder: Finder,
    text: &str,
    closing: Option<Location>,
    sizing: Sizing,
) -> Result<Vec<ListRow>, Refusal> {
    rows(finder, text, closing, sizing, phrase::entries)
}

/// Cuts `to MEMBER` off the end of a line, where it follows plain gear. A `letter to Bo` keeps it, as
/// does a line for a container of that name.
pub fn with_receiver<'a>(text: &'a str, member: &Member, party: &Party) -> (&'a str, Option<Who>) {
    let cut = || {
        let (list, name) = around("to", text).next().filter(|_| !text.contains('\n'))?;
        let who = party.position(party.file_of(&name.parse().ok()?)?)?;
        let catalog = &member.rules.catalog;
        let last = list.rsplit([',', ';']).next()?.trim().to_lowercase();
        let is_thing = catalog.knows(&last) || last.starts_with(|c: char| c.is_ascii_digit());
        let goes_on = |word| word == "to" || catalog.words().addressed.has(word);
        let is_part_of_name = !is_thing || last.split(' ').any(goes_on);
        let finder = Finder {
            member,
            selection: None,
        };
        let is_place = party.members[who].role() == Role::Stash;
        if is_part_of_name || is_place || finder.location(name).is_ok() {
            return None;
        }
        Some((list, Some(who)))
    };
    cut().unwrap_or((text, None))
}

type LineReader = fn(&Line, &RuleSet) -> Result<Vec<Wanted>, Unreadable>;

fn rows(
    finder: Finder,
    text: &str,
    closing: Option<Location>,
    sizing: Sizing,
    read_line: LineReader,
) -> Result<Vec<ListRow>, Refusal> {
    let rules = &finder.member.rules;
    let mut destinations = Destinations {
        finder,
        on_sheet: HashMap::new(),
        in_list: Vec::new(),
        free_hands: rules.free_hands(&finder.member.sheet),
    };
    let mut rows = Vec::new();
    let mut entries = 0;
    let mut worn_shield = None;
    let mut containers_by_line = HashMap::new();
    let lines = phrase::lines(text, rules);
    let is_list = lines.len() > 1;
    for (number, mut line) in lines.into_iter().enumerate() {
        if let Some(skip) = line.skip {
            rows.push(ListRow::skipped(line.text, skip));
            continue;
        }
        line.is_loot = finder.member.role() == Role::Stash;
        let (typed, mut closing) = (line.text.clone(), closing);
        if let Some((before, after)) = around("to", &typed).next()
            && let Some(location) = destinations.named(after)?
        {
            (line.text, closing) = (before.into(), Some(location));
        }
        let holder = line
            .holder
            .and_then(|it| containers_by_line.get(&it).copied());
        let wanted = match read_line(&line, rules) {
            // A remark in brackets must not cost the list around it.
            Err(Unreadable::Nameless(_)) if is_list && typed.starts_with(['(', '[']) => {
                rows.push(ListRow::skipped(typed, Skip::Nothing));
                continue;
            }
            read => read?,
        };
        for Wanted {
            mut item,
            place,
            heading_place,
            mut doubts,
            source,
        } in wanted
        {
            sizing.apply(&mut item);
            if phrase::has_size(&item) {
                doubts.retain(|doubt| !doubt.is_about_size());
            }
            let place = place.map(|it| as_meant(it, &item, rules));
            if place == Some(Place::Hand) {
                let free = &mut destinations.free_hands;
                *free = free.saturating_sub(rules.hands_for(&item));
            }
            let named = destinations.take_from(&mut item)?;
            let is_plunder = line.is_spoils && rules.is(&item, tag::ARMOR);
            let location = place
                .map(Location::On)
                .or_else(|| destinations.under_heading(heading_place, &item))
                .or(named)
                .or(closing)
                .or(holder)
                .or_else(|| destinations.under_heading(line.place, &item))
                .or(is_plunder.then_some(Location::PACK));
            if location == Some(Location::WORN)
                && closing.is_none()
                && rules.is(&item, tag::SHIELD)
                && item.count.get() == 1
            {
                worn_shield.get_or_insert(rows.len());
            }
            if rules.is_container(&item) {
                containers_by_line.insert(number, Location::In(item.id));
                destinations
                    .in_list
                    .push((item.name.key().clone(), item.id));
            }
            rows.push(ListRow {
                source,
                read: Ok(NewItem {
                    doubts,
                    ..NewItem::new(item, location)
                }),
            });
            entries += 1;
            if entries > MOST_ENTRIES {
                return Err(Invalid::TooManyEntries.into());
            }
        }
    }
    pack_other_armor(&mut rows, rules);
    // A shield that the list calls worn is on the arm, if a hand is left for it.
    if let Some(at) = worn_shield
        && let Ok(shield) = &mut rows[at].read
        && destinations.free_hands >= rules.hands_for(&shield.item)
        && finder.member.role() == Role::Person
    {
        shield.location = Some(Location::HAND);
    }
    Ok(rows)
}

/// Where a list says which armor is worn, no other is put on for coming first. Of several that it
/// calls worn, the heaviest is.
fn pack_other_armor(rows: &mut [ListRow], rules: &RuleSet) {
    let entries = rows.iter_mut().filter_map(|row| row.read.as_mut().ok());
    let (mut worn, others): (Vec<_>, Vec<_>) = entries
        .filter(|new| rules.is(&new.item, tag::ARMOR))
        .partition(|new| new.location == Some(Location::WORN));
    worn.sort_by_key(|new| rules.gear(&new.item).pounds());
    if worn.pop().is_none() {
        return;
    }
    for lighter in worn {
        lighter.location = Some(Location::PACK);
    }
    for other in others {
        other.location.get_or_insert(Location::PACK);
    }
}

struct Destinations<'a> {
    finder: Finder<'a>,
    /// What the sheet has under these words, which saves a long list from searching it on each line.
    on_sheet: HashMap<String, Option<Location>>,
    /// The containers that the list itself has added so far.
    in_list: Vec<(NameKey, ItemId)>,
    free_hands: u64,
}

/// A pouch on the belt and a ring on the hand are worn.
fn as_meant(place: Place, item: &Item, rules: &RuleSet) -> Place {
    let is = |tag| rules.is(item, tag);
    match place {
        Place::Belt if is(tag::POUCH) => Place::Worn,
        Place::Hand
            if is(tag::RING) && !item.name.folded().ends_with("keys") || is(tag::GLOVES) =>
        {
            Place::Worn
        }
        _ => place,
    }
}

impl Destinations<'_> {
    /// Under `Hands`, bracers are not held, and nor is what the hands have no room for. No mule is worn.
    fn under_heading(&mut self, place: Option<Place>, item: &Item) -> Option<Location> {
        let (member, rules) = (self.finder.member, &self.finder.member.rules);
        let place = as_meant(place?, item, rules);
        if place == Place::Hand {
            if rules.is(item, tag::CLOTHING) || rules.is(item, tag::JEWELRY) {
                return None;
            }
            self.free_hands = self.free_hands.checked_sub(rules.hands_for(item))?;
        }
        if place == Place::Worn && (rules.is(item, tag::LED) || member.role() == Role::Stash) {
            return None;
        }
        Some(Location::On(place))
    }

    /// Only whole words name a container here: a `key to table` is not for the portable hole.
    fn named(&mut self, words: &str) -> Result<Option<Location>, Refusal> {
        let (words, key) = (words.trim_end_matches('.'), NameKey::of(words));
        let rules = &self.finder.member.rules;
        let is_eligible = |item: &Item| {
            (words.starts_with('@') || item.name.key().has_words(&key)) && rules.is_container(item)
        };
        let on_sheet = match self.on_sheet.get(words) {
            Some(known) => *known,
            None => self.finder.location_among(words, is_eligible)?,
        };
        self.on_sheet.insert(words.into(), on_sheet);
        let in_list = || self.in_list.iter().rfind(|(name, _)| name.has_words(&key));
        Ok(on_sheet.or_else(|| in_list().map(|&(_, id)| Location::In(id))))
    }

    /// Takes `in sack` off the end of a name or a note, if there is such a container.
    fn take_from(&mut self, item: &mut Item) -> Result<Option<Location>, Refusal> {
        // `potion (belt pouch)`
        let is_bag = |(_, remark): &(&str, &str)| {
            let catalog = &self.finder.member.rules.catalog;
            let bag = remark.trim_end_matches(')');
            catalog.lists(bag) && catalog.is_any(bag, &[tag::POUCH, tag::SACK, tag::SADDLEBAG])
        };
        let in_name = item
            .name
            .rsplit_once(" (in ")
            .or_else(|| item.name.rsplit_once(" in "))
            .or_else(|| item.name.rsplit_once(" (").filter(is_bag));
        let in_note = item.note.strip_prefix("in ").map(|rest| ("", rest));
        let Some((name, container)) = in_note.or(in_name) else {
            return Ok(None);
        };
        let Ok(Some(location)) =
            self.named(container.trim_end_matches(')').trim_start_matches("the "))
        else {
            return Ok(None);
        };
        if name.is_empty() {
            item.note.clear();
        } else {
            item.name = name.parse()?;
        }
        Ok(Some(location))
    }
}

/// One row of a list as it was read, for correcting before it is added.
#[derive(Clone, Debug)]
pub struct ListRow {
    /// The words that it was read from.
    pub source: String,
    pub read: Result<NewItem, Skip>,
}

impl ListRow {
    fn skipped(source: String, reason: Skip) -> Self {
        Self {
            source,
            read: Err(reason),
        }
    }
}

/// Reads a list for this member, keeping the lines that add nothing.
pub fn read_list(member: &Member, text: &str) -> Result<Vec<ListRow>, Refusal> {
    let finder = Finder {
        member,
        selection: None,
    };
    rows(finder, text, None, Sizing::default(), phrase::entries)
}

/// Reads the words as one thing, whatever commas or links they have.
pub fn read_as_one(member: &Member, text: &str) -> Result<ListRow, Refusal> {
    let finder = Finder {
        member,
        selection: None,
    };
    let mut rows = rows(
        finder,
        &crate::text::one_line(text),
        None,
        Sizing::default(),
        as_one,
    )?;
    rows.pop().ok_or(Refusal::NothingToAdd)
}

/// Pieces of unlike value, or several kinds of coin, cannot be one entry.
fn as_one(line: &Line, rules: &RuleSet) -> Result<Vec<Wanted>, Unreadable> {
    let entries = phrase::one_entry(line, rules)?;
    if entries.len() > 1 {
        return Err(Unreadable::NotOne(crate::text::excerpt(&line.text)));
    }
    Ok(entries)
}
