//! Changing what an entry says.

use std::str::FromStr;

use super::event::GearEvent;
use super::gear::discard;
use super::stow::{put, rejoin};
use super::{ItemRef, Played, Refusal, Reply, Stock};
use crate::party::{Party, Who};
use crate::rules::RuleSet;
use crate::sheet::{
    Burn, Count, Dice, Invalid, Item, ItemId, Located, Money, Name, Sheet, Sizing, Slots, Uses,
};

/// A new count, or so many more.
#[derive(Clone, Copy, Debug)]
pub enum Recount {
    To(Count),
    More(Count),
}

impl FromStr for Recount {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match text.strip_prefix('+') {
            Some(more) => more.parse().map(Self::More),
            None => text.parse().map(Self::To),
        }
    }
}

/// `None` leaves a thing as it is.
#[derive(Clone, Debug, Default)]
pub struct Revision {
    pub name: Option<Name>,
    pub count: Option<Recount>,
    pub sizing: Sizing,
    pub resets_size: bool,
    pub holds: Option<Slots>,
    pub note: Option<String>,
    pub secret: Option<String>,
    pub keep: Option<bool>,
    pub turns: Option<Burn>,
    pub uses: Option<Uses>,
    pub max_uses: Option<Uses>,
    pub value: Option<Money>,
    /// `Some(None)` goes back to what the rule set gives.
    pub damage: Option<Option<Dice>>,
    pub hit: Option<Option<i16>>,
    /// Makes the size the campaign's ruling for this name.
    pub is_ruling: bool,
}

impl Revision {
    pub fn changes_size(&self) -> bool {
        self.sizing.is_given() || self.resets_size || self.holds.is_some()
    }

    /// Changes what every entry of the thing has in common.
    fn apply(&self, item: &mut Item, first: &Item) {
        if self.resets_size {
            (item.slots, item.per, item.lb, item.holds) = (None, None, None, None);
        }
        if self.is_ruling {
            Sizing::take_from(item);
        } else {
            self.sizing.apply(item);
        }
        if let Some(name) = &self.name {
            item.name = name.clone();
        }
        item.holds = self.holds.or(item.holds);
        item.keep = self.keep.or(item.keep);
        item.damage = self.damage.clone().unwrap_or(item.damage.take());
        item.hit = self.hit.unwrap_or(item.hit);
        item.uses = self.uses.or(item.uses).or(self.max_uses);
        item.max_uses = self
            .max_uses
            .or(item.max_uses)
            .map(|most| most.max(item.uses.unwrap_or_default()));
        if let Some(value) = &self.value {
            item.value = if value.is_empty() {
                None
            } else {
                Some(value.clone())
            };
        }
        let is_alike = item.note == first.note;
        // Another note on an identical thing is not this one's to overwrite.
        if let Some(note) = &self.note
            && is_alike
        {
            item.note.clone_from(note);
        }
        if let Some(secret) = &self.secret
            && item.secret == first.secret
            && is_alike
        {
            item.secret.clone_from(secret);
        }
    }
}

pub fn revise(party: &mut Party, who: Who, item: &ItemRef, revision: Revision) -> Played {
    let member = party.members[who].clone();
    let stock = Stock::named(&member, item)?;
    let first = stock.first().item;
    if revision.is_ruling {
        if !revision.sizing.is_given() && !revision.resets_size {
            return Err(Refusal::RulingNeedsSize);
        }
        let name = revision.name.as_ref().unwrap_or(&first.name);
        rule(party, name, revision.sizing, &member.rules)?;
    }
    let (sheet, rules) = party.edit(who);

    for at in &stock.entries {
        if let Some(item) = sheet.item_mut(at.item.id) {
            revision.apply(item, first);
        }
    }
    let total = match revision.count {
        None => stock.total(),
        Some(Recount::To(count)) => count.get(),
        Some(Recount::More(more)) => stock.total() + more.get(),
    };
    if let Ok(more) = Count::new(total.saturating_sub(stock.total())) {
        count_up(sheet, &rules, stock.first(), more)?;
    }
    let surplus = stock.pieces(stock.total().saturating_sub(total))?;
    let emptied = discard(party, who, &surplus)?;
    let mut focus = first.id;
    if let Some(turns) = revision.turns {
        focus = set_turns(party.edit(who).0, &rules, &stock, turns)?;
    }

    let focus = rejoin(party.edit(who).0, &rules, focus);
    let event = GearEvent::Revised {
        member: party.members[who].clone(),
        item: focus,
        lot: rules.lot(revision.name.as_ref().unwrap_or(&first.name), total),
        revision: Box::new(revision),
    };
    Ok(Reply::of(event).and(emptied).selecting(focus))
}

/// Makes the size the campaign's ruling for this name, or with none takes it back.
pub(super) fn rule(
    party: &mut Party,
    name: &Name,
    sizing: Sizing,
    rules: &RuleSet,
) -> Result<(), Refusal> {
    let identity = rules.catalog.recognize(name).identity;
    let rulings = &mut party.settings_mut()?.rulings;
    rulings.retain(|other, _| rules.catalog.recognize(other).identity != identity);
    if sizing.is_given() {
        rulings.insert(name.clone(), sizing);
    }
    Ok(party.apply_rulings()?)
}

/// More torches are fresh ones, and more sacks are empty.
fn count_up(sheet: &mut Sheet, rules: &RuleSet, at: Located, more: Count) -> Result<(), Refusal> {
    let item = sheet.item_mut(at.item.id).ok_or(Refusal::ItemGone)?;
    if item.turns_left.is_none() && !item.lit && item.contents.is_empty() {
        item.count =
            Count::new(item.count.get() + more.get()).map_err(|_| Invalid::StackTooLarge)?;
        return Ok(());
    }
    let fresh = Item {
        id: ItemId::fresh(),
        count: more,
        lit: false,
        turns_left: None,
        contents: Vec::new(),
        ..item.clone()
    };
    put(sheet, rules, fresh, at.location()).map(drop)
}

/// Sets the time left in the piece that is burning, or else part burned, and returns that piece.
/// Something that was no light becomes one.
fn set_turns(
    sheet: &mut Sheet,
    rules: &RuleSet,
    stock: &Stock,
    burn: Burn,
) -> Result<ItemId, Refusal> {
    let items = stock.entries.iter().map(|at| at.item);
    let left = items.filter(|item| sheet.locate(item.id).is_some());
    let chosen = left.min_by_key(|item| (!item.lit, item.turns_left.is_none()));
    let item = chosen
        .and_then(|item| sheet.split_off(item.id, 1))
        .ok_or(Refusal::ItemGone)?;
    let has_clock = rules
        .light(item)
        .is_some_and(|light| light.burn != Burn::Forever);
    if has_clock && burn != Burn::Forever {
        item.turns_left = burn.turns();
    } else {
        (item.burns, item.turns_left) = (Some(burn), None);
    }
    Ok(item.id)
}
