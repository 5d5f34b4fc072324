use std::io::{self, Write};

use anyhow::ensure;

use crate::content::{self, clean_line};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Scenario files, or built-in ids
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
}

pub fn run(Args { files }: Args) -> anyhow::Result<()> {
    let mut faulty = 0;
    for file in &files {
        // The exit status is the verdict, so a reader that has gone does not end the checking.
        let _ = match content::find(file).and_then(|source| content::check(&source)) {
            Ok((checked, warnings)) => {
                for warning in warnings.0 {
                    let _ = writeln!(io::stderr(), "{warning}");
                }
                let scenario = checked.outline();
                writeln!(
                    io::stdout(),
                    "{}: ok, \"{}\", {}x{}, {} figures",
                    clean_line(file),
                    scenario.name,
                    scenario.map.width(),
                    scenario.map.height(),
                    scenario.figures.len()
                )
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
