"""A way to the test server that can be cut, for a browser that has no offline switch."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class _Passer(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.target) as site:
            other_end = {self.request: site, site: self.request}
            while True:
                ready, _, _ = select.select(list(other_end), [], [], 0.1)
                if self.server.is_cut:
                    return
                for end in ready:
                    if not (data := end.recv(65536)):
                        return
                    other_end[end].sendall(data)


class Relay(socketserver.ThreadingTCPServer):
    """While `is_cut`, every connection is dropped unanswered."""

    request_queue_size = 64
    is_cut = False

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Passer)
        self.target = urlsplit(url).hostname, urlsplit(url).port
        self.url = f"http://localhost:{self.server_address[1]}"


@contextmanager
def relay_to(url):
    with Relay(url) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.05]).start()
        try:
            yield relay
        finally:
            relay.is_cut = True
            relay.shutdown()
