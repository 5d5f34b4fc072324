//! The wolves in the snow, under a sun that shows how much of the day is left.

use std::f32::consts::PI;
use std::sync::LazyLock;

use ratatui::layout::Rect;
use serde::Deserialize;

use crate::campaign::pack::{Health, Pack, Phase, Sign, Weather, Wolf};
use crate::campaign::read_asset;
use crate::engine::dice::Seeded;
use crate::engine::model::Size;
use crate::tui::campaign::pixels::{Pixels, Stencil};
use crate::tui::{Frame, Rgb};

pub const FEWEST_ROWS: u16 = 4;

static ART: LazyLock<Art> =
    LazyLock::new(|| read_asset(include_str!("../../../../assets/pack/picture.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Art {
    skies: Vec<(Rgb, Rgb)>,
    blizzard: (Rgb, Rgb),
    spring: (Rgb, Rgb),
    snow: Rgb,
    grass: Rgb,
    hills: Rgb,
    pines: Rgb,
    sun: Rgb,
    fur: Rgb,
    hide: Rgb,
    running: Stencil,
    howling: Stencil,
    lying: Stencil,
    stuck: Stencil,
    cairn: Stencil,
    deer: Stencil,
    bulky: Stencil,
    prowler: Stencil,
    hare: Stencil,
    bones: Stencil,
    pine: Stencil,
}

pub fn draw(frame: &mut Frame, area: Rect, pack: &Pack) {
    let pixels = &mut Pixels::new(area.width, area.height);
    let (width, height) = (pixels.width, pixels.height);
    let horizon = (height - 9).max(height / 4);
    let dice = &mut Seeded::stream(pack.day.into(), "scenery");
    let snow = draw_land(pixels, pack, horizon, dice);

    // A narrow picture shows as many wolves as can be told apart.
    let count = (pack.wolves.len() as i32).min((width - 12) / 7).max(2);
    let apart = ((width - 20) / (count - 1)).min(10);
    for (place, wolf) in (0..count).zip(&pack.wolves) {
        let is_behind = place % 2 == 1;
        let fur = ART.fur.mix(snow, if is_behind { 28 } else { 0 });
        let ground = height - 1 - i32::from(height > 12) * (1 + i32::from(is_behind));
        pixels.stencil(pose(pack, wolf), 1 + place * apart, ground, fur);
    }
    draw_quarry(pixels, pack, horizon, snow, frame.theme.monster.face);
    let flakes = if pack.weather == Weather::Blizzard { width * height / 14 } else { 0 };
    for _ in 0..flakes {
        pixels.dot(dice.below(width as usize) as i32, dice.below(height as usize) as i32, ART.snow);
    }
    frame.lines(area, pixels.lines());
}

/// Gives the colour of the ground in this light.
fn draw_land(pixels: &mut Pixels, pack: &Pack, horizon: i32, dice: &mut Seeded) -> Rgb {
    let (width, height) = (pixels.width, pixels.height);
    let gone = usize::from(Pack::HOURS - pack.hours);
    let is_spring = pack.phase == Phase::Over { spring: true };
    let is_night = pack.hours == 0 && !is_spring;
    let (top, low) = match pack.weather {
        _ if is_spring => ART.spring,
        Weather::Blizzard if !is_night => ART.blizzard,
        _ if is_night => ART.skies[ART.skies.len() - 1],
        _ => ART.skies[gone * (ART.skies.len() - 1) / usize::from(Pack::HOURS)],
    };
    let ground =
        if is_spring { ART.grass } else { ART.snow.mix(top, if is_night { 52 } else { 8 }) };
    let along = if is_night { 0.75 } else { (gone as f32 + 0.8) / (f32::from(Pack::HOURS) + 0.6) };
    // In a strip of sky it would only be a smudge on somebody's back.
    let radius = if horizon > 3 { 2.6 } else { 0.0 };
    let sun = (along * width as f32, horizon as f32 * (0.75 - 0.55 * (along * PI).sin()));
    let phase = dice.below(60) as f32;
    for x in 0..width {
        let swell = ((x as f32 + phase) / 9.0).sin() + ((x as f32 - phase) / 4.0).sin() / 2.5;
        let ridge = horizon - ((swell + 1.6) * horizon as f32 / 8.0) as i32;
        for y in 0..height {
            let glow = radius - (x as f32 - sun.0).hypot(y as f32 - sun.1);
            let colour = match y {
                _ if y >= horizon => {
                    ground.mix(low, ((height - y) * 30 / (height - horizon)) as u8)
                }
                _ if y >= ridge => ART.hills.mix(if y == ridge { ground } else { top }, 50),
                _ => top.mix(low, (y * 100 / horizon) as u8).mix(ART.sun, (glow * 100.0) as u8),
            };
            pixels.dot(x, y, colour);
        }
    }
    for _ in 0..if horizon > 6 { width / 7 } else { 0 } {
        let pines = ART.pines.mix(top, 15 + dice.below(35) as u8);
        pixels.stencil(&ART.pine, dice.below(width as usize) as i32 - 2, horizon, pines);
    }
    ground
}

fn pose(pack: &Pack, wolf: &Wolf) -> &'static Stencil {
    let is_idle = matches!(pack.phase, Phase::Gathering | Phase::Over { .. })
        || pack.phase == Phase::Ranging && pack.hours == 0;
    match wolf.health() {
        Health::Dead => &ART.cairn,
        _ if !wolf.runs() => &ART.lying,
        _ if wolf.stuck => &ART.stuck,
        _ if is_idle => &ART.howling,
        _ => &ART.running,
    }
}

fn draw_quarry(pixels: &mut Pixels, pack: &Pack, horizon: i32, snow: Rgb, blood: Rgb) {
    let (width, height) = (pixels.width, pixels.height);
    let (left, ground) = (width - 11, height - 1 - i32::from(height > 12));
    match pack.phase {
        Phase::Trail { .. } => {
            for step in 0..6 {
                pixels.dot(left + 2 * step, ground - step % 2 - step / 2, ART.fur.mix(snow, 45));
            }
        }
        Phase::Morsel { sign: Sign::LonePrey, .. } => {
            pixels.stencil(&ART.hare, left + 4, ground, ART.hide)
        }
        Phase::Morsel { .. } => pixels.stencil(&ART.bones, left + 2, ground, ART.hide),
        Phase::Watching { quarry, .. } | Phase::TakeDown { quarry, .. } => {
            let beast = if quarry.beast.row().size == Size::Large { &ART.bulky } else { &ART.deer };
            let herd = quarry.herd.filter(|_| height > 12);
            let others = herd.map_or(0, |it| (it.size as i32 + 1).min(i32::from(it.heads) - 1));
            for place in 0..others {
                pixels.stencil(beast, left - 4 - 11 * place, horizon + 1, ART.hide.mix(snow, 35));
            }
            pixels.stencil(beast, left, ground, ART.hide);
        }
        Phase::Challenged { .. } | Phase::Standing { .. } => {
            pixels.stencil(&ART.prowler, left, ground - 2, ART.fur.mix(ART.hide, 40));
            pixels.stencil(&ART.bones, left - 2, ground, blood);
        }
        Phase::Gathering | Phase::Quarrel { .. } | Phase::Ranging | Phase::Over { .. } => {}
    }
}
