//! How many colours a terminal has.

use std::collections::HashMap;
use std::io;

use termprofile::{DetectorSettings, Env, EnvVarSource, NoTerminal, TermProfile, TermVars};

pub fn detect() -> TermProfile {
    let settings = DetectorSettings::new().enable_tmux_info(false);
    corrected(&Env, TermVars::from_env(&io::stdout(), settings))
}

/// From the variables that came with a connection. They name no file or program of ours.
pub fn of_a_guest(sent: &HashMap<String, String>) -> TermProfile {
    let settings = DetectorSettings::new().enable_tmux_info(false);
    let mut variables = TermVars::from_source(sent, &NoTerminal, settings);
    variables.meta.is_terminal = true;
    corrected(sent, variables)
}

/// termprofile's answer, corrected where it reads a variable too narrowly.
fn corrected(source: &impl EnvVarSource, mut variables: TermVars) -> TermProfile {
    let is_set = |name| source.var(name).is_some_and(|value| !value.is_empty());
    if is_set("NO_COLOR") {
        return TermProfile::NoColor;
    }
    if cfg!(unix) && !is_set("TERM") {
        variables.meta.term = "ansi".into();
    }
    // tmux reduces true colour by itself, if the terminal outside needs that.
    if source.var("COLORTERM").is_some_and(|value| ["truecolor", "24bit"].contains(&&*value)) {
        variables.tmux.tmux_info = "RGB: true".into();
    }
    TermProfile::detect_with_vars(variables)
}
