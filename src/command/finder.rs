//! What a user means by ITEM and PLACE on one sheet.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::find::is_part;
use crate::party::Member;
use crate::phrase;
use crate::play::Sought;
use crate::play::{Cargo, ItemRef, Pick, Refusal, Stock};
use crate::rules::{SectionKind, Tally, Words, sections, tag};
use crate::sheet::{Count, Item, ItemId, Located, Location, Money, NameKey, Place, whole_number};
use crate::text::{excerpt, first_few, starts_a_word};

/// One pick for each thing, so that no piece is taken twice.
fn without_repeats(picks: impl Iterator<Item = Pick>) -> Result<Vec<Pick>, Refusal> {
    let mut distinct: Vec<Pick> = Vec::new();
    for pick in picks {
        let overlaps = |it: &&mut Pick| it.item.0.iter().any(|id| pick.item.0.contains(id));
        let Some(earlier) = distinct.iter_mut().find(overlaps) else {
            distinct.push(pick);
            continue;
        };
        earlier.count = earlier
            .count
            .zip(pick.count)
            .map(|(a, b)| Count::new(a.get() + b.get()))
            .transpose()?;
        if pick.item.0.len() > earlier.item.0.len() {
            earlier.item = pick.item;
        }
    }
    Ok(distinct)
}

/// Finds things on one sheet.
#[derive(Clone, Copy)]
pub struct Finder<'a> {
    pub member: &'a Member,
    /// What `@` stands for.
    pub selection: Option<ItemId>,
}

impl<'a> Finder<'a> {
    /// `pack`, or `bag` where nothing on the sheet is called so.
    pub fn means_pack(self, words: &str) -> bool {
        Place::named(words) == Some(Place::Pack)
            || words.eq_ignore_ascii_case("bag") && matches!(self.among(words, |_| true), Ok(None))
    }

    pub fn cargo(self, words: &str) -> Result<Cargo, Refusal> {
        if self.means_pack(words) {
            Ok(Cargo::Pack)
        } else if ["all", "everything"]
            .iter()
            .any(|it| words.eq_ignore_ascii_case(it))
        {
            Ok(Cargo::All)
        } else {
            self.picks(words).map(Cargo::Items)
        }
    }

    /// A list of `[N] ITEM`, unless the words are one thing's name.
    pub fn picks(self, words: &str) -> Result<Vec<Pick>, Refusal> {
        let listed = words.replace(" and ", ";").replace(", ", ";");
        let is_named_so = self.member.sheet.walk().any(|at| at.item.name.is(words));
        if !listed.contains(';') || is_named_so {
            return self.picks_of_one(words);
        }
        let parts = listed
            .split(';')
            .map(|it| it.trim_matches([' ', ',']))
            .filter(|it| !it.is_empty());
        match parts
            .map(|part| self.picks_of_one(part))
            .collect::<Result<Vec<_>, _>>()
        {
            Ok(picks) => without_repeats(picks.into_iter().flatten()),
            Err(refusal) => self.picks_of_one(words).map_err(|_| refusal),
        }
    }

    /// `[N] ITEM`, or an amount in several coins.
    fn picks_of_one(self, words: &str) -> Result<Vec<Pick>, Refusal> {
        let catalog = &self.member.rules.catalog;
        let pick = |stock: Stock, count| Pick {
            item: stock.item_ref(),
            count,
        };
        if let Some(whole) = self.by_whole_name(words) {
            return Ok(vec![pick(self.alike(whole, words)?, None)]);
        }
        if let Some((all, rest)) = words.split_once(' ')
            && all.eq_ignore_ascii_case("all")
        {
            return self.every_piece(rest);
        }
        if phrase::is_coins(words, catalog) {
            let mut picks = Vec::new();
            for (coin, count) in phrase::amount(words, catalog)?.iter() {
                let stock =
                    Stock::matching(self.member, |at| catalog.coin(&at.item.name) == Some(coin));
                picks.push(pick(
                    stock.ok_or_else(|| self.no_item(coin.name()))?,
                    Some(Count::new(count)?),
                ));
            }
            return Ok(picks);
        }
        if let Some(all) = self.all_coins(words) {
            return Ok(vec![pick(all, None)]);
        }
        let Some((count, rest)) = self.leading_count(words) else {
            return Ok(vec![pick(self.stock(words)?, None)]);
        };
        // `10 foot` may be part of a name.
        Ok(vec![match self.stock(rest) {
            Ok(stock) if stock.name().key().starts_with(&*NameKey::of(words)) => pick(stock, None),
            Ok(stock) => pick(stock, Some(Count::new(count)?)),
            Err(refusal @ Refusal::Ambiguous { .. }) => return Err(refusal),
            Err(refusal) => pick(self.stock(words).map_err(|_| refusal)?, None),
        }])
    }

    /// `all torches`, `all coins`
    fn every_piece(self, words: &str) -> Result<Vec<Pick>, Refusal> {
        let stock = match self.all_coins(words) {
            Some(coins) => coins,
            None => self.stock(words)?,
        };
        Ok(vec![Pick {
            item: stock.item_ref(),
            count: Count::new(stock.total()).ok(),
        }])
    }

    fn all_coins(self, words: &str) -> Option<Stock<'a>> {
        if !words.eq_ignore_ascii_case("coins") {
            return None;
        }
        let catalog = &self.member.rules.catalog;
        Stock::matching(self.member, |at| catalog.coin(&at.item.name).is_some())
    }

    fn leading_count(self, words: &str) -> Option<(u64, &str)> {
        let (first, rest) = words.split_once(' ')?;
        if matches!(&*first.to_lowercase(), "a" | "an") {
            return Some((1, rest));
        }
        let spelled = || {
            self.member
                .rules
                .catalog
                .words()
                .numbers
                .exactly(&first.to_lowercase())
        };
        Some((
            whole_number(first.trim_matches('x')).or_else(spelled)?,
            rest,
        ))
    }

    /// ITEM: a whole name, a part that fits only one thing, a row, or the selection.
    pub fn stock(self, words: &str) -> Result<Stock<'a>, Refusal> {
        if let Some(stock) = self.among(words, |_| true)? {
            return self.alike(stock, words);
        }
        // `gem (10 gp)`
        let described = words
            .strip_suffix(')')
            .and_then(|rest| rest.split_once('('));
        let (name, description) = described.ok_or_else(|| self.no_item(words))?;
        let vocabulary = self.member.rules.catalog.words();
        let stock = self.among(name, |it| is_described(it, description.trim(), vocabulary))?;
        self.alike(stock.ok_or_else(|| self.no_item(words))?, words)
    }

    /// Refuses to choose among things of one name that differ in note or value.
    fn alike(self, stock: Stock<'a>, words: &str) -> Result<Stock<'a>, Refusal> {
        let sorts: IndexMap<_, _> = stock
            .entries
            .iter()
            .map(|at| (distinction(at.item), &at.item.name))
            .collect();
        if sorts.len() == 1 || self.member.rules.catalog.coin(stock.name()).is_some() {
            return Ok(stock);
        }
        let candidates = sorts
            .iter()
            .map(|(sort, name)| format!("{name} ({})", excerpt(sort)));
        Err(Refusal::Ambiguous {
            words: words.into(),
            candidates: first_few(candidates, 8),
        })
    }

    pub fn item(self, words: &str) -> Result<ItemRef, Refusal> {
        Ok(self.stock(words)?.item_ref())
    }

    /// ITEM, where it may be left out.
    pub fn optional_item(self, words: &str) -> Result<Option<ItemRef>, Refusal> {
        if words.is_empty() {
            Ok(None)
        } else {
            self.item(words).map(Some)
        }
    }

    fn no_item(self, words: &str) -> Refusal {
        Refusal::no_such(&self.member.sheet, Sought::Item, words)
    }

    fn among(
        self,
        words: &str,
        is_eligible: impl Fn(&Item) -> bool,
    ) -> Result<Option<Stock<'a>>, Refusal> {
        let words = words.trim();
        if let Some(stock) = self.pointed_at(words)? {
            return Ok(stock.only(|at| is_eligible(at.item)));
        }
        let entries = Identities::of(self.member, is_eligible);
        if let Some(stock) = entries.named(words) {
            return Ok(Some(stock));
        }
        let key = NameKey::of(words);
        let mut kinds = IndexMap::new();
        for (identity, at) in &entries.entries {
            if is_part(&at.item.name, words, &key) {
                kinds.entry(identity).or_insert(&at.item.name);
            }
        }
        // With a short sword and a longsword, `sword` is either.
        if !kinds.is_empty() && self.member.rules.catalog.lists(words) {
            let compounds = entries.entries.iter().filter(|(_, at)| {
                self.member.rules.is(at.item, tag::WEAPON)
                    && at.item.name.key().split(' ').any(|it| it.ends_with(&*key))
            });
            for (identity, at) in compounds {
                kinds.entry(identity).or_insert(&at.item.name);
            }
        }
        match kinds.first() {
            Some((identity, _)) if kinds.len() == 1 => Ok(entries.identical(identity)),
            Some(_) => Err(Refusal::Ambiguous {
                words: words.into(),
                candidates: first_few(kinds.values(), 8),
            }),
            None => Ok(None),
        }
    }

    pub fn by_whole_name(self, words: &str) -> Option<Stock<'a>> {
        if words.rsplit(' ').next() == Some("@") {
            return None;
        }
        Identities::of(self.member, |_| true).named(words)
    }

    /// `@` for the selection, `@7` for a row, or `@p7` for row 7 of the gauge or container whose
    /// name starts with `p`. `None` for any other words.
    fn pointed_at(self, words: &str) -> Result<Option<Stock<'a>>, Refusal> {
        let member = self.member;
        let Some(row) = words.strip_prefix('@') else {
            return Ok(None);
        };
        if let Some(selected) = self.selection
            && row.is_empty()
        {
            return Stock::named(member, &selected.into()).map(Some);
        }
        let prefix = row.trim_end_matches(|c: char| c.is_ascii_digit());
        let Some(slot) = whole_number(&row[prefix.len()..]) else {
            return Ok(None);
        };
        let prefix = prefix.trim().to_lowercase();

        let sections = sections(&member.sheet, &member.rules, member.alone());
        let mut entries = Vec::new();
        for section in &sections {
            let is_named = match &*prefix {
                "" => section.kind == SectionKind::Own,
                prefix => {
                    section.gauge.is_some() && section.name.to_lowercase().starts_with(prefix)
                }
            };
            if is_named {
                entries.extend(section.entries_in(slot).map(|entry| (&section.name, entry)));
            }
        }
        let item = ItemRef(entries.iter().filter_map(|(_, entry)| entry.item).collect());
        let stock = Stock::named(member, &item).map_err(|_| Refusal::EmptyRow(row.into()))?;
        let identity = |at: &Located<'a>| member.rules.gear(at.item).identity;
        let is_one_thing = stock
            .entries
            .iter()
            .all(|at| identity(at) == identity(&stock.first()));
        if is_one_thing && entries.iter().all(|(section, _)| *section == entries[0].0) {
            return Ok(Some(stock));
        }
        let candidates = entries
            .iter()
            .map(|(section, entry)| format!("{} (@{section}{slot})", entry.label));
        Err(Refusal::Ambiguous {
            words: words.into(),
            candidates: first_few(candidates, 8),
        })
    }

    /// PLACE: a place, or else a container on the sheet.
    pub fn location(self, words: &str) -> Result<Location, Refusal> {
        let found = self.location_among(words, |item| self.member.rules.is_container(item))?;
        found.ok_or_else(|| Refusal::NoSuchPlace(words.into()))
    }

    /// `None` if the words name neither a place nor an eligible container.
    pub fn location_among(
        self,
        words: &str,
        is_eligible: impl Fn(&Item) -> bool,
    ) -> Result<Option<Location>, Refusal> {
        if let Some(place) = Place::named(words) {
            return Ok(Some(Location::On(place)));
        }
        let Some(containers) = self.among(words, is_eligible)? else {
            return Ok(None);
        };
        let containers = containers.undropped()?;
        if let [only] = containers.entries[..] {
            return Ok(Some(Location::In(only.item.id)));
        }
        // Of several with one name, one with rows to spare comes first, and then one that is begun.
        let tally = Tally::of(&self.member.sheet, &self.member.rules);
        let best = containers
            .entries
            .iter()
            .map(|at| at.item)
            .min_by_key(|item| {
                let holder = tally.holders.iter().find(|it| it.item.id == item.id);
                let is_full = holder.is_some_and(|it| it.zone.load() >= it.room);
                (is_full, holder.is_none(), item.contents.is_empty())
            });
        Ok(best.map(|item| Location::In(item.id)))
    }
}

/// Entries, each with what makes it identical to others.
struct Identities<'a> {
    member: &'a Member,
    entries: Vec<(Cow<'a, NameKey>, Located<'a>)>,
}

impl<'a> Identities<'a> {
    fn of(member: &'a Member, is_eligible: impl Fn(&Item) -> bool) -> Self {
        let eligible = member.sheet.walk().filter(|at| is_eligible(at.item));
        Self {
            member,
            entries: eligible
                .map(|at| (member.rules.gear(at.item).identity, at))
                .collect(),
        }
    }

    fn named(&self, words: &str) -> Option<Stock<'a>> {
        self.identical(
            &self
                .member
                .rules
                .catalog
                .recognize(&words.parse().ok()?)
                .identity,
        )
    }

    fn identical(&self, identity: &NameKey) -> Option<Stock<'a>> {
        let entries = self.entries.iter().filter(|(its, _)| **its == *identity);
        Stock::of(self.member, entries.map(|&(_, at)| at).collect())
    }
}

/// What tells like things apart: the value, or else the note.
fn distinction(item: &Item) -> String {
    match (&item.value, item.note.as_str()) {
        (Some(value), "") => value.to_string(),
        (Some(value), note) => format!("{value}, {note}"),
        (None, "") => "plain".into(),
        (None, note) => note.into(),
    }
}

/// Whether `10 gp`, `3 charges`, `plain` or a part of a note describes the item.
fn is_described(item: &Item, words: &str, vocabulary: &Words) -> bool {
    if let Some(uses) = item.uses
        && let Some((number, unit)) = words.split_once(' ')
        && vocabulary.uses.has(&unit.to_lowercase())
    {
        return whole_number(number) == Some(uses.get());
    }
    match words.parse::<Money>() {
        Ok(amount) if item.value.is_some() => item.value == Some(amount),
        _ => starts_a_word(&distinction(item).to_lowercase(), &words.to_lowercase()),
    }
}
