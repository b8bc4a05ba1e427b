"""Runs the real `brodilka` command, and answers a test's questions about it between frames.

python -m tests.probe SOCKET_FD [--script FILE.py | ARGUMENTS...]
"""

import gc
import json
import runpy
import select
import socket
import sys
import traceback

from direct.task.TaskManagerGlobal import taskMgr


def find(class_name):
    """The newest live object of one of the game's classes, or None."""
    gc.collect()
    found = [
        thing
        for thing in gc.get_objects()
        if type(thing).__name__ == class_name and type(thing).__module__.startswith(("brodilka.", "__main__"))
    ]
    return found[-1] if found else None


def as_json(value):
    return (
        value.tolist()
        if hasattr(value, "tolist")
        else list(value)
        if hasattr(value, "__iter__")
        else str(value)
    )


def serve(connection):
    line, names = connection.makefile("rw", encoding="utf-8"), {"find": find}

    def answer(task):
        if select.select([connection], [], [], 0)[0]:
            how, source = json.loads(line.readline() or sys.exit("the test has gone"))
            try:
                reply = json.dumps({"value": eval(compile(source, "<test>", how), names)}, default=as_json)
            except Exception:
                reply = json.dumps({"error": traceback.format_exc()})
            print(reply, file=line, flush=True)
        return task.cont

    taskMgr.add(answer, "probe", sort=100)  # after the frame is drawn


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv.pop(1))))
    if sys.argv[1:2] == ["--script"]:
        runpy.run_path(sys.argv[2], run_name="__main__")
    else:
        from brodilka.cli import main

        main()
