"""Running a function from the bundle alone, under AWS's own runtime client and a loopback Runtime API."""

import json
import platform
import queue
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from uuid import uuid4

from infra.bundle import BUNDLE, PLATFORM, PYTHON, install, native_code
from tests.support import template

TIMEOUT = 60
MAX_ZIP_BYTES = 7_000_000
"""PyNaCl and cffi are 1 MB of it."""
THIS_PLATFORM = PLATFORM.replace("aarch64", platform.machine())


def copy_for(other_platform, folder):
    """The bundle, with the native code of the same pinned libraries as built for another processor."""
    shutil.rmtree(folder, ignore_errors=True)
    for path in native_code(shutil.copytree(BUNDLE, folder)):
        path.unlink()
    with tempfile.TemporaryDirectory() as wheels:
        install(wheels, "pynacl", "--only-binary=:all:", platform=other_platform)
        for path in native_code(Path(wheels)):
            shutil.copy(path, folder / path.relative_to(wheels))
    return folder


@cache
def runnable_bundle():
    """The bundle itself where the processor is Lambda's, and elsewhere the nearest thing that runs."""
    return BUNDLE if THIS_PLATFORM == PLATFORM else copy_for(THIS_PLATFORM, BUNDLE.with_name("lambda-here"))


class _RuntimeApi(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        if (event := self.server.events.get()) is None:
            self.close_connection = True
            return
        headers = {
            "Lambda-Runtime-Aws-Request-Id": str(uuid4()),
            "Lambda-Runtime-Deadline-Ms": str(int((time.time() + TIMEOUT) * 1000)),
            "Lambda-Runtime-Invoked-Function-Arn": "arn:aws:lambda:us-east-1:123456789012:function:test",
            "Content-Type": "application/json",
        }
        self._answer(200, json.dumps(event).encode(), headers)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self._answer(202, b"", {})
        self.server.answers.put((self.path.endswith("/response"), body))

    def _answer(self, status, body, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Function:
    def __init__(self, server, process, output):
        self._server, self._process, self._output = server, process, output

    def __call__(self, event):
        self._server.events.put(event)
        succeeded, answer = self._server.answers.get(timeout=TIMEOUT)
        assert succeeded, answer
        return answer

    def output(self):
        return self._output.read_text(encoding="utf-8")

    def peak_megabytes(self):
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


@contextmanager
def started(name, environment):
    """One instance of a function of the template. It sees no library but those in the bundle."""
    function = template.function(name)
    server = ThreadingHTTPServer(("127.0.0.1", 0), _RuntimeApi)
    server.events, server.answers = queue.Queue(), queue.Queue()
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    runtime = {
        "AWS_LAMBDA_RUNTIME_API": f"127.0.0.1:{server.server_port}",
        "AWS_LAMBDA_LOG_FORMAT": function["LoggingConfig"]["LogFormat"],
        "AWS_LAMBDA_LOG_LEVEL": function["LoggingConfig"]["ApplicationLogLevel"],
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONTZPATH": "",  # Zones must come from the bundle too.
    }
    with tempfile.NamedTemporaryFile() as output:
        command = [PYTHON, "-m", "awslambdaric", function["Handler"]]
        process = subprocess.Popen(
            command, cwd=runnable_bundle(), env=environment | runtime, stdout=output, stderr=output
        )
        try:
            yield Function(server, process, Path(output.name))
        finally:
            process.kill()
            process.wait()
            server.events.put(None)
            server.shutdown()
            server.server_close()
