//! The faults of a kind's pictures.

use std::ops::RangeInclusive;

use super::sprite::width_of;
use super::{PORTRAIT, built_in, colour, suggested_by};
use crate::content::{Diagnostics, FieldPath, unknown};
use crate::engine::grid::BaseSize;
use crate::engine::model::{Art, Picture};

/// Reports whatever is wrong with the pictures of a kind that has this base.
pub fn check(art: &Art, base: BaseSize, place: &FieldPath, faults: &mut Diagnostics) {
    if !art.kind.is_empty() && suggested_by(&art.kind).is_none() {
        let known = built_in().iter().map(|art| &art.kind);
        faults.error(place.field("kind"), unknown("built-in picture", &art.kind, known));
    }
    for (index, (place, &(letter, _))) in place.list("colours", &art.colours).enumerate() {
        if !letter.is_ascii_lowercase() {
            faults.error(place, "a colour of your own needs a small letter, from `a` to `z`");
        } else if art.colours[..index].iter().any(|&(earlier, _)| earlier == letter) {
            faults.error(place, format!("`{letter}` is defined twice"));
        }
    }

    let mut check = |field, rows: &Picture, size, is_known: &dyn Fn(char) -> bool, letters| {
        let place = place.field(field);
        let fault = stray_letter(rows, &place, is_known, letters)
            .or_else(|| wrong_size(rows, &place, field, size));
        fault.into_iter().for_each(|(place, cause)| faults.error(place, cause));
    };
    let has_colour = |letter| letter == '.' || colour(art, letter, (0, 0, 0)).is_some();
    let letters = "`.BLDKWESMGR`, or a letter from `colours`";
    let (side, far) = (4 * base.cells() as usize, 2 * base.cells() as usize);
    let poses = [
        ("standing", &art.standing),
        ("charging", &art.charging),
        ("feeding", &art.feeding),
        ("firing", &art.firing),
        ("north", &art.north),
        ("south", &art.south),
        ("fallen", &art.fallen),
    ];
    for (field, rows) in poses {
        check(field, rows, [side..=side + 2, 1..=side + 2], &has_colour, letters);
    }
    check("crowded", &art.crowded, [1..=4, 1..=4], &has_colour, letters);
    check("far", &art.far, [far..=far, far..=far], &has_colour, letters);
    let size = [PORTRAIT.0, PORTRAIT.1].map(|pixels| pixels..=pixels);
    check("portrait", &art.portrait, size, &|letter| ".KkEWD".contains(letter), "`.KkEWD`");

    let others = [("crowded", &art.crowded), ("far", &art.far)];
    let mut drawn = poses.into_iter().chain(others).filter(|it| !it.1.is_empty());
    if let Some((field, _)) = drawn.next().filter(|_| art.standing.is_empty()) {
        faults.error(place.field(field), format!("`{field}` needs a `standing` picture beside it"));
    }
}

fn stray_letter(
    rows: &Picture,
    place: &FieldPath,
    is_known: &dyn Fn(char) -> bool,
    letters: &str,
) -> Option<(FieldPath, String)> {
    rows.iter().enumerate().find_map(|(y, row)| {
        let (x, letter) = row.chars().enumerate().find(|&(_, letter)| !is_known(letter))?;
        let cause = format!("`{}` is not a pixel; use one of {letters}", letter.escape_debug());
        Some((place.item(y).letter(x), cause))
    })
}

fn wrong_size(
    rows: &Picture,
    place: &FieldPath,
    field: &str,
    [widths, heights]: [RangeInclusive<usize>; 2],
) -> Option<(FieldPath, String)> {
    let (width, height) = (width_of(rows), rows.len());
    if let Some((y, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != width) {
        let cause = format!("this row has {} pixels, but the first has {width}", row.len());
        return Some((place.item(y), cause));
    }
    let fits = rows.is_empty() || widths.contains(&width) && heights.contains(&height);
    let [widths, heights] = [widths, heights].map(|range| match range.into_inner() {
        (least, most) if least == most => most.to_string(),
        (least, most) => format!("{least} to {most}"),
    });
    let cause = format!(
        "`{field}` is {width} wide and {height} high; here it must be {widths} wide and {heights} high"
    );
    (!fits).then(|| (place.clone(), cause))
}
