//! Lets passes share a costly live read. Each gets the answer to a read that began after it asked, as if it had made its own.

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use tokio::{sync::Mutex, time::Instant};

/// When the last read began, and its answer. It is kept only while someone is asking.
type Last<T> = Mutex<Option<(Instant, T)>>;

#[derive(Default)]
pub struct SharedReads<T>(Mutex<BTreeMap<String, Weak<Last<T>>>>);

impl<T: Clone> SharedReads<T> {
    /// Reads of one subject run one at a time. An error is not shared.
    pub async fn get<E>(&self, subject: &str, read: impl Future<Output = Result<T, E>>) -> Result<T, E> {
        let asked = Instant::now();
        let mut subjects = self.0.lock().await;
        let last = subjects.get(subject).and_then(Weak::upgrade).unwrap_or_default();
        subjects.insert(subject.to_owned(), Arc::downgrade(&last));
        drop(subjects);
        let mut last = last.lock().await;
        if let Some((_, answer)) = last.as_ref().filter(|(began, _)| *began > asked) {
            return Ok(answer.clone());
        }
        let began = Instant::now();
        Ok(last.insert((began, read.await?)).1.clone())
    }
}

#[cfg(test)]
mod tests {
    use std::{cell::Cell, time::Duration};

    use super::SharedReads;

    #[tokio::test(start_paused = true)]
    async fn those_who_ask_during_a_read_share_the_next_one() {
        let (reads, count) = (SharedReads::default(), Cell::new(0));
        let ask_at = async |seconds| {
            tokio::time::sleep(Duration::from_secs(seconds)).await;
            let read = async {
                let number = count.replace(count.get() + 1);
                tokio::time::sleep(Duration::from_secs(10)).await;
                Ok::<_, ()>(number)
            };
            reads.get("it", read).await.unwrap()
        };
        assert_eq!(futures::future::join_all([0, 1, 9, 11, 40].map(ask_at)).await, [0, 1, 1, 2, 3]);
    }

    #[tokio::test]
    async fn an_answer_is_not_kept_once_nobody_asks() {
        let reads = SharedReads::default();
        let answer = reads.get("it", async { Ok::<_, ()>(std::sync::Arc::new(())) }).await.unwrap();
        assert_eq!(std::sync::Arc::strong_count(&answer), 1);
    }
}
