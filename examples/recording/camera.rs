//! Draws screens as a terminal would, and writes them as the frames of a GIF.

use std::io::Write;
use std::time::Duration;

use ab_glyph::{Font, FontRef, point};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier};

/// A character's box, its baseline and the height of its font, in pixels.
const WIDTH: usize = 8;
const HEIGHT: usize = 16;
const BASELINE: f32 = 12.0;
const FONT_SIZE: f32 = 15.4;
/// The dark theme's colours, for cells that set none.
const INK: [u8; 3] = [0xe2, 0xdd, 0xd0];
const PAPER: [u8; 3] = [0x16, 0x16, 0x1a];
/// A letter's edge has so few shades, since a frame has only 256 colours.
const SHADES: f32 = 3.0;

pub struct Camera<W: Write> {
    encoder: Encoder<W>,
    /// The regular and the bold.
    fonts: [FontRef<'static>; 2],
    shown: Buffer,
    /// The last frame, which is written once it is known how long it lasts.
    last: Option<Frame<'static>>,
}

impl<W: Write> Camera<W> {
    pub fn new(window: Size, out: W) -> anyhow::Result<Self> {
        let (width, height) = (window.width * WIDTH as u16, window.height * HEIGHT as u16);
        let mut encoder = Encoder::new(out, width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let regular = FontRef::try_from_slice(dejavu::sans_mono::regular())?;
        let bold = FontRef::try_from_slice(dejavu::sans_mono::bold())?;
        let shown = Buffer::filled((Position::ORIGIN, window).into(), Cell::new("\0"));
        Ok(Self { encoder, fonts: [regular, bold], shown, last: None })
    }

    /// Adds a screen that is shown for this long. A frame holds only the cells that have changed.
    pub fn film(&mut self, screen: &Buffer, time: Duration) -> anyhow::Result<()> {
        let changed =
            Vec::from_iter(screen.area.positions().filter(|&at| screen[at] != self.shown[at]));
        if let Some(area) = changed.iter().map(|at| Rect::new(at.x, at.y, 1, 1)).reduce(Rect::union)
        {
            let frame = self.frame(screen, &changed, area);
            self.last.replace(frame).map_or(Ok(()), |last| self.encoder.write_frame(&last))?;
            self.shown.clone_from(screen);
        }
        self.last.iter_mut().for_each(|frame| frame.delay += time.as_millis() as u16 / 10);
        Ok(())
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        self.last.map_or(Ok(()), |last| self.encoder.write_frame(&last))?;
        Ok(self.encoder.into_inner()?.flush()?)
    }

    fn frame(&self, screen: &Buffer, cells: &[Position], area: Rect) -> Frame<'static> {
        let (width, height) = (WIDTH * usize::from(area.width), HEIGHT * usize::from(area.height));
        let mut pixels = vec![[0; 4]; width * height];
        for &at in cells {
            let (left, top) =
                (WIDTH * usize::from(at.x - area.x), HEIGHT * usize::from(at.y - area.y));
            let (ink, paper) = (rgb(screen[at].fg, INK), rgb(screen[at].bg, PAPER));
            for (place, share) in self.mask(&screen[at]).into_iter().enumerate() {
                let mix =
                    |it: usize| f32::from(ink[it]) * share + f32::from(paper[it]) * (1.0 - share);
                let [red, green, blue] = [0, 1, 2].map(|channel| mix(channel) as u8);
                pixels[(top + place / WIDTH) * width + left + place % WIDTH] =
                    [red, green, blue, 255];
            }
        }
        Frame {
            left: area.x * WIDTH as u16,
            top: area.y * HEIGHT as u16,
            dispose: DisposalMethod::Keep,
            ..Frame::from_rgba_speed(width as u16, height as u16, pixels.as_flattened_mut(), 1)
        }
    }

    /// How much of each pixel of a cell is ink, row by row. Blocks fill their box exactly.
    fn mask(&self, cell: &Cell) -> [f32; WIDTH * HEIGHT] {
        let letter = cell.symbol().chars().next().unwrap_or(' ');
        let block = |is_ink: &dyn Fn(usize, usize) -> bool| {
            std::array::from_fn(|place| f32::from(is_ink(place % WIDTH, place / WIDTH)))
        };
        match letter {
            '▀' => return block(&|_, y| y < HEIGHT / 2),
            '▄' => return block(&|_, y| y >= HEIGHT / 2),
            '█'..='▏' => return block(&|x, _| x <= '▏' as usize - letter as usize),
            _ => {}
        }
        let font = &self.fonts[usize::from(cell.modifier.contains(Modifier::BOLD))];
        let glyph = font.glyph_id(letter).with_scale_and_position(FONT_SIZE, point(0.0, BASELINE));
        let mut mask = [0.0; WIDTH * HEIGHT];
        if let Some(outline) = font.outline_glyph(glyph) {
            let from = outline.px_bounds().min;
            outline.draw(|x, y, share| {
                let (x, y) = (from.x + x as f32, from.y + y as f32);
                if (0.0..WIDTH as f32).contains(&x) && (0.0..HEIGHT as f32).contains(&y) {
                    mask[y as usize * WIDTH + x as usize] =
                        (share.min(1.0) * SHADES).round() / SHADES;
                }
            });
        }
        mask
    }
}

const fn rgb(colour: Color, usual: [u8; 3]) -> [u8; 3] {
    if let Color::Rgb(red, green, blue) = colour { [red, green, blue] } else { usual }
}
