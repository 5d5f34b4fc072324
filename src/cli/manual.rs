//! `monster-hunt man`.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

type Section = fn(&Man, &mut dyn Write) -> io::Result<()>;

/// One page with a section for each command, so that there is only one file to install.
pub fn write(mut program: Command, page: &mut impl Write) -> io::Result<()> {
    program = program.disable_help_subcommand(true);
    program.build();
    let whole = Man::new(program.clone());
    let opening: [Section; 4] = [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
    ];
    opening.iter().try_for_each(|section| section(&whole, page))?;
    write_examples(&program, page)?;
    for command in program.get_subcommands() {
        writeln!(page, ".SH \"{}\"", command.get_name().to_uppercase())?;
        let (part, mut text) = (Man::new(command.clone()), Vec::new());
        let sections: [Section; 3] = [
            Man::render_description_section,
            Man::render_synopsis_section,
            Man::render_options_section,
        ];
        sections.iter().try_for_each(|section| section(&part, &mut text))?;
        for line in String::from_utf8_lossy(&text).lines() {
            writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
        write_examples(command, page)?;
    }
    Ok(())
}

fn write_examples(command: &Command, page: &mut impl Write) -> io::Result<()> {
    let Some(examples) = command.get_after_help() else { return Ok(()) };
    writeln!(page, ".PP\n.nf\n{examples}\n.fi")
}
