"""index_server.py FOLDER: a package index on loopback, for the files in FOLDER. Prints its port.

A number in FOLDER/allowance is how many more bytes it sends before it drops every connection. Each
file that is asked for adds a line to FOLDER/requests, with the first byte that was wanted. With
NAME:PASSWORD in FOLDER/login, it asks for those. With FOLDER/in-parts, it offers to send parts
of files. With a key and its certificate in FOLDER/certificate.pem, it speaks HTTPS.
"""

import base64
import ssl
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

folder = Path(sys.argv[1])
allowance = folder / "allowance"
in_parts = folder / "in-parts"


class Index(BaseHTTPRequestHandler):
    def answer(self, status, content, kind="application/octet-stream"):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        if in_parts.exists():
            self.send_header("Accept-Ranges", "bytes")
        self.end_headers()

    def do_HEAD(self):
        """uv and pip ask whether they may read a wheel in parts."""
        path = folder / unquote(self.path).strip("/")
        self.answer(200, path.read_bytes() if in_parts.exists() else b"")

    def do_GET(self):
        path = folder / unquote(self.path).strip("/")
        login = folder / "login"
        given = self.headers.get("Authorization", "")[len("Basic ") :]
        if login.exists() and base64.b64decode(given) != login.read_bytes():
            self.answer(401, b"")
        elif path.is_dir():
            names = [quote(file.name) for file in path.iterdir()]
            page = "".join(f'<a href="{name}">{name}</a>' for name in names).encode()
            self.answer(200, page, "text/html")
            self.wfile.write(page)
        elif path.is_file():
            self.send_file(path)
        else:
            self.answer(404, b"")

    def send_file(self, path):
        first, last = self.headers.get("Range", "bytes=0-")[len("bytes=") :].split("-")
        with (folder / "requests").open("a") as log:
            print(first, file=log)
        content = path.read_bytes()[int(first) : int(last) + 1 if last else None]
        self.answer(206 if int(first) or last else 200, content)
        if allowance.exists():
            left = int(allowance.read_text())
            content = content[:left]
            allowance.write_text(str(left - len(content)))
        self.wfile.write(content)

    def log_message(self, *_arguments):
        pass


server = HTTPServer(("127.0.0.1", 0), Index)
if (folder / "certificate.pem").exists():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "certificate.pem")
    server.socket = tls.wrap_socket(server.socket, server_side=True)
print(server.server_port, flush=True)
server.serve_forever()
