"""The real Caddy on loopback, with a Caddyfile from `hosting_files` and a certificate that nothing else trusts."""

import json
import os
import shutil
import socket
import ssl
import subprocess
import time
from base64 import b64encode
from contextlib import ExitStack, closing, contextmanager, suppress
from hashlib import sha256
from http.client import HTTPConnection

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.helpers import ROOT

DOMAIN = "lists.example.test"


def program(name):
    """scripts/test unpacks Debian's Caddy into .tools."""
    found = shutil.which(name) or shutil.which(name, path=ROOT / ".tools/caddy/usr/bin")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is missing. On Debian, scripts/test gets it.")
    return found


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class Caddy:
    def __init__(self, process, folder, http_port, port):
        self.process, self.folder, self.http_port, self.port = process, folder, http_port, port

    def wait_for_certificate(self):
        said = []
        for line in self.process.stderr:
            said.append(line)
            if "certificate obtained successfully" in line:
                break
        else:
            pytest.fail(f"Caddy did not start:\n{''.join(said)}")
        for _ in range(600):  # it says so just before it begins to serve it
            with suppress(ssl.SSLError), self.connect():
                return
            time.sleep(0.05)
        pytest.fail("Caddy does not serve its certificate.")

    def connect(self):
        trust = ssl.create_default_context(cafile=self.folder / "caddy/pki/authorities/local/root.crt")
        link = HTTPConnection(DOMAIN)
        link.sock = trust.wrap_socket(socket.create_connection(("127.0.0.1", self.port), 60), server_hostname=DOMAIN)
        return closing(link)

    def chromium_flags(self):
        """Chromium then finds only this domain, and trusts only this key."""
        pem = (self.folder / f"caddy/certificates/local/{DOMAIN}/{DOMAIN}.crt").read_bytes()
        key = x509.load_pem_x509_certificate(pem).public_key()
        digest = sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)).digest()
        return [
            f"--ignore-certificate-errors-spki-list={b64encode(digest).decode()}",
            f"--host-resolver-rules=MAP {DOMAIN}:443 127.0.0.1:{self.port}, MAP * ~NOTFOUND",
            "--no-proxy-server",
        ]

    def stop(self):
        """Returns what it has logged since it was ready."""
        self.process.terminate()
        return [json.loads(line) for line in self.process.communicate()[1].splitlines() if line.startswith("{")]


@contextmanager
def caddy_with(caddyfile, folder):
    http_port, port = free_ports(2)
    local = [
        f"http_port {http_port}",
        f"https_port {port}",
        "default_bind 127.0.0.1",
        "local_certs",
        "skip_install_trust",
    ]
    text = caddyfile.read_text()
    assert text.count("\tadmin off\n") == 1
    folder.mkdir()
    (folder / "Caddyfile").write_text(text.replace("admin off", "\n\t".join(["admin off", *local])))
    places = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    line = [program("caddy"), "run", "--config", folder / "Caddyfile"]
    with subprocess.Popen(line, env=places, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            caddy = Caddy(process, folder, http_port, port)
            caddy.wait_for_certificate()
            yield caddy
        finally:
            process.kill()
