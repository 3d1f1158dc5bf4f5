"""Times validation and uploads, one request at a time, at one size and at ten times that size."""

import random
import statistics
from http.client import HTTPConnection
from xml.etree import ElementTree

from ..load import XML_HEADERS, Load, compare_loads
from ..options import Options
from ..report import Section, Target, format_number, format_table
from ..server import Server
from ..servers import run_platen
from ..sites import create_site
from ..timing import measure_milliseconds

SCALES = [1, 10]
ITEM_COUNT = 200
UPLOAD_BYTES = 500_000
VALIDATIONS = {"no validation": "/unvalidated", "XSD": "/xsd", "RELAX NG": "/rnc", "Schematron": "/sch"}


def create_order(generator: random.Random, item_count: int) -> bytes:
    items = "".join(
        f'<item quantity="{generator.randint(1, 99)}"><name>Item {generator.random()}</name>'
        f"<price>{generator.uniform(1, 999):.2f}</price></item>\n"
        for _ in range(item_count)
    )
    return f"<order>{items}</order>".encode()


def measure_upload(server: Server, content: bytes) -> float:
    """Posts as a browser does, and returns the milliseconds until the redirect that acknowledges the commit."""
    with server.open("/upload") as page:
        hidden = {field.attrib["name"]: field.attrib["value"] for field in ElementTree.parse(page).iter("input")}
        headers = {"Cookie": page.headers["Set-Cookie"].split(";")[0]}
    parts = [(f'name="{name}"', value.encode()) for name, value in hidden.items()]
    parts.append(('name="scan"; filename="scan.bin"', content))
    body = b"".join(
        f"--BOUNDARY\r\nContent-Disposition: form-data; {names}\r\n\r\n".encode() + value + b"\r\n"
        for names, value in parts
    )
    headers["Content-Type"] = "multipart/form-data; boundary=BOUNDARY"

    def post_form() -> None:
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request("POST", "/upload", body + b"--BOUNDARY--\r\n", headers)
        status = connection.getresponse().status
        connection.close()
        if status != 303:
            raise RuntimeError(f"The upload of {len(content)} bytes got {status}")

    return measure_milliseconds(post_form)


def run_benchmark(options: Options) -> Section:
    generator = random.Random(options.seed)
    with run_platen(options, create_site(options, "form", "services")) as platen:
        loads = {}
        for scale in SCALES:
            order = options.temp_directory / f"order{scale}.xml"
            order.write_bytes(create_order(generator, ITEM_COUNT * scale))
            for name, path in VALIDATIONS.items():
                with platen.open(path, "POST", XML_HEADERS, order.read_bytes()) as response:
                    if int(response.read()) != ITEM_COUNT * scale:
                        raise RuntimeError(f"{path} returned a wrong item count")
                loads[name, scale] = Load(platen, path, connections=1, headers=XML_HEADERS, body_file=order)
        results = compare_loads(options, loads)
        milliseconds = {
            f"{ITEM_COUNT} posted items, {name}": [results[name, scale].median_ms for scale in SCALES]
            for name in VALIDATIONS
        }
        milliseconds[f"An upload of {UPLOAD_BYTES // 1000} KB, on H2"] = [
            statistics.median(measure_upload(platen, generator.randbytes(UPLOAD_BYTES * scale)) for _ in range(15))
            for scale in SCALES
        ]
    rows = [[name, *map(format_number, times)] for name, times in milliseconds.items()]
    growth = max(large / small for small, large in milliseconds.values())
    return Section(
        "Validation and uploads",
        format_table(["Milliseconds", "This size", "Ten times the size"], rows),
        [Target("Validation or upload of ten times the size, worst case", "the smaller size", growth, at_most=12.5)],
    )
