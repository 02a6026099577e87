//! One `go`, on a thread of its own.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use menace::Cancel;
use menace::prelude::*;

use super::task::Task;
use super::{complain, send};

/// What keeps a search from giving its move, even if it has ended.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    /// The time starts to count only then.
    pub(super) until_ponder_hit: bool,
    pub(super) until_stop: bool,
}

pub(super) struct Thinking {
    thread: JoinHandle<Engine>,
    cancel: Cancel,
    hold: Hold,
    /// The move is given once this is dropped.
    holder: Option<Sender<()>>,
    time: Option<Duration>,
}

impl Thinking {
    /// Without a task, the move is the null move.
    pub(super) fn start(mut engine: Engine, task: Option<Task>, hold: Hold) -> Self {
        let (cancel, (holder, release)) = (Cancel::new(), mpsc::channel());
        let (stop, time) = (cancel.clone(), task.as_ref().and_then(|task| task.time));
        let thread = thread::spawn(move || {
            let line = task.map_or_else(Vec::new, |task| {
                let line = task.best_line(&mut engine, &stop, hold.until_ponder_hit);
                line.unwrap_or_else(|error| {
                    complain(error);
                    task.moves[..1].to_vec()
                })
            });
            let _ = release.recv();
            send(match line[..] {
                [] => "bestmove 0000".to_owned(),
                [best] => format!("bestmove {best}"),
                [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
            });
            engine
        });
        Self {
            thread,
            cancel,
            hold,
            holder: (hold.until_ponder_hit || hold.until_stop).then_some(holder),
            time,
        }
    }

    pub(super) fn ponder_hit(&mut self) {
        if std::mem::take(&mut self.hold.until_ponder_hit) && !self.hold.until_stop {
            self.holder = None;
            let cancel = self.cancel.clone();
            if let Some(time) = self.time {
                thread::spawn(move || {
                    thread::sleep(time);
                    cancel.cancel();
                });
            }
        }
    }

    pub(super) fn is_held(&self) -> bool {
        self.holder.is_some()
    }

    pub(super) fn cancel(&self) {
        self.cancel.cancel();
    }

    /// Waits for the move, and gives the engine back.
    pub(super) fn finish(self) -> Option<Engine> {
        drop(self.holder);
        self.thread.join().ok()
    }
}
