use std::io::{self, Write};

use anyhow::ensure;

use crate::campaign;
use crate::content::{self, Diagnostics, clean_line};
use crate::engine::model::Scenario;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Scenario or campaign files, or built-in ids
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
}

pub fn run(Args { files }: Args) -> anyhow::Result<()> {
    let mut faulty = 0;
    for file in &files {
        // The exit status is the verdict, so a reader that has gone does not end the checking.
        let _ = match described(file) {
            Ok((description, warnings)) => {
                for warning in warnings.0 {
                    let _ = writeln!(io::stderr(), "{warning}");
                }
                writeln!(io::stdout(), "{}: ok, {description}", clean_line(file))
            }
            Err(faults) => {
                faulty += 1;
                writeln!(io::stderr(), "{faults}")
            }
        };
    }
    ensure!(faulty == 0, "faulty files: {faulty} of {}", files.len());
    Ok(())
}

/// What a sound file holds, with any warnings.
fn described(file: &str) -> Result<(String, Diagnostics), Diagnostics> {
    if campaign::is_campaign(file) {
        let (blueprint, warnings) = campaign::check(file)?;
        return Ok((format!("\"{}\", a campaign", blueprint.name), warnings));
    }
    let (checked, warnings) = content::check(&content::find(file)?)?;
    let Scenario { name, map, figures, .. } = checked.outline();
    let (width, height, figures) = (map.width(), map.height(), figures.len());
    Ok((format!("\"{name}\", {width}x{height}, {figures} figures"), warnings))
}
