use std::io::{self, Write};
use std::path::Path;

use anyhow::ensure;

use super::named;
use crate::campaign;
use crate::content::{self, Diagnostics, FileSort, Includes, clean_line};
use crate::engine::model::Scenario;
use crate::store::library::is_built_in;

const SORTS: [FileSort; 2] = [FileSort::Scenario, FileSort::Campaign];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files of scenarios, campaigns, stories or kinds; folders of them; or ids
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
}

pub fn run(Args { files }: Args) -> anyhow::Result<()> {
    let (mut checked, mut faulty) = (0, 0);
    for file in files.iter().flat_map(|name| files_named(name)) {
        checked += 1;
        // The exit status is the verdict, so a reader that has gone does not end the checking.
        let _ = match file.and_then(|file| Ok((described(&file)?, file))) {
            Ok(((description, warnings), file)) => {
                for warning in warnings.0 {
                    let _ = writeln!(io::stderr(), "{warning}");
                }
                writeln!(io::stdout(), "{}: ok, {description}", clean_line(&file))
            }
            Err(faults) => {
                faulty += 1;
                writeln!(io::stderr(), "{faults}")
            }
        };
    }
    ensure!(faulty == 0, "faulty files: {faulty} of {checked}");
    Ok(())
}

/// A folder stands for all of its files. A campaign checks its own set pieces.
fn files_named(name: &str) -> Vec<anyhow::Result<String>> {
    let is_plain = SORTS.iter().any(|&it| is_built_in(name, it)) || Path::new(name).is_file();
    match named::add_on(name).filter(|folder| !is_plain && !folder.files().is_empty()) {
        Some(folder) => {
            let files = folder.files().iter().filter(|file| !file.is_set_piece);
            files.map(|file| Ok(file.source()?)).collect()
        }
        None => vec![named::find(name, &SORTS)],
    }
}

/// What a sound file holds, with any warnings.
fn described(file: &str) -> Result<(String, Diagnostics), Diagnostics> {
    if campaign::is_campaign(file) {
        let (blueprint, warnings) = campaign::check(file)?;
        return Ok((format!("\"{}\", a campaign", blueprint.name), warnings));
    }
    let source = content::find(file)?;
    if FileSort::of(&source) == FileSort::Kinds {
        return Ok(("kinds to include".into(), Includes::default().take_in(&source)?));
    }
    if FileSort::of(&source) == FileSort::Stories {
        let (count, warnings) = campaign::check_stories(&source)?;
        return Ok((format!("stories: {count}. Check their campaign too"), warnings));
    }
    let (checked, warnings) = content::check(&source)?;
    let Scenario { name, map, figures, .. } = checked.outline();
    let (width, height, figures) = (map.width(), map.height(), figures.len());
    Ok((format!("\"{name}\", {width}x{height}, {figures} figures"), warnings))
}
