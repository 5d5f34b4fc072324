//! Holds a connection to its rate of input.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, ReadBuf};
use tokio::time::{Instant, Sleep, sleep_until};

use super::limits::INPUT_RATE;

const SECOND: Duration = Duration::from_secs(1);

pub struct Throttled<R> {
    reader: R,
    /// When all that has been read would have come, at the rate allowed.
    paid_until: Instant,
    pause: Option<Pin<Box<Sleep>>>,
}

impl<R> Throttled<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, paid_until: Instant::now(), pause: None }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Throttled<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(cx));
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.reader).poll_read(cx, buffer))?;
        let (now, read) = (Instant::now(), (buffer.filled().len() - before) as u32);
        self.paid_until = self.paid_until.max(now) + SECOND * read / INPUT_RATE;
        let ahead = (self.paid_until - now).checked_sub(SECOND);
        self.pause = ahead.map(|ahead| Box::pin(sleep_until(now + ahead)));
        Poll::Ready(Ok(()))
    }
}
