//! Short stories about storage that outlives the cluster, and about growing the storage that doesn't.

use serde_json::{Value, json};

use super::{
    generate::{Author, HOME, STORES, TRAIN, fault, id},
    scenario::{
        Action::{self, *},
        Calls, Effect, WatchFault,
    },
};

/// The StorageResource that refers to one of the `STORES`.
pub fn mount_of(store: &str) -> String {
    format!("StorageResource/{}", id(store))
}

fn edit(title: &str, spec: Value) -> Action {
    Edit(title.into(), spec)
}

impl Author {
    pub fn stores(&self) -> Vec<&'static str> {
        self.owners.iter().copied().filter(|owner| STORES.contains(owner)).collect()
    }

    pub fn story_of_storage(&mut self) {
        let (mishap, steps) = (fault(Calls::Mutations, 1, self.effect(Calls::Mutations)), self.rng.u32(1..4));
        let Some(store) = self.rng.choice(self.stores()).filter(|_| self.rng.u8(..8) > 0) else {
            let share = json!({"fileShare": "home", "capacityGb": 1024 + 256 * steps});
            let pause = self.pick(&[5, 30, 300]);
            return self.tell([(mishap, 0), (edit(HOME, json!({"newFilestore": {"fileShares": [share]}})), pause)]);
        };
        let (mount, moment) = (mount_of(store), self.pick(&[0, 1, 2, 3, 10, 60]));
        let protect = |is_on: bool| edit(store, json!({"deletionProtection": is_on}));
        let (delete, detach, attach) = (Delete(store.into()), Delete(mount.clone()), Apply(mount.clone()));
        let again = [(Apply(store.into()), 0), (attach.clone(), 300)];
        match self.rng.u8(..9) {
            // It is deleted while it is mounted, and then detached.
            0 => self.tell([(protect(false), 0), (delete, 100), (mishap, 0), (detach, 420)]),
            // An attachment and a deletion meet.
            1..=2 => {
                let stall = fault(Calls::KubernetesWrites, 2, Effect::Slow(10));
                let delay = self.pick(&[mishap, stall, Watch(mount, WatchFault::Lags(30))]);
                self.tell([(detach, 300), (protect(false), 100), (delay, 0), (attach, moment), (delete, 420)]);
            }
            // Something goes wrong with the backup or after it, and the user thinks again.
            3 => self.tell([
                (detach, 300),
                (protect(false), 0),
                (mishap, 0),
                (delete, moment * 2),
                (protect(true), 200),
                (protect(false), 420),
            ]),
            // The cluster keeps it after its object has gone.
            4 => self.tell([
                (edit(&mount, json!({"deletionPolicy": "Orphan"})), 0),
                (detach, 10),
                (protect(false), 0),
                (delete, 200),
            ]),
            5 => self.tell([(Vanish(store.into()), 420), (mishap, 0), (Approve(store.into()), 200)]),
            6 => {
                self.unprotect(TRAIN);
                self.tell([
                    (Fill(true), 0),
                    (protect(false), 0),
                    (delete, 0),
                    (Delete(TRAIN.into()), 600),
                    (Fill(false), 0),
                ]);
                if self.owners.contains(&TRAIN) {
                    self.apply_family(TRAIN);
                }
            }
            7 => self.tell([
                (detach, 300),
                (edit(store, json!({"deletionProtection": false, "finalBackup": false})), 0),
                (delete, 300),
            ]),
            _ => {
                let size = json!({"fileShares": [{"name": "home", "capacityGb": 1024 + 256 * steps}], "capacityGib": 18_000 + 9000 * steps});
                return self.tell([(mishap, 0), (edit(store, size), 200)]);
            }
        }
        self.tell(again);
    }
}
