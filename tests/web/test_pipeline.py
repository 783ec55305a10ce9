"""The page's queue of frames, under Node, with a pretended clock and worker."""

import json
import subprocess

from web import WEB

SCRIPT = """
const { Pipeline } = await import(process.argv[1]);
const costs = JSON.parse(process.argv[2]), STEP = 1000 / 60, log = [];
let now = 0, free = 0, made = 0, played = 0, jobs = [];
const pipeline = new Pipeline((steps) => new Promise((resolve) => {
  const ms = costs[made++ % costs.length];
  jobs.push({ at: (free = Math.max(free, now) + ms), resolve, ms, value: { asked: now, played: (played += steps) } });
}));
for (let tick = 0; tick < 1200; tick++, now += STEP) {
  for (const job of jobs) if (job.at <= now) job.resolve(job);
  jobs = jobs.filter((job) => job.at > now);
  await null;
  const frame = pipeline.next(1);
  log.push(frame && [Math.round((now - frame.asked) / STEP), frame.played]);
}
console.log(JSON.stringify(log));
"""


def shown(costs):
    """For each of 1,200 ticks: None, or how many ticks ago its frame was asked for and the steps played by then."""
    command = ["node", "--input-type=module", "-e", SCRIPT, (WEB / "page/pipeline.js").as_uri(), json.dumps(costs)]
    return json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def test_quick_frames_are_each_shown_one_tick_later():
    assert shown([5]) == [None, *([1, step] for step in range(1, 1200))]


def test_uneven_frames_are_smoothed():
    ticks = shown([10] * 9 + [40])
    assert None not in ticks[30:]
    assert 1196 <= ticks[-1][1] <= 1200


def test_the_delay_goes_again_after_a_slow_spell():
    ticks = shown([45] * 2 + [5] * 2000)
    assert (ticks[20][0], ticks[-1][0]) == (3, 1)
    assert None not in ticks[20:]


def test_slow_frames_keep_the_games_speed_and_wait_in_no_queue():
    ticks = [tick for tick in shown([45])[600:] if tick]
    assert {delay for delay, _ in ticks} == {3}
    assert ticks[-1][1] > 1150
