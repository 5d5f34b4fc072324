//! Words into figures, groups and places, from only what the side knows.

use rustc_hash::FxHashMap;

use crate::content::{last_word, unknown};
use crate::engine::grid::{Area, Cell, Direction, Inches};
use crate::engine::model::{FigureId, Objective, Sighting, Status, Zone, name_key, same_name};
use crate::engine::view::{Scene, View};
use crate::narrate::{self, capitalised};
use crate::session::{Group, Planner, Seat};
use crate::text::Rejection;

pub type Words<'w> = &'w [&'w str];

/// No name has more words than this.
const LONGEST_NAME: usize = 32;

pub struct Names<'b> {
    pub seat: &'b Seat,
    pub view: View<'b>,
    pub planner: Planner<'b>,
    pub scene: &'b Scene,
    groups: FxHashMap<String, Group>,
}

/// Where an order points.
#[derive(Clone, Copy)]
pub enum Place {
    Exactly(Cell),
    Towards(Cell),
}

impl Place {
    pub const fn cell(self) -> Cell {
        let (Self::Exactly(cell) | Self::Towards(cell)) = self;
        cell
    }
}

fn key(words: Words) -> String {
    name_key(&words.concat().replace(['"', '.'], ""))
}

/// `ant` for `ant2`.
fn stem(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '/')
}

impl<'b> Names<'b> {
    /// Where two things have one name, the earlier here keeps it.
    pub fn of(seat: &'b Seat) -> Self {
        let (view, mut groups) = (seat.view(), FxHashMap::default());
        let mut add = |words: Words, group| _ = groups.entry(key(words)).or_insert(group);
        view.figures().for_each(|(id, _)| add(&[&view.name(id)], id.into()));
        for squad in view.squads() {
            let name = &view.scenario().squad(squad).name;
            add(&[name], squad.into());
            add(&["squad", name], squad.into());
        }
        view.figures().for_each(|(id, _)| add(&[&view.title(id)], id.into()));
        for (id, _) in view
            .figures()
            .filter(|(_, it)| it.is_in_play() && it.squad.is_none() && !view.is_enemy(it))
        {
            let (name, herd) = (view.name(id), Group::of(view, id));
            add(&["herd", &name], herd);
            add(&[&view.kind(id).plural], herd);
            add(&[last_word(&view.kind(id).plural)], herd);
            add(&[stem(&name), "s"], herd);
        }
        Self { seat, view, scene: seat.scene(), planner: seat.planner(), groups }
    }

    /// What to type for a group.
    pub fn of_group(&self, group: Group) -> String {
        let view = self.view;
        let (short, long) = match (group, &group.members(view)[..]) {
            (Group::Squad(squad), _) => {
                let name = &view.scenario().squad(squad).name;
                (name.clone(), format!("squad {name}"))
            }
            (_, &[first, _, ..]) => {
                (view.kind(first).plural.to_lowercase(), format!("herd {}", view.name(first)))
            }
            (_, alone) => return alone.iter().map(|&id| view.name(id)).collect(),
        };
        if self.groups.get(&key(&[&short])) == Some(&group) { short } else { long }
    }

    pub fn exactly(&self, words: Words) -> Option<Group> {
        self.groups.get(&key(words)).copied()
    }

    /// Reads a group from the front of `words`, and gives `then` the rest.
    pub fn who<T>(
        &self,
        words: Words,
        then: impl Fn(Group, Words) -> Result<T, Rejection>,
    ) -> Result<T, Rejection> {
        longest_first(words, |name| self.exactly(name), then)
            .unwrap_or_else(|| Err(self.unknown(words, true)))
    }

    /// Reads a figure from the front of `words`, and gives `then` the rest. A kind or a squad
    /// stands for its nearest member.
    pub fn target<T>(
        &self,
        from: Group,
        words: Words,
        then: impl Fn(FigureId, Words) -> Result<T, Rejection>,
    ) -> Result<T, Rejection> {
        longest_first(words, |name| self.figure(self.anchor(from), name), then)
            .unwrap_or_else(|| Err(self.unknown(words, false)))
    }

    fn figure(&self, from: Option<Area>, name: Words) -> Option<FigureId> {
        let view = self.view;
        let gap = |&id: &FigureId| from.map(|from| from.gap_squared(view[id].base()));
        match self.exactly(name) {
            Some(Group::Figure(id)) => Some(id),
            Some(group) => {
                group.members(view).into_iter().map(|id| view.on_table(id)).min_by_key(gap)
            }
            None => {
                let wanted = key(name);
                let answers = |&id: &FigureId| {
                    let (kind, own) = (view.kind(id), view.name(id));
                    let names = [
                        &*kind.name,
                        &kind.label,
                        &kind.plural,
                        last_word(&kind.plural),
                        stem(&own),
                    ];
                    let singular = wanted.strip_suffix('s').unwrap_or(&wanted);
                    names.iter().any(|&it| [&wanted, singular].contains(&key(&[it]).as_str()))
                };
                view.enemies()
                    .map(|(id, _)| id)
                    .filter(|_| !wanted.is_empty())
                    .filter(answers)
                    .min_by_key(gap)
            }
        }
    }

    /// The base of the member that is nearest to the middle of the group.
    pub fn anchor(&self, group: Group) -> Option<Area> {
        let view = self.view;
        let bases: Vec<_> =
            group.members(view).iter().map(|&id| view[view.on_table(id)].base()).collect();
        let middle = Area::from(bases.iter().copied().reduce(Area::joined)?.centre());
        bases.into_iter().min_by_key(|base| base.gap_squared(middle))
    }

    /// All of `words`: a cell, a figure or where it was last seen, one of the side's zones, or a
    /// direction and a distance.
    pub fn place(&self, from: Option<Group>, words: Words) -> Result<Place, Rejection> {
        if let Some(cell) = cell(words) {
            return cell.map(Place::Exactly);
        }
        let anchor = from.and_then(|group| self.anchor(group));
        let figure = || {
            let figure = self.view[self.figure(anchor, words)?];
            (figure.status != Status::Waiting).then(|| figure.base().centre())
        };
        let zone = || {
            let is_named = |zone: &&Zone| {
                [key(words), format!("the{}", key(words))].contains(&key(&[&zone.name]))
            };
            let area = zones(self.view).find(is_named)?.area;
            Some(anchor.map_or(area.centre(), |anchor| area.nearest(anchor.from)))
        };
        let compass = || self.by_compass(from?, anchor?.from, words);
        let last_seen = || self.last_seen(words).map(|(_, seen)| seen.at);
        let found = figure().or_else(last_seen).or_else(zone).or_else(compass).map(Place::Towards);
        found.ok_or_else(|| match words.first() {
            Some(word) if word.starts_with(char::is_alphabetic) => self.unknown(words, false),
            _ => Rejection::usage("Where? A cell is two whole numbers, such as 12,4."),
        })
    }

    fn by_compass(&self, group: Group, from: Cell, words: Words) -> Option<Cell> {
        let (last, first) = words.split_last()?;
        let (way, inches) = match last.trim_end_matches('"').parse() {
            Ok(inches) => (direction(first)?, Inches(inches)),
            Err(_) => {
                let members = group.members(self.view).into_iter();
                (direction(words)?, members.map(|id| self.view.allowance(id)).max()?)
            }
        };
        let inches = inches.0.min(Cell::FARTHEST as u16) as i16;
        let steps = if way.is_diagonal() { (2 * inches / 3).max(1) } else { inches };
        let (dx, dy) = way.offset();
        Some(self.view.map().bounds().nearest(from.offset(dx * steps, dy * steps)))
    }

    pub fn last_seen(&self, name: Words) -> Option<(FigureId, Sighting)> {
        let wanted = key(name);
        self.view.lost_sight().find(|&(id, _)| key(&[&self.view.name(id)]) == wanted)
    }

    pub fn lost(&self, id: FigureId, Sighting { at, turn }: Sighting) -> String {
        let name = self.view.name(id);
        format!("You cannot see {name} now. It was last seen at {at}, on turn {turn}.")
    }

    fn unknown(&self, words: Words, is_own: bool) -> Rejection {
        let view = self.view;
        let mut lengths = 1..=words.len().min(LONGEST_NAME);
        let lost = lengths.find_map(|length| self.last_seen(&words[..length]));
        if let Some((id, seen)) = lost {
            return Rejection::new("out_of_sight", self.lost(id, seen));
        }
        let squads = view.scenario().squads_of(view.side()).filter(|_| is_own);
        let figures = view
            .figures()
            .filter(|(_, figure)| figure.is_in_play() && (figure.side == view.side()) == is_own);
        let known = (squads.map(|squad| view.scenario().squad(squad).name.as_str().into()))
            .chain(figures.map(|(id, _)| view.name(id)));
        let thing = if is_own { "figure or squad called" } else { "figure in sight called" };
        let sentence = capitalised(&unknown(thing, words.first().unwrap_or(&""), known));
        let stop = if sentence.ends_with('?') { "" } else { "." };
        Rejection::new("unknown_name", sentence.replace('`', "") + stop)
    }
}

/// Tries each name that `words` begin with. If none suits, the longest one's fault is reported.
fn longest_first<N, T>(
    words: Words,
    find: impl Fn(Words) -> Option<N>,
    then: impl Fn(N, Words) -> Result<T, Rejection>,
) -> Option<Result<T, Rejection>> {
    let splits = (1..=words.len().min(LONGEST_NAME)).rev().map(|length| words.split_at(length));
    let mut readings = splits.filter_map(|(name, rest)| Some(then(find(name)?, rest)));
    let first = readings.next()?;
    Some(first.or_else(|fault| readings.find(Result::is_ok).unwrap_or(Err(fault))))
}

/// The zones that the side's own objectives name.
pub fn zones<'b>(view: View<'b>) -> impl Iterator<Item = &'b Zone> {
    view.objectives(view.side()).pursued().filter_map(Objective::zone)
}

/// `12,4`, `12, 4`, `12 4` or `(12, 4)`. Nothing if the words are not two whole numbers.
pub fn cell(words: Words) -> Option<Result<Cell, Rejection>> {
    let parts = words.iter().flat_map(|word| word.split([',', '(', ')']));
    let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    let is_whole = |part: &str| {
        let digits = part.strip_prefix('-').unwrap_or(part);
        !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit())
    };
    let &[x, y] = &parts[..] else { return None };
    (is_whole(x) && is_whole(y)).then(|| {
        let cell = x.parse().ok().zip(y.parse().ok()).and_then(|pair| Cell::try_from(pair).ok());
        cell.ok_or_else(|| Rejection::new("off_the_map", "That cell is far off the map."))
    })
}

/// `north-east`, `North East` or `ne`.
pub fn direction(words: Words) -> Option<Direction> {
    let wanted = key(words);
    Direction::ALL.into_iter().find(|&way| {
        let name = narrate::direction(way);
        let initials: String = name.split('-').map(|part| &part[..1]).collect();
        same_name(name, &wanted) || initials == wanted
    })
}
