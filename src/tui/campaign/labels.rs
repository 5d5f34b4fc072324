//! Finds room on a map for every name.

use ratatui::layout::Rect;

use super::spaced;
use crate::tui::widgets::width;

/// A name as it is laid out: on one row, or with a row for each word.
pub(super) type Label<'a> = Vec<(Rect, &'a str)>;

/// A label for each name, beside its spot. They keep off each other and off what is `marked`.
pub(super) fn lay_out<'a>(
    names: &[(Rect, &'a str)],
    area: Rect,
    marked: &[Rect],
) -> Vec<Label<'a>> {
    const PASSES: usize = 4;
    let ways: Vec<_> = names.iter().map(|&(spot, name)| ways(spot, name, area)).collect();
    let mut labels = vec![Label::new(); names.len()];
    for place in (0..names.len()).cycle().take(PASSES * names.len()) {
        labels[place].clear();
        let cost = |(awkwardness, label): &&(u32, Label)| {
            let hidden = |others: &mut dyn Iterator<Item = Rect>| -> u32 {
                let of = |other| label.iter().map(move |row| row.0.intersection(other).area());
                others.flat_map(of).sum()
            };
            let others = || labels.iter().flatten().map(|row| row.0);
            awkwardness
                + 100 * hidden(&mut others().chain(marked.iter().copied()))
                + 12 * hidden(&mut others().map(spaced))
        };
        labels[place] =
            ways[place].iter().min_by_key(cost).map(|it| it.1.clone()).unwrap_or_default();
    }
    labels
}

/// Each way to write a name near its spot, after how awkward that way is.
fn ways<'a>(spot: Rect, name: &'a str, area: Rect) -> Vec<(u32, Label<'a>)> {
    let mut ways = Vec::new();
    for words in [vec![name], name.split(' ').collect()] {
        let (columns, rows) =
            (words.iter().map(|it| width(it)).max().unwrap_or(0), words.len() as u16);
        let middle = (spot.x + 1).saturating_sub(columns / 2);
        for x in spot.x.saturating_sub(columns + 1)..=spot.right() + 1 {
            for y in spot.y.saturating_sub(rows)..=spot.bottom() {
                let block = Rect::new(x, y, columns, rows);
                if area.intersection(block) == block && !block.intersects(spot) {
                    let row = |(y, word): (u16, &&'a str)| (Rect::new(x, y, width(word), 1), *word);
                    let awkwardness = x.abs_diff(middle) + 4 * rows + u16::from(y > spot.y);
                    ways.push((awkwardness.into(), (y..).zip(&words).map(row).collect()));
                }
            }
        }
    }
    ways
}
