use serde_json::{Map, Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Json,
}

/// An answer, or else a refusal, which has changed nothing.
pub type Reply = Result<Answer, String>;

/// What one line gets back. Plain mode prints the text, and JSON has it beside the fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub text: Vec<String>,
    pub fields: Map<String, Value>,
    /// What is already on a terminal is not for the next player's eyes.
    pub hides_the_past: bool,
}

impl Answer {
    pub fn saying(line: impl ToString) -> Self {
        Self::lines([line])
    }

    pub fn lines(lines: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { text: lines.into_iter().map(|line| line.to_string()).collect(), ..Self::default() }
    }

    pub fn say(&mut self, line: impl ToString) {
        self.text.push(line.to_string());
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
            self.text.push(warning);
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
        let mut object = Map::from_iter([("ok".to_owned(), json!(true))]);
        object.extend(self.fields);
        if !self.text.is_empty() {
            object.insert("text".to_owned(), self.text.into());
        }
        object.into()
    }
}
