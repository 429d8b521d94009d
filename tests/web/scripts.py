"""Runs a script that needs no page, under Node."""

import json
import subprocess

from game.app.routes import FORM_PARAMETERS, SCREEN_PARAMETERS
from game.build.bundling import SCRIPTS, script
from game.build.runtime import node


def run(file, function, inputs):
    """`function` is JavaScript, which finds the file's exports in `script`."""
    constants = json.dumps({"SCREEN_PARAMETERS": SCREEN_PARAMETERS, "FORM_PARAMETERS": FORM_PARAMETERS})
    source = json.dumps(script(SCRIPTS / file))
    program = f"""Object.assign(globalThis, {constants});
        const script = await import("data:text/javascript," + encodeURIComponent({source}));
        console.log(JSON.stringify({json.dumps(inputs)}.map({function})));"""
    done = subprocess.run(
        [node(), "--input-type=module"], input=program, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
