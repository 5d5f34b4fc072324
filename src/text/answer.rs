use serde_json::{Map, Value, json};

use super::Rejection;
use crate::narrate::{Line, Part, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// As plain, but the news is told as a story, without its dice.
    Story,
    Json,
}

impl Style {
    pub(super) fn is_plain(self) -> bool {
        self != Self::Json
    }

    /// What `log story` or `log dice` asks for. JSON has every die in its events, and stays as it is.
    pub(super) fn with_detail(self, detail: &str) -> Option<Self> {
        let style = match detail.trim().to_lowercase().as_str() {
            "story" => Self::Story,
            "dice" => Self::Plain,
            _ => return None,
        };
        self.is_plain().then_some(style)
    }
}

/// An answer, or else a refusal, which has changed nothing.
pub type Reply = Result<Answer, Rejection>;

/// What one line gets back. Plain mode prints the text, and JSON has it beside the fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub text: Vec<Line>,
    pub fields: Map<String, Value>,
    /// What is already on a terminal is not for the next player's eyes.
    pub hides_the_past: bool,
}

impl Answer {
    pub fn saying(line: impl Part) -> Self {
        Self::lines([line])
    }

    pub fn lines(lines: impl IntoIterator<Item = impl Part>) -> Self {
        Self { text: lines.into_iter().map(|line| say![line]).collect(), ..Self::default() }
    }

    pub fn say(&mut self, line: impl Part) {
        self.text.push(say![line]);
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item = impl Part>) {
        lines.into_iter().for_each(|line| self.say(line));
    }

    /// The text as JSON has it.
    pub fn written(&self) -> Vec<String> {
        self.text.iter().map(Line::to_string).collect()
    }

    /// Adds the fields of a JSON object.
    pub fn with(mut self, object: Value) -> Self {
        if let Value::Object(fields) = object {
            self.fields.extend(fields);
        }
        self
    }

    /// Adds something that went wrong beside the command itself, if anything did.
    pub fn warning(mut self, warning: Option<impl ToString>) -> Self {
        if let Some(warning) = warning.map(|it| it.to_string()) {
            self.fields.insert("warning".to_owned(), warning.as_str().into());
            self.say(warning);
        }
        self
    }

    /// Both answers as one. Lists are joined, and otherwise the later field wins.
    pub fn then(mut self, later: Self) -> Self {
        if later.hides_the_past {
            (self.text, self.hides_the_past) = (Vec::new(), true);
        }
        self.text.extend(later.text);
        for (key, value) in later.fields {
            match (self.fields.get_mut(&key), value) {
                (Some(Value::Array(list)), Value::Array(more)) => list.extend(more),
                (_, value) => _ = self.fields.insert(key, value),
            }
        }
        self
    }

    pub(super) fn into_json(self) -> Value {
        let text = self.written();
        let mut object = Map::from_iter([("ok".to_owned(), json!(true))]);
        object.extend(self.fields);
        if !text.is_empty() {
            object.insert("text".to_owned(), text.into());
        }
        object.into()
    }
}

/// A reply as it is printed, with its last newline.
pub(super) fn worded(style: Style, reply: Reply) -> String {
    let text = match (style, reply) {
        (Style::Json, Ok(answer)) => answer.into_json().to_string(),
        (Style::Json, Err(Rejection { code, line })) => {
            json!({"ok": false, "error": line.to_string(), "code": code}).to_string()
        }
        (Style::Plain | Style::Story, Ok(answer)) => {
            answer.text.iter().map(Line::spoken).collect::<Vec<_>>().join("\n")
        }
        (Style::Plain | Style::Story, Err(error)) => error.line.spoken(),
    };
    text + "\n"
}
