"""HTTPS in front of a loopback server, which keeps its connections open as AWS does."""

import ssl
import tempfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import urllib3
from werkzeug.serving import make_ssl_devcert


class _Relay(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        self.server.connections += 1
        super().setup()

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = urllib3.request(
            "POST", self.server.behind + self.path, body=body, headers=dict(self.headers)
        )
        self.send_response(answer.status)
        self.send_header("Content-Length", str(len(answer.data)))
        self.end_headers()
        self.wfile.write(answer.data)

    def log_message(self, *_):
        pass


class _Front(ThreadingHTTPServer):
    connections = 0

    def variables(self, libraries):
        """For a function to call here. It loads the authorities of its own botocore, and this one."""
        trusted = self.certificate.with_name(f"{libraries.name}.pem")
        trusted.write_bytes((libraries / "botocore/cacert.pem").read_bytes() + self.certificate.read_bytes())
        return {"AWS_ENDPOINT_URL": f"https://localhost:{self.server_port}", "AWS_CA_BUNDLE": str(trusted)}

    def handle_error(self, *_):
        """A function that ends does not say goodbye."""


@contextmanager
def in_front_of(url):
    with tempfile.TemporaryDirectory() as folder, _Front(("127.0.0.1", 0), _Relay) as front:
        certificate, key = make_ssl_devcert(f"{folder}/front", host="localhost")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        front.socket = context.wrap_socket(front.socket, server_side=True)
        front.behind, front.certificate = url, Path(certificate)
        threading.Thread(target=front.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield front
        finally:
            front.shutdown()
