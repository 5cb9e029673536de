//! How loaded a sheet is, how fast it goes, and why.

use std::collections::BTreeMap;

use serde::Serialize;

use super::schema::{GaugeRule, Movement};
use super::{Breach, Bulk, Kind, Pace, Role, RuleSet, Tally, breaches, tag};
use crate::sheet::{Decimal, Item, Key, Label, Name, Place, Score, Sheet};
use crate::text::grouped;

/// Someone carried or dragged.
#[derive(Clone, Debug)]
pub struct Ally {
    pub name: Name,
    /// `Pack` when carried.
    pub place: Place,
    pub slots: u64,
}

impl RuleSet {
    /// What a body and its load take on this rule set's rows.
    pub fn ally_slots(&self, place: Place, body: Decimal, load: u64, load_pounds_per_slot: u64) -> u64 {
        if place != Place::Dragged {
            return Bulk::weighing(body, self.schema.pounds_per_slot.get()).slots_for(1).saturating_add(load);
        }
        let hundredths = body.hundredths().saturating_add(load.saturating_mul(load_pounds_per_slot * 100));
        hundredths.div_ceil(self.schema.dragged_pounds_per_slot.get() * 100)
    }
}

/// What lies past a marker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beyond {
    Slower(Pace),
    /// No move; in a game without speeds, overloaded.
    Stopped,
    /// A hard limit.
    Refused,
}

#[derive(Clone, Copy, Debug)]
pub struct Marker {
    pub after_row: u64,
    pub beyond: Beyond,
}

#[derive(Clone, Debug)]
pub struct Gauge {
    pub name: String,
    pub load: u64,
    /// The load without allies.
    pub own_load: u64,
    /// In order of rows. A stash has none.
    pub markers: Vec<Marker>,
    pub zero_hp_when_full: bool,
}

impl Gauge {
    pub fn capacity(&self) -> Option<u64> {
        self.markers.first().map(|marker| marker.after_row)
    }

    pub fn limit(&self) -> Option<u64> {
        self.markers.last().filter(|marker| marker.beyond == Beyond::Refused).map(|marker| marker.after_row)
    }

    /// The last marker that the load has passed.
    pub fn passed(&self) -> Option<&Marker> {
        self.markers.iter().rfind(|marker| self.load > marker.after_row)
    }

    /// The slots left before the next marker.
    pub fn room(&self) -> Option<u64> {
        self.markers.iter().find_map(|marker| marker.after_row.checked_sub(self.load))
    }

    /// `15/13`
    pub fn fraction(&self) -> String {
        match self.capacity() {
            Some(capacity) => format!("{}/{}", grouped(self.load), grouped(capacity)),
            None => grouped(self.load),
        }
    }

    /// The most that this gauge can hold at a speed of at least `feet`.
    pub fn most_at(&self, feet: u32) -> u64 {
        let too_slow = |marker: &&Marker| !matches!(marker.beyond, Beyond::Slower(pace) if pace.feet >= feet);
        self.markers.iter().find(too_slow).map_or(u64::MAX, |marker| marker.after_row)
    }

    fn pace(&self, base: Pace, slowest: Pace) -> Pace {
        match self.passed() {
            None => base,
            Some(Marker { beyond: Beyond::Slower(pace), .. }) => *pace,
            // An ally is never refused, and is never the reason that the carrier cannot move.
            Some(Marker { beyond: Beyond::Refused, after_row }) if self.own_load <= *after_row => slowest,
            Some(_) => Pace::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flag {
    Overloaded,
    NeedsBothHands,
    ZeroHp,
    /// A place or container holds more than it can, after a hand edit or a change of rules.
    Crowded,
}

impl Flag {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Overloaded => "overloaded",
            Self::NeedsBothHands => "needs both hands to attack",
            Self::ZeroHp => "0 HP while full",
            Self::Crowded => "more than fits",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Standing {
    pub gauges: Vec<Gauge>,
    pub allies: Vec<Ally>,
    /// The speed with no load, and what sets it.
    pub base: Option<(Pace, String)>,
    pub pace: Option<Pace>,
    pub flags: Vec<Flag>,
    pub breaches: Vec<Breach>,
}

impl Standing {
    /// The speed that dropping the pack would give, where that is faster.
    pub fn pace_without_pack(&self, sheet: &Sheet, rules: &RuleSet) -> Option<Pace> {
        let now = self.pace.filter(|_| self.is_slowed() && rules.role(sheet) == Role::Person)?;
        let tally = Tally::of_some(sheet, rules, |item| !rules.is_in_pack(item));
        Self::of(sheet, rules, self.allies.clone(), &tally).pace.filter(|pace| pace.feet > now.feet)
    }

    pub fn of(sheet: &Sheet, rules: &RuleSet, allies: Vec<Ally>, tally: &Tally) -> Self {
        let role = rules.role(sheet);
        let (base, ladder, mut gauges) = match rules.kind(sheet) {
            Some(kind) if role != Role::Person => hauler(sheet, rules, kind),
            _ => person(sheet, rules),
        };
        for (index, (gauge, zone)) in gauges.iter_mut().zip(&tally.own).enumerate() {
            let here = allies.iter().filter(|ally| rules.gauge_for(role, ally.place) == Some(index));
            gauge.own_load = zone.load();
            gauge.load = here.map(|ally| ally.slots).fold(gauge.own_load, u64::saturating_add);
        }
        let pace = ladder.first().and_then(|&base| {
            let slowest = ladder.last().copied().unwrap_or(base);
            gauges.iter().map(|gauge| gauge.pace(base, slowest)).min_by_key(|pace| pace.feet)
        });

        let breaches = breaches(sheet, rules, tally);
        let is_full =
            |gauge: &Gauge| gauge.zero_hp_when_full && gauge.capacity().is_some_and(|full| gauge.load >= full);
        let is_over = gauges.iter().any(|gauge| gauge.passed().is_some());
        let flags = [
            (Flag::Overloaded, is_over && pace.is_none_or(|pace| pace.feet == 0)),
            (Flag::NeedsBothHands, rules.schema.warn_two_handed && lacks_a_hand(sheet, rules)),
            (Flag::ZeroHp, gauges.iter().any(is_full)),
            (Flag::Crowded, !breaches.is_empty()),
        ];
        let flags = flags.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)).collect();
        Self { gauges, allies, base: ladder.first().copied().zip(Some(base)), pace, flags, breaches }
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.flags.contains(&flag)
    }

    /// The load on all of the carrier's gauges.
    pub fn load(&self) -> u64 {
        self.gauges.iter().map(|gauge| gauge.load).fold(0, u64::saturating_add)
    }

    pub fn is_slowed(&self) -> bool {
        self.base.as_ref().zip(self.pace).is_some_and(|((base, _), pace)| pace.feet < base.feet)
    }

    /// The gauge that sets the speed, or else the one that counts the pack.
    pub fn telling_gauge(&self, sheet: &Sheet, rules: &RuleSet) -> Option<&Gauge> {
        let slowing = |gauge: &&Gauge| match gauge.passed().map(|marker| marker.beyond) {
            Some(Beyond::Slower(pace)) => Some(pace) == self.pace,
            passed => passed.is_some(),
        };
        self.gauges.iter().rfind(slowing).or_else(|| self.gauges.get(rules.gauge_for(rules.role(sheet), Place::Pack)?))
    }

    /// The slots that can be added to the pack before the speed falls or a limit is passed.
    pub fn room(&self, sheet: &Sheet, rules: &RuleSet) -> Option<u64> {
        let gauge = self.gauges.get(rules.gauge_for(rules.role(sheet), Place::Pack)?)?;
        match self.pace {
            Some(pace) if pace.feet > 0 => Some(gauge.most_at(pace.feet).saturating_sub(gauge.load)),
            _ if self.has(Flag::Overloaded) => Some(0),
            _ => gauge.room(),
        }
    }

    /// The hit points to show.
    pub fn hit_points(&self, sheet: &Sheet) -> Option<i32> {
        if self.has(Flag::ZeroHp) { Some(0) } else { sheet.hit_points() }
    }
}

impl RuleSet {
    /// Whether `drop pack` sets this outermost entry down.
    pub fn is_in_pack(&self, item: &Item) -> bool {
        match item.place {
            Place::Pack => !self.size(item).bound,
            place => place == Place::Worn && !item.contents.is_empty() && self.is(item, tag::BACKPACK),
        }
    }
}

/// What sets the base move; every speed above 0 from there down; and the gauges, as yet empty.
type Frame = (String, Vec<Pace>, Vec<Gauge>);

fn person(sheet: &Sheet, rules: &RuleSet) -> Frame {
    let (cause, ladder) = rules.schema.movement.as_ref().map_or_else(Default::default, |movement| {
        let (cause, feet) = base_move(sheet, rules, movement);
        let moving = || movement.tiers.iter().map(|tier| tier.pace()).filter(|pace| pace.feet > 0);
        let ladder: Vec<_> = moving().filter(|pace| pace.feet <= feet).collect();
        (cause, if ladder.is_empty() { moving().next_back().into_iter().collect() } else { ladder })
    });
    let gauges = rules.schema.gauges.iter().map(|(name, rule)| Gauge {
        zero_hp_when_full: rule.zero_hp_when_full,
        ..empty_gauge(name, markers(rule, capacity(sheet, rules, name, rule), &ladder))
    });
    let gauges = gauges.collect();
    (cause, ladder, gauges)
}

fn base_move(sheet: &Sheet, rules: &RuleSet, movement: &Movement) -> (String, u32) {
    if let Some(own) = sheet.base_move {
        return ("own move".into(), own.feet);
    }
    let worn = sheet.items.iter().filter(|item| item.place == Place::Worn && !item.dropped);
    let armor = worn.filter_map(|item| Some((item, *rules.thing(item).first_in(&movement.armor)?)));
    match armor.min_by_key(|&(_, feet)| feet) {
        Some((item, feet)) => (item.name.to_string(), feet),
        None if movement.armor.is_empty() => ("base".into(), movement.unarmored.unwrap_or(u32::MAX)),
        None => ("no armor".into(), movement.unarmored.unwrap_or(u32::MAX)),
    }
}

fn capacity(sheet: &Sheet, rules: &RuleSet, name: &str, rule: &GaugeRule) -> u64 {
    let amount = |slots: i16, ability: &Option<Label>, by_score: &BTreeMap<Score, i16>| {
        let score = ability.as_ref().filter(|ability| !ability.is_empty()).map(|ability| rules.score(sheet, ability));
        let listed = |score| by_score.range(..=score).next_back().map(|(_, &slots)| i64::from(slots));
        i64::from(slots) + score.map_or(0, |score| listed(score).unwrap_or(score.points()))
    };
    let counts_pack = rule.places.contains(&Place::Pack);
    let mut slots = amount(rule.slots, &rule.ability, &rule.by_score).max(rule.at_least.get() as i64);
    for (word, bonus) in &rules.schema.bonuses {
        let is_theirs =
            [&sheet.class, &sheet.ancestry].into_iter().flatten().any(|it| it.key().has_words(&Key::of(word)));
        if is_theirs && bonus.gauge.as_ref().map_or(counts_pack, |gauge| gauge == name) {
            slots += amount(bonus.slots, &bonus.ability, &bonus.by_score);
        }
    }
    slots += sheet.extra_slots.filter(|_| counts_pack).map_or(0, i64::from);
    slots.max(0).unsigned_abs()
}

fn markers(rule: &GaugeRule, capacity: u64, ladder: &[Pace]) -> Vec<Marker> {
    let listed = rule.slow_after.as_ref().map_or(vec![0], |rows| rows.iter().map(|row| row.get()).collect());
    let last = listed.last().copied().unwrap_or(0);
    let repeated = rule.slow_every.into_iter().flat_map(|step| (1..).map(move |n| last + n * step.get()));
    let effects = ladder.iter().skip(1).map(|&pace| Beyond::Slower(pace)).chain([Beyond::Stopped]);
    let limit = rule.limit.map(|limit| limit.get());
    let slowdowns =
        listed.into_iter().chain(repeated).zip(effects).filter(|&(over, _)| limit.is_none_or(|limit| over < limit));
    let all = slowdowns.chain(limit.map(|limit| (limit, Beyond::Refused)));
    all.map(|(over, beyond)| Marker { after_row: capacity + over, beyond }).collect()
}

fn hauler(sheet: &Sheet, rules: &RuleSet, kind: &Kind) -> Frame {
    let cause = sheet.kind.as_deref().unwrap_or_default().to_string();
    if kind.role == Role::Stash {
        return (cause, Vec::new(), vec![empty_gauge("stored", Vec::new())]);
    }
    let rows = |slots: u64| slots.saturating_add_signed(sheet.extra_slots.map_or(0, i64::from));
    let per_slot = rules.schema.pounds_per_slot.get();
    let full = rows(kind.slots.map_or(kind.pounds.get() / per_slot, |slots| slots.get()));
    let half = kind.half_speed_pounds.filter(|_| kind.slots.is_none()).map(|pounds| rows(pounds.get() / per_slot));

    // A round is the same share of a turn as it is for this game's people.
    let model = rules.schema.movement.as_ref().and_then(|movement| movement.tiers.first()).map(|tier| tier.pace());
    let (own_feet, usual_feet) = (sheet.base_move.map_or(kind.feet.into(), |own| own.feet), u32::from(kind.feet));
    let scale =
        |number: u32, above: u32, below: u32| (u64::from(number) * u64::from(above) / u64::from(below.max(1))) as u32;
    let pace = |divisor: u32| {
        let feet = own_feet / divisor;
        let miles = scale(kind.miles.into(), feet, usual_feet);
        model.map(|model| Pace {
            feet,
            encounter_feet: scale(feet, model.encounter_feet, model.feet),
            walk_feet: None,
            miles,
        })
    };
    let markers = match half.filter(|&half| half > full) {
        Some(half) => vec![
            Marker { after_row: full, beyond: pace(2).map_or(Beyond::Stopped, Beyond::Slower) },
            Marker { after_row: half, beyond: Beyond::Stopped },
        ],
        None => vec![Marker { after_row: full, beyond: Beyond::Stopped }],
    };
    (cause, pace(1).into_iter().collect(), vec![empty_gauge("carried", markers)])
}

fn empty_gauge(name: &str, markers: Vec<Marker>) -> Gauge {
    Gauge { name: name.into(), load: 0, own_load: 0, markers, zero_hp_when_full: false }
}

/// Whether a two-handed weapon is held with no hand free for it.
fn lacks_a_hand(sheet: &Sheet, rules: &RuleSet) -> bool {
    let held = || sheet.items.iter().filter(|item| item.place == Place::Hand && !item.dropped);
    let hands = rules.schema.places.get(&Place::Hand).map_or(u64::MAX, |rule| rule.room.get());
    held().any(|item| rules.is(item, tag::TWO_HANDED))
        && held().map(|item| rules.size(item).hands * item.count.get()).sum::<u64>() >= hands
}
