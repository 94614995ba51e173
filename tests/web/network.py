"""A bad network between one browser and the test's own server, as a proxy on loopback."""

import random
import re
import socket
import socketserver
import threading
import time
from contextlib import suppress

from warchest.web.origins import LOOPBACK

MISHAPS = ("late", "lost", "lost for a while", "answered late", "answer lost", "repeated")


class Link(socketserver.ThreadingTCPServer):
    """Each request meets a mishap with the chance `roughness`. `requests` holds the first line of each."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server_port):
        super().__init__((LOOPBACK, 0), None)
        self.port, self._server_port = self.server_address[1], server_port
        self.roughness, self.chance = 0, random.Random(0)
        self.next_mishap = None  # for the next form that is sent
        self.requests, self.mishaps, self.streams, self.stragglers = [], [], set(), []
        self._is_up = True
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.down()
        self.server_close()

    def down(self):
        self._is_up = False
        self.cut_streams()

    def up(self):
        self._is_up = True

    def cut_streams(self):
        for stream in list(self.streams):
            with suppress(OSError):
                stream.shutdown(socket.SHUT_RDWR)

    def finish_request(self, browser, address):
        with suppress(OSError):
            if (request := _read_request(browser)) and self._is_up:
                self.requests.append(request.partition(b"\r\n")[0].decode())
                self._carry(request, browser, self._mishap_for(request), self.chance.uniform(0.05, 0.8))

    def _mishap_for(self, request):
        mishap = self.chance.choice(MISHAPS) if self.chance.random() < self.roughness else None
        if request.startswith(b"POST") and self.next_mishap:
            mishap, self.next_mishap = self.next_mishap, None
        if b"/events?" in request and mishap in ("lost for a while", "repeated", "answer lost"):
            mishap = "lost"
        self.mishaps += [mishap] if mishap else []
        return mishap

    def _carry(self, request, browser, mishap, seconds):
        if mishap in ("lost for a while", "repeated"):  # it turns up after what was sent later
            straggler = threading.Timer(seconds * 3, self._exchange, (request, None))
            straggler.start()
            self.stragglers.append(straggler)
        if mishap == "late":
            time.sleep(seconds)
        if mishap not in ("lost", "lost for a while"):
            delay = seconds if mishap == "answered late" else 0
            self._exchange(request, None if mishap == "answer lost" else browser, delay)

    def _exchange(self, request, browser, delay=0):
        with suppress(OSError), socket.create_connection((LOOPBACK, self._server_port)) as server:
            server.sendall(request)
            time.sleep(delay)
            if browser and b"/events?" in request:
                self.streams.add(server)
                threading.Thread(target=_hang_up_with, args=(browser, server), daemon=True).start()
            try:
                while (data := server.recv(65536)) and self._is_up:
                    if browser:
                        browser.sendall(data)
            finally:
                self.streams.discard(server)


def _hang_up_with(browser, server):
    with suppress(OSError):
        browser.recv(1)
    with suppress(OSError):
        server.shutdown(socket.SHUT_RDWR)


def _read_request(browser):
    """One request, altered so that its connection serves no other."""
    with browser.makefile("rb") as stream:
        head = b"".join(iter(lambda: (line := stream.readline()).strip() and line, b""))
        length = re.search(rb"content-length: (\d+)", head, re.I)
        body = stream.read(int(length[1])) if length else b""
    return head and re.sub(rb"(?im)^connection: .*\n", b"", head) + b"Connection: close\r\n\r\n" + body
