"""Nothing done from Python may crash the interpreter or leave a world half changed."""

import contextlib
import gc
import sys
import threading
import weakref

import pytest
from support.effort import FULL, scaled
from support.worlds import every_pair, needs_processes, run_script

import carom
from carom import Batch, BusyError, Circle, Collider, Events, Move, Mover, RemovedError, Snapshot, World

DISC = Circle((0, 0), 1)
needs_threads = pytest.mark.skipif(sys.platform == "emscripten", reason="needs threads")


def poke(thing, arguments):
    """Read, assign and call every public member, and count the refusals."""
    refusals = 0
    for name in [name for name in dir(thing) if not name.startswith("_")] + ["__reduce__", "__repr__"]:
        for argument in arguments:
            calls = [lambda n=name, a=argument, k=k: getattr(thing, n)(*[a] * k) for k in range(4)]
            for call in [*calls, lambda n=name, a=argument: setattr(thing, n, a)]:
                try:
                    call()
                except (TypeError, ValueError, AttributeError, RuntimeError, ImportError):
                    refusals += 1
    return refusals


@pytest.mark.parametrize("kind", [World, Collider, Batch, Events, Mover, Snapshot, carom.Grid, carom.Schedule])
def test_an_instance_that_was_never_set_up_refuses(kind):
    blank = type("Blank", (kind,), {"__init__": lambda self: None})()
    assert poke(blank, [None, DISC, (1, 2), 1]) > 0
    world = World()
    world.add(DISC)
    assert poke(world, [blank]) > 0


def test_none_and_strangers_as_every_argument():
    world = World()
    batch = world.add_many(DISC, [(0, 0), (1, 0), (0, 3)])
    mover = Mover(batch[2])
    strangers = [None, object(), World().add(DISC), Move.__mro__[1].__new__(Move)]
    for thing in batch[0], batch, mover, mover.move((0, -5)), world.step(), world:
        assert poke(thing, strangers) > 0
    assert world.pairs() == every_pair(world)


def test_init_twice_is_refused():
    world = World()
    collider = world.add(DISC)
    for again in world.__init__, collider.__init__, lambda: Mover(collider).__init__(collider), carom.Grid().__init__:
        with pytest.raises(TypeError):
            again()
    assert world.query(DISC) == [collider]


class Meddler:
    """A number that empties a world and refills it while it is being read."""

    def __init__(self, world):
        self.world = world

    def __index__(self):
        self.world.clear()
        self.world.add_many(DISC, [(k, 0) for k in range(80)])
        self.world.query(DISC)
        return 1


@pytest.mark.parametrize(
    "call",
    [
        lambda w, b, n: setattr(b[0], "position", (n, n)),
        lambda w, b, n: setattr(b[0], "layer", n),
        lambda w, b, n: b[0].teleport((0, 0), n),
        lambda w, b, n: b.place([(n, n)] * 2),
        lambda w, b, n: b.place([(1, 1)], rows=[n]),
        lambda w, b, n: w.add(DISC, (n, 0), mask=n),
        lambda w, b, n: w.add_many(DISC, [0, 0, n, n], layer=[1, n]),
        lambda w, b, n: w.query(b[0], mask=n),
        lambda w, b, n: w.sweep(b[0], (n, 0), ignore=[b[1]], mask=n),
        lambda w, b, n: w.nearest(b[0], n),
        lambda w, b, n: Mover(b[0]).move((n, 0)),
    ],
)
def test_a_number_that_changes_the_world_while_it_is_converted(call):
    world = World("grid")
    batch = world.add_many(DISC, [(0, 0), (1, 0)])
    with contextlib.suppress(RemovedError, BusyError):
        call(world, batch, Meddler(world))
    assert len(world) >= 80
    assert world.pairs() == every_pair(world)


def test_data_that_changes_the_world_as_it_is_let_go():
    class Tidy:
        def __del__(self):
            world.clear()

    world = World()
    collider, snapshot = world.add(DISC), world.snapshot()
    collider.data = Tidy()
    world.restore(snapshot)
    assert (len(world), collider.alive) == (0, False)


def test_results_outlive_a_resize_and_their_world():
    world = World()
    batch = world.add_many(DISC, [(0, 0), (1, 0)])
    entered, walk, buffer = world.step().entered(), iter(world), world.pair_buffer()
    world.add_many(DISC, [(9 * k, 50) for k in range(2000)])
    del world
    gc.collect()
    batch.place([(0, 1), (1, 1)])
    assert (list(entered), list(walk), list(buffer)) == ([tuple(batch)], list(batch), [0, 1])


def test_a_world_in_a_cycle_through_data_is_collected():
    world = World()
    collider = world.add(DISC, data=[world], fast=True)
    world.add(DISC, (3, 0))
    collider.data += [Mover(collider), world.add_many(DISC, [9, 9])]
    collider.data += [collider.data[1].move((5, 0)), world.step(), world.snapshot()]
    watched = weakref.ref(world)
    del world, collider
    gc.collect()
    assert watched() is None


def churn(world, batch, outcomes):
    places = [(1.5 * k, 0) for k in range(len(batch))]
    for frame in range(scaled(80, 8)):
        try:
            batch.place(places, [frame] * len(batch))
            outcomes.append(len(world.pair_buffer()) // 2)
        except BusyError:
            outcomes.append("busy")


@needs_threads
@pytest.mark.parametrize("shared", [True, False])
def test_two_threads_raise_in_one_world_and_run_side_by_side_in_two(shared):
    count, worlds, outcomes = scaled(5000, 600), [World(), World()], []
    jobs = [(world, world.add_many(DISC, [(1.5 * k, 0) for k in range(count)]), outcomes) for world in worlds]
    threads = [threading.Thread(target=churn, args=jobs[0 if shared else k]) for k in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert set(outcomes) - {"busy"} == {count - 1}
    assert shared or "busy" not in outcomes
    assert len(worlds[0].pairs()) == count - 1


@needs_processes
@pytest.mark.skipif(not FULL, reason="a long run")
@pytest.mark.parametrize("index", ["grid", "quadtree", "brute"])
def test_a_long_call_is_guarded_and_can_be_interrupted(index):
    script = f"""
        import signal
        from carom import *
        world = World({index!r}, threads=2)
        lines = world.add_many(Segment((0, 0), (1e6, 1e6)), [v for k in range(200_000) for v in (k, -k)])
        def interrupt(*_):
            try:
                lines[0].x = 5
            except BusyError:
                raise KeyboardInterrupt
        signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, 0.5, 0.5)
        try:
            world.pairs()
        except KeyboardInterrupt:
            signal.setitimer(signal.ITIMER_REAL, 0)
            lines.enabled = [k < 50 for k in range(200_000)]
            world.add(Circle((0, 0), 2))
            print(len(world.pairs()))
    """
    assert run_script(script, seconds=30) == "2"


@needs_processes
@pytest.mark.skipif(not FULL, reason="a long run")
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("index", "scene"),
    [
        ("grid", "star, [(k / 100, 0) for k in range(3000)], [k / 7 for k in range(3000)]"),
        ("brute", "Circle((0, 0), 1), [(3 * k, 0) for k in range(100_000)]"),
    ],
    ids=["stars", "brute"],
)
def test_signals_are_heard_often_in_costly_pairs(index, scene, threads):
    script = f"""
        import signal
        from carom import *
        star = Polygon([Vec2(100 if k % 2 else 5, 0).rotated(k * 6.283 / 2000) for k in range(2000)])
        world = World({index!r}, threads={threads})
        world.add_many({scene})
        heard = []
        def hear(*_):
            heard.append(1)
            if len(heard) == 10:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
                raise KeyboardInterrupt
        signal.signal(signal.SIGVTALRM, hear)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02, 0.02)
        try:
            world.pairs()
        except KeyboardInterrupt:
            world.clear()
        print(len(heard), world.pairs())
    """
    assert run_script(script, seconds=10) == "10 []"


@needs_processes
@pytest.mark.skipif(not FULL, reason="a long run")
def test_an_interrupted_step_loses_no_events():
    script = """
        import signal
        from carom import *
        world, count = World(), 20_000
        batch = world.add_many(Circle((0, 0), 1), [(3 * k, 0) for k in range(count)])
        def interrupt(number, frame):
            while frame is not None:  # only inside the call: once it has returned, the events are the caller's
                if frame.f_code is World.step.__code__:
                    raise KeyboardInterrupt
                frame = frame.f_back
        signal.signal(signal.SIGALRM, interrupt)
        wrong = interrupted = 0
        for turn in range(40):
            batch.place([v for k in range(count) for v in ((3 if turn % 2 else 1.5) * k, turn)])
            signal.setitimer(signal.ITIMER_REAL, 0.0001 * 1.17**turn)
            try:
                events = world.step()
            except KeyboardInterrupt:
                interrupted += 1
                events = world.step()
            signal.setitimer(signal.ITIMER_REAL, 0)
            wrong += len(list(events.exited() if turn % 2 else events.entered())) != count - 1
        print(wrong, interrupted > 0)
    """
    assert run_script(script, seconds=30) == "0 True"


@needs_processes
def test_ctrl_c_between_any_two_lines_of_the_thread_pool():
    script = """
        import sys, time
        from carom._native import thread_pool
        at_work, stops = set(), 0
        class Task:
            def __call__(self, part):
                at_work.add(self)
                time.sleep(0.001)
                at_work.discard(self)
            def cancel(self):
                pass
        def trace(frame, event, _):
            global lines
            if frame.f_code.co_filename != thread_pool.__file__:
                return None
            lines -= event == "line"
            if lines == 0:
                raise KeyboardInterrupt
            return trace
        for stop in range(1, 120):
            lines = stop
            sys.settrace(trace)
            try:
                thread_pool.run([Task(), Task(), Task()], 0)
            except KeyboardInterrupt:
                stops += 1
            sys.settrace(None)
            assert not at_work
        print(stops > 30)
    """
    assert run_script(script, seconds=30) == "True"


@needs_processes
@pytest.mark.skipif(not FULL, reason="a long run")
def test_threads_work_on_both_sides_of_a_fork():
    script = """
        import os, signal, warnings
        from carom import *
        warnings.simplefilter("error")
        world = World(threads=2)
        batch = world.add_many(Circle((0, 0), 1), [v for k in range(50_000) for v in (1.5 * k, 0)])
        world.pairs()
        child = os.fork()
        signal.alarm(60)
        batch.place([v for k in range(50_000) for v in (1.5 * k, 1)])
        count = len(world.pairs())
        if not child:
            os._exit(count != 49_999)
        print(count, os.wait()[1])
    """
    assert run_script(script) == "49999 0"


@needs_processes
@pytest.mark.skipif(not FULL or sys.platform != "linux", reason="a long run that reads Linux's list of threads")
def test_no_thread_is_left_at_a_fork():
    """Python warns of a fork if the system still counts a second thread, even one that is about to end."""
    script = """
        import array, os
        counts = set()
        os.register_at_fork(before=lambda: counts.add(len(os.listdir("/proc/self/task"))))  # runs after carom's
        from carom import *
        world = World(threads=4)
        batch = world.add_many(Circle((0, 0), 1), [v for k in range(50_000) for v in (3 * k, 0)])
        moves = array.array("d", [1.0]) * 100_000
        for _ in range(100):
            batch.shift(moves)
            world.pairs()
            if not os.fork():
                os._exit(0)
            os.wait()
        print(counts)
    """
    assert run_script(script) == "{1}"
