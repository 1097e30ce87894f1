//! Holds the emulator's model of Slurm to a real controller. Both get the same commands, and the operator's own reading of
//! their answers has to be the same.

use hypercompute_operator::in_process;

use super::{local::Local, *};

/// The nodes 0 to 2 are static, and 3 and 4 are dynamic. Each step is a line, or `shrink`, and then what becomes of some nodes.
/// A line that starts with `!` must fail.
#[rustfmt::skip]
const STEPS: &[(&str, &[(usize, &str)])] = &[
    ("true", &[(0, "On"), (2, "On"), (3, "Off"), (4, "Off")]),
    // A job that waits for its node to boot survives a reservation, and not a drain.
    ("sbatch -w train-cpu-3 --no-requeue --wrap 'sleep 600' && sbatch -w train-cpu-4 --no-requeue --wrap 'sleep 2'", &[(3, "Booting busy job"), (4, "Booting busy job")]),
    ("RESERVE=ours nodes=train-cpu-3 && scontrol update nodename=train-cpu-4 state=drain reason=x", &[(3, "Booting busy ours job"), (4, "Booting drained")]),
    ("true", &[(3, "On busy ours job")]),
    // Once a dynamic node has powered down, its drain is gone. A reservation holds.
    ("scancel 1", &[(3, "Off ours"), (4, "Off")]),
    ("sbatch -w train-cpu-3 --wrap 'sleep 2' && scontrol delete reservationname=nothing ; true", &[(3, "Off ours wanted")]),
    // A reservation and someone's drain stand side by side, and RESUME ends only the drain.
    ("scontrol update nodename=train-cpu-[0-1] state=drain reason=theirs && scontrol update reservationname=ours nodes=train-cpu-[0-1,3]", &[(0, "On drained ours"), (1, "On drained ours")]),
    ("scontrol update nodename=train-cpu-0 state=resume && sbatch -w train-cpu-0 -t 9 --wrap 'sleep 600'", &[(0, "On ours wanted")]),
    ("scontrol update reservationname=ours nodes=train-cpu-3", &[(0, "On busy job-with-an-end"), (1, "On drained")]),
    // A name that is unknown fails a reservation whole, and a drain only in part.
    ("!RESERVE=other nodes=train-cpu-[2,9]", &[(2, "On")]),
    ("!scontrol update nodename=train-cpu-[2,9] state=drain reason=x", &[(2, "On drained")]),
    ("!RESERVE=ours nodes=train-cpu-2", &[(2, "On drained")]),
    ("scontrol update nodename=train-cpu-2 state=resume", &[(2, "On")]),
    ("!scontrol delete reservationname=other", &[]),
    // A node with a suspended job reads as idle.
    ("scontrol suspend 4", &[(0, "On job")]),
    // The jobs of another maintenance reservation get in.
    ("scancel 4 && scontrol update reservationname=ours nodes=train-cpu-[1-3] && RESERVE=other nodes=train-cpu-2", &[(0, "On"), (2, "On other ours")]),
    ("sbatch --reservation other -w train-cpu-2 --wrap 'sleep 600'", &[(2, "On busy other ours job")]),
    // Powering a node down erases its drain, and leaves it reserved.
    ("scontrol update nodename=train-cpu-1 state=power_down_asap", &[(1, "GoingOff ours")]),
    // A reservation survives a restart. Removed nodes drop out of it, and a pending job that names one fails.
    ("shrink", &[(1, "On ours"), (2, "On busy other ours job")]),
    // It ends at its end time, and harms no job.
    ("scontrol update reservationname=ours endtime=now+2", &[(1, "On"), (2, "On busy other job")]),
];

fn play(shell: &dyn Fn(&str) -> Result<String, String>, shrink: &dyn Fn()) {
    let look = || {
        in_process::nodes_in_slurm(&shell(&in_process::look_at_slurm())?, "train-cpu-")
            .map_err(|error| error.to_string())
    };
    for (step, expected) in STEPS {
        if *step == "shrink" {
            // Google makes a static node's VM again, but not while it is still powering down.
            eventually("node 1 to have powered down", || {
                look().ok().filter(|nodes| !nodes[1].starts_with("GoingOff")).ok_or(())
            });
            shrink();
            eventually("the pending job to fail", || {
                Some(shell("squeue -ah -t PD -o '%A|%D|%P|%n'"))
                    .filter(|jobs| jobs.as_deref() != Ok(""))
                    .map_or(Ok(()), Err)
            });
        } else {
            let reserve = "scontrol create reservation users=root flags=maint,ignore_jobs starttime=now endtime=now+3600 reservationname=";
            let line = step.trim_start_matches('!').replace("RESERVE=", reserve).replace("scontrol", "sudo scontrol");
            let outcome = shell(&line);
            assert_eq!(outcome.is_err(), step.starts_with('!'), "{line}: {outcome:?}");
        }
        eventually(&format!("{expected:?} after {step}"), || {
            let nodes = look().map_err(|error| vec![error])?;
            expected.iter().all(|(number, state)| nodes[*number] == *state).then_some(()).ok_or(nodes)
        });
    }
}

#[test]
fn the_model_of_slurm_takes_every_step() {
    let _story = story();
    let world = ready(
        json!({"replicas": 3, "slurm": {"maxDynamicNodeCount": 2, "drain": "Manual"}, "disruption": "Immediate"}),
    );
    world.cloud.set(json!({"bootMs": 3000, "idleMs": 4000}));
    play(&|line| world.cloud.try_shell(line), &|| world.change(CPU, json!({"slurm": {"maxDynamicNodeCount": 0}})));
}

#[test]
#[ignore = "needs root and Slurm; .ci/run runs it"]
fn a_real_slurm_takes_the_same_steps() {
    let local = Local::start(&[("BOOT_SECONDS", "8"), ("SUSPEND_TIME", "4"), ("SUSPEND_TIMEOUT", "6")]);
    local.resize("cpu", 3, 2);
    local.shell("mount -t tmpfs -o mode=755 none /etc/slurm && ln -s $SLURM_CONF /etc/slurm/").unwrap();
    play(&|line| local.shell(line), &|| local.resize("cpu", 3, 0));
}
