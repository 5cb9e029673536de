//! Decides what a number with no unit is: a count, charges, a value or only a note.

use super::draft::{DraftEntry, is_treasure};
use crate::phrase::Doubt;
use crate::phrase::doubt::unread;
use crate::phrase::token::figure::Amount;
use crate::rules::{Catalog, Gear, tag};
use crate::sheet::{Coin, Name};
use crate::text::{around, counted};

/// From here up, a bare number after one weighty thing is more likely its weight or price.
const UNLIKELY_COUNT: u64 = 10;
/// The same, after one of anything that does not come in heaps.
const UNLIKELY_FOR_ANYTHING: u64 = 25;
/// Few say `4 spear` for a count.
const FEWEST_IN_A_ROW_NUMBER: u64 = 4;
/// A greater count of ammunition is not of bundles.
const MOST_QUIVERS: u64 = 4;

impl DraftEntry {
    /// The 9 of `9 small hammer`, which was taken for a count.
    pub(super) fn row_number(&self, name: &Name, catalog: &Catalog) -> Option<u64> {
        let count = self.bare_front.filter(|&it| it >= FEWEST_IN_A_ROW_NUMBER)?;
        let gear = catalog.recognize(name);
        let is_single = gear.inflect(name, count) != **name
            && gear.pounds().is_some_and(|it| it.value() >= 2.0)
            && !gear.is(tag::SMALL);
        is_single.then_some(count)
    }

    /// Decides what a bare number is, and multiplies lots out.
    pub(super) fn settle_count(
        &mut self,
        name: &Name,
        catalog: &Catalog,
        doubts: &mut Vec<Doubt>,
    ) -> u64 {
        let gear = catalog.recognize(name);
        // `waterskin (4 days)` is one skin, and `potion of flying (2 days)` one potion.
        if let Some(days) = self.lot
            && !comes_by_the_day(&gear, self.count.is_some())
            && self.is_in_days(catalog)
        {
            self.lot = None;
            self.notes.push(counted(days, "day"));
        }
        if let Some(number) = self.bare {
            doubts.extend(self.settle_bare(number, name, catalog));
        }
        match (self.count, self.lot) {
            // `7 rations (1 week)` says one thing twice.
            (Some(count), Some(lot)) if count != lot => count.saturating_mul(lot),
            (count, lot) => count.or(lot).unwrap_or(1),
        }
    }

    /// Gives the number behind the name its likeliest meaning, and doubts that where another is fair.
    fn settle_bare(&mut self, number: u64, name: &Name, catalog: &Catalog) -> Option<Doubt> {
        let gear = catalog.recognize(name);
        let is_plural = catalog.is_plural(name);
        let is_value =
            !is_plural && is_treasure(&gear) && number >= UNLIKELY_COUNT && self.figures.is_empty();
        if !is_plural && !self.has_uses() && self.is_charged(catalog) {
            self.add_figure(Amount::Uses(number, None), &number.to_string());
        } else if gear.is(tag::AMMUNITION)
            && self.lot.is_none()
            && self
                .count
                .is_some_and(|count| count <= MOST_QUIVERS && number >= UNLIKELY_COUNT)
        {
            // `arrows (20) x2`
            self.lot = Some(number);
        } else if self.count.is_none()
            && (self.lot == Some(1) || self.lot.is_some() && self.name.ends_with(" for"))
            && number > 0
        {
            // `rations (1 day) (10)`, `2 weeks of rations for 3`
            self.lot = self.lot.map(|days| days.saturating_mul(number));
        } else if self.count.or(self.lot).is_some() && !is_value || number == 0 && !is_plural {
            self.notes.push(format!("({number})"));
            // `2 x torches (6)`
            if is_plural && self.lot.is_none() && self.count.is_some_and(|count| count < number) {
                return Some(Doubt::NumberKept(number));
            }
        } else if is_value {
            self.add_figure(
                Amount::Price(vec![(number as f64, Coin::Gp)]),
                &format!("({number})"),
            );
            // Beside a count, it can be little else.
            return self.count.is_none().then_some(Doubt::NumberValued(number));
        } else if !is_plural && is_unlikely_count(number, name, &gear) {
            self.notes.push(format!("({number})"));
            if !unread::is_idle(number, &gear) {
                return Some(Doubt::NumberKept(number));
            }
        } else {
            self.count = Some(number);
            if self.may_be_no_count(number, name, catalog) {
                return Some(Doubt::NumberCounted(number));
            }
        }
        None
    }

    fn may_be_no_count(&self, number: u64, name: &Name, catalog: &Catalog) -> bool {
        let gear = catalog.recognize(name);
        if number >= UNLIKELY_FOR_ANYTHING && !comes_in_heaps(&gear) {
            return true;
        }
        let pounds = gear.pounds().map_or(0.0, |pounds| pounds.value());
        // Without its heading, a column may as well be of prices.
        let is_cell = self.source.contains('|')
            || self.source.contains('\t') && !self.figures.is_empty()
            || self.is_bare_in_cell && pounds >= 2.0;
        let is_single =
            pounds > 2.0 || is_treasure(&gear) || may_have_charges(name, &gear, catalog);
        number > 1 && !catalog.is_plural(name) && (is_cell || is_single)
    }
}

/// `chime of opening`, but not `vial of acid` or `potion of speed`.
fn may_have_charges(name: &Name, gear: &Gear, catalog: &Catalog) -> bool {
    let words = catalog.words();
    let lists = [&words.pieces, &words.vessels, &words.bits, &words.bulks];
    let folded = name.folded();
    let Some((thing, power)) = around(&folded, "of") else {
        return false;
    };
    !thing.ends_with('s')
        && !gear.is(tag::VARIED)
        && !catalog.knows(power)
        && !catalog.lists(name)
        && !lists
            .iter()
            .any(|list| thing.split(' ').any(|it| list.has(it)))
}

/// Whether a number of days says how many there are. Of `2 candles (3 days)`, it does not.
fn comes_by_the_day(gear: &Gear, is_counted: bool) -> bool {
    let supplies = [tag::FOOD, tag::FODDER, tag::LIQUID];
    supplies.iter().any(|tag| gear.is(tag))
        || gear.is(tag::CONSUMED) && !is_counted
        || !gear.is_known()
}

fn comes_in_heaps(gear: &Gear) -> bool {
    gear.is(tag::AMMUNITION) || gear.is(tag::HANDFUL) || gear.coin.is_some()
}

/// Whether a bare number behind a singular name is too large to be how many there are.
fn is_unlikely_count(number: u64, name: &Name, gear: &Gear) -> bool {
    let is_weighty = gear.pounds().is_some_and(|pounds| pounds.value() > 2.0);
    if gear.is(tag::BACKPACK) || gear.is(tag::CLOTHING) {
        return number > 2;
    }
    if gear.is_arms() || gear.is(tag::CONTAINER) || is_weighty {
        return number >= UNLIKELY_COUNT;
    }
    let may_be_plural = !gear.is_known() && name.ends_with(['s', 'S']);
    number >= UNLIKELY_FOR_ANYTHING && !comes_in_heaps(gear) && !may_be_plural
}
